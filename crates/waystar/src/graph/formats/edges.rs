//! Edge lists whose header names their columns.

use super::ReadOptions;
use super::arcs::{Arcs, weight_in};
use crate::Error;
use crate::graph::Graph;
use crate::text::{Header, Row, Table, parse_number, quoted};

pub(super) const SOURCES: [&str; 3] = ["source", "from", "u"];
pub(super) const TARGETS: [&str; 3] = ["target", "to", "v"];
pub(super) const COSTS: [&str; 4] = ["weight", "cost", "length", "distance"];

/// The columns that say where the arc of one direction is, and what it costs.
#[derive(Clone, Copy)]
struct Way {
    cost: Option<usize>,
    /// In pgRouting's tables, a negative number here means that there is no arc.
    sign: Option<usize>,
}

impl Way {
    #[inline]
    fn weight(self, row: &Row<'_>) -> Result<Option<f64>, Error> {
        if let Some(column) = self.sign
            && row.number(column, "a cost, or a negative number for no arc")? < 0.0
        {
            return Ok(None);
        }
        self.cost.map_or(Ok(1.0), |column| weight_in(row, column, "a weight")).map(Some)
    }
}

/// The header and the rows below it, if the text has one.
pub(super) fn find<'a>(text: &'a str, options: &ReadOptions) -> Option<(Header, Table<'a>)> {
    // In `u v 3`, those are two nodes.
    let is_arc = |header: &Header| matches!(header.names(), [_, _, last] if parse_number(last, true).is_some() || last == "{}");
    let is_named = options.has_header || options.cost_column.is_some();
    Header::find(text, &[&SOURCES, &TARGETS]).filter(|(header, _)| is_named || !is_arc(header))
}

/// Gives the graph and the name of its cost column.
pub(super) fn read(
    header: &Header,
    mut table: Table<'_>,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(Graph, Option<String>), Error> {
    let ends = end_columns(header)?;
    let cost = cost_column(header, options, ends)?;
    let (forth, back) = ways(header, cost);
    let kind = header.columns(&["type"]).first().copied().filter(|_| back.is_none());
    let is_two_way = |row: &Row<'_>| {
        kind.is_some_and(|kind| {
            ["undirected", "mutual"].iter().any(|word| row.get(kind).eq_ignore_ascii_case(word))
        })
    };
    let fits = |row: &Row<'_>| {
        ends.iter().all(|&end| !row.get(end).is_empty())
            && cost.is_none_or(|cost| row.try_number(cost).is_some())
    };

    // Where Gephi calls every edge undirected, so is the graph, and an edge stays one arc.
    let (mut ahead, mut is_undirected) = (table.clone(), kind.is_some());
    while is_undirected && let Some(row) = ahead.next_row()? {
        is_undirected = is_two_way(row) || !fits(row);
    }
    let mut arcs = Arcs::default();
    while let Some(row) = table.next_row()? {
        if row.get(0).starts_with('#') && (row.is_remark() || row.len() == 1) && !fits(row) {
            continue;
        }
        let [from, to] = arcs.nodes(row, ends)?;
        let back = back.or((!is_undirected && is_two_way(row)).then_some(forth));
        for (way, ends) in [(Some(forth), [from, to]), (back, [to, from])] {
            if let Some(way) = way
                && let Some(weight) = way.weight(row)?
            {
                arcs.push(ends, weight).map_err(|error| error.at_line(row.line()))?;
            }
        }
    }
    let graph = arcs.into_graph(notes)?;
    let graph = if is_undirected { graph.undirected() } else { graph };
    Ok((graph, cost.map(|column| header.names()[column].clone())))
}

/// The way from source to target, and the way back if the table has pgRouting's columns.
fn ways(header: &Header, cost: Option<usize>) -> (Way, Option<Way>) {
    let column = |name: &str| header.columns(&[name]).first().copied();
    let own_reverse = cost.and_then(|cost| column(&format!("reverse_{}", header.names()[cost])));
    let signed = |cost, sign| Way { cost, sign };
    match (own_reverse, column("reverse_cost"), column("cost")) {
        (Some(reverse), ..) => (signed(cost, cost), Some(signed(Some(reverse), Some(reverse)))),
        // Another measure, such as the length, holds for both ways, and the costs say which are open.
        (_, sign @ Some(_), forth @ Some(_)) => (signed(cost, forth), Some(signed(cost, sign))),
        (_, sign @ Some(_), None) => {
            let forth = cost.or(header.column(&COSTS).ok());
            (signed(cost, forth), Some(signed(cost.and(sign), sign)))
        }
        _ => (signed(cost, None), None),
    }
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
    // A first column with no name holds the labels of pandas or R.
    let labels = usize::from(header.names()[0].is_empty());
    match &options.cost_column {
        Some(name) => match header.column(&[name])? {
            column if ends.contains(&column) => {
                Err(Error::invalid(format!("the column {} holds nodes, not costs", quoted(name))))
            }
            column => Ok(Some(column)),
        },
        None if options.is_unweighted || header.names().len() == 2 + labels => Ok(None),
        None => header.column(&COSTS).map(Some),
    }
}
