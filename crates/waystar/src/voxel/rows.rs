//! Which of three steps into a row find a cheaper way: one vector where the processor has them.
//!
//! On `data/voxel`'s clouds a search is about 1.5 times as fast with the vectors as without.

/// What a step from one voxel costs besides the weight of the voxel that it enters.
#[derive(Clone, Copy)]
pub(super) struct Outset {
    pub cost: u32,
    /// Added to each weight. The sum stays below 2¹⁵, as each length does.
    pub weight: u32,
}

/// A bit for each of the first three lanes in which the step undercuts the known cost.
#[inline(always)]
pub(super) fn improving(from: Outset, lengths: [u32; 4], weights: [u8; 4], known: [u32; 4]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the compiler makes no vector of the portable twin")]
    // SAFETY: every x86-64 processor has SSE2.
    return unsafe { with_sse2(from, lengths, weights, known) };
    #[cfg(not(target_arch = "x86_64"))]
    portable(from, lengths, weights, known)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "sse2")]
#[inline]
fn with_sse2(from: Outset, lengths: [u32; 4], weights: [u8; 4], known: [u32; 4]) -> u32 {
    use std::arch::x86_64::*;
    let (zero, sign) = (_mm_setzero_si128(), _mm_set1_epi32(i32::MIN));
    let weights = _mm_unpacklo_epi16(
        _mm_unpacklo_epi8(_mm_cvtsi32_si128(i32::from_le_bytes(weights)), zero),
        zero,
    );
    let steps = _mm_madd_epi16(
        _mm_add_epi32(weights, _mm_set1_epi32(from.weight as i32)),
        bytemuck::cast(lengths),
    );
    // Only signed numbers can be compared, so both sides have their sign flipped.
    let costs = _mm_add_epi32(steps, _mm_set1_epi32(from.cost as i32 ^ i32::MIN));
    _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpgt_epi32(
        _mm_xor_si128(bytemuck::cast(known), sign),
        costs,
    ))) as u32
        & 7
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn portable(from: Outset, lengths: [u32; 4], weights: [u8; 4], known: [u32; 4]) -> u32 {
    let cost = |lane: usize| from.cost + lengths[lane] * (u32::from(weights[lane]) + from.weight);
    (0..3).map(|lane| u32::from(cost(lane) < known[lane]) << lane).sum()
}

#[test]
fn the_twins_agree() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let from = Outset { cost: random.u32(..1 << 30), weight: random.u32(..256) };
        let (lengths, weights) =
            ([(); 4].map(|()| random.u32(..1 << 15)), [(); 4].map(|()| random.u8(..)));
        let known = [(); 4].map(|()| {
            if random.bool() { random.u32(..) } else { from.cost + random.u32(..1 << 23) }
        });
        assert_eq!(
            improving(from, lengths, weights, known),
            portable(from, lengths, weights, known)
        );
    }
}
