//! Which places are connected, for a lattice whose steps follow no pattern.

use super::step::{Sink, Step};

/// A union-find forest of places. Edits only join its trees, so labels may err towards "connected".
#[derive(Clone, Debug)]
pub(crate) struct Forest {
    parents: Vec<u32>,
    pub is_doubtful: bool,
}

/// Joins a place to the other end of each step that it is given.
pub(crate) struct Joining<'a> {
    forest: &'a mut Forest,
    root: u32,
}

impl Forest {
    /// `steps` gives those out of each of the `open` places.
    pub(crate) fn new(
        places: usize,
        open: impl Iterator<Item = u32>,
        steps: impl Fn(u32, &mut Joining),
    ) -> Self {
        let mut forest = Self { parents: (0..places as u32).collect(), is_doubtful: false };
        open.for_each(|place| steps(place, &mut forest.joining(place)));
        for place in 0..places as u32 {
            forest.parents[place as usize] = forest.root(place);
        }
        forest
    }

    #[inline]
    pub(crate) fn joining(&mut self, place: u32) -> Joining<'_> {
        Joining { root: self.root(place), forest: self }
    }

    #[inline]
    pub(crate) fn label(&self, mut place: u32) -> u32 {
        while self.parents[place as usize] != place {
            place = self.parents[place as usize];
        }
        place
    }

    /// Like [`label`](Self::label), and halves the way there.
    #[inline]
    fn root(&mut self, mut place: u32) -> u32 {
        while self.parents[place as usize] != place {
            let grandparent = self.parents[self.parents[place as usize] as usize];
            (self.parents[place as usize], place) = (grandparent, grandparent);
        }
        place
    }
}

impl Sink for Joining<'_> {
    #[inline(always)]
    fn wants(&self, node: u32) -> bool {
        self.forest.parents[node as usize] != self.root
    }

    #[inline(always)]
    fn take(&mut self, step: Step) {
        // A scrambled order keeps the trees shallow, in whatever order cells are joined.
        let rank = |place: u32| place.wrapping_mul(0x9e37_79b1);
        let other = self.forest.root(step.node);
        let [lower, upper] =
            if rank(other) < rank(self.root) { [other, self.root] } else { [self.root, other] };
        (self.forest.parents[lower as usize], self.root) = (upper, upper);
    }
}
