//! Costs from many to many (Knopp, Sanders, Schultes, Schulz and Wagner, 2007): each target leaves
//! its costs in buckets at the nodes above it, and each source reads the buckets above itself.

use super::climb::Side;
use super::distances::Distances;
use super::{BACKWARD, FORWARD, Hierarchy, Scratch, Seed, Weight};

impl<W: Weight> Hierarchy<W> {
    /// A row for each source with a cost for each target, infinite where there is no way.
    ///
    /// Each source and target is a set of seeds, as in [`cost`](Self::cost).
    pub(crate) fn cost_matrix(
        &self,
        scratch: &mut Scratch<W>,
        sources: &[impl AsRef<[Seed<W>]>],
        targets: &[impl AsRef<[Seed<W>]>],
    ) -> Vec<W> {
        let mut matrix = Vec::with_capacity(sources.len() * targets.len());
        self.cost_rows(scratch, sources, targets, |_, row| matrix.extend_from_slice(row));
        matrix
    }

    /// Hands each row of the [`cost_matrix`](Self::cost_matrix) to `take`, with its number.
    pub(crate) fn cost_rows(
        &self,
        scratch: &mut Scratch<W>,
        sources: &[impl AsRef<[Seed<W>]>],
        targets: &[impl AsRef<[Seed<W>]>],
        mut take: impl FnMut(usize, &[W]),
    ) {
        let Scratch { sides: [search, _], survey: above, .. } = scratch;
        let mut buckets: Vec<(u32, u32, W)> = Vec::new();
        for (column, seeds) in (0..).zip(targets) {
            self.survey(search, BACKWARD, seeds.as_ref(), above);
            buckets.extend(above.touched().iter().map(|&rank| (rank, column, above.get(rank))));
        }
        buckets.sort_unstable_by_key(|&(rank, column, _)| (rank, column));
        let buckets: hashbrown::HashMap<_, _, foldhash::fast::FixedState> =
            buckets.chunk_by(|a, b| a.0 == b.0).map(|bucket| (bucket[0].0, bucket)).collect();

        let mut row = vec![W::INFINITE; targets.len()];
        for (number, seeds) in sources.iter().enumerate() {
            row.fill(W::INFINITE);
            self.survey(search, FORWARD, seeds.as_ref(), above);
            for rank in above.touched() {
                let up = above.get(*rank);
                for &(_, column, down) in buckets.get(rank).copied().unwrap_or_default() {
                    row[column as usize] = row[column as usize].least(up.plus(down));
                }
            }
            take(number, &row);
        }
    }

    /// Fills `above` with the costs of all the nodes where this side could meet the other.
    pub(super) fn survey(
        &self,
        search: &mut Side<W>,
        side: usize,
        seeds: &[Seed<W>],
        above: &mut Distances<W>,
    ) {
        above.reset(self.ranks.len());
        search.climb(self, side, seeds, |rank, cost| _ = above.improve(rank, cost));
        if self.core == 0 {
            let labels = self.labels.view();
            for &(rank, base) in &search.entries {
                if above.get(rank) <= base {
                    continue;
                }
                for (hub, cost) in labels.of(rank, side).iter().map(|&pair| W::split(pair)) {
                    above.improve(hub, base.plus(cost));
                }
            }
            return;
        }
        // One side has to cross the core; the other waits where it entered.
        search.enter_core();
        while let Some((rank, cost)) = search.pop_in_core() {
            above.improve(rank, cost);
            if side == FORWARD {
                search.relax_in_core(self.links.lists(), side, rank, cost);
            }
        }
    }
}
