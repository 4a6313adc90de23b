//! Graphs as other programs export them. In a file here, `/` ends a line.

use waystar::Error;
use waystar::graph::{Format, GraphFile, ReadOptions};

/// The arcs, with `=` for those that go both ways, and the notes.
fn read(rows: &str, options: &ReadOptions) -> Result<(String, String), Error> {
    let file = GraphFile::from_bytes(rows.replace('/', "\n").as_bytes(), options)?;
    let notes = file.notes().join("\n");
    let graph = file.into_graph();
    let sign = if graph.is_undirected() { '=' } else { '>' };
    let arcs = graph.arcs().map(|arc| format!("{}{sign}{}:{}", arc.from, arc.to, arc.weight));
    Ok((Vec::from_iter(arcs).join(" "), notes))
}

#[track_caller]
fn assert_arcs(options: &ReadOptions, cases: &[(&str, &str)]) {
    for &(rows, arcs) in cases {
        let found = read(rows, options).unwrap_or_else(|error| panic!("{rows}: {error}"));
        assert_eq!((&*found.0, &*found.1), (arcs, ""), "{rows}");
    }
}

#[test]
fn comments_titles_and_counts_are_no_arcs() {
    let files = [
        "# u v length time/0 1 5 9/1 2 7 9",
        "#u,v,length/0,1,5/1,2,7",
        "# v u length/1,0,5/2,1,7",
        "#,from,to,cost/1,0,1,5/2,1,2,7",
        "# Roads, from A to B/# from to cost/0 1 5/# the \"long one, at last/1 2 7",
        "# from to cost/from to cost/0 1 5/1 2 7",
        "# Links from A to B/0 1 5/#0 2 1/1 2 7 # the last",
        "#Nodes: 3 Edges: 2/0\t1\t5/1\t2\t7/# a, b, c",
        "% asym posweighted/% 2 3 3/0 1 5/1 2 7",
        "Roads from A to B/0 1 5/1 2 7",
        "3 2/0 1 5/1 2 7",
        "3/2/0 1 5/1 2 7",
        "\"from\" \"to\" \"cost\"/\"1\" 0 1 5/\"2\" 1 2 7",
        "0 1 {'weight': 5}/# c/1 2 {'name': 'a, b', 'weight': np.float64(7.0)}",
    ];
    assert_arcs(&ReadOptions::new(), &files.map(|rows| (rows, "0>1:5 1>2:7")));
    assert_arcs(
        &ReadOptions::new(),
        &[
            ("0 1 {}/1 2 {}", "0>1:1 1>2:1"),
            ("a,b,{}", "a>b:1"),
            (",from,to/0,a,b", "a>b:1"),
            ("s u 3/u v 1", "s>u:3 u>v:1"),
            ("# tags/#a #b 1/#b #c 2", "#a>#b:1 #b>#c:2"),
            ("#a b 1/b #a 2/#a c 3", "#a>b:1 b>#a:2 #a>c:3"),
            ("from,to,cost/a,#b,1/# a comment/#b,c,2", "a>#b:1 #b>c:2"),
        ],
    );
}

#[test]
fn a_line_that_could_be_either_gets_a_note() {
    for (rows, arcs, note) in [
        ("4 2/1 2/3 4", "4>2:1 1>2:1 3>4:1", "--header"),
        ("3 3 1/1 2 5", "3>3:1 1>2:5", "--header"),
        ("Graph 1/1 2", "Graph>1:1 1>2:1", "--header"),
        ("Road map/1 2", "1>2:1", "title"),
        ("Graph 1/1 2 5", "1>2:5", "title"),
        ("a #b 1/#b c 2", "a>#b:1", "line 2 starts with a node's id"),
        ("0,1,5/1,0,2/5,2,0", "0>1:5 1>0:2 5>2:0", "--format matrix"),
        ("1 2 1/1.0 3 1", "1>2:1 1.0>3:1", "\"1\" and \"1.0\""),
        ("Rye b 1/b rye 1", "Rye>b:1 b>rye:1", "letter case"),
    ] {
        let found = read(rows, &ReadOptions::new()).unwrap();
        assert!(found.0 == arcs && found.1.contains(note), "{rows}: {found:?}");
    }
    let files =
        ["4 2/1 2/3 4", "# c/4 2/1 2/3 4", "# a b/1 2/3 4", "src,dst/1,2/3,4", "u v/1 2/3 4"];
    assert_arcs(&ReadOptions::new().header(), &files.map(|rows| (rows, "1>2:1 3>4:1")));
}

#[test]
fn columns_may_say_which_ways_an_edge_goes() {
    let routing = "source,target,cost,reverse_cost,km/1,2,5,6,9/2,3,-1,4,8/3,1,1,-1,7";
    assert_arcs(&ReadOptions::new().cost_column("km"), &[(routing, "1>2:9 2>1:9 3>2:8 3>1:7")]);
    assert_arcs(&ReadOptions::new().unweighted(), &[(routing, "1>2:1 2>1:1 3>2:1 3>1:1")]);
    assert_arcs(
        &ReadOptions::new(),
        &[
            (routing, "1>2:5 2>1:6 3>2:4 3>1:1"),
            ("Source,Target,Type,Weight/a,b,Undirected,2/b,c,undirected,3", "a=b:2 b=c:3"),
            ("Source,Target,Type,Weight/a,b,Undirected,2/b,c,Directed,3", "a>b:2 b>a:2 b>c:3"),
            ("Source,Target,Type,Weight/a,b,road,2", "a>b:2"),
        ],
    );
}

#[test]
fn matrices_with_labels_or_a_banner_are_told_from_their_content() {
    let arcs = "a>b:1 b>c:2";
    assert_arcs(
        &ReadOptions::new(),
        &[
            (",a,b,c/a,0,1,inf/b,,0,2/c,,,", arcs),
            ("Roads/town;a;b;c/a;0;1;0/b;0;0;2,0/c;0;0;0", arcs),
            ("\"a\" \"b\" \"c\"/\"a\" 0 1 0/\"b\" 0 0 2/\"c\" 0 0 0", arcs),
            ("a,b,c,d/0,1,0,0/0,0,2,0/0,0,0,0/0,0,0,0", arcs),
            (",u,v/v,3,0/u,0,4", "v>u:3 u>v:4"),
            ("  0 1/0 0 4/1 0 0", "0>1:4"),
            (
                "%%MatrixMarket matrix coordinate integer symmetric/%/3 3 2/2 1 4/3 2 0",
                "2=1:4 3=2:0",
            ),
            ("%%MatrixMarket matrix coordinate pattern general/2 2 1/1 2", "1>2:1"),
            ("%%MatrixMarket matrix array real general/2 2/0/3/4/0", "2>1:3 1>2:4"),
            ("%%MatrixMarket matrix array real symmetric/2 2/0/3/0", "2=1:3"),
        ],
    );
    let matrix = ReadOptions::new().format(Format::Matrix);
    assert_arcs(
        &matrix,
        &[("0 1/2 0", "0>1:1 1>0:2"), (",1,/,,/3,,", "0>1:1 2>0:3"), (",,/3,,/,,", "1>0:3")],
    );
    assert_arcs(&matrix.header(), &[("7,8/0,1/0,0", "7>8:1")]);
    assert_arcs(&ReadOptions::new().format(Format::EdgeList), &[("0 1/2 0", "0>1:1 2>0:1")]);
}

#[test]
fn what_cannot_be_told_is_refused_with_the_cause() {
    let (plain, matrix) = (ReadOptions::new(), ReadOptions::new().format(Format::Matrix));
    for (rows, options, cause) in [
        ("0,1,5,0/1,0,2,0/5,2,0,1/0,0,1,0", &plain, "adjacency matrix"),
        ("0 1 2/1 0 2", &matrix, "square"),
        ("0 1 2/1 0/1 1 0", &matrix, "line 2"),
        ("0 -1/1 0", &matrix, "-1"),
        ("a b 1,5/b c 2,5", &plain, "decimal point"),
        ("9 9/1 2 1", &plain, "does not count"),
        ("0 1 {'km': 5}", &plain, "\"km\""),
        ("0 1 {'weight': 5}/1 2 {}", &plain, "line 2"),
        ("%%MatrixMarket matrix coordinate real general/2 3 1/1 2 1", &plain, "square"),
        ("%%MatrixMarket matrix coordinate real general/2 2 2/1 2 1", &plain, "declares 2"),
        ("%%MatrixMarket matrix coordinate real general/2 2 1/0 2 1", &plain, "from 1 to 2"),
        ("%%MatrixMarket matrix coordinate complex general/2 2 0", &plain, "complex"),
    ] {
        let error = read(rows, options).unwrap_err().to_string();
        assert!(error.contains(cause), "{rows}: {error}");
    }
}

#[test]
fn coordinates_go_by_any_of_their_usual_names() {
    let mut graph = GraphFile::from_bytes(b"a b 1", &ReadOptions::new()).unwrap().into_graph();
    for table in
        ["name,lat,lng\na,2,1\nb,4,3", "id,name,x,y\n1,a,1,2\n2,b,3,4", "# id y x\na 2 1\nb 4 3"]
    {
        graph.read_coordinates(table.as_bytes()).unwrap();
        assert_eq!(graph.coordinates().unwrap(), [[1.0, 2.0], [3.0, 4.0]]);
    }
}
