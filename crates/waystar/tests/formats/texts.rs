//! The formats that are plain text.

use waystar::ErrorKind;
use waystar::grid::{Cell, Format, Map, Rules, Terrain};

use crate::{assert_refused, assert_says, read, spelled};

const WORDS: &str = "USR EMP BOX\nEMP BOX END\n";
const TABLE: &str = "1 2.5 inf\n# 0.25 10\n";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
const ESRI: &str = "ncols 3\nNROWS 2\nxllcorner 500\nyllcorner 900\ncellsize 30\n";

/// The text as Windows, editors and people save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.replace('\n', "\r"),
        format!("\u{feff}{}", text.replace('\n', "  \r\n")),
        format!("\n \n{text}\n\n"),
    ];
    forms.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

#[track_caller]
fn assert_reads(text: &str, format: Format, cells: &str) {
    for bytes in as_saved(text) {
        let map = read(bytes);
        assert_eq!((map.format(), &*spelled(map.grid())), (Some(format), cells), "{text:?}");
    }
}

const TITLES: [&str; 9] = [
    "",
    "Level one\n",
    "# My map, v1.2\n\n",
    "첫 번째 맵\n",
    "The end\n=======\n",
    "Cost map 1\n",
    "2 3\n",
    "Cellar\n3x2\n\n",
    "2\n3\n",
];

#[test]
fn words_with_any_separator_case_and_title() {
    for separator in [" ", "\t", ", ", ";", "   "] {
        for title in TITLES {
            let text = format!("{title}{}", WORDS.replace(' ', separator).to_lowercase());
            assert_reads(&text, Format::Words, "EMP EMP BOX/EMP BOX EMP");
        }
    }
    let map = read(WORDS);
    assert_eq!((map.start(), map.goals()), (Some(Cell::new(0, 0)), &[Cell::new(2, 1)][..]));
}

#[test]
fn tables_with_any_separator_and_title() {
    for separator in [" ", "\t", ",", ", ", ";"] {
        for title in TITLES {
            let text = format!("{title}{}", TABLE.replace(' ', separator));
            assert_reads(&text, Format::Table, "1 2.5 #/# 0.25 10");
        }
    }
    assert_reads("a;b\n1,5;\"2\";\n;;\n3;4,25;\n", Format::Table, "1.5 2/3 4.25");
    assert_reads("NA,NaN\n-1,0\n", Format::Table, "nan nan/-1 0");
    assert_reads("1.5\ninf\n2\n", Format::Table, "1.5/#/2");
}

#[test]
fn a_line_that_fits_the_table_is_a_row() {
    assert_reads("2 2\n1 1\n1 1\n", Format::Table, "2 2/1 1/1 1");
}

#[test]
fn a_table_keeps_any_number_of_different_costs() {
    let row = |y: i32| (0..30).map(|x| format!("{y}.{x}1")).collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = (0..30).map(row).collect();
    assert_eq!(spelled(read(rows.join("\n")).grid()), rows.join("/"));
}

#[test]
fn art_with_or_without_separators_and_title() {
    for art in
        ["S.#\n~3G\n", "S . #\n~ 3 G\n", " S . #\n ~ 3 G\n", "S,.,#\n~,3,G", "S\t.\t#\n~\t3\tG"]
    {
        for title in TITLES {
            assert_reads(&format!("{title}{art}"), Format::Ascii, ". . #/~ 3 .");
        }
    }
    assert_reads("S 1 1\n1 2 G\n", Format::Ascii, ". 1 1/1 2 .");
    assert_reads("010\n000\n", Format::Ascii, "0 1 0/0 0 0");
    assert_reads("1.1\n111\n", Format::Ascii, "1 . 1/1 1 1");
    assert_reads("é█\n🌲.\n", Format::Ascii, "é █/🌲 .");
}

#[test]
fn spaces_are_floor_and_fill_up_short_rows() {
    for (art, cells) in [
        ("###\nS\n\n #G\n", "###\nS..\n...\n.#G\n"),
        ("S   G\n", "S...G\n"),
        ("#######\n#  3  #\n# 33  #\n#  3  #\n", "#######\n#..3..#\n#.33..#\n#..3..#\n"),
        ("  #\nS #  G\n", "..#...\nS.#..G\n"),
    ] {
        assert_eq!(read(art).to_ascii().unwrap(), cells);
    }
}

#[test]
fn a_row_of_letters_is_no_title() {
    assert_reads("wood\nS..G\n", Format::Ascii, "w o o d/. . . .");
    assert_refused("wwr\nS.wrG\n", "line 2, column 4");
}

#[test]
fn characters_serve_as_points() {
    let mut map = read("A.G\nSAG\n");
    for _ in 0..2 {
        assert_eq!(map.take_cells_holding('A').unwrap(), [Cell::new(0, 0), Cell::new(1, 1)]);
    }
    assert_eq!(map.grid().terrain((0, 0)), Some(Terrain::FLOOR));
    assert_eq!(map.take_cells_holding('G').unwrap(), map.goals());
    assert_eq!(map.take_cells_holding('Z').unwrap_err().subject(), Some("Z"));
}

#[test]
fn moving_ai_tiles_keep_their_names() {
    assert_reads(MOVING_AI, Format::MovingAi, ". G S @/O T W .");
    let map = read(MOVING_AI);
    assert_eq!((map.start(), &*map.to_ascii().unwrap()), (None, "...#\n###.\n"));
}

#[test]
fn moving_ai_tiles_may_be_any_letter() {
    assert_eq!(read(MOVING_AI.to_lowercase()).to_ascii().unwrap(), "...#\n###.\n");
    let mut map = read(MOVING_AI.replace('T', "B"));
    assert_says(&map.agent().unwrap_err(), "line 6, column 2");
    map.set_rules(Rules::new().cost('B', 2.5)).unwrap();
    assert_eq!(map.agent().unwrap().cost((1, 1)), Some(2.5));
}

#[test]
fn a_dot_means_only_the_dots_of_the_file() {
    let mut map = read("PS .\nG#.#\n");
    map.take_cells_holding('P').unwrap();
    assert_eq!(map.take_cells_holding('.').unwrap(), [Cell::new(3, 0), Cell::new(2, 1)]);
}

#[test]
fn marks_stay_floor_when_all_else_is_closed() {
    let mut map = read("S=A\n..G\n");
    map.set_rules(Rules::new().open('=')).unwrap();
    map.take_cells_holding('A').unwrap();
    assert_eq!(map.grid().find_path((0, 0), (2, 1)).unwrap().cost(), Some(3.0));
}

#[test]
fn a_line_of_spaces_as_wide_as_the_map_is_a_row() {
    for (art, cells, notes) in [
        ("###\nS#G\n   \n\n", "###\nS#G\n...\n", 1),
        ("Cellar\n\n   \r\nS#G\r\n   ", "...\nS#G\n...\n", 2),
        ("4 3\nS##G\n    \n    \n", "S##G\n....\n....\n", 1),
        (" \nS#G\n  \n", "S#G\n", 0),
        ("S.G\n   \n", "S.G\n", 0),
    ] {
        let map = read(art);
        assert_eq!((&*map.to_ascii().unwrap(), map.notes().len()), (cells, notes), "{art:?}");
    }
}

#[test]
fn a_column_of_numbers_is_art_with_a_note() {
    assert!(read("12\n5\n130\n").notes()[0].contains("--format table"));
    assert!(read("010\n000\n").notes().is_empty());
}

#[test]
fn an_esri_raster_reads_as_gdal_reads_it() {
    for rows in [
        "NODATA_value 1e+20\n1 1.0000000200408773427e+20 1\n1 2.5 1\n",
        "NODATA_value 9999.9\n1 9999.900390625 1\n1 2.5 1\n",
        "NODATA_value null\n1 null 1\n1 2.5 1\n",
        "NODATA_value -9999,0\n1,0 -9999,0\t1\n1\t2,5 1,0\n",
        "1,-9999,1\n1, 2.5, 1\n",
        "1 -9999 1 1 2.5 1\n",
        "1 -9999 1 1\n2.5 1\n",
    ] {
        assert_reads(&format!("{ESRI}{rows}"), Format::Esri, "1 # 1/1 2.5 1");
    }
    let whole = format!("{ESRI}NODATA_value 16777216\n1 16777217 1\n1 16777216 1\n");
    assert_eq!(spelled(read(whole).grid()), "1 16777217 1/1 # 1");
}

#[test]
fn json_rows_as_python_and_javascript_write_them() {
    let text = "[[1, 2.5, Infinity],\n [\"#\", null, 1e1]]\n";
    assert_reads(text, Format::Json, "1 2.5 #/# nan 10");
}

#[test]
fn an_esri_raster_has_a_frame() {
    for rows in ["NODATA_value -1\n1 -1 1\n1 2.5 1\n", " 1 -9999\n 1 1\n 2.5 1\n"] {
        assert_reads(&format!("{ESRI}{rows}"), Format::Esri, "1 # 1/1 2.5 1");
    }
    let corner = read(format!("{ESRI}1 1 1\n1 1 1\n"));
    assert_eq!(corner.grid().to_world((0, 0)), [515.0, 945.0]);
    let centre = read(format!("{}1 1 1\n1 1 1\n", ESRI.replace("corner", "center")));
    assert_eq!(centre.grid().to_world((0, 1)), [500.0, 900.0]);
}

#[test]
fn a_named_format_overrides_the_content() {
    let read_as = |format| Map::read_with(b"11\n23\n", Some(format), |_| unreachable!());
    assert_eq!(spelled(read_as(Format::Table).unwrap().grid()), "11/23");
    assert_eq!(spelled(read_as(Format::Ascii).unwrap().grid()), "1 1/2 3");
    for format in [Format::MovingAi, Format::Words, Format::Json, Format::Image, Format::Ros] {
        assert_eq!(read_as(format).unwrap_err().kind(), ErrorKind::Malformed);
    }
}

#[test]
fn faults_are_named_with_their_place() {
    for (text, words) in [
        ("", "empty"),
        ("USR EMP\nEMP BOXX\nEMP END\n", "line 2, column 2: expected BOX, EMP, USR or END"),
        ("USR EMPP\nEMP END\n", "line 1, column 2"),
        ("USR EMP EMP\nEMP END\n", "line 2, column 3: this row has 2 cells"),
        ("USR EMP\nUSR END\n", "line 2, column 1: this is a second start"),
        ("4 4\nUSR END\n", "line 1, column 1: this line is neither"),
        ("S..\n.S.\n", "line 2, column 2: this is a second start"),
        ("S..\n..\n..G\n", "line 2, column 3"),
        ("S\t.G\n", "line 1, column 2"),
        ("10 10\nS..\n..G\n", "says 10 by 10"),
        ("1,oops,1\n1,1,1\n", "line 1, column 2: expected a cost"),
        ("USR\u{a0}EMP BOX EMP\nEMP EMP EMP END\n", "line 1, column 1"),
        ("1,2,\"3\n4\"\n1,1,1\n1,1,1\n", "line 1, column 3"),
        ("1,,1\n1,1,1\n", "line 1, column 2"),
        ("1,1,1\n1,1\n1,1,1\n", "line 2, column 3"),
        ("1,1\n1,1,1\n1,1,1\n1,1,1\n", "line 1, column 1"),
        ("1,5\t2,5\n1\t1\n", "line 1, column 1: expected a cost"),
        ("1 2,5\n1,5 1\n", "decimal point only between semicolons"),
        ("PK\x03\x04\x14\0", "ZIP archive"),
        ("[[1, 2],\n [1]]", "line 2"),
        ("[[1, true]]", "line 1, column 6"),
        ("[[1, 2]", "the end of the file"),
        ("[[1]] 2", "column 7"),
        ("[]", "empty"),
        (&MOVING_AI.replace('T', "?"), "line 6, column 2"),
        (&MOVING_AI.replace("height 2", "height 3"), "line 7, column 1: the header gives"),
        (&MOVING_AI.replace("height 2", "height 1"), "line 6, column 1"),
        (&MOVING_AI.replace("width 4", "width 5"), "line 5, column 5"),
        (&MOVING_AI.replace("width 4", "width 70000"), "limit"),
        (&format!("{ESRI}1 1 1\n"), "nrows is 2"),
        (&format!("{ESRI}1 1\n1 1 1\n"), "line 6, column 3"),
        (&ESRI.replace("cellsize 30", "cellsize 0"), "line 5: cellsize is 0"),
        (&ESRI.replace("xllcorner 500\n", ""), "no xllcorner"),
        (&".".repeat(65_536), "limit"),
        (&".\n".repeat(200_000), "limit"),
    ] {
        assert_refused(text, words);
    }
    assert_refused(b"S.\n.\xe9\n", "line 2, column 2: these bytes are not text");
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let esri = format!("{ESRI}1 1 1\n1 1 1\n");
    let yaml = "image: a.pgm\nresolution: 1\norigin: [0, 0, 0]\n";
    let json = include_str!("editor-v1.json");
    for text in
        [WORDS, TABLE, MOVING_AI, &esri, "Map 1\n2 3\nS . #\n~ 3 G", "[[1],[2]]", yaml, json]
    {
        for at in 0..text.len() {
            for damage in ["", "\n", "\"", "é", "9", ",", "-", " "] {
                let damaged = format!("{}{damage}{}", &text[..at], &text[at + 1..]);
                for text in [&damaged[..], &text[..at]] {
                    if let Ok(map) = Map::from_bytes(text.as_bytes()) {
                        assert!(map.start().is_none_or(|start| map.grid().contains(start)));
                    }
                }
            }
        }
    }
}

#[test]
fn empty_lines_do_not_cost_tall_art_its_last_rows() {
    assert_eq!(read(". .\n\n".repeat(65_535)).grid().height(), 65_535);
    assert_refused(". .\n\n\n".repeat(50_000), "lines with the empty ones");
}

#[test]
fn a_point_that_may_group_thousands_is_not_read_beside_decimal_commas() {
    assert_refused("1;1.200\n2,5;1\n", "line 2, column 1");
    assert_refused("1.200;2,5;3,5\n1;1;1\n", "line 1, column 2");
    assert_refused("1;2,5\n1;12.000\n", "may group thousands");
    for (text, cells) in [("1.125;2.5", "1.125 2.5"), ("0.125;1.5;2,5", "0.125 1.5 2.5")] {
        assert_eq!(spelled(read(text).grid()), cells);
    }
}
