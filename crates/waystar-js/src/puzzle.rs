//! Sliding puzzles.

use std::cell::Cell;

use waystar::puzzle::{Board, Puzzle};
use waystar_request::Verdict;
use waystar_request::puzzle::Request;

use crate::bridge::{Give, List, Result, Settings, Value};
use crate::outcome::Report;

export!("others", "puzzle": solve);

thread_local! {
    /// It holds the tables that lead to its goal.
    static LAST: Cell<Option<Puzzle>> = const { Cell::new(None) };
}

fn solve([start, settings]: [Value; 2]) -> Result<Report> {
    let (start, mut settings) = (board(start, "the board")?, Settings::new(settings)?);
    let goal = settings.take("goal", board)?;
    let goal = goal.map_or_else(|| Board::ordered(start.width(), start.height()), Ok)?;
    let request = match settings.flag("fast")? {
        true => Request { fast: true, ..Request::default() },
        false => {
            Request { options: settings.options()?, fast: false, trace: settings.flag("trace")? }
        }
    };
    settings.finish()?;
    let puzzle =
        LAST.take().filter(|last| *last.goal() == goal).unwrap_or_else(|| Puzzle::new(goal));
    let answer = request.answer(&puzzle, &start);
    LAST.set(Some(puzzle));
    let waystar_request::Answer { outcome, trace } = answer?;
    Ok(Report::new(Verdict::of(&outcome))
        .with("path", List(outcome.best_path().iter().map(rows)))
        .with("moves", List(outcome.moves().unwrap_or_default().iter().copied()))
        .with_trace(trace, rows))
}

/// Text, or rows of numbers.
fn board(value: Value, name: &str) -> Result<Board> {
    if let Value::Text(text) = value {
        return Ok(text.parse()?);
    }
    let row = |row: Value| {
        let tiles = row.numbers("a board's rows")?.into_iter().map(|tile| tile.to_string());
        Ok(Vec::from_iter(tiles).join(" "))
    };
    Ok(value.list(name)?.into_iter().map(row).collect::<Result<Vec<_>>>()?.join("/").parse()?)
}

fn rows(board: &Board) -> impl Give + use<> {
    List(Vec::from_iter(board.tiles().chunks(board.width()).map(|row| List(row.to_vec()))))
}
