//! A solution of any board at once: fill an outer row or column, lock it, and go on with the
//! smaller board that is left, until a weighted search can finish it.

use std::ops::Range;

use super::boards::{BoardSearch, Guide};
use super::carry::{Errand, Ground};
use super::deepening::cell_of;
use super::estimate::Estimator;
use super::shape::Shape;
use crate::space::Space;
use crate::{Error, Heuristic, Options};

/// The tiles that slide, each named by its home cell, and the expansions that it took.
pub(super) fn solve(shape: Shape, tiles: Vec<u8>, blank_home: u8) -> Result<(Vec<u8>, u64), Error> {
    let ground = Ground {
        tiles,
        is_locked: vec![false; shape.cells()],
        neighbours: shape.neighbour_lists(),
        places: (0..shape.cells()).map(|cell| shape.place(cell)).collect(),
    };
    let open = [0..shape.width, 0..shape.height];
    let mut work = Work { shape, blank_home, ground, open, slides: Vec::new(), expanded: 0 };
    while !work.finish()? {
        work.fill_line()?;
    }
    Ok((work.slides, work.expanded))
}

struct Work {
    shape: Shape,
    blank_home: u8,
    ground: Ground,
    /// The columns and rows that are not locked.
    open: [Range<usize>; 2],
    slides: Vec<u8>,
    expanded: u64,
}

impl Work {
    fn cell(&self, [column, row]: [usize; 2]) -> u8 {
        (row * self.shape.width + column) as u8
    }

    /// Tries to solve what is open in one search, which on nine cells or fewer cannot fail.
    fn finish(&mut self) -> Result<bool, Error> {
        let shape = Shape { width: self.open[0].len(), height: self.open[1].len() };
        let attempts: &[(f64, u64)] = match shape.cells() {
            ..=9 => &[(1.0, u64::MAX)],
            10..=16 => &[(1.3, 30_000), (2.0, 60_000)],
            17..=25 => &[(2.0, 60_000), (3.0, 60_000)],
            // Enough for a large board that is a few moves from its goal.
            _ if shape == self.shape => &[(2.0, 5000)],
            _ => &[],
        };
        let cells: Vec<u8> =
            (0..=u8::MAX).zip(&self.ground.is_locked).filter(|it| !it.1).map(|it| it.0).collect();
        let inner = |cell: u8| cell_of(&cells, cell);
        let start: Vec<u8> =
            cells.iter().map(|&at| inner(self.ground.tiles[at as usize])).collect();
        let blank_home = inner(self.blank_home);
        let estimator = Estimator::new(shape, blank_home, Heuristic::LinearConflict);
        let search =
            BoardSearch { shape, start: &start, blank_home, guide: Guide::Formula(&estimator) };
        for &(weight, budget) in attempts {
            let options = Options::new().heuristic_weight(weight).max_expansions(budget);
            let outcome = search.run(&options, None)?;
            self.expanded += outcome.expanded();
            if let Some(moves) = outcome.moves() {
                moves.iter().for_each(|&tile| self.record(cells[usize::from(tile)]));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Fills one of the shorter sides: the one farther from where the blank must end.
    fn fill_line(&mut self) -> Result<(), Error> {
        let across = usize::from(self.open[1].len() >= self.open[0].len());
        let (lines, home) = (&mut self.open[across], self.shape.place(self.blank_home.into()));
        let is_first = home[across] - lines.start >= lines.end - 1 - home[across];
        let line = if is_first { lines.next() } else { lines.next_back() }.unwrap_or_default();
        let cell = |along| self.cell(if across == 1 { [along, line] } else { [line, along] });
        let mut homes: Vec<u8> = self.open[1 - across].clone().map(cell).collect();
        let blank = self.cell_of(self.blank_home);
        if self.ground.distance(blank, homes[0])
            > self.ground.distance(blank, homes[homes.len() - 1])
        {
            homes.reverse();
        }
        let [singles @ .., penultimate, last] = &homes[..] else { return Ok(()) };
        for &tile in singles {
            self.carry([tile], [tile], 0)?;
            self.lock(tile, true);
        }
        // The last tile cannot enter its corner past a locked neighbour, so the two go in together.
        let pair = [*penultimate, *last];
        if pair.iter().any(|&tile| self.ground.distance(self.cell_of(tile), *last) > 2) {
            self.carry([*penultimate], [*last], 0)?;
            self.lock(*last, true);
            self.carry([*last], [*last], 2)?;
            self.lock(*last, false);
        }
        self.carry(pair, pair, 0)?;
        pair.into_iter().for_each(|cell| self.lock(cell, true));
        Ok(())
    }

    fn cell_of(&self, tile: u8) -> u8 {
        cell_of(&self.ground.tiles, tile)
    }

    fn lock(&mut self, cell: u8, is_locked: bool) {
        self.ground.is_locked[usize::from(cell)] = is_locked;
    }

    fn carry<const N: usize>(
        &mut self,
        tiles: [u8; N],
        targets: [u8; N],
        slack: u32,
    ) -> Result<(), Error> {
        let mut blank = self.cell_of(self.blank_home);
        let party = (blank, tiles.map(|tile| self.cell_of(tile)));
        let outcome = Errand { ground: &self.ground, targets, slack }.find_path(party)?;
        self.expanded += outcome.expanded();
        for &cell in outcome.moves().expect("the open cells leave room to go round a tile") {
            self.record(self.ground.tiles[usize::from(cell)]);
            self.ground.tiles.swap(blank.into(), cell.into());
            blank = cell;
        }
        Ok(())
    }

    /// One errand may begin by undoing the end of another.
    fn record(&mut self, tile: u8) {
        if self.slides.pop_if(|last| *last == tile).is_none() {
            self.slides.push(tile);
        }
    }
}
