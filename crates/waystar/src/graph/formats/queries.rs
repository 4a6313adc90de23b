//! Files of queries: tables with a start and a goal in each row.

use super::edges::{SOURCES, TARGETS, end_columns};
use super::headless::unnamed_rows;
use super::{name_in, with_text};
use crate::graph::{Graph, Name};
use crate::text::{Header, Row, Table};
use crate::{Error, Queries, QueryRow};

/// In the order of preference. A file of results has `cost`, and can so be checked again.
const EXPECTED: [&str; 4] = ["expected", "distance", "length", "cost"];

/// Reads a table with the columns `from` and `to`, or lines of `source target distance`.
///
/// Every node must be in `graph`.
///
/// ```
/// use waystar::graph::{Graph, read_queries};
///
/// let graph = Graph::from_arcs([(1.into(), 2.into(), 5)])?;
/// let queries = read_queries(b"1 2 5\n2 1 inf\n", &graph)?;
/// assert_eq!(queries.rows()[1].expected(), Some(f64::INFINITY));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn read_queries(bytes: &[u8], graph: &Graph) -> Result<Queries<Name>, Error> {
    with_text(bytes, |text| {
        let Some((header, table)) = Header::find(text, &[&SOURCES, &TARGETS]) else {
            let fits = |row: &Row<'_>| match row.len() {
                2 => row.fields().any(|id| graph.ids.resolve(&id.into()).is_ok()),
                width => width == 3 && row.try_number(2).is_some(),
            };
            let (table, first) = unnamed_rows(text, "the columns from and to", fits)?;
            let columns = ["from", "to"].map(String::from).into();
            return read_rows(table, columns, [0, 1], (first.len() == 3).then_some(2), graph);
        };
        let (ends, mut columns) = (end_columns(&header)?, header.names().to_vec());
        (columns[ends[0]], columns[ends[1]]) = ("from".into(), "to".into());
        let expected = EXPECTED.iter().find_map(|name| header.columns(&[name]).first().copied());
        read_rows(table, columns, ends, expected, graph)
    })
}

fn read_rows(
    mut table: Table<'_>,
    columns: Vec<String>,
    ends: [usize; 2],
    expected: Option<usize>,
    graph: &Graph,
) -> Result<Queries<Name>, Error> {
    let width = columns.len().max(expected.map_or(0, |column| column + 1));
    let mut rows = Vec::new();
    while let Some(row) = table.next_row()? {
        if row.len() > width {
            return Err(row.expected(width, "the end of the row"));
        }
        let node = |column| {
            let name = name_in(row, column)?;
            graph.ids.resolve(&name).map(|_| name).map_err(|error| row.locate(column, error))
        };
        let fields: Vec<&str> = row.fields().take(columns.len()).collect();
        let ends = [node(ends[0])?, node(ends[1])?];
        let expected = expected.and_then(|column| row.try_number(column)).filter(|c| *c >= 0.0);
        rows.push(QueryRow::new(ends, expected, row.line(), &fields, columns.len()));
    }
    Ok(Queries { columns, rows })
}
