//! Where an agent with a radius fits, in time that follows the number of voxels and not the radius.

use super::floors::Floors;
use crate::grid::storage::shape::Area;
use crate::grid::view::wall_distances;
use crate::lattice::geometry::{Block, Geometry, Position, SLACK, Span};

/// A ball, or a disc for an agent that keeps to its floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    radius: f64,
    /// The voxels that it covers past its own, along each axis.
    pub reach: [i32; 3],
}

impl Body {
    pub(super) fn new(geometry: &Geometry, radius: f64, is_flat: bool) -> Self {
        let mut reach = [0, 1, 2].map(|axis| {
            (radius / geometry.spacing[axis] + SLACK).min(geometry.size[axis].into()) as i32
        });
        reach[2] *= i32::from(!is_flat);
        Self { radius, reach }
    }

    pub(super) fn is_point(&self) -> bool {
        self.reach == [0; 3]
    }

    /// The places from which the agent covers a voxel.
    pub(super) fn covering(&self, geometry: &Geometry, position: Position) -> Vec<Span> {
        let mut spans = Vec::new();
        geometry.disc(&Block::at(position), self.radius, &mut spans);
        spans
            .retain(|span| (geometry.position(span.start)[2] - position[2]).abs() <= self.reach[2]);
        spans
    }

    /// Tells `close` each voxel of `block` that is too near to a wall or to the edge of the map.
    ///
    /// A wall at some distance within its floor closes so many floors above and below. So each column
    /// keeps count of those, once going up and once going down.
    pub(super) fn close_near_walls(
        &self,
        floors: &Floors,
        block: Block,
        is_floor: impl Fn(u32) -> bool + Copy,
        mut close: impl FnMut(Position),
    ) {
        let (geometry, [width, height, depth]) = (&floors.geometry, floors.geometry.spacing);
        let Block { first, last } = block.grown(self.reach, geometry);
        let (radius, columns) = (self.radius + SLACK * width, (last[0] - first[0] + 1) as usize);
        for is_upwards in [true, false].into_iter().take(if self.reach[2] > 0 { 2 } else { 1 }) {
            let mut still_closed = vec![self.reach[2]; columns * (last[1] - first[1] + 1) as usize];
            for step in 0..=last[2] - first[2] {
                let z = if is_upwards { first[2] + step } else { last[2] - step };
                let [corner, opposite] = [first, last].map(|[x, y, _]| floors.cell([x, y, z]));
                let (seen, mut counts) =
                    (Area::spanning(corner, opposite), still_closed.iter_mut());
                wall_distances(
                    &floors.cells().shape,
                    [width, height],
                    seen,
                    is_floor,
                    |cell, gap| {
                        let count = counts.next().expect("there is one for each cell");
                        if gap <= radius {
                            let beyond = ((radius * radius - gap * gap).sqrt() / depth) as i32;
                            *count = (*count).max(beyond.min(self.reach[2]) + 1);
                        }
                        let position = [cell.x, cell.y - corner.y + first[1], z];
                        if *count > 0 && block.holds(position) {
                            close(position);
                        }
                        *count = (*count - 1).max(0);
                    },
                );
            }
        }
    }
}
