//! A query climbs from both ends to the top of the hierarchy, and crosses that by its labels or,
//! where it is a core, by a search from both sides.

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::distances::{Distances, Queue};
use super::labels::View;
use super::links::Lists;
use super::{BACKWARD, FORWARD, Hierarchy, Route, Seed, Weight};
use crate::Error;
use crate::stored::damaged;

/// In place of a link, says that the other number of a parent is the index of a seed.
const SEEDED: u32 = u32::MAX;

/// The working memory of queries. It holds no fact about a hierarchy, and serves any.
#[derive(Debug, Default)]
pub(crate) struct Scratch<W> {
    pub(super) sides: [Side<W>; 2],
    /// The cost from the sources to each hub; infinite between queries.
    hubs: Vec<W>,
    pub(super) survey: Distances<W>,
    links: Vec<u32>,
    spare: Vec<u32>,
}

#[derive(Debug, Default)]
pub(super) struct Side<W> {
    /// The cost of each rank that was reached, the rank before it, and the link from that. A climb
    /// meets so few that a table in the cache beats an array for all, which would miss it each time.
    reached: HashMap<u32, (W, [u32; 2]), FixedState>,
    queue: Queue,
    /// Where the climb entered the top.
    pub entries: Vec<u32>,
    pub expanded: u64,
}

/// The cheapest way so far.
#[derive(Clone, Copy)]
struct Meeting<W> {
    cost: W,
    /// Where each side's search ends.
    ranks: [u32; 2],
    /// If those differ, the place of their common hub in the label of each.
    places: Option<[usize; 2]>,
}

impl<W: Weight> Meeting<W> {
    #[inline(always)]
    fn consider(&mut self, rank: u32, cost: W) {
        if cost < self.cost {
            *self = Self { cost, ranks: [rank; 2], places: None };
        }
    }
}

impl<W: Weight> Side<W> {
    /// Settles all that can be reached upward below the top, and shows each to `settled`.
    #[inline(always)]
    pub(super) fn climb(
        &mut self,
        hierarchy: &Hierarchy<W>,
        side: usize,
        seeds: &[Seed<W>],
        mut settled: impl FnMut(u32, W),
    ) {
        let (links, ranks, top) = (hierarchy.links.lists(), &*hierarchy.ranks, hierarchy.top);
        self.reached.clear();
        self.entries.clear();
        self.queue.clear();
        self.expanded = 0;
        for (index, seed) in (0..).zip(seeds) {
            self.reach(ranks[seed.node as usize], seed.cost, [index, SEEDED], top);
        }
        while let Some((rank, cost)) = self.pop() {
            self.expanded += 1;
            // A cheaper way down to this node shows that no cheapest way goes up through it.
            let undercuts = |(up, weight)| self.cost(up).plus(weight) < cost;
            if !links.of(rank, 1 - side).any(undercuts) {
                settled(rank, cost);
                self.relax(links, side, rank, cost, top);
            }
        }
        self.expanded += self.entries.len() as u64;
    }

    #[inline(always)]
    fn reach(&mut self, rank: u32, cost: W, parent: [u32; 2], top: u32) {
        let known = self.reached.entry(rank).or_insert((W::INFINITE, parent));
        if cost < known.0 {
            if rank >= top {
                self.queue.push(rank, cost);
            } else if known.0 == W::INFINITE {
                self.entries.push(rank);
            }
            *known = (cost, parent);
        }
    }

    #[inline(always)]
    pub(super) fn cost(&self, rank: u32) -> W {
        self.reached.get(&rank).map_or(W::INFINITE, |known| known.0)
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u32, W)> {
        self.queue.pop(|rank| self.reached[&rank].0)
    }

    /// Follows the links of a node. Ranks less than `top` get a cost, but are not queued.
    #[inline(always)]
    pub(super) fn relax(&mut self, links: Lists<'_, W>, side: usize, rank: u32, cost: W, top: u32) {
        for (link, (up, weight)) in links.range(rank, side).zip(links.of(rank, side)) {
            self.reach(up, cost.plus(weight), [rank, link as u32], top);
        }
    }

    pub(super) fn enter_core(&mut self) {
        for &rank in &self.entries {
            self.queue.push(rank, self.reached[&rank].0);
        }
    }

    /// Appends the links from `rank` back to a seed, and gives the index of that.
    fn descend(&self, mut rank: u32, links: &mut Vec<u32>) -> usize {
        loop {
            match self.reached[&rank].1 {
                [seed, SEEDED] => return seed as usize,
                [parent, link] => {
                    links.push(link);
                    rank = parent;
                }
            }
        }
    }
}

impl<W: Weight> Hierarchy<W> {
    /// The cost of a cheapest way from any source to any target, the seeds' own costs included.
    pub(crate) fn cost(
        &self,
        scratch: &mut Scratch<W>,
        sources: &[Seed<W>],
        targets: &[Seed<W>],
    ) -> Option<W> {
        self.meet(scratch, sources, targets).map(|meeting| meeting.cost)
    }

    /// Like [`cost`](Self::cost), and appends the numbers of the way's arcs to `arcs`, in order.
    ///
    /// The way visits no node twice. It fails only on a file that was forged.
    pub(crate) fn path(
        &self,
        scratch: &mut Scratch<W>,
        sources: &[Seed<W>],
        targets: &[Seed<W>],
        arcs: &mut Vec<u32>,
    ) -> Result<Option<Route<W>>, Error> {
        let Some(Meeting { cost, ranks, places }) = self.meet(scratch, sources, targets) else {
            return Ok(None);
        };
        let Scratch { sides, links, spare, .. } = scratch;
        links.clear();
        let source = sides[FORWARD].descend(ranks[FORWARD], links);
        links.reverse();
        if let Some(places) = places {
            spare.clear();
            self.labels.view().climb(self.links.lists(), ranks, places, [links, spare])?;
            links.extend(spare.iter().rev());
        }
        let target = sides[BACKWARD].descend(ranks[BACKWARD], links);
        let (start, before) = (sources[source].node, arcs.len());
        self.unpacking.unpack(start, links, spare, arcs)?;
        let end = arcs[before..].last().map_or(start, |&arc| self.heads()[arc as usize]);
        if end != targets[target].node {
            return Err(damaged("a path misses its goal"));
        }
        Ok(Some(Route { cost, source, target }))
    }

    #[inline]
    fn meet(
        &self,
        scratch: &mut Scratch<W>,
        sources: &[Seed<W>],
        targets: &[Seed<W>],
    ) -> Option<Meeting<W>> {
        let mut best = Meeting { cost: W::INFINITE, ranks: [0; 2], places: None };
        let [forward, backward] = &mut scratch.sides;
        forward.climb(self, FORWARD, sources, |_, _| {});
        backward.climb(self, BACKWARD, targets, |rank, cost| {
            best.consider(rank, forward.cost(rank).plus(cost));
        });
        if self.core > 0 {
            cross_core(self.links.lists(), &mut scratch.sides, &mut best);
        } else {
            if scratch.hubs.len() < self.top as usize {
                scratch.hubs.resize(self.top as usize, W::INFINITE);
            }
            cross_labels(self.labels.view(), &scratch.sides, &mut scratch.hubs, &mut best);
        }
        (best.cost < W::INFINITE).then_some(best)
    }
}

impl<W> Scratch<W> {
    /// How many nodes the last query expanded or read the label of.
    pub(crate) fn expanded(&self) -> u64 {
        self.sides[FORWARD].expanded + self.sides[BACKWARD].expanded
    }
}

/// Spreads one side's labels over an array and looks the other's up in it, which unlike merging
/// sorted lists has no branch to mispredict, and takes any number of labels on each side.
fn cross_labels<W: Weight>(
    labels: View<'_, W>,
    [forward, backward]: &[Side<W>; 2],
    hubs: &mut [W],
    best: &mut Meeting<W>,
) {
    for &rank in &forward.entries {
        let base = forward.cost(rank);
        for (hub, cost) in labels.of(rank, FORWARD).iter().map(|&pair| W::split(pair)) {
            let known = &mut hubs[hub as usize];
            *known = known.least(base.plus(cost));
        }
    }
    let through = |&pair: &W::Pair| hubs[W::split(pair).0 as usize].plus(W::split(pair).1);
    let mut winner = None;
    let mut least = best.cost;
    for &rank in &backward.entries {
        let cost = labels.of(rank, BACKWARD).iter().map(through).fold(W::INFINITE, W::least);
        let total = cost.plus(backward.cost(rank));
        if total < least {
            (least, winner) = (total, Some((rank, cost)));
        }
    }
    let meeting = winner.and_then(|(exit, cost)| {
        let label = labels.of(exit, BACKWARD);
        let exit_place = label.iter().position(|pair| through(pair) == cost)?;
        let hub = W::split(label[exit_place]).0;
        forward.entries.iter().find_map(|&entry| {
            let label = labels.of(entry, FORWARD);
            let place = label.binary_search_by_key(&hub, |&pair| W::split(pair).0).ok()?;
            let cost = forward.cost(entry).plus(W::split(label[place]).1);
            let (ranks, places) = ([entry, exit], Some([place, exit_place]));
            (cost == hubs[hub as usize]).then_some(Meeting { cost: least, ranks, places })
        })
    });
    *best = meeting.unwrap_or(*best);
    for &rank in &forward.entries {
        for &pair in labels.of(rank, FORWARD) {
            hubs[W::split(pair).0 as usize] = W::INFINITE;
        }
    }
}

fn cross_core<W: Weight>(links: Lists<'_, W>, sides: &mut [Side<W>; 2], best: &mut Meeting<W>) {
    sides.iter_mut().for_each(Side::enter_core);
    let mut radii = [W::ZERO; 2];
    for side in [FORWARD, BACKWARD].into_iter().cycle() {
        let [own, other] = sides.get_disjoint_mut([side, 1 - side]).expect("two sides");
        let Some((rank, cost)) = own.pop() else { return };
        own.expanded += 1;
        radii[side] = cost;
        best.consider(rank, cost.plus(other.cost(rank)));
        if radii[FORWARD].plus(radii[BACKWARD]) >= best.cost {
            return;
        }
        own.relax(links, side, rank, cost, 0);
        for (next, _) in links.of(rank, side) {
            best.consider(next, own.cost(next).plus(other.cost(next)));
        }
    }
}
