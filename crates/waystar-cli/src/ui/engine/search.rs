//! Searches of the page's map.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;
use serde_json::{Value, json};
use waystar::grid::{Cell, Goal, Grid};
use waystar::{Monitor, Options, Reason};

use super::message::{Answer, Refusal, Result};
use super::recording::{self, MOST_STEPS, Recording};
use super::{Method, maps, timed, verdict};

const MOST_SEARCHES: usize = 4;
const REMEMBERED_GRIDS: usize = 4;

#[derive(Deserialize)]
pub struct Request {
    /// The page's name for these cells and rules, which it sends only when they are new.
    key: String,
    start: [i32; 2],
    goals: Vec<[i32; 2]>,
    nearest: bool,
    smooth: bool,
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
    ) -> Result<Answer> {
        if self.searches.len() > MOST_SEARCHES {
            return Err(Refusal::new(format!("at most {MOST_SEARCHES} searches can be compared")));
        }
        let Some(grid) = grids.get(&self.key, file)? else {
            return Ok(Answer::new(json!({ "needs_map": true })));
        };
        let mut answer = Answer::new(Value::Null);
        let runs = self.searches.iter().map(|search| {
            let run = self.run_one(search, &grid, monitor, &mut answer);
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
        answer: &mut Answer,
    ) -> Result<Value> {
        let mut rules = grid.rules().clone();
        if let Some(diagonal) = &search.diagonal {
            rules = rules.diagonal(diagonal.parse()?);
        }
        // The time that is shown is that of the search, without tables or recording.
        grid.agent(&rules)?.warm_up();
        let goal = Goal::any_of(self.goals.iter().copied());
        let query = grid.query(self.start, goal).rules(&rules);
        let query = if self.nearest { query.nearest() } else { query };
        let options = search.method.options(monitor)?;
        let search_once = || timed(|| query.clone().options(&options).run());
        let (outcome, mut milliseconds) = search_once();
        let mut outcome = outcome?;
        // One run of a small search says more about cold caches than about the algorithm.
        if milliseconds < 1.0 {
            milliseconds = (0..4).map(|_| search_once().1).fold(milliseconds, f64::min);
        }

        let mut trace = Value::Null;
        if self.record && search.method.algorithm != "auto" {
            let (mut recording, options) =
                (Recording::new(grid), options.max_expansions(MOST_STEPS));
            let recorded =
                query.clone().options(&options).run_observed(|step| recording.add(step))?;
            // Among equally cheap paths, the one to show is the one that the recording leads to.
            if recorded.reason() != Some(Reason::Budget) {
                outcome = recorded;
            }
            trace = recording.attach_to(answer);
        }

        let mut attach = |cells: &[Cell]| {
            let indices = cells.iter().map(|&cell| recording::index(cell, grid.width()));
            answer.attach(recording::words(indices))
        };
        let path = outcome.best_path();
        let mut run = verdict(&outcome, milliseconds);
        run["trace"] = trace;
        run["path"] = attach(path).into();
        if !path.is_empty() && self.smooth {
            let smooth = query.smooth(path)?;
            run["waypoints"] = attach(smooth.waypoints()).into();
            run["smoothed_cost"] = smooth.cost().into();
        }
        if !path.is_empty() && !outcome.is_optimal() {
            let exact = Options::new().monitor(monitor.clone());
            run["cheapest"] = query.clone().options(&exact).run()?.cost().into();
        }
        Ok(run)
    }
}
