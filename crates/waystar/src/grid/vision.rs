//! All that an agent sees from one cell.

use super::Cell;
use super::direction::Direction;
use super::sight::is_clear;
use super::view::Ground;
use crate::lattice::Point;
use crate::lattice::geometry::{Block, SLACK};

/// A fraction whose denominator is above 0.
type Slope = [i64; 2];

fn is_below([rise, run]: Slope, [other_rise, other_run]: Slope) -> bool {
    rise * other_run < other_rise * run
}

/// The cells within `radius` to which a line from an open cell is clear, and the closed cells that
/// touch those, row by row.
pub(super) fn visible(ground: Ground, from: Cell, radius: f64) -> Vec<Cell> {
    let (view, geometry, origin) = (ground.view, &ground.view.geometry, Block::at(from.position()));
    let reach = radius / geometry.spacing[0] + SLACK;
    let is_near =
        |cell: &Cell| geometry.squared_gap(&origin, &Block::at(cell.position())) <= reach * reach;
    let sees =
        |to| is_clear(ground, [from, to], view.rules.get_diagonal(), |node| view.open.get(node));
    let (world, mut seen) = (&ground.cells.world, vec![from]);
    if world.is_other_plane() {
        let mut disc = Vec::new();
        geometry.disc(&origin, radius, &mut disc);
        seen.extend(
            disc.into_iter().flatten().map(|node| view.shape.cell(node)).filter(|&to| sees(to)),
        );
    } else {
        for (ahead, aside) in (0..4).flat_map(|way| [(way, (way + 1) % 4), (way, (way + 3) % 4)]) {
            let at = |x, y| Direction::new(aside).walk(Direction::new(ahead).walk(from, x), y);
            let columns =
                (1..).take_while(|&x| view.shape.contains(at(x, 0)) && is_near(&at(x, 0)));
            cast(
                columns,
                |x, y| view.is_open(at(x, y)),
                |x, y, is_sure| {
                    seen.extend(Some(at(x, y)).filter(|&to| is_near(&to) && (is_sure || sees(to))));
                },
            );
        }
    }
    let bounds = |&cell: &Cell| {
        let is_neighbour = move |way: &Direction| {
            world.hex.is_none() || world.sides(cell).any(|side| side.1 == *way)
        };
        let ways =
            Direction::among(!view.around[view.shape.node(cell) as usize]).filter(is_neighbour);
        ways.filter_map(move |way| world.wrapped(&view.shape, way.walk(cell, 1)))
    };
    let walls = Vec::from_iter(
        seen.iter().flat_map(bounds).filter(|cell| !view.is_open(*cell) && is_near(cell)),
    );
    seen.extend(walls);
    seen.sort_unstable_by_key(|cell| (cell.y, cell.x));
    seen.dedup();
    seen
}

/// Casts shadows over one octant, a column at a time, and tells `lit` each open cell whose centre is in
/// none. One on the very edge of a shadow is not sure: the diagonal rule decides.
fn cast(
    columns: impl Iterator<Item = i32>,
    is_open: impl Fn(i32, i32) -> bool,
    mut lit: impl FnMut(i32, i32, bool),
) {
    let (mut beams, mut onward): (Vec<[Slope; 2]>, _) = (vec![[[0, 1], [1, 1]]], Vec::new());
    for column in columns {
        let x = i64::from(column);
        for [low, high] in beams.drain(..) {
            let mut rest = low;
            for y in (low[0] * x / low[1] - 1).max(0)..=(high[0] * x / high[1] + 1).min(x) {
                if is_open(column, y as i32) {
                    if !is_below([y, x], low) && !is_below(high, [y, x]) {
                        lit(column, y as i32, is_below(low, [y, x]) && is_below([y, x], high));
                    }
                    continue;
                }
                let [start, end] = [[2 * y - 1, 2 * x + 1], [2 * y + 1, 2 * x - 1]];
                if is_below(start, high) && is_below(rest, end) {
                    onward.extend((!is_below(start, rest)).then_some([rest, start]));
                    rest = end;
                }
            }
            onward.extend((!is_below(high, rest)).then_some([rest, high]));
        }
        std::mem::swap(&mut beams, &mut onward);
        if beams.is_empty() {
            break;
        }
    }
}
