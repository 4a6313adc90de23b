//! A path as a robot's controller takes it: points in the world at an even spacing, with headings.

use super::{Grid, Point};
use crate::{Error, ErrorKind, memory};

const MOST_POSES: f64 = (1 << 28) as f64;
/// An end that is nearer than this share of the spacing takes the place of the pose before it.
const SAME_POSE: f64 = 1e-6;

/// A place in the map's units, and the way that a path leads on from it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// As [`Grid::to_world`] gives it.
    pub position: [f64; 2],
    /// In radians from the x axis towards the y axis. At the end it is that of the last line.
    pub heading: f64,
}

impl Grid {
    /// Poses that are `spacing` apart along the lines between some points, and one at the last point.
    /// The points may be a path, its waypoints, or a path at any angle.
    ///
    /// ```
    /// let poses = waystar::grid::Grid::new(9, 9)?.poses([(0, 0), (0, 2), (3, 2)].map(waystar::grid::Cell::from), 2.0)?;
    /// assert!(poses.iter().map(|pose| pose.position).eq([[0.0, 0.0], [0.0, 2.0], [2.0, 2.0], [3.0, 2.0]]));
    /// assert_eq!(poses[0].heading, std::f64::consts::FRAC_PI_2);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn poses(
        &self,
        points: impl IntoIterator<Item = impl Into<Point>>,
        spacing: f64,
    ) -> Result<Vec<Pose>, Error> {
        let mut places =
            Vec::from_iter(points.into_iter().map(|point| self.point_to_world(point.into())));
        places.dedup();
        let length = |line: &[[f64; 2]]| (line[1][0] - line[0][0]).hypot(line[1][1] - line[0][1]);
        let total: f64 = places.windows(2).map(length).sum();
        if !(spacing > 0.0 && spacing.is_finite() && total.is_finite()) {
            let message = format!(
                "the spacing is {spacing} on a path of length {total}; both must be finite, and the spacing above 0"
            );
            return Err(Error::invalid(message));
        } else if total / spacing > MOST_POSES {
            let message = format!("a spacing of {spacing} gives more than {MOST_POSES} poses");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let (mut poses, mut behind, mut heading) =
            (memory::with_capacity((total / spacing) as usize + 2)?, 0.0, 0.0);
        for line in places.windows(2) {
            let ([x, y], [across, along]) =
                (line[0], [0, 1].map(|axis| line[1][axis] - line[0][axis]));
            let end = behind + length(line);
            heading = along.atan2(across);
            while (poses.len() as f64 + SAME_POSE) * spacing < end {
                let share = (poses.len() as f64 * spacing - behind) / length(line);
                poses.push(Pose { position: [x + across * share, y + along * share], heading });
            }
            behind = end;
        }
        poses.extend(places.last().map(|&position| Pose { position, heading }));
        Ok(poses)
    }
}
