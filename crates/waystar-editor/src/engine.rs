//! All that the page can ask of Waystar, as one function from bytes to bytes.
//! `web/engine.js` is its other half.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use waystar::Monitor;

use crate::maps::{self, OpenedMap};
use crate::message::{self, Answer, Refusal, Result};
use crate::method::Clock;
use crate::{ends, graph, puzzle, search};

const LONGEST_JOB: Duration = Duration::from_secs(30);

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
enum Request {
    /// The map that the command line named.
    FirstMap,
    Open {
        names: Vec<String>,
        #[serde(default)]
        reading: maps::Reading,
    },
    /// The names of the formats that a file can be read in.
    Formats,
    Generate(maps::Recipe),
    /// Takes a map for later searches, and tells what its terrains cost.
    Price {
        key: String,
    },
    /// Moves a map's ends to where its agent can go from one to the other.
    FitEnds,
    Search(search::Request),
    OpenGraph {
        #[serde(default)]
        reading: graph::Reading,
    },
    OpenNodes {
        ids: Vec<String>,
    },
    SearchGraph(graph::Request),
    ReadBoard {
        text: String,
    },
    Shuffle {
        goal: puzzle::Tiles,
        seed: u64,
    },
    Solve(puzzle::Request),
}

/// Answers the page, and keeps the grids and the puzzle that it last asked about.
pub struct Engine {
    clock: Clock,
    first_map: Option<OpenedMap>,
    grids: search::RecentGrids,
    solver: puzzle::Solver,
}

impl Engine {
    /// The page starts with `first_map`, if there is one.
    pub fn new(first_map: Option<OpenedMap>, clock: Clock) -> Self {
        Self { clock, first_map, grids: Default::default(), solver: Default::default() }
    }

    /// Answers one request. A search ends soon after `is_unwanted` first returns true.
    pub fn answer(
        &self,
        request: &[u8],
        is_unwanted: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Vec<u8> {
        let (clock, deadline) = (self.clock, (self.clock)() + LONGEST_JOB);
        let monitor = Monitor::new().cancel_when(move || is_unwanted() || clock() > deadline);
        let answer = self.attempt(request, &monitor);
        answer.unwrap_or_else(|refusal| Answer::new(json!({ "refusal": refusal }))).into_bytes()
    }

    fn attempt(&self, request: &[u8], monitor: &Monitor) -> Result<Answer> {
        let (head, parts) = message::split(request)?;
        let file = parts.first().copied().unwrap_or_default();
        match serde_json::from_slice(head).map_err(Refusal::new)? {
            Request::FirstMap => {
                Ok(self.first_map.clone().map_or(Answer::new(json!({})), Answer::from))
            }
            Request::Open { names, reading } => {
                maps::open(&names, &parts, &reading).map(Answer::from)
            }
            Request::Formats => {
                Ok(Answer::new(json!({ "grid": maps::formats(), "graph": graph::formats() })))
            }
            Request::Generate(recipe) => recipe.generate().map(Answer::from),
            Request::Price { key } => self.grids.price(&key, &parts),
            Request::Search(request) => {
                request.run(&self.grids, parts.first().copied(), monitor, self.clock)
            }
            Request::FitEnds => ends::fit(file),
            Request::OpenGraph { reading } => graph::open(file, &reading),
            Request::OpenNodes { ids } => graph::open_nodes(file, &ids),
            Request::SearchGraph(request) => request.run(monitor, self.clock),
            Request::ReadBoard { text } => puzzle::read(&text),
            Request::Shuffle { goal, seed } => puzzle::shuffle(&goal, seed),
            Request::Solve(request) => self.solver.solve(&request, monitor, self.clock),
        }
    }
}
