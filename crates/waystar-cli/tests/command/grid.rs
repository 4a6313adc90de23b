//! `waystar grid path`, `field` and `generate`.

use std::fs;

use serde_json::json;

use crate::support::{Folder, Run, repository};

const WORDS: &str = "USR EMP BOX EMP EMP\nEMP EMP BOX EMP END\nEMP EMP EMP EMP EMP\n";

fn path(map: &str, flags: &str) -> Run {
    Folder::new().with("map.txt", map).run(&format!("grid path map.txt {flags}"))
}

#[test]
fn a_result_has_the_promised_fields() {
    let mut result = path("S#G\n...\n", "--json --algorithm astar").exits(0).json();
    assert!(result["expanded"].take().as_u64() > Some(0));
    let expected = json!({
        "status": "found", "reason": null, "cost": 4, "optimal": true, "algorithm": "astar",
        "expanded": null, "units": "cells", "path": [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]],
    });
    assert_eq!(result, expected);
}

#[test]
fn the_exit_status_tells_the_outcome() {
    for (flags, exit, status, reason) in [
        ("--to 4,0", 1, "unreachable", "disconnected"),
        ("--to 3,0", 1, "unreachable", "goal-blocked"),
        ("--from 3,0", 1, "unreachable", "start-blocked"),
        ("--avoid 1,0", 1, "unreachable", "disconnected"),
        ("--to 4,0 --nearest", 1, "partial", "disconnected"),
        ("--max-cost 1.5", 3, "stopped", "max-cost"),
        ("--algorithm astar --max-expansions 1", 3, "stopped", "budget"),
    ] {
        let result = path("S.G#.\n", &format!("--json {flags}")).exits(exit).json();
        assert_eq!((&result["status"], &result["reason"]), (&json!(status), &json!(reason)));
        path("S.G#.\n", flags).exits(exit).prints("route");
    }
}

#[test]
fn each_rule_flag_changes_the_cost() {
    for (map, flags, cost) in [
        ("S#\n.G\n", "--step-costs 10,14", 20.0),
        ("S#\n.G\n", "--step-costs 10,14 --diagonal cut-corners", 14.0),
        ("S.5\n", "--to 2,0 --charge mean", 4.0),
        ("S=G\n", "--cost ==0.5", 1.5),
        ("SwG\n...\n", "--wall w", 4.0),
        ("S..G.\n..#..\n.....\n.....\n", "--agent-size 2", 7.0),
        ("SGG.\n", "--to 3,0 --cost G=2", 5.0),
        ("1,-inf,1\n1,1,1\n", "--from 0,0 --to 2,0 --wall -inf", 4.0),
        ("1,-3.4e+38,1\n1,1,1\n", "--from 0,0 --to 2,0 --wall -3.4e+38", 4.0),
        ("A.B.B\n", "--from A --to B", 2.0),
        ("1,-1,1\n1,1,1\n", "--from 0,0 --to 2,0 --wall -1", 4.0),
    ] {
        let result = path(map, &format!("--json {flags}")).exits(0).json();
        assert_eq!(result["cost"].as_f64(), Some(cost), "{flags}");
    }
}

#[test]
fn flags_override_the_rules_of_a_file_one_by_one() {
    let map = r#"{"format": "waystar-map", "version": 1, "start": [0, 0], "goals": [[1, 1]],
        "rules": {"diagonal": "never", "step_costs": [10, 14]},
        "terrains": ["."], "cells": [[0, 0], [0, 0]]}"#;
    assert_eq!(path(map, "--json").json()["cost"], 20);
    assert_eq!(path(map, "--json --diagonal always").json()["cost"], 14);
}

#[test]
fn smoothing_and_tracing_add_their_fields() {
    let result = path("S...\n....\n....\n....\n...G\n", "--json --smooth --trace").exits(0).json();
    assert_eq!(result["waypoints"], json!([[0, 0], [3, 4]]));
    assert!((result["smoothed_cost"].as_f64().unwrap() - 5.0).abs() < 1e-9);
    assert_eq!(result["expanded"], result["trace"].as_array().unwrap().len());
    assert_eq!(result["trace"][0]["parent"], json!(null));
}

#[test]
fn a_ros_map_takes_and_gives_its_own_units() {
    let folder = Folder::new();
    let mut command = folder.command("grid path --from -0.29,0.01 --to -0.21,0.04 --json");
    let result = Run::of(command.arg(repository().join("examples/maps/office.yaml"))).json();
    assert_eq!(result["units"], "map");
    assert_eq!(result["path"], json!([[-0.275, 0.025], [-0.225, 0.025]]));
}

#[test]
fn refusals_name_the_place_and_the_remedy() {
    path("S.\n~G\n", "").refused(&["map.txt", "line 2, column 1", "--cost '~=COST'"]);
    path("1,0\n", "--from 0,0 --to 0,0").refused(&["line 1, column 2", "--wall 0"]);
    path("S..\n..\n", "").refused(&["map.txt", "line 2, column 3"]);
    path("..G\n", "").refused(&["no start", "--from"]);
    path("S.G\n", "--to 3,0").refused(&["--to 3,0", "3×1"]);
    path("S.G\n", "--to 0.5,0").refused(&["whole numbers"]);
    path("S.G\n", "--to Q").refused(&["--to Q"]);
    path("A.A.G\n", "--from A").refused(&["2 cells"]);
    path("S9G\n", "--algorithm jps").refused(&["--algorithm jps"]);
    path("SwG\n", "--cost w=2 --wall w").refused(&["both"]);
    path("S.G\n", "--agent-size 2 --agent-radius 1").refused(&["--agent-radius"]);
    path("S.G\n", "--image out.gif").refused(&[".png"]);
    Folder::new().run("grid path absent.txt").refused(&["absent.txt"]);
}

#[test]
fn a_terrain_that_the_map_lacks_gets_a_note() {
    assert!(path("S.G\n", "--wall w").exits(0).stderr.contains("no cell"));
    assert_eq!(path(WORDS, "--cost box=5").exits(0).stderr, "");
}

#[test]
fn a_drawing_is_never_wider_than_the_terminal() {
    let folder = Folder::new();
    for (width, height) in [(30, 9), (60, 9), (200, 9), (300, 300), (3, 500)] {
        let map = folder.run(&format!("grid generate terrain --width {width} --height {height}"));
        for command in ["grid path -", "grid field - --to G"] {
            let shown = folder.run_with_input(command, &map.stdout).exits(0).stdout;
            assert!(shown.lines().all(|line| line.chars().count() <= 100), "{shown}");
            assert!(shown.contains('G') && !shown.contains('\x1b'), "{shown}");
        }
    }
}

#[test]
fn pictures_show_the_path() {
    let folder = Folder::new().with("map.txt", WORDS);
    folder.run("grid path map.txt --image path.svg").exits(0);
    assert!(fs::read_to_string(folder.path("path.svg")).unwrap().starts_with("<svg"));
    folder.run("grid path map.txt --image long.png").exits(0);
    folder.run("grid path map.txt --to 1,0 --image short.png").exits(0);
    let [long, short] = ["long.png", "short.png"].map(|name| {
        let picture = image::open(folder.path(name)).unwrap().into_rgb8();
        // The middle of the cell 2,2, through which only the long path leads.
        *picture.get_pixel(picture.width() / 2, picture.height() * 5 / 6)
    });
    assert_ne!(long, short);
}

#[test]
fn a_field_follows_the_direction_of_travel() {
    let folder = Folder::new().with("map.txt", "1,5,1,#,1\n");
    let field = |flags| folder.run(&format!("grid field map.txt --json {flags}")).exits(0);
    assert_eq!(field("--from 1,0").json()["costs"], json!([[1, 0, 1, null, null]]));
    assert_eq!(field("--to 1,0 --to 4,0").json()["costs"], json!([[5, 0, 5, null, 0]]));
    assert_eq!(field("--from 0,0 --max-cost 5").json()["costs"], json!([[0, 5, null, null, null]]));
    assert!(field("--to 3,0").stderr.contains("blocked"));
    folder.run("grid field map.txt").refused(&["--from"]);
}

#[test]
fn generated_maps_can_be_solved() {
    let folder = Folder::new();
    for kind in ["maze", "rooms", "random", "terrain"] {
        let map = folder.run(&format!("grid generate {kind} --width 30 --height 12 --seed 3"));
        folder.run_with_input("grid path - --diagonal never", map.exits(0).stdout).exits(0);
    }
    folder.run("grid generate maze --width 70000 --height 9").refused(&["--width", "limit"]);
}

#[test]
fn a_table_that_ends_in_a_short_row_is_refused() {
    for last in ["5", "5,", "5,,", "2.5"] {
        path(&format!("1,2,3\n3,4,5\n{last}\n"), "--from 0,0 --to 2,2")
            .refused(&["line 3", "1 cell", "3 wide"]);
    }
}

#[test]
fn a_refusal_points_at_its_cause() {
    path("S.G\n", "--step-costs 1e-100,1").refused(&["--step-costs", "1e-90"]);
    path("S.G\n", "--cost .=1e200").refused(&["--cost", "1e90"]);
    path("S.G\n", "--wall --json").refused(&["--wall"]);
    path("S.G\n", "--image missing/path.png").refused(&["folder does not exist"]);
    path("1,2\n3,1e100\n", "--from 0,0 --to 1,1").refused(&["line 2, column 2", "1e100"]);
}

#[test]
fn blocked_points_of_a_field_share_one_note() {
    let run =
        Folder::new().with("map.txt", "GGGG\n").run("grid field map.txt --to G --agent-size 2");
    assert_eq!(run.stderr, "note: --to 0,0 and 3 other points are blocked, and add nothing\n");
}
