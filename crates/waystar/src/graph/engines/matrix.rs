//! The ways to fill a cost matrix.
//!
//! An outdated index still gives each cost that no edit can have changed. The others are searched
//! for: many of one row or column by a flood of the skeleton, and the rest one by one.

use std::cmp::Reverse;

use super::edits::Edits;
use super::index::Index;
use super::junctions::{Gates, gates};
use super::scratch::{NO_ARC, Scratch};
use super::skeleton::Skeleton;
use super::walk;
use crate::graph::network::{Direction, Network};
use crate::search::matrix::{Line, Matrix};
use crate::search::outcome::SAME_COST;
use crate::search::parallel;
use crate::search::pool::Pool;
use crate::{Error, Monitor, Options};

/// Stands for a cost that has to be searched for.
const UNKNOWN: f64 = f64::NAN;
/// With more edited arcs, hardly a long path misses them all.
const MOST_EDITS: usize = 256;
/// A flood of the skeleton costs about as much as this many searches.
const SEARCHES_PER_FLOOD: usize = 16;

pub(super) struct Costs<'a> {
    pub network: &'a Network,
    pub matrix: &'a mut Matrix,
    /// The starts and the goals.
    pub ends: [&'a [u32]; 2],
    pub pool: &'a Pool<Scratch>,
    pub monitor: &'a Monitor,
}

/// The way that a line is searched, the node that it is searched from, and the nodes it has costs for.
fn origin([starts, goals]: [&[u32]; 2], line: Line) -> (Direction, u32, &[u32]) {
    match line {
        Line::Row(row) => (Direction::Forward, starts[row], goals),
        Line::Column(column) => (Direction::Backward, goals[column], starts),
    }
}

fn go_on(monitor: &Monitor) -> Result<(), Error> {
    monitor.report("searching", 0, 0)
}

impl Costs<'_> {
    pub(super) fn look_up(&mut self, index: &Index) -> Result<(), Error> {
        self.pool.with(|scratch| index.fill(self.matrix, self.ends, scratch));
        go_on(self.monitor)
    }

    pub(super) fn flood_graph(&mut self) -> Result<(), Error> {
        self.matrix.search(self.pool, |scratch, line| {
            go_on(self.monitor)?;
            let (direction, origin, others) = origin(self.ends, line);
            walk::costs(
                self.network,
                direction,
                origin,
                others.iter().copied(),
                &mut scratch.sides[0],
            )
        })
    }

    pub(super) fn forget(&mut self) {
        self.matrix.rows.iter_mut().for_each(|row| row.fill(UNKNOWN));
    }

    /// Fills in the costs that the edits leave as the index has them.
    pub(super) fn recall(&mut self, index: &Index, edits: &Edits) -> Result<(), Error> {
        let (network, [starts, goals], saving) =
            (self.network, self.ends, edits.saving(self.network));
        if edits.old_weights.len() > MOST_EDITS || saving.is_infinite() {
            self.forget();
            return Ok(());
        }
        self.look_up(index)?;
        let ways = |(&arc, &weight): (&u32, &f64)| {
            let [tail, head] = network.ends[arc as usize];
            [(tail, head, weight), (head, tail, weight)]
                .into_iter()
                .take(1 + usize::from(network.is_undirected))
        };
        let (tails, heads, weights): (Vec<_>, Vec<_>, Vec<_>) =
            edits.old_weights.iter().flat_map(ways).collect();
        let mut to_tails = Matrix::new(starts.len(), tails.len())?;
        let mut from_heads = Matrix::new(heads.len(), goals.len())?;
        self.pool.with(|scratch| {
            index.fill(&mut to_tails, [starts, &tails], scratch);
            index.fill(&mut from_heads, [&heads, goals], scratch);
        });
        for (row, to_tails) in self.matrix.rows.iter_mut().zip(&to_tails.rows) {
            go_on(self.monitor)?;
            for ((before, weight), from_head) in to_tails.iter().zip(&weights).zip(&from_heads.rows)
            {
                for (cost, after) in row.iter_mut().zip(from_head) {
                    // Whether a cheapest way took the arc, or can take it now.
                    let over_arc = before + weight + after;
                    let is_in_doubt =
                        over_arc.is_finite() && over_arc <= (*cost + saving) * SAME_COST;
                    *cost = if is_in_doubt { UNKNOWN } else { *cost };
                }
            }
        }
        Ok(())
    }

    /// The rows and columns that have enough unknown costs to be worth a flood, fullest first.
    fn crowded_lines(&self) -> Vec<Line> {
        let (rows, counts) = (&self.matrix.rows, self.ends.map(<[u32]>::len));
        let mut is_left = counts.map(|count| vec![true; count]);
        let unknown = |line: Line, [rows_left, columns_left]: &[Vec<bool>; 2]| match line {
            Line::Row(row) => rows[row]
                .iter()
                .zip(columns_left)
                .filter(|(cost, left)| **left && cost.is_nan())
                .count(),
            Line::Column(column) => rows
                .iter()
                .zip(rows_left)
                .filter(|(row, left)| **left && row[column].is_nan())
                .count(),
        };
        let mut lines =
            Vec::from_iter((0..counts[0]).map(Line::Row).chain((0..counts[1]).map(Line::Column)));
        lines.sort_by_cached_key(|&line| Reverse(unknown(line, &is_left)));
        lines.retain(|&line| {
            let is_crowded = unknown(line, &is_left) >= SEARCHES_PER_FLOOD;
            match line {
                Line::Row(row) => is_left[0][row] = !is_crowded,
                Line::Column(column) => is_left[1][column] = !is_crowded,
            }
            is_crowded
        });
        lines
    }

    pub(super) fn flood_skeleton<'s>(
        &mut self,
        skeleton: impl FnOnce() -> Result<&'s Skeleton, Error>,
    ) -> Result<(), Error> {
        let lines = self.crowded_lines();
        if lines.is_empty() {
            return Ok(());
        }
        let (network, skeleton) = (self.network, skeleton()?);
        // The search that finds the junctions next to a node stays in the first side.
        let gates_of = |direction, node, scratch: &mut Scratch| -> Result<Gates, Error> {
            go_on(self.monitor)?;
            let (side, unlimited) = (&mut scratch.sides[0], (&Options::new(), &mut 0));
            side.reserve(network, direction)?;
            Ok(gates((network, skeleton, None), direction, &[node], unlimited, side)
                .unwrap_or_default())
        };
        let all_gates = |direction, nodes| -> Result<Vec<Gates>, Error> {
            Result::from_iter(parallel::map(nodes, self.pool, |scratch, &node| {
                gates_of(direction, node, scratch)
            }))
        };
        let far_gates = [
            all_gates(Direction::Backward, self.ends[1])?,
            all_gates(Direction::Forward, self.ends[0])?,
        ];
        self.matrix.search_lines(&lines, self.pool, |scratch, line| {
            let (direction, origin, others) = origin(self.ends, line);
            let (own_gates, far_gates) =
                (gates_of(direction, origin, scratch)?, &far_gates[direction as usize]);
            let [near, _, middle] = &mut scratch.sides;
            middle.reserve(&skeleton.roads, direction)?;
            let mut frontier = middle.begin(skeleton.roads.nodes, &[]);
            own_gates
                .into_iter()
                .for_each(|(junction, cost)| frontier.offer(junction, cost, NO_ARC, || cost));
            walk::flood(
                &skeleton.roads,
                direction,
                far_gates.iter().flatten().map(|gate| gate.0),
                middle,
            );
            let cost = |(&other, gates): (&u32, &Gates)| {
                let through =
                    |&(junction, rest): &(u32, f64)| Some(middle.store.cost(junction)? + rest);
                gates
                    .iter()
                    .filter_map(through)
                    .chain(near.store.cost(other))
                    .fold(f64::INFINITY, f64::min)
            };
            Ok(others.iter().zip(far_gates).map(cost).collect())
        })
    }

    /// Asks `search` for each cost that is still unknown.
    pub(super) fn search_pairs(
        &mut self,
        search: impl Fn(u32, u32, &mut Scratch) -> Result<f64, Error> + Sync,
    ) -> Result<(), Error> {
        let ([starts, goals], mut pairs) = (self.ends, Vec::new());
        for (row, costs) in self.matrix.rows.iter().enumerate() {
            pairs.extend(
                (0..goals.len())
                    .filter(|&column| costs[column].is_nan())
                    .map(|column| (row, column)),
            );
        }
        let found = parallel::map(&pairs, self.pool, |scratch, &(row, column)| {
            go_on(self.monitor).and_then(|()| search(starts[row], goals[column], scratch))
        });
        for ((row, column), cost) in pairs.into_iter().zip(found) {
            self.matrix.rows[row][column] = cost?;
        }
        Ok(())
    }
}
