use waystar::grid::{Diagonal, Frame, Grid, Rules, Terrain};
use waystar::{ErrorKind, graph::Graph};

use crate::model::{Model, for_seeds, one_of};
use crate::prepared::prepared;

#[test]
fn a_grid_comes_back_with_the_same_answers_and_bytes() {
    for_seeds(40, |random| {
        let model = Model::of_any_kind(random);
        let grid = if random.usize(..4) == 0 { model.grid() } else { prepared(&model, random) };
        let loaded = Grid::from_bytes(&grid.to_bytes()).unwrap();
        assert!(loaded.to_bytes() == grid.to_bytes());
        assert_eq!((loaded.index(), loaded.rules()), (grid.index(), grid.rules()));
        for _ in 0..10 {
            let (start, goal) = (model.pick(random), model.pick(random));
            assert_eq!(
                loaded.find_path(start, goal).unwrap(),
                grid.find_path(start, goal).unwrap()
            );
        }
    });
}

#[test]
fn names_rules_and_the_frame_are_kept_without_an_index() {
    let named = [Terrain::named("늪").usually(3.0), Terrain::named("lava"), Terrain::WALL];
    // The wider map has more terrains than a byte can tell apart.
    for width in [8, 400] {
        let terrain = |x: i32| named.get(x as usize).copied().unwrap_or(f64::from(x - 4).into());
        let mut grid = Grid::from_fn(width, 2, |cell| terrain(cell.x)).unwrap();
        grid.set_rules(Rules::new().cost("lava", 9.0).wall(f64::NAN).agent_radius(0.1));
        grid.set_frame(Some(Frame::new(0.5, [-3.0, 2.0], 0.25).unwrap()));
        let loaded = Grid::from_bytes(&grid.to_bytes()).unwrap();
        assert_eq!((loaded.rules(), loaded.frame()), (grid.rules(), grid.frame()));
        assert!((0..width as i32).all(|x| loaded.terrain((x, 1)) == Some(terrain(x))));
    }
}

/// Files that a release wrote must open in every later one. Never write these again.
#[test]
fn files_of_version_1_open() {
    let files: [(&[u8], &str, f64); 3] = [
        (include_bytes!("labels-v1.waystar"), "block-labels", 4.0),
        (include_bytes!("corners-v1.waystar"), "corner-hierarchy", 4.0),
        (include_bytes!("cells-v1.waystar"), "cell-hierarchy", 3.0),
    ];
    for (bytes, kind, cost) in files {
        let grid = Grid::from_bytes(bytes).unwrap();
        assert_eq!((grid.width(), grid.height(), grid.terrain((1, 1))), (7, 3, Some('~'.into())));
        assert_eq!(grid.rules().get_diagonal(), Diagonal::Never);
        assert_eq!(grid.index().unwrap().kind, kind);
        assert_eq!(grid.find_path((0, 0), (6, 2)).unwrap().cost(), Some(12.0));
        assert_eq!(grid.find_cost((1, 0), (1, 2)).unwrap(), Some(cost));
    }
}

#[test]
fn files_of_version_2_open() {
    let mut worlds = vec![Grid::from_bytes(include_bytes!("world-v2.waystar")).unwrap()];
    assert!(worlds[0].index().is_some());
    #[cfg(feature = "formats")]
    worlds.push(
        waystar::grid::Map::from_bytes(include_bytes!("../formats/editor-v2.json"))
            .unwrap()
            .into_grid(),
    );
    for grid in worlds {
        assert_eq!(
            (grid.hex(), grid.rules().get_turn_cost()),
            (Some(waystar::grid::Hex::OddR), 0.5)
        );
        assert_eq!((grid.links().count(), grid.barred_steps().count()), (2, 3));
        assert_eq!(grid.find_cost((0, 0), (3, 1)).unwrap(), Some(8.0));
    }
    for bytes in [&include_bytes!("lines-v2.waystar")[..], include_bytes!("lookouts-v2.waystar")] {
        let grid = Grid::from_bytes(bytes).unwrap();
        assert_eq!(grid.any_angle_index().unwrap().kind, "taut-labels");
        let line = grid.any_angle().find_path((0.0, 0.0), (4.0, 0.0)).unwrap();
        assert!((line.cost().unwrap() - 1.0 - 18f64.sqrt()).abs() < 1e-9);
    }
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let bytes = Grid::new(9, 9).unwrap().to_bytes();
    let refusal = |bytes: &[u8]| Grid::from_bytes(bytes).unwrap_err();
    let says = |bytes: &[u8], words| assert!(refusal(bytes).to_string().contains(words), "{words}");
    let altered = |place: usize| {
        let mut bytes = bytes.clone();
        bytes[place] += 98;
        bytes
    };
    says(&bytes[..bytes.len() - 1], "cut off");
    says(&altered(100), "checksum");
    says(&altered(12), "format version 99");
    assert_eq!(refusal(&altered(12)).kind(), ErrorKind::Unsupported);
    says(b"S..G\n", "not a prepared grid");
    says(&Graph::from_arcs([(1_u32, 2, 4)]).unwrap().to_bytes(), "a prepared graph, not a grid");
}

#[test]
fn nonsense_under_a_right_checksum_does_no_harm() {
    let accepted = std::cell::Cell::new(0);
    for_seeds(30, |random| {
        let model = Model::of_any_kind(random);
        if model.costs.len() > 1500 {
            return;
        }
        let bytes = prepared(&model, random).to_bytes();
        let body = bytes.len() - 4;
        for _ in 0..150 {
            let mut forged = bytes.clone();
            let values = [random.u32(..40), random.u32(..), u32::MAX, 0x7ff0_0000, 0x8000_0003];
            // Half of the changes go to the start, where the map and its rules are.
            let end = one_of(random, &[body, body.min(model.costs.len() + 500)]);
            let place = 4 * random.usize(..end / 4);
            forged[place..][..4].copy_from_slice(&one_of(random, &values).to_le_bytes());
            let checksum = crc32fast::hash(&forged[..body]);
            forged[body..].copy_from_slice(&checksum.to_le_bytes());
            let Ok(grid) = Grid::from_bytes(&forged) else { continue };
            accepted.set(accepted.get() + 1);
            let cells = [(); 8].map(|()| model.pick(random));
            let _ = grid.cost_matrix(cells, cells);
            for ends in cells.windows(2) {
                let _ = grid.find_cost(ends[0], ends[1]);
                let path =
                    grid.find_path(ends[0], ends[1]).ok().and_then(|found| found.into_path());
                assert!(path.unwrap_or_default().iter().all(|&cell| grid.contains(cell)));
            }
        }
    });
    assert!(accepted.get() > 300, "{accepted:?}");
}

#[test]
fn a_file_with_an_index_of_a_later_release_opens_without_it() {
    let mut grid = Grid::new(9, 3).unwrap();
    grid.fill((4, 0), (4, 1), Terrain::WALL).unwrap();
    let (mut bytes, cost) = (grid.to_bytes(), grid.find_cost((0, 0), (8, 0)).unwrap());
    grid.prepare().unwrap();
    // The kind of the index is the first thing that differs after the header.
    let prepared = grid.to_bytes();
    let kind = (32..).find(|&place| prepared[place] != bytes[place]).unwrap();
    bytes = prepared;
    bytes[kind] = 77;
    let body = bytes.len() - 4;
    let checksum = crc32fast::hash(&bytes[..body]);
    bytes[body..].copy_from_slice(&checksum.to_le_bytes());
    let opened = Grid::from_bytes(&bytes).unwrap();
    assert_eq!((opened.index(), opened.find_cost((0, 0), (8, 0)).unwrap()), (None, cost));
}
