//! The front door: asking a volume for a path, at once or a little at a time.

use std::fmt;
use std::sync::Arc;

use super::fast::Never;
use super::steps::Cubes;
use super::{Rules, Volume, Voxel};
use crate::lattice::geometry::{Block, Position};
use crate::lattice::overlay::{Marks, Overlay};
use crate::lattice::run::solve;
use crate::lattice::sliced::Sliced;
use crate::lattice::targets::Goal as Kind;
use crate::lattice::task::Task;
use crate::lattice::walk::links_of;
use crate::search::tracer::Listener;
use crate::{Error, Expansion, Options, Outcome};

pub(super) static DEFAULT_OPTIONS: Options = Options::new();

/// One voxel, or several of which any will do. A voxel converts into a goal by itself.
#[derive(Clone)]
pub struct Goal(pub(super) Kind<'static>);

impl Goal {
    /// The cheapest of these voxels to reach.
    pub fn any_of(voxels: impl IntoIterator<Item = impl Into<Voxel>>) -> Self {
        let voxels: Arc<[_]> = voxels.into_iter().map(|voxel| voxel.into().into()).collect();
        Self(if let [only] = *voxels { Kind::One(only) } else { Kind::AnyOf(voxels) })
    }

    /// Any voxel at most `range` from `target` in a straight line. The target itself may be a wall.
    pub fn within(target: impl Into<Voxel>, range: f64) -> Self {
        Self::within_any([target], range)
    }

    /// Like [`within`](Self::within), for any of several targets.
    pub fn within_any(targets: impl IntoIterator<Item = impl Into<Voxel>>, range: f64) -> Self {
        let targets = targets.into_iter().map(|voxel| Block::at(voxel.into().into())).collect();
        Self(Kind::Within { targets, range })
    }

    /// Units stand around a target too, so only these are exempt from being avoided.
    pub(super) fn named_voxels(&self) -> &[Position] {
        match &self.0 {
            Kind::One(only) => std::slice::from_ref(only),
            Kind::AnyOf(all) => all,
            _ => &[],
        }
    }
}

impl<V: Into<Voxel>> From<V> for Goal {
    #[inline]
    fn from(voxel: V) -> Self {
        Self(Kind::One(voxel.into().into()))
    }
}

impl fmt::Debug for Goal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Goal").field("voxels", &self.named_voxels()).finish_non_exhaustive()
    }
}

impl Cubes<'_> {
    /// Closes every place from which the agent would cover one of `avoided` that is not `exempt`.
    pub(super) fn overlay(
        &self,
        avoided: &[Voxel],
        exempt: impl Iterator<Item = Position>,
    ) -> Result<Option<Overlay>, Error> {
        if avoided.is_empty() {
            return Ok(None);
        }
        let (geometry, body, mut exempt) =
            (&self.floors.geometry, self.view.body, Vec::from_iter(exempt));
        let mut closed = Marks::new(geometry);
        exempt.sort_unstable();
        for position in avoided.iter().map(|&voxel| voxel.into()) {
            let place = geometry.check(position, "cell to avoid")?;
            match exempt.binary_search(&position) {
                Ok(_) => {}
                Err(_) if body.is_point() => closed.mark(place..place + 1),
                Err(_) => {
                    body.covering(geometry, position).into_iter().for_each(|span| closed.mark(span))
                }
            }
        }
        Ok(Some(Overlay { closed: closed.into(), spared: None, tolls: None }))
    }
}

/// A search that is being described. Its methods mean what those of [`grid::Query`](crate::grid::Query) do.
#[derive(Clone, Debug)]
#[must_use = "a query does nothing until it is run"]
pub struct Query<'a> {
    volume: &'a Volume,
    start: Voxel,
    goal: Goal,
    rules: Option<&'a Rules>,
    options: &'a Options,
    avoided: &'a [Voxel],
    wants_nearest: bool,
}

impl Volume {
    /// A cheapest path under the volume's own rules.
    ///
    /// ```
    /// let outcome = waystar::voxel::Volume::new(4, 4, 4)?.find_path((0, 0, 0), (3, 3, 3))?;
    /// assert_eq!(outcome.path().map(<[_]>::len), Some(4));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn find_path(
        &self,
        start: impl Into<Voxel>,
        goal: impl Into<Goal>,
    ) -> Result<Outcome<Voxel>, Error> {
        self.query(start, goal).run()
    }

    /// Starts to describe a search that needs more than [`find_path`](Self::find_path) takes.
    ///
    /// ```
    /// use waystar::voxel::{Moves, Rules, Volume};
    ///
    /// let (volume, crane) = (Volume::new(4, 4, 4)?, Rules::new().moves(Moves::Faces));
    /// assert_eq!(volume.query((0, 0, 0), (3, 3, 3)).rules(&crane).run()?.cost(), Some(9.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn query(&self, start: impl Into<Voxel>, goal: impl Into<Goal>) -> Query<'_> {
        let (start, goal, options) = (start.into(), goal.into(), &DEFAULT_OPTIONS);
        Query {
            volume: self,
            start,
            goal,
            rules: None,
            options,
            avoided: &[],
            wants_nearest: false,
        }
    }
}

impl<'a> Query<'a> {
    /// Searches for this kind of agent, and not under the volume's own rules.
    pub fn rules(self, rules: &'a Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Sets the algorithm, the heuristic and the limits.
    pub fn options(self, options: &'a Options) -> Self {
        Self { options, ..self }
    }

    /// Counts these voxels as walls for this query, unless they are its start or a goal.
    pub fn avoid(self, voxels: &'a [Voxel]) -> Self {
        Self { avoided: voxels, ..self }
    }

    /// If the goal cannot be reached, goes to the reachable voxel that is nearest to it.
    pub fn nearest(self) -> Self {
        Self { wants_nearest: true, ..self }
    }

    /// Searches.
    pub fn run(&self) -> Result<Outcome<Voxel>, Error> {
        self.answer(None)
    }

    /// Searches, and shows `observer` each expansion in order. `auto` then means plain A*.
    pub fn run_observed(
        &self,
        mut observer: impl FnMut(&Expansion<Voxel>),
    ) -> Result<Outcome<Voxel>, Error> {
        self.answer(Some(&mut observer))
    }

    /// Begins a search that runs a little at a time.
    pub fn sliced(&self) -> Result<SlicedSearch, Error> {
        self.on_lattice(|lattice, task| {
            Ok(SlicedSearch {
                rules: lattice.view.rules.clone(),
                search: Sliced::new(lattice, task, self.options)?,
            })
        })
    }

    /// The steps of a path that are links: each is the index of the voxel that one leads to.
    pub fn links(&self, path: &[Voxel]) -> Result<Vec<usize>, Error> {
        self.on_lattice(|lattice, task| links_of(lattice, &task, path))
    }

    fn answer(&self, listener: Option<&mut Listener<Voxel>>) -> Result<Outcome<Voxel>, Error> {
        self.on_lattice(|lattice, mut task| solve(lattice, &mut task, self.options, listener))
    }

    fn on_lattice<T>(
        &self,
        work: impl FnOnce(&Cubes, Task<'static>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let view = self.volume.view(self.rules)?;
        let (lattice, start) = (self.volume.lattice(&view), self.start.into());
        let mut task = Task::new(&lattice.floors.geometry, start, &self.goal.0)?;
        let exempt = self.goal.named_voxels().iter().copied().chain([start]);
        (task.overlay, task.wants_nearest) =
            (lattice.overlay(self.avoided, exempt)?.map(Box::new), self.wants_nearest);
        work(&lattice, task)
    }
}

/// A search that a game runs for some expansions each frame; see
/// [`grid::SlicedSearch`](crate::grid::SlicedSearch).
#[derive(Clone)]
pub struct SlicedSearch {
    rules: Rules,
    search: Sliced<'static, Voxel, Never>,
}

impl SlicedSearch {
    /// Expands at most so many more voxels, and gives the outcome once there is one. After an edit it must
    /// first [catch up](Self::catch_up).
    pub fn resume(
        &mut self,
        volume: &Volume,
        expansions: u64,
    ) -> Result<Option<Outcome<Voxel>>, Error> {
        self.search.check(&volume.history)?;
        Ok(self.search.resume(&volume.lattice(&volume.view(Some(&self.rules))?), expansions))
    }

    /// Follows the edits since the last slice. Only what they touched is searched again.
    pub fn catch_up(&mut self, volume: &Volume) -> Result<(), Error> {
        self.search.catch_up(&volume.lattice(&volume.view(Some(&self.rules))?), None)
    }

    /// The path to the searched voxel that is nearest to the goal so far.
    pub fn best_path(&self) -> Vec<Voxel> {
        self.search.best_path()
    }

    /// The expansions of all slices so far.
    pub fn expanded(&self) -> u64 {
        self.search.expanded
    }
}

impl fmt::Debug for SlicedSearch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SlicedSearch")
            .field("expanded", &self.expanded())
            .finish_non_exhaustive()
    }
}
