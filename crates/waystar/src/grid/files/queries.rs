//! Files of queries: Moving AI scenarios, and tables with a start and a goal in each row.

use crate::grid::{Cell, Grid, Point};
use crate::text::{self, Header, Row, Table, lines, quoted};
use crate::{Error, Queries, QueryRow};

const ENDS: [&str; 4] = ["from_x", "from_y", "to_x", "to_y"];
/// In the order of preference. A file of results has `cost`, and can so be checked again.
const EXPECTED: [&str; 3] = ["expected", "length", "cost"];

/// Reads a Moving AI scenario, or a table with the columns `from_x`, `from_y`, `to_x` and `to_y`.
///
/// Every point must be on `grid`. Where that has a frame, a table gives points in the map's units.
///
/// ```
/// use waystar::grid::{Cell, Grid, read_queries};
///
/// let queries = read_queries(b"from_x,from_y,to_x,to_y\n0,0,3,1\n", &Grid::new(4, 2)?)?;
/// assert_eq!(queries.rows()[0].goal(), Cell::new(3, 1));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn read_queries(bytes: &[u8], grid: &Grid) -> Result<Queries<Cell>, Error> {
    read(bytes, grid, |cell| cell)
}

/// Like [`read_queries`], for [lines at any angle](Grid::any_angle), whose ends are any real points.
///
/// A scenario names cells, and `offset` leads from the centre of each to the point that is meant.
/// Published lengths are between top-left corners, for which it is (−0.5, −0.5).
///
/// ```
/// use waystar::grid::{Grid, Point, read_point_queries};
///
/// let queries = read_point_queries(b"0,0,2.5,1\n", &Grid::new(4, 2)?, Point::default())?;
/// assert_eq!(queries.rows()[0].goal(), Point::new(2.5, 1.0));
/// # Ok::<(), waystar::Error>(())
/// ```
pub fn read_point_queries(
    bytes: &[u8],
    grid: &Grid,
    offset: Point,
) -> Result<Queries<Point>, Error> {
    read(bytes, grid, |cell| Point::new(f64::from(cell.x) + offset.x, f64::from(cell.y) + offset.y))
}

/// What a query starts and ends at.
trait End: Clone + PartialEq {
    const IS_WHOLE: bool;

    fn at(grid: &Grid, point: [f64; 2]) -> Result<Self, Error>;
}

impl End for Cell {
    const IS_WHOLE: bool = true;

    fn at(grid: &Grid, point: [f64; 2]) -> Result<Self, Error> {
        grid.to_cell(point)
    }
}

impl End for Point {
    const IS_WHOLE: bool = false;

    fn at(grid: &Grid, point: [f64; 2]) -> Result<Self, Error> {
        grid.to_point(point)
    }
}

fn read<E: End>(
    bytes: &[u8],
    grid: &Grid,
    in_cell: impl Fn(Cell) -> E,
) -> Result<Queries<E>, Error> {
    let (text, at) = (text::decode(bytes)?, |point: &[f64]| E::at(grid, [point[0], point[1]]));
    let ends = Ends { columns: &ENDS, are_whole: E::IS_WHOLE && grid.frame().is_none(), at: &at };
    read_table(&text, &ends)?.map_or_else(|| read_scenario(&text, grid, in_cell), Ok)
}

/// How a table gives a start and a goal.
pub(crate) struct Ends<'a, E> {
    /// The start's coordinates, and then the goal's.
    pub columns: &'a [&'a str],
    pub are_whole: bool,
    pub at: &'a dyn Fn(&[f64]) -> Result<E, Error>,
}

/// `None` for a scenario.
pub(crate) fn read_table<E: Clone>(
    text: &str,
    ends: &Ends<E>,
) -> Result<Option<Queries<E>>, Error> {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    match Header::find(text, &[ends.columns]) {
        Some((header, table)) => read_named(&header, table, ends).map(Some),
        None if first_word.eq_ignore_ascii_case("version") => Ok(None),
        None => read_unnamed(Table::new(text), ends).map(Some),
    }
}

fn read_named<E: Clone>(
    header: &Header,
    table: Table<'_>,
    ends: &Ends<E>,
) -> Result<Queries<E>, Error> {
    let (mut places, mut columns) = (Vec::new(), header.names().to_vec());
    for &name in ends.columns {
        places.push(header.column(&[name])?);
        columns[places[places.len() - 1]] = name.to_owned();
    }
    let expected = EXPECTED.iter().find_map(|name| header.columns(&[name]).first().copied());
    read_rows(table, columns, &places, expected, ends)
}

/// A row of just so many numbers can mean only one thing.
fn read_unnamed<E: Clone>(table: Table<'_>, ends: &Ends<E>) -> Result<Queries<E>, Error> {
    let places = Vec::from_iter(0..ends.columns.len());
    let is_query = |row: &Row<'_>| {
        row.len() == places.len() && places.iter().all(|&at| row.try_number(at).is_some())
    };
    match table.clone().next_row()? {
        Some(row) if is_query(row) => read_rows(
            table,
            ends.columns.iter().map(|&name| name.into()).collect(),
            &places,
            None,
            ends,
        ),
        first => {
            let found = first.map_or("nothing".to_owned(), |row| Header::new(row).list());
            let message = format!(
                "expected the columns {}, or a scenario's \"version 1\", found {found}",
                ends.columns.join(", ")
            );
            Err(Error::malformed(message).at_line(first.map_or(1, Row::line)))
        }
    }
}

fn read_rows<E: Clone>(
    mut table: Table<'_>,
    columns: Vec<String>,
    places: &[usize],
    expected: Option<usize>,
    ends: &Ends<E>,
) -> Result<Queries<E>, Error> {
    let (mut rows, (start, goal)) = (Vec::new(), places.split_at(places.len() / 2));
    while let Some(row) = table.next_row()? {
        if row.len() > columns.len() {
            return Err(row.expected(columns.len(), "the end of the row"));
        }
        let index = |&column: &usize| match row.number(column, "a coordinate")? {
            index if !ends.are_whole || index.fract() == 0.0 => Ok(index),
            _ => Err(row.expected(column, "a whole number, since the map has no frame")),
        };
        let end = |places: &[usize]| {
            let point: Vec<f64> = places.iter().map(index).collect::<Result<_, _>>()?;
            (ends.at)(&point).map_err(|error| row.locate(places[0], error))
        };
        let field = |column| match places.contains(&column) {
            true => row.get(column).replace(',', "."),
            false => row.get(column).to_owned(),
        };
        let fields: Vec<String> = (0..row.len()).map(field).collect();
        let expected = expected.and_then(|column| row.try_number(column)).filter(|c| !c.is_nan());
        rows.push(QueryRow::new(
            [end(start)?, end(goal)?],
            expected,
            row.line(),
            &fields,
            columns.len(),
        ));
    }
    Ok(Queries { columns, rows })
}

/// Those that follow its version.
pub(crate) fn scenario_lines(text: &str) -> Result<impl Iterator<Item = (usize, &str)>, Error> {
    let mut lines = lines(text).filter(|(_, line)| !line.is_empty());
    if let Some((number, line)) = lines.next()
        && !matches!(line.split_whitespace().collect::<Vec<_>>()[..], [_, "1" | "1.0"])
    {
        let message = format!("expected version 1, found {}", quoted(line));
        return Err(Error::malformed(message).at_line(number));
    }
    Ok(lines)
}

fn read_scenario<E: End>(
    text: &str,
    grid: &Grid,
    in_cell: impl Fn(Cell) -> E,
) -> Result<Queries<E>, Error> {
    let row =
        |(number, line)| scenario_row(number, line, grid, &in_cell).map_err(|e| e.at_line(number));
    Ok(Queries {
        columns: ENDS.map(String::from).into(),
        rows: scenario_lines(text)?.map(row).collect::<Result<_, _>>()?,
    })
}

fn scenario_row<E: End>(
    line: usize,
    text: &str,
    grid: &Grid,
    in_cell: impl Fn(Cell) -> E,
) -> Result<QueryRow<E>, Error> {
    // Counted from the end, because the map's name may hold spaces.
    let words: Vec<&str> = text.split_whitespace().collect();
    let [_bucket, _name, .., width, height, from_x, from_y, to_x, to_y, length] = words[..] else {
        return Err(Error::malformed(format!(
            "a query has 9 fields (bucket, map, width, height, start, goal, length), not {}",
            words.len()
        )));
    };
    let expected = |column, what, found| {
        Error::malformed(format!("expected {what}, found {}", quoted(found))).at_column(column)
    };
    let whole = |column, word| {
        str::parse::<i32>(word).map_err(|_| expected(column, "a whole number", word))
    };
    let size = Cell::new(whole(3, width)?, whole(4, height)?);
    if size != Cell::new(grid.width() as i32, grid.height() as i32) {
        let (found, real) = (format!("{width}×{height}"), (grid.width(), grid.height()));
        let message = format!("the query is for a map of {found}, not {}×{}", real.0, real.1);
        return Err(Error::malformed(message).at_column(3));
    }
    let cell = |column, x, y, role| {
        let cell = Cell::new(whole(column, x)?, whole(column + 1, y)?);
        grid.shape().check(cell, role).map_err(|error| error.at_column(column))
    };
    let cost = text::parse_number(length, true).filter(|cost| !cost.is_nan());
    let ends = [cell(5, from_x, from_y, "start")?, cell(7, to_x, to_y, "goal")?].map(in_cell);
    let cost = cost.ok_or_else(|| expected(9, "a length", length))?;
    // Some published scenarios say so that there is no path.
    let cost = if cost == 0.0 && ends[0] != ends[1] { f64::INFINITY } else { cost };
    Ok(QueryRow::new(ends, Some(cost), line, &[from_x, from_y, to_x, to_y], ENDS.len()))
}
