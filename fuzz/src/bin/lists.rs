//! Lists of queries for grids and graphs, scenarios, and puzzle boards.

#![no_main]

use std::sync::LazyLock;

use waystar::graph::{self, Graph};
use waystar::grid::{self, Frame, Grid};
use waystar::puzzle::{self, Board};
use waystar_fuzz::write_seeds;

libfuzzer_sys::fuzz_target!(init: write_seeds("lists", SEEDS), |input: &[u8]| check(input));

const SEEDS: [&str; 11] = [
    "version 1\n0\tmy map.map\t9\t9\t0\t0\t8\t3\t9.24\n",
    "Trips\nname,from_x,from_y,to_x,to_y,cost\n\"a,\nb\",0,0,3,1,inf\n",
    "FROM_X;from_y;to_x;to_y\r\n0,5;1;2;-1,5\r\n;;;\r\n",
    "0 0 1 1\n2 2 3 3\n",
    "from,to,expected\n1,a,5\n2,1,\n",
    "# trips\n1 2 5\n2 1 inf\n",
    "1\ta\n",
    "283/164/7_5\n# next\n1 2 3 / 4 _ 5\n",
    "1 2\n_ 3\n\n1,2\n3,0\n",
    "[[1, 2.0], [3e+00, 0]]",
    "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15",
];

static GRIDS: LazyLock<[Grid; 2]> = LazyLock::new(|| {
    [None, Frame::new(0.5, [-1.0, -2.0], 0.1).ok()].map(|frame| {
        let mut grid = Grid::new(9, 9).unwrap();
        grid.set_frame(frame);
        grid
    })
});
static GRAPH: LazyLock<Graph> = LazyLock::new(|| {
    Graph::from_arcs([(1.into(), 2.into(), 5), (2.into(), "a".into(), 1)]).unwrap()
});

fn check(input: &[u8]) {
    for grid in &*GRIDS {
        let Ok(queries) = grid::read_queries(input, grid) else { continue };
        for row in queries.rows() {
            assert!(grid.contains(row.start()) && grid.contains(row.goal()));
            assert_eq!(row.fields().count(), queries.columns().len());
        }
    }
    if let Ok(queries) = graph::read_queries(input, &GRAPH) {
        for row in queries.rows() {
            let _ = GRAPH.find_path(row.start(), row.goal()).unwrap();
            assert_eq!(row.fields().count(), queries.columns().len());
        }
    }
    let listed = [puzzle::read_lines(input), puzzle::read_paragraphs(input)];
    let typed = str::from_utf8(input).ok().and_then(|text| text.parse::<Board>().ok());
    for board in listed.into_iter().flatten().flatten().map(|listed| listed.board).chain(typed) {
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
    }
}
