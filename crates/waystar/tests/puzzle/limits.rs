use std::sync::{Arc, Mutex};

use waystar::puzzle::Board;
use waystar::{Algorithm, ErrorKind, Heuristic, Monitor, Options, Reason};

use crate::support::{board, goal, puzzle, with_tables};

#[test]
fn limits_stop_every_engine() {
    let goal = goal(3, 4, 0);
    let (puzzle, start) = (puzzle(&goal), goal.shuffled(2));
    let shortest = f64::from(puzzle.find_path(&start).unwrap().cost().unwrap());
    let astar = Options::new().algorithm(Algorithm::AStar);
    let plain = Options::new().heuristic(Heuristic::LinearConflict);
    for options in [Options::new(), with_tables(), plain, astar.clone()] {
        let run = |options: Options| puzzle.query(&start).options(&options).run().unwrap();
        for budget in [0, 1, 70] {
            let stopped = run(options.clone().max_expansions(budget));
            assert_eq!((stopped.reason(), stopped.expanded()), (Some(Reason::Budget), budget));
        }
        assert_eq!(run(options.clone().max_cost(shortest - 1.0)).reason(), Some(Reason::MaxCost));
        assert_eq!(run(options.max_cost(shortest)).cost(), Some(shortest as u32));
    }
    let cramped = puzzle.query(&start).options(&astar.max_memory(1000)).run().unwrap();
    assert_eq!(cramped.reason(), Some(Reason::Memory));
}

#[test]
fn a_long_search_tells_its_bound_and_can_be_cancelled() {
    let heard = Arc::new(Mutex::new(String::new()));
    let (writer, reader) = (heard.clone(), heard.clone());
    let monitor = Monitor::new()
        .on_progress(move |progress| *writer.lock().unwrap() = progress.stage().to_owned())
        .cancel_when(move || !reader.lock().unwrap().is_empty());
    let goal = Board::ordered(16, 16).unwrap();
    let options = Options::new().monitor(monitor);
    let solution = puzzle(&goal).query(&goal.shuffled(1)).options(&options).run().unwrap();
    assert_eq!(solution.reason(), Some(Reason::Cancelled));
    assert!(heard.lock().unwrap().starts_with("no solution has fewer than"));
}

#[test]
fn building_tables_can_be_cancelled_and_taken_up_again() {
    let goal = goal(3, 4, 1);
    let (puzzle, monitor) = (puzzle(&goal), Monitor::new().cancel_when(|| true));
    assert_eq!(puzzle.prepare_with(&monitor).unwrap_err().kind(), ErrorKind::Cancelled);
    let solution = puzzle.query(&goal).options(&with_tables().monitor(monitor)).run().unwrap();
    assert_eq!(solution.reason(), Some(Reason::Cancelled));
    assert_eq!(puzzle.query(&goal).options(&with_tables()).run().unwrap().cost(), Some(0));
}

#[test]
fn what_cannot_apply_is_refused() {
    let goal = Board::ordered(6, 6).unwrap();
    let puzzle = puzzle(&goal);
    let foreign = Options::new().heuristic(Heuristic::Octile);
    for options in [with_tables(), foreign, Options::new().algorithm(Algorithm::Jps)] {
        let error = puzzle.query(&goal).options(&options).run().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
    }
    let error = puzzle.find_path(&board("12/3_")).unwrap_err();
    assert_eq!(error.to_string(), "the board is 2×2, but the goal is 6×6");
}
