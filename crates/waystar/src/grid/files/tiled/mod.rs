//! The maps of the Tiled editor, as TMX and as JSON.
//!
//! The `tiled` crate reads neither JSON nor `<tile>` elements, and unpacks a layer without a limit.

mod data;
mod node;
mod objects;
mod tilesets;

use std::path::Path;

use data::Block;
use node::Node;
use objects::{Object, Projection};
use tilesets::{ID_BITS, Library, Tilesets, collides};

use super::level::{self, Canvas, Role};
use super::{Open, ReadOptions};
use crate::Error;
use crate::grid::placement::Stagger;
use crate::grid::{Cell, Map, Tiling};
use crate::text::quoted;

/// A layer of tiles or of objects, with what its groups add.
struct Layer<'a> {
    node: &'a Node,
    path: Vec<&'a str>,
    offset: [f64; 2],
    collides: bool,
    blocks: Vec<Block<'a>>,
}

pub(super) fn read(text: &str, options: &ReadOptions, open: Open<'_>) -> Result<Map, Error> {
    let root = Node::parse(text, "map")?;
    let size = [root.required("width")?, root.required("height")?];
    let is_infinite = matches!(root.get("infinite"), Some("1" | "true"));
    let (mut tiling, projection) = geometry(&root, size[1])?;

    let top =
        Layer { node: &root, path: vec![], offset: [0.0; 2], collides: false, blocks: vec![] };
    let mut layers = Vec::new();
    top.list_into(&mut layers, (!is_infinite).then_some(size))?;
    let paths = Vec::from_iter(layers.iter().map(|layer| layer.path.clone()));
    let roles = level::roles(&paths, options)?;

    let blocks = || layers.iter().flat_map(|layer| &layer.blocks);
    let mut sides = size.map(u64::from);
    for axis in (0..2).filter(|_| is_infinite) {
        let Some(first) = blocks().map(|block| block.corner[axis]).min() else { break };
        let end = |block: &Block<'_>| {
            u64::from(block.corner[axis].abs_diff(first)) + u64::from(block.size[axis])
        };
        (tiling.first[axis], sides[axis]) = (first, blocks().map(end).max().unwrap_or(0));
    }
    blocks().try_for_each(|it| {
        options.check_size(it.size[0].max(1).into(), it.size[1].max(1).into())
    })?;
    let mut canvas = Canvas::new(sides, blocks().map(Block::cells).sum(), tiling, options)?;

    let mut library = Library::new(open);
    let tilesets = library.tilesets(&root, Path::new(""))?;
    for (layer, mut role) in layers.iter().zip(roles) {
        role.is_wall |= role.is_read && layer.collides;
        if role.is_read || role.is_wall {
            layer.lay_tiles(role, &tilesets, &mut canvas)?;
        }
        let mut thin = 0;
        for node in layer.node.all("object") {
            let object = Object::read(node, layer.offset, &projection, &tilesets, &mut library)?;
            canvas.mark(&object.name, object.centre());
            if role.is_wall || (role.is_read && object.collides) {
                thin += usize::from(!object.close_cells(&mut canvas));
            }
        }
        if thin > 0 {
            canvas.notes.push(format!(
                "points and lines have no inside, so {thin} of the objects of the layer {} close no cell",
                quoted(layer.name())
            ));
        }
    }
    canvas.into_map(&paths, &|id| tilesets.terrain(id))
}

/// Where Tiled draws the tiles and the objects of a map that is `rows` high.
fn geometry(map: &Node, rows: u32) -> Result<(Tiling, Projection), Error> {
    let [width, height]: [f64; 2] = [map.required("tilewidth")?, map.required("tileheight")?];
    let orientation = map.get("orientation").unwrap_or("orthogonal");
    let (mut origin, mut stagger) = ([0.0; 2], None);
    let steps = match orientation {
        "orthogonal" => [[width, 0.0], [0.0, height]],
        "oblique" => {
            let [x, y] = map.pair(["skewx", "skewy"])?;
            [[width, y], [x, height]]
        }
        "isometric" => {
            origin[0] = (f64::from(rows) * width / 2.0).floor();
            [[width / 2.0, height / 2.0], [-width / 2.0, height / 2.0]]
        }
        "hexagonal" => {
            let is_of_rows = map.get("staggeraxis") != Some("x");
            stagger = Some(Stagger { is_of_rows, is_odd: map.get("staggerindex") != Some("even") });
            let side: f64 = map.number("hexsidelength")?.unwrap_or(0.0);
            // Tiled keeps the slanted part of a hexagon to whole pixels.
            let pitch = |length: f64, side: f64| ((length - side) / 2.0).floor() + side;
            match is_of_rows {
                true => [[2.0 * pitch(width, 0.0), 0.0], [0.0, pitch(height, side)]],
                false => [[pitch(width, side), 0.0], [0.0, 2.0 * pitch(height, 0.0)]],
            }
        }
        other => {
            return Err(Error::unsupported(format!(
                "the map's orientation is {}, whose rows and columns are not its tiles' neighbours; \
                 it must be orthogonal, isometric, oblique or hexagonal",
                quoted(other)
            )));
        }
    };
    let is_isometric = orientation == "isometric";
    let units = [if is_isometric { height } else { width }, height];
    let (centre, axes) = match stagger {
        Some(_) => ([width / 2.0, height / 2.0], [[1.0, 0.0], [0.0, 1.0]]),
        None => (
            [0, 1].map(|at| origin[at] + (steps[0][at] + steps[1][at]) / 2.0),
            [0, 1].map(|axis| steps[axis].map(|pixels| pixels / units[axis])),
        ),
    };
    Ok((
        Tiling { first: [0; 2], centre, steps, stagger },
        Projection { origin, axes, is_isometric },
    ))
}

impl<'a> Layer<'a> {
    fn name(&self) -> &str {
        self.path.last().copied().unwrap_or_default()
    }

    /// Adds the layers in this group, from the bottom up. Hidden ones count, since that is how a
    /// layer of walls is usually kept.
    fn list_into(&self, layers: &mut Vec<Self>, size: Option<[u32; 2]>) -> Result<(), Error> {
        for node in &self.node.children {
            let kind = if node.name == "layers" { node.get("type") } else { Some(&*node.name) };
            let Some(kind @ ("layer" | "tilelayer" | "objectgroup" | "group")) = kind else {
                continue;
            };
            let offset = node.pair(["offsetx", "offsety"])?;
            let mut layer = Self {
                node,
                path: [&self.path[..], &[node.get("name").unwrap_or_default()]].concat(),
                offset: [0, 1].map(|at| self.offset[at] + offset[at]),
                collides: collides(|name| node.property(name)).unwrap_or(self.collides),
                blocks: Vec::new(),
            };
            if kind == "group" {
                layer.list_into(layers, size)?;
                continue;
            } else if kind != "objectgroup" {
                layer.blocks = data::blocks(node, size)?;
            }
            layers.push(layer);
        }
        Ok(())
    }

    /// A tile counts in the cell where its centre is drawn.
    fn lay_tiles(&self, role: Role, tilesets: &Tilesets, canvas: &mut Canvas) -> Result<(), Error> {
        let (tiling, mut has_moved) = (canvas.tiling, false);
        for block in &self.blocks {
            block.each_tile(self.name(), &mut |within, tile| {
                let [x, y] = [0, 1].map(|at| {
                    block.corner[at]
                        .saturating_sub(tiling.first[at])
                        .saturating_add_unsigned(within[at])
                });
                let (mut cell, id) = (Cell::new(x, y), tile & ID_BITS);
                if self.offset != [0.0; 2] {
                    cell = tiling.to_cell(level::moved(tiling.to_pixel(cell), self.offset));
                    has_moved |= cell != Cell::new(x, y);
                }
                match id {
                    0 => {}
                    _ if role.is_wall => canvas.close(cell),
                    _ => _ = canvas.lay(cell, id, tilesets.is_solid(id)),
                }
            })?;
        }
        if has_moved {
            let (name, [x, y]) = (quoted(self.name()), self.offset);
            canvas.notes.push(format!(
                "the layer {name} is offset by {x},{y} pixels, and its tiles count where they are drawn"
            ));
        }
        Ok(())
    }
}
