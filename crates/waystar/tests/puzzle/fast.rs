use waystar::puzzle::Board;

use crate::support::{goal, puzzle, replay, walk};

#[test]
fn every_shape_and_goal_is_solved() {
    let small = (2..=6).flat_map(|width| (2..=6).map(move |height| (width, height)));
    for (width, height) in small.chain([(2, 16), (16, 2), (3, 16), (13, 7), (16, 16)]) {
        let cells = width * height;
        for blank in [0, cells / 2, cells - width] {
            let goal = goal(width, height, blank);
            let start = goal.shuffled(cells as u64);
            let solution = puzzle(&goal).find_fast(&start).unwrap();
            let moves = replay(&start, &goal, &solution) as usize;
            assert!(moves <= 2 * cells * (width + height), "{moves} moves for {start}");
            assert!(!solution.is_optimal());
        }
    }
}

#[test]
fn a_board_near_its_goal_gets_a_short_solution() {
    let goal = Board::ordered(16, 16).unwrap();
    for moves in [0, 1, 12] {
        let start = walk(&goal, moves, 5);
        assert!(replay(&start, &goal, &puzzle(&goal).find_fast(&start).unwrap()) <= moves as u32);
    }
}
