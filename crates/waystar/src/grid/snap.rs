//! Moving a start or a goal on which the agent cannot stand to the nearest cell on which it can.

use super::sight::is_clear;
use super::view::Ground;
use super::{Cell, Diagonal};
use crate::Error;
use crate::lattice::Point;
use crate::lattice::geometry::{Block, Span};
use crate::lattice::overlay::Overlay;
use crate::lattice::targets::Targets;
use crate::lattice::task::Task;
use crate::search::outcome::SAME_COST;

/// A task for each start that is nearest. If `moves_goals`, they all have the nearest cells as goals.
pub(super) fn snapped<'g>(
    ground: Ground,
    mut task: Task<'g>,
    range: f64,
    moves_goals: bool,
) -> Result<Vec<Task<'g>>, Error> {
    if range.is_nan() || range < 0.0 {
        return Err(Error::invalid(format!(
            "the range to snap within is {range}; it must be 0 or more"
        )));
    }
    let (geometry, overlay) = (&ground.view.geometry, task.overlay.clone());
    let nearest = |place| nearest(ground, overlay.as_deref(), place, range);
    if moves_goals {
        let named = task.targets().clone();
        let places = named.spans(geometry).into_iter().flatten().flat_map(nearest);
        task.narrow(Targets::many(geometry, places.map(|place| place..place + 1).collect()));
        task.named_goal = Some(Box::new(named));
    }
    let start = geometry.place(task.start);
    let starting_at = |place| {
        let mut task = task.clone();
        (task.start, task.is_start_moved) = (geometry.position(place), place != start);
        task.overlay.iter_mut().for_each(|overlay| overlay.start_at(std::iter::once(place), false));
        task
    };
    Ok(nearest(start).into_iter().map(starting_at).collect())
}

/// The place itself where the agent can stand there, or on nothing in range.
fn nearest(ground: Ground, overlay: Option<&Overlay>, place: u32, range: f64) -> Vec<u32> {
    let (view, geometry) = (ground.view, &ground.view.geometry);
    let can_stand =
        |&place: &u32| view.open.get(place) && !overlay.is_some_and(|it| it.closes(place));
    if can_stand(&place) {
        return vec![place];
    }
    let origin = Block::at(geometry.position(place));
    let is_in_reach = |other| {
        let ends = [place, other].map(|end| Cell::at(geometry.position(end)));
        !view.is_floor(place)
            || is_clear(ground, ends, Diagonal::NoCorners, |node| view.is_floor(node))
    };
    let across_the_map: f64 =
        (0..2).map(|axis| f64::from(geometry.size[axis]) * geometry.spacing[axis]).sum();
    let (mut reach, mut disc) = (geometry.spacing[0].min(geometry.spacing[1]), Vec::<Span>::new());
    loop {
        disc.clear();
        geometry.disc(&origin, reach.min(range), &mut disc);
        let with_gap =
            |other| (geometry.squared_gap(&origin, &Block::at(geometry.position(other))), other);
        let mut places =
            Vec::from_iter(disc.iter().cloned().flatten().filter(can_stand).map(with_gap));
        places.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        places.dedup();
        for ties in places.chunk_by(|one, other| other.0 <= one.0 * SAME_COST) {
            let found =
                Vec::from_iter(ties.iter().map(|it| it.1).filter(|&other| is_in_reach(other)));
            if !found.is_empty() {
                return found;
            }
        }
        if reach >= range.min(across_the_map) {
            return vec![place];
        }
        reach *= 2.0;
    }
}
