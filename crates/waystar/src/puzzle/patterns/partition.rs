//! Which tiles share a table.
//!
//! The distances of groups that have no tile in common add up to a lower bound (Korf and Felner,
//! 2002). Each way to split the tiles is a *view*, and the estimate is the largest of the views.

use super::cells::{Flood, Symmetry, members, upright};
use super::table::Pattern;
use crate::puzzle::shape::Shape;

/// Larger boards have no pattern databases.
pub(in crate::puzzle) const MOST_CELLS: usize = 25;

/// The two sets of tables that a goal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::puzzle) enum Tier {
    /// Built when a search needs them.
    Quick,
    /// Built on request only.
    Prepared,
}

// A letter is a group, and `*` joins the group whose cell the blank takes.
const FIFTEEN_QUICK: &str = "aaaa aabb acbb ccbb";
const FIFTEEN_PREPARED: &str = "aaaa aaaa bbbb bbbb";
const TWENTY_FOUR: &str = "aaabb aaabb cc*bb ccddd ccddd";

/// Each view as the home cells of its groups.
pub(super) fn views(shape: Shape, blank: usize, tier: Tier) -> Vec<Vec<u32>> {
    match (shape.width, shape.height, tier) {
        (4, 4, Tier::Quick) => drawn(FIFTEEN_QUICK, shape, blank),
        (4, 4, Tier::Prepared) => drawn(FIFTEEN_PREPARED, shape, blank),
        (5, 5, _) => drawn(TWENTY_FOUR, shape, blank),
        _ => sliced(shape, blank, tier),
    }
}

/// A drawing and its transpose, turned so that the blank is in the top left quarter.
fn drawn(drawing: &str, shape: Shape, blank: usize) -> Vec<Vec<u32>> {
    let letters: Vec<u8> = drawing.bytes().filter(|&letter| letter != b' ').collect();
    let turn = Symmetry::all(shape).min_by_key(|turn| turn.cell(blank)).unwrap_or_default();
    let view = |transposed: bool| {
        let letter = |cell: usize| {
            let [column, row] = shape.place(turn.cell(cell));
            letters[if transposed { column * shape.width + row } else { turn.cell(cell) }]
        };
        let mut groups = vec![0; 4];
        for cell in (0..shape.cells()).filter(|&cell| cell != blank) {
            let letter = if letter(cell) == b'*' { letter(blank) } else { letter(cell) };
            groups[usize::from(letter - b'a')] |= 1 << cell;
        }
        groups.retain(|&group| group != 0);
        groups
    };
    vec![view(false), view(true)]
}

/// Groups of even size, cut from a path that winds down the board and from one that winds across.
fn sliced(shape: Shape, blank: usize, tier: Tier) -> Vec<Vec<u32>> {
    let tiles = shape.cells() - 1;
    let largest = match (tier, shape.cells()) {
        (Tier::Prepared, ..=16) => 8,
        (Tier::Prepared, ..=20) => 7,
        (Tier::Quick, 22..) => 5,
        _ => 6,
    };
    let groups = tiles.div_ceil(largest).max(2);
    let frame = upright(shape);
    let turn = Symmetry::all(shape).min_by_key(|turn| turn.cell(blank)).unwrap_or_default();
    let view = |axis: usize| {
        let mut cells: Vec<usize> = (0..=tiles).filter(|&cell| cell != blank).collect();
        cells.sort_by_key(|&cell| {
            let place = frame.place(turn.cell(cell));
            let (line, along) = (place[axis], place[1 - axis]);
            (line, if line % 2 == 0 { along } else { tiles - along })
        });
        let group = |number: usize| &cells[number * tiles / groups..(number + 1) * tiles / groups];
        (0..groups).map(|number| group(number).iter().map(|cell| 1 << cell).sum()).collect()
    };
    vec![view(1), view(0)]
}

/// The table that serves a group, and how the board is laid on it.
pub(super) fn pattern(shape: Shape, homes: u32, blank: usize) -> (Pattern, Symmetry) {
    let region = Flood::new(shape).region(homes, blank);
    let image = |turn: Symmetry| {
        let blank = members(turn.set(region)).next().unwrap_or_default();
        (Pattern { shape: upright(shape), homes: turn.set(homes), blank }, turn)
    };
    Symmetry::all(shape).map(image).min_by_key(|image| image.0).expect("a shape has symmetries")
}
