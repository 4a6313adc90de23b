//! The maps that agents can share, and all that they ask of one.

use std::fmt::{Debug, Display};

use super::roadmap::{NONE, Step};
use crate::Error;
use crate::grid::steps::on_lattice;
use crate::grid::{Cell, Diagonal, Grid, Rules};
use crate::lattice::history::Stamp;
use crate::lattice::step::{LINK, Travel};
use crate::lattice::{Lattice, Point};
#[cfg(feature = "voxel")]
use crate::voxel::{Volume, Voxel};

/// A map that many agents can share: a [`Grid`] or a [`Volume`].
#[expect(private_bounds, reason = "this seals the trait")]
pub trait World: Surveyed {
    /// Where an agent stands.
    type Cell: Copy + Eq + Debug + Display + Send + Sync + 'static;

    /// The map's own rules without diagonal steps. Agents follow these unless given others.
    fn straight_rules(&self) -> Rules;
}

pub(crate) trait Surveyed {
    /// Lends the map under some rules to `job`.
    fn survey<Answer>(
        &self,
        rules: &Rules,
        job: impl FnOnce(&dyn Ground<Self::Cell>) -> Result<Answer, Error>,
    ) -> Result<Answer, Error>
    where
        Self: World;
}

/// A map under some rules. Its places are numbered, with gaps.
pub(crate) trait Steps {
    /// Differs after every edit, and between maps.
    fn stamp(&self) -> Stamp;

    fn places(&self) -> usize;

    fn is_open(&self, place: u32) -> bool;

    /// Lists the steps from a place, one for each place that they lead to.
    fn list_steps(&self, place: u32, steps: &mut Vec<Step>);
}

/// [`Steps`], with the names that users have for the places.
pub(crate) trait Ground<Cell>: Steps {
    /// Refuses a cell off the map; `role` says what the caller took it for.
    fn place(&self, cell: Cell, role: &str) -> Result<u32, Error>;

    fn cell(&self, place: u32) -> Cell;
}

impl World for Grid {
    type Cell = Cell;

    fn straight_rules(&self) -> Rules {
        let rules = self.rules().clone();
        if self.hex().is_some() { rules } else { rules.diagonal(Diagonal::Never) }
    }
}

impl Surveyed for Grid {
    fn survey<Answer>(
        &self,
        rules: &Rules,
        job: impl FnOnce(&dyn Ground<Cell>) -> Result<Answer, Error>,
    ) -> Result<Answer, Error> {
        refuse_bulk(rules)?;
        let view = self.view(Some(rules))?;
        on_lattice!(self.setting(&view), lattice => job(lattice))
    }
}

#[cfg(feature = "voxel")]
impl World for Volume {
    type Cell = Voxel;

    fn straight_rules(&self) -> Rules {
        self.rules().clone().diagonal(Diagonal::Never)
    }
}

#[cfg(feature = "voxel")]
impl Surveyed for Volume {
    fn survey<Answer>(
        &self,
        rules: &Rules,
        job: impl FnOnce(&dyn Ground<Voxel>) -> Result<Answer, Error>,
    ) -> Result<Answer, Error> {
        refuse_bulk(rules)?;
        job(&self.lattice(&self.view(Some(rules))?))
    }
}

/// Agents that are wider than a cell would collide without ever sharing one.
fn refuse_bulk(rules: &Rules) -> Result<(), Error> {
    let what = match rules.get_agent_size() {
        2.. => "size",
        _ if rules.get_agent_radius() > 0.0 => "radius",
        _ => return Ok(()),
    };
    let message =
        format!("each of many agents takes one cell, so they cannot have an agent {what}");
    Err(Error::unsupported(message))
}

impl<L: Lattice> Steps for L {
    fn stamp(&self) -> Stamp {
        self.parts().history.now()
    }

    fn places(&self) -> usize {
        self.parts().geometry.places
    }

    fn is_open(&self, place: u32) -> bool {
        self.parts().open.get(place)
    }

    fn list_steps(&self, place: u32, steps: &mut Vec<Step>) {
        steps.clear();
        if self.is_open(place) {
            Travel::default().each(self, (place + 1) * L::HEADINGS - 1, |step| {
                let to = step.node / L::HEADINGS;
                steps.push(Step {
                    to,
                    crossing: if step.code == LINK { NONE } else { crossing(self, place, to) },
                });
            });
        }
        // A path does not say which of two parallel steps it took, so the one that crosses counts.
        steps.sort_unstable();
        steps.dedup_by_key(|step| step.to);
        steps.retain(|step| step.to != place);
    }
}

/// Diagonal steps cross where they span the same square or cube, which its lowest corner names.
fn crossing(lattice: &impl Lattice, from: u32, to: u32) -> u32 {
    let (geometry, [from, to]) =
        (lattice.parts().geometry, [from, to].map(|at| lattice.position(at)));
    let level = || (0..3).filter(|&axis| from[axis] == to[axis]);
    if geometry.stagger.is_some() || level().count() > 1 {
        return NONE;
    }
    let corner = geometry.place([0, 1, 2].map(|axis| match from[axis].abs_diff(to[axis]) {
        ..=1 => from[axis].min(to[axis]),
        _ => from[axis].max(to[axis]),
    }));
    if geometry.axes == 2 { corner } else { 4 * corner + level().next().unwrap_or(3) as u32 }
}

impl<L: Lattice> Ground<L::Point> for L {
    fn place(&self, cell: L::Point, role: &str) -> Result<u32, Error> {
        self.parts().geometry.check(cell.position(), role)
    }

    fn cell(&self, place: u32) -> L::Point {
        L::Point::at(self.position(place))
    }
}
