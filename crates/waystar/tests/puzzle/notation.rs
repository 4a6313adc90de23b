use waystar::puzzle::{Board, read_lines, read_paragraphs};

use crate::support::board;

#[test]
fn a_board_reads_however_it_is_written() {
    let spellings = [
        "2 8 3 / 1 6 4 / 7 _ 5",
        "2 8 3 1 6 4 7 0 5",
        "283/164/7_5",
        "283164705",
        "2.0 8.0 3e+00 1 6 4 7 0.0 5",
        "283 164 7_5",
        "\u{feff}\r\n2,8,3\r\n1,6,4 \r\n7,0,5\r\n",
        "02\t08\t03\n01\t06\t04\n07\t__\t05",
        "[[2, 8, 3], [1, 6, 4], [7, 0, 5]]",
    ];
    for text in spellings {
        assert_eq!(board(text), Board::new(3, 3, &[2, 8, 3, 1, 6, 4, 7, 0, 5]).unwrap(), "{text}");
    }
    let large = Board::ordered(16, 16).unwrap().shuffled(1);
    assert_eq!(board(&large.to_string()), large);
}

#[test]
fn a_fault_is_named() {
    let faults = [
        ("1 2 3 / 4 7 6 / 7 8 _", "tile 7 appears again in row 3, and tile 5 is missing"),
        ("1 2 3 / 4 5 6 / 7 8 9", "there is no blank"),
        ("1 _ / 3 _", "row 2 has a second blank, and tile 2 is missing"),
        ("1 300 / 3 _", "row 1 has tile 300"),
        ("1 2 / 3 4 5 / 6 7 _", "row 1 is 2 wide, but row 2 is 3 wide"),
        ("1 2 / x _", "row 2 has \"x\""),
        ("1 2 3 4 5 _", "put / between the rows"),
        ("1234/5678/9_", "needs spaces"),
        ("1/_", "2 to 16"),
        (" ", "empty"),
        (&"1 ".repeat(289), "at most 16×16"),
    ];
    for (text, words) in faults {
        let message = text.parse::<Board>().unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn files_name_the_line() {
    assert_eq!(read_lines(b"# easy\n12/3_\n\n12/2_\n").unwrap_err().line(), Some(4));
    let split = read_paragraphs(b"1 2 3\n\n4 5 _\n").unwrap_err();
    assert!(split.to_string().ends_with("(an empty line ends a board)"));
    let boards = read_paragraphs(b"\n1,2\r\n0,3\r\n,\r\n\r\n1,2\r\n3,0").unwrap();
    assert_eq!(boards.iter().map(|listed| listed.line).collect::<Vec<_>>(), [2, 6]);
}
