//! Runs the general successors on the open list and the node store that suit a query.

use super::banded::{Banded, BandedScratch};
use super::general::{DenseTrail, General, SparseTrail, Trail};
use super::spread::Spread;
use super::{Attempt, Watch};
use crate::grid::Cell;
use crate::search::best_first::{Frontier, Observer};
use crate::search::heap::Heap;
use crate::{Options, Reason};

/// The cells looked at to tell what is cheap, and how many of them may be cheaper still.
const SAMPLES: usize = 64;
const CHEAPER_SAMPLES: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct WideScratch {
    pub nodes: DenseTrail,
    lists: BandedScratch,
}

impl General<'_> {
    /// Expands in the exact order that the plan gives.
    pub(crate) fn in_order<Nodes: Trail>(
        &mut self,
        sources: &[Cell],
        nodes: &mut Nodes,
        observer: &mut impl Observer<Nodes>,
        options: &Options,
        Watch { expanded, check }: &mut Watch,
    ) -> Attempt {
        let mut frontier = Frontier { nodes, open: &mut Heap::new(self.plan.tie_break), observer };
        sources.iter().for_each(|&source| self.open_source(source, &mut frontier));
        let Ok(ending) =
            frontier.finish(self, self.ceiling(), options, expanded, |_, count| check(count));
        self.conclude(nodes, ending)
    }

    pub(crate) fn sparsely(&mut self, options: &Options, watch: &mut Watch) -> Attempt {
        self.in_order(&[self.task.start], &mut SparseTrail::default(), &mut (), options, watch)
    }

    /// Takes the fastest way to the same answer if `may_reopen`.
    pub(crate) fn densely(
        &mut self,
        sources: &[Cell],
        may_reopen: bool,
        scratch: &mut WideScratch,
        options: &Options,
        watch: &mut Watch,
    ) -> Attempt {
        if may_reopen && let Some(attempt) = self.loosely(sources, scratch, options, watch) {
            return attempt;
        }
        scratch.nodes.reset(self.view.shape.nodes(), false);
        self.in_order(sources, &mut scratch.nodes, &mut (), options, watch)
    }

    /// Gives up where so many steps are smaller than a bucket that cells keep reopening.
    fn loosely(
        &mut self,
        sources: &[Cell],
        WideScratch { nodes, lists }: &mut WideScratch,
        options: &Options,
        Watch { expanded, check }: &mut Watch,
    ) -> Option<Attempt> {
        const GAVE_UP: Reason = Reason::Memory;
        let step = self.view.shortest_length() * self.cheap_price();
        nodes.reset(self.view.shape.nodes(), true);
        let open = &mut Banded::new(lists, &self.view.shape, step, self.ceiling());
        let mut frontier = Frontier { nodes, open, observer: &mut () };
        sources.iter().for_each(|&source| self.open_source(source, &mut frontier));
        let before = **expanded;
        let Ok(ending) =
            frontier.settle(&mut Spread(self), options, expanded, |frontier, count| {
                let keeps_reopening = count - before > 2 * frontier.nodes.most_reached() as u64;
                if keeps_reopening { Some(GAVE_UP) } else { check(count) }
            });
        (ending != Err(GAVE_UP)).then(|| self.conclude(nodes, ending))
    }

    /// A price that few cells undercut. The cheapest itself may be a stray cell that costs next to
    /// nothing, which would leave every bucket all but empty.
    fn cheap_price(&self) -> f64 {
        let (view, prices) = (self.view, &self.view.prices);
        if prices.dearest < 64.0 * prices.cheapest {
            return prices.cheapest;
        }
        let spacing = view.shape.nodes() as f64 / SAMPLES as f64 - 0.382;
        let nodes = (0..SAMPLES).map(|index| (index as f64 * spacing) as u32);
        let open = nodes.filter(|&node| view.open.get(node));
        let mut sample: Vec<f64> = open.map(|node| prices.of_open(self.cells, node)).collect();
        sample.sort_by(f64::total_cmp);
        sample.get(CHEAPER_SAMPLES).copied().unwrap_or(prices.cheapest)
    }
}
