//! Files as people and programs save them.

use std::io::Write;

use waystar::graph::{Graph, GraphFile, ReadOptions, read_queries};
use waystar::{Error, Status};

fn read(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Graph, Error> {
    GraphFile::from_bytes(bytes.as_ref(), options).map(GraphFile::into_graph)
}

fn plain(bytes: impl AsRef<[u8]>) -> Graph {
    read(bytes, &ReadOptions::new()).unwrap()
}

fn arcs(graph: &Graph) -> String {
    Vec::from_iter(graph.arcs().map(|arc| format!("{}>{}:{}", arc.from, arc.to, arc.weight)))
        .join(" ")
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn an_edge_list_reads_the_same_however_it_was_saved() {
    let clean = "source,target,weight\na,c,1.5\nc,07,2\n";
    for form in [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace(',', "\t"),
        clean.replace(',', "  "),
        clean.replace(',', ";").replace('.', ","),
        format!("Roads\n\n{}\n,,\n", clean.replace("source,target,weight", "From, To, Cost")),
        "u,v,key,source,geometry,length\na,c,0,survey,\"LINESTRING (0 1, 2 3)\",1.5\nc,07,0,,,2"
            .into(),
        "# made by a script\na c 1.5\nc 07 2\n".into(),
    ] {
        assert_eq!(arcs(&plain(&form)), "a>c:1.5 c>07:2", "{form}");
    }
    assert_eq!(arcs(&plain(gzip(clean))), "a>c:1.5 c>07:2");
}

#[test]
fn the_cost_column_is_never_guessed() {
    let table = "u,v,km,minutes\ns,g,9,4\n";
    assert_eq!(read(table, &ReadOptions::new()).unwrap_err().subject(), Some("weight"));
    assert_eq!(arcs(&read(table, &ReadOptions::new().cost_column("Minutes")).unwrap()), "s>g:4");
    assert_eq!(arcs(&read(table, &ReadOptions::new().unweighted()).unwrap()), "s>g:1");
    assert!(read("u,v,km\n1,2,9\n", &ReadOptions::new().cost_column("v")).is_err());
    assert!(read("1 2 9\n", &ReadOptions::new().cost_column("km")).is_err());
    assert_eq!([plain("to,from\ns,g\n"), plain("1 2\n")].each_ref().map(arcs), ["g>s:1", "1>2:1"]);
}

#[test]
fn a_fault_is_placed_and_named() {
    for (text, line, cause) in [
        ("from,to,cost\ns,g,2\ns,a,-2\n", 3, "-2"),
        ("from,to,cost\ns,g,nan\n", 2, "NaN"),
        ("from,to,cost\ns,g\n", 2, "found nothing"),
        ("from,to,cost\n,g,1\n", 2, "a node's id"),
        ("u,v,length,cost\ns,g,1,2\n", 1, "more than one"),
        ("src,dst,w\ns,g,1\n", 1, "\"src\""),
        ("s g\ns a 2\n", 1, "expected a DIMACS graph"),
        ("1 2\n1 3 5\n", 1, "2 fields"),
        ("1 2\n2 3\n1 3 5\n", 3, "2 fields"),
        ("1 2 3 4\n", 1, "no header"),
        ("", 1, "found nothing"),
        ("p sp 2 1\na 1 7 5\n", 2, "no node 7"),
        ("p sp 2 1\na 0 1 5\n", 2, "no node 0"),
        ("p sp 2 1\na 1 2 -5\n", 2, "-5"),
        ("p sp 2 1\na 1 2 5 6\n", 2, "the end of the line"),
        ("c cut off\np sp 2 2\na 1 2 5\n", 2, "declares 2 arcs"),
        ("p sp 99999999999 1\na 1 2 5\n", 1, "too many"),
        ("a 1 18446744073709551615 5\n", 1, "too many"),
    ] {
        let error = read(text, &ReadOptions::new()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{text}: {error}");
    }
    let whole = gzip("p sp 2 1\na 1 2 5\n");
    for length in 2..whole.len() {
        assert!(
            read(&whole[..length], &ReadOptions::new())
                .unwrap_err()
                .to_string()
                .contains("cut off")
        );
    }
}

#[test]
fn dimacs_nodes_need_no_arcs_and_no_memory() {
    assert!(plain("a 2 1 5\n").nodes().eq([0, 1, 2].map(Into::into)));
    for declared in [4, 200_000_000] {
        let mut graph = plain(format!("c towns\np sp {declared} 1\na 1 2 5\n"));
        graph.prepare().unwrap();
        let graph = plain(graph.to_bytes());
        assert!(graph.nodes().len() <= 4);
        let status =
            |from: i64, to: i64| graph.find_path(from.into(), to.into()).map(|o| o.status()).ok();
        let statuses = [
            status(1, 2),
            status(3, 3),
            status(1, declared),
            status(3, 4),
            status(1, declared + 1),
        ];
        let (found, none) = (Some(Status::Found), Some(Status::Unreachable));
        assert_eq!(statuses, [found, found, none, none, None]);
        let matrix = graph.cost_matrix([3.into(), 1.into()], [3.into(), 2.into()]).unwrap();
        assert_eq!(matrix, [[0.0, f64::INFINITY], [f64::INFINITY, 5.0]]);
    }
}

#[test]
fn coordinates_come_from_beside_the_graph_or_from_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("towns.v2.gr.gz");
    std::fs::write(&path, gzip("p sp 2 1\na 1 2 5\n")).unwrap();
    std::fs::write(folder.path().join("towns.v2.co"), "p aux sp co 2\nv 2 3 4\nv 1 0 -1\n")
        .unwrap();
    let mut graph = GraphFile::load(&path, &ReadOptions::new()).unwrap().into_graph();
    assert_eq!(graph.coordinates().unwrap(), [[0.0, -1.0], [3.0, 4.0]]);

    graph.read_coordinates(b"osmid,y,x,lon,lat\n1,2,1,9,9\n2,4,3,9,9\n8,0,0,9,9\n").unwrap();
    assert_eq!(graph.coordinates().unwrap(), [[1.0, 2.0], [3.0, 4.0]]);
    for (table, cause) in [
        ("id,x,y\n1,0,0\n", "node 2 has no coordinates"),
        ("id,x,y\n1,0,0\n1,0,1\n", "line 3: node 1 is given twice"),
        ("id,x,y\n1,nan,0\n", "line 2: node 1 is at [NaN, 0.0]"),
        ("id,east,north\n1,0,0\n", "expected the columns id, x, y"),
    ] {
        let error = graph.read_coordinates(table.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn queries_keep_their_columns_and_name_an_unknown_node() {
    let graph = plain("a b 1\n");
    let queries = read_queries(b"trip;Target;Source\nfirst;b;a\n", &graph).unwrap();
    assert_eq!(queries.columns(), ["trip", "to", "from"]);
    let row = &queries.rows()[0];
    assert!(
        (row.start(), row.expected()) == ("a".into(), None) && row.fields().eq(["first", "b", "a"])
    );
    assert_eq!(read_queries(b"a b\nb z\n", &graph).unwrap_err().line(), Some(2));
}

#[test]
fn ids_that_differ_only_in_the_kind_of_space_are_refused() {
    let text = "from,to\nRio,São\u{a0}Paulo\nSão Paulo,Santos\n";
    let error = read(text, &ReadOptions::new()).unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
    assert!(error.to_string().contains("kind of space"), "{error}");
    assert_eq!(plain(text.replace(' ', "\u{a0}")).nodes().len(), 3);
}

#[test]
fn a_weight_that_may_be_grouped_is_refused_beside_decimal_commas() {
    let error = read("from;to;cost\na;b;1.200\nb;c;2,5\n", &ReadOptions::new()).unwrap_err();
    assert!(error.to_string().contains("may group thousands"), "{error}");
    // Only numbers count, and an id is text.
    assert_eq!(arcs(&plain("from;to;cost\n1.200;b;2,5\n")), "1.200>b:2.5");
}
