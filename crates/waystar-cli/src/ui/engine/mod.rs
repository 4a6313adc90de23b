//! All that the page can ask of Waystar, as one function from bytes to bytes.
//!
//! Nothing here knows of HTTP or opens a file that a request names, so the same function could
//! run inside the page. `web/engine.js` is its other half.

mod maps;
mod message;
mod puzzle;
mod recording;
mod search;

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use waystar::{Algorithm, Monitor, Options, Outcome};

pub use maps::OpenedMap;
use message::{Answer, Refusal, Result};

const LONGEST_JOB: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Request {
    /// The map that the command line named.
    FirstMap,
    Open {
        names: Vec<String>,
    },
    Generate(maps::Recipe),
    Search(search::Request),
    ReadBoard {
        text: String,
    },
    Shuffle {
        goal: puzzle::Tiles,
        seed: u64,
    },
    Solve(puzzle::Request),
}

pub struct Engine {
    first_map: Option<OpenedMap>,
    grids: search::RecentGrids,
    solver: puzzle::Solver,
}

impl Engine {
    pub fn new(first_map: Option<OpenedMap>) -> Self {
        Self { first_map, grids: Default::default(), solver: Default::default() }
    }

    /// Answers one request. A search ends soon after `is_unwanted` first returns true.
    pub fn answer(
        &self,
        request: &[u8],
        is_unwanted: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Vec<u8> {
        let deadline = Instant::now() + LONGEST_JOB;
        let monitor =
            Monitor::new().cancel_when(move || is_unwanted() || Instant::now() > deadline);
        let answer = self.attempt(request, &monitor);
        answer.unwrap_or_else(|refusal| Answer::new(json!({ "refusal": refusal }))).into_bytes()
    }

    fn attempt(&self, request: &[u8], monitor: &Monitor) -> Result<Answer> {
        let (head, parts) = message::split(request)?;
        match serde_json::from_slice(head).map_err(Refusal::new)? {
            Request::FirstMap => {
                Ok(self.first_map.clone().map_or(Answer::new(json!({})), Answer::from))
            }
            Request::Open { names } => maps::open(&names, &parts).map(Answer::from),
            Request::Generate(recipe) => recipe.generate().map(Answer::from),
            Request::Search(request) => request.run(&self.grids, parts.first().copied(), monitor),
            Request::ReadBoard { text } => puzzle::read(&text),
            Request::Shuffle { goal, seed } => puzzle::shuffle(&goal, seed),
            Request::Solve(request) => self.solver.solve(&request, monitor),
        }
    }
}

/// How to search, on a grid or a puzzle.
#[derive(Deserialize)]
struct Method {
    algorithm: String,
    heuristic: String,
    heuristic_weight: f64,
    tie_break: String,
}

impl Method {
    /// A default is left unsaid, since to name it would rule out the fastest engines.
    fn options(&self, monitor: &Monitor) -> Result<Options> {
        let algorithm = self.algorithm.parse()?;
        let mut options = Options::new().algorithm(algorithm).monitor(monitor.clone());
        if algorithm == Algorithm::Auto {
            return Ok(options);
        }
        options = options.heuristic(self.heuristic.parse()?);
        if self.heuristic_weight != 1.0 {
            options = options.heuristic_weight(self.heuristic_weight);
        }
        if self.tie_break != "deepest" {
            options = options.tie_break(self.tie_break.parse()?);
        }
        Ok(options)
    }
}

/// What `job` returns, and how many milliseconds it took.
fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (job(), began.elapsed().as_secs_f64() * 1e3)
}

/// What the page is told of any outcome.
fn verdict<State, Cost: Copy + Into<f64>, Move>(
    outcome: &Outcome<State, Cost, Move>,
    milliseconds: f64,
) -> Value {
    json!({
        "status": outcome.status().name(),
        "reason": outcome.reason().map(|reason| reason.name()),
        "cost": outcome.cost().map(Into::<f64>::into),
        "optimal": outcome.is_optimal(),
        "algorithm": outcome.algorithm().name(),
        "expanded": outcome.expanded(),
        "milliseconds": milliseconds,
    })
}
