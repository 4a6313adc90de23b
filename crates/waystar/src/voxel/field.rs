//! The cost of every voxel, from or to the nearest of some points.

use std::fmt;

use super::query::DEFAULT_OPTIONS;
use super::{Goal, Rules, Volume, Voxel};
use crate::lattice::field::{self, Wish, points_of};
use crate::lattice::targets::Targets;
use crate::{Error, Monitor, Options};

/// A field that is being described. Its methods mean what those of
/// [`grid::FieldQuery`](crate::grid::FieldQuery) do.
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct FieldQuery<'a> {
    volume: &'a Volume,
    /// Each with its starting value.
    points: Vec<(Goal, f64)>,
    leads_to_points: bool,
    until: Option<Vec<Voxel>>,
    rules: Option<&'a Rules>,
    options: &'a Options,
    avoided: &'a [Voxel],
}

impl Volume {
    /// The cost from each voxel to the nearest of `goals`, and the way there.
    ///
    /// ```
    /// let to_dock = waystar::voxel::Volume::new(5, 5, 5)?.field_to([(0, 0, 0)]).run()?;
    /// assert_eq!(to_dock.next_step((0, 0, 4)), Some((0, 0, 3).into()));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn field_to(&self, goals: impl IntoIterator<Item = impl Into<Voxel>>) -> FieldQuery<'_> {
        FieldQuery { leads_to_points: true, ..self.field_from(goals) }
    }

    /// The cost to each voxel from the nearest of `starts`.
    pub fn field_from(&self, starts: impl IntoIterator<Item = impl Into<Voxel>>) -> FieldQuery<'_> {
        self.field_from_starts(starts.into_iter().map(|start| (start.into(), 0.0)))
    }

    /// Like [`field_to`](Self::field_to) for any goals, each with a value that is added to its cost.
    pub fn field_to_goals(
        &self,
        goals: impl IntoIterator<Item = (impl Into<Goal>, f64)>,
    ) -> FieldQuery<'_> {
        FieldQuery { leads_to_points: true, ..self.field_from_starts(goals) }
    }

    /// Like [`field_to_goals`](Self::field_to_goals), for the cost from there to each voxel.
    pub fn field_from_starts(
        &self,
        starts: impl IntoIterator<Item = (impl Into<Goal>, f64)>,
    ) -> FieldQuery<'_> {
        let (points, options) = (
            starts.into_iter().map(|(start, value)| (start.into(), value)).collect(),
            &DEFAULT_OPTIONS,
        );
        FieldQuery {
            volume: self,
            points,
            leads_to_points: false,
            until: None,
            rules: None,
            options,
            avoided: &[],
        }
    }
}

impl<'a> FieldQuery<'a> {
    /// Measures for this kind of agent, and not under the volume's own rules.
    pub fn rules(self, rules: &'a Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Takes the maximum cost and the monitor from `options`.
    pub fn options(self, options: &'a Options) -> Self {
        Self { options, ..self }
    }

    /// Stops once these voxels have their costs.
    pub fn until(self, voxels: impl IntoIterator<Item = impl Into<Voxel>>) -> Self {
        Self { until: Some(voxels.into_iter().map(Into::into).collect()), ..self }
    }

    /// Counts these voxels as walls for this field, unless they are among its points.
    pub fn avoid(self, voxels: &'a [Voxel]) -> Self {
        Self { avoided: voxels, ..self }
    }

    /// Searches. A point where the agent cannot stand adds nothing.
    pub fn run(&self) -> Result<Field, Error> {
        let mut field = self.sliced()?;
        field.resume(self.volume, u64::MAX)?;
        // The monitor was for this search, and must not call off a repair.
        field.field.wish.options.monitor = Monitor::new();
        Ok(field)
    }

    /// A field in which no voxel has a cost yet, for [`Field::resume`] to fill a little at a time.
    pub fn sliced(&self) -> Result<Field, Error> {
        let view = self.volume.view(self.rules)?;
        let (lattice, geometry) = (self.volume.lattice(&view), &self.volume.floors.geometry);
        let targets =
            self.points.iter().map(|(goal, value)| Ok((Targets::of(geometry, &goal.0)?, *value)));
        let (points, owners) = points_of(geometry, targets)?;
        let place = |&voxel: &Voxel| geometry.check(voxel.into(), "cell");
        let exempt = self.points.iter().flat_map(|(goal, _)| goal.named_voxels()).copied();
        let wish = Wish {
            points,
            leads_to_points: self.leads_to_points,
            until: self
                .until
                .as_ref()
                .map(|voxels| voxels.iter().map(place).collect())
                .transpose()?,
            overlay: lattice.overlay(self.avoided, exempt)?,
            options: Options::new()
                .max_cost(self.options.max_cost)
                .monitor(self.options.monitor.clone()),
            is_small: false,
        };
        Ok(Field { rules: view.rules.clone(), owners, field: field::Field::new(&lattice, wish)? })
    }
}

/// One search that any number of units can share. Its methods mean what those of
/// [`grid::Field`](crate::grid::Field) do.
#[derive(Clone)]
pub struct Field {
    rules: Rules,
    /// For each point, the number of the goal or start that it belongs to.
    owners: Vec<usize>,
    field: field::Field,
}

impl Field {
    /// Expands at most so many more voxels, and says whether the field is then complete. After an edit it
    /// must first [catch up](Self::catch_up).
    pub fn resume(&mut self, volume: &Volume, expansions: u64) -> Result<bool, Error> {
        self.field.check(&volume.history)?;
        self.field.resume(&volume.lattice(&volume.view(Some(&self.rules))?), expansions)
    }

    /// Takes note of the edits since the last slice, for [`resume`](Self::resume) to repair.
    pub fn catch_up(&mut self, volume: &Volume) -> Result<(), Error> {
        self.field.catch_up(&volume.lattice(&volume.view(Some(&self.rules))?), None)
    }

    /// Makes the field [current](Self::is_current) at once, by searching only where costs changed.
    pub fn repair(&mut self, volume: &Volume) -> Result<(), Error> {
        self.catch_up(volume)?;
        self.resume(volume, u64::MAX).map(drop)
    }

    /// Whether the field is complete, and for this volume as it is now.
    pub fn is_current(&self, volume: &Volume) -> bool {
        self.field.is_current(&volume.history)
    }

    /// The expansions of all slices and repairs so far.
    pub fn expanded(&self) -> u64 {
        self.field.expanded
    }

    /// The cost between a voxel and the nearest point, in the direction of travel.
    #[inline]
    pub fn cost(&self, voxel: impl Into<Voxel>) -> Option<f64> {
        self.field.cost(voxel.into().into())
    }

    /// The voxel that is one step or link nearer to the point. A point itself has none.
    pub fn next_step(&self, voxel: impl Into<Voxel>) -> Option<Voxel> {
        self.field.next_step(voxel.into().into()).map(Voxel::from)
    }

    /// Which of the field's points a voxel's way leads to or from, counted from 0 in the order given.
    pub fn source(&self, voxel: impl Into<Voxel>) -> Option<usize> {
        Some(self.owners[self.field.source(voxel.into().into(), None)?])
    }

    /// The cheapest path between a voxel and the nearest point, in the direction of travel.
    pub fn path(&self, voxel: impl Into<Voxel>) -> Option<Vec<Voxel>> {
        Some(self.field.path(voxel.into().into())?.into_iter().map(Voxel::from).collect())
    }

    /// Each voxel that has a cost, with that cost, row by row and floor by floor.
    pub fn voxels(&self) -> impl Iterator<Item = (Voxel, f64)> + '_ {
        self.field.cells().map(|(position, cost)| (position.into(), cost))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Field")
            .field("size", &self.field.geometry.size)
            .finish_non_exhaustive()
    }
}
