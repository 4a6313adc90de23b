//! Several paths, nodes to avoid, reaches and places, each against a brute force.

use std::collections::BTreeMap;

use waystar::graph::{Alternatives, Graph, Surface};

use crate::reference::{assert_close, distances, for_random_graphs, stages};

type Arcs = Vec<(u32, u32, f64)>;

/// The cost of each list of nodes that leads on from `path` to node 1 and repeats none.
fn simple_paths(arcs: &Arcs, path: &[u32], cost: f64, found: &mut BTreeMap<Vec<u32>, f64>) {
    if path.ends_with(&[1]) {
        let least = found.entry(path.into()).or_insert(cost);
        return *least = least.min(cost);
    }
    for &(from, to, weight) in arcs {
        if path.ends_with(&[from]) && !path.contains(&to) {
            simple_paths(arcs, &[path, &[to]].concat(), cost + weight, found);
        }
    }
}

#[test]
fn the_best_paths_are_the_cheapest_of_all() {
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let arc = |_| (random.u32(..7), random.u32(..7), f64::from(random.u8(..6)));
        let arcs = Arcs::from_iter((0..22).map(arc));
        let mut all = BTreeMap::new();
        simple_paths(&arcs, &[0], 0.0, &mut all);
        for graph in stages(&Graph::numbered(7, arcs.clone()).unwrap()) {
            // Node 7 is in no path, so it stands for avoiding nothing.
            for avoided in [7, 4] {
                let open = all.iter().filter(|(path, _)| !path.contains(&avoided));
                let mut costs = Vec::from_iter(open.map(|(_, &cost)| cost));
                costs.sort_by(f64::total_cmp);
                costs.truncate(8);
                let query = graph.query(0, 1).avoid((avoided < 7).then_some(avoided));
                let best = query.best_paths(8).unwrap();
                let found = Vec::from_iter(best.found().iter().map(|it| all[it.best_path()]));
                assert_eq!(found, costs, "seed {seed}");
                assert!(best.found().iter().flat_map(|it| it.cost()).eq(costs.iter().copied()));

                let routes = query.alternatives(Alternatives::new(3).stretch(1.5)).unwrap();
                assert_eq!(routes.first().cost(), costs.first().copied());
                assert!(routes.found().iter().all(|it| all[it.best_path()] <= 1.5 * costs[0]));
            }
        }
    }
}

#[test]
fn a_field_holds_just_the_nodes_within_its_limit() {
    for_random_graphs(19, |graph, random| {
        let starts = [0, 0].map(|_| random.below(graph.nodes().len() as u32));
        let [one, other] = starts.map(|start| distances(&graph, start));
        let costs = Vec::from_iter(one.iter().zip(other).map(|(one, other)| one.min(other)));
        // A little above a node's cost, so that rounding decides nothing.
        let limit = (random.pick(&costs) * 1.001).min(1e15);
        let field = graph.field_from(starts).max_cost(limit).run().unwrap();
        field.iter().for_each(|(&node, cost)| assert_close(cost, costs[node as usize]));
        assert_eq!(field.nodes().len(), costs.iter().filter(|&&cost| cost <= limit).count());
    });
}

#[test]
fn the_nearest_node_is_that_of_a_brute_force() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut place = || [random.f64() * 360.0 - 180.0, random.f64() * 170.0 - 85.0];
    let places = Vec::from_iter((0..300).map(|_| place()));
    let mut graph = Graph::numbered(300, [(0u32, 1, 1.0)]).unwrap();
    graph.set_coordinates((0..).zip(places.iter().copied())).unwrap();
    for surface in [Surface::Plane, Surface::Sphere] {
        graph.set_surface(surface).unwrap();
        for [x, y] in (0..200).map(|_| place()) {
            let farness = |&node: &u32| {
                let [other_x, other_y] = places[node as usize];
                let (turn, y_1, y_2) =
                    ((x - other_x).to_radians(), y.to_radians(), other_y.to_radians());
                match surface {
                    Surface::Plane => (x - other_x).hypot(y - other_y),
                    _ => -(y_1.sin() * y_2.sin() + y_1.cos() * y_2.cos() * turn.cos()),
                }
            };
            let nearest = (0..300).min_by(|one, other| farness(one).total_cmp(&farness(other)));
            assert_eq!(graph.nearest_node([x, y]).ok(), nearest);
        }
    }
}

#[cfg(feature = "graphml")]
#[test]
fn graphml_gives_its_costs_places_and_keys() {
    use waystar::graph::{GraphFile, ReadOptions};

    let text = r#"<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="d0" for="node" attr.name="x"/><key id="d1" for="node" attr.name="y"/>
        <key id="d2" for="edge" attr.name="length"><default>9</default></key><graph edgedefault="directed">
        <node id="a&amp;b"><data key="d0">-8.6</data><data key="d1">41.1</data></node>
        <node id="c"><data key="d0">-8.5</data><data key="d1">41.2</data></node>
        <edge source="a&amp;b" target="c" id="0"/><edge source="a&amp;b" target="c" id="1"><data key="d2">4.5</data></edge>
        </graph></graphml>"#;
    let read = |text: &str| GraphFile::from_bytes(text.as_bytes(), &ReadOptions::new());
    let file = read(text).unwrap();
    assert_eq!(file.keys().map(<[_]>::len), Some(2));
    let graph = file.into_graph();
    let outcome = graph.find_path("a&b".into(), graph.nearest_node([-8.4, 41.3]).unwrap()).unwrap();
    assert_eq!((outcome.cost(), outcome.moves()), (Some(4.5), Some(&[1][..])));
    assert_eq!(graph.surface(), Surface::Sphere);
    assert!(read(&text[..text.len() - 30]).is_err() && read(&text.replace("4.5", "-1")).is_err());
}
