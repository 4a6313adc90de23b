//! The heuristics that a user can name or give, and the check that they are consistent.

use super::network::{Metric, Network};
use crate::{Error, Heuristic};

/// An estimate may pass what consistency allows by this share, which is rounding.
const ROUNDING: f64 = 1e-14;

/// The cost that is thought to remain from each node to the nearest goal.
pub(super) enum Estimate<'a> {
    Zero,
    Distance { places: &'a [[f64; 2]], goals: Vec<[f64; 2]>, metric: Metric, scale: f64 },
    Table(&'a [f64]),
}

/// Where an estimate is not consistent.
#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    AtGoal { goal: u32, estimate: f64 },
    OnArc { ends: [u32; 2], estimates: [f64; 2], weight: f64 },
}

impl<'a> Estimate<'a> {
    pub(super) fn new(
        network: &'a Network,
        heuristic: Heuristic,
        table: Option<&'a [f64]>,
        goals: &[u32],
    ) -> Result<Self, Error> {
        let (metric, scale) = match (heuristic, table) {
            (Heuristic::Auto, Some(table)) => return Ok(Self::Table(table)),
            (_, Some(_)) => {
                let message =
                    format!("the {heuristic} heuristic and estimates cannot both be used");
                return Err(Error::unsupported(message));
            }
            (Heuristic::Auto, _) => (Metric::Euclidean, network.safe_scale(Metric::Euclidean)),
            (Heuristic::Euclidean, _) => (Metric::Euclidean, 1.0),
            (Heuristic::Manhattan, _) => (Metric::Manhattan, 1.0),
            _ => return Ok(Self::Zero),
        };
        let places = &*network.coordinates;
        if scale == 0.0 {
            return Ok(Self::Zero);
        } else if places.is_empty() {
            let message =
                format!("the {heuristic} heuristic needs coordinates, and this graph has none");
            return Err(Error::unsupported(message).about("coordinates"));
        }
        let goals = goals.iter().map(|&goal| places[goal as usize]).collect();
        Ok(Self::Distance { places, goals, metric, scale })
    }

    pub(super) fn is_zero(&self) -> bool {
        match self {
            Self::Zero => true,
            Self::Table(table) => table.iter().all(|&estimate| estimate == 0.0),
            Self::Distance { .. } => false,
        }
    }

    #[inline]
    pub(super) fn of(&self, node: u32) -> f64 {
        match self {
            Self::Zero => 0.0,
            Self::Table(table) => table[node as usize],
            Self::Distance { places, goals, metric, scale } => {
                let distances =
                    goals.iter().map(|&goal| metric.between(places[node as usize], goal));
                scale * distances.fold(f64::INFINITY, f64::min)
            }
        }
    }

    /// The first goal where the estimate is not 0, or arc along which it falls by more than its weight.
    pub(super) fn flaw(&self, network: &Network, goals: &[u32]) -> Option<Flaw> {
        match *self {
            Self::Zero => return None,
            Self::Distance { metric, scale, .. } if scale <= network.safe_scale(metric) => {
                return None;
            }
            _ => {}
        }
        if let Some(&goal) = goals.iter().find(|&&goal| self.of(goal) != 0.0) {
            return Some(Flaw::AtGoal { goal, estimate: self.of(goal) });
        }
        network.steps().find_map(|(tail, step)| {
            let (ends, weight) = ([tail, step.node], step.weight);
            let estimates = ends.map(|node| self.of(node));
            let is_flaw = estimates[0] > (weight + estimates[1]) * (1.0 + ROUNDING);
            is_flaw.then_some(Flaw::OnArc { ends, estimates, weight })
        })
    }
}
