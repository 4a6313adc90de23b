//! The editor's JSON file.

use waystar::grid::{Cell, Charge, Diagonal, Frame, Grid, Map, Rules, Terrain};

use crate::{assert_refused, read, spelled};

/// Every later release must go on reading this file.
const VERSION_1: &str = include_str!("editor-v1.json");

#[test]
fn the_stored_file_of_version_1_opens() {
    let map = read(VERSION_1);
    assert_eq!(spelled(map.grid()), ". # 2.5 ./~ nan unknown forest");
    assert_eq!(map.grid().terrain((3, 1)), Some(Terrain::named("forest").usually(3.0)));
    assert_eq!(map.start(), Some(Cell::new(0, 0)));
    assert_eq!(map.goals(), [Cell::new(3, 1), Cell::new(3, 0)]);
    assert_eq!(map.grid().frame(), Some(&Frame::new(0.5, [-1.0, 2.0], 0.0).unwrap()));
    let moves = Rules::new().diagonal(Diagonal::CutCorners).step_costs(10.0, 14.0);
    let rules = moves.charge(Charge::Mean).agent_radius(0.25).cost('~', 4.0).wall(f64::NAN);
    assert_eq!(*map.grid().rules(), rules);
    assert_eq!(map.to_json().unwrap(), VERSION_1.replace('\r', ""));
}

#[test]
fn every_terrain_comes_back_exactly() {
    let odd =
        [Terrain::named("7"), Terrain::named("#"), Terrain::named("a\"b"), (-1.0 / 0.0).into()];
    let terrain = |cell: Cell| match cell.y {
        0 => odd[cell.x as usize % odd.len()],
        _ => Terrain::number(f64::from(cell.x * 40 + cell.y) / 7.0),
    };
    let saved = Map::new(Grid::from_fn(30, 30, terrain).unwrap());
    let opened = read(saved.to_json().unwrap());
    for cell in (0..900).map(|index| Cell::new(index % 30, index / 30)) {
        assert_eq!(opened.grid().terrain(cell), Some(terrain(cell)));
    }
    assert_eq!(*opened.grid().rules(), Rules::new());
}

#[test]
fn only_the_cells_are_needed_and_other_fields_are_ignored() {
    let text = r#"{"format":"waystar-map","version":1,"zoom":2,"terrains":[3],"cells":[[0,0]]}"#;
    assert_eq!(spelled(read(text).grid()), "3 3");
}

#[test]
fn faults_are_named() {
    for (right, wrong, words) in [
        ("\"version\": 1", "\"version\": 3", "version 3"),
        ("waystar-map", "other", "waystar-map"),
        ("[3,4,5,6]", "[3,4,5]", "row 1 has 3"),
        ("[3,4,5,6]", "[3,4,5,7]", "3,1 holds 7"),
        ("[3,4,5,6]", "[3,4,5,-6]", "line 11"),
        ("[0,0]", "[9,0]", "4×2"),
        ("cut-corners", "sideways", "no-corners"),
        ("\"charge\"", "\"chrage\"", "chrage"),
        ("4.0}", "-4.0}", "the cost of ~"),
    ] {
        assert_refused(VERSION_1.replace(right, wrong), words);
    }
}

#[test]
fn a_terrain_holds_nothing_that_saving_would_lose() {
    for no_cost in ["0.0", "-3.0"] {
        let map = read(VERSION_1.replace("3.0}", &format!("{no_cost}}}")));
        assert_eq!(map.grid().terrain((3, 1)), Some(Terrain::named("forest")));
    }
    assert_refused(VERSION_1.replace("forest", "forest\\u0000"), "NUL");
}
