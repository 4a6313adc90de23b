//! `waystar voxel batch` and `waystar voxel bench`.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use waystar::Queries;
use waystar::voxel::{Voxel, read_queries};
use waystar_request::voxel::Request;

use super::level::{GoalFlags, Level, MapFlags};
use super::{Volumes, path};
use crate::batch::{self, BatchFlags};
use crate::bench::{self, BenchFlags};
use crate::exit::Exit;
use crate::failure::{Context, Result};
use crate::files;
use crate::search_flags::{SearchFlags, WarmFlags};
use crate::summary::Summary;

#[derive(Args)]
struct Inputs {
    #[command(flatten)]
    map: MapFlags,

    /// A Moving AI scenario, or CSV with the columns from_x,from_y,from_z,to_x,to_y,to_z
    #[arg(help_heading = None)]
    queries: PathBuf,

    #[command(flatten)]
    search: SearchFlags<Volumes>,

    #[command(flatten)]
    warming: WarmFlags,
}

impl Inputs {
    fn load(&self) -> Result<(Level, Queries<Voxel>)> {
        let level = self.map.load()?;
        let queries =
            read_queries(&files::read(&self.queries)?, &level.volume).in_file(&self.queries)?;
        Ok((level, queries))
    }

    fn warm_up(&self, level: &mut Level, asked: Request, queries: usize) -> Result<Request> {
        let request = Request { options: self.search.options(), ..asked };
        level.agent()?;
        request.warm_up(&mut level.volume, self.warming.queries(queries))?;
        Ok(request)
    }
}

/// Answer many queries in one volume, on all cores
#[derive(Args)]
#[command(after_help = "Examples:\n  waystar voxel batch caves.npy trips.csv --threads 4")]
pub struct Batch {
    #[command(flatten)]
    batch: BatchFlags,

    #[command(flatten)]
    goals: GoalFlags,

    #[command(flatten)]
    inputs: Inputs,
}

impl Batch {
    pub fn run(self) -> Result<Exit> {
        let (mut level, queries) = self.inputs.load()?;
        let asked = self.goals.request(&mut level)?;
        let request = self.inputs.warm_up(&mut level, asked, queries.rows().len())?;
        batch::run_file(&self.batch, &queries, |row, fields, rows| {
            let answer = request.answer(&level.volume, row.start(), &[row.goal()]);
            let answer = answer.map_err(|error| self.inputs.search.explain(error))?;
            rows.push(fields, &answer.verdict, path::route(&answer))
        })
    }
}

/// Time a scenario, and check every answer against its known length
#[derive(Args)]
#[command(
    after_help = "Examples:\n  waystar voxel bench Simple.3dmap Simple.3dmap.3dscen --every 10"
)]
pub struct Bench {
    #[command(flatten)]
    bench: BenchFlags,

    #[command(flatten)]
    inputs: Inputs,
}

impl Bench {
    pub fn run(self) -> Result<Exit> {
        let (mut level, queries) = self.inputs.load()?;
        let (cases, started) =
            (self.bench.cases(&queries).in_file(&self.inputs.queries)?, Instant::now());
        let request = self.inputs.warm_up(&mut level, Request::default(), cases.len())?;
        let (setup, mut summary) = (started.elapsed(), Summary::new());
        level.describe(&mut summary);
        bench::run(&self.bench, summary, setup, &cases, |case| {
            let answer = request.answer(&level.volume, case.start, &[case.goal]);
            Ok(black_box(answer).map_err(|error| self.inputs.search.explain(error))?.verdict)
        })
    }
}
