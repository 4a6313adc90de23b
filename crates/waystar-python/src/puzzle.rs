//! Sliding puzzles.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use waystar::puzzle::{Board, Puzzle};
use waystar_request::puzzle::Request;

use crate::errors::{Result, invalid};
use crate::interrupt::on_workers;
use crate::keywords::Keywords;
use crate::outcome::{Report, report};

/// A goal, with the tables that lead to it.
#[pyclass(frozen, module = "waystar._waystar")]
pub struct NativePuzzle {
    puzzle: Puzzle,
    damage_told: AtomicUsize,
}

#[pymethods]
impl NativePuzzle {
    #[new]
    fn new(goal: &str) -> Result<Self> {
        Ok(Self { puzzle: Puzzle::new(goal.parse()?), damage_told: AtomicUsize::new(0) })
    }

    /// The usual goal for a board of this shape.
    #[staticmethod]
    fn ordered(board: &str) -> Result<String> {
        let board: Board = board.parse()?;
        Ok(Board::ordered(board.width(), board.height())?.to_string())
    }

    /// The files of tables that were found damaged since this was last asked.
    fn take_damaged(&self) -> Vec<PathBuf> {
        let mut damaged = self.puzzle.damaged_tables();
        let told = self.damage_told.fetch_max(damaged.len(), Ordering::Relaxed);
        damaged.split_off(told.min(damaged.len()))
    }

    fn solve<'py>(
        &self,
        start: &str,
        fast: bool,
        keywords: &Bound<'py, PyDict>,
    ) -> Result<Report<'py, u8>> {
        if let Some((name, _)) = keywords.iter().find(|(_, value)| fast && !value.is_none()) {
            return Err(invalid(format!("fast=True does not search, so it takes no {name}")));
        }
        let (py, mut keywords) = (keywords.py(), Keywords::new(keywords));
        let (start, options): (Board, _) = (start.parse()?, keywords.options()?);
        let trace = keywords.flag("trace")?;
        let threads = keywords.take("threads", "an integer")?;
        keywords.finish()?;

        let answer = on_workers(py, threads, |stop| {
            let request = Request { options: options.monitor(stop.monitor()), fast, trace };
            Ok(request.answer(&self.puzzle, &start)?)
        })?;
        report(py, &answer, |board| {
            let rows = board.tiles().chunks(board.width()).map(|row| PyTuple::new(py, row));
            Ok(PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)?.into_any())
        })
    }
}
