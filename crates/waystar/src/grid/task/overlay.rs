//! The cells that are closed for one query only.

use crate::grid::Cell;
use crate::grid::direction::Direction;
use crate::grid::plane::Plane;
use crate::grid::shape::Shape;
use crate::grid::view::View;

const PAGE_WORDS: usize = 64;

/// A bit for each node, in pages that exist only where a bit is set.
#[derive(Clone, Debug)]
pub(crate) struct Overlay {
    /// Page 0 is the one that is all zeros.
    directory: Vec<u32>,
    pages: Vec<[u64; PAGE_WORDS]>,
}

impl Overlay {
    /// Closes every place from which the agent would cover one of `cells`.
    pub(super) fn new(view: &View, cells: &[Cell]) -> Self {
        let shape = &view.shape;
        let directory = vec![0; shape.nodes().div_ceil(64 * PAGE_WORDS)];
        let mut overlay = Self { directory, pages: vec![[0; PAGE_WORDS]] };
        let side = (view.footprint.before + view.footprint.after + 1) as u64;
        let words_to_stamp = cells.len() as u64 * side * side.div_ceil(64);
        if words_to_stamp > shape.cells() as u64 {
            overlay.sweep(view, cells);
        } else {
            overlay.stamp(view, cells);
        }
        overlay
    }

    /// Takes time in proportion to the footprints, whatever the map.
    fn stamp(&mut self, view: &View, cells: &[Cell]) {
        let shape = &view.shape;
        for (y, columns) in cells.iter().flat_map(|&cell| view.footprint.places_covering(cell)) {
            if shape.whole().rows().contains(&y) {
                let columns = [columns.start.max(0), columns.end.min(shape.width as i32)];
                let [first, end] = columns.map(|x| shape.node(Cell::new(x, y)) as usize);
                self.close(first, end);
            }
        }
    }

    /// Takes time in proportion to the map, whatever the footprints.
    fn sweep(&mut self, view: &View, cells: &[Cell]) {
        let shape = &view.shape;
        let mut taken = Plane::zeros(shape.nodes());
        cells.iter().for_each(|&cell| taken.set(shape.node(cell), true));
        let flag_free = |first, flags: &mut [u8]| {
            for (flag, node) in flags.iter_mut().zip(shape.node(first)..) {
                *flag = u8::from(!taken.get(node));
            }
        };
        view.footprint.fit(shape, shape.whole(), flag_free, |y, fits| {
            let mut first = shape.row(y).start;
            for run in fits.chunk_by(u8::eq) {
                if run[0] == 0 {
                    self.close(first, first + run.len());
                }
                first += run.len();
            }
        });
    }

    fn close(&mut self, mut first: usize, end: usize) {
        while first < end {
            let (word, count) = (first / 64, (end - first).min(64 - first % 64));
            let page = &mut self.directory[word / PAGE_WORDS];
            if *page == 0 {
                *page = self.pages.len() as u32;
                self.pages.push([0; PAGE_WORDS]);
            }
            self.pages[*page as usize][word % PAGE_WORDS] |=
                u64::MAX >> (64 - count) << (first % 64);
            first += count;
        }
    }

    #[inline]
    fn word(&self, word: usize) -> u64 {
        self.pages[self.directory[word / PAGE_WORDS] as usize][word % PAGE_WORDS]
    }

    #[inline]
    pub(super) fn closes(&self, node: u32) -> bool {
        self.word(node as usize / 64) >> (node % 64) & 1 != 0
    }

    /// A bit for each neighbour that is closed.
    #[inline]
    pub(super) fn around(&self, shape: &Shape, node: u32) -> u8 {
        let closes = |number| self.closes(shape.neighbour(node, Direction::new(number)));
        (0..8).fold(0, |bits, number| bits | u8::from(closes(number)) << number)
    }

    pub(super) fn laid_over(&self, open: &Plane) -> Plane {
        let mut rest = open.clone();
        (0..open.words()).for_each(|word| rest.set_word(word, open.word(word) & !self.word(word)));
        rest
    }
}
