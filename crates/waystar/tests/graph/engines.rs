//! Every engine against the reference.

use waystar::graph::Graph;
use waystar::{Algorithm, ErrorKind, Heuristic, Monitor, Options, Reason, TieBreak};

use crate::reference::{assert_close, check, distances, for_random_graphs, random_query, stages};

#[test]
fn auto_is_exact_at_every_stage() {
    for_random_graphs(1, |graph, random| {
        let stages = stages(&graph);
        for _ in 0..8 {
            let (start, goals, best) = random_query(&graph, random);
            for stage in &stages {
                let outcome = stage.query_any(start, goals.clone()).run().unwrap();
                assert_eq!(outcome.is_optimal(), best.is_finite());
                check(&graph, &outcome, start, &goals, best);
            }
        }
    });
}

#[test]
fn named_searches_are_exact_where_they_say_so() {
    let named = |algorithm| Options::new().algorithm(algorithm);
    let cases = [
        (named(Algorithm::AStar), Some(true)),
        (named(Algorithm::Dijkstra).tie_break(TieBreak::Oldest), Some(true)),
        (named(Algorithm::Bidirectional), Some(true)),
        (named(Algorithm::Bfs), Some(false)),
        (named(Algorithm::Greedy), Some(false)),
        (Options::new().heuristic(Heuristic::Euclidean).heuristic_weight(1.5), Some(false)),
        (Options::new().heuristic(Heuristic::Zero).heuristic_weight(1.5), Some(true)),
        (Options::new().heuristic(Heuristic::Euclidean), None),
        (Options::new().heuristic(Heuristic::Manhattan).heuristic_weight(0.0), None),
    ];
    for_random_graphs(2, |graph, random| {
        let (start, goals, best) = random_query(&graph, random);
        for (options, is_optimal) in &cases {
            let query = graph.query_any(start, goals.clone()).options(options);
            let outcome = query.run().unwrap();
            check(&graph, &outcome, start, &goals, best);
            let is_optimal = is_optimal.unwrap_or(query.heuristic_flaw().unwrap().is_none());
            assert_eq!(outcome.is_optimal(), is_optimal && best.is_finite());
        }
    });
}

#[test]
fn a_limit_is_never_taken_for_no_path() {
    for_random_graphs(3, |graph, random| {
        let (start, goals, best) = random_query(&graph, random);
        if best == 0.0 || best.is_infinite() {
            return;
        }
        for stage in stages(&graph) {
            for algorithm in [Algorithm::Auto, Algorithm::AStar] {
                let options = Options::new().algorithm(algorithm);
                let run = |options| {
                    stage.query_any(start, goals.clone()).options(&options).run().unwrap()
                };
                let free = run(options.clone());
                assert_close(
                    run(options.clone().max_cost(free.cost().unwrap())).cost().unwrap(),
                    best,
                );
                assert_eq!(
                    run(options.clone().max_cost(best * 0.999)).reason(),
                    Some(Reason::MaxCost)
                );
                assert_eq!(run(options.clone().max_expansions(free.expanded() + 1)), free);
                let stopped = run(options.max_expansions(0));
                assert_eq!((stopped.reason(), stopped.expanded()), (Some(Reason::Budget), 0));
            }
        }
    });
}

#[test]
fn breadth_first_takes_the_fewest_arcs_within_a_maximum_cost() {
    for_random_graphs(6, |graph, random| {
        let (start, goals, best) = random_query(&graph, random);
        if best.is_infinite() {
            return;
        }
        let most = best * random.pick(&[1.0, 1.3, 4.0]);
        // Bellman and Ford's rounds: the least cost of each node within so many arcs.
        let mut costs = vec![f64::INFINITY; graph.nodes().len()];
        costs[start as usize] = 0.0;
        let mut rounds = 0;
        while goals.iter().all(|&goal| costs[goal as usize] > most * (1.0 + 1e-12)) {
            let before = costs.clone();
            for arc in graph.arcs() {
                let ways =
                    [[arc.from, arc.to], [arc.to, arc.from]].map(|way| way.map(|n| n as usize));
                for &[from, to] in &ways[..=usize::from(graph.is_undirected())] {
                    costs[to] = costs[to].min(before[from] + arc.weight);
                }
            }
            rounds += 1;
        }
        let options = Options::new().algorithm(Algorithm::Bfs).max_cost(most);
        let outcome = graph.query_any(start, goals.clone()).options(&options).run().unwrap();
        check(&graph, &outcome, start, &goals, best);
        assert_eq!(outcome.moves().unwrap().len(), rounds);
    });
}

#[test]
fn costs_and_matrices_agree_with_the_reference() {
    for_random_graphs(5, |graph, random| {
        let nodes = graph.nodes().len() as u32;
        let mut some = || Vec::from_iter((0..random.below(5)).map(|_| random.below(nodes)));
        let (starts, goals, [live, .., prepared]) = (some(), some(), stages(&graph));
        let matrices =
            [live, prepared].map(|graph| graph.cost_matrix(starts.clone(), goals.clone()).unwrap());
        for (row, &start) in starts.iter().enumerate() {
            let (best, found) = (distances(&graph, start), graph.costs_from(start).unwrap());
            found.iter().zip(&best).for_each(|(&found, &best)| assert_close(found, best));
            for (column, &goal) in goals.iter().enumerate() {
                let back = graph.costs_to(goal).unwrap()[start as usize];
                for found in [back, matrices[0][row][column], matrices[1][row][column]] {
                    assert_close(found, best[goal as usize]);
                }
            }
        }
    });
}

#[test]
fn a_long_search_can_be_cancelled_and_a_matrix_outlasts_its_checks() {
    let arcs = (0..30_000).flat_map(|node| [1, 2, 3].map(|hop| (node, node + hop, hop * hop)));
    let graph = Graph::<u32>::numbered(30_003, arcs).unwrap();
    let options = Options::new().monitor(Monitor::new().cancel_when(|| true));
    assert_eq!(
        graph.query(0, 30_000).options(&options).run().unwrap().reason(),
        Some(Reason::Cancelled)
    );
    assert_eq!(graph.cost_matrix([0], [9000, 5, 4000]).unwrap(), [[9000.0, 5.0, 4000.0]]);
}

#[test]
fn whole_sums_are_exact_or_refused() {
    let large = 2_f64.powi(52);
    let graph = Graph::<u32>::numbered(4, [(0, 1, large), (1, 2, 1.0), (2, 3, large)]).unwrap();
    for stage in stages(&graph) {
        assert_eq!(stage.find_path(0, 2).unwrap().cost(), Some(large + 1.0));
        assert_eq!(stage.find_path(0, 3).unwrap_err().kind(), ErrorKind::Overflow);
        assert_eq!(stage.costs_from(0).unwrap_err().kind(), ErrorKind::Overflow);
    }
}

#[test]
fn bad_input_is_named() {
    let message = |weight| Graph::from_arcs([(1, 2, 1.0), (2, 3, weight)]).unwrap_err().to_string();
    assert_eq!(message(-2.0), "arc 1: a weight must be 0 or more, but this is -2");
    assert!(message(f64::NAN).contains("NaN") && message(1e200).contains("too large"));
    assert_eq!(Graph::<u32>::numbered(2, [(0, 2, 1)]).unwrap_err().kind(), ErrorKind::OutOfBounds);
    assert_eq!(
        Graph::<u32>::numbered(1 << 29, [(0, 2, 1)]).unwrap_err().kind(),
        ErrorKind::TooLarge
    );

    let mut graph = Graph::from_arcs([("a", "b", 1)]).unwrap();
    let unknown = graph.find_path("a", "z").unwrap_err().to_string();
    assert_eq!(unknown, r#"the graph has no node "z"; its nodes are "a", "b""#);
    assert!(graph.query_any("a", []).run().is_err());
    assert!(graph.set_weight(1, 1).is_err() && graph.set_weight(0, -1).is_err());
    assert_eq!(graph.set_coordinates([("a", [0.0; 2])]).unwrap_err().subject(), Some("\"b\""));
    assert!(graph.set_coordinates([("a", [0.0; 2]), ("b", [f64::NAN; 2])]).is_err());
    for options in [
        Options::new().algorithm(Algorithm::Jps),
        Options::new().algorithm(Algorithm::Prepared),
        Options::new().heuristic(Heuristic::Euclidean),
        Options::new().heuristic(Heuristic::Octile),
    ] {
        let error = graph.query("a", "b").options(&options).run().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn a_short_query_does_not_run_along_a_long_chain() {
    let chain = Graph::<u32>::numbered(100_000, (1..100_000).map(|node| (node - 1, node, 1)));
    for stage in stages(&chain.unwrap().undirected()) {
        let options = Options::new().max_expansions(64);
        let outcome = stage.query(50_000, 50_003).options(&options).run().unwrap();
        assert_eq!(outcome.cost(), Some(3.0));
    }
}
