//! Tells noise from rooms, caves and corridors.

use crate::grid::storage::shape::Shape;
use crate::lattice::plane::Plane;

/// A jump costs about as much as five single steps, so it must pass more cells than that to pay.
const OPEN_CELLS_PER_CORNER: u32 = 6;
/// With fewer open 2×2 blocks than one in this many, the map is corridors, where a jump has only
/// one way to go and is cheap.
const OPEN_CELLS_PER_BLOCK: u32 = 16;
/// A smaller map is searched too quickly for the choice to matter.
const FEWEST_OPEN_CELLS: u32 = 1000;

/// Whether jump points lie so thick that single steps are the faster way.
pub(super) fn is_noise(shape: &Shape, open: &Plane) -> bool {
    let (mut cells, mut corners, mut blocks) = (0, 0, 0);
    let stride = i64::from(shape.stride);
    for word in 0..open.words() {
        let [a, b, c, d] = [0, 1, stride, stride + 1].map(|shift| open.shifted(word, shift));
        cells += a.count_ones();
        corners += (a & b & (c ^ d) | c & d & (a ^ b)).count_ones();
        blocks += (a & b & c & d).count_ones();
    }
    cells >= FEWEST_OPEN_CELLS
        && corners > cells / OPEN_CELLS_PER_CORNER
        && blocks > cells / OPEN_CELLS_PER_BLOCK
}
