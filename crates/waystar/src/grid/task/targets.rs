//! The cells at which a search stops, and the areas that its heuristic aims at.

use std::ops::Range;

use crate::grid::Cell;
use crate::grid::frame::SLACK;
use crate::grid::goal::{Kind, Test};
use crate::grid::shape::{Area, Shape};

/// The heuristic looks at each area, so many goals share a few that bound them.
const MOST_AREAS: usize = 8;

/// Nodes next to each other in a row.
pub(super) type Span = Range<u32>;

#[derive(Clone)]
pub(crate) enum Targets<'g> {
    One { node: u32, area: [Area; 1] },
    Many { spans: Vec<Span>, areas: Vec<Area> },
    Matching(Test<'g>),
}

impl<'g> Targets<'g> {
    #[inline]
    pub(super) fn one(shape: &Shape, cell: Cell) -> Self {
        Self::One { node: shape.node(cell), area: [Area { first: cell, last: cell }] }
    }

    /// For spans in order that do not overlap.
    pub(super) fn many(shape: &Shape, spans: Vec<Span>) -> Self {
        if let [only] = &spans[..]
            && only.len() == 1
        {
            return Self::one(shape, shape.cell(only.start));
        }
        let area =
            |span: &Span| Area { first: shape.cell(span.start), last: shape.cell(span.end - 1) };
        let mut areas = Vec::new();
        cover(&mut spans.iter().map(area).collect::<Vec<_>>(), MOST_AREAS, &mut areas);
        Self::Many { spans, areas }
    }

    /// Every cell of a goal, whether or not it is open.
    #[inline]
    pub(super) fn of(shape: &Shape, goal: &Kind<'g>, cell_size: f64) -> Self {
        match goal {
            Kind::Cell(cell) => Self::one(shape, *cell),
            Kind::AnyOf(cells) => {
                Self::many(shape, spans_of(cells.iter().map(|&cell| shape.node(cell))))
            }
            Kind::Within { target, range } => {
                Self::many(shape, disc(shape, *target, range / cell_size))
            }
            Kind::Matching(test) => Self::Matching(test.clone()),
        }
    }

    /// For a test, this tries every cell of the map.
    pub(super) fn spans(&self, shape: &Shape) -> Vec<Span> {
        match self {
            Self::One { node, .. } => spans_of([*node].into_iter()),
            Self::Many { spans, .. } => spans.clone(),
            Self::Matching(test) => spans_of(
                shape.whole().cells().filter(|&cell| test(cell)).map(|cell| shape.node(cell)),
            ),
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, shape: &Shape, node: u32) -> bool {
        match self {
            Self::One { node: goal, .. } => node == *goal,
            Self::Many { spans, .. } => {
                let after = spans.partition_point(|span| span.end <= node);
                spans.get(after).is_some_and(|span| span.start <= node)
            }
            Self::Matching(test) => test(shape.cell(node)),
        }
    }

    /// Together they hold every target. A test has none.
    #[inline(always)]
    pub(crate) fn areas(&self) -> &[Area] {
        match self {
            Self::One { area, .. } => area,
            Self::Many { areas, .. } => areas,
            Self::Matching(_) => &[],
        }
    }

    #[inline]
    pub(crate) fn only_cell(&self) -> Option<Cell> {
        if let Self::One { area: [area], .. } = self { Some(area.first) } else { None }
    }
}

/// A span for each node, so that each of a few goals has its own area.
pub(super) fn spans_of(nodes: impl Iterator<Item = u32>) -> Vec<Span> {
    let mut nodes: Vec<u32> = nodes.collect();
    nodes.sort_unstable();
    nodes.dedup();
    nodes.into_iter().map(|node| node..node + 1).collect()
}

fn disc(shape: &Shape, centre: Cell, radius: f64) -> Vec<Span> {
    let radius = (radius + SLACK).min(f64::from(shape.width + shape.height));
    let bounds = Area::spanning(centre, centre).grown(radius as i32, radius as i32, shape);
    let row = |y: i32| {
        let reach = (radius * radius - f64::from(y - centre.y).powi(2)).sqrt() as i32;
        let (first, last) = ((centre.x - reach).max(0), (centre.x + reach).min(bounds.last.x));
        shape.node(Cell::new(first, y))..shape.node(Cell::new(last, y)) + 1
    };
    bounds.rows().map(row).collect()
}

/// Bounds `pieces` with at most `count` areas, by halving them along their longer side.
fn cover(pieces: &mut [Area], count: usize, areas: &mut Vec<Area>) {
    if pieces.len() <= count {
        return areas.extend_from_slice(pieces);
    }
    let all = pieces
        .iter()
        .fold(pieces[0], |all, piece| all.including(piece.first).including(piece.last));
    if count == 1 {
        return areas.push(all);
    }
    let (middle, is_wide) = (pieces.len() / 2, all.columns().len() > all.rows().len());
    pieces.select_nth_unstable_by_key(
        middle,
        |piece| if is_wide { piece.first.x } else { piece.first.y },
    );
    let (first, second) = pieces.split_at_mut(middle);
    cover(first, count / 2, areas);
    cover(second, count / 2, areas);
}
