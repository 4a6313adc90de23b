//! A trace, printed as the search goes: that of a hard board is far too long to hold.

use std::io::{self, Write};
use std::slice;

use serde::Serialize;
use waystar::Expansion;
use waystar::puzzle::Board;

use super::gallery::{Exhibit, Gallery};
use crate::json;
use crate::output::STRONG;

pub struct Tracer {
    /// `None` for JSON.
    gallery: Option<Gallery>,
    steps: u64,
}

impl Tracer {
    pub fn new(is_json: bool) -> Self {
        Self { gallery: (!is_json).then(|| Gallery::new(0)), steps: 0 }
    }

    pub fn step(&mut self, out: &mut impl Write, step: &Expansion<Board, u32>) -> io::Result<()> {
        self.steps += 1;
        let Some(gallery) = &mut self.gallery else {
            out.write_all(if self.steps == 1 { br#"{"trace":["# } else { b"," })?;
            let list = serde_json::to_vec(&json::trace(slice::from_ref(step), Board::tiles))?;
            return out.write_all(&list[1..list.len() - 1]);
        };
        if self.steps == 1 {
            writeln!(out, "{STRONG}Boards expanded{STRONG:#}\n")?;
        }
        let Expansion { state, g, h, f, parent, .. } = step;
        let blank = parent.as_ref().and_then(|it| it.tiles().iter().position(|&tile| tile == 0));
        let caption = vec![format!("#{}  f={f}", self.steps), format!("g={g} h={h}")];
        let moved = blank.map(|cell| state.tiles()[cell]);
        gallery.add(out, Exhibit { caption, board: state.clone(), moved })
    }

    /// Ends the trace for a person.
    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        self.gallery.as_mut().map_or(Ok(()), |gallery| gallery.finish(out))
    }

    /// Ends the trace, and the JSON object with the fields of `result`.
    pub fn finish_with(self, out: &mut impl Write, result: &impl Serialize) -> io::Result<()> {
        out.write_all(if self.steps == 0 { br#"{"trace":[],"# } else { b"]," })?;
        out.write_all(&serde_json::to_vec(result)?[1..])?;
        writeln!(out)
    }
}
