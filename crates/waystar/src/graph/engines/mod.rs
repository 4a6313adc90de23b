//! The searches on a graph, and the choice among them.

mod bidirectional;
mod breadth_first;
mod guided;
mod index;
mod landmarks;
mod skeleton;
mod sweep;
mod textbook;

pub(super) use index::Index;
pub(super) use landmarks::Landmarks;
pub(super) use skeleton::Skeleton;
pub(super) use sweep::costs;

use super::estimate::Estimate;
use super::network::Network;
use crate::search::flat_store::WideStore;
use crate::search::outcome::SAME_COST;
use crate::search::plan::Plan;
use crate::search::tracer::Listener;
use crate::{Algorithm, Error, Options, Reason, hierarchy};
use sweep::OpenHeap;

/// Each node's cost, and the arc that it was reached by.
type Store = WideStore<f64, u32>;
/// The link of a node that a search starts from.
const NO_ARC: u32 = u32::MAX;

/// The working memory of a query. It holds no fact about a graph.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    stores: [Store; 3],
    heaps: [OpenHeap; 3],
    narrow: hierarchy::Scratch<u32>,
    wide: hierarchy::Scratch<f64>,
    /// The path that was found.
    pub arcs: Vec<u32>,
    pub nodes: Vec<u32>,
}

/// A query in the engines' terms.
pub(super) struct Request<'a> {
    pub network: &'a Network,
    pub start: u32,
    /// Sorted, and not empty.
    pub goals: &'a [u32],
    pub options: &'a Options,
    pub plan: Plan,
    pub estimates: Option<&'a [f64]>,
}

/// What an engine found. The path is in the [`Scratch`].
pub(super) struct Answer {
    pub cost: Result<f64, Reason>,
    pub optimal: bool,
    pub algorithm: Algorithm,
    pub expanded: u64,
}

impl Request<'_> {
    #[inline]
    pub(super) fn run(
        &self,
        scratch: &mut Scratch,
        listener: Option<&mut Listener<'_, u32>>,
    ) -> Result<Answer, Error> {
        let Self { network, plan, .. } = *self;
        scratch.arcs.clear();
        scratch.nodes.clear();
        let guides =
            network.skeleton.as_deref().and_then(|s| Some((s, s.roads.landmarks.as_ref()?)));
        let answer = match (plan.algorithm, &network.index, guides) {
            (Algorithm::Bfs, ..) => breadth_first::search(self, scratch, listener)?,
            (named @ (Algorithm::Bidirectional | Algorithm::Prepared), ..)
                if listener.is_some() =>
            {
                let message = format!("a {named} search has no one order of expansion to trace");
                return Err(Error::unsupported(message));
            }
            (Algorithm::Auto | Algorithm::Prepared, Some(index), _) => {
                index.search(self, scratch)?
            }
            (Algorithm::Auto, None, Some((skeleton, landmarks))) => {
                guided::search(self, skeleton, landmarks, scratch)
            }
            (Algorithm::Auto | Algorithm::Bidirectional, ..) => {
                bidirectional::search(self, scratch)
            }
            (Algorithm::Prepared, ..) => {
                return Err(Error::unsupported("this graph is not prepared, or was edited since"));
            }
            _ => textbook::search(self, scratch, listener)?,
        };
        network.check_exact(answer.cost.unwrap_or(0.0))?;
        Ok(answer)
    }

    /// Adding up in another order can round a cost past a maximum that the path itself keeps to.
    fn ceiling(&self) -> f64 {
        self.options.max_cost * SAME_COST
    }

    pub(super) fn estimate(&self) -> Result<Estimate<'_>, Error> {
        Estimate::new(self.network, self.options.heuristic, self.estimates, self.goals)
    }

    #[inline(always)]
    fn is_goal(&self, node: u32) -> bool {
        match *self.goals {
            [goal] => node == goal,
            _ => self.goals.binary_search(&node).is_ok(),
        }
    }
}

impl Scratch {
    /// Appends the way from `node` to where the search in one of the stores began, without `node`.
    fn follow(&mut self, network: &Network, store: usize, mut node: u32) {
        loop {
            let arc = self.stores[store].link(node);
            if arc == NO_ARC {
                return;
            }
            node = network.other_end(arc, node);
            self.arcs.push(arc);
            self.nodes.push(node);
        }
    }

    /// Takes the first store's way to `end` as the path.
    fn walk_back(&mut self, network: &Network, end: u32) {
        self.nodes.push(end);
        self.follow(network, 0, end);
        self.nodes.reverse();
        self.arcs.reverse();
    }

    /// Adds the weights up from the start, so that a path has one cost whichever engine found it.
    fn path_cost(&self, network: &Network) -> f64 {
        let weights = &*network.weights;
        self.arcs.iter().fold(0.0, |cost, &arc| cost + weights[arc as usize])
    }
}
