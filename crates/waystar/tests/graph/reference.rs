//! Random graphs, and a plain Dijkstra to hold the engines against.

use std::collections::HashSet;

use waystar::graph::Graph;
use waystar::{Outcome, Reason};

/// Knuth's linear congruential generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as u32 % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize]
    }
}

pub const WEIGHTS: [&[f64]; 6] = [
    &[0.0, 1.0, 2.0],
    &[0.001, 0.25, 7.5, 0.1],
    &[1.0, 3e9],
    &[3.0, 17.0, 40.0, 900.0, f64::INFINITY],
    &[0.0],
    &[1e-9, 1.5, 1e9],
];

/// Has chains, one-way streets, parallel arcs, loops, islands and misleading coordinates.
pub fn random_graph(random: &mut Random, weights: &[f64]) -> Graph<u32> {
    let nodes = random.pick(&[1, 3, 12, 40, 150]);
    let mut arcs = Vec::new();
    for _ in 0..=nodes * random.pick(&[1, 2, 6]) / 4 {
        let (mut from, is_two_way) = (random.below(nodes), random.below(3) > 0);
        for steps_left in (0..=random.below(4)).rev() {
            let to = if steps_left > 0 { (from + 1) % nodes } else { random.below(nodes) };
            arcs.push((from, to, random.pick(weights)));
            if is_two_way {
                arcs.push((to, from, random.pick(weights)));
            }
            from = to;
        }
    }
    let mut graph = Graph::numbered(nodes as usize, arcs).unwrap();
    let mut place = |node| (node, [0; 2].map(|_| f64::from(random.below(900))));
    graph.set_coordinates((0..nodes).map(&mut place)).unwrap();
    if random.below(3) == 0 { graph.undirected() } else { graph }
}

pub fn distances(graph: &Graph<u32>, start: u32) -> Vec<f64> {
    let nodes = graph.nodes().len();
    let mut out = vec![Vec::new(); nodes];
    for arc in graph.arcs() {
        out[arc.from as usize].push((arc.to as usize, arc.weight));
        if graph.is_undirected() {
            out[arc.to as usize].push((arc.from as usize, arc.weight));
        }
    }
    let (mut costs, mut open) = (vec![f64::INFINITY; nodes], Vec::from_iter(0..nodes));
    costs[start as usize] = 0.0;
    while let Some(next) = (0..open.len()).min_by_key(|&place| costs[open[place]].to_bits()) {
        let node = open.swap_remove(next);
        for &(to, weight) in &out[node] {
            costs[to] = costs[to].min(costs[node] + weight);
        }
    }
    costs
}

/// Whole costs have to be equal, and others may differ by rounding.
pub fn assert_close(found: f64, best: f64) {
    let slack = if best.fract() == 0.0 && found.fract() == 0.0 { 0.0 } else { best * 1e-12 };
    assert!(found == best || (found - best).abs() <= slack, "{found} is not {best}");
}

/// Checks that the outcome is a real path at its stated cost, and the cheapest if it says so.
pub fn check(
    graph: &Graph<u32>,
    outcome: &Outcome<u32, f64, usize>,
    start: u32,
    goals: &[u32],
    best: f64,
) {
    let (Some(path), Some(moves), Some(cost)) = (outcome.path(), outcome.moves(), outcome.cost())
    else {
        assert_eq!((outcome.reason(), best), (Some(Reason::Disconnected), f64::INFINITY));
        return;
    };
    assert!(path[0] == start && goals.contains(&path[path.len() - 1]));
    assert_eq!(HashSet::<&u32>::from_iter(path).len(), path.len(), "a node comes twice");
    let mut sum = 0.0;
    for (ends, &arc) in path.windows(2).zip(moves) {
        let arc = graph.arc(arc).unwrap();
        assert!(
            ends == [arc.from, arc.to] || (graph.is_undirected() && ends == [arc.to, arc.from])
        );
        sum += arc.weight;
    }
    assert!(cost == sum && cost.is_finite(), "{cost} is not the sum {sum}");
    if outcome.is_optimal() {
        assert_close(cost, best);
    }
}

/// A graph as `auto` sees it: bare, with few and with many landmarks, and prepared.
pub fn stages(graph: &Graph<u32>) -> [Graph<u32>; 4] {
    let mut stages = [(); 4].map(|()| graph.clone());
    stages[1].warm_up(100);
    stages[2].warm_up(1_000_000);
    stages[3].prepare().unwrap();
    stages
}

pub fn for_random_graphs(seed: u64, mut test: impl FnMut(Graph<u32>, &mut Random)) {
    let random = &mut Random(seed);
    for weights in WEIGHTS.iter().cycle().take(150) {
        test(random_graph(random, weights), random);
    }
}

/// A start, some goals, and the cheapest cost between them.
pub fn random_query(graph: &Graph<u32>, random: &mut Random) -> (u32, Vec<u32>, f64) {
    let nodes = graph.nodes().len() as u32;
    let start = random.below(nodes);
    let goals: Vec<u32> = (0..random.pick(&[1, 1, 3])).map(|_| random.below(nodes)).collect();
    let costs = distances(graph, start);
    let best = goals.iter().map(|&goal| costs[goal as usize]).fold(f64::INFINITY, f64::min);
    (start, goals, best)
}
