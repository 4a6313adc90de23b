//! The graph (`.gr`) and coordinate (`.co`) files of the 9th DIMACS challenge.

use std::ops::Range;
use std::str::SplitAsciiWhitespace;

use crate::Error;
use crate::graph::ids::Ids;
use crate::graph::network::{check_size, check_weight, may_declare};
use crate::graph::{Graph, Name};
use crate::text::{lines, parse_number, quoted};

/// The words of a line that is neither empty nor a comment.
pub(super) struct Record<'a> {
    /// The first, in a format where that says what the others are.
    kind: &'a str,
    words: SplitAsciiWhitespace<'a>,
    pub line: usize,
    column: usize,
}

fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    lines(text).filter_map(|(line, text)| {
        let mut words = text.split_ascii_whitespace();
        let kind = words.next().filter(|kind| !kind.starts_with(['c', '#']))?;
        Some(Record { kind, words, line, column: 1 })
    })
}

impl<'a> Record<'a> {
    pub(super) fn new(line: usize, text: &'a str) -> Self {
        Self { kind: "", words: text.split_ascii_whitespace(), line, column: 0 }
    }

    #[inline]
    pub(super) fn next<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, Error> {
        self.column += 1;
        let word = self.words.next();
        word.and_then(parse).ok_or_else(|| self.expected(what, word))
    }

    #[inline]
    pub(super) fn count(&mut self, what: &str) -> Result<u64, Error> {
        self.next(what, |word| word.parse().ok())
    }

    #[inline]
    pub(super) fn number(&mut self, what: &str) -> Result<f64, Error> {
        // Nearly all are whole, and those are much faster to read.
        self.next(what, |word| {
            word.parse::<i32>().map(f64::from).ok().or_else(|| parse_number(word, false))
        })
    }

    #[inline]
    pub(super) fn end(&mut self) -> Result<(), Error> {
        self.column += 1;
        self.words
            .next()
            .map_or(Ok(()), |word| Err(self.expected("the end of the line", Some(word))))
    }

    #[cold]
    fn expected(&self, what: &str, found: Option<&str>) -> Error {
        let found = found.map_or_else(|| "nothing".to_owned(), quoted);
        self.locate(Error::malformed(format!("expected {what}, found {found}")))
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        error.at_line(self.line).at_column(self.column)
    }
}

/// Whether the first record is one of this kind, or a `p` line of this problem. An edge list may
/// have nodes named `a`, `c` or `p`, but not these four words in a row.
fn begins_with(text: &str, kind: &str, problem: &str) -> bool {
    records(text).next().is_some_and(|record| {
        let words: Vec<&str> = record.words.take(5).collect();
        let is_number = |word: &&str| parse_number(word, false).is_some();
        (record.kind == "p" && words.first() == Some(&problem))
            || (record.kind == kind && words.len() == 3 && words.iter().all(is_number))
    })
}

pub(super) fn is_graph(text: &str) -> bool {
    begins_with(text, "a", "sp")
}

pub(super) fn is_coordinates(text: &str) -> bool {
    begins_with(text, "v", "aux")
}

/// What the `p` line says.
struct Problem {
    nodes: u64,
    arcs: u64,
    line: usize,
}

pub(super) fn read_graph(text: &str, is_unweighted: bool) -> Result<Graph, Error> {
    let (mut ends, mut weights) = (Vec::new(), Vec::new());
    let (mut problem, mut largest) = (None, 0);
    for mut record in records(text) {
        match record.kind {
            "a" => {
                let arc = [read_node(&mut record, &problem)?, read_node(&mut record, &problem)?];
                let weight = record.number("a weight")?;
                let weight = check_weight(if is_unweighted { 1.0 } else { weight }, "a weight");
                weights.push(weight.map_err(|error| record.locate(error))?);
                ends.push(arc);
                largest = largest.max(arc[0]).max(arc[1]);
            }
            "p" if problem.is_none() && ends.is_empty() => {
                record.next("\"sp\"", |word| (word == "sp").then_some(()))?;
                let (nodes, arcs) =
                    (record.count("a count of nodes")?, record.count("a count of arcs")?);
                check_size(nodes, arcs).map_err(|error| error.at_line(record.line))?;
                problem = Some(Problem { nodes, arcs, line: record.line });
            }
            kind => return Err(record.expected("an arc (a) or a comment (c)", Some(kind))),
        }
        record.end()?;
    }
    check_size(0, ends.len() as u64)?;
    let range = match problem {
        Some(Problem { arcs, line, .. }) if arcs != ends.len() as u64 => {
            let message =
                format!("the p line declares {arcs} arcs, but the file has {}", ends.len());
            return Err(Error::malformed(message).at_line(line));
        }
        Some(Problem { nodes, .. }) => 1..nodes as u32 + 1,
        None => 0..largest + 1,
    };
    Ok(Graph::assemble(number_nodes(range, &mut ends)?, ends, weights))
}

#[inline]
fn read_node(record: &mut Record<'_>, problem: &Option<Problem>) -> Result<u32, Error> {
    let id = record.count("a node's number")?;
    match problem {
        Some(Problem { nodes, .. }) if id == 0 || id > *nodes => Err(Error::malformed(format!(
            "there is no node {id}; the p line declares the nodes 1 to {nodes}"
        ))),
        _ => check_size(id.saturating_add(problem.is_none().into()), 0).map(|()| id as u32),
    }
    .map_err(|error| record.locate(error))
}

/// Turns the ids in `ends` into node numbers.
pub(super) fn number_nodes(range: Range<u32>, ends: &mut [[u32; 2]]) -> Result<Ids<Name>, Error> {
    let (mut ids, ends) = (Ids::counted(range.clone()), ends.as_flattened_mut());
    if may_declare(range.len(), ends.len() / 2) {
        ends.iter_mut().for_each(|id| *id -= range.start);
        return Ok(ids);
    }
    // An empty list would stand for the whole range.
    ids.add(i64::from(ends.first().copied().unwrap_or(range.start)).into())?;
    for id in ends {
        *id = ids.add(i64::from(*id).into())?;
    }
    Ok(ids)
}

pub(super) fn read_coordinates(
    text: &str,
    mut place: impl FnMut(&Name, [f64; 2]) -> Result<(), Error>,
) -> Result<(), Error> {
    for mut record in records(text).filter(|record| record.kind != "p") {
        if record.kind != "v" {
            return Err(record.expected("a node (v) or a comment (c)", Some(record.kind)));
        }
        let id = record.next("a node's number", |word| word.parse::<i64>().ok())?;
        let at = [record.number("an x")?, record.number("a y")?];
        record.end()?;
        place(&id.into(), at).map_err(|error| error.at_line(record.line))?;
    }
    Ok(())
}
