//! `waystar puzzle solve`

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;
use waystar::puzzle::{Board, Puzzle, Solution};
use waystar::{Monitor, Reason};
use waystar_request::Verdict;
use waystar_request::puzzle::Request;

use super::gallery::{Exhibit, Gallery};
use super::tracer::Tracer;
use super::{Puzzles, SEARCH_FLAGS, input, size, watch};
use crate::exit::Exit;
use crate::failure::Result;
use crate::output::{self, STRONG, Stdout};
use crate::search_flags::SearchFlags;
use crate::summary::Summary;
use crate::{json, numbers};

const AFTER_HELP: &str = "\
A board is rows of numbers, between / or on lines of their own, with _ or 0 as the blank.
With no BOARD, standard input holds the start and, after an empty line, optionally the goal.

Examples:
  waystar puzzle solve 867/254/3_1
  waystar puzzle solve 283/164/7_5 --goal 123/8_4/765 --heuristic misplaced --trace
  waystar puzzle generate --width 8 --height 8 | waystar puzzle solve --fast";

/// A solution with more tiles than this on all of its boards together shows its ends only.
const MOST_TILES_SHOWN: usize = 4000;

/// Find the fewest moves from a board to the goal
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Command {
    /// The board, such as "1 2 3 / 4 _ 6 / 7 5 8", or a file that holds it
    #[arg(value_name = "BOARD")]
    board: Vec<String>,

    /// The board to reach, or a file that holds it [default: 1, 2, … with the blank last]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,

    /// Solve any board at once, though not in the fewest moves
    #[arg(long, conflicts_with_all = SEARCH_FLAGS, conflicts_with = "trace")]
    fast: bool,

    /// Print each board that is expanded, with g, h and f
    #[arg(long)]
    trace: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: SearchFlags<Puzzles>,
}

/// What a puzzle's JSON result has in place of a path.
#[derive(Serialize)]
pub struct Details<'a> {
    moves: &'a [u8],
}

impl<'a> Details<'a> {
    pub fn of(solution: &'a Solution) -> Self {
        Self { moves: solution.moves().unwrap_or_default() }
    }
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        // A board that was typed without quotes arrives as many arguments.
        let board = (!self.board.is_empty()).then(|| self.board.join(" "));
        let (start, goal) = input::start_and_goal(board.as_deref(), self.goal.as_deref())?;
        let puzzle = Puzzle::new(goal);
        let mut out = if self.json { Stdout::for_programs() } else { Stdout::for_people() };
        let mut tracer = Tracer::new(self.json);

        let started = Instant::now();
        let solution = if self.trace {
            self.run_traced(&puzzle, &start, &mut tracer, &mut out)?
        } else {
            let options = self.search.options().monitor(watch::monitor(None));
            let request = Request { options, fast: self.fast, trace: false };
            request.answer(&puzzle, &start).map_err(|error| self.search.explain(error))?.outcome
        };
        let (time, verdict) = (started.elapsed(), Verdict::of(&solution));
        super::note_damage(&puzzle, super::WITHOUT_TABLE);

        let result = json::result(&verdict, Details::of(&solution));
        match (self.json, self.trace) {
            (true, true) => tracer.finish_with(&mut out, &result)?,
            (true, false) => json::write_line(&mut out, &result)?,
            (false, _) => {
                tracer.finish(&mut out)?;
                if self.trace && verdict.reason.is_none() {
                    writeln!(out, "{STRONG}Solution{STRONG:#}\n")?;
                }
                draw(&mut out, &start, puzzle.goal(), &solution)?;
                write!(out, "{}", summary(&start, &solution, time))?;
            }
        }
        out.flush()?;
        Ok(verdict.status.into())
    }

    fn run_traced(
        &self,
        puzzle: &Puzzle,
        start: &Board,
        tracer: &mut Tracer,
        out: &mut Stdout,
    ) -> Result<Solution> {
        let is_unread = Arc::new(AtomicBool::new(false));
        let flag = is_unread.clone();
        let monitor = Monitor::new().cancel_when(move || flag.load(Ordering::Relaxed));
        let mut written = Ok(());
        let query = puzzle.query(start).options(&self.search.options().monitor(monitor));
        let solution = query.run_observed(|step| {
            if written.is_ok() {
                written = tracer.step(out, step);
            }
            is_unread.store(out.is_closed(), Ordering::Relaxed);
        });
        written?;
        solution.map_err(|error| self.search.explain(error))
    }
}

/// The boards of the solution; or, if there are none or too many, the start and the goal.
fn draw(out: &mut Stdout, start: &Board, goal: &Board, solution: &Solution) -> io::Result<()> {
    let (boards, moves) = (solution.path().unwrap_or_default(), Details::of(solution).moves);
    let exhibit = |caption: String, board: &Board, moved| Exhibit {
        caption: vec![caption],
        board: board.clone(),
        moved,
    };
    let is_whole = (1..=MOST_TILES_SHOWN).contains(&(boards.len() * start.tiles().len()));
    let widest = format!("{}: slide {}", moves.len(), start.tiles().len() - 1).len();
    let mut gallery = Gallery::new(if is_whole { widest } else { 0 });
    gallery.add(out, exhibit("start".to_owned(), start, None))?;
    if is_whole {
        for (step, (board, &tile)) in (1..).zip(boards[1..].iter().zip(moves)) {
            gallery.add(out, exhibit(format!("{step}: slide {tile}"), board, Some(tile)))?;
        }
    } else {
        gallery.add(out, exhibit("goal".to_owned(), goal, None))?;
    }
    gallery.finish(out)
}

fn summary(start: &Board, solution: &Solution, time: Duration) -> Summary {
    let (mut summary, verdict) = (Summary::new(), Verdict::of(solution));
    summary.fact("board", size(start));
    if let Some(moves) = solution.moves() {
        let count = numbers::counted(moves.len() as u64, "move", "moves");
        let claim = if verdict.optimal { ", the fewest there are" } else { "" };
        summary.fact("cost", format!("{STRONG}{count}{STRONG:#}{claim}"));
        if !moves.is_empty() {
            summary.fact("slide", wrapped(moves));
        }
    }
    summary.search(&verdict, time);
    match verdict.reason {
        None if !verdict.optimal => summary.warn("This solution may not be the shortest."),
        Some(Reason::Disconnected) => summary.warn(
            "There is no solution: the board has the wrong parity. Sliding reaches only half of\n\
             all arrangements, and the goal is in the other half. Swapping any two tiles mends that.",
        ),
        Some(Reason::Memory) => summary.warn(
            "The search stopped at --max-memory. There is a solution: --algorithm idastar needs\n\
             almost no memory, and --fast answers at once.",
        ),
        _ => &mut summary,
    };
    summary
}

/// The tiles, in lines that fit beside the summary's labels.
fn wrapped(moves: &[u8]) -> String {
    const INDENT: &str = "        ";
    let (room, mut text, mut used) = (output::width() - INDENT.len(), String::new(), 0);
    for tile in moves.iter().map(u8::to_string) {
        if used + 1 + tile.len() > room {
            text.extend(["\n", INDENT]);
            used = 0;
        } else if used > 0 {
            text.push(' ');
            used += 1;
        }
        text.push_str(&tile);
        used += tile.len();
    }
    text
}
