use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::Folder;

const TEXTBOOK: &str = "2 8 3\r\n1 6 4\r\n7 _ 5\r\n\r\n1 2 3 \r\n8 _ 4\r\n7 6 5\r\n";

#[test]
fn boards_come_from_arguments_files_and_standard_input() {
    let folder = Folder::new().with("both.txt", TEXTBOOK).with("goal.txt", "123\n804\n765");
    let runs = [
        folder.run("puzzle solve 2 8 3 / 1 6 4 / 7 _ 5 --goal goal.txt --json"),
        folder.run("puzzle solve both.txt --json"),
        folder.run_with_input("puzzle solve --json", TEXTBOOK),
        folder.run_with_input("puzzle solve - --goal 123/8_4/765 --json", "283164705\n\n12/3_"),
    ];
    for run in runs {
        assert_eq!(run.exits(0).json()["moves"], json!([6, 8, 2, 1, 8]));
    }
    assert!(!folder.path("cache").exists());
}

#[test]
fn a_trace_is_one_json_object_however_the_search_ends() {
    let trace = |flags: &str, status| {
        let arguments = format!("puzzle solve --trace --json {flags}");
        Folder::new().run(&arguments).exits(status).json()
    };
    let found = trace("12/_3", 0);
    assert_eq!(found["trace"][1]["parent"], json!([1, 2, 0, 3]));
    assert_eq!((&found["expanded"], &found["moves"]), (&json!(2), &json!([3])));
    assert_eq!(trace("21/3_", 1)["trace"], json!([]));
    assert_eq!(trace("867/254/3_1 --max-expansions 3", 3)["trace"].as_array().unwrap().len(), 3);
}

#[test]
fn an_endless_trace_stops_when_nobody_reads_it() {
    let folder = Folder::new();
    let board = folder.run("puzzle generate --width 6 --height 6").stdout;
    let mut command = folder.command(&format!("puzzle solve {board} --trace --algorithm idastar"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_generated_board_can_be_solved_fast() {
    let folder = Folder::new();
    for flags in ["", "--json"] {
        let board = folder.run(&format!("puzzle generate --width 7 --height 3 --seed 5 {flags}"));
        let run = folder.run_with_input("puzzle solve --fast", board.stdout);
        run.exits(0).prints("7×3").prints("may not be the shortest");
    }
}

#[test]
fn a_batch_may_mix_shapes_unless_it_has_a_goal() {
    let folder = Folder::new().with("boards.txt", "12/_3\n\n213/456/78_\n");
    let run = folder.run("puzzle batch boards.txt").exits(0);
    run.prints("1 2 / _ 3,found,,1,2\n2 1 3 / 4 5 6 / 7 8 _,unreachable,disconnected,,0\n");
    folder.run("puzzle batch boards.txt --goal 12/3_").refused(&["boards.txt", "line 3", "3×3"]);
}

#[test]
fn preparing_says_the_size_and_fills_the_cache() {
    let folder = Folder::new();
    let run = folder.run("puzzle prepare --width 4 --height 3 --json").exits(0);
    assert!(run.stderr.contains("kB"), "{run:?}");
    let files = std::fs::read_dir(folder.path("cache")).unwrap();
    let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len() - 24).sum();
    assert_eq!(run.json()["bytes"], bytes);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = Folder::new().with("three.txt", "12/3_\n\n12/3_\n\n12/3_");
    let cases: [(&str, &[&str]); 9] = [
        ("solve 123/476/78_", &["tile 7", "row 3"]),
        ("solve 12/3_ --goal 12/33", &["--goal", "no blank"]),
        ("solve 12/3_ --goal 123/45_", &["2×2", "3×2"]),
        ("solve lost.txt", &["lost.txt", "no such file"]),
        ("solve three.txt", &["three.txt", "line 5", "batch"]),
        ("solve 12/3_ --fast --max-cost 3", &["--fast", "--max-cost"]),
        ("generate --width 17 --height 2", &["--width", "2 to 16"]),
        ("prepare --width 6 --height 6", &["25 cells"]),
        ("prepare --width 3 --height 3 --goal 12/3_", &["--goal", "2×2"]),
    ];
    for (arguments, words) in cases {
        folder.run(&format!("puzzle {arguments}")).refused(words);
    }
    folder.run("puzzle solve 21/3_").exits(1).prints("wrong parity");
}
