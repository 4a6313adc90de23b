//! Pictures, and the ROS maps that are made of them.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};
use waystar::grid::{Format, Map, ReadOptions};
use waystar::{Error, ErrorKind};

use crate::{assert_refused, assert_says, read, spelled};

const YAML: &str = "# A hall\nimage: \"hall.pgm\"\nresolution: 0.5\norigin: [-1.0, -1.0, 0]\n\
                    negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn pgm(greys: &[u8]) -> Vec<u8> {
    [format!("P5\n# saved by a mapper\n{} 1\n255\n", greys.len()).as_bytes(), greys].concat()
}

fn png(pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap();
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn ros(yaml: &str, picture: Vec<u8>) -> Result<Map, Error> {
    Map::read_with(yaml.as_bytes(), None, |name| {
        assert_eq!(name.to_str(), Some("hall.pgm"));
        Ok(picture)
    })
}

fn cells(yaml: &str, picture: Vec<u8>) -> String {
    spelled(ros(yaml, picture).unwrap().grid())
}

#[test]
fn dark_pixels_are_walls_once_laid_over_white() {
    assert_eq!(spelled(read(pgm(&[0, 127, 128, 255])).grid()), "# # . .");
    assert_eq!(spelled(read("P2 3 1 15 0 7 8\n").grid()), "# # .");
    let map = read(png(&[[0, 0, 0, 0], [0, 0, 0, 200], [0, 0, 255, 255], [0, 255, 0, 255]]));
    assert_eq!((map.format(), &*spelled(map.grid())), (Some(Format::Image), ". # # ."));
}

#[test]
fn a_picture_that_is_cut_or_lies_is_refused() {
    let whole = png(&[[9, 9, 9, 255]; 40]);
    assert_refused(&whole[..whole.len() - 30], "cut off");
    assert_refused("P5\n16000 16000\n255\nabc", "cannot hold");
    assert_refused("P5\n70000 70000\n255\nabc", "limit");
}

#[test]
fn other_kinds_of_picture_read_alike_and_not_when_cut() {
    let shade = |x, _| image::Rgb([[0, 150, 255][x as usize / 8]; 3]);
    for format in [ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp] {
        let mut bytes = Cursor::new(Vec::new());
        image::RgbImage::from_fn(24, 1, shade).write_to(&mut bytes, format).unwrap();
        let bytes = bytes.into_inner();
        let walls = |options: ReadOptions| {
            let map = Map::from_bytes_with(&bytes, &options, |_| unreachable!()).unwrap();
            map.to_ascii().unwrap().matches('#').count()
        };
        assert_eq!([ReadOptions::new(), ReadOptions::new().threshold(0.7)].map(walls), [8, 16]);
        assert_refused(&bytes[..bytes.len() - 8], "cut off");
    }
    assert_eq!(read("BM..................\n").format(), Some(Format::Ascii));
    let art = Map::from_bytes_with(b"S.G", &ReadOptions::new().threshold(0.2), |_| unreachable!());
    assert_eq!(art.unwrap_err().subject(), Some("threshold"));
}

#[test]
fn ros_greys_colours_as_nav2_does() {
    let colours = png(&[[100, 255, 100, 255], [110, 255, 110, 255]]);
    assert_eq!(cells(&YAML.replace("0.196", "0.25"), colours), "unknown .");
}

#[test]
fn ros_modes_follow_nav2() {
    let greys = || pgm(&[0, 50, 100, 101, 205, 254]);
    let with = |line: &str| format!("{YAML}{line}\n");
    assert_eq!(cells(YAML, greys()), "# # unknown unknown unknown .");
    assert_eq!(
        cells(&YAML.replace("negate: 0", "negate: true"), greys()),
        ". unknown unknown unknown # #"
    );
    assert_eq!(cells(&with("mode: Scale"), greys()), "# # 4.64 4.6 . .");
    assert_eq!(cells(&with("mode: raw"), greys()), ". 3 # unknown unknown unknown");
    assert_eq!(cells(YAML, png(&[[255, 255, 255, 254], [255; 4]])), "unknown .");
    let on_the_edge = YAML.replace("0.65", "1.0").replace("0.196", "0.0");
    assert_eq!(cells(&on_the_edge, pgm(&[0, 1, 255])), "# unknown .");
}

#[test]
fn a_ros_origin_may_turn_the_map() {
    let yaml = YAML.replace(" [-1.0, -1.0, 0]", "\n  - 0\n  - 0\n  - 1.5707963267948966");
    let map = ros(&yaml, pgm(&[254; 3])).unwrap();
    assert_eq!(map.grid().to_cell([-0.25, 1.25]).unwrap(), (2, 0).into());
}

#[test]
fn a_note_tells_when_unknown_reads_as_free() {
    let lax = YAML.replace("0.196", "0.25");
    assert!(ros(&lax, pgm(&[205])).unwrap().notes()[0].contains("free_thresh 0.25"));
    assert!(ros(&lax, pgm(&[254])).unwrap().notes().is_empty());
    assert!(ros(YAML, pgm(&[205])).unwrap().notes().is_empty());
}

#[test]
fn ros_faults_name_the_key() {
    for (right, wrong, words) in [
        ("resolution: 0.5", "resolution: 0", "line 3: resolution must be"),
        ("resolution: 0.5", "resolution: [1, 2]", "line 3"),
        (", 0]", "]", "line 4: origin must be"),
        (", 0]", ", -nan]", "write 0 in its place"),
        ("free_thresh: 0.196", "", "free_thresh is missing"),
        ("negate: 0", "negate: 0\nmode: fancy", "trinary, scale or raw"),
        (", 0]", ", 0", "not valid YAML"),
    ] {
        assert_says(&ros(&YAML.replace(right, wrong), pgm(&[0])).unwrap_err(), words);
    }
    assert_says(&ros(YAML, b"GIF89a".to_vec()).unwrap_err(), "hall.pgm");
}

#[test]
fn bytes_never_open_the_file_that_they_name() {
    let existing = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/maps/office.png");
    assert!(std::path::Path::new(existing).is_file());
    let yaml = YAML.replace("\"hall.pgm\"", &format!("'{existing}'"));
    let error = Map::from_bytes(yaml.as_bytes()).unwrap_err();
    assert_eq!((error.kind(), error.subject()), (ErrorKind::Io, Some(existing)));
}
