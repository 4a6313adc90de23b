//! Sorts a stack of pancakes in the fewest flips: A* in one call, with plain functions.
//!
//! Run it with `cargo run --release -p waystar-manual --example pancakes`.

/// The sizes of the pancakes from the top down, from 0.
pub type Stack<const N: usize> = [u8; N];

/// A spatula goes under two or more pancakes and turns them over, at a cost of 1.
pub fn flips<const N: usize>(&stack: &Stack<N>) -> impl Iterator<Item = (Stack<N>, u32)> + use<N> {
    (2..=N).map(move |lifted| {
        let mut flipped = stack;
        flipped[..lifted].reverse();
        (flipped, 1)
    })
}

/// The neighbours that are not next in size, with the plate as the largest. A flip parts only one
/// pair, so this never overestimates (Helmert, 2010).
pub fn gaps<const N: usize>(stack: &Stack<N>) -> u32 {
    let within = stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) != 1).count();
    within as u32 + u32::from(usize::from(stack[N - 1]) != N - 1)
}

fn main() -> Result<(), waystar::Error> {
    let start = [6, 11, 2, 9, 0, 13, 4, 8, 1, 12, 5, 10, 3, 7];
    let outcome = waystar::astar(start, flips, gaps, |stack| stack.is_sorted())?;
    for stack in outcome.path().unwrap_or_default() {
        println!("{stack:2?}");
    }
    if let Some(flips) = outcome.cost() {
        println!("{flips} flips, after {} expansions", outcome.expanded());
    }
    Ok(())
}
