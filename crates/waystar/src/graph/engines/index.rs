//! Queries on a prepared graph.

use super::{Answer, Request, Scratch};
use crate::graph::network::Network;
use crate::hierarchy::{self, Arc, Hierarchy, Seed, Statistics, Steps, Weight};
use crate::search::matrix::Matrix;
use crate::stored::{Reader, Writer, damaged, ensure};
use crate::{Algorithm, Error, ErrorKind, Monitor, Reason};

/// A hierarchy over the network's [steps](Network::steps).
#[derive(Clone, Debug)]
pub(in crate::graph) enum Index {
    /// For whole weights whose sums fit, at two thirds of the size.
    Narrow(Hierarchy<u32>),
    Wide(Hierarchy<f64>),
}

macro_rules! either {
    ($index:expr, $hierarchy:ident => $work:expr) => {
        match $index {
            Index::Narrow($hierarchy) => $work,
            Index::Wide($hierarchy) => $work,
        }
    };
}

fn build<W: Weight>(
    network: &Network,
    convert: impl Fn(f64) -> W,
    budget: usize,
    monitor: &Monitor,
) -> Result<Hierarchy<W>, Error> {
    let steps = network.steps();
    let arcs =
        steps.map(|(tail, step)| Arc { tail, head: step.node, weight: convert(step.weight) });
    Hierarchy::build(network.nodes, &arcs.collect::<Vec<_>>(), Steps::Arcs, budget, monitor)
}

fn seed<W: Weight>(node: u32) -> Seed<W> {
    Seed { node, cost: W::ZERO }
}

impl Index {
    pub(in crate::graph) fn new(
        network: &Network,
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let is_small = |&weight: &f64| weight <= f64::from(u32::LIMIT) || weight.is_infinite();
        if network.is_whole() && network.weights.iter().all(is_small) {
            match build(network, |weight| weight as u32, budget, monitor) {
                Err(error) if error.kind() == ErrorKind::Overflow => {}
                built => return built.map(Self::Narrow),
            }
        }
        build(network, |weight| weight, budget, monitor).map(Self::Wide)
    }

    pub(in crate::graph) fn statistics(&self) -> Statistics {
        either!(self, hierarchy => hierarchy.statistics())
    }

    #[inline]
    pub(super) fn search(
        &self,
        request: &Request<'_>,
        scratch: &mut Scratch,
    ) -> Result<Answer, Error> {
        let Scratch { narrow, wide, arcs, nodes, .. } = scratch;
        let (cost, expanded) = match self {
            Self::Narrow(hierarchy) => {
                (path(hierarchy, narrow, request, arcs, nodes)?, narrow.expanded())
            }
            Self::Wide(hierarchy) => {
                let (cost, expanded) =
                    (path(hierarchy, wide, request, arcs, nodes)?, wide.expanded());
                (cost.map(|_| scratch.path_cost(request.network)), expanded)
            }
        };
        let most = request.options.max_expansions;
        let cost =
            if expanded > most { Err(Reason::Budget) } else { cost.ok_or(Reason::Disconnected) };
        Ok(Answer {
            cost,
            optimal: true,
            algorithm: Algorithm::Prepared,
            expanded: expanded.min(most),
        })
    }

    pub(in crate::graph) fn fill(
        &self,
        matrix: &mut Matrix,
        starts: &[u32],
        goals: &[u32],
        scratch: &mut Scratch,
    ) {
        fn fill<W: Weight + Into<f64>>(
            hierarchy: &Hierarchy<W>,
            scratch: &mut hierarchy::Scratch<W>,
            matrix: &mut Matrix,
            ends: [&[u32]; 2],
        ) {
            let [starts, goals] =
                ends.map(|nodes| Vec::from_iter(nodes.iter().map(|&node| [seed(node)])));
            hierarchy.cost_rows(scratch, &starts, &goals, |row, costs| {
                for (place, &cost) in matrix.rows[row].iter_mut().zip(costs) {
                    *place = if cost == W::INFINITE { f64::INFINITY } else { cost.into() };
                }
            });
        }
        match self {
            Self::Narrow(hierarchy) => {
                fill(hierarchy, &mut scratch.narrow, matrix, [starts, goals])
            }
            Self::Wide(hierarchy) => fill(hierarchy, &mut scratch.wide, matrix, [starts, goals]),
        }
    }

    pub(in crate::graph) fn write<'a>(index: Option<&'a Self>, writer: &mut Writer<'a>) {
        let Some(index) = index else { return writer.value(0_u32) };
        writer.value(if let Self::Narrow(_) = index { 1_u32 } else { 2 });
        either!(index, hierarchy => hierarchy.write(writer));
    }

    pub(in crate::graph) fn read(
        reader: &mut Reader,
        network: &Network,
    ) -> Result<Option<Self>, Error> {
        let index = match reader.value::<u32>()? {
            0 => return Ok(None),
            1 => Self::Narrow(Hierarchy::read(reader)?),
            2 => Self::Wide(Hierarchy::read(reader)?),
            _ => return Err(damaged("its index is of no known kind")),
        };
        let size = either!(&index, hierarchy => (hierarchy.nodes(), hierarchy.heads().len()));
        let steps = network.ends.len() << usize::from(network.is_undirected);
        ensure(size == (network.nodes, steps), "its index is that of another graph")?;
        Ok(Some(index))
    }
}

#[inline]
fn path<W: Weight + Into<f64>>(
    hierarchy: &Hierarchy<W>,
    scratch: &mut hierarchy::Scratch<W>,
    request: &Request<'_>,
    arcs: &mut Vec<u32>,
    nodes: &mut Vec<u32>,
) -> Result<Option<f64>, Error> {
    let goals: Vec<_> = request.goals.iter().copied().map(seed).collect();
    let route = hierarchy.path(scratch, &[seed(request.start)], &goals, arcs)?;
    let heads = hierarchy.heads();
    nodes.push(request.start);
    nodes.extend(arcs.iter().map(|&step| heads[step as usize]));
    if request.network.is_undirected {
        arcs.iter_mut().for_each(|step| *step /= 2);
    }
    Ok(route.map(|route| route.cost.into()))
}
