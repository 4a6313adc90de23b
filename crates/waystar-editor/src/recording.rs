//! A search as flat arrays, which the page can play from any point.

use serde_json::{Value, json};
use waystar::grid::Cell;
use waystar::{Expansion, Reason};

use crate::message::Answer;

/// Enough for every cell of a 1024×1024 map. A longer search is recorded only this far.
pub const MOST_STEPS: u64 = 1 << 20;

/// An *entry* is a cell as it went onto the open list; a cheaper way to it makes another.
/// A graph's nodes count as cells.
pub struct Recording {
    /// For each cell, its newest entry.
    newest: Vec<u32>,
    /// For each entry, its cell.
    cells: Vec<u32>,
    /// For each entry: g, h and f.
    values: Vec<f32>,
    /// For each step, the entry that it expanded.
    taken: Vec<u32>,
    /// For each step, how many entries there were after it.
    ends: Vec<u32>,
}

impl Recording {
    pub fn new(cell_count: usize) -> Self {
        Self {
            newest: vec![0; cell_count],
            cells: Vec::new(),
            values: Vec::new(),
            taken: Vec::new(),
            ends: Vec::new(),
        }
    }

    pub fn add<State>(&mut self, step: &Expansion<State>, number: impl Fn(&State) -> u32) {
        if self.taken.is_empty() {
            self.enter(number(&step.state), [step.g, step.h, step.f]);
        }
        self.taken.push(self.newest[number(&step.state) as usize]);
        for next in &step.generated {
            self.enter(number(&next.state), [next.g, next.h, next.f]);
        }
        self.ends.push(self.cells.len() as u32);
    }

    fn enter(&mut self, cell: u32, values: [f64; 3]) {
        self.newest[cell as usize] = self.cells.len() as u32;
        self.cells.push(cell);
        self.values.extend(values.map(|value| value as f32));
    }

    /// `reason` is that of the recorded run, which at its limit may still learn that there is no path.
    pub fn attach_to(self, answer: &mut Answer, reason: Option<Reason>) -> Value {
        let is_full = self.taken.len() as u64 >= MOST_STEPS;
        json!({
            "is_cut": reason.is_some_and(|it| is_full || matches!(it, Reason::Budget | Reason::Cancelled)),
            "cells": answer.attach(words(self.cells)),
            "values": answer.attach(words(self.values.into_iter().map(f32::to_bits))),
            "taken": answer.attach(words(self.taken)),
            "ends": answer.attach(words(self.ends)),
        })
    }
}

/// The page numbers cells row by row.
pub fn index(cell: Cell, width: u32) -> u32 {
    cell.y as u32 * width + cell.x as u32
}

pub fn cell(index: u32, width: u32) -> Cell {
    Cell::new((index % width) as i32, (index / width) as i32)
}

pub fn words(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers.into_iter().map(u32::to_le_bytes).collect::<Vec<_>>().into_flattened()
}
