//! Prepared graphs, past their checksum.

#![no_main]

use waystar::graph::{Graph, GraphFile, Name, ReadOptions};
use waystar_fuzz::{graphs, sample, stored, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("prepared_graph", seeds()), |input: &[u8]| check(input));
libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    stored::mutate(buffer, size, most, seed)
});

/// Counted and listed ids, whole and fractional weights, with and without an index.
fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = vec![sample("crates/waystar/tests/graph/roads-v1.waystar")];
    for (side, unit) in [(2, 1.0), (3, 0.3), (7, 1.0), (6, 0.7)] {
        let ends = (0..side * side).flat_map(|node| [(node, node + 1), (node + side, node)]);
        let arc = |(from, to)| format!("a {from} {to} {}\n", f64::from(from * to % 7) * unit);
        let text: String = ends.map(arc).collect();
        let file = GraphFile::from_bytes(text.as_bytes(), &ReadOptions::new()).unwrap();
        for mut graph in [file.clone().into_graph(), file.into_graph().undirected()] {
            seeds.push(graph.to_bytes());
            graph.prepare().unwrap();
            seeds.push(graph.to_bytes());
        }
    }
    seeds
}

fn check(input: &[u8]) {
    let file = stored::sealed(input);
    let _ = Graph::<u32>::from_bytes(&file).map(|graph| graph.nodes().take(300).count());
    let Ok(mut graph) = Graph::<Name>::from_bytes(&file) else { return };
    let is_trusted = graph.index().is_none();
    graphs::exercise(&graph, is_trusted);
    Graph::<Name>::from_bytes(&graph.to_bytes()).unwrap();
    if graph.set_weight(0, 1).is_ok() {
        // A forged index goes on guiding queries after an edit, and may rightly refuse one.
        graphs::exercise(&graph, is_trusted);
    }
}
