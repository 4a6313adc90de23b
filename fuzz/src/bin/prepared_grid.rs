//! Prepared grids, past their checksum.

#![no_main]

use waystar::Monitor;
use waystar::grid::{Diagonal, Grid, Map, Rules};
use waystar_fuzz::{grids, sample, stored, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("prepared_grid", seeds()), |input: &[u8]| check(input));
libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    stored::mutate(buffer, size, most, seed)
});

const WALLS: &[u8] = b"\
S....#......#.....
.##..#..##.....##.
..#.....#..#....#.
..#..##....#.#....
.....#...#...#..#.
.#.....#.#.......#
.###.#.#...##.#...
.....#........#.#.
.#.#...##.#.......
...#......#..##..G
";

/// Each kind of index, and each layout of cells.
fn seeds() -> Vec<Vec<u8>> {
    let mut maps = Vec::from_iter(grids::seeds().iter().flat_map(|seed| Map::from_bytes(seed)));
    maps.retain(|map| map.grid().width() * map.grid().height() < 100);
    maps.iter_mut().step_by(2).for_each(|map| _ = map.grid_mut().prepare());
    maps.push(Map::new(Grid::from_costs(26, 10, (1..=260).map(f64::from).collect()).unwrap()));
    for diagonal in [Diagonal::NoCorners, Diagonal::Never, Diagonal::Always] {
        let mut map = Map::from_bytes(WALLS).unwrap();
        map.grid_mut().set_rules(Rules::new().diagonal(diagonal));
        let mut budget = 1 << 20;
        while map.grid_mut().prepare_within(budget, &Monitor::new()).is_ok() {
            budget = map.grid().index().unwrap().bytes as u64 * 3 / 4;
            maps.push(map.clone());
        }
    }
    for kind in ["block-labels", "corner-hierarchy", "cell-hierarchy"] {
        let mut indexes = maps.iter().flat_map(|map| map.grid().index());
        assert!(indexes.any(|index| index.kind == kind), "no seed has {kind}");
    }
    let lines = sample("crates/waystar/tests/grid/lines-v2.waystar");
    maps.iter().map(Map::to_bytes).chain([lines]).collect()
}

fn check(input: &[u8]) {
    let Ok(map) = Map::from_bytes(&stored::sealed(input)) else { return };
    grids::exercise(&map);
    let _ = (map.to_json(), map.to_ascii());
    Map::from_bytes(&map.to_bytes()).unwrap();
}
