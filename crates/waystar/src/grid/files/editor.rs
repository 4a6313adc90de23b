//! The editor's file: cells, marks, rules and frame as JSON. `docs/map-files.md` has its fields.

use std::fmt::Write;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::editor_world::StoredWorld;
use super::no_cells;
use crate::Error;
use crate::grid::manner::Manner;
use crate::grid::view::Tariff;
use crate::grid::{Cell, Frame, Grid, Map, Rules, SlopeCost, Terrain};

const FORMAT: &str = "waystar-map";
/// Version 2 adds the world, and the rules for it. A map that has neither is written as version 1.
const VERSION: u64 = 2;

/// Each price is compared with those before it.
const MOST_PRICES: usize = 4096;

/// Read before the rest, which another version may lay out differently.
#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct File {
    start: Option<[i32; 2]>,
    #[serde(default)]
    goals: Vec<[i32; 2]>,
    #[serde(default)]
    rules: StoredRules,
    frame: Option<StoredFrame>,
    #[serde(default)]
    world: StoredWorld,
    terrains: Vec<StoredTerrain>,
    cells: Vec<Vec<u32>>,
}

#[derive(Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct StoredRules {
    diagonal: String,
    step_costs: [f64; 2],
    charge: String,
    agent_size: u32,
    agent_radius: f64,
    costs: Vec<Price>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn_cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_slope: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    climb_cost: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slope_cost: Option<StoredSlopeCost>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearance: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    without_links: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(
    rename_all = "lowercase",
    expecting = "a slope cost is \"tobler\" or a list of [slope, factor]"
)]
enum StoredSlopeCost {
    Tobler,
    #[serde(untagged)]
    Table(Vec<(f64, f64)>),
}

#[derive(Deserialize, Serialize)]
struct Price {
    terrain: StoredTerrain,
    cost: Cost,
}

#[derive(Deserialize, Serialize)]
struct StoredFrame {
    cell_size: f64,
    origin: [f64; 2],
    #[serde(default)]
    yaw: f64,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "a terrain is a number, a string or an object with a name")]
enum StoredTerrain {
    Number(f64),
    /// As the command line spells it.
    Text(String),
    Named {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        usually: Option<Cost>,
    },
}

/// JSON has no infinity.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase", expecting = "a cost is a number or \"wall\"")]
enum Cost {
    Wall,
    #[serde(untagged)]
    Number(f64),
}

impl Cost {
    fn of(cost: f64) -> Self {
        if cost == f64::INFINITY { Self::Wall } else { Self::Number(cost) }
    }

    fn value(self) -> f64 {
        if let Self::Number(cost) = self { cost } else { f64::INFINITY }
    }
}

impl StoredTerrain {
    fn of(terrain: Terrain) -> Self {
        let text = terrain.to_string();
        match terrain.as_number() {
            Some(number) if number.is_finite() => Self::Number(number),
            _ if Terrain::from(&*text) == terrain => Self::Text(text),
            _ => Self::Named { name: text, usually: terrain.usual_cost().map(Cost::of) },
        }
    }

    fn terrain(&self) -> Terrain {
        match self {
            Self::Number(number) => Terrain::number(*number),
            Self::Text(text) => Terrain::from(&**text),
            Self::Named { name, usually } => {
                Terrain::named(name).usually(usually.map_or(f64::NAN, Cost::value))
            }
        }
    }
}

impl Default for StoredRules {
    fn default() -> Self {
        Self::of(&Rules::new())
    }
}

impl StoredRules {
    fn of(rules: &Rules) -> Self {
        let price =
            |(terrain, cost)| Price { terrain: StoredTerrain::of(terrain), cost: Cost::of(cost) };
        Self {
            diagonal: rules.get_diagonal().to_string(),
            step_costs: [rules.get_step_costs().straight, rules.get_step_costs().diagonal],
            charge: rules.get_charge().to_string(),
            agent_size: rules.get_agent_size(),
            agent_radius: rules.get_agent_radius(),
            costs: rules.terrain_costs().map(price).collect(),
            turn_cost: Some(rules.get_turn_cost()).filter(|&cost| cost != 0.0),
            max_slope: Some(rules.get_max_slope()).filter(|slope| slope.is_finite()),
            climb_cost: Some(rules.get_climb_cost()).filter(|&cost| cost != [0.0; 2]),
            slope_cost: rules
                .get_slope_cost()
                .map(|cost| cost.rows().map_or(StoredSlopeCost::Tobler, StoredSlopeCost::Table)),
            clearance: Some(rules.get_clearance()).filter(|&clearance| clearance != [0.0; 2]),
            without_links: rules.closed_links().map(str::to_owned).collect(),
        }
    }

    fn rules(&self) -> Result<Rules, Error> {
        check_prices(self.costs.len() + self.without_links.len())?;
        let mut rules = Rules::new()
            .diagonal(self.diagonal.parse()?)
            .step_costs(self.step_costs[0], self.step_costs[1])
            .charge(self.charge.parse()?)
            .agent_size(self.agent_size)
            .agent_radius(self.agent_radius)
            .turn_cost(self.turn_cost.unwrap_or(0.0))
            .max_slope(self.max_slope.unwrap_or(f64::INFINITY))
            .slope_cost(self.slope_cost.as_ref().map(|cost| match cost {
                StoredSlopeCost::Tobler => SlopeCost::TOBLER,
                StoredSlopeCost::Table(rows) => SlopeCost::table(rows.iter().copied()),
            }));
        [rules.manner.climb_cost, rules.manner.clearance] =
            [self.climb_cost, self.clearance].map(Option::unwrap_or_default);
        rules = self.without_links.iter().fold(rules, |rules, kind| rules.without_links(kind));
        for price in &self.costs {
            rules = rules.cost(price.terrain.terrain(), price.cost.value());
        }
        rules.validate().map(|()| rules)
    }
}

fn check_prices(count: usize) -> Result<(), Error> {
    if count <= MOST_PRICES {
        return Ok(());
    }
    let message =
        format!("the rules price more than {MOST_PRICES} terrains; only a prepared file can");
    Err(Error::new(crate::ErrorKind::TooLarge, message))
}

/// The file has no word for a range, a class of tiles or all other terrains, so it names each one that they
/// cover among those that the map holds.
fn spelled_out(grid: &Grid, held: &[StoredTerrain]) -> Result<Rules, Error> {
    let (rules, tariff) = (grid.rules(), Tariff::new(&grid.cells, grid.rules()));
    let held = || held.iter().map(StoredTerrain::terrain);
    if tariff.is_empty() && held().all(|terrain| terrain.as_tile().is_none()) {
        return Ok(rules.clone());
    }
    let is_single =
        |name: &Terrain| name.as_range().is_none() || held().any(|it| it.is_called_as(name));
    let mut costs: Vec<_> = rules.terrain_costs().filter(|(name, _)| is_single(name)).collect();
    let covered = held().filter(|terrain| rules.stated_cost(terrain).is_none());
    costs.extend(covered.filter_map(|terrain| Some((terrain, tariff.stated(rules, &terrain)?))));
    check_prices(costs.len())?;
    Ok(rules.clone().closing_others(false).with_distinct_costs(costs))
}

pub(super) fn read(text: &str) -> Result<Map, Error> {
    let label: Label = parse(text)?;
    if label.format.as_deref() != Some(FORMAT) {
        return Err(Error::malformed(format!(
            "a map in JSON is an array of rows, or an object whose \"format\" is \"{FORMAT}\""
        )));
    }
    if !label.version.is_some_and(|version| (1..=VERSION).contains(&version)) {
        let found = label.version.map_or("no version".to_owned(), |v| format!("version {v}"));
        let message =
            format!("the file has {found}, and this release reads versions 1 to {VERSION}");
        return Err(Error::malformed(message));
    }
    let file: File = parse(text)?;
    let mut grid = grid_of(&file)?;
    grid.set_rules(file.rules.rules()?);
    let frame = file.frame.map(|frame| Frame::new(frame.cell_size, frame.origin, frame.yaw));
    grid.set_frame(frame.transpose()?);
    file.world.add_to(&mut grid)?;
    let mut map = Map::new(grid);
    map.set_start(file.start.map(Cell::from))?;
    map.set_goals(file.goals)?;
    Ok(map)
}

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(json_error)
}

pub(super) fn json_error(error: serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Error::malformed(cause).at_line(error.line()).at_column(error.column())
}

fn grid_of(file: &File) -> Result<Grid, Error> {
    let (width, height) = (file.cells.first().ok_or_else(no_cells)?.len(), file.cells.len());
    Grid::check_size(width as u64, height as u64)?;
    let terrains: Vec<_> = file.terrains.iter().map(StoredTerrain::terrain).collect();
    for (y, row) in file.cells.iter().enumerate() {
        if row.len() != width {
            let message = format!("row {y} has {} cells, but the map is {width} wide", row.len());
            return Err(Error::malformed(message));
        }
        if let Some(x) = row.iter().position(|&index| index as usize >= terrains.len()) {
            let (index, count) = (row[x], terrains.len());
            let message = format!("the cell {x},{y} holds {index}, but there are {count} terrains");
            return Err(Error::malformed(message));
        }
    }
    Grid::from_fn(width as u32, height as u32, |cell| {
        terrains[file.cells[cell.y as usize][cell.x as usize] as usize]
    })
}

impl Map {
    /// The cells, marks, rules, frame and world as the editor's JSON file, which every reader of maps
    /// takes. It is an error if the grid's rules make no sense. Ranges and [`Rules::open`] are
    /// saved as a cost for each terrain of the map that they cover.
    ///
    /// ```
    /// use waystar::grid::{Map, Rules};
    ///
    /// let mut map = Map::from_bytes(b"S~G")?;
    /// map.grid_mut().set_rules(Rules::new().cost('~', 4.0));
    /// let reopened = Map::from_bytes(map.to_json()?.as_bytes())?;
    /// assert_eq!(reopened.grid().rules(), map.grid().rules());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn to_json(&self) -> Result<String, Error> {
        let (grid, cells) = (self.grid(), &self.grid().cells);
        grid.rules().validate()?;
        let mut indices = HashMap::<_, _, foldhash::fast::RandomState>::default();
        let (mut terrains, mut rows) = (Vec::new(), String::new());
        for cell in cells.shape.whole().cells() {
            let code = cells.code(cells.shape.node(cell));
            let index = *indices.entry(code).or_insert_with(|| {
                terrains.push(StoredTerrain::of(cells.decode(code)));
                terrains.len() - 1
            });
            let before = match cell {
                Cell { x: 0, y: 0 } => "    [",
                Cell { x: 0, .. } => "],\n    [",
                _ => ",",
            };
            // Writing to a string cannot fail.
            _ = write!(rows, "{before}{index}");
        }
        let frame = grid.frame().map(|frame| StoredFrame {
            cell_size: frame.cell_size(),
            origin: frame.origin(),
            yaw: frame.yaw(),
        });
        let goals: Vec<_> = self.goals().iter().map(|goal| [goal.x, goal.y]).collect();
        let is_plain = !grid.has_world() && grid.rules().manner == Manner::PLAIN;
        let fields = [
            field("format", &FORMAT)?,
            field("version", &if is_plain { 1 } else { VERSION })?,
            field("start", &self.start().map(|start| [start.x, start.y]))?,
            field("goals", &goals)?,
            field("rules", &StoredRules::of(&spelled_out(grid, &terrains)?))?,
            field("frame", &frame)?,
            if is_plain { String::new() } else { field("world", &StoredWorld::of(grid))? },
            field("terrains", &terrains)?,
        ];
        Ok(format!("{{\n{}  \"cells\": [\n{rows}]\n  ]\n}}\n", fields.concat()))
    }
}

/// A line for each field and each row keeps the file short, and its changes easy to compare.
fn field(name: &str, value: &impl Serialize) -> Result<String, Error> {
    let value = serde_json::to_string(value).map_err(|error| Error::invalid(error.to_string()))?;
    Ok(format!("  \"{name}\": {value},\n"))
}
