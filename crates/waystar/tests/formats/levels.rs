//! Levels, rasters and drawn mazes.

#![cfg(all(feature = "levels", feature = "geotiff"))]

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use waystar::grid::{Cell, Format, Hex, Map, ReadOptions};

use crate::{assert_refused, assert_says, read, spelled};

const TILESET: &str = r#"<tileset name="t" tilecount="3">
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="2"><properties><property name="cost" type="float" value="4"/></properties></tile></tileset>"#;

fn level(data: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="t.tsx"/><group name="all"><layer name="ground" width="3" height="2">{data}</layer></group></map>"#
    )
}

fn open(text: &str, options: &ReadOptions) -> Result<Map, waystar::Error> {
    Map::from_bytes_with(text.as_bytes(), options, |_| io::Result::Ok(TILESET.into()))
}

fn packed(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    let text = BASE64_STANDARD.encode(encoder.finish().unwrap());
    format!(r#"<data encoding="base64" compression="zlib">{text}</data>"#)
}

#[test]
fn every_encoding_of_a_level_reads_alike() {
    // The wall is flipped.
    let tiles: [u32; 6] = [1, 0x8000_0002, 1, 1, 3, 0];
    let (bytes, list) = (tiles.map(u32::to_le_bytes).concat(), format!("{tiles:?}"));
    let elements = tiles.map(|tile| format!(r#"<tile gid="{tile}"/>"#)).concat();
    let texts = [
        level(&format!("<data encoding='csv'>\r\n{}\r\n</data>", list.trim_matches(['[', ']']))),
        level(&format!("<data encoding='base64'>\n  {}\n</data>", BASE64_STANDARD.encode(&bytes))),
        format!("\u{feff}{}", level(&format!("<data>{elements}</data>"))),
        level(&packed(&bytes)),
        format!(
            r#"{{"type":"map","orientation":"orthogonal","width":3,"height":2,"tilewidth":8,"tileheight":8,
            "tilesets":[{{"firstgid":1,"source":"t.tsx"}}],"layers":[{{"type":"tilelayer","name":"ground","width":3,"height":2,"data":{list}}}]}}"#
        ),
    ];
    for text in texts {
        let grid = open(&text, &ReadOptions::new()).unwrap().into_grid();
        assert_eq!(grid.find_cost((0, 0), (2, 0)).unwrap(), Some(7.0), "{text}");
        assert_eq!(grid.tiling().unwrap().to_cell([17.0, 9.0]), Cell::new(2, 1));
    }
}

#[test]
fn a_level_that_cannot_be_read_says_why() {
    let (good, usual) = (level(&packed(&[0; 24])), ReadOptions::new());
    assert_says(&open(&good, &usual.clone().wall_layer("fence")).unwrap_err(), "ground");
    assert_says(&open(&good.replace("orthogonal", "staggered"), &usual).unwrap_err(), "staggered");
    assert_says(&open(&good.replace("zlib", "lzma"), &usual).unwrap_err(), "lzma");
    assert_says(&open(&level(&packed(&[0; 1 << 20])), &usual).unwrap_err(), "ground");
    assert_refused(&good, "t.tsx");

    let hexagonal = r#""hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="4""#;
    let map = open(&good.replace("\"orthogonal\"", hexagonal), &usual).unwrap();
    assert_eq!(map.grid().hex(), Some(Hex::EvenQ));
}

#[test]
fn ldtk_values_need_a_cost() {
    let project = r#"{"__header__":{"fileType":"LDtk Project JSON"},"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1,"identifier":"a",
        "intGridValues":[{"value":1,"identifier":"rock"}]}]},"levels":[{"identifier":"One","pxWid":24,"pxHei":16,"layerInstances":[{"__identifier":"a",
        "__type":"IntGrid","__cWid":3,"__cHei":2,"__gridSize":8,"layerDefUid":1,"intGridCsv":[0,1,0,0,0,0]}]}]}"#;
    let mut map = read(project);
    assert!(map.agent().is_err());
    map.set_rules(map.grid().rules().clone().wall("rock")).unwrap();
    assert_eq!(map.grid().find_cost((0, 0), (2, 0)).unwrap(), Some(4.0));
    assert_says(&open(project, &ReadOptions::new().level("Two")).unwrap_err(), "One");
}

#[test]
fn a_raster_comes_back_in_its_place() {
    let grid = read("ncols 3\nnrows 2\nxllcorner 500\nyllcorner 900\ndx 30\ndy 20\n1 1 1 1 1 1")
        .into_grid();
    let value = |cell: Cell| (cell.x != 1).then_some(f64::from(cell.y) + 1.5);
    for format in [Format::GeoTiff, Format::Esri, Format::Npy] {
        let bytes = grid.to_raster(format, value).unwrap();
        let back = read(&bytes).into_grid();
        assert_eq!(spelled(&back), "1.5 # 1.5/2.5 # 2.5");
        assert!(format == Format::Npy || back.to_world((2, 0)) == [575.0, 930.0]);
        assert!(Map::from_bytes(&bytes[..bytes.len() / 2]).is_err());
    }
}

#[test]
fn a_drawn_maze_has_barriers() {
    let maze = "+--+--+\r\n|  |  |\r\n+  +  +\r\n|     |\r\n+--+--+\r\n";
    let map = open(maze, &ReadOptions::new().format(Format::Rooms)).unwrap();
    assert_eq!(map.grid().find_cost((0, 0), (1, 0)).unwrap(), Some(3.0));
}
