//! Rooms, made by dividing the floor again and again.

use super::canvas::{Canvas, FLOOR, WALL};
use crate::random::Random;

/// The fewest cells across a room that a wall divides off.
const NARROWEST: usize = 3;
/// A room is left whole when its longer side is under this, plus a random part of it.
const ROOMY: usize = 9;
/// A wall has a door in each stretch of about this length, so that there are several ways round.
const DOOR_SPACING: usize = 14;

/// Counted from a room's corner, walls stand at odd offsets and doors at even ones. So no wall
/// ever closes an earlier door.
pub(super) fn draw(canvas: &mut Canvas, random: &mut Random) {
    let floor @ [[left, right], [top, bottom]] = canvas.interior();
    let is_inside = |x, y| (left..=right).contains(&x) && (top..=bottom).contains(&y);
    canvas.paint(|x, y| if is_inside(x, y) { FLOOR } else { WALL });

    let mut rooms = vec![floor];
    while let Some(room) = rooms.pop() {
        let lengths = room.map(|[first, last]| last - first + 1);
        let (cut, along) = if lengths[0] >= lengths[1] { (0, 1) } else { (1, 0) };
        if lengths[cut] < ROOMY + random.below(ROOMY) {
            continue;
        }
        let places = (lengths[cut] - 2 * NARROWEST).div_ceil(2);
        let wall = room[cut][0] + NARROWEST + 2 * random.below(places);
        let cell = |offset: usize| {
            let mut cell = [wall; 2];
            cell[along] = room[along][0] + offset;
            cell
        };
        (0..lengths[along]).for_each(|offset| canvas[cell(offset)] = WALL);
        for stretch in (0..lengths[along]).step_by(DOOR_SPACING) {
            let length = DOOR_SPACING.min(lengths[along] - stretch);
            canvas[cell(stretch + 2 * random.below(length.div_ceil(2)))] = FLOOR;
        }
        let (mut before, mut after) = (room, room);
        (before[cut][1], after[cut][0]) = (wall - 1, wall + 1);
        rooms.extend([before, after]);
    }
}
