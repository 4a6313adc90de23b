//! A map's shape, links, barriers and heights in a prepared file.

use std::str::FromStr;

use super::{Hex, Link, Wrap};
use crate::Error;
use crate::grid::{Cell, Grid};
use crate::stored::{Reader, Writer, damaged, ensure};

impl Grid {
    /// Whether the map holds anything that the first version of its files had no place for.
    pub(in crate::grid) fn has_world(&self) -> bool {
        let world = &self.cells.world;
        world.feature().is_some()
            || world.heights.is_some()
            || self.frame().is_none() && world.spacing != [1.0; 2]
    }

    pub(in crate::grid) fn write_world(&self, writer: &mut Writer) {
        writer.copy(self.hex().map_or("", Hex::name).as_bytes());
        writer.copy(self.wrap().map_or("", Wrap::name).as_bytes());
        writer.value(self.cell_size());
        writer.copy(&if self.cells.world.barriers.is_empty() { Vec::new() } else { self.exits() });
        writer.copy(&self.elevation().unwrap_or_default());
        let links = Vec::from_iter(self.links());
        let numbers = |link: &Link| {
            let ([from, to], kind) = (link.ends(), link.kind().unwrap_or_default());
            [from.x, from.y, to.x, to.y, link.is_one_way().into(), kind.len() as i32]
        };
        writer.copy(&Vec::from_iter(links.iter().map(numbers)));
        writer.copy(&Vec::from_iter(links.iter().map(Link::cost)));
        writer.copy(String::from_iter(links.iter().filter_map(Link::kind)).as_bytes());
    }

    pub(in crate::grid) fn read_world(&mut self, reader: &mut Reader) -> Result<(), Error> {
        let unfit = |error: Error| damaged(&error.to_string());
        self.set_hex(choice(reader)?).map_err(unfit)?;
        self.set_wrap(choice(reader)?).map_err(unfit)?;
        let [width, height] = reader.value()?;
        self.set_cell_size(width, height).map_err(unfit)?;
        if let exits @ [_, ..] = &*reader.array()? {
            self.set_exits(exits).map_err(unfit)?;
        }
        if let heights @ [_, ..] = &*reader.array()? {
            self.set_elevation(heights).map_err(unfit)?;
        }
        let (numbers, costs) = (reader.array::<[i32; 6]>()?, reader.array::<f64>()?);
        ensure(numbers.len() == costs.len(), "a link has no cost")?;
        let kinds = reader.array::<u8>()?;
        let mut kinds = &*kinds;
        let link = |(&[x, y, to_x, to_y, is_one_way, length], &cost): (&[i32; 6], &f64)| {
            let (from, to) = (Cell::new(x, y), Cell::new(to_x, to_y));
            let link = if is_one_way == 0 {
                Link::new(from, to, cost)
            } else {
                Link::one_way(from, to, cost)
            };
            let kind = str::from_utf8(kinds.split_off(..length as usize)?).ok()?;
            Some(if kind.is_empty() { link } else { link.of_kind(kind) })
        };
        let links: Option<Vec<_>> = numbers.iter().zip(costs.iter()).map(link).collect();
        self.add_links(links.ok_or_else(|| damaged("a link's kind is not text"))?).map_err(unfit)
    }
}

fn choice<T: FromStr>(reader: &mut Reader) -> Result<Option<T>, Error> {
    let name = reader.array()?;
    let parsed = (!name.is_empty()).then(|| String::from_utf8_lossy(&name).parse()).transpose();
    parsed.map_err(|_| damaged("its layout has no known name"))
}
