//! Searches of the page's map.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};
use waystar::grid::{Cell, Grid, Point, Rules, Terrain};
use waystar::{Monitor, Options, Status};

use crate::maps;
use crate::message::{Answer, Refusal, Result};
use crate::method::{Clock, Method, best_time, describe};
use crate::recording::{self, MOST_STEPS, Recording};

const MOST_SEARCHES: usize = 4;
const REMEMBERED_GRIDS: usize = 4;
const PLANNING_BYTES: u64 = 512 << 20;

#[derive(Deserialize)]
pub struct Request {
    /// The page's name for these cells and rules, which it sends only when they are new.
    key: String,
    start: [i32; 2],
    goals: Vec<[i32; 2]>,
    nearest: bool,
    smooth: bool,
    #[serde(default)]
    any_angle: bool,
    /// Whether to tell each cell's next step towards the goals.
    #[serde(default)]
    field: bool,
    /// Whether to plan for an agent on each end: the first swaps with the last, and so on inwards.
    #[serde(default)]
    agents: bool,
    record: bool,
    searches: Vec<Search>,
}

#[derive(Deserialize)]
struct Search {
    #[serde(flatten)]
    method: Method,
    /// In place of the map's own rule.
    diagonal: Option<String>,
}

/// The last few grids, with the tables derived from them, so that moving an end costs a search only.
#[derive(Default)]
pub struct RecentGrids(Mutex<VecDeque<(String, Arc<Grid>)>>);

impl RecentGrids {
    /// The parts are the map, and the number of a cell for each terrain that the page asks about.
    /// The answer has their costs, which are NaN where nothing gives one.
    pub fn price(&self, key: &str, parts: &[&[u8]]) -> Result<Answer> {
        let (Some(grid), [_, samples]) = (self.get(key, parts.first().copied())?, parts) else {
            return Err(Refusal::new("to be priced, a map needs the cells to look at"));
        };
        // The cost of 0 may take a look at every cell, so it is asked for once.
        let (zero, cost_of_zero) = (Terrain::from(0), LazyCell::new(|| grid.cost_of(0)));
        let cost = |&sample| {
            let terrain =
                grid.terrain(recording::cell(u32::from_le_bytes(sample), grid.width()))?;
            if terrain == zero { *cost_of_zero } else { grid.cost_of(terrain) }
        };
        let costs = samples.as_chunks().0.iter().map(|sample| cost(sample).unwrap_or(f64::NAN));
        let mut answer = Answer::new(json!({}));
        answer.attach(costs.flat_map(f64::to_le_bytes).collect());
        Ok(answer)
    }

    fn get(&self, key: &str, file: Option<&[u8]>) -> Result<Option<Arc<Grid>>> {
        let sent = file.map(maps::read).transpose()?;
        let mut grids = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(map) = sent {
            grids.push_front((key.to_owned(), Arc::new(map.into_grid())));
            grids.truncate(REMEMBERED_GRIDS);
        }
        Ok(grids.iter().find(|(known, _)| known == key).map(|(_, grid)| Arc::clone(grid)))
    }
}

impl Request {
    pub fn run(
        &self,
        grids: &RecentGrids,
        file: Option<&[u8]>,
        monitor: &Monitor,
        clock: Clock,
    ) -> Result<Answer> {
        if self.searches.len() > MOST_SEARCHES {
            return Err(Refusal::new(format!("at most {MOST_SEARCHES} searches can be compared")));
        }
        let Some(grid) = grids.get(&self.key, file)? else {
            return Ok(Answer::new(json!({ "needs_map": true })));
        };
        let mut answer = Answer::new(Value::Null);
        let runs = self.searches.iter().map(|search| {
            let run = self.run_one(search, &grid, monitor, clock, &mut answer);
            run.unwrap_or_else(|refusal| json!({ "refusal": refusal }))
        });
        answer.head = json!({ "runs": runs.collect::<Vec<_>>() });
        Ok(answer)
    }

    fn run_one(
        &self,
        search: &Search,
        grid: &Grid,
        monitor: &Monitor,
        clock: Clock,
        answer: &mut Answer,
    ) -> Result<Value> {
        let mut rules = grid.rules().clone();
        if let Some(diagonal) = &search.diagonal {
            rules = rules.diagonal(diagonal.parse()?);
        }
        // The time that is shown is that of the search, without tables or recording.
        grid.agent(&rules)?.warm_up();
        let request = waystar_request::grid::Request {
            rules: Some(rules.clone()),
            options: search.method.options(monitor)?,
            nearest: self.nearest,
            smooth: self.smooth,
            ..Default::default()
        };
        let goals = Vec::from_iter(self.goals.iter().copied().map(Cell::from));
        let query = request.query(grid, self.start.into(), &goals)?;
        let (outcome, milliseconds) = best_time(clock, || query.run());
        let mut outcome = outcome?;

        let mut trace = Value::Null;
        // Region labels can tell that there is no path, but a recording shows the whole flood.
        let (mut is_timed, mut is_counted) = (true, true);
        // With a turn cost a cell is expanded once for each heading, which a recording cannot show.
        if self.record && search.method.algorithm != "auto" && rules.get_turn_cost() == 0.0 {
            let mut recording = Recording::new(grid.width() as usize * grid.height() as usize);
            let options = request.options.clone().max_expansions(MOST_STEPS);
            let recorded = query.clone().options(&options).run_observed(|step| {
                recording.add(step, |&cell| recording::index(cell, grid.width()));
            })?;
            trace = recording.attach_to(answer, recorded.reason());
            is_timed = outcome.expanded() > 0 || recorded.expanded() == 0;
            // Among equally cheap paths, the one to show is the one that the recording leads to.
            if recorded.status() == Status::Stopped || trace["is_cut"] == true {
                is_counted = is_timed;
            } else {
                outcome = recorded;
            }
        }

        let mut attach = |cells: &[Cell]| {
            let indices = cells.iter().map(|&cell| recording::index(cell, grid.width()));
            answer.attach(recording::words(indices))
        };
        let exact = Options::new().monitor(monitor.clone());
        let found = request.finish(grid, &query, outcome)?;
        let mut run = describe(found.verdict, milliseconds);
        run["trace"] = trace;
        if !is_timed {
            run["milliseconds"] = Value::Null;
        }
        if !is_counted {
            run["expanded"] = Value::Null;
        }
        if self.field {
            let field = grid.field_to(&goals).rules(&rules).options(&exact).run()?;
            let cells =
                (0..grid.width() * grid.height()).map(|at| recording::cell(at, grid.width()));
            let next = Vec::from_iter(cells.map(|cell| field.next_step(cell).unwrap_or(cell)));
            run["field"] = attach(&next).into();
        }
        run["path"] = attach(&found.path).into();
        if let Some(smoothed) = found.smoothed {
            run["waypoints"] = attach(&smoothed.waypoints).into();
            run["smoothed_cost"] = smoothed.cost.into();
        }
        if self.any_angle {
            run["line"] = self.line(grid, monitor);
        }
        if self.agents {
            run["plan"] = self.plan(grid, &rules, monitor);
        }
        if !found.path.is_empty() && !found.verdict.optimal {
            run["cheapest"] = query.clone().options(&exact).run()?.cost().into();
        }
        Ok(run)
    }

    /// A way for the agents on the ends to change places, or why there is none.
    fn plan(&self, grid: &Grid, rules: &Rules, monitor: &Monitor) -> Value {
        let starts =
            Vec::from_iter([self.start].iter().chain(&self.goals).map(|&end| Cell::from(end)));
        let goals = Vec::from_iter(starts.iter().rev().copied());
        let request = waystar_request::agents::Request {
            rules: Some(rules.clone()),
            max_memory: Some(PLANNING_BYTES),
            monitor: monitor.clone(),
            ..Default::default()
        };
        match request.answer(grid, &starts, &goals) {
            Ok(plan) => {
                let place = |cell: &Cell| json!({ "x": cell.x, "y": cell.y });
                let paths = plan.paths().unwrap_or_default().iter();
                json!({
                    "status": plan.status().name(),
                    "paths": Vec::from_iter(paths.map(|path| Vec::from_iter(path.iter().map(place)))),
                    "sum_of_costs": plan.sum_of_costs(),
                    "makespan": plan.makespan(),
                    "optimal": plan.is_optimal(),
                })
            }
            Err(error) => json!({ "paths": [], "refusal": error.to_string() }),
        }
    }

    /// The shortest line at any angle, which is shown beside the path, or why there can be none.
    fn line(&self, grid: &Grid, monitor: &Monitor) -> Value {
        let (point, options) =
            (|&at| Point::from(Cell::from(at)), Options::new().monitor(monitor.clone()));
        let goals = Vec::from_iter(self.goals.iter().map(point));
        match grid.any_angle().options(&options).find_path_to_any(point(&self.start), &goals) {
            Ok(line) => {
                let points = line.best_path().iter().map(|at| json!({ "x": at.x, "y": at.y }));
                json!({ "points": Vec::from_iter(points), "cost": line.cost() })
            }
            Err(error) => json!({ "points": [], "refusal": error.to_string() }),
        }
    }
}
