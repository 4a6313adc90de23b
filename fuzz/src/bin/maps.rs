//! Maps in every format.

#![no_main]

use waystar::grid::{Format, Map, ReadOptions};
use waystar_fuzz::{first_file, grids, write_seeds};

libfuzzer_sys::fuzz_target!(init: write_seeds("maps", grids::seeds()), |input: &[u8]| check(input));

fn check(input: &[u8]) {
    let (file, picture) = first_file(input);
    // A few bytes can describe a level that is as large as the limit.
    let usual = ReadOptions::new().max_cells(1 << 22);
    let usual = if input.len().is_multiple_of(3) { usual.wall_layer("Fences") } else { usual };
    let options = if input.len().is_multiple_of(7) { usual.header() } else { usual };
    let read = |format| {
        Map::from_bytes_with(file, &options.clone().format(format), |_| Ok(picture.to_vec()))
    };
    // A format that the user names gets files that would never be taken for it.
    let named = Format::ALL[file.len() % Format::ALL.len()];
    let Ok(map) = read(None).or_else(|_| read(Some(named))) else { return };
    if map.grid().width() * map.grid().height() > 1 << 16 {
        return;
    }
    grids::exercise(&map);
    let _ = map.to_ascii();
    let json = map.to_json().unwrap();
    assert_eq!(Map::from_bytes(json.as_bytes()).unwrap().to_json().unwrap(), json);
    assert_eq!(Map::from_bytes(&map.to_bytes()).unwrap().to_json().unwrap(), json);
}
