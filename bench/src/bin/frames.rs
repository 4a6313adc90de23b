//! Work that has to fit into a game's frames, and queries that must not fall off a cliff.

#[path = "../../../examples/game_loop.rs"]
#[expect(dead_code, reason = "its main is not called")]
mod game;

use fastrand::Rng;
use waystar::grid::{Cell, Goal, Grid, Map, Rules, Terrain};
use waystar::{Algorithm, Options};
use waystar_bench::grid_maps::Scenario;
use waystar_bench::{Result, check_cost, data_folder, is_selected, median, medians, timed};

fn plain() -> Options {
    Options::new().algorithm(Algorithm::AStar)
}

fn main() -> Result {
    let mut scenarios = Scenario::all_under("terrain", 4)?;
    scenarios.extend(Scenario::all_under("movingai", 20)?);
    println!("| map | slices of 500 | warmed | weight 1.5 | field, ms | its repair, ms |");
    println!("|---|--:|--:|--:|--:|--:|");
    for scenario in &scenarios {
        let (mut warmed, [field, repair]) = (scenario.grid.clone(), field_repairs(scenario)?);
        warmed.warm_up(2000);
        let [cold, warm, weighted] = medians(|| {
            Ok([slices(scenario, &scenario.grid)?, slices(scenario, &warmed)?, weight(scenario)?])
        })?;
        let name = &scenario.name;
        println!("| {name} | {cold:.2} | {warm:.2} | {weighted:.2} | {field:.1} | {repair:.3} |");
    }
    if is_selected("game") {
        strategy_game()?;
    }
    if is_selected("warehouse") {
        warehouse()?;
    }
    Ok(())
}

/// The time in slices over that in one go.
fn slices(scenario: &Scenario, grid: &Grid) -> Result<f64> {
    grid.agent(grid.rules())?.warm_up();
    let sliced = scenario.time(|start, goal| {
        let mut search = grid.query(start, goal).sliced().ok()?;
        std::iter::repeat_with(|| search.resume(grid, 500).transpose())
            .flatten()
            .next()?
            .ok()?
            .cost()
    })?;
    Ok(sliced / scenario.time_waystar(grid, &Options::new())?)
}

/// The time with a weight over that of exact search.
fn weight(scenario: &Scenario) -> Result<f64> {
    let (grid, weighted) = (&scenario.grid, Options::new().heuristic_weight(1.5));
    let (costs, seconds) = timed(|| -> Result<Vec<_>> {
        let cost = |&(start, goal, _)| Ok(grid.query(start, goal).options(&weighted).run()?.cost());
        scenario.queries.iter().map(cost).collect()
    });
    let is_bounded = |(cost, query): (Option<f64>, &(Cell, Cell, f64))| {
        cost.is_some_and(|cost| cost <= 1.5 * query.2 + 0.01)
    };
    if !costs?.into_iter().zip(&scenario.queries).all(is_bounded) {
        return Err(format!("{}: a weighted path is too dear", scenario.name).into());
    }
    Ok(seconds * 1e6
        / scenario.queries.len() as f64
        / scenario.time_waystar(grid, &Options::new())?)
}

/// The median milliseconds to build a field, and to repair it after a building went up or came down.
fn field_repairs(scenario: &Scenario) -> Result<[f64; 2]> {
    let (mut grid, mut random) = (scenario.grid.clone(), Rng::with_seed(1));
    let goal = [scenario.queries[scenario.queries.len() - 1].1];
    let (mut field, mut times) = (grid.field_to(goal).run()?, [Vec::new(), Vec::new()]);
    let reached = Vec::from_iter(field.cells().map(|(cell, _)| cell));
    for _ in 0..11 {
        let corner = reached[random.usize(..reached.len())];
        let cells = (0..9).map(|index| Cell::new(corner.x + index % 3, corner.y + index / 3));
        let ground = Vec::from_iter(cells.filter_map(|cell| Some((cell, grid.terrain(cell)?))));
        for cells in [ground.iter().map(|&(cell, _)| (cell, Terrain::WALL)).collect(), ground] {
            grid.set_many(cells)?;
            let (repaired, repairing) = timed(|| field.repair(&grid));
            let (fresh, building) = timed(|| grid.field_to(goal).run());
            let fresh = repaired.and(fresh)?;
            reached.iter().try_for_each(|&cell| check_cost(field.cost(cell), fresh.cost(cell)))?;
            times.iter_mut().zip([building, repairing]).for_each(|(all, it)| all.push(it * 1e3));
        }
    }
    Ok(times.map(median))
}

/// Plays the game once to check its answers, and then to time it: a tick's time is its median.
fn strategy_game() -> Result {
    let (mut game, mut waits) = (game::Game::new()?, Vec::new());
    for now in 0..game::TICKS {
        for served in game.tick(now)? {
            let unit = &game.units[served.unit];
            let query = game.grid.query(unit.path[0], unit.goal).rules(&unit.rules);
            check_cost(served.cost, query.options(&plain()).run()?.cost())?;
            waits.push(served.ticks_waited);
        }
    }
    let mut ticks = medians(|| {
        let mut game = game::Game::new()?;
        Ok(std::array::from_fn::<_, { game::TICKS as usize }, _>(|now| {
            timed(|| game.tick(now as u32)).1 * 1e3
        }))
    })?;
    ticks.sort_by(f64::total_cmp);
    println!(
        "game: {} orders, each served within {} ticks; 99 ticks in 100 under {:.2} ms, the longest {:.2}",
        waits.len(),
        waits.iter().max().unwrap_or(&0),
        ticks[ticks.len() * 99 / 100],
        ticks[ticks.len() - 1]
    );
    Ok(())
}

fn warehouse() -> Result {
    let grid = Map::load(data_folder()?.join("ros/warehouse.yaml"))?.into_grid();
    let (agent, mut random) = (grid.agent(grid.rules())?, Rng::with_seed(1));
    agent.warm_up();
    let anywhere = std::iter::repeat_with(|| {
        Cell::new(random.i32(0..grid.width() as i32), random.i32(0..grid.height() as i32))
    });
    let points = Vec::from_iter(anywhere.filter(|&cell| agent.can_stand(cell)).take(200));
    let (matrix, seconds) = timed(|| grid.cost_matrix(&points, &points));
    for (&start, costs) in points.iter().zip(matrix?).step_by(20) {
        let field = grid.field_from([start]).run()?;
        let costs = costs.into_iter().map(|cost| Some(cost).filter(|cost| cost.is_finite()));
        costs.zip(&points).try_for_each(|(cost, &goal)| check_cost(cost, field.cost(goal)))?;
    }
    println!("warehouse, a matrix of 200: {seconds:.2} s");

    type Kind<'a> = (&'a str, &'a dyn Fn(&[Cell]) -> Goal<'static>);
    let kinds: [Kind; 3] = [
        ("one goal", &|cells| cells[1].into()),
        ("two goals", &|cells| Goal::any_of(&cells[1..])),
        ("within 1 m", &|cells| Goal::within(cells[1], 1.0)),
    ];
    for (name, goal) in kinds {
        let mut times = Vec::new();
        for cells in points.chunks_exact(3) {
            let query = grid.query(cells[0], goal(cells));
            let (outcome, seconds) = timed(|| query.run());
            check_cost(outcome?.cost(), query.options(&plain()).run()?.cost())?;
            times.push(seconds * 1e3);
        }
        let longest = times.iter().copied().fold(0.0, f64::max);
        println!("warehouse, {name}: {:.2} ms, and at most {longest:.2}", median(times));
    }

    for count in [2, 20] {
        let kinds =
            Vec::from_iter((0..count).map(|kind| Rules::new().cost('~', f64::from(kind + 1))));
        let expected = grid.find_cost(points[0], points[1])?;
        let ask = |rules| {
            check_cost(grid.query(points[0], points[1]).rules(rules).run()?.cost(), expected)
        };
        kinds.iter().try_for_each(ask)?;
        let (result, seconds) = timed(|| kinds.iter().cycle().take(100).try_for_each(ask));
        result.map(|()| {
            println!("warehouse, {count} sets of rules in turn: {:.2} ms", seconds * 10.0)
        })?;
    }
    Ok(())
}
