//! Graphs as bytes.

use waystar::graph::{Graph, Name};
use waystar::{Algorithm, Options};

use crate::reference::{Random, WEIGHTS, random_graph};

#[test]
fn a_graph_comes_back_with_the_same_answers_and_bytes() {
    let random = &mut Random(6);
    for (round, weights) in WEIGHTS.iter().cycle().take(40).enumerate() {
        let mut graph = random_graph(random, weights);
        if round % 5 > 0 {
            graph.prepare().unwrap();
        }
        let loaded = Graph::<u32>::from_bytes(&graph.to_bytes()).unwrap();
        assert!(loaded.to_bytes() == graph.to_bytes());
        assert_eq!((loaded.index(), loaded.coordinates()), (graph.index(), graph.coordinates()));
        for goal in graph.nodes() {
            assert_eq!(loaded.find_path(0, goal).unwrap(), graph.find_path(0, goal).unwrap());
        }
    }
}

#[test]
fn ids_load_as_any_type_that_they_fit() {
    let bytes = |ids: [&str; 2]| {
        Graph::from_arcs([(Name::from(ids[0]), ids[1].into(), 1)]).unwrap().to_bytes()
    };
    assert!(Graph::<i64>::from_bytes(&bytes(["-3", "7"])).unwrap().nodes().eq([-3, 7]));
    assert!(Graph::<String>::from_bytes(&bytes(["", "서울"])).unwrap().nodes().eq(["", "서울"]));
    assert!(Graph::<u32>::from_bytes(&bytes(["7", "x"])).is_err());
    assert!(Graph::<u32>::from_bytes(&bytes(["7", "07"])).is_err());
}

#[test]
fn an_empty_graph_can_be_prepared_and_stored() {
    let mut graph = Graph::<u32>::numbered(0, [(0, 0, 0); 0]).unwrap();
    graph.warm_up(1000);
    graph.prepare().unwrap();
    assert!(Graph::<u32>::from_bytes(&graph.to_bytes()).unwrap().find_path(0, 0).is_err());
}

#[test]
fn nonsense_under_a_right_checksum_does_no_harm() {
    let random = &mut Random(7);
    let (live, mut accepted) = (Options::new().algorithm(Algorithm::AStar), 0);
    for weights in WEIGHTS.iter().cycle().take(12) {
        let mut graph = random_graph(random, weights);
        graph.prepare().unwrap();
        let bytes = graph.to_bytes();
        let body = bytes.len() - 4;
        for _ in 0..300 {
            let mut forged = bytes.clone();
            let values = [random.below(40), u32::MAX, 0x7ff0_0000, 0xc000_0000];
            let place = 4 * random.below(body as u32 / 4) as usize;
            forged[place..][..4].copy_from_slice(&random.pick(&values).to_le_bytes());
            let checksum = crc32fast::hash(&forged[..body]);
            forged[body..].copy_from_slice(&checksum.to_le_bytes());
            let Ok(graph) = Graph::<u32>::from_bytes(&forged) else { continue };
            accepted += 1;
            let nodes: Vec<u32> = graph.nodes().step_by(7).collect();
            let _ = graph.cost_matrix(nodes.clone(), nodes.clone());
            for ends in nodes.windows(2) {
                let _ = graph.find_path(ends[0], ends[1]);
                let _ = graph.query(ends[0], ends[1]).options(&live).run();
            }
        }
    }
    assert!((500..3000).contains(&accepted), "{accepted}");
}

/// Written by the first release. It has to load for as long as the format's version 1 does.
#[test]
fn a_file_of_version_1_still_loads() {
    let graph = Graph::<Name>::from_bytes(include_bytes!("roads-v1.waystar")).unwrap();
    let outcome = graph.find_path("Kirkwell".into(), "Ashby".into()).unwrap();
    assert_eq!((outcome.algorithm(), outcome.cost()), (Algorithm::Prepared, Some(87.0)));
    assert_eq!(outcome.moves(), Some(&[18, 12, 7, 0][..]));
    assert_eq!(graph.coordinates().unwrap()[0], [0.0, 20.0]);
}

#[test]
fn a_file_of_version_2_still_lies_on_the_sphere() {
    let graph = Graph::<Name>::from_bytes(include_bytes!("sphere-v2.waystar")).unwrap();
    assert_eq!(graph.nearest_node([-179.0, 0.0]).unwrap(), "a".into());
    assert_eq!(graph.find_path("a".into(), "b".into()).unwrap().cost(), Some(2.0));
}

#[test]
fn a_file_cannot_claim_nodes_that_it_does_not_hold() {
    let bytes = |nodes| Graph::<u32>::numbered(nodes, [(1, 0, 4)]).unwrap().to_bytes();
    let sparse = Graph::<u32>::from_bytes(&bytes(100_000)).unwrap();
    assert!(sparse.nodes().eq(0..100_000) && sparse.to_bytes() == bytes(100_000));
    assert_eq!(sparse.find_path(1, 0).unwrap().cost(), Some(4.0));

    let mut forged = bytes(2);
    let (count, body) = (36..40, forged.len() - 4);
    assert_eq!(forged[count.clone()], 2_u32.to_le_bytes());
    forged[count].copy_from_slice(&(1_u32 << 28).to_le_bytes());
    let checksum = crc32fast::hash(&forged[..body]);
    forged[body..].copy_from_slice(&checksum.to_le_bytes());
    let error = Graph::<u32>::from_bytes(&forged).unwrap_err();
    assert!(error.to_string().contains("lacks the nodes"), "{error}");
}
