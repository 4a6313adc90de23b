//! Questions about a volume that need an agent's rules.

use std::fmt;

use super::view::View;
use super::{Rules, Volume, Voxel};
use crate::grid::{Cell, Grid, Terrain};
use crate::lattice::step::Travel;
use crate::lattice::views::ViewRef;
use crate::lattice::{Lattice, matrix};
use crate::search::matrix::Matrix;
use crate::{Error, Monitor, Options};

/// A volume as one kind of agent sees it.
#[derive(Clone)]
pub struct Agent<'a> {
    volume: &'a Volume,
    view: ViewRef<'a, View>,
}

impl Volume {
    /// The volume under `rules`.
    ///
    /// # Errors
    /// The rules make no sense here, or give a terrain of the map no cost.
    pub fn agent(&self, rules: &Rules) -> Result<Agent<'_>, Error> {
        Ok(Agent { volume: self, view: self.view(Some(rules))? })
    }
}

impl Agent<'_> {
    /// What a voxel's terrain costs the agent, unless it is a wall or off the map.
    pub fn cost(&self, voxel: impl Into<Voxel>) -> Option<f64> {
        let (floors, voxel) =
            (&self.volume.floors, Some(voxel.into()).filter(|&at| self.volume.contains(at))?);
        Some(self.view.prices.of(floors.cells(), floors.node(voxel.into())))
            .filter(|cost| cost.is_finite())
    }

    /// Whether the whole agent fits at a voxel.
    pub fn can_stand(&self, voxel: impl Into<Voxel>) -> bool {
        let (geometry, position) = (&self.volume.floors.geometry, voxel.into().into());
        geometry.contains(position) && self.view.open.get(geometry.place(position))
    }

    /// The index of the first voxel of a path that the agent can no longer stand on or step to.
    pub fn first_blocked(&self, path: &[Voxel]) -> Option<usize> {
        if !self.can_stand(path.first()?) {
            return Some(0);
        }
        self.volume.lattice(&self.view).first_break(path, &Travel::default())
    }

    /// One floor as a flat grid of what each cell costs the agent, to draw it by.
    pub fn floor(&self, z: i32) -> Result<Grid, Error> {
        self.volume.floors.check([0, 0, z], "floor's first cell")?;
        Grid::from_fn(self.volume.width(), self.volume.height(), |Cell { x, y }| {
            match self.cost((x, y, z)) {
                Some(1.0) => Terrain::FLOOR,
                cost => cost.map_or(Terrain::WALL, Terrain::number),
            }
        })
    }

    /// A row for each start with the cost to each goal, infinite where there is no path.
    pub fn cost_matrix(
        &self,
        starts: impl IntoIterator<Item = impl Into<Voxel>>,
        goals: impl IntoIterator<Item = impl Into<Voxel>>,
        monitor: &Monitor,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let starts = Vec::from_iter(starts.into_iter().map(|voxel| voxel.into().into()));
        let goals = Vec::from_iter(goals.into_iter().map(|voxel| voxel.into().into()));
        for (ends, role) in [(&starts, "start"), (&goals, "goal")] {
            ends.iter().try_for_each(|&end| self.volume.floors.check(end, role).map(drop))?;
        }
        let (mut matrix, options) =
            (Matrix::new(starts.len(), goals.len())?, Options::new().monitor(monitor.clone()));
        matrix::fill(&self.volume.lattice(&self.view), &mut matrix, [&starts, &goals], &options)?;
        Ok(matrix.rows)
    }

    /// Builds now the tables that the first query would. To make the queries themselves faster, see
    /// [`Volume::warm_up`].
    pub fn warm_up(&self) {
        self.view.exact_regions(&self.volume.floors);
    }
}

impl fmt::Debug for Agent<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Agent").field("rules", &self.view.rules).finish_non_exhaustive()
    }
}
