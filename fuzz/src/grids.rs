//! Maps to start from, and what is asked of one that loads.

use waystar::grid::{Cell, Format, Goal, Map};
use waystar::{Algorithm, Options};

use crate::{NEXT_FILE, assert_same_cost, sample};

/// A search of more cells would cost many inputs their turn.
const MOST_CELLS: u32 = 4096;

/// A map in each format. A picture or a tileset is a second file.
pub fn seeds() -> Vec<Vec<u8>> {
    let texts: [&[u8]; 18] = [
        b"type octile\nheight 3\nwidth 4\nmap\n..@.\n.T..\nS..G\n",
        b"Level 1\n2 3\nUSR,BOX,EMP\nemp,EMP,END\n",
        b"S . # 3\n. 9 . G\n",
        "\u{feff}S.늪\r\n #G\r\n".as_bytes(),
        b"\xff\xfeS\0.\0\n\0#\0G\0",
        b"Costs;;\n1,5;inf;2\n\"3\";#;1e2\n;;\n",
        b",0,1\n0,1.0,2.5\n1,0,nan\n",
        b"1\t2\t3\n4\t5\t6\n7\t8\t9\n",
        b"[[1, 2.5, null],\n [\"inf\", 1e3, Infinity]]",
        b"ncols 3\nnrows 2\nxllcorner -1\nyllcenter 2\ncellsize 0.5\nNODATA_value -9999\n1 2 3\n4 -9999 6\n",
        b"P2\n# grey\n3 2 255\n254 0 205\n254 100 254\n",
        b"P5 2 2 65535\n\xff\xff\0\0\xff\xff\xff\xff",
        b"P4 8 2\n\x10\x42",
        b"+--+--+\n|  |  |\n+  +  +\n|     |\n+--+--+\n",
        br#"{"type":"map","orientation":"hexagonal","staggeraxis":"y","staggerindex":"odd","hexsidelength":4,
            "width":2,"height":2,"tilewidth":8,"tileheight":8,"infinite":true,"tilesets":[],"layers":[{"type":"group",
            "layers":[{"type":"tilelayer","name":"a","chunks":[{"x":-2,"y":0,"width":2,"height":1,"data":[1,2]}]}]}]}"#,
        br#"<map orientation="isometric" width="2" height="1" tilewidth="8" tileheight="4"><tileset firstgid="1" source="t.tsx"/>
            <layer name="a" width="2" height="1"><data encoding="base64">AQAAAAIAAAA=</data></layer>
            <objectgroup name="Fences"><object x="1" y="1" rotation="30"><polygon points="0,0 4,0 4,4"/></object>
            <object x="1" y="1" width="3" height="2"><ellipse/></object></objectgroup></map>
====
<tileset name="t" tilecount="2"><tile id="1"><properties><property name="solid" value="true"/></properties></tile></tileset>"#,
        br#"{"__header__":{"fileType":"LDtk Project JSON"},"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1,"identifier":"a",
            "intGridValues":[{"value":1,"identifier":"rock"}]}]},"levels":[{"identifier":"One","pxWid":24,"pxHei":16,"layerInstances":[{"__identifier":"a",
            "__type":"IntGrid","__cWid":2,"__cHei":2,"__gridSize":8,"layerDefUid":1,"intGridCsv":[0,1,0,0]}]}]}"#,
        b"ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ndx 2\ndy 3\n1 2\n",
    ];
    let files = ["classroom.txt", "keep.csv", "yard.txt", "office.png", "farm.tmx"];
    let mut seeds = Vec::from(texts.map(<[u8]>::to_vec));
    seeds.extend(files.map(|name| sample(&format!("examples/maps/{name}"))));
    seeds.push([&sample("examples/maps/office.yaml"), NEXT_FILE, texts[10]].concat());
    seeds.push(sample("crates/waystar/tests/formats/editor-v1.json"));
    let rooms = Map::from_bytes(b"S...#...\n.##...#.\n...#.2.G\n").unwrap();
    seeds.push(rooms.to_json().unwrap().into_bytes());
    seeds.push(sample("crates/waystar/tests/formats/editor-v2.json"));
    let raster = Map::from_bytes(texts[9]).unwrap().into_grid();
    for format in [Format::Npy, Format::GeoTiff] {
        seeds.push(raster.to_raster(format, |cell| (cell.x > 0).then_some(2.0)).unwrap());
    }
    seeds
}

/// Asks each kind of question. A forged index may give wrong costs, so those are only compared
/// where there is no index.
pub fn exercise(map: &Map) {
    let grid = map.grid();
    let (width, height) = (grid.width(), grid.height());
    if width * height > MOST_CELLS || map.agent().is_err() {
        return;
    }
    let spread = (0..5).map(|step| step * (width * height - 1) / 4);
    let mut cells =
        Vec::from_iter(spread.map(|at| Cell::new((at % width) as _, (at / width) as _)));
    cells.extend(map.start().iter().chain(map.goals().first()));

    let plain = Options::new().algorithm(Algorithm::Dijkstra);
    for (&start, &goal) in cells.iter().zip(cells.iter().cycle().skip(3)) {
        let query = grid.query(start, goal);
        let _ = (grid.find_cost(start, goal), grid.to_cell(grid.to_world(start)));
        let Ok(outcome) = query.run() else { continue };
        if let Some(path) = outcome.path() {
            assert!(path.iter().all(|&cell| grid.contains(cell)));
            let _ = query.smooth(path);
        }
        if grid.index().is_none() {
            assert_same_cost(outcome.cost(), query.options(&plain).run().unwrap().cost());
        }
    }
    let _ = grid.any_angle().find_path(cells[0], cells[4]);
    let (start, others) = (cells[0], &cells[1..]);
    let _ = grid.query(start, Goal::any_of(others.iter().copied())).run();
    let _ = grid.query(start, others[3]).avoid(others).nearest().run();
    let _ = grid.cost_matrix(cells.iter().copied(), cells.iter().copied());
    let _ = grid.field_to([start]).run().map(|field| field.path(others[3]));
}
