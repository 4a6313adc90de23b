//! Tables that have no header, whose columns count by their position.

use std::collections::HashSet;

use super::ReadOptions;
use super::arcs::{Arcs, weight_in};
use crate::Error;
use crate::graph::{Graph, Name};
use crate::text::{Header, Row, Separator, Table, is_series, lines, parse_number, quoted};

/// How many rows from the top decide.
const SAMPLE: usize = 64;

const AN_EDGE_LIST: &str = "a DIMACS graph, or an edge list with the columns source and target (or from and to, or u and v)";

fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t'])
}

/// A sign that stands alone starts no id.
fn is_remark(line: &str) -> bool {
    let rest = unindented(line).strip_prefix(['#', '%']);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '\r', '\n', '#', '%']))
}

pub(super) fn is_comment(line: &str) -> bool {
    unindented(line).starts_with('#') || is_remark(line)
}

/// The number of fields before any comment at the end of the row.
fn width_of(row: &Row<'_>) -> usize {
    (2..row.len()).find(|&column| row.get(column) == "#").unwrap_or(row.len())
}

fn ends_in_number(row: &Row<'_>) -> bool {
    let width = width_of(row);
    width > 1 && parse_number(row.get(width - 1), true).is_some()
}

fn sample<'a>(table: &Table<'a>) -> Vec<Row<'a>> {
    let mut table = table.clone();
    std::iter::from_fn(|| table.next_row().ok()?.cloned()).take(SAMPLE).collect()
}

/// The width that most rows have. In a tie that is the later one's, since a title may hold anything.
fn usual_width(rows: &[Row<'_>]) -> usize {
    let widths = || rows.iter().map(width_of).filter(|&width| width > 1);
    widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(0)
}

/// A line that starts with `#` is a comment, unless the first row of data starts so too.
fn without_comments(text: &str) -> Table<'_> {
    let (with_ids, plain) =
        (Table::without_comments(text, is_remark), Table::without_comments(text, is_comment));
    let (rows, width) = (sample(&with_ids), usual_width(&sample(&plain)));
    let first = rows.iter().find(|row| width_of(row) == width && ends_in_number(row));
    if width == 0 || first.is_some_and(|row| row.get(0).starts_with('#')) {
        with_ids
    } else {
        plain
    }
}

fn unexpected(expected: &str, row: Option<&Row<'_>>) -> Error {
    let found = row.map_or("nothing".to_owned(), |row| Header::new(row).list());
    Error::malformed(format!("expected {expected}, found {found}"))
        .at_line(row.map_or(1, Row::line))
}

/// The rows of a table with no header, and the first of them, which `fits` and has two fields or more.
///
/// Only what cannot be a row is passed over as a title, so that none is ever lost.
pub(super) fn unnamed_rows<'a>(
    text: &'a str,
    expected: &str,
    fits: impl Fn(&Row<'_>) -> bool,
) -> Result<(Table<'a>, Row<'a>), Error> {
    let mut table = without_comments(text);
    table.skip_title(|row| row.len() > 1 && (fits(row) || !row.get(0).starts_with(['#', '%'])));
    match table.clone().next_row()? {
        Some(row) if row.len() > 1 && fits(row) => Ok((table, row.clone())),
        other => Err(unexpected(expected, other)),
    }
}

/// Reads rows of `source target [cost]`.
pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Graph, Error> {
    let mut table = without_comments(text);
    let top = sample(&table);
    let width = usual_width(&top);
    // Below a header, a row of two names is an arc too.
    let is_arc = |at: usize| {
        width_of(&top[at]) == width
            && !top[at].get(0).starts_with('%')
            && (ends_in_number(&top[at]) || (options.has_header && at > 0 && width == 2))
    };
    let Some(start) = (0..top.len()).find(|&at| is_arc(at)) else {
        table.skip_title(|row| row.len() > 1);
        let row = table.next_row()?;
        let error = unexpected(AN_EDGE_LIST, row);
        return Err(if row.is_some() { error.about("header") } else { error });
    };
    let (above, first) = (&top[..start], &top[start]);
    options.refuse_cost_column("an edge list without a header")?;
    if width > 3 && !options.is_unweighted {
        let named = above.last().filter(|row| row.len() == width && !options.has_header);
        let message = format!("there are {width} columns, and no header to say which is the cost");
        let error = Error::malformed(message).at_line(first.line());
        return Err(named.map_or(error, |row| unexpected(AN_EDGE_LIST, Some(row))));
    }
    let is_spaced = table.separator() == Separator::Spaces;
    let read_below = |line: usize| read_arcs(table.clone().below_line(line), width, options);

    let is_first_line =
        lines(text).find(|(_, line)| !line.is_empty()).map(|line| line.0) == Some(first.line());
    let mut arcs = read_below(first.line() - usize::from(!(options.has_header && is_first_line)))?;
    if !options.has_header {
        for row in above.iter().filter(|row| row.len() > 1 && !row.get(0).starts_with(['#', '%'])) {
            notes.extend(judge_title(row, width, &arcs, is_spaced)?);
        }
    }
    let is_settled = above
        .last()
        .is_some_and(|row| row.len() > 1 && (row.len() == width || integers(row).is_some()));
    if !(options.has_header && (is_first_line || is_settled))
        && let Some(doubt) = doubt_about(first, &arcs, is_spaced)
    {
        match options.has_header {
            true => arcs = read_below(first.line())?,
            false => notes.push(format!(
                "line {} may be {doubt}, and is read as an arc; if it is none, add --header",
                first.line()
            )),
        }
    }
    notes.extend(note_on_signs(text, first, &arcs));
    arcs.into_graph(notes)
}

fn read_arcs(mut table: Table<'_>, width: usize, options: &ReadOptions) -> Result<Arcs, Error> {
    let (mut arcs, has_costs) = (Arcs::default(), width == 3 && !options.is_unweighted);
    while let Some(row) = table.next_row()? {
        if row.len() > width && !row.get(width).starts_with('#') {
            return Err(row.expected(width, &format!("{width} fields, as in the other rows")));
        }
        let ends = arcs.nodes(row, [0, 1])?;
        let weight = if has_costs { weight_in(row, 2, "a weight")? } else { 1.0 };
        arcs.push(ends, weight).map_err(|error| error.at_line(row.line()))?;
    }
    Ok(arcs)
}

fn integers(row: &Row<'_>) -> Option<Vec<usize>> {
    row.fields().map(|field| field.parse().ok()).collect()
}

/// Whether a row gives the numbers of nodes and of arcs, also as Matrix Market does.
fn counts(row: &Row<'_>, ends: &[[u32; 2]]) -> bool {
    let holds = |nodes: usize, arcs: usize| {
        arcs == ends.len()
            && arcs > 0
            && ends.iter().flatten().collect::<HashSet<_>>().len() <= nodes
    };
    match integers(row).as_deref() {
        Some(&[rows, columns, arcs]) if rows == columns && holds(rows, arcs) => true,
        Some(&[nodes, arcs, ..]) => holds(nodes, arcs),
        _ => false,
    }
}

/// Refuses a row above the arcs that may be a damaged one, or a header with unknown names. Gives a
/// note where it is only likely to be a title.
fn judge_title(
    row: &Row<'_>,
    width: usize,
    arcs: &Arcs,
    is_spaced: bool,
) -> Result<Option<String>, Error> {
    if integers(row).is_some() {
        let message = format!(
            "this line has {} fields where the rows below have {width}, and does not count their \
             {} nodes and {} arcs",
            row.len(),
            arcs.ids.len(),
            arcs.ends.len()
        );
        let error = Error::malformed(message).at_line(row.line()).about("header");
        return if counts(row, &arcs.ends) { Ok(None) } else { Err(error) };
    }
    let names_node =
        arcs.has_node(row.get(0)) || (arcs.has_node(row.get(1)) && row.try_number(1).is_none());
    let is_sentence =
        !row.get(0).starts_with(char::is_lowercase) && !row.get(1).starts_with(char::is_uppercase);
    let may_be_header = row.len() == width && !(is_spaced && (width == 2 || is_sentence));
    if names_node || may_be_header {
        return Err(unexpected(AN_EDGE_LIST, Some(row)).about("header"));
    }
    let words = quoted(&row.fields().collect::<Vec<_>>().join(" "));
    Ok((row.len() <= width).then(|| format!("line {}, {words}, is taken as a title", row.line())))
}

/// What else the row of the first arc might be.
fn doubt_about(first: &Row<'_>, arcs: &Arcs, is_spaced: bool) -> Option<&'static str> {
    let ([from, to], others) = arcs.ends.split_first().map(|(&first, others)| (first, others))?;
    if counts(first, others) {
        return Some("a count of the nodes and arcs below it");
    }
    if !is_spaced {
        let is_numbered = first.get(0) == "0" && is_series(first.fields());
        let stands_apart = || others.iter().flatten().all(|&node| node != from && node != to);
        return (is_numbered && !others.is_empty() && stands_apart()).then_some("a header");
    }
    let is_word = |node: u32| arcs.ids.id(node).as_number().is_none();
    let is_apart = |node: u32| !others.as_flattened().contains(&node);
    let is_title = is_word(from)
        && !others.is_empty()
        && is_apart(from)
        && (is_apart(to) || others.iter().flatten().all(|&node| !is_word(node)));
    is_title.then_some("a title")
}

/// A note where a line that starts with `#` could be a comment or an arc.
fn note_on_signs(text: &str, first: &Row<'_>, arcs: &Arcs) -> Option<String> {
    let is_signed = |id: &Name| id.as_number().is_none() && id.to_string().starts_with('#');
    if !arcs.ids.listed.iter().any(is_signed) {
        return None;
    }
    if first.get(0).starts_with('#') {
        let is_alone = !arcs.ends.as_flattened().get(1..)?.contains(&0)
            && arcs.ids.listed.iter().any(|id| !is_signed(id));
        let note = format!(
            "line {} starts with #, and is read as an arc; a comment starts with \"# \"",
            first.line()
        );
        return is_alone.then_some(note);
    }
    let names_node =
        |line: &str| line.split([' ', '\t', ',', ';']).next().is_some_and(|id| arcs.has_node(id));
    let (number, _) = lines(text).find(|(_, line)| line.starts_with('#') && names_node(line))?;
    Some(format!(
        "line {number} starts with a node's id, but is a comment; below a header it would be an arc"
    ))
}
