//! `waystar puzzle prepare`

use std::io::Write;
use std::time::Instant;

use clap::Args;
use indicatif::DecimalBytes;
use serde_json::json;
use waystar::ErrorKind;
use waystar::puzzle::Puzzle;

use super::{GoalFlags, size};
use crate::exit::Exit;
use crate::failure::{Failure, Result};
use crate::output::{self, Stdout};
use crate::progress::Bar;
use crate::summary::Summary;
use crate::{files, interrupt, json, numbers};

const AFTER_HELP: &str = "\
The tables go to WAYSTAR_CACHE_DIR, or else to your cache folder, and are used from then on.

Example:
  waystar puzzle prepare --width 4 --height 4";

/// Build large pattern databases, for faster solving
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Command {
    #[command(flatten)]
    goal: GoalFlags,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let puzzle = Puzzle::new(self.goal.board()?);
        let bytes = puzzle.prepared_bytes().map_err(|error| {
            Failure::from(error).remedy("waystar puzzle solve --fast takes boards of any size")
        })?;
        let (board, folder) = (size(puzzle.goal()), puzzle.cache_folder().map(files::name));
        output::note(format!("the tables for this {board} goal take {}", DecimalBytes(bytes)));

        let started = Instant::now();
        let bar = Bar::new();
        let monitor = bar.monitor().cancel_when(|| interrupt::check().is_err());
        interrupt::postponed(|| puzzle.prepare_with(&monitor)).map_err(|error| {
            match error.kind() {
                ErrorKind::Io => {
                    Failure::from(error).remedy("name another folder in WAYSTAR_CACHE_DIR")
                }
                _ => error.into(),
            }
        })?;
        drop(bar);
        super::note_damage(&puzzle, "it is built again");

        if self.json {
            let time = started.elapsed().as_secs_f64() * 1e3;
            json::print(&json!({ "bytes": bytes, "folder": folder, "prepare_ms": time }))?;
            return Ok(Exit::Success);
        }
        let mut summary = Summary::new();
        let time = numbers::time(started.elapsed());
        summary.fact("board", board).fact("tables", format!("{}, {time}", DecimalBytes(bytes)));
        match folder {
            Some(folder) => summary.fact("folder", folder),
            None => {
                summary.warn("Nothing was kept: a search builds these tables as it needs them.")
            }
        };
        let mut out = Stdout::for_people();
        write!(out, "{summary}")?;
        out.flush()?;
        Ok(Exit::Success)
    }
}
