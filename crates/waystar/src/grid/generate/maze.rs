//! A maze dug depth first, which gives long, winding corridors.

use super::canvas::{Canvas, FLOOR, WALL};
use crate::random::Random;

/// Opposite directions differ in their lowest bit.
const DIRECTIONS: [[isize; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// Junctions lie on every second cell, so a side of even length ends in a double wall.
pub(super) fn draw(canvas: &mut Canvas, random: &mut Random) {
    let [[left, right], [top, bottom]] = canvas.interior();
    let step = |[x, y]: [usize; 2], direction: u8, length: isize| {
        let [across, down] = DIRECTIONS[usize::from(direction)];
        [x.wrapping_add_signed(across * length), y.wrapping_add_signed(down * length)]
    };
    let (mut here, mut way_back) = ([left, top], Vec::new());
    canvas[here] = FLOOR;
    loop {
        let mut directions = [0, 1, 2, 3];
        random.shuffle(&mut directions);
        let is_undug = |[x, y]: [usize; 2]| {
            (left..=right).contains(&x) && (top..=bottom).contains(&y) && canvas[[x, y]] == WALL
        };
        let onward = directions.into_iter().find(|&direction| is_undug(step(here, direction, 2)));
        let Some(direction) = onward.or_else(|| way_back.pop()) else { return };
        way_back.extend(onward.map(|direction| direction ^ 1));
        canvas[step(here, direction, 1)] = FLOOR;
        here = step(here, direction, 2);
        canvas[here] = FLOOR;
    }
}
