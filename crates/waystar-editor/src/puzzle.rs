//! Sliding puzzles for the page.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::json;
use waystar::puzzle::{Board, Puzzle};
use waystar::{Expansion, Monitor, Reason};
use waystar_request::Verdict;

use crate::message::{Answer, Result};
use crate::method::{Clock, Method, describe, timed};

/// The largest search whose tree is still worth drawing.
const MOST_DRAWN: u64 = 200;
const MOST_MEMORY: u64 = 512 << 20;

/// A board, row by row, with 0 as the blank.
#[derive(Deserialize, Serialize)]
pub struct Tiles {
    width: usize,
    height: usize,
    tiles: Vec<u8>,
}

impl Tiles {
    fn of(board: &Board) -> Self {
        Self { width: board.width(), height: board.height(), tiles: board.tiles().to_vec() }
    }

    fn board(&self) -> Result<Board> {
        Ok(Board::new(self.width, self.height, &self.tiles)?)
    }
}

pub fn read(text: &str) -> Result<Answer> {
    Ok(Answer::new(json!(Tiles::of(&text.parse()?))))
}

pub fn shuffle(goal: &Tiles, seed: u64) -> Result<Answer> {
    Ok(Answer::new(json!(Tiles::of(&goal.board()?.shuffled(seed)))))
}

#[derive(Deserialize)]
pub struct Request {
    start: Tiles,
    goal: Tiles,
    /// `None` for any solution, at once.
    method: Option<Method>,
}

/// Keeps the last goal's puzzle, which holds its tables.
#[derive(Default)]
pub struct Solver(Mutex<Option<Puzzle>>);

impl Solver {
    pub fn solve(&self, request: &Request, monitor: &Monitor, clock: Clock) -> Result<Answer> {
        let (start, puzzle) = (request.start.board()?, self.puzzle(request.goal.board()?));
        let mut tree = Tree::default();
        let (solution, milliseconds) = match &request.method {
            None => timed(clock, || puzzle.find_fast(&start)),
            Some(method) => {
                let options = method.options(monitor)?.max_memory(MOST_MEMORY);
                let brief =
                    puzzle.query(&start).options(&options.clone().max_expansions(MOST_DRAWN));
                match timed(clock, || brief.run_observed(|step| tree.add(step))) {
                    (Ok(solution), _) if solution.reason() == Some(Reason::Budget) => {
                        tree = Tree::default();
                        timed(clock, || puzzle.query(&start).options(&options).run())
                    }
                    ended => ended,
                }
            }
        };
        let solution = solution?;
        let mut head = describe(Verdict::of(&solution), milliseconds);
        head["moves"] = json!(solution.moves().unwrap_or_default());
        head["tree"] = json!(tree.nodes);
        Ok(Answer::new(head))
    }

    fn puzzle(&self, goal: Board) -> Puzzle {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|puzzle| *puzzle.goal() != goal);
        kept.get_or_insert_with(|| Puzzle::new(goal)).clone()
    }
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    expanded: u32,
}

#[derive(Serialize)]
struct Node {
    tiles: Vec<u8>,
    g: u32,
    h: u32,
    f: u32,
    parent: Option<usize>,
    /// Its place in the order of expansion, from 1.
    order: Option<u32>,
}

impl Tree {
    fn add(&mut self, step: &Expansion<Board, u32>) {
        // IDA* starts over with each bound, and its last round is the one to draw.
        if step.parent.is_none() {
            *self = Self::default();
        }
        let is = |node: &Node, board: &Board| node.tiles == board.tiles();
        let parent = step.parent.as_ref().and_then(|board| {
            let expansions = self.nodes.iter().enumerate().filter(|(_, node)| is(node, board));
            expansions.max_by_key(|(_, node)| node.order).map(|(index, _)| index)
        });
        let known =
            self.nodes.iter().rposition(|node| node.parent == parent && is(node, &step.state));
        let index =
            known.unwrap_or_else(|| self.grow(&step.state, [step.g, step.h, step.f], parent));
        self.expanded += 1;
        self.nodes[index].order = Some(self.expanded);
        for next in &step.generated {
            self.grow(&next.state, [next.g, next.h, next.f], Some(index));
        }
    }

    fn grow(&mut self, board: &Board, [g, h, f]: [u32; 3], parent: Option<usize>) -> usize {
        self.nodes.push(Node { tiles: board.tiles().to_vec(), g, h, f, parent, order: None });
        self.nodes.len() - 1
    }
}
