//! Maps that are read by path.

use std::fs;

use waystar::Error;
use waystar::grid::{Format, Map};

use crate::assert_says;

fn load(text: &str) -> Result<Map, Error> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, text)?;
    Map::load(&file)
}

#[test]
fn a_file_too_large_to_hold_reads_as_a_small_one_does() {
    let cost = |x: i32, y: i32| f64::from(x * 500 + y + 1) / 7.0;
    let row = |y| (0..600).map(|x| cost(x, y).to_string()).collect::<Vec<_>>().join(";") + "\r\n";
    let rows = (0..500).map(row).collect::<String>().replace('.', ",");
    assert!(rows.len() > 4 << 20);
    let esri = "ncols 600\nnrows 500\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (top, format) in [("\u{feff}Slopes\n", Format::Table), (esri, Format::Esri)] {
        let map = load(&format!("{top}{rows}")).unwrap();
        assert_eq!((map.format(), map.grid().height()), (Some(format), 500));
        for (x, y) in (0..500).map(|y| (y + 100, y)) {
            assert_eq!(map.grid().terrain((x, y)), Some(cost(x, y).into()));
        }
    }
    assert_says(&load(&format!("{rows}1;x")).unwrap_err(), "line 501, column 2");
}

#[test]
fn a_mark_far_down_makes_a_large_file_art() {
    let row = "1,".repeat(1499) + "1\n";
    let map = load(&(row.repeat(1500) + &row.replacen('1', "S", 1))).unwrap();
    assert_eq!((map.format(), map.start()), (Some(Format::Ascii), Some((0, 1500).into())));
}

#[test]
#[cfg(unix)]
fn a_device_is_not_read_as_a_picture() {
    let keys = "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 1\nfree_thresh: 0";
    assert_says(&load(&format!("image: /dev/null\n{keys}")).unwrap_err(), "not a regular file");
}
