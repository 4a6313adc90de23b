//! One query on its way to an outcome: a fast engine if one is granted, and else the general one.

use super::landmarks::Landmarks;
use super::search::{Search, Successors, is_optimal};
use super::task::Task;
use super::trace::Description;
use super::trail::Paged;
use super::{Fast, Lattice, Point, route};
use crate::search::outcome::{Ending, Route, is_at_most};
use crate::search::plan::Plan;
use crate::search::tracer::{Listener, Tracer};
use crate::{Algorithm, Error, Options, Outcome, Reason};

/// What an engine may use and spend on a query, and what it has spent.
pub(crate) struct Effort<'a> {
    pub options: &'a Options,
    pub plan: &'a Plan,
    pub landmarks: Option<&'a Landmarks>,
    /// Asked now and then whether to give up.
    pub check: &'a dyn Fn(u64) -> Option<Reason>,
    /// Over all the attempts at the query.
    pub expanded: u64,
    pub algorithm: Algorithm,
}

impl<'a> Effort<'a> {
    #[inline]
    pub(crate) fn new(options: &'a Options, plan: &'a Plan) -> Self {
        let algorithm = plan.usual_algorithm();
        Self { options, plan, landmarks: None, check: &|_| None, expanded: 0, algorithm }
    }
}

/// Engines round their costs, so they look a little past the maximum; the true cost then decides.
pub(crate) fn ceiling(options: &Options) -> f64 {
    options.max_cost * (1.0 + 1e-6)
}

pub(crate) fn solve<L: Lattice>(
    lattice: &L,
    task: &mut Task,
    options: &Options,
    mut listener: Option<&mut Listener<L::Point>>,
) -> Result<Outcome<L::Point>, Error> {
    let is_watched = listener.is_some();
    let plan = lattice.plan(options, is_watched)?;
    let (mut algorithm, mut expanded) = (plan.usual_algorithm(), 0);
    let mut aimed = task.aim(lattice, is_watched);
    let ending = loop {
        if let Err(reason) = aimed {
            break Err(reason);
        }
        let check = &|expanded| match options.monitor.report("searching", expanded, 0) {
            Ok(()) if is_watched => None,
            Ok(()) => task.futility(lattice, expanded),
            Err(_) => Some(Reason::Cancelled),
        };
        let landmarks = landmarks(lattice, task, &plan);
        let mut effort = Effort { check, landmarks, expanded, ..Effort::new(options, &plan) };
        let ending = attempt(lattice, task, &mut effort, listener.as_deref_mut());
        (algorithm, expanded) = (effort.algorithm, effort.expanded);
        match ending {
            Ok(route) => break Ok(route),
            Err(reason) => aimed = task.reconsider(lattice, reason),
        }
    };
    Ok(outcome(
        lattice,
        task,
        ending,
        &Effort { algorithm, expanded, ..Effort::new(options, &plan) },
    ))
}

/// Only `auto` uses landmarks: a named algorithm keeps the estimate that it is known by.
#[inline]
pub(super) fn landmarks<'a>(
    lattice: &'a impl Lattice,
    task: &Task,
    plan: &Plan,
) -> Option<&'a Landmarks> {
    let warmth = lattice.parts().warmth.filter(|_| plan.is_free)?;
    warmth.landmarks_for(lattice, task)
}

#[inline]
pub(super) fn attempt<L: Lattice>(
    lattice: &L,
    task: &Task,
    effort: &mut Effort,
    listener: Option<&mut Listener<L::Point>>,
) -> Ending<L::Point> {
    if listener.is_none()
        && let Some(ending) = lattice.fast().and_then(|fast| fast.search(task, effort))
        && stands(lattice, task, &ending, effort.options)
    {
        return ending;
    }
    effort.algorithm = effort.plan.usual_algorithm();
    generally(lattice, task, effort, listener)
}

/// Whether an answer that was found in whole numbers, and with no thought of the overlay, holds.
#[inline]
pub(crate) fn stands<L: Lattice>(
    lattice: &L,
    task: &Task,
    ending: &Ending<L::Point>,
    options: &Options,
) -> bool {
    // Whole numbers can mistake a path just over the maximum for one that is just within it. Other
    // units are seldom in the way, and a cheapest path that misses them is still cheapest.
    let Ok(route) = ending else { return true };
    let walked = || lattice.price(&route.states, task.first_heading::<L>(), &task.travel());
    is_at_most(route.cost, options.max_cost)
        && (task.overlay.is_none() || walked().is_some_and(|cost| is_at_most(cost, route.cost)))
}

#[inline(never)]
fn generally<L: Lattice>(
    lattice: &L,
    task: &Task,
    effort: &mut Effort,
    listener: Option<&mut Listener<L::Point>>,
) -> Ending<L::Point> {
    let successors = &mut Successors::towards(lattice, task, effort);
    if listener.is_none() && !L::JUMPS {
        return lattice.parts().scratch.with(|scratch| {
            let search = scratch.get_or_insert_default();
            search.begin(successors, task);
            let goal = search.advance(successors, effort)?;
            search.conclude(lattice, task, goal)
        });
    }
    let (mut search, mut tracer) = (Box::<Search<Paged<f64>>>::default(), Tracer::new(listener));
    search.begin(successors, task);
    let observer = &mut (&mut tracer, Description::new(lattice, task, effort.plan));
    let goal = search.in_order(successors, observer, effort);
    tracer.flush();
    search.conclude(lattice, task, goal?)
}

#[inline]
pub(crate) fn outcome<L: Lattice>(
    lattice: &L,
    task: &Task,
    ending: Ending<L::Point>,
    effort: &Effort,
) -> Outcome<L::Point> {
    let is_auto = effort.plan.algorithm == Algorithm::Auto;
    let ending =
        ending.map(|route| if is_auto { straightened(lattice, task, route) } else { route });
    let is_optimal = is_optimal(lattice, effort.plan);
    let outcome = Outcome::new(ending, is_optimal, effort.algorithm, effort.expanded);
    let outcome = match (outcome.within(effort.options.max_cost), task.shortfall()) {
        (outcome, Some(reason)) if outcome.reason().is_none() => outcome.short_of_goal(reason),
        (outcome, _) => outcome,
    };
    let geometry = lattice.parts().geometry;
    let is_goal_moved = task
        .named_goal
        .as_ref()
        .zip(outcome.path().and_then(<[_]>::last))
        .is_some_and(|(named, end)| !named.contains(geometry, geometry.place(end.position())));
    outcome.snapped(task.is_start_moved || is_goal_moved)
}

/// Prefers the row or column between a route's ends, where that is no dearer.
#[inline]
fn straightened<L: Lattice>(lattice: &L, task: &Task, found: Route<L::Point>) -> Route<L::Point> {
    let (start, end) = (task.start, found.states[found.states.len() - 1].position());
    let mut axes = (0..3).filter(|&axis| start[axis] != end[axis]);
    let (Some(axis), None) = (axes.next(), axes.next()) else { return found };
    let (steps, way) = ((end[axis] - start[axis]).abs(), (end[axis] - start[axis]).signum());
    let line = (0..steps + 1).map(|step| {
        let mut position = start;
        position[axis] += step * way;
        L::Point::at(position)
    });
    if line.clone().eq(found.states.iter().copied()) {
        return found;
    }
    let line = Vec::from_iter(line);
    match lattice.price(&line, task.first_heading::<L>(), &task.travel()) {
        Some(cost) if is_at_most(cost, found.cost) => route(line, cost),
        _ => found,
    }
}
