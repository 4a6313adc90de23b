//! Many queries on many threads, with the results streamed in the order of the queries.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::sync::{Condvar, Mutex};

use clap::Args;
use serde::Serialize;
use waystar::{Queries, QueryRow, Reason};
use waystar_request::Verdict;

use crate::exit::Exit;
use crate::failure::{Failure, Result};
use crate::json;
use crate::output::Stdout;
use crate::progress::Bar;
use crate::workers;

/// What follows a query's own columns in the CSV.
const RESULT_COLUMNS: [&str; 4] = ["status", "reason", "cost", "expanded"];

/// Threads wait once this many bytes of results are held up behind a slow query.
const BACKLOG_BYTES: usize = 32 << 20;
const NO_PANIC: &str = "no worker panics";

#[derive(Args)]
pub struct BatchFlags {
    /// How many threads answer the queries [default: one for each core]
    #[arg(long, value_name = "N", value_parser = workers::thread_count)]
    pub threads: Option<usize>,

    /// Print a JSON result on each line, in place of CSV
    #[arg(long)]
    pub json: bool,
}

/// Where a worker writes its results.
pub enum Rows {
    Json(Vec<u8>),
    Csv(Box<csv::Writer<Vec<u8>>>),
}

impl Rows {
    /// Adds a result: `query` goes into CSV only, and `details` (see [`json::result`]) into JSON.
    pub fn push(
        &mut self,
        query: &[&str],
        verdict: &Verdict,
        details: impl Serialize,
    ) -> Result<()> {
        match self {
            Self::Json(bytes) => json::write_line(bytes, &json::result(verdict, details))?,
            Self::Csv(table) => write_row(table, query, verdict).map_err(Failure::new)?,
        }
        Ok(())
    }

    fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Json(bytes) => bytes,
            Self::Csv(table) => table.into_inner().expect("writing to memory cannot fail"),
        }
    }
}

fn write_row(
    table: &mut csv::Writer<Vec<u8>>,
    query: &[&str],
    verdict: &Verdict,
) -> csv::Result<()> {
    query.iter().try_for_each(|text| write_text(table, text))?;
    table.write_record([
        verdict.status.name(),
        verdict.reason.map_or("", Reason::name),
        &verdict.cost.map_or_else(String::new, |cost| cost.to_string()),
        &verdict.expanded.to_string(),
    ])
}

fn header(columns: &[&str]) -> csv::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    columns.iter().try_for_each(|name| write_text(&mut table, name))?;
    table.write_record(RESULT_COLUMNS)?;
    Ok(Rows::Csv(Box::new(table)).into_bytes())
}

fn write_text(table: &mut csv::Writer<Vec<u8>>, text: &str) -> csv::Result<()> {
    match looks_like_formula(text) {
        true => table.write_field(format!("'{text}")),
        false => table.write_field(text),
    }
}

/// Whether a spreadsheet would compute this text. A leading apostrophe stops that.
fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r'])
        && !text.parse::<f64>().is_ok_and(f64::is_finite)
}

/// [`run`] for a file of queries. `answer` is also given the fields that its row is to repeat.
pub fn run_file<State: Clone + Sync>(
    flags: &BatchFlags,
    queries: &Queries<State>,
    answer: impl Fn(&QueryRow<State>, &[&str], &mut Rows) -> Result<()> + Sync,
) -> Result<Exit> {
    // Earlier results that are given as queries are replaced, not repeated.
    fn kept<'a>(names: &[String], fields: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let is_kept = |name: &String| !RESULT_COLUMNS.contains(&name.as_str());
        fields.zip(names).filter_map(|(field, name)| is_kept(name).then_some(field)).collect()
    }
    let names = queries.columns();
    run(flags, &kept(names, names.iter().map(String::as_str)), queries.rows(), |row, rows| {
        let fields = if flags.json { Vec::new() } else { kept(names, row.fields()) };
        answer(row, &fields, rows)
    })
}

/// Calls `answer` for every query, which pushes one row. `columns` head the queries' own columns.
///
/// The first failure, in the order of the queries, ends the batch after the results before it.
pub fn run<Query: Sync>(
    flags: &BatchFlags,
    columns: &[&str],
    queries: &[Query],
    answer: impl Fn(&Query, &mut Rows) -> Result<()> + Sync,
) -> Result<Exit> {
    let header = header(columns).map_err(Failure::new)?;
    let printer = Mutex::new(Printer::new((!flags.json).then_some(header)));
    let printed = Condvar::new();
    // Results that scroll by on the terminal are their own sign of progress.
    let bar = if io::stdout().is_terminal() { Bar::hidden() } else { Bar::new() };

    workers::share(queries.len(), flags.threads.unwrap_or_else(workers::cores), |range| {
        let mut rows = match flags.json {
            true => Rows::Json(Vec::new()),
            false => Rows::Csv(Box::new(csv::Writer::from_writer(Vec::new()))),
        };
        let result = queries[range.clone()].iter().try_for_each(|query| answer(query, &mut rows));
        let piece = Piece { end: range.end, bytes: rows.into_bytes(), result };

        let mut printer = printer.lock().expect(NO_PANIC);
        printer.accept(range.start, piece);
        bar.update("answering", printer.next as u64, queries.len() as u64);
        printed.notify_all();
        let held_up = |printer: &mut Printer| printer.is_open() && printer.backlog > BACKLOG_BYTES;
        printed.wait_while(printer, held_up).expect(NO_PANIC).is_open()
    });

    let mut printer = printer.into_inner().expect(NO_PANIC);
    match printer.failure.take() {
        Some(failure) => Err(failure),
        None => printer.print(&[]).map(|()| Exit::Success),
    }
}

/// The results of a range of queries, up to the first that failed.
struct Piece {
    end: usize,
    bytes: Vec<u8>,
    result: Result<()>,
}

/// Puts pieces back in order.
struct Printer {
    out: Stdout,
    /// Held back until there is a result, so that a refused batch prints nothing.
    header: Option<Vec<u8>>,
    /// The first query whose result is not printed yet.
    next: usize,
    waiting: BTreeMap<usize, Piece>,
    backlog: usize,
    failure: Option<Failure>,
}

impl Printer {
    fn new(header: Option<Vec<u8>>) -> Self {
        let out = Stdout::for_programs();
        Self { out, header, next: 0, waiting: BTreeMap::new(), backlog: 0, failure: None }
    }

    fn is_open(&self) -> bool {
        self.failure.is_none() && !self.out.is_closed()
    }

    fn accept(&mut self, start: usize, piece: Piece) {
        self.backlog += piece.bytes.len();
        self.waiting.insert(start, piece);
        while self.is_open()
            && let Some(piece) = self.waiting.remove(&self.next)
        {
            self.backlog -= piece.bytes.len();
            self.next = piece.end;
            let written = if piece.bytes.is_empty() { Ok(()) } else { self.print(&piece.bytes) };
            self.failure = written.and(piece.result).err();
        }
    }

    fn print(&mut self, bytes: &[u8]) -> Result<()> {
        if let Some(header) = self.header.take() {
            self.out.write_all(&header)?;
        }
        self.out.write_all(bytes)?;
        Ok(self.out.flush()?)
    }
}

#[cfg(test)]
mod tests {
    use super::looks_like_formula;

    #[test]
    fn formulas_are_told_from_negative_ids() {
        for text in ["=1+1", "@home", "-2+3", "+x", "-inf"] {
            assert!(looks_like_formula(text), "{text}");
        }
        for text in ["-17", "a=b", "Porto", ""] {
            assert!(!looks_like_formula(text), "{text}");
        }
    }
}
