//! Graphs whose weights change, against the reference.

use waystar::graph::Graph;
use waystar::{Algorithm, ErrorKind, Monitor, Options};

use crate::reference::{
    Random, assert_close, check, distances, for_random_graphs, random_query, stages,
};

/// Raises, lowers, closes and restores some arcs at once.
fn edit(graph: &mut Graph<u32>, original: &Graph<u32>, factors: &[f64], random: &mut Random) {
    let changes = Vec::from_iter((0..random.pick(&[1, 1, 2, 9])).map(|_| {
        let arc = random.below(graph.arcs().len() as u32) as usize;
        let weight = original.arc(arc).unwrap().weight * random.pick(factors);
        (arc, if weight.is_nan() { 2.0 } else { weight })
    }));
    graph.set_weights(changes).unwrap();
}

fn check_matrix(graph: &Graph<u32>, random: &mut Random) {
    let nodes = graph.nodes().len() as u32;
    let mut some = || Vec::from_iter((0..random.pick(&[2, 20])).map(|_| random.below(nodes)));
    let (starts, goals) = (some(), some());
    let matrix = graph.cost_matrix(starts.clone(), goals.clone()).unwrap();
    for (row, start) in matrix.iter().zip(starts) {
        let best = distances(graph, start);
        row.iter().zip(&goals).for_each(|(&cost, &goal)| assert_close(cost, best[goal as usize]));
    }
}

#[test]
fn edits_reach_everything_that_was_derived() {
    const CLOSED: f64 = f64::INFINITY;
    for_random_graphs(4, |original, random| {
        let mut graph = stages(&original)[random.pick(&[0, 1, 2, 3, 3, 3])].clone();
        let factors: [&[f64]; 3] =
            [&[1.0, 3.0, CLOSED], &[0.5, 1.0, 2.0], &[0.0, 0.25, 1.0, 1e3, CLOSED]];
        let factors = random.pick(&factors);
        for round in 0..20 {
            edit(&mut graph, &original, factors, random);
            match random.below(40) {
                0 => graph = graph.undirected(),
                1 => graph.prepare().unwrap(),
                2 => graph = Graph::from_bytes(&graph.to_bytes()).unwrap(),
                3..8 => graph.warm_up(random.pick(&[100, 5000])),
                _ => {}
            }
            let (start, goals, best) = random_query(&graph, random);
            for options in [Options::new(), Options::new().algorithm(Algorithm::AStar)] {
                let outcome = graph.query_any(start, goals.clone()).options(&options).run();
                check(&graph, &outcome.unwrap(), start, &goals, best);
            }
            if round % 6 == 0 {
                check_matrix(&graph, random);
            }
        }
    });
}

/// A square of streets with uneven weights.
fn town(side: u32) -> Graph<u32> {
    let random = &mut Random(7);
    let ends = (0..side * side).flat_map(|node| [(node, node + 1), (node, node + side)]);
    let ends = ends.filter(|&(from, to)| to < side * side && (to != from + 1 || to % side > 0));
    let arcs = ends.map(|(from, to)| (from, to, 10 + random.below(90)));
    Graph::numbered((side * side) as usize, arcs).unwrap().undirected()
}

#[test]
fn a_prepared_or_warmed_graph_expands_little_after_edits() {
    let [bare, _, warmed, prepared] = stages(&town(40));
    for factor in [f64::INFINITY, 3.0, 0.5] {
        let expanded = [&bare, &warmed, &prepared].map(|graph| {
            let mut graph = graph.clone();
            let weight = |arc| (arc, bare.arc(arc).unwrap().weight * factor);
            graph.set_weights((0..3000).step_by(100).map(weight)).unwrap();
            let search = |start| graph.find_path(start, 1599 - start).unwrap().expanded();
            (0..400).step_by(37).map(search).sum::<u64>()
        });
        assert!(3 * expanded[1].max(expanded[2]) < expanded[0], "{factor}: {expanded:?}");
    }
}

#[test]
fn only_a_real_change_takes_the_index_away() {
    let mut graph = Graph::<u32>::numbered(3, [(0, 1, 4), (0, 1, 6), (1, 2, 4)]).unwrap();
    graph.prepare().unwrap();
    graph.set_weights([(0, 4), (2, 4)]).unwrap();
    assert_eq!(graph.set_weights([(0, 9), (3, 9)]).unwrap_err().kind(), ErrorKind::OutOfBounds);
    assert_eq!(graph.set_weights([(0, 9), (1, -9)]).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert!(graph.index().is_some() && graph.arc(0).unwrap().weight == 4.0);

    graph.set_weight(0, 9).unwrap();
    assert_eq!(graph.find_path(0, 2).unwrap().moves(), Some(&[1, 2][..]));
    assert!(graph.index().is_none());
    assert!(Graph::<u32>::from_bytes(&graph.to_bytes()).unwrap().index().is_none());
    let prepared = Options::new().algorithm(Algorithm::Prepared);
    assert!(graph.query(0, 2).options(&prepared).run().is_err());
    let cancelled = graph.cost_matrix_with([0], [2], &Monitor::new().cancel_when(|| true));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
}
