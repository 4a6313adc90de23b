//! `waystar grid prepare`, and its file as a map.

use std::fs;

use crate::support::{Folder, Run};

const MAP: &str = "S..#...\n.~.#.#.\n.....#G\n";

fn with_prepared_file() -> Folder {
    let folder = Folder::new().with("map.txt", MAP);
    folder.run("grid prepare map.txt -o map.waystar --wall ~ --diagonal never").exits(0);
    folder
}

#[test]
fn the_file_keeps_the_marks_and_the_rules() {
    let folder = with_prepared_file();
    let found = folder.run("grid path map.waystar --json").exits(0).json();
    assert_eq!((found["cost"].as_u64(), found["algorithm"].as_str()), (Some(12), Some("prepared")));
    let live = folder.run("grid path map.waystar --json --diagonal always --step-costs 1,1").json();
    assert_eq!(live["cost"], 7);
    assert_ne!(live["algorithm"], "prepared");
    let bytes = fs::read(folder.path("map.waystar")).unwrap();
    assert_eq!(folder.run_with_input("grid path - --json", bytes).exits(0).json(), found);
}

#[test]
fn any_number_of_threads_gives_the_same_file() {
    for kind in ["random", "terrain"] {
        let folder = Folder::new();
        let map = folder.command(&format!("grid generate {kind} --width 60 --height 40")).output();
        let folder = folder.with("map.txt", map.unwrap().stdout);
        let [one, three] = ["1", "3"].map(|threads| {
            let mut command = folder.command("grid prepare map.txt -o map.waystar");
            Run::of(command.env("RAYON_NUM_THREADS", threads)).exits(0);
            fs::read(folder.path("map.waystar")).unwrap()
        });
        assert!(one == three, "{kind}");
    }
}

#[test]
fn a_failure_leaves_the_files_as_they_were() {
    let folder = with_prepared_file();
    let before = fs::read(folder.path("map.waystar")).unwrap();
    let prepare = |flags: &str| folder.run(&format!("grid prepare map.txt {flags}"));
    prepare("-o map.waystar").refused(&["line 2", "--wall"]);
    prepare("-o map.waystar --wall ~ --budget 10B").refused(&["--budget", "needs"]);
    prepare("-o map.txt --wall ~").refused(&["--output", "own file"]);
    prepare("-o missing/map.waystar --wall ~").refused(&["folder does not exist"]);
    assert_eq!(fs::read(folder.path("map.waystar")).unwrap(), before);
    assert_eq!(fs::read_to_string(folder.path("map.txt")).unwrap(), MAP);
}

#[test]
fn a_graph_is_no_map() {
    let folder = Folder::new().with("edges.csv", "from,to,cost\na,b,1\n");
    folder.run("graph prepare edges.csv -o graph.waystar").exits(0);
    folder
        .run("grid path graph.waystar")
        .refused(&["graph.waystar", "a prepared graph, not a grid"]);
}
