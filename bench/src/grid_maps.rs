//! The public grid maps with their queries, and the `pathfinding` crate on them.

use std::f64::consts::SQRT_2;
use std::fs;
use std::path::{Path, PathBuf};

use waystar::Options;
use waystar::grid::{Cell, Grid, Map, read_queries};

use crate::{Result, data_folder, is_selected, time_peer, timed};

/// A scenario's lengths are rounded to this.
const TOLERANCE: f64 = 0.01;

/// A map, and some of its queries with their known lengths.
pub struct Scenario {
    pub name: String,
    pub map_file: PathBuf,
    pub query_file: PathBuf,
    /// It has answered no query, so a clone of it starts cold.
    pub grid: Grid,
    pub queries: Vec<(Cell, Cell, f64)>,
}

impl Scenario {
    /// Each selected map under a folder of the test files, with its first and every `every`-th query.
    pub fn all_under(folder: &str, every: usize) -> Result<Vec<Self>> {
        let mut files = Vec::new();
        find_files(&data_folder()?.join(folder), "scen", &mut files)?;
        files.retain(|file| is_selected(&file.to_string_lossy()));
        files.sort();
        files.into_iter().map(|file| Self::load(file, every)).collect()
    }

    fn load(query_file: PathBuf, every: usize) -> Result<Self> {
        let map_file = find_map(&query_file)?;
        let grid = Map::load(&map_file)?.into_grid();
        let rows = read_queries(&fs::read(&query_file)?, &grid)?;
        let rows = rows.rows().iter().step_by(every);
        let queries =
            rows.filter_map(|row| Some((row.start(), row.goal(), row.expected()?))).collect();
        let name = map_file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, map_file, query_file, grid, queries })
    }

    /// The mean microseconds that `cost_of_path` takes. Each query runs once, and is checked.
    pub fn time(&self, mut cost_of_path: impl FnMut(Cell, Cell) -> Option<f64>) -> Result<f64> {
        let is_wrong = |&&(start, goal, length): &&(Cell, Cell, f64)| {
            cost_of_path(start, goal).is_none_or(|cost| (cost - length).abs() > TOLERANCE)
        };
        match timed(|| self.queries.iter().find(is_wrong)) {
            (Some(query), _) => Err(format!("{}: a wrong answer to {query:?}", self.name).into()),
            (None, seconds) => Ok(seconds * 1e6 / self.queries.len() as f64),
        }
    }

    /// Times Waystar on `grid`, which has this scenario's map.
    pub fn time_waystar(&self, grid: &Grid, options: &Options) -> Result<f64> {
        self.time(|start, goal| {
            std::hint::black_box(grid.query(start, goal).options(options).run()).ok()?.cost()
        })
    }

    /// Times the program that an environment variable names; NaN if it names none.
    pub fn time_peer(&self, variable: &str, every: usize) -> Result<f64> {
        let every = every.to_string();
        time_peer(variable, &[self.map_file.as_ref(), self.query_file.as_ref(), every.as_ref()])
    }

    /// Times the `pathfinding` crate at its best: whole-number costs, and a flat array with a border.
    pub fn time_pathfinding(&self) -> Result<f64> {
        const STRAIGHT: u32 = 2378;
        const DIAGONAL: u32 = (STRAIGHT as f64 * SQRT_2 + 0.5) as u32;
        let grid = self.grid.clone();
        let (agent, stride) = (grid.agent(grid.rules())?, grid.width() as i32 + 2);
        let cell = |node: i32| Cell::new(node % stride - 1, node / stride - 1);
        let nodes = 0..stride * (self.grid.height() as i32 + 2);
        let costs: Vec<u8> =
            nodes.map(|node| agent.cost(cell(node)).unwrap_or(0.0) as u8).collect();
        let cost = &|node: i32| u32::from(costs[node as usize]);
        let successors = |&node: &i32| {
            let steps = [(0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, 1), (1, -1)];
            steps.into_iter().filter_map(move |(across, down)| {
                let next = node + down * stride + across;
                let length = match across != 0 && down != 0 {
                    true if cost(node + across) == 0 || cost(next - across) == 0 => return None,
                    true => DIAGONAL,
                    false => STRAIGHT,
                };
                (cost(next) > 0).then(|| (next, length * cost(next)))
            })
        };
        self.time(|start, goal| {
            let [from, to] = [start, goal].map(|cell| (cell.y + 1) * stride + cell.x + 1);
            let octile = |&node: &i32| {
                let (across, down) = (cell(node).x.abs_diff(goal.x), cell(node).y.abs_diff(goal.y));
                across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
            };
            let found = pathfinding::prelude::astar(&from, successors, octile, |&node| node == to);
            Some(f64::from(std::hint::black_box(found)?.1) / f64::from(STRAIGHT))
        })
    }
}

/// The map beside a scenario, or else the one of that name among the Moving AI maps.
fn find_map(query_file: &Path) -> Result<PathBuf> {
    let mut maps = vec![query_file.with_extension("")];
    if !maps[0].exists() {
        find_files(&data_folder()?.join("movingai"), "map", &mut maps)?;
    }
    let is_meant = |map: &PathBuf| map.exists() && map.file_name() == query_file.file_stem();
    Ok(maps.into_iter().find(is_meant).ok_or(format!("{} has no map", query_file.display()))?)
}

fn find_files(folder: &Path, extension: &str, files: &mut Vec<PathBuf>) -> Result {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_files(&path, extension, files)?;
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    Ok(())
}
