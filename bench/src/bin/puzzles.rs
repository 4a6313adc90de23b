//! Sliding puzzles. Every length is checked, and every time includes building or reading tables.
//!
//! Prepared tables go to `WAYSTAR_CACHE_DIR`, or else to the user's cache folder.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::{fs, thread};

use waystar::puzzle::{Board, Puzzle, read_lines};
use waystar_bench::{RUNS, Result, data_folder, is_selected, median, timed};

/// Boards with the lengths of their shortest solutions.
type Cases = Vec<(Board, u32)>;

fn cases(name: &str, length: Option<u32>) -> Result<Cases> {
    let path = data_folder()?.join("puzzles").join(name);
    let boards = read_lines(&fs::read(path.with_extension("txt"))?)?;
    let lengths: Vec<u32> = match length {
        Some(length) => vec![length; boards.len()],
        None => {
            let text = fs::read_to_string(path.with_extension("lengths"))?;
            text.split_whitespace().map(str::parse).collect::<std::result::Result<_, _>>()?
        }
    };
    Ok(boards.into_iter().map(|listed| listed.board).zip(lengths).collect())
}

/// The goal of the published boards, which has its blank first.
fn blank_first(side: u8) -> Result<Board> {
    Ok(Board::new(side.into(), side.into(), &(0..side * side).collect::<Vec<_>>())?)
}

/// Prints the time that a new puzzle takes for all of the boards.
fn measure(
    name: &str,
    cases: &[(Board, u32)],
    [threads, runs]: [usize; 2],
    new_puzzle: impl Fn() -> Result<Puzzle>,
) -> Result {
    let (mut times, expanded) = (Vec::new(), AtomicU64::new(0));
    for _ in 0..runs {
        let (puzzle, next) = (new_puzzle()?, AtomicUsize::new(0));
        let work = || {
            while let Some((board, length)) = cases.get(next.fetch_add(1, Relaxed)) {
                let solution = puzzle.find_path(board).expect("the board has the goal's shape");
                assert_eq!(solution.cost(), Some(*length), "{board}");
                assert_eq!(solution.path().and_then(<[_]>::last), Some(puzzle.goal()));
                expanded.fetch_add(solution.expanded(), Relaxed);
            }
        };
        let all = || thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
        times.push(timed(all).1);
    }
    let each = expanded.into_inner() / (runs * cases.len()) as u64;
    println!("| {name} | {threads} | {:.3} | {each} |", median(times));
    Ok(())
}

fn prepared(side: u8) -> Result<impl Fn() -> Result<Puzzle>> {
    let goal = blank_first(side)?;
    Puzzle::new(goal.clone()).prepare()?;
    Ok(move || Ok(Puzzle::new(goal.clone())))
}

fn fast() -> Result {
    println!("\n| `--fast`, 10 shuffled boards | mean moves | slowest, ms |\n|---|--:|--:|");
    for side in [4, 5, 8, 12, 16] {
        let puzzle = Puzzle::new(Board::ordered(side, side)?);
        let (mut moves, mut slowest) = (0, 0.0_f64);
        for seed in 0..10 {
            let (solution, time) = timed(|| puzzle.find_fast(&puzzle.goal().shuffled(seed)));
            let path = solution?.into_path().filter(|path| path.last() == Some(puzzle.goal()));
            moves += path.ok_or("a board was not solved")?.len() - 1;
            slowest = slowest.max(time);
        }
        println!("| {side}×{side} | {} | {:.0} |", moves / 10, slowest * 1e3);
    }
    Ok(())
}

fn main() -> Result {
    let (korf, cores) = (cases("korf100", None)?, thread::available_parallelism()?.get());
    println!("| boards | threads | seconds | expansions a board |\n|---|--:|--:|--:|");
    if is_selected("cold") {
        let folder = std::env::temp_dir().join(format!("waystar-bench-{}", std::process::id()));
        measure("Korf's 100, empty cache", &korf, [cores, RUNS], || {
            fs::create_dir_all(&folder).and_then(|()| fs::remove_dir_all(&folder))?;
            Ok(Puzzle::new(blank_first(4)?).with_cache_folder(Some(folder.clone())))
        })?;
        fs::remove_dir_all(&folder)?;
    }
    if is_selected("prepared") {
        measure("Korf's 100, prepared", &korf, [1, RUNS], prepared(4)?)?;
    }
    if is_selected("eighty") {
        let hardest = cases("fifteen-80", Some(80))?;
        let name = format!("the {} boards of 80 moves, prepared", hardest.len());
        measure(&name, &hardest, [1, 1], prepared(4)?)?;
    }
    if is_selected("twenty-four") {
        let all = cases("korf-felner50", None)?;
        for number in [38, 40] {
            let name = format!("twenty-four-puzzle {number}, prepared");
            measure(&name, &all[number - 1..number], [1, RUNS], prepared(5)?)?;
        }
    }
    if is_selected("fast") {
        fast()?;
    }
    Ok(())
}
