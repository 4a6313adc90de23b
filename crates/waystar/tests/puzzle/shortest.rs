use std::collections::{HashMap, VecDeque};

use waystar::puzzle::{Board, read_lines};
use waystar::{Algorithm, Heuristic, Options, TieBreak};

use crate::support::{board, goal, puzzle, replay, successors, walk, with_tables};

const HEURISTICS: [Heuristic; 5] = [
    Heuristic::Zero,
    Heuristic::Misplaced,
    Heuristic::Manhattan,
    Heuristic::LinearConflict,
    Heuristic::PatternDatabase,
];

fn depths(goal: &Board) -> HashMap<Board, u32> {
    let mut depths = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, depth)) = queue.pop_front() {
        for next in successors(&board) {
            depths.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, depth + 1));
                depth + 1
            });
        }
    }
    depths
}

#[test]
fn every_engine_agrees_with_breadth_first_search() {
    for (width, height, blank) in [(2, 2, 1), (3, 2, 1), (2, 3, 5), (4, 2, 6), (2, 4, 0), (3, 3, 4)]
    {
        let goal = goal(width, height, blank);
        let (puzzle, depths) = (puzzle(&goal), depths(&goal));
        for start in (0..8).map(|seed| goal.shuffled(seed)).chain([goal.clone()]) {
            for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
                let weakest = if width * height <= 6 { 0 } else { 2 };
                for &heuristic in &HEURISTICS[weakest..] {
                    let options = Options::new().algorithm(algorithm).heuristic(heuristic);
                    let solution = puzzle.query(&start).options(&options).run().unwrap();
                    assert!(solution.is_optimal());
                    assert_eq!(replay(&start, &goal, &solution), depths[&start], "{options:?}");
                }
            }
        }
    }
}

#[test]
fn estimates_are_admissible_and_do_not_drift_along_a_path() {
    let goal = goal(4, 2, 2);
    let (puzzle, depths) = (puzzle(&goal), depths(&goal));
    for heuristic in HEURISTICS {
        let options = Options::new().heuristic(heuristic);
        let first = options.clone().max_expansions(1);
        let search = puzzle.query(depths.keys().max_by_key(|it| (depths[it], it.tiles())).unwrap());
        let _ = search.options(&options).run_observed(|step| {
            assert!(step.h <= depths[&step.state], "{heuristic} overestimates {}", step.state);
            let afresh = puzzle.query(&step.state).options(&first);
            let _ = afresh.run_observed(|alone| assert_eq!(alone.h, step.h)).unwrap();
        });
    }
}

#[test]
fn parity_tells_exactly_which_boards_can_be_solved() {
    let goal = goal(2, 3, 2);
    let depths = depths(&goal);
    assert_eq!(depths.len(), 360);
    for solvable in depths.keys() {
        let swap = |&tile: &u8| if tile == 1 || tile == 2 { 3 - tile } else { tile };
        let twisted: Vec<u8> = solvable.tiles().iter().map(swap).collect();
        assert!(solvable.can_reach(&goal));
        assert!(!Board::new(2, 3, &twisted).unwrap().can_reach(&goal));
    }
}

/// Tables must give not only as few moves as linear conflict, but the same ones.
fn compare_with_linear_conflict(goal: &Board, moves: usize, is_prepared: bool) {
    let puzzle = puzzle(goal);
    if is_prepared {
        puzzle.prepare().unwrap();
    }
    for seed in 0..8 {
        let start = walk(goal, moves, seed);
        let solve = |options: Options| puzzle.query(&start).options(&options).run().unwrap();
        let plain = solve(Options::new().heuristic(Heuristic::LinearConflict));
        assert_eq!(solve(with_tables()).moves(), plain.moves(), "{start} to {goal}");
        assert_eq!(solve(Options::new()).moves(), plain.moves(), "{start} to {goal}");
        assert_eq!(solve(Options::new().algorithm(Algorithm::AStar)).cost(), plain.cost());
    }
}

#[test]
fn tables_serve_each_class_of_fifteen_puzzle_goal() {
    for blank in [12, 7, 10] {
        compare_with_linear_conflict(&goal(4, 4, blank), 44, false);
    }
}

#[test]
fn tables_serve_oblong_boards() {
    for blank in 0..10 {
        compare_with_linear_conflict(&goal(5, 2, blank), 30, true);
    }
    compare_with_linear_conflict(&goal(3, 4, 4), 50, true);
    compare_with_linear_conflict(&goal(4, 5, 9), 36, false);
    compare_with_linear_conflict(&goal(11, 2, 3), 36, false);
}

#[test]
fn the_textbook_search_expands_seven_boards() {
    let (puzzle, start) = (puzzle(&board("123/8_4/765")), board("283/164/7_5"));
    let options = Options::new().heuristic(Heuristic::Misplaced).tie_break(TieBreak::Oldest);
    let mut seen = Vec::new();
    let solution =
        puzzle.query(&start).options(&options).run_observed(|step| seen.push(step.state.clone()));
    let boards = "283164705 283104765 203184765 283014765 023184765 123084765 123804765";
    assert_eq!(seen, boards.split(' ').map(board).collect::<Vec<_>>());
    assert_eq!(solution.unwrap().moves().unwrap(), [6, 8, 2, 1, 8]);
}

#[test]
fn a_weight_bounds_the_length() {
    let goal = goal(3, 3, 8);
    let puzzle = puzzle(&goal);
    for algorithm in [Algorithm::Auto, Algorithm::IdaStar] {
        for start in (0..10).map(|seed| goal.shuffled(seed)) {
            let options = Options::new().algorithm(algorithm).heuristic_weight(2.0);
            let hurried = puzzle.query(&start).options(&options).run().unwrap();
            let shortest = puzzle.find_path(&start).unwrap().cost().unwrap();
            assert!(replay(&start, &goal, &hurried) <= 2 * shortest && !hurried.is_optimal());
        }
    }
}

#[test]
fn korfs_boards_have_their_published_lengths() {
    let Some(folder) = std::env::var_os("WAYSTAR_DATA").map(std::path::PathBuf::from) else {
        return eprintln!("skipped: WAYSTAR_DATA is not set");
    };
    let boards = read_lines(&std::fs::read(folder.join("puzzles/korf100.txt")).unwrap()).unwrap();
    let lengths = std::fs::read_to_string(folder.join("puzzles/korf100.lengths")).unwrap();
    let goal = Board::new(4, 4, &(0..16).collect::<Vec<u8>>()).unwrap();
    let puzzle = puzzle(&goal);
    for (listed, length) in boards.iter().zip(lengths.split_whitespace()).step_by(10) {
        let solution = puzzle.find_path(&listed.board).unwrap();
        assert_eq!(replay(&listed.board, &goal, &solution).to_string(), length);
    }
}

#[test]
fn breadth_first_and_a_weighted_zero_are_optimal() {
    let goal = goal(3, 2, 5);
    let (puzzle, depths, start) = (puzzle(&goal), depths(&goal), goal.shuffled(3));
    let weighted = Options::new().heuristic(Heuristic::Zero).heuristic_weight(3.0);
    for options in [Options::new().algorithm(Algorithm::Bfs), weighted] {
        let solution = puzzle.query(&start).options(&options).run().unwrap();
        assert!(solution.is_optimal());
        assert_eq!(replay(&start, &goal, &solution), depths[&start]);
    }
}
