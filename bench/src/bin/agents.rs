//! Many agents on the public scenarios: a first plan, ten seconds of improving, and the stepper.
//!
//! `PEER_AGENTS` may name a program that takes a map, a scenario, a number of agents and seconds.
//! For 0 seconds it prints the milliseconds to its first plan on one thread, and otherwise its sum
//! of costs after that time.

use std::path::PathBuf;
use std::time::Duration;

use waystar::agents::{Plan, Query, Stepper};
use waystar::grid::{Cell, Diagonal, Grid, Map, Rules, read_queries};
use waystar_bench::{Result, data_folder, is_selected, median_of, medians, time_peer, timed};

const CASES: [(&str, usize); 5] = [
    ("random-32-32-10", 400),
    ("room-64-64-8", 500),
    ("den520d", 1000),
    ("warehouse-20-40-10-2-2", 1000),
    ("warehouse-20-40-10-2-2", 5000),
];
const SECONDS: u64 = 10;
const STEPPER_AGENTS: usize = 1000;
const TICKS: usize = 500;

struct Case {
    name: &'static str,
    files: [PathBuf; 2],
    grid: Grid,
    trips: Vec<(Cell, Cell)>,
}

fn main() -> Result {
    let cases = CASES.into_iter().map(Case::load).collect::<Result<Vec<_>>>()?;
    let selected = |table| cases.iter().filter(move |case| is_selected(&case.label(table)));

    println!("| map | agents | peer's first plan, ms | first plan, ms | ratio | its sum |");
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for case in selected("first") {
        let [peer, time, sum] = medians(|| {
            let (plan, seconds) = one_thread.install(|| timed(|| case.query().effort(0).run()));
            Ok([case.peer(0)?, seconds * 1e3, case.checked_sum(&plan?)? as f64])
        })?;
        println!("{} {peer:.0} | {time:.1} | {:.1} | {sum} |", case.row(), peer / time);
    }

    println!(
        "\n| map | agents | default | peer after {SECONDS} s | after {SECONDS} s | lower bound |"
    );
    for case in selected("improved") {
        let default = case.checked_sum(&case.query().run()?)?;
        let plan = case.query().time_limit(Duration::from_secs(SECONDS)).run()?;
        let (sum, bound) = (case.checked_sum(&plan)?, plan.lower_bound().unwrap_or(0));
        println!("{} {default} | {} | {sum} | {bound} |", case.row(), case.peer(SECONDS)?);
    }

    println!(
        "\n| map | agents | ten paths, µs | a tick, µs | with new goals, µs | arrivals a tick |"
    );
    for case in selected("stepper").filter(|case| case.trips.len() == STEPPER_AGENTS) {
        let paths = median_of(|| case.time_ten_paths())?;
        let [tick, _] = medians(|| case.time_ticks(false))?;
        let [busy_tick, arrivals] = medians(|| case.time_ticks(true))?;
        println!("{} {paths:.0} | {tick:.0} | {busy_tick:.0} | {arrivals:.1} |", case.row());
    }
    Ok(())
}

impl Case {
    fn load((name, count): (&'static str, usize)) -> Result<Self> {
        let folder = data_folder()?.join("agents");
        let files = ["map", "scen"].map(|ending| folder.join(format!("{name}.{ending}")));
        let mut grid = Map::load(&files[0])?.into_grid();
        grid.set_rules(Rules::new().diagonal(Diagonal::Never));
        let queries = read_queries(&std::fs::read(&files[1])?, &grid)?;
        let trips = queries.rows()[..count].iter().map(|row| (row.start(), row.goal())).collect();
        Ok(Self { name, files, grid, trips })
    }

    fn label(&self, table: &str) -> String {
        format!("{table}/{}/{}", self.trips.len(), self.name)
    }

    fn row(&self) -> String {
        format!("| {} | {} |", self.name, self.trips.len())
    }

    fn query(&self) -> Query<'_, Grid> {
        Query::new(&self.grid, self.trips.iter().copied())
    }

    fn peer(&self, seconds: u64) -> Result<f64> {
        let ([map, scenario], count) = (&self.files, self.trips.len().to_string());
        let seconds = seconds.to_string();
        time_peer(
            "PEER_AGENTS",
            &[map.as_ref(), scenario.as_ref(), count.as_ref(), seconds.as_ref()],
        )
    }

    fn checked_sum(&self, plan: &Plan<Cell>) -> Result<u64> {
        self.check(&self.query(), plan.paths().ok_or("no plan was found")?)?;
        Ok(plan.sum_of_costs().unwrap_or(0))
    }

    fn check(&self, query: &Query<'_, Grid>, paths: &[Vec<Cell>]) -> Result {
        query
            .check(paths)?
            .map_or(Ok(()), |conflict| Err(format!("{}: {conflict}", self.name).into()))
    }

    /// On a grid that is neither warmed nor prepared.
    fn time_ten_paths(&self) -> Result<f64> {
        let is_found = |&(start, goal): &(Cell, Cell)| {
            self.grid.find_path(start, goal).is_ok_and(|outcome| outcome.is_optimal())
        };
        let (are_found, seconds) = timed(|| self.trips.iter().all(is_found));
        are_found
            .then_some(seconds * 1e7 / self.trips.len() as f64)
            .ok_or("a path is missing".into())
    }

    /// Microseconds and arrivals for each tick after the first, which measures the first goals. With
    /// `has_new_goals`, whoever arrives is sent on to a random open cell.
    fn time_ticks(&self, has_new_goals: bool) -> Result<[f64; 2]> {
        let (grid, mut random) = (&self.grid, fastrand::Rng::with_seed(1));
        let field = grid.field_from([self.trips[0].0]).run()?;
        let cells = Vec::from_iter(field.cells().map(|(cell, _)| cell));
        let mut stepper = Stepper::new(grid)?;
        for &(start, goal) in &self.trips {
            let agent = stepper.add(grid, start)?;
            stepper.set_goal(grid, agent, goal)?;
        }
        stepper.step(grid)?;

        let (mut paths, mut seconds, mut arrivals) = (vec![Vec::new(); self.trips.len()], 0.0, 0);
        for _ in 0..TICKS {
            let (ticked, time) = timed(|| {
                for agent in Vec::from_iter(stepper.arrived().filter(|_| has_new_goals)) {
                    arrivals += 1;
                    stepper.set_goal(grid, agent, cells[random.usize(..cells.len())])?;
                }
                stepper.step(grid)
            });
            seconds += ticked.map(|()| time)?;
            stepper.positions().for_each(|(agent, cell)| paths[agent].push(cell));
        }
        self.check(&Query::new(grid, paths.iter().map(|path| (path[0], path[TICKS - 1]))), &paths)?;
        Ok([seconds * 1e6, f64::from(arrivals)].map(|total| total / TICKS as f64))
    }
}
