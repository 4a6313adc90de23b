//! Edge lists: tables with a row for each arc.

use super::{ReadOptions, is_comment, name_in};
use crate::Error;
use crate::graph::ids::Ids;
use crate::graph::network::{check_size, check_weight};
use crate::graph::{Graph, Name};
use crate::text::{Header, Row, Table, quoted};

pub(super) const SOURCES: [&str; 3] = ["source", "from", "u"];
pub(super) const TARGETS: [&str; 3] = ["target", "to", "v"];
const COSTS: [&str; 4] = ["weight", "cost", "length", "distance"];

/// Where the parts of an arc stand in a row.
struct Layout {
    ends: [usize; 2],
    cost: Option<usize>,
    /// How many fields each row has, in a file with no header to say what they are.
    width: Option<usize>,
}

/// Gives the graph and the name of its cost column.
pub(super) fn read(text: &str, options: &ReadOptions) -> Result<(Graph, Option<String>), Error> {
    if let Some((header, table)) = Table::with_header(text, &[&SOURCES, &TARGETS]) {
        let ends = end_columns(&header)?;
        let cost = cost_column(&header, options, ends)?;
        let graph = read_rows(table, &Layout { ends, cost, width: None })?;
        return Ok((graph, cost.map(|column| header.names()[column].clone())));
    }
    let expected = "a DIMACS graph, or an edge list with the columns source and target (or from \
                    and to, or u and v)";
    let (table, first) =
        unnamed_rows(text, expected, |row| row.try_number(row.len() - 1).is_some())?;
    options.refuse_cost_column("an edge list without a header")?;
    let width = first.len();
    if width > 3 && !options.is_unweighted {
        let message = format!("there are {width} columns, and no header to say which is the cost");
        return Err(Error::malformed(message).at_line(first.line()));
    }
    let cost = (width == 3 && !options.is_unweighted).then_some(2);
    Ok((read_rows(table, &Layout { ends: [0, 1], cost, width: Some(width) })?, None))
}

/// The columns of the two ends. A whole pair of names wins over a stray one, such as the `source`
/// tag that OpenStreetMap data may have beside `u` and `v`.
pub(super) fn end_columns(header: &Header) -> Result<[usize; 2], Error> {
    let pair = |(from, to)| Some([header.column(&[from]).ok()?, header.column(&[to]).ok()?]);
    match SOURCES.into_iter().zip(TARGETS).filter_map(pair).collect::<Vec<_>>()[..] {
        [ends] => Ok(ends),
        _ => Ok([header.column(&SOURCES)?, header.column(&TARGETS)?]),
    }
}

fn cost_column(
    header: &Header,
    options: &ReadOptions,
    ends: [usize; 2],
) -> Result<Option<usize>, Error> {
    match &options.cost_column {
        Some(name) => match header.column(&[name])? {
            column if ends.contains(&column) => {
                Err(Error::invalid(format!("the column {} holds nodes, not costs", quoted(name))))
            }
            column => Ok(Some(column)),
        },
        None if options.is_unweighted || header.names().len() == 2 => Ok(None),
        None => header.column(&COSTS).map(Some),
    }
}

/// The rows of a table with no header, and the first of them, which `fits` and has two fields or more.
///
/// Only what cannot be a row is passed over as a title, so that none is ever lost.
pub(super) fn unnamed_rows<'a>(
    text: &'a str,
    expected: &str,
    fits: impl Fn(&Row<'_>) -> bool,
) -> Result<(Table<'a>, Row<'a>), Error> {
    let mut table = Table::new(text);
    table.skip_title(|row| row.len() > 1 && !is_comment(row));
    match table.clone().next_row()? {
        Some(row) if row.len() > 1 && fits(row) => Ok((table, row.clone())),
        other => {
            let found = other.map_or("nothing".to_owned(), |row| Header::new(row).list());
            let error = Error::malformed(format!("expected {expected}, found {found}"));
            Err(error.at_line(other.map_or(1, Row::line)))
        }
    }
}

fn read_rows(mut table: Table<'_>, layout: &Layout) -> Result<Graph, Error> {
    let (mut ids, mut ends, mut weights) = (Ids::default(), Vec::new(), Vec::new());
    let mut oddly_spaced = Vec::new();
    while let Some(row) = table.next_row()? {
        if let Some(width) = layout.width.filter(|&width| row.len() > width) {
            return Err(row.expected(width, &format!("{width} fields, as in the first row")));
        }
        let [from, to] = layout.ends.map(|column| {
            let known = ids.len();
            let node = ids.add(name_in(row, column)?)?;
            if node as usize == known && row.get(column).contains(is_odd_space) {
                oddly_spaced.push((node, row.line(), column + 1));
            }
            Ok::<_, Error>(node)
        });
        ends.push([from?, to?]);
        weights.push(layout.cost.map_or(Ok(1.0), |column| weight_in(row, column, "a weight"))?);
        check_size(0, ends.len() as u64).map_err(|error| error.at_line(row.line()))?;
    }
    for (node, line, column) in oddly_spaced {
        refuse_lookalike(&ids, node).map_err(|error| error.at_line(line).at_column(column))?;
    }
    Ok(Graph::assemble(ids, ends, weights))
}

/// Such as the no-break space in text that was copied from a web page.
fn is_odd_space(character: char) -> bool {
    !character.is_ascii() && character.is_whitespace()
}

/// Two ids that look the same would split one node in two, and no output would show it.
fn refuse_lookalike(ids: &Ids<Name>, node: u32) -> Result<(), Error> {
    let id = ids.id(node).to_string();
    let plain = id.replace(is_odd_space, " ");
    if ids.number(&plain.as_str().into()).is_none() {
        return Ok(());
    }
    Err(Error::malformed(format!(
        "the ids {} and {} differ only in the kind of space; spell them alike",
        quoted(&id),
        quoted(&plain)
    )))
}

pub(super) fn weight_in(row: &Row<'_>, column: usize, what: &str) -> Result<f64, Error> {
    check_weight(row.number(column, what)?, what).map_err(|error| row.locate(column, error))
}
