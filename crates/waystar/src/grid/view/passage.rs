//! What a map's world and an agent's rules make of a step, worked out once for a view.

use std::sync::OnceLock;

use crate::Error;
use crate::grid::direction::Direction;
use crate::grid::world::World;
use crate::grid::{Cell, Diagonal, Rules};
use crate::lattice::forest::Forest;
use crate::lattice::step::Shortcut;

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    /// The first thing that keeps this from being a plain grid of squares, for messages.
    pub feature: Option<&'static str>,
    /// By direction, a step's length and the distance between its centres, in the map's units.
    pub lengths: [f64; 8],
    pub spans: [f64; 8],
    /// For hexagons in even and in odd lines: a bit for each step that there is, and their headings.
    pub hex_steps: [u8; 2],
    pub headings: [[u8; 8]; 2],
    pub has_turns: bool,
    pub minds_slopes: bool,
    /// No slope multiplies a step by less.
    pub least_factor: f64,
    /// Whether cells are connected in other ways than on a plain grid.
    pub has_own_regions: bool,
    pub regions: OnceLock<Forest>,
    /// Takes the place of doubtful `regions`, which a query cannot replace through `&self`.
    pub renewed_regions: OnceLock<Forest>,
    pub shortcuts: OnceLock<Vec<Shortcut>>,
}

impl Passage {
    pub(super) fn new(world: &World, rules: &Rules) -> Result<Self, Error> {
        check_mix(world, rules)?;
        let (manner, [width, height], steps) =
            (&rules.manner, world.spacing, rules.get_step_costs());
        let by_direction = |upright, sideways, diagonal| match world.hex {
            Some(_) => [sideways; 8],
            None => [upright, sideways, upright, sideways, diagonal, diagonal, diagonal, diagonal],
        };
        let spans = by_direction(height, width, width.hypot(height));
        let [straight, diagonal] = [steps.straight, steps.diagonal].map(|length| length * width);
        let (mut hex_steps, mut headings) = ([0; 2], [[0, 1, 2, 3, 4, 5, 6, 7]; 2]);
        for line in 0..2 {
            for (heading, way) in world.sides(Cell::new(line as i32, line as i32)) {
                hex_steps[line] |= way.bit();
                headings[line][way.number()] = heading.number() as u8;
            }
        }
        Ok(Self {
            feature: world.feature().or(manner.feature()),
            lengths: if width == height {
                by_direction(straight, straight, diagonal)
            } else {
                spans
            },
            spans,
            hex_steps,
            headings,
            has_turns: manner.turn_cost > 0.0,
            minds_slopes: manner.minds_slopes(),
            least_factor: manner.slope_cost.as_ref().map_or(1.0, |cost| cost.least_factor()),
            has_own_regions: world.is_other_plane()
                || !world.links.is_empty()
                || manner.closes_slopes(),
            regions: OnceLock::new(),
            renewed_regions: OnceLock::new(),
            shortcuts: OnceLock::new(),
        })
    }

    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.feature.is_none()
    }

    /// The length of the shortest step that a diagonal rule allows.
    pub(crate) fn shortest_length(&self, rule: Diagonal) -> f64 {
        let ways = Direction::among(if rule == Diagonal::Never { 0xf } else { u8::MAX });
        ways.map(|way| self.lengths[way.number()]).fold(f64::INFINITY, f64::min)
    }
}

#[cold]
pub(crate) fn mix(what: &str, feature: &str) -> Error {
    Error::unsupported(format!("{what} does not go with {feature}"))
}

fn check_mix(world: &World, rules: &Rules) -> Result<(), Error> {
    let (is_hex, is_stretched) = (world.hex.is_some(), world.spacing[0] != world.spacing[1]);
    let bodies = [
        (rules.get_agent_size() > 1, "an agent size"),
        (rules.get_agent_radius() > 0.0, "an agent radius"),
        (rules.manner.has_clearance(), "clearance"),
    ];
    let body = bodies.into_iter().find_map(|(is_there, name)| is_there.then_some(name));
    Err(match (body, world.feature()) {
        _ if rules.get_moves().is_some() => mix("a number of moves", "a flat grid"),
        (Some(body), Some(feature)) if world.is_other_plane() => mix(body, feature),
        _ if is_hex && is_stretched => mix("a cell size of two lengths", "hexagons"),
        _ if is_hex && rules.get_diagonal() != Diagonal::default() => {
            mix("a diagonal rule", "hexagons")
        }
        _ if is_stretched && rules.get_step_costs() != Rules::new().get_step_costs() => {
            mix("a pair of step costs", "cells that are not square")
        }
        _ if rules.manner.minds_slopes() && world.heights.is_none() => {
            Error::invalid("the rules are about slopes, but the map has no elevation")
                .about("elevation")
        }
        _ => return Ok(()),
    })
}
