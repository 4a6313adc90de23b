//! Graphs that are too large for the memory that the process may have.

use std::process::Command;

use waystar::graph::Graph;
use waystar::{Algorithm, ErrorKind, Options};

#[test]
fn a_lack_of_memory_is_an_error() {
    const IS_CAPPED: &str = "WAYSTAR_TEST_IS_CAPPED";
    if std::env::var_os(IS_CAPPED).is_none() {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -v 1000000 && exec "$0" a_lack_of_memory"#]);
        let output = shell.arg(std::env::current_exe().unwrap()).env(IS_CAPPED, "1").output();
        let output = output.unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed"), "{output:?}");
        return;
    }
    let mut graph = Graph::<u32>::numbered(1 << 28, [(0, 1, 1)]).unwrap();
    graph.warm_up(1000);
    let small = Graph::<u32>::numbered(2, [(0, 1, 1)]).unwrap();
    let search = |algorithm| graph.query(0, 1).options(&Options::new().algorithm(algorithm)).run();
    let errors = [
        search(Algorithm::Auto).err(),
        search(Algorithm::AStar).err(),
        search(Algorithm::Bfs).err(),
        graph.costs_from(0).err(),
        graph.arcs_between(0, 1).err(),
        graph.cost_matrix([0], [1]).err(),
        graph.clone().set_coordinates([]).err(),
        graph.clone().prepare().err(),
        small.cost_matrix([0; 30_000], [1; 30_000]).err(),
    ];
    for (job, error) in errors.into_iter().enumerate() {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::OutOfMemory), "job {job}");
    }
    assert_eq!(small.find_path(0, 1).unwrap().cost(), Some(1.0));
}
