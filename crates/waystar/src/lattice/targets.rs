//! The places at which a search stops, and the blocks that its estimate aims at.

use std::sync::Arc;

use super::geometry::{Block, Geometry, Position, Span};
use crate::Error;

/// An estimate looks at each block, so many goals share a few that bound them.
const MOST_BLOCKS: usize = 8;

pub(crate) type Test<'g> = Arc<dyn Fn(Position) -> bool + Send + Sync + 'g>;

/// Where a path may end, as the caller said it.
#[derive(Clone)]
pub(crate) enum Goal<'g> {
    One(Position),
    AnyOf(Arc<[Position]>),
    /// The range is in the map's units.
    Within {
        targets: Arc<[Block]>,
        range: f64,
    },
    Matching(Test<'g>),
}

#[derive(Clone)]
pub(crate) enum Targets<'g> {
    One {
        place: u32,
        position: Position,
    },
    /// In order, and with no overlap.
    Many(Vec<Span>),
    Matching(Test<'g>),
}

impl<'g> Targets<'g> {
    /// Every cell of a goal, whether or not it is open.
    #[inline]
    pub(crate) fn of(geometry: &Geometry, goal: &Goal<'g>) -> Result<Self, Error> {
        let mut spans = Vec::new();
        match *goal {
            Goal::One(position) => {
                return Ok(Self::One { place: geometry.check(position, "goal")?, position });
            }
            Goal::Matching(ref test) => return Ok(Self::Matching(test.clone())),
            Goal::AnyOf(ref positions) => {
                for &position in positions.iter() {
                    let place = geometry.check(position, "goal")?;
                    spans.push(place..place + 1);
                }
            }
            Goal::Within { ref targets, range: range @ 0.0.. } => {
                for block in targets.iter() {
                    geometry.check(block.first, "target")?;
                    geometry.check(block.last, "target")?;
                    geometry.disc(block, range, &mut spans);
                }
            }
            Goal::Within { range, .. } => {
                return Err(Error::invalid(format!("the range is {range}; it must be 0 or more")));
            }
        }
        Ok(Self::many(geometry, spans))
    }

    pub(crate) fn many(geometry: &Geometry, mut spans: Vec<Span>) -> Self {
        spans.sort_unstable_by_key(|span| span.start);
        spans.dedup_by(|next, span| {
            let touches = next.start <= span.end;
            span.end = if touches { span.end.max(next.end) } else { span.end };
            touches
        });
        match &spans[..] {
            [only] if only.len() == 1 => {
                Self::One { place: only.start, position: geometry.position(only.start) }
            }
            _ => Self::Many(spans),
        }
    }

    /// For a test, this tries every cell of the map.
    pub(crate) fn spans(&self, geometry: &Geometry) -> Vec<Span> {
        let single = |place| place..place + 1;
        match self {
            Self::One { place, .. } => vec![single(*place)],
            Self::Many(spans) => spans.clone(),
            Self::Matching(test) => {
                let places = geometry.spans(geometry.whole()).flatten();
                places.filter(|&place| test(geometry.position(place))).map(single).collect()
            }
        }
    }

    #[inline(always)]
    pub(crate) fn contains(&self, geometry: &Geometry, place: u32) -> bool {
        match self {
            Self::One { place: goal, .. } => place == *goal,
            Self::Many(spans) => {
                let after = spans.partition_point(|span| span.end <= place);
                spans.get(after).is_some_and(|span| span.start <= place)
            }
            Self::Matching(test) => test(geometry.position(place)),
        }
    }

    #[inline]
    pub(crate) fn only(&self) -> Option<Position> {
        if let Self::One { position, .. } = self { Some(*position) } else { None }
    }

    /// Blocks that hold every target between them. A test has none.
    pub(crate) fn blocks(&self, geometry: &Geometry) -> Vec<Block> {
        if let Self::Matching(_) = self {
            Vec::new()
        } else {
            cover(geometry, &self.spans(geometry))
        }
    }
}

/// A few blocks that hold all of `spans` between them.
pub(super) fn cover(geometry: &Geometry, spans: &[Span]) -> Vec<Block> {
    let block = |span: &Span| Block {
        first: geometry.position(span.start),
        last: geometry.position(span.end - 1),
    };
    let mut blocks = Vec::new();
    bound(&mut Vec::from_iter(spans.iter().map(block)), MOST_BLOCKS, &mut blocks);
    blocks
}

/// Bounds `pieces` with at most `count` blocks.
fn bound(pieces: &mut [Block], count: usize, blocks: &mut Vec<Block>) {
    if pieces.len() <= count {
        return blocks.extend_from_slice(pieces);
    }
    let (all, first, second) = halve(pieces);
    if count == 1 {
        return blocks.push(all);
    }
    bound(first, count / 2, blocks);
    bound(second, count / 2, blocks);
}

/// The bounds of two or more pieces, and their halves along its longest side.
pub(super) fn halve(pieces: &mut [Block]) -> (Block, &mut [Block], &mut [Block]) {
    let all = pieces.iter().fold(pieces[0], |all, &piece| all.joined(piece));
    let (middle, axis) = (pieces.len() / 2, all.longest_axis());
    pieces.select_nth_unstable_by_key(middle, |piece| piece.first[axis]);
    let (first, second) = pieces.split_at_mut(middle);
    (all, first, second)
}
