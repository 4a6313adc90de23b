//! The cost from a node to some targets, worked out when it is asked for (Strasser and Zeitz, 2021).
//!
//! After weights have risen, that cost is still an estimate that is never too high, and a close one.

use super::contract::MOST_ROUNDS;
use super::{BACKWARD, FORWARD, Hierarchy, Scratch, Seed, Weight};

/// So many of the first ranks serve most queries, and lie together.
const TOP: usize = 1024;
const NONE: u32 = u32::MAX;

/// The links above some nodes. They are copied in the order of those nodes: an estimate is a few
/// sums, and its time goes to cache misses unless near nodes lie together.
#[derive(Clone, Debug)]
pub(crate) struct Potentials {
    /// The place here of each of the nodes, and of each rank that has one.
    of_nodes: Vec<u32>,
    of_ranks: Vec<u32>,
    first: Vec<u32>,
    /// The place at the upper end, and the weight rounded down.
    links: Vec<(u32, f32)>,
}

/// The working memory of a query.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    /// By place. Until a cost is worked out, this is minus that of the way down from there.
    costs: Vec<f64>,
    touched: Vec<u32>,
}

impl<W: Weight + Into<f64>> Hierarchy<W> {
    /// For a hierarchy without a core.
    pub(crate) fn potentials(&self, nodes: &[u32]) -> Potentials {
        let (lists, mut of_ranks) = (self.links.lists(), vec![NONE; self.nodes()]);
        let (mut ranks, mut first, mut links) = (Vec::new(), vec![0], Vec::new());
        let mut place = |rank: u32, ranks: &mut Vec<u32>| {
            if of_ranks[rank as usize] == NONE {
                of_ranks[rank as usize] = ranks.len() as u32;
                ranks.push(rank);
            }
            of_ranks[rank as usize]
        };
        (0..self.nodes().min(TOP) as u32).for_each(|rank| _ = place(rank, &mut ranks));
        let of_nodes =
            Vec::from_iter(nodes.iter().map(|&node| place(self.ranks[node as usize], &mut ranks)));
        while let Some(&rank) = ranks.get(first.len() - 1) {
            // Only a forged file has links that do not lead up.
            for (up, weight) in lists.of(rank, FORWARD).filter(|link| link.0 < rank) {
                let (exact, rounded): (f64, f32) = (weight.into(), weight.into() as f32);
                let weight = if f64::from(rounded) > exact { rounded.next_down() } else { rounded };
                links.push((place(up, &mut ranks), weight));
            }
            first.push(links.len() as u32);
        }
        Potentials { of_nodes, of_ranks, first, links }
    }

    /// Readies `memo` for the costs to the nearest of `targets`.
    pub(crate) fn aim(
        &self,
        potentials: &Potentials,
        targets: &[Seed<W>],
        scratch: &mut Scratch<W>,
        memo: &mut Memo,
    ) {
        memo.touched.drain(..).for_each(|place| memo.costs[place as usize] = f64::NEG_INFINITY);
        memo.costs.resize(potentials.first.len(), f64::NEG_INFINITY);
        let Scratch { sides: [search, _], survey: down, .. } = scratch;
        self.survey(search, BACKWARD, targets, down);
        for &rank in down.touched() {
            let place = potentials.of_ranks[rank as usize];
            if place != NONE {
                memo.costs[place as usize] = -down.get(rank).into().abs();
                memo.touched.push(place);
            }
        }
    }
}

impl Potentials {
    /// The cost from the `index`-th of the nodes to the nearest target, if there is a way.
    #[inline(always)]
    pub(crate) fn of(&self, index: u32, memo: &mut Memo) -> Option<f64> {
        Some(self.cost(self.of_nodes[index as usize], memo, 0)).filter(|cost| cost.is_finite())
    }

    #[inline(always)]
    fn cost(&self, place: u32, memo: &mut Memo, depth: usize) -> f64 {
        let cost = memo.costs[place as usize];
        if cost.is_sign_negative() { self.work_out(place, memo, depth) } else { cost }
    }

    /// A cheapest way leads up and then down, so it goes either down from here or over a link up.
    fn work_out(&self, place: u32, memo: &mut Memo, depth: usize) -> f64 {
        let (index, mut least) = (place as usize, -memo.costs[place as usize]);
        let links = &self.links[self.first[index] as usize..self.first[index + 1] as usize];
        for &(up, weight) in if depth <= MOST_ROUNDS { links } else { &[] } {
            least = least.least(f64::from(weight) + self.cost(up, memo, depth + 1));
        }
        memo.costs[index] = least;
        memo.touched.push(place);
        least
    }
}
