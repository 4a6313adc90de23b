//! `waystar grid bench`.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use waystar::grid::{Cell, read_queries};
use waystar_request::Verdict;
use waystar_request::grid::Request;

use super::level::{Level, MapFlags};
use super::{Grids, any_angle};
use crate::bench::{self, BenchFlags, Case};
use crate::exit::Exit;
use crate::failure::{Context, Result};
use crate::files;
use crate::search_flags::{SearchFlags, WarmFlags};
use crate::summary::Summary;

const EXAMPLES: &str = "\
Examples:
  waystar grid bench arena.map arena.map.scen
  waystar grid bench arena.map arena.map.scen --algorithm astar --every 10 --json";

/// Time a scenario, and check every answer against its known length
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    #[command(flatten)]
    bench: BenchFlags,

    /// Time the shortest lines at any angle; a scenario's points are its cells' top-left corners
    #[arg(long)]
    any_angle: bool,

    #[command(flatten)]
    map: MapFlags,

    /// A Moving AI scenario, or CSV with the columns from_x,from_y,to_x,to_y,expected
    #[arg(help_heading = None)]
    scenario: PathBuf,

    #[command(flatten)]
    search: SearchFlags<Grids>,

    #[command(flatten)]
    warming: WarmFlags,
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        let mut level = self.map.load()?;
        if self.any_angle {
            return self.run_any_angle(&level);
        }
        let request = Request { options: self.search.options(), ..Request::default() };
        let queries = read_queries(&files::read(&self.scenario)?, level.grid());
        let queries = queries.in_file(&self.scenario)?;
        let cases = self.bench.cases(&queries).in_file(&self.scenario)?;

        let started = Instant::now();
        level.warm_up(&request, self.warming.queries(cases.len()))?;
        let setup = started.elapsed();

        let answer = |case: &Case<Cell>| {
            let outcome = level.grid().query(case.start, case.goal).options(&request.options).run();
            let outcome = outcome.map_err(|error| self.search.explain(error))?;
            Ok(Verdict::of(black_box(&outcome)))
        };

        let mut summary = Summary::new();
        level.describe(&mut summary);
        bench::run(&self.bench, summary, setup, &cases, answer)
    }

    fn run_any_angle(&self, level: &Level) -> Result<Exit> {
        let request = Request { options: self.search.options(), ..Request::default() };
        let queries = any_angle::queries(level, &self.scenario, -0.5)?;
        let cases = self.bench.cases(&queries).in_file(&self.scenario)?;
        let started = Instant::now();
        let search = any_angle::search(level, &request, self.warming.queries(cases.len()) > 0)?;
        let (setup, mut summary) = (started.elapsed(), Summary::new());
        level.describe(&mut summary);
        bench::run(&self.bench, summary, setup, &cases, |case| {
            let outcome = search.find_path(case.start, case.goal).map_err(any_angle::explain)?;
            Ok(Verdict::of(black_box(&outcome)))
        })
    }
}
