//! Searches that a student can check by hand.

use waystar::graph::Graph;
use waystar::{Algorithm, Options, TieBreak};

fn exercise() -> Graph<char> {
    let arcs = [('S', 'A', 1), ('S', 'B', 4), ('A', 'B', 2), ('A', 'G', 12), ('B', 'G', 5)];
    Graph::from_arcs(arcs).unwrap()
}

fn order(graph: &Graph<char>, options: Options, estimates: &[f64]) -> (String, f64, bool) {
    let mut order = String::new();
    let query = graph.query('S', 'G').options(&options).estimates(estimates);
    let outcome = query.run_observed(|step| order.push(step.state)).unwrap();
    assert_eq!(outcome.expanded(), order.len() as u64);
    (order, outcome.cost().unwrap(), outcome.is_optimal())
}

#[test]
fn a_trace_has_scores_parents_and_successors() {
    let mut steps = Vec::new();
    let record = |step: &waystar::Expansion<char>| {
        let generated = Vec::from_iter(step.generated.iter().map(|next| (next.state, next.f)));
        steps.push((step.state, step.g, step.h, step.parent, generated));
    };
    let _ =
        exercise().query('S', 'G').estimates(&[7.0, 6.0, 4.0, 0.0]).run_observed(record).unwrap();
    let expected = [
        ('S', 0.0, 7.0, None, vec![('A', 7.0), ('B', 8.0)]),
        ('A', 1.0, 6.0, Some('S'), vec![('B', 7.0), ('G', 13.0)]),
        ('B', 3.0, 4.0, Some('A'), vec![('G', 8.0)]),
        ('G', 8.0, 0.0, Some('B'), vec![]),
    ];
    assert_eq!(steps, expected);
}

#[test]
fn each_algorithm_has_its_own_order() {
    let run =
        |algorithm| order(&exercise(), Options::new().algorithm(algorithm), &[7.0, 6.0, 4.0, 0.0]);
    assert_eq!(run(Algorithm::Dijkstra), ("SABG".into(), 8.0, true));
    assert_eq!(run(Algorithm::Greedy), ("SBG".into(), 9.0, false));
    assert_eq!(run(Algorithm::Bfs), ("SABG".into(), 13.0, false));
}

#[test]
fn an_inconsistent_heuristic_reopens_and_is_named() {
    let (graph, estimates) = (exercise(), [0.0, 7.0, 0.0, 0.0]);
    assert_eq!(order(&graph, Options::new(), &estimates), ("SBABG".into(), 8.0, false));
    let flaw = graph.query('S', 'G').estimates(&estimates).heuristic_flaw().unwrap().unwrap();
    assert!(flaw.ends_with("from 7 to 0 along the arc from 'A' to 'B', which costs 2"), "{flaw}");
    assert!(graph.query('S', 'G').estimates(&[0.0]).run().is_err());
    assert!(graph.query('S', 'G').estimates(&[0.0, -1.0, 0.0, 0.0]).run().is_err());
}

#[test]
fn ties_go_to_the_deepest_or_the_oldest() {
    let graph =
        Graph::from_arcs([('S', 'A', 1), ('S', 'B', 2), ('A', 'G', 2), ('B', 'G', 1)]).unwrap();
    let run =
        |tie_break| order(&graph, Options::new().tie_break(tie_break), &[3.0, 2.0, 1.0, 0.0]).0;
    assert_eq!([run(TieBreak::Deepest), run(TieBreak::Oldest)], ["SBG", "SABG"]);
}

#[test]
fn a_trace_shows_only_the_cheapest_of_parallel_arcs() {
    let graph = Graph::from_arcs([('S', 'A', 5), ('S', 'G', 9), ('S', 'A', 2)]).unwrap();
    let mut opened = Vec::new();
    let record = |step: &waystar::Expansion<char>| {
        opened.extend(step.generated.iter().map(|next| (next.state, next.g)));
    };
    let _ = graph.query('S', 'G').run_observed(record).unwrap();
    assert_eq!(opened, [('G', 9.0), ('A', 2.0)]);
}
