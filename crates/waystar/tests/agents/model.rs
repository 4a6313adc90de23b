//! The rules for many agents, written for plainness.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use fastrand::Rng;
use waystar::grid::{Cell, Diagonal, Grid, Hex, Link, Rules, Terrain, Wrap};

use crate::support::one_of;

pub fn any_grid(random: &mut Rng, width: u32, height: u32) -> Grid {
    let walls = one_of(random, &[0.0, 0.1, 0.3]);
    let mut grid = Grid::from_fn(width, height, |_| {
        if random.f64() < walls { Terrain::WALL } else { random.i32(1..4).into() }
    })
    .unwrap();
    grid.set_rules(Rules::new().diagonal(Diagonal::Never));
    let mut cell = || Cell::new(random.i32(0..width as i32 - 1), random.i32(0..height as i32));
    let (one, other) = (cell(), cell());
    match random.usize(..8) {
        0 => {
            grid.set_rules(Rules::new());
            grid.set_hex(Some(Hex::OddR)).unwrap();
        }
        1 => grid.set_rules(Rules::new().diagonal(one_of(random, Diagonal::ALL))),
        2 => grid.add_link(Link::one_way(one, other, 9.0)).unwrap(),
        3 => grid.add_one_way(one, (one.x + 1, one.y)).unwrap(),
        4 => grid.set_wrap(Some(Wrap::X)).unwrap(),
        _ => {}
    }
    grid
}

pub fn open_cells(grid: &Grid) -> Vec<Cell> {
    let (agent, width) = (grid.agent(grid.rules()).unwrap(), grid.width() as i32);
    (0..width * grid.height() as i32)
        .map(|at| Cell::new(at % width, at / width))
        .filter(|&at| agent.can_stand(at))
        .collect()
}

pub fn any_trips(random: &mut Rng, grid: &Grid, count: usize) -> Vec<(Cell, Cell)> {
    let [starts, goals] = [(); 2].map(|()| {
        let mut cells = open_cells(grid);
        random.shuffle(&mut cells);
        cells
    });
    starts.into_iter().zip(goals).take(count).collect()
}

fn collide(grid: &Grid, [a, b]: [Cell; 2], [c, d]: [Cell; 2]) -> bool {
    let has_diagonals = grid.hex().is_none() && grid.rules().get_diagonal() != Diagonal::Never;
    let is_diagonal =
        |from: Cell, to: Cell| (from.x - to.x).abs() == 1 && (from.y - to.y).abs() == 1;
    let cross =
        is_diagonal(a, b) && is_diagonal(c, d) && (a.x + b.x, a.y + b.y) == (c.x + d.x, c.y + d.y);
    b == d || (a, b) == (d, c) || has_diagonals && cross
}

pub fn is_legal_tick(grid: &Grid, from: &[Cell], to: &[Cell]) -> bool {
    let (agent, steps) = (
        grid.agent(grid.rules()).unwrap(),
        Vec::from_iter(from.iter().zip(to).map(|(&a, &b)| [a, b])),
    );
    let is_free =
        |index: usize| steps[..index].iter().all(|&other| !collide(grid, steps[index], other));
    (0..steps.len()).all(|index| {
        (steps[index][0] == steps[index][1] || agent.can_walk(&steps[index])) && is_free(index)
    })
}

pub fn is_valid(grid: &Grid, trips: &[(Cell, Cell)], paths: &[Vec<Cell>]) -> bool {
    let at = |tick: usize| Vec::from_iter(paths.iter().map(|path| path[tick.min(path.len() - 1)]));
    paths.iter().map(|path| (path[0], path[path.len() - 1])).eq(trips.iter().copied())
        && (1..paths.iter().map(Vec::len).max().unwrap_or(0))
            .all(|tick| is_legal_tick(grid, &at(tick - 1), &at(tick)))
}

/// Dijkstra's algorithm over where all agents are, and which of them have stopped for good.
pub fn best_sum(grid: &Grid, trips: &[(Cell, Cell)]) -> Option<u64> {
    let (agent, cells) = (grid.agent(grid.rules()).unwrap(), open_cells(grid));
    let start = Vec::from_iter(trips.iter().map(|trip| (trip.0, false)));
    let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, start))]), HashSet::new());
    while let Some(Reverse((sum, state))) = queue.pop() {
        if state.iter().zip(trips).all(|(at, trip)| at.0 == trip.1) {
            return Some(sum);
        } else if !seen.insert(state.clone()) {
            continue;
        }
        let mut nexts = vec![Vec::<(Cell, bool)>::new()];
        for (&(from, has_stopped), trip) in state.iter().zip(trips) {
            let steps = cells
                .iter()
                .filter(|&&to| !has_stopped && (to == from || agent.can_walk(&[from, to])));
            let choices = Vec::from_iter(
                steps.map(|&to| (to, false)).chain((from == trip.1).then_some((from, true))),
            );
            let fits = |next: &[(Cell, bool)], to| {
                state.iter().zip(next).all(|(a, b)| !collide(grid, [a.0, b.0], [from, to]))
            };
            let longer = nexts.iter().flat_map(|next| {
                choices.iter().filter(|it| fits(next, it.0)).map(|&it| [next, &[it][..]].concat())
            });
            nexts = longer.collect();
        }
        let fresh = nexts.into_iter().filter(|next| !seen.contains(next));
        queue.extend(
            fresh.map(|next| Reverse((sum + next.iter().filter(|it| !it.1).count() as u64, next))),
        );
    }
    None
}
