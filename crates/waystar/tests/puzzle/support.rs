use waystar::puzzle::{Board, Puzzle, Solution};
use waystar::{Heuristic, Options};

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// A puzzle that leaves the cache folder alone.
pub fn puzzle(goal: &Board) -> Puzzle {
    Puzzle::new(goal.clone()).with_cache_folder(None)
}

pub fn with_tables() -> Options {
    Options::new().heuristic(Heuristic::PatternDatabase)
}

/// A goal with its tiles in some order and its blank in this cell.
pub fn goal(width: usize, height: usize, blank: usize) -> Board {
    let mut tiles = Board::ordered(width, height).unwrap().shuffled(blank as u64).tiles().to_vec();
    tiles.retain(|&tile| tile != 0);
    tiles.insert(blank, 0);
    Board::new(width, height, &tiles).unwrap()
}

pub fn successors(board: &Board) -> Vec<Board> {
    board.tiles().iter().filter_map(|&tile| board.slide(tile)).collect()
}

/// The board after some random moves, none of which undoes the one before.
pub fn walk(goal: &Board, moves: usize, mut seed: u64) -> Board {
    let (mut before, mut here) = (goal.clone(), goal.clone());
    for _ in 0..moves {
        let mut choices = successors(&here);
        choices.retain(|choice| *choice != before);
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        let next = choices.swap_remove((seed >> 33) as usize % choices.len());
        before = std::mem::replace(&mut here, next);
    }
    here
}

/// Asserts that the moves are legal and lead to the goal, and counts them.
pub fn replay(start: &Board, goal: &Board, solution: &Solution) -> u32 {
    let (moves, path) = (solution.moves().unwrap(), solution.path().unwrap());
    assert_eq!((&path[0], &path[moves.len()]), (start, goal));
    for (pair, &tile) in path.windows(2).zip(moves) {
        assert_eq!(pair[0].slide(tile).as_ref(), Some(&pair[1]));
    }
    assert_eq!(solution.cost(), Some(moves.len() as u32));
    moves.len() as u32
}
