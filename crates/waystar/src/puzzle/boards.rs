//! Boards as a [`Space`], for the searches that store them, are weighted or are watched.

use std::hash::{Hash, Hasher};

use super::deepening::{cell_of, is_solved};
use super::estimate::Estimator;
use super::patterns::{Database, Distances};
use super::shape::Shape;
use crate::search::tracer::Listener;
use crate::space::{Space, Successors};
use crate::{Error, Options, Outcome};

/// Where estimates come from.
#[derive(Clone, Copy)]
pub(super) enum Guide<'a> {
    Formula(&'a Estimator),
    Tables(&'a Database),
}

/// Sees each expansion, with tiles named by their home cells.
pub(super) type Observer<'a, 'b> = Option<&'a mut Listener<'b, Vec<u8>, u32>>;

/// One search, on tiles that are named by their home cells.
pub(super) struct BoardSearch<'a> {
    pub shape: Shape,
    pub start: &'a [u8],
    pub blank_home: u8,
    pub guide: Guide<'a>,
}

impl BoardSearch<'_> {
    pub(super) fn run(
        &self,
        options: &Options,
        observer: Observer<'_, '_>,
    ) -> Result<Outcome<(), u32, u8>, Error> {
        match self.shape.cells() {
            ..=16 => self.run_in::<16>(options, observer),
            17..=48 => self.run_in::<48>(options, observer),
            _ => self.run_in::<256>(options, observer),
        }
    }

    fn run_in<const ROOM: usize>(
        &self,
        options: &Options,
        observer: Observer<'_, '_>,
    ) -> Result<Outcome<(), u32, u8>, Error> {
        let (cells, blank) = (self.shape.cells(), cell_of(self.start, self.blank_home));
        let mut start =
            State { tiles: [0; ROOM], blank, estimate: 0, distances: Default::default() };
        start.tiles[..cells].copy_from_slice(self.start);
        start.estimate = match self.guide {
            Guide::Formula(estimator) => estimator.estimate(self.start),
            Guide::Tables(database) => {
                start.distances = database.distances(self.start, blank);
                database.estimate(&start.distances)
            }
        } as u16;
        let mut boards = Boards { neighbours: self.shape.neighbour_lists(), guide: self.guide };
        let query = boards.query(start).options(options);
        let outcome = match observer {
            None => query.run(),
            Some(observer) => query.run_observed(|step| {
                observer(&step.map(|state| state.tiles[..cells].to_vec()));
            }),
        }?;
        let (algorithm, expanded) = (outcome.algorithm(), outcome.expanded());
        if let Some(reason) = outcome.reason() {
            return Ok(Outcome::no_path(reason, algorithm, expanded));
        }
        let moves = outcome.moves().unwrap_or_default().to_vec();
        let (states, cost) = (vec![(); moves.len() + 1], moves.len() as u32);
        Ok(Outcome::found(states, moves, cost, outcome.is_optimal(), algorithm, expanded))
    }
}

/// The tiles decide the other fields, which are kept so that a move need only adjust them.
#[derive(Clone, PartialEq, Eq)]
struct State<const ROOM: usize> {
    tiles: [u8; ROOM],
    blank: u8,
    estimate: u16,
    distances: Distances,
}

impl<const ROOM: usize> Hash for State<ROOM> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.tiles);
    }
}

struct Boards<'a, const ROOM: usize> {
    neighbours: Vec<Vec<u8>>,
    guide: Guide<'a>,
}

impl<const ROOM: usize> Space for Boards<'_, ROOM> {
    type State = State<ROOM>;
    type Move = u8;
    type Cost = u32;
    type Error = Error;

    fn successors(
        &mut self,
        state: &State<ROOM>,
        next: &mut Successors<Self>,
    ) -> Result<(), Error> {
        for &cell in &self.neighbours[usize::from(state.blank)] {
            let mut after = State { blank: cell, ..state.clone() };
            let tiles = &mut after.tiles[..self.neighbours.len()];
            after.estimate = match self.guide {
                Guide::Formula(estimator) => {
                    estimator.slide(tiles, cell, state.blank, state.estimate.into())
                }
                Guide::Tables(database) => {
                    database.slide(tiles, cell, state.blank, &mut after.distances);
                    tiles.swap(cell.into(), state.blank.into());
                    database.estimate(&after.distances)
                }
            } as u16;
            next.push(after, state.tiles[usize::from(cell)], 1);
        }
        Ok(())
    }

    fn is_goal(&mut self, state: &State<ROOM>) -> Result<bool, Error> {
        Ok(state.estimate == 0 && is_solved(&state.tiles[..self.neighbours.len()]))
    }

    fn estimate(&mut self, state: &State<ROOM>) -> Result<u32, Error> {
        Ok(state.estimate.into())
    }

    fn is_consistent(&self) -> bool {
        true
    }
}
