//! `waystar grid batch` and `bench`.

use crate::support::{Folder, Run};

const MAP: &str = "type octile\nheight 1\nwidth 5\nmap\n...@.\n";

fn with_queries(queries: &str) -> Folder {
    Folder::new().with("a.map", MAP).with("queries", queries)
}

#[test]
fn results_stand_beside_the_queries_own_columns() {
    let folder = with_queries("\"who, why\",from_x,from_y,to_x,to_y\n=a,0,0,2,0\nb,0,0,4,0\n");
    let table = folder.run("grid batch a.map queries --algorithm auto").exits(0).stdout;
    let lines: Vec<_> = table.lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
    let header = "\"who, why\",from_x,from_y,to_x,to_y,status,reason,cost";
    assert_eq!(lines, [header, "'=a,0,0,2,0,found,,2", "b,0,0,4,0,unreachable,disconnected,"]);
    assert_eq!(folder.run_with_input("grid batch a.map -", &table).stdout, table);
}

#[test]
fn the_thread_count_changes_nothing() {
    let map = Folder::new().run("grid generate terrain --width 40 --height 40").stdout;
    let row = |n: u32| format!("{},{},{},{}\n", n % 40, n * 7 % 40, n * 13 % 39, n * 3 % 37);
    let folder = with_queries(&(0..300).map(row).collect::<String>()).with("a.map", map);
    let answers =
        |threads| folder.run(&format!("grid batch a.map queries --json --threads {threads}"));
    let alone = answers(1).exits(0);
    assert_eq!(alone.json_lines().len(), 300);
    assert_eq!(alone.stdout, answers(3).stdout);
}

#[test]
fn warming_saves_expansions_unless_it_is_turned_off() {
    let map = Folder::new().run("grid generate terrain --width 80 --height 80").stdout;
    let row = |n: u32| format!("{},{},{},{}\n", n % 80, n * 7 % 80, n * 13 % 79, n * 3 % 77);
    let folder = with_queries(&(0..2000).map(row).collect::<String>()).with("a.map", map);
    let total = |flags: &str, field: &str| -> f64 {
        let rows = folder.run(&format!("grid batch a.map queries --json{flags}")).json_lines();
        rows.iter().filter_map(|row| row[field].as_f64()).sum()
    };
    let cold = total(" --no-warm-up", "expanded");
    assert!(total("", "expanded") < cold / 2.0);
    assert!((total("", "cost") - total(" --no-warm-up", "cost")).abs() < 1e-6);
}

#[test]
fn a_bad_query_is_refused_before_any_result() {
    let folder = with_queries("from_x,from_y,to_x,to_y\n0,0,1,0\n0,0,9,0\n");
    folder.run("grid batch a.map queries").refused(&["queries", "line 3", "5×1"]);
    folder.run_with_input("grid batch - -", MAP).refused(&["only one"]);
}

#[test]
fn a_closed_pipe_ends_a_batch_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = with_queries(&"0,0,2,0\n".repeat(5000));
    let run = Run::of(folder.command("grid batch a.map queries").stdout(writer));
    assert_eq!(run.exits(0).stderr, "");
}

#[test]
fn bench_counts_wrong_lengths() {
    let queries = ["2", "2.5", "2.005"].map(|length| format!("0 a 5 1 0 0 2 0 {length}\n"));
    let folder = with_queries(&format!("version 1\n{}", queries.concat()));
    let all = folder.run("grid bench a.map queries --json").exits(1);
    assert!(all.stderr.contains("line 3"));
    assert_eq!((&all.json()["queries"], &all.json()["wrong"]), (&3.into(), &1.into()));
    folder.run("grid bench a.map queries --every 2").exits(0).prints("2, 0 wrong");
    with_queries("0,0,1,0\n").run("grid bench a.map queries").refused(&["expected"]);
}

#[test]
fn every_query_keeps_out_of_the_cells_to_avoid() {
    let queries = "from_x,from_y,to_x,to_y\n0,0,2,0\n0,0,1,0\n0,1,2,1\n";
    let folder = Folder::new().with("map.txt", ".u.\n.u.\n...\n").with("queries.csv", queries);
    let run =
        folder.run("grid batch map.txt queries.csv --avoid u --diagonal never --json").exits(0);
    assert_eq!(Vec::from_iter(run.json_lines().iter().map(|it| it["cost"].clone())), [6, 1, 4]);
}
