//! What is asked of a graph that loads.

use waystar::graph::{Graph, Name};
use waystar::{Algorithm, Options};

use crate::assert_same_cost;

/// Asks each kind of question. A forged index may give wrong costs, so those are only compared
/// where `is_trusted`.
pub fn exercise(graph: &Graph, is_trusted: bool) {
    let step = graph.nodes().len().min(100) / 4 + 1;
    let nodes: Vec<Name> = graph.nodes().step_by(step).take(4).collect();
    let plain = Options::new().algorithm(Algorithm::Dijkstra);
    let guided = Options::new().algorithm(Algorithm::AStar);
    for (start, goal) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
        let query = || graph.query(start.clone(), goal.clone());
        let cheapest = query().options(&plain).run().unwrap().cost();
        assert_same_cost(query().options(&guided).run().unwrap().cost(), cheapest);
        let (outcome, best) = (query().run(), query().best_paths(3));
        if is_trusted {
            assert_same_cost(outcome.unwrap().cost(), cheapest);
            assert_same_cost(best.unwrap().first().cost(), cheapest);
        }
    }
    let _ = graph.cost_matrix(nodes.clone(), nodes.clone());
    if let [start, goals @ ..] = &nodes[..] {
        let _ = graph.query_any(start.clone(), goals.iter().cloned()).run();
    }
}
