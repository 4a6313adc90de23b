//! Work that is done ahead of the queries: landmarks that follow edits, and an index that does not.

use std::sync::Arc;

use super::index::Index;
use super::steps::{Setting, on_lattice};
use super::{Grid, Rules};
use crate::{Error, IndexInfo, Monitor, Options};

impl Grid {
    /// Does the set-up that pays off over about this many queries with default options, and keeps it
    /// true through every edit.
    ///
    /// It measures up to 23 landmarks of four bytes a cell, in the time of at most a third of those
    /// queries and never of more than about 300. The same calls always give the same paths. Calling it
    /// again after much of the map has been built over makes the landmarks sharp again.
    ///
    /// ```
    /// use waystar::grid::{MapKind, Terrain, generate};
    ///
    /// let mut grid = generate(MapKind::Maze, 99, 99, 1)?.into_grid();
    /// let cold = grid.find_path((1, 1), (97, 97))?;
    /// grid.warm_up(2000);
    /// grid.set((0, 0), Terrain::FLOOR)?;
    /// let warm = grid.find_path((1, 1), (97, 97))?;
    /// assert!(warm.cost() == cold.cost() && warm.expanded() < cold.expanded());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn warm_up(&mut self, queries: usize) {
        // Rules that make no sense are an error of the first query.
        let _ = self.warm_up_with(queries, &self.rules().clone(), &Options::new());
    }

    /// Like [`warm_up`](Self::warm_up) for any kind of agent, whose rules it [keeps](Self::keep_rules).
    /// It takes no more than the maximum memory of `options`, whose monitor can cancel it. Options that
    /// name an algorithm, a heuristic or a tie-break have no use for landmarks, and get none.
    ///
    /// ```
    /// use waystar::grid::{Grid, Rules};
    ///
    /// let (mut grid, tank) = (Grid::new(64, 64)?, Rules::new().agent_size(2));
    /// grid.warm_up_with(2000, &tank, &waystar::Options::new().max_memory(1 << 20))?;
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn warm_up_with(
        &mut self,
        queries: usize,
        rules: &Rules,
        options: &Options,
    ) -> Result<(), Error> {
        self.keep_rules(rules)?;
        self.agent(rules)?.warm_up();
        let (known, view) = (self.views.keep(rules).warmth.clone(), self.view(Some(rules))?);
        let setting = Setting { warmth: None, ..self.setting(&view) };
        let warmth =
            on_lattice!(setting, lattice => known.warmed(lattice, queries as u64, options))?;
        self.views.keep(rules).warmth = warmth;
        self.retired.clear();
        Ok(())
    }

    /// Holds what the grid derives for these rules for good, and repairs it at every edit.
    ///
    /// Other sets of rules share 256 MB, at about four bytes a cell each, and the last eight always
    /// fit. One of those is also dropped once following the edits has cost more than deriving it anew.
    ///
    /// ```
    /// use waystar::grid::{Grid, Rules};
    ///
    /// let (mut grid, tank) = (Grid::new(64, 64)?, Rules::new().agent_size(2));
    /// grid.keep_rules(&tank)?;
    /// grid.release_rules(&tank);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn keep_rules(&mut self, rules: &Rules) -> Result<(), Error> {
        self.view(Some(rules))?;
        self.views.keep(rules);
        Ok(())
    }

    /// Frees what [`keep_rules`](Self::keep_rules) and [`warm_up_with`](Self::warm_up_with) hold for
    /// these rules.
    pub fn release_rules(&mut self, rules: &Rules) {
        self.views.release(rules);
    }

    /// Builds an index, on all cores, with which a query takes microseconds.
    ///
    /// [`Algorithm::Auto`](crate::Algorithm::Auto) uses it for queries under the grid's own rules,
    /// until a cell, the rules or the frame are changed. It takes up to 96 MB, or more on a map
    /// that is too large for that; [`prepare_within`](Self::prepare_within) sets a budget.
    ///
    /// After an edit the grid is as fast as a [warmed](Self::warm_up) one. The first long query does
    /// that warming, unless it was done before.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(9, 9)?;
    /// grid.fill((4, 0), (4, 7), '#')?;
    /// grid.prepare()?;
    /// assert_eq!(grid.find_path((0, 0), (8, 0))?.algorithm(), waystar::Algorithm::Prepared);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.prepare_with(&Monitor::new())
    }

    /// Like [`prepare`](Self::prepare), with a monitor to follow or cancel it.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(9, 9)?;
    /// assert!(grid.prepare_with(&waystar::Monitor::new().cancel_when(|| true)).is_err());
    /// assert!(grid.index().is_none());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn prepare_with(&mut self, monitor: &Monitor) -> Result<(), Error> {
        self.build_index(None, monitor)
    }

    /// Like [`prepare_with`](Self::prepare_with), for the fastest index of at most `bytes`.
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(9, 9)?;
    /// grid.set((4, 4), '#')?;
    /// grid.prepare_within(10_000, &waystar::Monitor::new())?;
    /// assert!(grid.index().is_some_and(|index| index.bytes <= 10_000));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if no index is that small. The grid is then as it was.
    pub fn prepare_within(&mut self, bytes: u64, monitor: &Monitor) -> Result<(), Error> {
        self.build_index(Some(usize::try_from(bytes).unwrap_or(usize::MAX)), monitor)
    }

    fn build_index(&mut self, limit: Option<usize>, monitor: &Monitor) -> Result<(), Error> {
        let view = self.view(None)?;
        let index = Index::build(self.setting(&view), limit, monitor)?;
        self.index = Some(Arc::new(index));
        self.retired.clear();
        Ok(())
    }

    /// What was built, if the grid is prepared and has not been changed since.
    pub fn index(&self) -> Option<IndexInfo> {
        self.index.as_deref().map(Index::info)
    }
}
