//! What the seeded property tests share.

use fastrand::Rng;

/// Runs `case` on seeds from 0, and `WAYSTAR_ROUNDS` times as many if that is set.
pub fn for_seeds(count: u64, case: impl Fn(&mut Rng)) {
    struct Seed(u64);
    impl Drop for Seed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    let rounds = std::env::var("WAYSTAR_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..count * rounds).map(Seed).for_each(|seed| case(&mut Rng::with_seed(seed.0)));
}

pub fn one_of<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}
