//! Following a given path: whether it can be walked, and what it costs.

use super::geometry::Position;
use super::step::{LINK, Travel};
use super::task::Task;
use super::{Lattice, Point};
use crate::Error;

/// The cheapest way to visit some cells in order.
pub(crate) struct Walk {
    pub cost: f64,
    /// For each step, whether it is a link.
    pub links: Vec<bool>,
}

/// One way to stand at a cell of the path.
#[derive(Clone, Copy)]
struct Stand {
    cost: f64,
    /// The heading at the cell before.
    came_from: u32,
    by_link: bool,
}

/// The index of each cell of a task's path that a link leads to.
pub(crate) fn links_of<L: Lattice>(
    lattice: &L,
    task: &Task,
    path: &[L::Point],
) -> Result<Vec<usize>, Error> {
    let geometry = lattice.parts().geometry;
    let is_open = |at: Position| geometry.contains(at) && task.is_open(lattice, geometry.place(at));
    let walked = match path.first() {
        Some(first) if !is_open(first.position()) => Err(0),
        _ => walk(lattice, path, task.first_heading::<L>(), &task.travel()),
    };
    let links = walked
        .map_err(|index| {
            Error::invalid(format!("the agent cannot get to cell {index} of this path"))
        })?
        .links;
    Ok((1..).zip(links).filter_map(|(index, is_link)| is_link.then_some(index)).collect())
}

/// Walks a path that starts on an open place, or gives the index of the first cell that no step
/// leads to. Two cells may be joined by a step and by links, which leave different headings.
pub(crate) fn walk<L: Lattice>(
    lattice: &L,
    path: &[L::Point],
    heading: u32,
    travel: &Travel,
) -> Result<Walk, usize> {
    let (geometry, headings) = (lattice.parts().geometry, L::HEADINGS as usize);
    let nowhere = Stand { cost: f64::INFINITY, came_from: 0, by_link: false };
    let mut stands = vec![nowhere; path.len().max(1) * headings];
    stands[heading as usize].cost = 0.0;
    for (index, pair) in path.windows(2).enumerate() {
        let next = Some(pair[1].position()).filter(|&next| geometry.contains(next));
        let [from, to] = [pair[0].position(), next.ok_or(index + 1)?].map(|at| geometry.place(at));
        let (here, there) = stands[index * headings..][..2 * headings].split_at_mut(headings);
        // A turn leads to the last heading, so that one is settled by the time that it is tried.
        for heading in 0..L::HEADINGS {
            let stand = here[heading as usize];
            if stand.cost == f64::INFINITY {
                continue;
            }
            travel.each(lattice, from * L::HEADINGS + heading, |step| {
                let (cost, onward) = (stand.cost + step.cost, step.node as usize % headings);
                let place = step.node / L::HEADINGS;
                if place == from && cost < here[onward].cost {
                    here[onward] = Stand { cost, ..stand };
                } else if place == to && to != from && cost < there[onward].cost {
                    there[onward] = Stand { cost, came_from: heading, by_link: step.code == LINK };
                }
            });
        }
        if there.iter().all(|stand| stand.cost == f64::INFINITY) {
            return Err(index + 1);
        }
    }
    let mut cells = stands.chunks(headings).rev();
    let ends = cells.next().into_iter().flatten();
    let mut stand = *ends.min_by(|one, other| one.cost.total_cmp(&other.cost)).unwrap_or(&nowhere);
    let (cost, mut links) = (stand.cost, Vec::with_capacity(path.len()));
    for before in cells {
        links.push(stand.by_link);
        stand = before[stand.came_from as usize];
    }
    links.reverse();
    Ok(Walk { cost, links })
}
