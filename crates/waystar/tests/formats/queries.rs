//! Scenarios and tables of queries.

use waystar::grid::{Cell, Frame, Grid, read_queries};

use crate::assert_says;

fn grid() -> Grid {
    Grid::new(4, 3).unwrap()
}

#[test]
fn every_form_gives_the_same_query() {
    for (text, expected) in [
        ("version 1\n0\tan arena.map\t4\t3\t0\t1\t3\t2\t3.5\n", Some(3.5)),
        ("\u{feff}version 1.0\r\n\r\n0 a.map 4 3 0 1 3 2 3.5 \r\n", Some(3.5)),
        ("from_x,from_y,to_x,to_y\n0,1,3,2\n", None),
        ("Version two\n\nTo X;To Y;From X;From Y;Expected\n3;2;0;1,0;3,5\n;;;;\n", Some(3.5)),
        ("0 1 3 2\n", None),
    ] {
        let queries = read_queries(text.as_bytes(), &grid()).unwrap();
        let [row] = queries.rows() else { panic!("{queries:?}") };
        assert_eq!((row.start(), row.goal()), (Cell::new(0, 1), Cell::new(3, 2)), "{text:?}");
        assert_eq!(row.expected(), expected);
    }
}

#[test]
fn other_columns_are_kept() {
    let text = b"unit,FROM_X,from_y,to_x,to_y,note\n\"a, b\",0,1,3,2\n";
    let queries = read_queries(text, &grid()).unwrap();
    assert_eq!(queries.columns(), ["unit", "from_x", "from_y", "to_x", "to_y", "note"]);
    assert_eq!(Vec::from_iter(queries.rows()[0].fields()), ["a, b", "0", "1", "3", "2", ""]);
}

#[test]
fn with_a_frame_points_are_in_its_units() {
    let mut grid = grid();
    grid.set_frame(Some(Frame::new(0.5, [-1.0, 0.0], 0.0).unwrap()));
    let queries = read_queries(b"from_x,from_y,to_x,to_y\n-0.9,0.1,0.9,1.4\n", &grid).unwrap();
    let row = &queries.rows()[0];
    assert_eq!((row.start(), row.goal()), (Cell::new(0, 2), Cell::new(3, 0)));
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, words) in [
        ("", "from_x"),
        ("x,y\n1,2\n", "line 1: expected the columns"),
        ("from_x,from_y,to_x\n0,0,1\n", "no column is named to_y"),
        ("from_x,from_y,to_x,to_y\n0,0,1\n", "line 2, column 4"),
        ("from_x,from_y,to_x,to_y\n0,0,1.5,1\n", "whole number"),
        ("from_x,from_y,to_x,to_y\n0,0,4,1\n", "line 2, column 3"),
        ("version 2\n", "version 1"),
        ("version 1\n0 a.map 5 3 0 0 1 1 1\n", "5×3"),
        ("version 1\n0 a.map 4 3 0 0 1 3 1\n", "line 2, column 7"),
        ("version 1\n0 a.map 4 3 0 0 1 1\n", "9 fields"),
    ] {
        assert_says(&read_queries(text.as_bytes(), &grid()).unwrap_err(), words);
    }
}

#[test]
fn a_first_row_that_cannot_be_split_is_refused_for_that() {
    assert_says(&read_queries(b"0,\"1,3,2\n", &grid()).unwrap_err(), "quote is never closed");
}

#[test]
fn a_scenario_s_length_of_0_between_two_cells_means_no_path() {
    let scenario = b"version 1\n0 a.map 3 1 0 0 2 0 0\n0 a.map 3 1 2 0 2 0 0\n";
    let queries = read_queries(scenario, &Grid::new(3, 1).unwrap()).unwrap();
    assert!(queries.rows().iter().map(|row| row.expected()).eq([Some(f64::INFINITY), Some(0.0)]));
}
