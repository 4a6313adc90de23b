//! Headers and row labels, as other programs write them.

use waystar::Error;
use waystar::grid::{Map, ReadOptions};

use crate::{assert_refused, assert_says, read, spelled};

const CELLS: &str = "5 9 1/1 9 2.5";

fn with_header(text: &str) -> Result<Map, Error> {
    Map::from_bytes_with(text.as_bytes(), &ReadOptions::new().header(), |_| unreachable!())
}

#[test]
fn labels_are_dropped_with_or_without_the_option() {
    for table in [
        ",0,1,2\n0,5,9,1\n1,1,9,2.5\n",
        ",A,B,C\n1,5,9,1\n2,1,9,2.5\n",
        ",west,middle,east\nfar north,5,9,1\nsouth,1,9,2.5\n",
        "y\\x,0,1,2\n0,5,9,1\n1,1,9,2.5\n",
        "row,a,b,c\nr1,5,9,1\nr2,1,9,2.5\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,9,1\n\"2\",1,9,2.5\n",
        "\"V1\",\"V2\",\"V3\"\n\"1\",5,9,1\n\"2\",1,9,2.5\n",
        "V1,V2,V3\n1,5,9,1\n2,1,9,2.5\n",
        "a,b,c\n5,9,1\n1,9,2.5\n",
        "# a,b,c\n5,9,1\n1,9,2.5\n",
        "# 0,1,2\n5,9,1\n1,9,2.5\n",
    ] {
        for separator in [",", ";", "\t", " "] {
            if separator == " " && table.contains("far north") {
                continue;
            }
            for title in ["", "Costs\n\n"] {
                let text = format!("{title}{}", table.replace(',', separator));
                for map in [read(&text), with_header(&text).unwrap()] {
                    assert_eq!(spelled(map.grid()), CELLS, "{text}");
                }
            }
        }
    }
    assert_eq!(spelled(read(",0,1\n0,USR,BOX\n1,EMP,END\n").grid()), "EMP BOX/EMP EMP");
    assert_eq!(read(",0,1\n0,S,#\n1,.,G\n").to_ascii().unwrap(), "S#\n.G\n");
}

#[test]
fn numpy_s_header_is_no_row_of_walls() {
    for header in ["# x y", "# costs", "# left right", "# 0 1"] {
        assert_eq!(spelled(read(format!("{header}\n1 2\n3 4\n")).grid()), "1 2/3 4");
    }
    assert_eq!(spelled(read("# 1\n1 2\n").grid()), "# 1/1 2");
    assert_eq!(spelled(read("# S G\n1 1 1\n").grid()), "# . ./1 1 1");
}

#[test]
fn what_may_be_a_header_stays_data_with_a_note() {
    let text = "0,1,2\n5,9,1\n1,9,2.5\n";
    assert!(read(text).notes()[0].contains("--header") && read(text).grid().height() == 3);
    for title in ["", "Costs\n"] {
        assert_eq!(spelled(with_header(&format!("{title}{text}")).unwrap().grid()), CELLS);
    }
    let counted = read("Level one\n1 5 5\n2 5 5\n3 5 5\n");
    assert!(counted.notes()[0].contains("first column") && counted.grid().width() == 3);
}

#[test]
fn a_fault_keeps_its_place_in_the_file() {
    assert_refused(",0,1\n0,1,1\n1,1,oops\n", "line 3, column 3");
    assert_says(&read(",0,1\n0,1,1\n1,1,-4\n").agent().unwrap_err(), "line 3, column 3");
    assert_refused("r1,5,9\nr2,1,1\nr3,1,1\n", "line 1, column 1");
    assert_eq!(Map::from_bytes(b"y,70,9\n10,1,1\n").unwrap_err().subject(), Some("header"));
    assert_says(&with_header("[[1]]").unwrap_err(), "format is json");
}

#[test]
fn a_row_with_a_no_break_space_is_no_title() {
    assert_refused("EMP\u{a0}BOX EMP\nEMP BOX EMP\nEMP EMP EMP\n", "line 1, column 1");
    assert_refused("1\u{a0}9 1\n1 9.5 1\n1 1 1\n", "line 1, column 1");
}
