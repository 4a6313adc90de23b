//! Queries on a prepared graph.

use super::request::{Answer, Request};
use super::scratch::{Path, Scratch};
use crate::graph::network::Network;
use crate::hierarchy::{self, Arc, Hierarchy, Potentials, Seed, Statistics, Steps, Weight};
use crate::search::matrix::Matrix;
use crate::stored::{Reader, Writer, damaged, ensure};
use crate::{Algorithm, Error, ErrorKind, Monitor, Reason, memory};

/// A hierarchy over the network's [steps](Network::steps).
#[derive(Clone, Debug)]
pub(crate) enum Index {
    /// For whole weights whose sums fit, at two thirds of the size.
    Whole(Hierarchy<u32>),
    Float(Hierarchy<f64>),
}

/// Runs `work` on the hierarchy in whichever type it counts, and with the scratch of that type.
macro_rules! either {
    ($index:expr, $hierarchy:ident $(, $scratch:ident as $own:ident)? => $work:expr) => {
        match $index {
            Index::Whole($hierarchy) => {
                $(let $own = &mut $scratch.whole;)?
                $work
            }
            Index::Float($hierarchy) => {
                $(let $own = &mut $scratch.float;)?
                $work
            }
        }
    };
}

fn build<W: Weight>(
    network: &Network,
    convert: impl Fn(f64) -> W,
    budget: usize,
    monitor: &Monitor,
) -> Result<Hierarchy<W>, Error> {
    let mut arcs = memory::with_capacity(network.ends.len() << usize::from(network.is_undirected))?;
    arcs.extend(network.steps().map(|(tail, step)| Arc {
        tail,
        head: step.node,
        weight: convert(step.weight),
    }));
    Hierarchy::build(network.nodes, &arcs, Steps::Arcs, budget, monitor)
}

fn widen<W: Weight + Into<f64>>(cost: W) -> f64 {
    if cost == W::INFINITE { f64::INFINITY } else { cost.into() }
}

fn seed<W: Weight>(node: u32) -> Seed<W> {
    Seed { node, cost: W::ZERO }
}

impl Index {
    pub(crate) fn new(network: &Network, budget: usize, monitor: &Monitor) -> Result<Self, Error> {
        let is_small = |&weight: &f64| weight <= f64::from(u32::LIMIT) || weight.is_infinite();
        if network.is_whole() && network.weights.iter().all(is_small) {
            match build(network, |weight| weight as u32, budget, monitor) {
                Err(error) if error.kind() == ErrorKind::Overflow => {}
                built => return built.map(Self::Whole),
            }
        }
        build(network, |weight| weight, budget, monitor).map(Self::Float)
    }

    pub(crate) fn statistics(&self) -> Statistics {
        either!(self, hierarchy => hierarchy.statistics())
    }

    /// Whether a part was too dense to index.
    pub(super) fn has_core(&self) -> bool {
        self.statistics().core > 0
    }

    #[inline]
    pub(super) fn search(
        &self,
        request: &Request<'_>,
        scratch: &mut Scratch,
    ) -> Result<Answer, Error> {
        let (cost, expanded) = either!(self, hierarchy, scratch as own => {
            (path(hierarchy, own, request, &mut scratch.path)?, own.expanded())
        });
        // Whole numbers have one sum in any order.
        let is_exact = matches!(self, Self::Whole(_));
        let cost =
            cost.map(|cost| if is_exact { cost } else { scratch.path.cost(request.network) });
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

    pub(super) fn potentials(&self, nodes: &[u32]) -> Potentials {
        either!(self, hierarchy => hierarchy.potentials(nodes))
    }

    /// Readies the scratch's memo for the costs to the nearest of `goals`.
    pub(super) fn aim(&self, potentials: &Potentials, goals: &[u32], scratch: &mut Scratch) {
        either!(self, hierarchy, scratch as own => {
            let goals = Vec::from_iter(goals.iter().copied().map(seed));
            hierarchy.aim(potentials, &goals, own, &mut scratch.memo);
        });
    }

    pub(super) fn fill(&self, matrix: &mut Matrix, ends: [&[u32]; 2], scratch: &mut Scratch) {
        either!(self, hierarchy, scratch as own => {
            let seeds = |nodes: &[u32]| Vec::from_iter(nodes.iter().map(|&node| [seed(node)]));
            hierarchy.cost_rows(own, &seeds(ends[0]), &seeds(ends[1]), |row, costs| {
                let places = matrix.rows[row].iter_mut().zip(costs);
                places.for_each(|(place, &cost)| *place = widen(cost));
            });
        });
    }

    pub(crate) fn write<'a>(index: Option<&'a Self>, writer: &mut Writer<'a>) {
        let Some(index) = index else { return writer.value(0_u32) };
        writer.value(if let Self::Whole(_) = index { 1_u32 } else { 2 });
        either!(index, hierarchy => hierarchy.write(writer));
    }

    pub(crate) fn read(reader: &mut Reader, network: &Network) -> Result<Option<Self>, Error> {
        let index = match reader.value::<u32>()? {
            0 => return Ok(None),
            1 => Self::Whole(Hierarchy::read(reader)?),
            2 => Self::Float(Hierarchy::read(reader)?),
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
    path: &mut Path,
) -> Result<Option<f64>, Error> {
    let goals: Vec<_> = request.goals.iter().copied().map(seed).collect();
    path.begin(request.start);
    let Path { arcs, nodes } = path;
    let route = hierarchy.path(scratch, &[seed(request.start)], &goals, arcs)?;
    let heads = hierarchy.heads();
    nodes.extend(arcs.iter().map(|&step| heads[step as usize]));
    if request.network.is_undirected {
        arcs.iter_mut().for_each(|step| *step /= 2);
    }
    Ok(route.map(|route| route.cost.into()))
}
