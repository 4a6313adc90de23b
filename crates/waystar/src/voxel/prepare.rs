//! Work that is done ahead of the queries: landmarks, which follow edits.

use super::steps::Cubes;
use super::{Rules, Volume};
use crate::lattice::warmth::{MOST_LANDMARKS, Warmth};
use crate::{Error, ErrorKind, IndexInfo, Monitor, Options};

/// With the map itself, a file stays under 100 MB.
const USUAL_BUDGET: u64 = 90_000_000;

impl Volume {
    /// Does the set-up that pays off over about this many queries; see
    /// [`Grid::warm_up`](crate::grid::Grid::warm_up).
    pub fn warm_up(&mut self, queries: usize) {
        // Rules that make no sense are an error of the first query.
        let _ = self.warm_up_with(queries, &self.rules().clone(), &Options::new());
    }

    /// See [`Grid::warm_up_with`](crate::grid::Grid::warm_up_with).
    pub fn warm_up_with(
        &mut self,
        queries: usize,
        rules: &Rules,
        options: &Options,
    ) -> Result<(), Error> {
        self.agent(rules)?.warm_up();
        let (known, view) = (self.views.keep(rules).warmth.clone(), self.view(Some(rules))?);
        let warmth = known.warmed(
            &Cubes { warmth: None, ..self.lattice(&view) },
            queries as u64,
            options,
        )?;
        self.views.keep(rules).warmth = warmth;
        Ok(())
    }

    /// Frees what [`warm_up_with`](Self::warm_up_with) holds for these rules.
    pub fn release_rules(&mut self, rules: &Rules) {
        self.views.release(rules);
    }

    /// Measures as many landmarks as fit in 90 MB, and at least one, for the volume's own rules. They
    /// take four bytes a voxel each, follow edits, and are [saved](Self::to_bytes) with it.
    ///
    /// ```
    /// let mut volume = waystar::voxel::Volume::new(9, 9, 9)?;
    /// volume.prepare()?;
    /// assert_eq!(volume.index().map(|index| index.kind), Some("landmarks"));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.prepare_with(&Monitor::new())
    }

    /// Like [`prepare`](Self::prepare), with a monitor to follow or cancel it.
    pub fn prepare_with(&mut self, monitor: &Monitor) -> Result<(), Error> {
        self.prepare_within(USUAL_BUDGET.max(self.bytes_of_landmark()), monitor)
    }

    /// Like [`prepare_with`](Self::prepare_with), in at most `bytes`.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if no landmark fits. The volume is then as it was.
    pub fn prepare_within(&mut self, bytes: u64, monitor: &Monitor) -> Result<(), Error> {
        let (each, view) = (self.bytes_of_landmark(), self.view(None)?);
        if bytes < each {
            let message =
                format!("the smallest index of this volume takes {each} bytes, not {bytes}");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let count = MOST_LANDMARKS.min(bytes / each) as usize;
        self.views.own.warmth = Warmth::of(&self.lattice(&view), count, monitor)?;
        Ok(())
    }

    /// The landmarks of the volume's own rules, if it has any.
    pub fn index(&self) -> Option<IndexInfo> {
        let bytes = self.views.own.warmth.landmarks()?.count() * self.bytes_of_landmark() as usize;
        Some(IndexInfo {
            kind: "landmarks",
            nodes: self.floors.geometry.cells() as usize,
            bytes,
            core_nodes: 0,
        })
    }

    fn bytes_of_landmark(&self) -> u64 {
        4 * self.floors.geometry.places as u64
    }
}
