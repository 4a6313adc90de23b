//! Hills and rocks, from value noise.

use super::canvas::{Canvas, DEAREST, FLOOR, WALL};
use crate::random::Random;

/// Ground below this height is floor, and above the next one as dear as it gets.
const PLAIN: f64 = 0.44;
const SUMMIT: f64 = 0.78;
/// Where a noise of their own is above this, there are rocks.
const ROCK: f64 = 0.73;

pub(super) fn draw(canvas: &mut Canvas, random: &mut Random) {
    // A small map still gets several hills, and a large one does not turn into gravel.
    let span = ((canvas.width * canvas.height) as f64).sqrt();
    let hill_size = (span / 6.0).clamp(6.0, 64.0);
    let (hills, rocks) = (random.bits(), random.bits());
    canvas.paint(|x, y| {
        let at = |size: f64| [x as f64 / size, y as f64 / size];
        if layered(rocks, at(hill_size / 2.0)) > ROCK {
            return WALL;
        }
        let rise = (layered(hills, at(hill_size)) - PLAIN) / (SUMMIT - PLAIN);
        FLOOR + (rise.clamp(0.0, 1.0) * f64::from(DEAREST - FLOOR)).ceil() as u8
    });
}

/// Broad shapes with finer ones on top, from 0 to 1.
fn layered(seed: u64, [x, y]: [f64; 2]) -> f64 {
    0.72 * noise(seed, [x, y]) + 0.28 * noise(!seed, [2.3 * x + 0.5, 2.3 * y + 0.5])
}

/// A random height at each whole point, blended smoothly between them. It uses only arithmetic
/// that rounds the same way on every platform.
fn noise(seed: u64, point: [f64; 2]) -> f64 {
    let [column, row] = point.map(|position| position as u64);
    let [across, down] = point.map(f64::fract).map(|part| part * part * (3.0 - 2.0 * part));
    let height = |column: u64, row: u64| {
        Random::new(seed ^ (column << 32 | row)).bits() as f64 / u64::MAX as f64
    };
    let blend = |from: f64, to: f64, part: f64| from + (to - from) * part;
    let along = |row| blend(height(column, row), height(column + 1, row), across);
    blend(along(row), along(row + 1), down)
}
