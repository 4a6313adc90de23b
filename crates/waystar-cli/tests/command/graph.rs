//! `waystar graph`.

use std::fs;

use serde_json::json;

use crate::support::Folder;

fn folder() -> Folder {
    Folder::new()
        .with("roads.csv", "from,to,cost\nS,A,1\nS,-7,4\nA,-7,9\nA,-7,2\n-7,G,5\n")
        .with("places.csv", "id,x,y\nS,0,0\nA,1,0\n-7,2,1\nG,9,1\n")
}

#[test]
fn a_path_has_ids_as_strings_and_the_arcs_that_it_took() {
    let result = folder().run("graph path roads.csv --from S --to G --json").exits(0).json();
    assert_eq!(result["path"], json!(["S", "A", "-7", "G"]));
    assert_eq!((&result["arcs"], &result["cost"]), (&json!([0, 3, 4]), &json!(8)));
    folder()
        .run("graph path roads.csv --from -7 --to S --undirected")
        .exits(0)
        .prints("-7 → A → S");
    folder().run_with_input("graph path - --from 1 --to 2", "p sp 2 1\na 1 2 5\n").prints("dimacs");
}

#[test]
fn no_path_and_a_limit_have_their_own_statuses() {
    folder().run("graph path roads.csv --from G --to S").exits(1).prints("--undirected");
    folder().run("graph path roads.csv --from S --to G --max-cost 7").exits(3);
}

#[test]
fn a_trace_shows_the_open_list_in_order() {
    let run = folder().run("graph path roads.csv --from S --to G --trace").exits(0);
    let lists = run.stdout.lines().skip(1).take(3).map(|row| row.rsplit("  ").next().unwrap());
    assert!(lists.eq(["A:1 -7:4", "-7:3", "G:8"]), "{}", run.stdout);
}

#[test]
fn ids_that_differ_only_in_letter_case_are_named() {
    let command = "graph path - --from Ayr --to Ely";
    let run = folder().run_with_input(command, "from,to\nAyr,Rye\nrye,Ely\n").exits(1);
    assert!(run.stderr.contains(r#""Rye" and "rye" differ only in letter case"#), "{}", run.stderr);
    assert_eq!(folder().run_with_input(command, "from,to\nAyr,Rye\nRye,Ely\n").exits(0).stderr, "");
}

#[test]
fn an_overestimate_is_named() {
    let flags = "--coordinates places.csv --heuristic manhattan --json";
    let run = folder().run(&format!("graph path roads.csv --from S --to G {flags}")).exits(0);
    assert!(run.stderr.contains("from -7 to \"G\", which costs 5"), "{}", run.stderr);
    assert_eq!(run.json()["optimal"], false);
}

#[test]
fn a_refusal_names_the_flag_that_helps() {
    let folder =
        folder().with("wide.csv", "u,v,km,minutes\nS,G,1,2\n").with("h.csv", "id,h\nS,1\n");
    for (rest, words) in [
        ("wide.csv --to G", &["wide.csv", "\"minutes\"", "--cost-column", "--unweighted"][..]),
        ("roads.csv --to Z", &["--to", "\"Z\""]),
        ("roads.csv --to G --heuristic euclidean", &["--coordinates"]),
        ("roads.csv --to G --image map.png", &["--coordinates"]),
        ("roads.csv --to G --estimates h.csv", &["h.csv", "\"A\" has no estimate"]),
        ("roads.csv --to G --algorithm bidirectional --trace", &["--algorithm bidirectional"]),
        ("missing.csv --to G", &["missing.csv"]),
    ] {
        folder.run(&format!("graph path --from S {rest}")).refused(words);
    }
    folder.run("graph prepare roads.csv --output roads.csv").refused(&["--output"]);
    folder.run("graph prepare roads.csv --output -").refused(&["--output", "standard output"]);
}

#[test]
fn a_prepared_file_stands_alone_and_is_refused_when_damaged() {
    let folder = folder();
    folder
        .run("graph prepare roads.csv --undirected --coordinates places.csv --output r.waystar")
        .exits(0);
    fs::remove_file(folder.path("roads.csv")).unwrap();
    let query = "graph path r.waystar --from G --to S --json";
    let result = folder.run(&format!("{query} --image map.svg")).exits(0).json();
    assert_eq!((&result["algorithm"], &result["cost"]), (&json!("prepared"), &json!(8)));
    assert!(fs::read_to_string(folder.path("map.svg")).unwrap().contains("<svg"));
    assert_eq!(folder.run(&format!("{query} --unweighted")).json()["cost"], 2);

    let bytes = fs::read(folder.path("r.waystar")).unwrap();
    folder
        .with("r.waystar", &bytes[..bytes.len() - 9])
        .run(query)
        .refused(&["r.waystar", "cut off"]);
}

#[test]
fn a_batch_is_the_same_on_any_thread_count() {
    let folder =
        folder().with("trips.csv", format!("trip,from,to\n{}", "=x,S,G\nb,G,S\n".repeat(60)));
    let [one, four] =
        [1, 4].map(|n| folder.run(&format!("graph batch roads.csv trips.csv --threads {n}")));
    assert_eq!(one.stdout, four.stdout);
    one.exits(0).prints("trip,from,to,status,reason,cost,expanded\n'=x,S,G,found,,8,");
    four.prints("\nb,G,S,unreachable,disconnected,,");
}

#[test]
fn a_bench_counts_wrong_distances() {
    let folder = folder()
        .with("right", "S G 8\nG S inf\n")
        .with("wrong", "S G 8\nS A 2\n")
        .with("bare", "S G\n");
    assert_eq!(folder.run("graph bench roads.csv right --json").exits(0).json()["queries"], 2);
    assert_eq!(folder.run("graph bench roads.csv wrong --json").exits(1).json()["wrong"], 1);
    folder.run("graph bench roads.csv bare").refused(&["line 1", "no length"]);
}
