//! Boards from arguments, files, standard input and the keyboard.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;

use waystar::puzzle::{Board, ListedBoard, read_paragraphs};

use crate::failure::{Context, Failure, Result};
use crate::{files, output};

/// The value of `--goal`.
pub fn goal(argument: Option<&str>) -> Result<Option<Board>> {
    let Some(argument) = argument else { return Ok(None) };
    match boards(argument).at("--goal")? {
        (goal, None) => Ok(Some(goal)),
        (_, Some(_)) => Err(Failure::new("the file holds two boards; expected one")).at("--goal"),
    }
}

/// The start and the goal of `solve`. The flag wins over a goal that comes with the start.
pub fn start_and_goal(start: Option<&str>, goal_flag: Option<&str>) -> Result<(Board, Board)> {
    let flagged = goal(goal_flag)?;
    let (start, listed) = match start {
        None if io::stdin().is_terminal() => ask(flagged.is_none())?,
        argument => boards(argument.unwrap_or("-"))?,
    };
    let usual = Board::ordered(start.width(), start.height())?;
    Ok((start, flagged.or(listed).unwrap_or(usual)))
}

/// The board that an argument spells out, or the one or two in the file that it names.
fn boards(argument: &str) -> Result<(Board, Option<Board>)> {
    let path = Path::new(argument);
    let looks_like_name = argument.contains(char::is_alphabetic) && !argument.contains(' ');
    match argument.parse() {
        Ok(board) => return Ok((board, None)),
        Err(_) if files::is_standard_input(path) || path.exists() => {}
        Err(error) if looks_like_name => {
            return Err(Failure::new(format!("there is no such file, and as a board, {error}")))
                .in_file(path);
        }
        Err(error) => return Err(error.into()),
    }
    let mut boards = read_paragraphs(&files::read(path)?).in_file(path)?.into_iter();
    match (boards.next(), boards.next(), boards.next()) {
        (Some(first), second, None) => Ok((first.board, second.map(|listed| listed.board))),
        (None, ..) => {
            Err(Failure::new("there is no board").remedy("write one as \"1 2 3 / 4 5 6 / 7 _ 8\""))
                .in_file(path)
        }
        (.., Some(ListedBoard { line, .. })) => {
            Err(Failure::new(format!("line {line}: a third board follows the start and the goal"))
                .remedy("waystar puzzle batch solves many boards"))
            .in_file(path)
        }
    }
}

fn ask(wants_goal: bool) -> Result<(Board, Option<Board>)> {
    let keyboard = &mut io::stdin().lock();
    let start =
        prompt(keyboard, "Start: type its rows with _ as the blank, and then an empty line.")?;
    let start = start.ok_or_else(|| Failure::new("no board was typed"))?;
    let question = "Goal: the same, or only an empty line for 1, 2, … with the blank last.";
    Ok((start, if wants_goal { prompt(keyboard, question)? } else { None }))
}

/// Asks until the answer is a board or nothing.
fn prompt(keyboard: &mut impl BufRead, question: &str) -> Result<Option<Board>> {
    loop {
        let _ = writeln!(io::stderr(), "{question}");
        let mut rows = Vec::new();
        for line in keyboard.lines() {
            let line = line.at("standard input")?;
            if line.trim().is_empty() {
                break;
            }
            rows.push(line);
        }
        if rows.is_empty() {
            return Ok(None);
        }
        match rows.join("/").parse() {
            Ok(board) => return Ok(Some(board)),
            Err(error) => output::tell(output::BAD, "error", &error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::prompt;

    #[test]
    fn a_mistyped_board_is_asked_for_again() {
        let keyboard = &mut &b"1 2\n2 _\n\n1 2\n_ 3\n\n\n"[..];
        assert_eq!(prompt(keyboard, "").unwrap(), "12/_3".parse().ok());
        assert_eq!(prompt(keyboard, "").unwrap(), None);
    }
}
