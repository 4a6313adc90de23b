//! Gathers the arcs of an edge list, and looks over its ids.

use std::collections::HashMap;

use super::name_in;
use crate::Error;
use crate::graph::ids::Ids;
use crate::graph::network::{check_size, check_weight};
use crate::graph::{Graph, Name};
use crate::text::{Row, quoted};

#[derive(Default)]
pub(super) struct Arcs {
    pub ids: Ids<Name>,
    pub ends: Vec<[u32; 2]>,
    pub weights: Vec<f64>,
    /// Nodes whose ids have a special space, with the line and column where each first stands.
    oddly_spaced: Vec<(u32, usize, usize)>,
}

impl Arcs {
    /// The nodes that two fields of a row name.
    #[inline]
    pub(super) fn nodes(&mut self, row: &Row<'_>, columns: [usize; 2]) -> Result<[u32; 2], Error> {
        let [from, to] = columns.map(|column| {
            let known = self.ids.len();
            let node = self.ids.add(name_in(row, column)?)?;
            if node as usize == known && row.get(column).contains(is_odd_space) {
                self.oddly_spaced.push((node, row.line(), column + 1));
            }
            Ok::<_, Error>(node)
        });
        Ok([from?, to?])
    }

    #[inline]
    pub(super) fn push(&mut self, ends: [u32; 2], weight: f64) -> Result<(), Error> {
        self.ends.push(ends);
        self.weights.push(weight);
        check_size(0, self.ends.len() as u64)
    }

    pub(super) fn has_node(&self, id: &str) -> bool {
        self.ids.number(&id.into()).is_some()
    }

    pub(super) fn into_graph(self, notes: &mut Vec<String>) -> Result<Graph, Error> {
        for &(node, line, column) in &self.oddly_spaced {
            self.refuse_lookalike(node).map_err(|error| error.at_line(line).at_column(column))?;
        }
        notes.extend(self.namesakes());
        Ok(Graph::assemble(self.ids, self.ends, self.weights))
    }

    /// Two ids that look the same would split one node in two, and no output would show it.
    fn refuse_lookalike(&self, node: u32) -> Result<(), Error> {
        let id = self.ids.id(node).to_string();
        let plain = id.replace(is_odd_space, " ");
        if !self.has_node(&plain) {
            return Ok(());
        }
        Err(Error::malformed(format!(
            "the ids {} and {} differ only in the kind of space; spell them alike",
            quoted(&id),
            quoted(&plain)
        )))
    }

    /// Two ids that are one but for letter case or a decimal point. That may be a slip, or not.
    fn namesakes(&self) -> Option<String> {
        let mut seen = HashMap::new();
        let mut words = self.ids.listed.iter().filter(|id| id.as_number().is_none());
        let (one, other, how) = words.find_map(|id| {
            let text = id.to_string();
            let whole = text.split_once(['.', ',']).filter(|(whole, zeros)| {
                whole.parse::<i64>().is_ok() && zeros.bytes().all(|digit| digit == b'0')
            });
            match whole {
                Some((whole, _)) if self.has_node(whole) => {
                    Some((whole.to_owned(), text, "a decimal point"))
                }
                _ => Some((seen.insert(text.to_lowercase(), id)?.to_string(), text, "letter case")),
            }
        })?;
        let (one, other) = (quoted(&one), quoted(&other));
        Some(format!("{one} and {other} differ only in {how}, and are taken as two nodes"))
    }
}

/// Such as the no-break space in text that was copied from a web page.
fn is_odd_space(character: char) -> bool {
    !character.is_ascii() && character.is_whitespace()
}

pub(super) fn weight_in(row: &Row<'_>, column: usize, what: &str) -> Result<f64, Error> {
    check_weight(row.number(column, what)?, what).map_err(|error| row.locate(column, error))
}
