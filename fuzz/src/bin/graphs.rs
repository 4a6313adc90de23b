//! Graphs in every format, each with a second file of coordinates or estimates.

#![no_main]

use waystar::graph::{Format, GraphFile, ReadOptions};
use waystar_fuzz::{NEXT_FILE, first_file, graphs, sample, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("graphs", seeds()), |input: &[u8]| check(input));

fn seeds() -> Vec<Vec<u8>> {
    let example = |name| sample(&format!("examples/graphs/{name}.csv"));
    let pairs: [[&[u8]; 2]; 13] = [
        [
            br#"<graphml><key id="x" for="node" attr.name="x"/><key id="y" for="node" attr.name="y"/>
            <key id="w" for="edge" attr.name="weight"><default>2</default></key><graph edgedefault="undirected">
            <node id="a"><data key="x">1</data><data key="y">2</data></node><node id="b"><data key="x">3</data><data key="y">4</data></node>
            <edge id="0" source="a" target="b"><data key="w">5</data></edge><edge source="b" target="a" directed="true"/></graph></graphml>"#,
            b"",
        ],
        [&example("exercise"), &example("exercise-h")],
        [&example("roads"), &example("towns")],
        [
            b"c roads\np sp 3 3\na 1 2 5\na 2 3 0\na 3 1 2.5\n",
            b"p aux sp co 3\nv 1 0 0\nv 2 -3 4\nv 3 1 1\n",
        ],
        [b"a 0 70000 1\na 70000 5 2\n", b"0 1\n5 0\n70000 2\n"],
        [b"# edges\n1 2\n2 3\n3 1\n", b"1 0 0\n2 1 0\n3 1e3 1\n"],
        [
            b"Roads;;\nU;V;km\n\"a;\"\"b\";c;1,5\nc;d;2\n;;\n",
            b"osmid\tlon\tlat\n\"a;\"\"b\"\t0\t0\nc\t1\t1\nd\t2\t1\n",
        ],
        // `1 2 3` in a gzip block that is not compressed.
        [b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x01\x06\0\xf9\xff1 2 3\nCRC!\x06\0\0\0", b""],
        [b"%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 4\n3 2 5\n", b""],
        [b",a,b\na,0,1\nb,,0\n", b"name,lat,lng\na,0,0\nb,1,1\n"],
        [b"0,1,\n,,\n5,2,0\n", b""],
        [b"0 1 {'weight': 5}\n1 2 {'weight': np.float64(7)}\n", b""],
        [b"# u v cost reverse_cost type\n1 2 5 -1 Undirected\n", b""],
    ];
    let mut seeds = Vec::from(pairs.map(|files| files.join(NEXT_FILE)));
    seeds[6][21..25].copy_from_slice(&crc32fast::hash(b"1 2 3\n").to_le_bytes());
    seeds
}

fn check(input: &[u8]) {
    let (file, nodes) = first_file(input);
    let usual = ReadOptions::new();
    let named = usual.clone().format(Format::ALL[file.len() % Format::ALL.len()]);
    let choices = [
        usual.clone(),
        usual.clone().cost_column("km"),
        named.clone(),
        named.header(),
        usual.unweighted(),
    ];
    let read = |options| GraphFile::from_bytes(file, options).ok();
    let Some(mut graph) = choices.iter().find_map(read).map(GraphFile::into_graph) else { return };
    if input.len().is_multiple_of(2) {
        graph = graph.undirected();
    }
    let _ = graph.read_coordinates(nodes);
    if let Ok(estimates) = graph.read_estimates(nodes)
        && let Some((start, goal)) = graph.nodes().next().zip(graph.nodes().take(9).last())
    {
        let _ = graph.query(start, goal).estimates(&estimates).run().unwrap();
    }
    graphs::exercise(&graph, true);
    if graph.nodes().len() < 100 {
        graph.warm_up(1000);
        graphs::exercise(&graph, true);
        graph.prepare().unwrap();
        let stored = GraphFile::from_bytes(&graph.to_bytes(), &ReadOptions::new()).unwrap();
        graphs::exercise(&stored.into_graph(), true);
    }
}
