//! Tables with a row for each node: coordinates, and an exercise's estimates.

use super::arcs::weight_in;
use super::headless::unnamed_rows;
use super::{dimacs, name_in, with_text};
use crate::Error;
use crate::graph::graph::{ByNode, check_place};
use crate::graph::{Graph, Name, Surface};
use crate::text::{Header, Row};

// Each in the order of preference: OSMnx saves `lon` and `lat` beside a projected `x` and `y`.
const IDS: &[&str] = &["id", "osmid", "node", "name"];
pub(super) const XS: &[&str] = &["x", "lon", "lng", "longitude"];
pub(super) const YS: &[&str] = &["y", "lat", "latitude"];
const ESTIMATES: &[&str] = &["h", "estimate", "heuristic"];

impl Graph<Name> {
    /// [Sets the coordinates](Self::set_coordinates) from a DIMACS `.co` file, or from a table with
    /// the columns `id` (or `osmid`, `node`, `name`), `x` (or `lon`, `lng`) and `y` (or `lat`).
    /// Longitudes and latitudes lie on the [sphere](Self::surface).
    ///
    /// ```
    /// let mut graph = waystar::graph::Graph::from_arcs([("a".into(), "b".into(), 5)])?;
    /// graph.read_coordinates(b"id,x,y\na,0,0\nb,3,4\n")?;
    /// assert_eq!(graph.coordinates(), Some(&[[0.0, 0.0], [3.0, 4.0]][..]));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn read_coordinates(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let mut table = ByNode::new(&self.ids, "coordinates")?;
        let mut place = |id: &Name, at| table.set(id, check_place(id, at)?);
        let mut is_in_degrees = false;
        with_text(bytes, |text| {
            if dimacs::is_coordinates(text) {
                return dimacs::read_coordinates(text, place);
            }
            let header = Header::find(text, &[IDS, XS, YS]);
            is_in_degrees =
                header.is_some_and(|(header, _)| header.columns(&[XS[0], YS[0]]).is_empty());
            for_each_row(text, self, [IDS, XS, YS], |row, [id, x, y]| {
                let at = [row.number(x, "an x")?, row.number(y, "a y")?];
                place(&name_in(row, id)?, at).map_err(|error| error.at_line(row.line()))
            })
        })?;
        self.network.set_coordinates(table.finish()?);
        if is_in_degrees {
            // Whatever the columns are called, numbers that are no degrees stay on the plane.
            let _ = self.set_surface(Surface::Sphere);
        }
        Ok(())
    }

    /// Reads a table with the columns `id` and `h`, for [`Query::estimates`](crate::graph::Query::estimates).
    ///
    /// ```
    /// let graph = waystar::graph::Graph::from_arcs([("S".into(), "G".into(), 5)])?;
    /// assert_eq!(graph.read_estimates(b"id,h\nG,0\nS,4\n")?, [4.0, 0.0]);
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn read_estimates(&self, bytes: &[u8]) -> Result<Vec<f64>, Error> {
        let mut table = ByNode::new(&self.ids, "estimate")?;
        with_text(bytes, |text| {
            for_each_row(text, self, [IDS, ESTIMATES], |row, [id, h]| {
                let (id, h) = (name_in(row, id)?, weight_in(row, h, "an estimate")?);
                table.set(&id, h).map_err(|error| error.at_line(row.line()))
            })
        })?;
        table.finish()
    }
}

/// Shows `read` each row, with the column of each of `names`. Without a header, that is their order.
fn for_each_row<const N: usize>(
    text: &str,
    graph: &Graph,
    names: [&[&str]; N],
    mut read: impl FnMut(&Row<'_>, [usize; N]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut columns = std::array::from_fn(|column| column);
    let (mut table, width) = if let Some((header, table)) = Header::find(text, &names) {
        for (column, names) in columns.iter_mut().zip(names) {
            let name = names.iter().find(|name| !header.columns(&[name]).is_empty());
            *column = header.column(&[name.unwrap_or(&names[0])])?;
        }
        // Beside an id of its own, a table may have the name that the graph uses.
        let mut ids = IDS.iter().flat_map(|name| header.columns(&[name]));
        let is_known = |&column: &usize| {
            table.peek().is_some_and(|row| graph.index_of(&row.get(column).into()).is_some())
        };
        columns[0] = ids.find(is_known).unwrap_or(columns[0]);
        (table, usize::MAX)
    } else {
        let expected = format!("the columns {}", names.map(|names| names[0]).join(", "));
        let fits = |row: &Row<'_>| row.len() == N && row.try_number(N - 1).is_some();
        (unnamed_rows(text, &expected, fits)?.0, N)
    };
    while let Some(row) = table.next_row()? {
        if row.len() > width {
            return Err(row.expected(width, "the end of the row"));
        }
        read(row, columns)?;
    }
    Ok(())
}
