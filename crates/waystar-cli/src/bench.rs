//! Timing a scenario, and checking every answer against its known length.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use clap::Args;
use serde::Serialize;
use waystar::{Algorithm, Queries, QueryRow, Status};
use waystar_request::Verdict;

use crate::exit::Exit;
use crate::failure::{Failure, Result};
use crate::output::{self, STRONG, Stdout};
use crate::progress::Bar;
use crate::summary::Summary;
use crate::{json, numbers, workers};

/// Published lengths are rounded, so a cost may be off by this much.
const TOLERANCE: f64 = 0.01;
const WRONG_ANSWERS_SHOWN: usize = 5;
const NO_PANIC: &str = "no worker panics";

#[derive(Args)]
pub struct BenchFlags {
    /// Take the first query and every K-th after it
    #[arg(long, value_name = "K", default_value = "1")]
    pub every: NonZeroUsize,

    /// How many threads answer the queries
    #[arg(long, value_name = "N", default_value = "1", value_parser = workers::thread_count)]
    pub threads: usize,

    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
}

impl BenchFlags {
    /// The queries that `--every` asks for.
    pub fn cases<State: Clone>(&self, queries: &Queries<State>) -> Result<Vec<Case<State>>> {
        queries.rows().iter().step_by(self.every.get()).map(Case::of).collect()
    }
}

/// A query whose answer is known.
pub struct Case<State> {
    pub start: State,
    pub goal: State,
    /// Infinite where there is no path.
    expected: f64,
    /// Its line in the scenario.
    line: usize,
}

impl<State: Clone> Case<State> {
    fn of(row: &QueryRow<State>) -> Result<Self> {
        let line = row.line();
        let expected = row.expected().ok_or_else(|| {
            Failure::new(format!("line {line}: the query has no length to check against"))
                .remedy("add the column expected, or use batch in place of bench")
        })?;
        Ok(Self { start: row.start(), goal: row.goal(), expected, line })
    }

    fn agrees_with(&self, verdict: &Verdict) -> bool {
        match (verdict.status, verdict.cost) {
            (Status::Found, Some(cost)) => (cost - self.expected).abs() <= TOLERANCE,
            (status, _) => status == Status::Unreachable && self.expected == f64::INFINITY,
        }
    }
}

#[derive(Default)]
struct Tally {
    done: u64,
    expanded: u64,
    /// How many queries each engine answered, in the order of [`Algorithm::ALL`].
    engines: [u64; Algorithm::ALL.len()],
    wrong: Vec<(usize, Verdict)>,
    failure: Option<Failure>,
}

impl Tally {
    fn of<State: Clone>(
        cases: &[Case<State>],
        range: Range<usize>,
        answer: impl Fn(&Case<State>) -> Result<Verdict>,
    ) -> Result<Self> {
        let mut tally = Self { done: range.len() as u64, ..Self::default() };
        for index in range {
            let verdict = answer(&cases[index])?;
            tally.expanded += verdict.expanded;
            for (count, engine) in tally.engines.iter_mut().zip(Algorithm::ALL) {
                *count += u64::from(*engine == verdict.algorithm);
            }
            if !cases[index].agrees_with(&verdict) {
                tally.wrong.push((index, verdict));
            }
        }
        Ok(tally)
    }

    fn add(&mut self, other: Self) {
        self.done += other.done;
        self.expanded += other.expanded;
        self.engines.iter_mut().zip(other.engines).for_each(|(count, more)| *count += more);
        self.wrong.extend(other.wrong);
    }

    /// The engine that answered most queries.
    fn algorithm(&self) -> Algorithm {
        let engines = Algorithm::ALL.iter().zip(self.engines);
        engines.max_by_key(|(_, count)| *count).map_or(Algorithm::Auto, |(engine, _)| *engine)
    }
}

#[derive(Serialize)]
struct Report {
    queries: u64,
    wrong: usize,
    mean_us: f64,
    setup_ms: f64,
    algorithm: &'static str,
    mean_expanded: f64,
    threads: usize,
}

/// Times `answer` over the cases and prints the report.
///
/// `setup` is the time that went into tables and indexes, and `summary` says what was read.
pub fn run<State: Clone + Sync>(
    flags: &BenchFlags,
    mut summary: Summary,
    setup: Duration,
    cases: &[Case<State>],
    answer: impl Fn(&Case<State>) -> Result<Verdict> + Sync,
) -> Result<Exit> {
    if cases.is_empty() {
        return Err(Failure::new("the scenario holds no queries"));
    }
    let (tally, time) = measure(cases, flags.threads, answer)?;
    for (index, verdict) in tally.wrong.iter().take(WRONG_ANSWERS_SHOWN) {
        let Case { line, expected, .. } = cases[*index];
        let got = verdict.cost.map_or_else(|| verdict.status.to_string(), numbers::cost);
        output::note(format!("line {line}: expected {}, got {got}", numbers::cost(expected)));
    }
    let report = Report {
        queries: tally.done,
        wrong: tally.wrong.len(),
        mean_us: time.as_secs_f64() * 1e6 / tally.done as f64,
        setup_ms: setup.as_secs_f64() * 1e3,
        algorithm: tally.algorithm().name(),
        mean_expanded: tally.expanded as f64 / tally.done as f64,
        threads: flags.threads,
    };
    if flags.json {
        json::print(&report)?;
    } else {
        let mean = numbers::time(time.div_f64(tally.done as f64));
        let threads = numbers::counted(flags.threads as u64, "thread", "threads");
        let expanded =
            numbers::counted(report.mean_expanded.round() as u64, "expansion", "expansions");
        summary
            .fact("queries", format!("{}, {} wrong", numbers::count(tally.done), report.wrong))
            .fact("search", format!("{}, {expanded} a query", report.algorithm))
            .fact("set-up", numbers::time(setup))
            .fact("time", format!("{STRONG}{mean}{STRONG:#} a query on {threads}"));
        if report.wrong > 0 {
            summary.warn("Some costs differ from the scenario's. Was it made under these rules?");
        }
        let mut out = Stdout::for_people();
        write!(out, "{summary}")?;
        out.flush()?;
    }
    Ok(if report.wrong == 0 { Exit::Success } else { Exit::Negative })
}

fn measure<State: Clone + Sync>(
    cases: &[Case<State>],
    threads: usize,
    answer: impl Fn(&Case<State>) -> Result<Verdict> + Sync,
) -> Result<(Tally, Duration)> {
    let total = Mutex::new(Tally::default());
    let bar = Bar::new();
    let started = Instant::now();
    workers::share(cases.len(), threads, |range| {
        let part = Tally::of(cases, range, &answer);
        let mut total = total.lock().expect(NO_PANIC);
        match part {
            Ok(part) => total.add(part),
            Err(failure) => total.failure = Some(failure),
        }
        bar.update("timing", total.done, cases.len() as u64);
        total.failure.is_none()
    });
    let time = started.elapsed();
    let mut total = total.into_inner().expect(NO_PANIC);
    total.wrong.sort_by_key(|(index, _)| *index);
    total.failure.take().map_or(Ok((total, time)), Err)
}
