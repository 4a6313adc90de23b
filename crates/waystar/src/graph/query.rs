//! Asking for a path.

use std::fmt::Debug;
use std::hash::Hash;

use super::avoided::Avoided;
use super::engines::{GRAPHS, Path, Request, Several};
use super::estimate::{Estimate, Flaw};
use super::network::{check_weight, is_weight};
use super::{Alternatives, Graph, Paths};
use crate::search::outcome::{Route, is_at_most};
use crate::search::plan::Plan;
use crate::search::tracer::Listener;
use crate::{Algorithm, Error, Expansion, Options, Outcome, Reason};

static DEFAULTS: Options = Options::new();

/// A search that is being described. See [`Graph::query`].
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct Query<'a, Id> {
    graph: &'a Graph<Id>,
    start: Id,
    goals: Vec<Id>,
    options: &'a Options,
    estimates: Option<&'a [f64]>,
    avoid: Avoid<Id>,
}

/// What the caller asked a query to avoid.
#[derive(Clone, Debug)]
pub(super) struct Avoid<Id> {
    pub nodes: Vec<Id>,
    pub arcs: Vec<usize>,
}

impl<Id> Default for Avoid<Id> {
    fn default() -> Self {
        Self { nodes: Vec::new(), arcs: Vec::new() }
    }
}

impl<Id: Clone + Eq + Hash + Debug> Avoid<Id> {
    #[inline]
    pub(super) fn resolve(
        &self,
        graph: &Graph<Id>,
        is_end: impl Fn(u32) -> bool,
    ) -> Result<Option<Avoided>, Error> {
        if self.nodes.is_empty() && self.arcs.is_empty() {
            return Ok(None);
        }
        let mut nodes = graph.ids.resolve_all(&self.nodes)?;
        nodes.retain(|&node| !is_end(node));
        let arcs = self.arcs.iter().map(|&arc| graph.network.check_arc(arc));
        Ok(Avoided::new(nodes, arcs.collect::<Result<_, _>>()?))
    }
}

/// A query's start, goals and what it avoids, by number.
type Resolved = (Option<u32>, Vec<u32>, Option<Avoided>);

impl<Id: Clone + Eq + Hash + Debug> Graph<Id> {
    /// A cheapest path, by the fastest engine. Its moves are the numbers of its arcs.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (2, 3, 4), (1, 3, 9)])?;
    /// let outcome = graph.find_path(1, 3)?;
    /// assert_eq!((outcome.path(), outcome.cost()), (Some(&[1, 2, 3][..]), Some(8.0)));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn find_path(&self, start: Id, goal: Id) -> Result<Outcome<Id, f64, usize>, Error> {
        self.query(start, goal).run()
    }

    /// Begins a search that takes more than [`find_path`](Self::find_path) does.
    ///
    /// ```
    /// use waystar::{Options, Reason, graph::Graph};
    ///
    /// let graph = Graph::from_arcs([(1, 2, 4), (2, 3, 4)])?;
    /// let outcome = graph.query(1, 3).options(&Options::new().max_cost(5.0)).run()?;
    /// assert_eq!(outcome.reason(), Some(Reason::MaxCost));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn query(&self, start: Id, goal: Id) -> Query<'_, Id> {
        self.query_any(start, [goal])
    }

    /// Begins a search for the cheapest path to any of several goals.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([(1, 2, 9), (1, 3, 4)])?;
    /// assert_eq!(graph.query_any(1, [2, 3]).run()?.path(), Some(&[1, 3][..]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn query_any(&self, start: Id, goals: impl IntoIterator<Item = Id>) -> Query<'_, Id> {
        let goals = goals.into_iter().collect();
        Query {
            graph: self,
            start,
            goals,
            options: &DEFAULTS,
            estimates: None,
            avoid: Avoid::default(),
        }
    }
}

impl<'a, Id: Clone + Eq + Hash + Debug> Query<'a, Id> {
    /// Sets the algorithm, the heuristic and the limits.
    pub fn options(mut self, options: &'a Options) -> Self {
        self.options = options;
        self
    }

    /// Gives A* its h for each of the graph's [`nodes`](Graph::nodes), in their order.
    ///
    /// They are used as they are. The outcome is optimal only if they have no
    /// [flaw](Self::heuristic_flaw).
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('S', 'A', 1), ('A', 'G', 2)])?;
    /// assert!(graph.query('S', 'G').estimates(&[3.0, 2.0, 0.0]).run()?.is_optimal());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn estimates(mut self, estimates: &'a [f64]) -> Self {
        self.estimates = Some(estimates);
        self
    }

    /// Keeps out of these nodes for this query only, unless they are its start or a goal.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (2, 3, 4), (1, 3, 9)])?;
    /// assert_eq!(graph.query(1, 3).avoid([2]).run()?.cost(), Some(9.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn avoid(mut self, nodes: impl IntoIterator<Item = Id>) -> Self {
        self.avoid.nodes.extend(nodes);
        self
    }

    /// Keeps off the arcs with these numbers for this query only.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (1, 2, 9)])?;
    /// assert_eq!(graph.query(1, 2).avoid_arcs([0]).run()?.cost(), Some(9.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn avoid_arcs(mut self, arcs: impl IntoIterator<Item = usize>) -> Self {
        self.avoid.arcs.extend(arcs);
        self
    }

    /// Searches for the `count` cheapest paths that repeat no node, or for all if there are fewer.
    ///
    /// Paths differ when their nodes do, and each ends at its first goal. The options may set
    /// limits, which hold for the whole list, but no algorithm or heuristic.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([(1, 2, 4), (2, 3, 4), (1, 3, 9)])?;
    /// let paths = graph.query(1, 3).best_paths(5)?;
    /// assert!(paths.found().iter().map(|path| path.cost()).eq([Some(8.0), Some(9.0)]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn best_paths(&self, count: usize) -> Result<Paths<Id>, Error> {
        self.search_several(Several::Best(count))
    }

    /// Searches for the cheapest path and a few that truly differ from it and from each other.
    ///
    /// Where the [best](Self::best_paths) paths differ by a corner or two, these are the routes that a
    /// person would choose among. Each is a cheapest way to some node and a cheapest way on from
    /// there, so a route of another form may be missed. The options are as for `best_paths`.
    ///
    /// ```
    /// use waystar::graph::{Alternatives, Graph};
    ///
    /// let roads = [(1, 2, 90), (2, 9, 10), (2, 3, 5), (3, 9, 6), (1, 4, 60), (4, 9, 50)];
    /// let routes = Graph::from_arcs(roads)?.query(1, 9).alternatives(Alternatives::new(2))?;
    /// assert_eq!(routes.found()[1].path(), Some(&[1, 4, 9][..]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn alternatives(&self, alternatives: Alternatives) -> Result<Paths<Id>, Error> {
        alternatives.validate()?;
        self.search_several(Several::Alternatives(alternatives))
    }

    /// Searches.
    pub fn run(&self) -> Result<Outcome<Id, f64, usize>, Error> {
        self.search(None)
    }

    /// Searches, and shows `observer` each expansion. [`Algorithm::Auto`] then means plain A*.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('S', 'A', 1), ('A', 'G', 2)])?;
    /// let mut order = String::new();
    /// let _ = graph.query('S', 'G').run_observed(|expansion| order.push(expansion.state))?;
    /// assert_eq!(order, "SAG");
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn run_observed(
        &self,
        mut observer: impl FnMut(&Expansion<Id>),
    ) -> Result<Outcome<Id, f64, usize>, Error> {
        self.search(Some(&mut |step| observer(&step.map(|&node| self.graph.ids.id(node)))))
    }

    /// Why the heuristic may mislead A*, in a sentence for a person: a goal where it is not 0, or an
    /// arc along which it is not consistent.
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([('S', 'G', 2)])?;
    /// let flaw = graph.query('S', 'G').estimates(&[5.0, 0.0]).heuristic_flaw()?;
    /// assert!(flaw.is_some_and(|flaw| flaw.contains("from 'S' to 'G'")));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn heuristic_flaw(&self) -> Result<Option<String>, Error> {
        Plan::new(&GRAPHS, self.options, true)?;
        let ((Some(_), goals, _), network) = (self.resolve()?, &self.graph.network) else {
            return Ok(None);
        };
        let flaw = Estimate::new(network, self.options.heuristic, self.estimates, &goals)?
            .flaw(network, &goals);
        let id = |node| self.graph.ids.id(node);
        Ok(flaw.map(|flaw| match flaw {
            Flaw::AtGoal { goal, estimate } => {
                format!("h is {estimate} at the goal {:?}, not 0", id(goal))
            }
            Flaw::OnArc { ends, estimates: [before, after], weight } => {
                let [from, to] = ends.map(id);
                format!(
                    "h is not consistent: it falls from {before} to {after} along the arc from \
                     {from:?} to {to:?}, which costs {weight}"
                )
            }
        }))
    }

    /// Checks the query, and gives the numbers of its nodes.
    fn resolve(&self) -> Result<Resolved, Error> {
        let Graph { ids, network, .. } = self.graph;
        if self.goals.is_empty() {
            return Err(Error::invalid("a query needs at least one goal"));
        }
        if let Some(estimates) = self.estimates {
            if estimates.len() != network.nodes {
                let (given, nodes) = (estimates.len(), network.nodes);
                return Err(Error::invalid(format!(
                    "there are {given} estimates for {nodes} nodes"
                )));
            }
            if let Some((node, &bad)) = (0..).zip(estimates).find(|(_, h)| !is_weight(**h)) {
                check_weight(bad, &format!("the estimate for node {:?}", ids.id(node)))?;
            }
        }
        let (start, goals) = (ids.resolve(&self.start)?, ids.resolve_all(&self.goals)?);
        let is_end = |node| Some(node) == start || goals.binary_search(&node).is_ok();
        let avoided = self.avoid.resolve(self.graph, is_end)?;
        Ok((start, goals, avoided))
    }

    #[inline]
    fn route(&self, path: &Path, cost: f64) -> Route<Id, f64, usize> {
        let moves = path.arcs.iter().map(|&arc| arc as usize).collect();
        Route { states: self.graph.ids.ids(&path.nodes), moves, cost }
    }

    fn search_several(&self, several: Several) -> Result<Paths<Id>, Error> {
        let plan = Plan::new(&GRAPHS, self.options, self.estimates.is_some())?;
        if plan.algorithm != Algorithm::Auto {
            return Err(Error::unsupported(
                "a search for several paths is one of its own, and takes no algorithm, heuristic, \
                 estimates or tie-break",
            ));
        } else if several.count() == 0 {
            return Err(Error::invalid("the number of paths is 0; it must be 1 or more"));
        }
        let (start, goals, avoided) = self.resolve()?;
        let Some(start) = start.filter(|_| !goals.is_empty()) else {
            let outcome = self.without_arcs();
            return Ok(Paths { reason: outcome.reason(), outcomes: vec![outcome], expanded: 0 });
        };
        let Self { graph: Graph { network, engines, .. }, options, estimates, .. } = *self;
        let avoided = avoided.as_ref();
        let request = Request { network, start, goals: &goals, options, plan, estimates, avoided };
        let (found, reason, expanded) = engines.search_several(&request, several)?;
        let outcome = |ending, optimal| Outcome::new(ending, optimal, Algorithm::AStar, expanded);
        let mut outcomes = Vec::new();
        for (path, cost) in &found {
            network.check_exact(*cost)?;
            outcomes.push(outcome(Ok(self.route(path, *cost)), is_at_most(*cost, found[0].1)));
        }
        outcomes.extend(reason.filter(|_| found.is_empty()).map(|why| outcome(Err(why), false)));
        Ok(Paths { outcomes, reason, expanded })
    }

    fn search(
        &self,
        listener: Option<&mut Listener<'_, u32>>,
    ) -> Result<Outcome<Id, f64, usize>, Error> {
        let plan =
            Plan::new(&GRAPHS, self.options, listener.is_some() || self.estimates.is_some())?;
        let (start, goals, avoided) = self.resolve()?;
        let Some(start) = start.filter(|_| !goals.is_empty()) else {
            return Ok(self.without_arcs());
        };
        let Self { graph: Graph { network, engines, .. }, options, estimates, .. } = *self;
        let avoided = avoided.as_ref();
        let request = Request { network, start, goals: &goals, options, plan, estimates, avoided };
        engines.with_scratch(|scratch| {
            let answer = engines.search(&request, scratch, listener)?;
            let ending = answer.cost.map(|cost| self.route(&scratch.path, cost));
            let outcome = Outcome::new(ending, answer.optimal, answer.algorithm, answer.expanded);
            Ok(outcome.within(self.options.max_cost))
        })
    }

    /// The outcome where the start, or every goal, is a node that no arc names.
    fn without_arcs(&self) -> Outcome<Id, f64, usize> {
        let algorithm = match self.options.algorithm {
            Algorithm::Auto => Algorithm::Bidirectional,
            named => named,
        };
        if self.goals.contains(&self.start) {
            Outcome::found(vec![self.start.clone()], Vec::new(), 0.0, true, algorithm, 0)
        } else {
            Outcome::no_path(Reason::Disconnected, algorithm, 0)
        }
    }
}
