//! The flood that measures a landmark's table, with no branch on which neighbours improve.

use super::buffer::Buffer;
use super::waves::WAVE;
use crate::grid::view::tolls::Tolls;
use crate::grid::view::{View, WholeSteps};
use crate::search::best_first::{Entry, OpenList};
use crate::search::ring::Ring;

/// No step stays within a bucket of `queue`, so the cells of one can be taken in any order.
#[inline(never)]
pub(super) fn lower(
    view: &View,
    steps: WholeSteps,
    tolls: impl Tolls,
    table: &mut [u32],
    queue: &mut Ring<u32>,
    allowance: u64,
) -> u64 {
    let (stride, [straight, diagonal]) = (view.shape.stride, [steps.straight, steps.diagonal]);
    let (mut wave, mut lowered) =
        (Buffer::<[u32; 2], WAVE>::new(), Buffer::<_, { 8 * WAVE }>::new());
    let mut work = 0;
    while work < allowance
        && let Some(first) = queue.pop()
    {
        let tied = std::iter::from_fn(|| queue.pop_tied());
        for Entry { priority, node, .. } in [first].into_iter().chain(tied.take(WAVE - 1)) {
            wave.push_if([node, priority], table[node as usize] == priority);
        }
        for &mut [place, here] in wave.take() {
            work += 1;
            let closed = u32::from(!view.moves_from(place));
            // A step's number is its bit among the moves, and 8 stands for none.
            let mut relax = std::convert::identity(
                #[inline(always)]
                |middle: u32, lengths: [u32; 3], numbers: [u32; 3]| {
                    let known = &mut table[middle as usize - 1..][..3];
                    let tolls = tolls.to_three(place, middle - 1);
                    for index in 0..3 {
                        if numbers[index] < 8 {
                            let barred = (closed >> numbers[index] & 1).wrapping_neg();
                            let cost = (here + lengths[index] * tolls[index]) | barred;
                            lowered.push_if([middle - 1 + index as u32, cost], cost < known[index]);
                            known[index] = cost.min(known[index]);
                        }
                    }
                },
            );
            relax(place - stride, [diagonal, straight, diagonal], [4, 0, 7]);
            relax(place, [straight; 3], [1, 8, 3]);
            relax(place + stride, [diagonal, straight, diagonal], [5, 2, 6]);
        }
        lowered.retain(|[node, cost]| table[node as usize] == cost);
        for &mut [node, priority] in lowered.take() {
            queue.push(Entry { priority, cost: 0, node });
        }
    }
    work
}
