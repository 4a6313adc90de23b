//! Maps made from a seed.

use std::collections::HashSet;

use waystar::grid::{Cell, Map, MapKind, Terrain, generate};

use crate::{read, spelled};

fn is_open(map: &Map, cell: Cell) -> bool {
    map.grid().terrain(cell).is_some_and(|terrain| terrain != Terrain::WALL)
}

/// The cells that straight steps reach from the start.
fn reached(map: &Map) -> HashSet<Cell> {
    let (mut seen, mut pending) = (HashSet::new(), Vec::from_iter(map.start()));
    while let Some(cell @ Cell { x, y }) = pending.pop() {
        if is_open(map, cell) && seen.insert(cell) {
            pending.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(Cell::from));
        }
    }
    seen
}

#[test]
fn at_every_size_the_marks_are_connected_and_the_art_reads_back() {
    let sides = [1, 2, 3, 4, 5, 8, 21, 70];
    let sizes = sides.into_iter().flat_map(|width| sides.map(|height| (width, height)));
    for ((width, height), seed) in sizes.skip(1).zip(0..) {
        for &kind in MapKind::ALL {
            let map = generate(kind, width, height, seed).unwrap();
            let art = map.to_ascii().unwrap();
            assert!(reached(&map).contains(&map.goals()[0]), "{kind}:\n{art}");
            let reread = read(&art);
            assert_eq!(spelled(reread.grid()), spelled(map.grid()));
            assert_eq!((reread.start(), reread.goals()), (map.start(), map.goals()));
        }
    }
}

#[test]
fn mazes_and_rooms_have_no_closed_part_and_a_maze_has_no_loop() {
    for seed in 0..8 {
        for kind in [MapKind::Maze, MapKind::Rooms] {
            let map = generate(kind, 61, 41 + seed as u32, seed).unwrap();
            let cells = reached(&map);
            assert_eq!(cells.len(), map.to_ascii().unwrap().matches(['.', 'S', 'G']).count());
            let onward = cells.iter().flat_map(|&Cell { x, y }| [(x + 1, y), (x, y + 1)]);
            let links = onward.filter(|&next| is_open(&map, next.into())).count();
            assert_eq!(links == cells.len() - 1, kind == MapKind::Maze);
        }
    }
}

#[test]
fn the_seed_decides() {
    for &kind in MapKind::ALL {
        let art = |seed| generate(kind, 40, 20, seed).unwrap().to_ascii().unwrap();
        assert_eq!(art(1), art(1));
        assert_ne!(art(1), art(2));
    }
}

#[test]
fn impossible_sizes_are_refused() {
    for (width, height) in [(0, 5), (1, 1), (70_000, 2), (20_000, 20_000)] {
        assert!(generate(MapKind::Maze, width, height, 0).is_err());
    }
}
