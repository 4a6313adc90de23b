//! The index for lines at any angle: choosing it, asking it and storing it.

use std::sync::Arc;

use super::ends::{Ends, Line};
use super::fans::{Fans, MOST_LINES, Scanner};
use super::floor::Floor;
use super::labelling::Network;
use super::labels::Labels;
use super::landmarks::Landmarks;
use super::lookouts::Lookouts;
use super::search::search;
use crate::grid::Grid;
use crate::hierarchy::parallel;
use crate::search::pool::Pool;
use crate::stored::{Reader, Writer, damaged};
use crate::{Error, ErrorKind, IndexInfo, Monitor, Options, Reason};

const USUAL_BUDGET: u64 = 64_000_000;
/// Corners between two looks at the monitor.
const BATCH: usize = 4096;

const LABELS: u32 = 1;
const LANDMARKS: u32 = 2;
const LABELS_AND_LOOKOUTS: u32 = 3;

/// Serves the grid's own rules. Every change to the grid drops it.
#[derive(Debug)]
pub(crate) struct Index {
    /// Its own, since the numbers of a view's corners depend on the edits that it has seen.
    pub(super) fans: Fans,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Labels(Box<Labels>, Option<Box<Lookouts>>),
    Landmarks(Landmarks),
}

impl Grid {
    /// Builds an index of up to 64 MB for [`any_angle`](Self::any_angle), on all cores.
    ///
    /// It serves the grid's own rules until a cell, the rules or the frame are changed, and is
    /// saved with the grid. It neither needs nor replaces the index of [`prepare`](Self::prepare).
    ///
    /// ```
    /// let mut grid = waystar::grid::Grid::new(9, 9)?;
    /// grid.fill((4, 0), (4, 7), '#')?;
    /// grid.prepare_any_angle()?;
    /// let outcome = grid.any_angle().find_path((0.0, 0.0), (8.0, 0.0))?;
    /// assert_eq!(outcome.algorithm(), waystar::Algorithm::Prepared);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for a query, and [`TooLarge`](ErrorKind::TooLarge) if more than about 2²⁵ lines of sight
    /// join the map's corners.
    pub fn prepare_any_angle(&mut self) -> Result<(), Error> {
        self.prepare_any_angle_within(USUAL_BUDGET, &Monitor::new())
    }

    /// Like [`prepare_any_angle`](Self::prepare_any_angle), for the fastest index of at most
    /// `bytes`, with a monitor to follow or cancel it.
    pub fn prepare_any_angle_within(&mut self, bytes: u64, monitor: &Monitor) -> Result<(), Error> {
        let view = self.view(None)?;
        let (floor, _) = super::query::granted(self, &view)?;
        let index = Index::new(floor, usize::try_from(bytes).unwrap_or(usize::MAX), monitor)?;
        self.any_angle_index = Some(Arc::new(index));
        Ok(())
    }

    /// What [`prepare_any_angle`](Self::prepare_any_angle) built, unless the grid was changed since.
    pub fn any_angle_index(&self) -> Option<IndexInfo> {
        self.any_angle_index.as_deref().map(Index::info)
    }
}

impl Index {
    fn new(floor: Floor, budget: usize, monitor: &Monitor) -> Result<Self, Error> {
        monitor.report("joining corners", 0, 0)?;
        let fans = Fans::new(floor);
        let lines = fans.estimate_lines(floor);
        if lines > MOST_LINES {
            let message = format!(
                "about {lines} lines of sight join the corners of this map, and an any-angle index \
                 takes up to {MOST_LINES}; any-angle paths need no index"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let network = Network { floor, fans: &fans, places: fans.corners.places(floor).collect() };
        let (scanners, count) = (Pool::<Scanner>::default(), network.places.len());
        for (done, batch) in network.places.chunks(BATCH).enumerate() {
            monitor.report("joining corners", (done * BATCH) as u64, count as u64)?;
            parallel::map(batch, &scanners, |scanner, &at| {
                fans.make_all(floor, [at].into_iter(), scanner)
            });
        }
        Ok(match Labels::new(&network, budget, monitor)? {
            Some(labels) => {
                let lookouts =
                    Lookouts::new(&network, budget.saturating_sub(labels.bytes()), monitor)?;
                // A copy has the corners without their fans, which labels do not need.
                Self {
                    fans: fans.clone(),
                    kind: Kind::Labels(labels.into(), lookouts.map(Box::new)),
                }
            }
            None => {
                Self { kind: Kind::Landmarks(Landmarks::new(&network, budget, monitor)?), fans }
            }
        })
    }

    pub(super) fn searches(&self) -> bool {
        matches!(self.kind, Kind::Landmarks(_))
    }

    pub(super) fn line(
        &self,
        ends: &Ends,
        limits: (&Options, f64),
        expanded: &mut u64,
    ) -> Result<Result<Line, Reason>, Error> {
        Ok(match &self.kind {
            Kind::Labels(labels, lookouts) => labels
                .line(ends, &self.fans.corners, lookouts.as_deref())?
                .ok_or(Reason::Disconnected),
            Kind::Landmarks(marks) => search(ends, &self.fans, Some(marks), limits, expanded),
        })
    }

    fn info(&self) -> IndexInfo {
        let nodes = self.fans.corners.len();
        let (kind, bytes, core_nodes) = match &self.kind {
            Kind::Labels(labels, lookouts) => {
                ("taut-labels", labels.bytes() + lookouts.as_deref().map_or(0, Lookouts::bytes), 0)
            }
            Kind::Landmarks(landmarks) => ("corner-landmarks", landmarks.bytes(), nodes),
        };
        IndexInfo { kind, nodes, bytes, core_nodes }
    }

    pub(crate) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        match &self.kind {
            Kind::Labels(labels, lookouts) => {
                writer.value(if lookouts.is_some() { LABELS_AND_LOOKOUTS } else { LABELS });
                labels.write(writer);
                lookouts.iter().for_each(|lookouts| lookouts.write(writer));
            }
            Kind::Landmarks(landmarks) => {
                writer.value(LANDMARKS);
                landmarks.write(writer);
            }
        }
    }

    pub(crate) fn read(reader: &mut Reader, grid: &Grid) -> Result<Self, Error> {
        let unfit = |error: Error| damaged(&error.to_string());
        let view = grid.view(None).map_err(unfit)?;
        let (floor, _) = super::query::granted(grid, &view).map_err(unfit)?;
        let fans = Fans::new(floor);
        let corners = fans.corners.len();
        let kind = match reader.value()? {
            LABELS => Kind::Labels(Labels::read(reader, corners)?.into(), None),
            LABELS_AND_LOOKOUTS => Kind::Labels(
                Labels::read(reader, corners)?.into(),
                Some(Lookouts::read(reader, floor, corners)?.into()),
            ),
            LANDMARKS => Kind::Landmarks(Landmarks::read(reader, corners)?),
            _ => return Err(damaged("its any-angle index is of no known kind")),
        };
        Ok(Self { fans, kind })
    }
}
