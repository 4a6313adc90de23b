//! Fills a table by breadth-first search from the goal, all orderings of a layout at once.
//!
//! Each layout has a set of orderings, as bits, that are on the frontier. Moves alternate between
//! even and odd layouts, so one kind holds the last level while the other still holds the level
//! before it. Those are the only placements that a move can reach and that were seen already, so
//! the search needs no record of the rest.

use std::sync::Mutex;

use super::cells::{Flood, members, places};
use super::index::{Index, sets};
use super::memory::Memory;
use super::table::{Pattern, moves};
use crate::Error;

/// The bytes of frontier that a thread takes at a time.
const PIECE_BYTES: usize = 1 << 16;

/// A move into a layout.
#[derive(Clone, Copy)]
struct Inlet {
    /// The layout that it comes from, counted among those of its own kind.
    source: u32,
    /// The places in the ordering that the tile leaves and takes.
    from: u8,
    to: u8,
}

/// The moves into each layout of one kind.
#[derive(Default)]
struct Inlets {
    all: Vec<Inlet>,
    starts: Vec<u32>,
}

/// The even or the odd layouts.
struct Half<'a> {
    inlets: Inlets,
    frontier: &'a mut [u64],
    /// Whether each layout has any ordering on the frontier.
    is_live: Vec<bool>,
    bits: &'a mut [u64],
}

/// Builds the bits of a table. `report` hears how many placements are done, and may stop the work.
pub(super) fn build(
    pattern: Pattern,
    index: &Index,
    report: &(dyn Fn(u64) -> Result<(), Error> + Sync),
) -> Result<Memory, Error> {
    let (mut bits, mut frontier) = (Memory::new(index.bytes())?, Memory::new(index.bytes())?);
    let (words, evens) = (index.stride / 8, index.layouts[0]);
    let (even_bits, odd_bits) = bits.words().split_at_mut(evens * words);
    let (even_frontier, odd_frontier) = frontier.words().split_at_mut(evens * words);
    let [even_inlets, odd_inlets] = inlets(index);
    let half = |inlets: Inlets, frontier, bits| {
        let is_live = vec![false; inlets.starts.len() - 1];
        Half { inlets, frontier, is_live, bits }
    };
    let mut last = half(even_inlets, even_frontier, even_bits);
    let mut next = half(odd_inlets, odd_frontier, odd_bits);

    let mut goal = index.layout(pattern.homes, pattern.blank);
    if goal >= evens {
        std::mem::swap(&mut last, &mut next);
        goal -= evens;
    }
    (last.frontier[goal * words], last.is_live[goal]) = (1, true);
    let mut done = 1;
    for distance in 1.. {
        let reached = advance(index, &last, &mut next, distance & 2 != 0, &|n| report(done + n))?;
        if reached == 0 {
            break;
        }
        done += reached;
        std::mem::swap(&mut last, &mut next);
    }
    Ok(bits)
}

fn inlets(index: &Index) -> [Inlets; 2] {
    let (flood, evens) = (Flood::new(index.shape), index.layouts[0]);
    let mut halves = [(); 2].map(|()| Inlets { all: Vec::new(), starts: vec![0] });
    for cells in sets(index.shape, index.tiles) {
        for region in flood.regions(cells) {
            let is_odd = members(region).take(1).any(|cell| index.layout(cells, cell) >= evens);
            let half = &mut halves[usize::from(is_odd)];
            // Moves can be undone, so those that lead in mirror those that lead out.
            for (from, to) in moves(flood, cells, region) {
                let before = cells ^ (1 << from | 1 << to);
                let (taken, left) = places(cells, from, to);
                half.all.push(Inlet {
                    source: (index.layout(before, from) - if is_odd { 0 } else { evens }) as u32,
                    from: left as u8,
                    to: taken as u8,
                });
            }
            half.starts.push(half.all.len() as u32);
        }
    }
    halves
}

/// Finds one level, sets its bits if `is_marked`, and counts its placements.
fn advance(
    index: &Index,
    last: &Half<'_>,
    next: &mut Half<'_>,
    is_marked: bool,
    report: &(dyn Fn(u64) -> Result<(), Error> + Sync),
) -> Result<u64, Error> {
    let (words, layouts) = (index.stride / 8, PIECE_BYTES / index.stride);
    let Half { inlets, frontier, is_live, bits } = next;
    let pieces = frontier.chunks_mut(layouts * words).zip(bits.chunks_mut(layouts * words));
    let pieces = pieces.zip(is_live.chunks_mut(layouts)).enumerate();
    let reached = Mutex::new(0);
    share(pieces, |(piece, ((frontier, bits), is_live))| {
        let (mut arrivals, mut count) = (vec![0; words], 0);
        let rows = frontier.chunks_mut(words).zip(bits.chunks_mut(words)).zip(is_live);
        for (((frontier, bits), is_live), ends) in
            rows.zip(inlets.starts[piece * layouts..].windows(2))
        {
            let inlets = &inlets.all[ends[0] as usize..ends[1] as usize];
            if !gather(index, last, inlets, &mut arrivals) && !*is_live {
                continue;
            }
            let mut found = 0;
            for (word, arrived) in frontier.iter_mut().zip(&mut arrivals) {
                *word = std::mem::take(arrived) & !*word;
                found += u64::from(word.count_ones());
            }
            if is_marked && found > 0 {
                bits.iter_mut().zip(frontier).for_each(|(bits, word)| *bits |= word.to_le());
            }
            (*is_live, count) = (found > 0, count + found);
        }
        let mut reached = reached.lock().expect(NO_PANIC);
        *reached += count;
        if piece % 16 == 0 { report(*reached) } else { Ok(()) }
    })?;
    Ok(reached.into_inner().expect(NO_PANIC))
}

/// Adds the orderings that `inlets` bring from the last level, and says whether there were any.
fn gather(index: &Index, last: &Half<'_>, inlets: &[Inlet], arrivals: &mut [u64]) -> bool {
    let mut any = false;
    for inlet in inlets.iter().filter(|inlet| last.is_live[inlet.source as usize]) {
        any = true;
        let source = &last.frontier[inlet.source as usize * arrivals.len()..][..arrivals.len()];
        if inlet.from == inlet.to {
            arrivals.iter_mut().zip(source).for_each(|(arrived, word)| *arrived |= word);
            continue;
        }
        let shift = index.shift(inlet.from.into(), inlet.to.into());
        for (&word, shift) in source.iter().zip(shift.chunks(64)) {
            let mut word = word;
            while word != 0 {
                let ordering = usize::from(shift[word.trailing_zeros() as usize]);
                arrivals[ordering / 64] |= 1 << (ordering % 64);
                word &= word - 1;
            }
        }
    }
    any
}

const NO_PANIC: &str = "building a table does not panic";

/// Does every piece of work, on all cores. These are threads of its own and not a shared pool's,
/// since the pool's threads may all be waiting for this very table.
fn share<Piece>(
    pieces: impl ExactSizeIterator<Item = Piece> + Send,
    work: impl Fn(Piece) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    #[cfg(feature = "threads")]
    if pieces.len() >= 4 {
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(pieces.len());
        let pieces = Mutex::new(pieces);
        let worker = || std::iter::from_fn(|| pieces.lock().ok()?.next()).try_for_each(&work);
        return std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            worker().and(helpers.into_iter().try_for_each(|it| it.join().expect(NO_PANIC)))
        });
    }
    pieces.into_iter().try_for_each(work)
}
