//! Jobs at their usual size and at ten times it, to show a cost that grows faster than the job.
//!
//! Arguments pick cases by a word of their names: `hub`, `attachment`, `chain`, `field`, `avoid`.

use std::hint::black_box;

use waystar::graph::Graph;
use waystar::grid::{CellSet, Grid};
use waystar::{Algorithm, Options};
use waystar_bench::{Result, check_cost, is_selected, median_of, timed};

type Arcs = Vec<(u32, u32, u32)>;

/// Node 0 is joined to every node of a chain.
fn hub(nodes: u32) -> Arcs {
    let mut random = fastrand::Rng::with_seed(1);
    let ends = (1..nodes).map(|node| (0, node)).chain((2..nodes).map(|node| (node - 1, node)));
    ends.map(|(from, to)| (from, to, random.u32(1..100))).collect()
}

/// Each node is joined to `links` earlier ones, with a chance in proportion to their arcs.
fn attachment(nodes: u32, links: usize) -> Arcs {
    let mut random = fastrand::Rng::with_seed(2);
    let mut arcs = vec![(0, 1, 1)];
    for node in 2..nodes {
        let earlier = arcs.len();
        for _ in 0..links {
            let (from, to, _) = arcs[random.usize(..earlier)];
            arcs.push((node, if random.bool() { from } else { to }, random.u32(1..100)));
        }
    }
    arcs
}

/// The seconds to prepare a graph, whose index is then checked against a plain search.
fn prepare(nodes: u32, arcs: Arcs) -> Result<f64> {
    let mut graph = Graph::<u32>::numbered(nodes as usize, arcs)?.undirected();
    let (built, seconds) = timed(|| graph.prepare());
    built?;
    let costs = graph.costs_from(nodes / 2)?;
    for goal in (0..nodes).step_by(nodes as usize / 50) {
        if graph.find_path(nodes / 2, goal)?.cost() != Some(costs[goal as usize]) {
            return Err("the index and live search disagree".into());
        }
    }
    Ok(seconds)
}

/// The microseconds for three steps along a chain.
fn three_steps(nodes: u32, algorithm: Algorithm) -> Result<f64> {
    const QUERIES: u32 = 1000;
    let arcs = (1..nodes).map(|node| (node - 1, node, 1));
    let graph = Graph::<u32>::numbered(nodes as usize, arcs)?.undirected();
    let options = Options::new().algorithm(algorithm);
    let is_right = |query: u32| {
        let start = query * (nodes / QUERIES);
        let outcome = black_box(graph.query(start, start + 3).options(&options).run());
        outcome.is_ok_and(|outcome| outcome.cost() == Some(3.0))
    };
    median_of(|| match timed(|| (0..QUERIES).all(is_right)) {
        (true, seconds) => Ok(seconds * 1e6 / f64::from(QUERIES)),
        _ => Err("three steps did not cost 3".into()),
    })
}

/// The seconds for a field on costs from a thousandth to a thousand.
fn wide_field(cells: u32) -> Result<f64> {
    let (side, mut random) = (cells.isqrt(), fastrand::Rng::with_seed(1));
    let costs = (0..side * side).map(|_| 10f64.powf(6.0 * random.f64() - 3.0));
    let (grid, far) = (Grid::from_costs(side, side, costs.collect())?, side as i32 - 1);
    let (field, seconds) = timed(|| grid.field_from([(0, 0)]).run());
    let plain = Options::new().algorithm(Algorithm::Dijkstra);
    let expected = grid.query((0, 0), (far, far)).options(&plain).run()?.cost();
    check_cost(field?.cost((far, far)), expected).map(|()| seconds)
}

/// The microseconds for ten steps beside so many cells to avoid, which all queries share.
fn avoiding(count: u32) -> Result<f64> {
    const QUERIES: i32 = 1000;
    let grid = Grid::new(2000, 1000)?;
    let units = CellSet::from_iter((0..count as i32).map(|unit| (unit % 2000, 1 + unit / 2000)));
    let ask =
        |x| check_cost(grid.query((x, 0), (x + 10, 0)).avoid_set(&units).run()?.cost(), Some(10.0));
    ask(0)?;
    let (result, seconds) = timed(|| (0..QUERIES).try_for_each(ask));
    result.map(|()| seconds * 1e6 / f64::from(QUERIES))
}

/// Prints a measurement at a size and at ten times it.
fn row(name: &str, unit: &str, size: u32, measure: impl Fn(u32) -> Result<f64>) -> Result {
    if is_selected(name) {
        let (usual, large) = (measure(size)?, measure(10 * size)?);
        println!(
            "{name}: {usual:.3} {unit} at {size}, {large:.3} {unit} at {} ({:.1}×)",
            10 * size,
            large / usual
        );
    }
    Ok(())
}

fn main() -> Result {
    row("prepare a hub", "s", 100_000, |nodes| prepare(nodes, hub(nodes)))?;
    for links in [2, 3, 5] {
        let name = format!("prepare attachment by {links}");
        row(&name, "s", 5000, |nodes| prepare(nodes, attachment(nodes, links)))?;
    }
    for algorithm in [Algorithm::Auto, Algorithm::Dijkstra] {
        let name = format!("three steps on a chain, {algorithm}");
        row(&name, "µs", 100_000, |nodes| three_steps(nodes, algorithm))?;
    }
    row("a field on wide costs", "s", 360_000, wide_field)?;
    row("ten steps, cells to avoid", "µs", 100_000, avoiding)
}
