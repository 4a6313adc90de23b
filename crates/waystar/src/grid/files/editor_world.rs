//! The field `world` of the editor's file: the shape of the cells, links, barriers and heights.

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::grid::{Cell, Grid, Link};

type Pair = [[i32; 2]; 2];

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StoredWorld {
    hex: Option<String>,
    wrap: Option<String>,
    cell_size: Option<[f64; 2]>,
    links: Vec<StoredLink>,
    barriers: Vec<Pair>,
    /// Each lets through the step from its first cell to its second.
    one_ways: Vec<Pair>,
    elevation: Option<Vec<Vec<f64>>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredLink {
    from: [i32; 2],
    to: [i32; 2],
    cost: f64,
    #[serde(default)]
    one_way: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<String>,
}

impl StoredWorld {
    pub(super) fn of(grid: &Grid) -> Self {
        let link = |link: Link| {
            let ([from, to], kind) = (link.ends().map(Into::into), link.kind().map(str::to_owned));
            StoredLink { from, to, cost: link.cost(), one_way: link.is_one_way(), kind }
        };
        let barred: HashSet<[Cell; 2], foldhash::fast::FixedState> = grid.barred_steps().collect();
        let (mut barriers, mut one_ways) = (Vec::new(), Vec::new());
        for [from, to] in grid.barred_steps() {
            if !barred.contains(&[to, from]) {
                one_ways.push([to.into(), from.into()]);
            } else if from < to {
                barriers.push([from.into(), to.into()]);
            }
        }
        let rows =
            |heights: Vec<f64>| heights.chunks(grid.width() as usize).map(<[_]>::to_vec).collect();
        Self {
            hex: grid.hex().map(|hex| hex.to_string()),
            wrap: grid.wrap().map(|wrap| wrap.to_string()),
            cell_size: Some(grid.cell_size()),
            links: grid.links().map(link).collect(),
            barriers,
            one_ways,
            elevation: grid.elevation().map(rows),
        }
    }

    pub(super) fn add_to(&self, grid: &mut Grid) -> Result<(), Error> {
        grid.set_hex(self.hex.as_deref().map(str::parse).transpose()?)?;
        grid.set_wrap(self.wrap.as_deref().map(str::parse).transpose()?)?;
        self.cell_size
            .into_iter()
            .try_for_each(|[width, height]| grid.set_cell_size(width, height))?;
        grid.add_links(self.links.iter().map(
            |&StoredLink { from, to, cost, one_way, ref kind }| {
                let link =
                    if one_way { Link::one_way(from, to, cost) } else { Link::new(from, to, cost) };
                kind.as_ref().map_or(link, |kind| link.of_kind(kind))
            },
        ))?;
        self.barriers.iter().try_for_each(|&[one, other]| grid.add_barrier(one, other))?;
        self.one_ways.iter().try_for_each(|&[from, to]| grid.add_one_way(from, to))?;
        let Some(rows) = &self.elevation else { return Ok(()) };
        if let Some(y) = rows.iter().position(|row| row.len() != grid.width() as usize) {
            let (count, width) = (rows[y].len(), grid.width());
            return Err(Error::malformed(format!(
                "row {y} has {count} heights, but the map is {width} wide"
            )));
        }
        grid.set_elevation(&rows.concat())
    }
}
