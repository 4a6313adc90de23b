//! Waystar and the `pathfinding` crate on three state spaces, with the same closures.

use std::hash::Hash;

use pathfinding::prelude as peer;
use waystar_bench::heap::{Counting, peak_of};
use waystar_bench::{RUNS, Result, geometric_mean, is_selected, median, timed};

#[expect(dead_code, reason = "its main is not called")]
#[path = "../../../examples/pancakes.rs"]
mod pancakes;
#[expect(dead_code, reason = "its main is not called")]
#[path = "../../../examples/racetrack.rs"]
mod racetrack;

/// Gives the cost of a cheapest path from a start.
type Solver<'a, Start> = &'a dyn Fn(&Start) -> Option<u32>;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Prints one row, and gives how many times faster Waystar is. Each solver returns a cost.
fn compare<Start>(name: &str, starts: &[Start], solvers: [Solver<Start>; 2]) -> Result<f64> {
    let (mut times, mut peaks) = ([Vec::new(), Vec::new()], [0.0; 2]);
    for _ in 0..RUNS {
        let [ours, theirs] = [0, 1].map(|who| {
            let ((costs, time), peak) =
                peak_of(|| timed(|| starts.iter().map(solvers[who]).collect::<Vec<_>>()));
            times[who].push(time * 1e3);
            peaks[who] = peak as f64 / 1e6;
            costs
        });
        if ours != theirs || ours.contains(&None) {
            return Err(format!("{name}: the costs are {ours:?} and {theirs:?}").into());
        }
    }
    let [ours, theirs] = times.map(median);
    let ([our_peak, their_peak], ratio) = (peaks, theirs / ours);
    println!(
        "| {name} | {theirs:.0} | {ours:.0} | {ratio:.2}× | {their_peak:.2} | {our_peak:.2} |"
    );
    Ok(ratio)
}

fn astar<State: Clone + Eq + Hash, Steps: IntoIterator<Item = (State, u32)>>(
    name: &str,
    starts: &[State],
    next: impl Fn(&State) -> Steps,
    estimate: impl Fn(&State) -> u32,
    is_goal: impl Fn(&State) -> bool,
) -> Result<f64> {
    let ours =
        |start: &State| waystar::astar(start.clone(), &next, &estimate, &is_goal).ok()?.cost();
    let theirs = |start: &State| Some(peer::astar(start, &next, &estimate, &is_goal)?.1);
    compare(name, starts, [&ours, &theirs])
}

/// A linear congruential generator of numbers below a bound.
fn random() -> impl FnMut(usize) -> usize {
    let mut state = 1_u64;
    move |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    }
}

fn stacks<const N: usize>(count: usize) -> Vec<[u8; N]> {
    let mut below = random();
    let shuffled = |_| {
        let mut stack = std::array::from_fn(|size| size as u8);
        (1..N).for_each(|last| stack.swap(last, below(last + 1)));
        stack
    };
    (0..count).map(shuffled).collect()
}

fn pancake_stacks<const N: usize>(count: usize) -> Result<f64> {
    let name = format!("A*, {count} stacks of {N} pancakes");
    astar(&name, &stacks::<N>(count), pancakes::flips, pancakes::gaps, |stack| stack.is_sorted())
}

fn race() -> Result<f64> {
    const SIDE: usize = 200;
    let mut below = random();
    let mut rows = vec![vec![b'#'; SIDE]; SIDE];
    for row in &mut rows[1..SIDE - 1] {
        row[1..SIDE - 1].fill_with(|| if below(8) == 0 { b'#' } else { b' ' });
    }
    let places = [[5, 5], [100, 9], [7, 150], [190, 190]];
    places.iter().for_each(|&[column, row]| rows[row as usize][column as usize] = b' ');
    let track = racetrack::Track { rows, finish: places[3] };
    let starts = [0, 1, 2].map(|at| racetrack::Car { place: places[at], velocity: [0, 0] });
    let next = |&car: &_| track.drive(car).map(|(car, _, cost)| (car, cost));
    let name = "A*, 3 races on a 200×200 track";
    astar(name, &starts, next, |car| track.least_cost(car), |car| track.is_parked(car))
}

/// The towers of Hanoi on four pegs, each peg a set of discs.
type Pegs = [u16; 4];
const TOWER: u16 = (1 << 10) - 1;

fn disc_moves(&pegs: &Pegs) -> impl Iterator<Item = (Pegs, u32)> + use<> {
    (0..16).filter_map(move |choice| {
        let (from, to) = (choice / 4, choice % 4);
        (pegs[from].trailing_zeros() < pegs[to].trailing_zeros()).then(|| {
            let (mut after, disc) = (pegs, pegs[from] & pegs[from].wrapping_neg());
            (after[from], after[to]) = (pegs[from] ^ disc, pegs[to] ^ disc);
            (after, 1)
        })
    })
}

fn is_moved(pegs: &Pegs) -> bool {
    pegs[3] == TOWER
}

fn hanoi() -> Result<f64> {
    let away = |pegs: &Pegs| (TOWER ^ pegs[3]).count_ones();
    astar("A*, Hanoi with 4 pegs and 10 discs", &[[TOWER, 0, 0, 0]], disc_moves, away, is_moved)
}

fn other_algorithms() -> Result {
    let starts = [[TOWER, 0, 0, 0]];
    let ours = |&start: &Pegs| waystar::dijkstra(start, disc_moves, is_moved).ok()?.cost();
    let theirs = |start: &Pegs| Some(peer::dijkstra(start, disc_moves, is_moved)?.1);
    compare("Dijkstra, the same Hanoi", &starts, [&ours, &theirs])?;

    let next = |pegs: &Pegs| disc_moves(pegs).map(|(after, _)| after);
    let ours = |&start: &Pegs| waystar::bfs(start, next, is_moved).ok()?.cost();
    let theirs = |start: &Pegs| Some(peer::bfs(start, next, is_moved)?.len() as u32 - 1);
    compare("breadth-first, the same Hanoi", &starts, [&ours, &theirs])?;

    let (flips, gaps, is_sorted) =
        (pancakes::flips, pancakes::gaps, |it: &[u8; 24]| it.is_sorted());
    let ours = |&start: &_| waystar::idastar(start, flips, gaps, is_sorted).ok()?.cost();
    let theirs = |start: &_| Some(peer::idastar(start, flips, gaps, is_sorted)?.1);
    compare("IDA*, 100 stacks of 24 pancakes", &stacks(100), [&ours, &theirs]).map(drop)
}

fn main() -> Result {
    println!("| search | pathfinding, ms | Waystar, ms | ratio | pathfinding, MB | Waystar, MB |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut ratios = Vec::new();
    let pancakes = || pancake_stacks::<24>(100);
    for (name, case) in [("pancakes", pancakes as fn() -> _), ("race", race), ("hanoi", hanoi)] {
        if is_selected(name) {
            ratios.push(case()?);
        }
    }
    if is_selected("others") {
        pancake_stacks::<8>(20_000)?;
        other_algorithms()?;
    }
    if ratios.len() == 3 {
        println!("\nThe first three: {:.2}× (target 1.5×)", geometric_mean(&ratios));
    }
    Ok(())
}
