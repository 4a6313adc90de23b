//! The searches on a graph, the tables that speed them up, and the choice among them.

mod alternatives;
mod best;
mod bidirectional;
mod breadth_first;
mod edits;
mod index;
mod junctions;
mod landmarks;
mod matrix;
mod request;
mod scratch;
mod skeleton;
mod textbook;
mod tree;
mod walk;

use std::sync::OnceLock;

pub(super) use index::Index;
pub(super) use request::{Answer, Request, Several};
pub(super) use scratch::{Path, Scratch};

use super::avoided::Avoided;
use super::network::{Direction, Network};
use crate::hierarchy::Potentials;
use crate::search::matrix::Matrix;
use crate::search::outcome::{SAME_COST, is_at_most};
use crate::search::plan::{Domain, Plan};
use crate::search::pool::Pool;
use crate::search::tracer::Listener;
use crate::{Algorithm, Error, ErrorKind, Heuristic, Monitor, Options, Reason, memory};
use edits::Edits;
use junctions::JunctionSearch;
use landmarks::Landmarks;
use matrix::Costs;
use skeleton::Skeleton;
use tree::{Effort, Found, Tree, Within};

pub(super) const GRAPHS: Domain = Domain {
    name: "graphs",
    algorithms: &[Algorithm::Bidirectional, Algorithm::Prepared],
    heuristics: &[Heuristic::Euclidean, Heuristic::Manhattan],
    auto_takes_heuristics: false,
    has_equal_steps: false,
};

/// An index is a worse guide than landmarks once one arc in this many has another weight.
const ARCS_PER_EDIT: usize = 8;
/// A small graph keeps its index through this many edits all the same.
const FEW_EDITS: usize = 16;
/// It is also a worse guide once arcs have got cheaper, in all, by the weight of this many roads.
const ROADS_SAVED: f64 = 8.0;
/// A graph whose index cannot guide it any more is warmed up for this many queries.
const QUERIES_AFTER_EDITS: usize = 1000;

#[derive(Clone, Debug, Default)]
enum Preparation {
    #[default]
    None,
    Current(Index),
    /// The index is gone for the caller, and serves as an estimate.
    Outdated(Index, Edits),
    /// So much was edited that the index is freed.
    Spent,
}

impl Preparation {
    /// The index, current or not, and how the weights differ from those that it knows.
    fn index(&self) -> Option<(&Index, &Edits)> {
        static UNEDITED: Edits = Edits::new();
        match self {
            Self::Current(index) => Some((index, &UNEDITED)),
            Self::Outdated(index, edits) => Some((index, edits)),
            Self::None | Self::Spent => None,
        }
    }
}

/// All that is derived from a network's weights. Every change of one passes through here.
#[derive(Clone, Debug, Default)]
pub(super) struct Engines {
    preparation: Preparation,
    skeleton: OnceLock<Skeleton>,
    /// For the roads of the skeleton.
    landmarks: OnceLock<Landmarks>,
    /// What the index knows of the junctions of the skeleton.
    potentials: OnceLock<Potentials>,
    scratch: Pool<Scratch>,
}

impl Engines {
    pub(super) fn new(index: Option<Index>) -> Self {
        Self {
            preparation: index.map_or(Preparation::None, Preparation::Current),
            ..Self::default()
        }
    }

    /// The index, unless an edit has outdated it.
    pub(super) fn index(&self) -> Option<&Index> {
        if let Preparation::Current(index) = &self.preparation { Some(index) } else { None }
    }

    /// Lends working memory. Where memory runs out, that is given back to the system.
    #[inline]
    pub(super) fn with_scratch<T>(
        &self,
        work: impl FnOnce(&mut Scratch) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.scratch.with(|scratch| {
            work(scratch).inspect_err(|error| {
                if error.kind() == ErrorKind::OutOfMemory {
                    *scratch = Scratch::default();
                }
            })
        })
    }

    fn skeleton(&self, network: &Network) -> Result<&Skeleton, Error> {
        if self.skeleton.get().is_none() {
            Skeleton::check_memory(network)?;
        }
        Ok(self.skeleton.get_or_init(|| Skeleton::new(network)))
    }

    fn landmarks(&self, skeleton: &Skeleton, queries: usize) -> Result<&Landmarks, Error> {
        if self.landmarks.get().is_none() {
            Landmarks::check_memory(&skeleton.roads, queries)?;
        }
        Ok(self.landmarks.get_or_init(|| Landmarks::new(&skeleton.roads, queries)))
    }

    fn potentials(&self, index: &Index, network: &Network) -> Result<&Potentials, Error> {
        let skeleton = self.skeleton(network)?;
        if self.potentials.get().is_none() {
            memory::check([network.nodes, index.statistics().links], [16, 8])?;
        }
        Ok(self.potentials.get_or_init(|| index.potentials(&skeleton.junctions)))
    }

    /// Builds now what the first query after an edit would.
    pub(super) fn expect_edits(&self, network: &Network) -> Result<(), Error> {
        let index = self.index().filter(|index| !index.has_core());
        index.map_or(Ok(()), |index| self.potentials(index, network).map(drop))
    }

    pub(super) fn warm_up(&mut self, network: &Network, queries: usize) -> Result<(), Error> {
        if Landmarks::width_for(queries) == 0 || self.index().is_some() {
            return Ok(());
        } else if let Some((index, _)) = self.guide(network)? {
            return self.potentials(index, network).map(drop);
        } else if self.landmarks.get().is_some_and(|old| !old.suffice_for(queries)) {
            self.landmarks.take();
        }
        self.landmarks(self.skeleton(network)?, queries).map(drop)
    }

    /// Gives arcs weights that have been checked.
    pub(super) fn set_weights(&mut self, network: &mut Network, weights: &[(u32, f64)]) {
        let mut changed = Vec::new();
        for &(arc, weight) in weights {
            let before = network.set_weight(arc, weight);
            if before == weight {
                continue;
            }
            changed.push(arc);
            let most = FEW_EDITS.max(network.ends.len() / ARCS_PER_EDIT);
            self.preparation = match std::mem::take(&mut self.preparation) {
                Preparation::Current(index) => Preparation::Outdated(index, Edits::new()),
                Preparation::Outdated(_, edits) if edits.old_weights.len() > most => {
                    self.potentials.take();
                    Preparation::Spent
                }
                other => other,
            };
            if let Preparation::Outdated(_, edits) = &mut self.preparation {
                edits.note(arc, before, weight);
            }
        }
        if let Some(skeleton) = self.skeleton.get_mut() {
            let cheaper = skeleton.update(network, &changed);
            if let Some(landmarks) = self.landmarks.get_mut() {
                landmarks.repair(&skeleton.roads, &cheaper);
            }
        }
    }

    /// The index, while it is the best estimate, and by how much it may be too high.
    fn guide(&self, network: &Network) -> Result<Option<(&Index, f64)>, Error> {
        let Some((index, edits)) = self.preparation.index() else { return Ok(None) };
        let saving = edits.saving(network);
        let is_good =
            !index.has_core() && saving <= ROADS_SAVED * self.skeleton(network)?.typical_weight;
        Ok(is_good.then_some((index, saving)))
    }

    #[inline]
    pub(super) fn search(
        &self,
        request: &Request<'_>,
        scratch: &mut Scratch,
        listener: Option<&mut Listener<'_, u32>>,
    ) -> Result<Answer, Error> {
        use Algorithm::{Auto, Bfs, Bidirectional, Prepared};
        let answer = match (request.plan.algorithm, self.index()) {
            (named @ (Bidirectional | Prepared), _) if listener.is_some() => {
                let message = format!("a {named} search has no one order of expansion to trace");
                Err(Error::unsupported(message))
            }
            (Prepared, Some(_)) if request.avoided.is_some() => {
                Err(Error::unsupported("a look-up in the index cannot avoid nodes or arcs"))
            }
            (Auto | Prepared, Some(index)) if request.avoided.is_none() => {
                index.search(request, scratch)
            }
            (Prepared, None) => {
                Err(Error::unsupported("this graph is not prepared, or was edited since"))
            }
            (Auto, _) => self.search_live(request, scratch),
            (Bidirectional, _) => {
                bidirectional::search(request, &mut scratch.sides, &mut scratch.path)
            }
            (Bfs, _) => breadth_first::search(request, &mut scratch.path, listener),
            _ => textbook::search(request, scratch, listener),
        }?;
        request.network.check_exact(answer.cost.unwrap_or(0.0))?;
        Ok(answer)
    }

    fn search_live(&self, request: &Request<'_>, scratch: &mut Scratch) -> Result<Answer, Error> {
        let network = request.network;
        // With few edits, and none a saving, the old path is likely to stand, and is then cheapest.
        if let Some((index, edits)) = self.preparation.index()
            && edits.old_weights.len().pow(2) <= network.ends.len()
            && edits.saving(network) == 0.0
        {
            let answer = index.search(request, scratch)?;
            let is_edited = |arc: &u32| edits.old_weights.contains_key(arc);
            let stands = |path: &Path| !path.arcs.iter().any(is_edited) && !request.forbids(path);
            if answer.cost == Err(Reason::Disconnected)
                || (answer.cost.is_ok() && stands(&scratch.path))
            {
                return Ok(Answer { algorithm: Algorithm::AStar, ..answer });
            }
        }
        if let Some((index, excess)) = self.guide(network)? {
            let (skeleton, potentials) =
                (self.skeleton(network)?, self.potentials(index, network)?);
            index.aim(potentials, request.goals, scratch);
            let Scratch { sides, path, memo, .. } = scratch;
            let estimate = |junction| potentials.of(junction, memo);
            return JunctionSearch { request, skeleton, sides, path }.run(|_| estimate, excess);
        }
        let Scratch { sides, path, .. } = scratch;
        // Landmarks do not pay in a graph so dense that its index has a core.
        let wants_landmarks = match &self.preparation {
            Preparation::Outdated(index, _) => !index.has_core(),
            other => matches!(other, Preparation::Spent),
        };
        if !wants_landmarks && self.landmarks.get().is_none() {
            return bidirectional::search(request, sides, path);
        }
        let skeleton = self.skeleton(network)?;
        let landmarks = self.landmarks(skeleton, QUERIES_AFTER_EDITS)?;
        JunctionSearch { request, skeleton, sides, path }.run(|exits| landmarks.toward(exits), 0.0)
    }

    /// The paths, cheapest first, with the reason why the search ended early, and its expansions.
    pub(super) fn search_several(
        &self,
        request: &Request<'_>,
        several: Several,
    ) -> Result<(Found, Option<Reason>, u64), Error> {
        self.with_scratch(|Scratch { sides, .. }| {
            sides[0].reserve(request.network, Direction::Forward)?;
            sides[1].reserve(request.network, Direction::Backward)?;
            let (mut found, effort) =
                (Found::new(), &mut Effort { options: request.options, expanded: 0 });
            let ending = match several {
                Several::Best(count) => best::search(request, count, sides, effort, &mut found),
                Several::Alternatives(wanted) => {
                    alternatives::search(request, wanted, sides, effort, &mut found)
                }
            };
            found.sort_by_key(|(_, cost)| cost.to_bits());
            Ok((found, ending.err(), effort.expanded))
        })
    }

    /// The nodes within the maximum cost of `sources`, cheapest first, and their costs.
    pub(super) fn reach(
        &self,
        network: &Network,
        direction: Direction,
        sources: &[u32],
        avoided: Option<&Avoided>,
        options: &Options,
    ) -> Result<(Vec<u32>, Vec<f64>), Error> {
        self.with_scratch(|Scratch { sides: [side, ..], .. }| {
            side.reserve(network, direction)?;
            let ceiling = options.max_cost * SAME_COST;
            let guide =
                Within { ceiling, reached: sources.iter().map(|&node| (0.0, node)).collect() };
            let mut tree = Tree::new((network, avoided), direction, sources, guide, side);
            if tree.grow(|_| ceiling, &mut Effort { options, expanded: 0 }).is_err() {
                return Err(Error::new(ErrorKind::Cancelled, "the search was cancelled"));
            }
            let mut reached = std::mem::take(&mut tree.guide().reached);
            reached.retain(|&(cost, node)| {
                side.store.cost(node) == Some(cost) && is_at_most(cost, options.max_cost)
            });
            reached.sort_unstable_by_key(|&(cost, node)| {
                u128::from(cost.to_bits()) << 32 | u128::from(node)
            });
            Ok(reached.into_iter().map(|(cost, node)| (node, cost)).unzip())
        })
    }

    /// The costs between `origin` and every node; infinite where there is no way.
    pub(super) fn costs(
        &self,
        network: &Network,
        direction: Direction,
        origin: u32,
    ) -> Result<Vec<f64>, Error> {
        let all = 0..network.nodes as u32;
        self.with_scratch(|scratch| {
            walk::costs(network, direction, origin, all, &mut scratch.sides[0])
        })
    }

    pub(super) fn fill(
        &self,
        network: &Network,
        matrix: &mut Matrix,
        ends: [&[u32]; 2],
        monitor: &Monitor,
    ) -> Result<(), Error> {
        let mut costs = Costs { network, matrix, ends, pool: &self.scratch, monitor };
        match &self.preparation {
            Preparation::Current(index) => return costs.look_up(index),
            Preparation::None if self.skeleton.get().is_none() => return costs.flood_graph(),
            Preparation::Outdated(index, edits) => costs.recall(index, edits)?,
            Preparation::None | Preparation::Spent => costs.forget(),
        }
        costs.flood_skeleton(|| self.skeleton(network))?;
        let (options, plan) = (&Options::new(), Plan::new(&GRAPHS, &Options::new(), false)?);
        costs.search_pairs(|start, goal, scratch| {
            let request = Request {
                network,
                start,
                goals: &[goal],
                options,
                plan,
                estimates: None,
                avoided: None,
            };
            Ok(self.search_live(&request, scratch)?.cost.unwrap_or(f64::INFINITY))
        })
    }
}
