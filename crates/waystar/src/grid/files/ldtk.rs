//! LDtk's projects, and the files of their levels.

use serde::Deserialize;

use super::editor::parse;
use super::level::{self, Canvas, Role};
use super::{Open, ReadOptions, read_beside};
use crate::Error;
use crate::grid::{Cell, Map, Terrain, Tiling};
use crate::text::quoted;

/// A project, a world of one, or a level: each has a few of these fields.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Part {
    identifier: String,
    defs: Definitions,
    worlds: Vec<Part>,
    levels: Vec<Part>,
    px_wid: u32,
    px_hei: u32,
    external_rel_path: Option<String>,
    /// The top one first.
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<Definition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    uid: i64,
    int_grid_values: Vec<ValueName>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ValueName {
    value: u32,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: u32,
    #[serde(rename = "__cHei")]
    rows: u32,
    #[serde(rename = "__gridSize")]
    size: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    layer_def_uid: i64,
    int_grid_csv: Vec<u32>,
    grid_tiles: Vec<Tile>,
    auto_layer_tiles: Vec<Tile>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: [f64; 2],
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__pivot")]
    pivot: [f64; 2],
    px: [f64; 2],
    width: f64,
    height: f64,
}

pub(super) fn read(text: &str, options: &ReadOptions, open: Open<'_>) -> Result<Map, Error> {
    let project: Part = parse(text)?;
    let (mut level, separate) = (choose(&project, options)?, &mut None);
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        level = separate.insert(read_beside("level", path.as_ref(), open, |text| parse(text))?);
    }
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    let paths = Vec::from_iter(layers.iter().map(|layer| vec![&*layer.name]));
    let layers = Vec::from_iter(layers.iter().zip(level::roles(&paths, options)?));
    let mut canvas = canvas_for(level, &layers, options)?;

    // A cell holds a place in this list, since each layer has its own names for the values.
    let mut terrains = vec![Terrain::tile(0, "").usually(1.0)];
    for &(layer, role) in layers.iter().rev() {
        if layer.is_int_grid() && (role.is_read || role.is_wall) {
            let names = project.defs.layers.iter().find(|it| it.uid == layer.layer_def_uid);
            layer.lay_values(role, names, &mut terrains, &mut canvas)?;
        } else if role.is_wall {
            let size = [layer.size.into(); 2];
            for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
                layer.cover(tile.px, size, &mut canvas, &mut Canvas::close);
            }
        } else if role.is_read && !options.layers.is_empty() {
            let message =
                format!("the layer {} is no IntGrid, so it has no terrain", quoted(&layer.name));
            return Err(Error::invalid(message).about("layer"));
        }
        for entity in &layer.entity_instances {
            let size = [entity.width, entity.height];
            let corner = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
            let centre = [0, 1].map(|axis| corner[axis] + size[axis] / 2.0);
            canvas.mark(&entity.name, level::moved(centre, layer.offset()));
            if role.is_wall {
                layer.cover(corner, size, &mut canvas, &mut Canvas::close);
            }
        }
    }
    canvas.into_map(&paths, &|index| terrains[index as usize])
}

/// The level that the options name, or the only one. A level's own file holds just itself.
fn choose<'a>(project: &'a Part, options: &ReadOptions) -> Result<&'a Part, Error> {
    let mut levels = Vec::new();
    for world in [project].into_iter().chain(&project.worlds) {
        let above = (project.worlds.len() > 1).then_some(&*world.identifier);
        let path = |level: &'a Part| Vec::from_iter(above.into_iter().chain([&*level.identifier]));
        levels.extend(world.levels.iter().map(|level| (level, path(level))));
    }
    if project.layer_instances.is_some() {
        levels.push((project, vec![&project.identifier]));
    }
    let (levels, paths): (Vec<_>, Vec<_>) = levels.into_iter().unzip();
    let (found, names) = match &options.level {
        Some(name) => (level::matching(&paths, name), level::names(&paths)),
        None => (Vec::from_iter(0..levels.len()), level::names(&paths)),
    };
    let message = match (&found[..], &options.level) {
        (&[only], _) => return Ok(levels[only]),
        _ if levels.is_empty() => {
            return Err(Error::malformed("this is no LDtk file with a level"));
        }
        ([], Some(name)) => format!("no level is called {}; the levels are {names}", quoted(name)),
        _ => format!("the project has {} levels: {names}", levels.len()),
    };
    Err(Error::invalid(message).about("level"))
}

/// The cells are those of the finest layer that counts.
fn canvas_for(
    level: &Part,
    layers: &[(&Layer, Role)],
    options: &ReadOptions,
) -> Result<Canvas, Error> {
    let counts =
        |(layer, role): &&(&Layer, Role)| role.is_wall || (role.is_read && layer.is_int_grid());
    let finest = layers.iter().filter(counts).map(|(layer, _)| layer.size).min();
    let size = finest.or(layers.first().map(|(layer, _)| layer.size)).filter(|&size| size > 0);
    let size = size.ok_or_else(|| Error::malformed("the level has no layer with a grid"))?;
    let sides = [level.px_wid, level.px_hei].map(|pixels| pixels.div_ceil(size).into());
    let described = layers.iter().map(|(layer, _)| layer.int_grid_csv.len() as u64).sum();
    let size = f64::from(size);
    let steps = [[size, 0.0], [0.0, size]];
    let tiling = Tiling { first: [0; 2], centre: [size / 2.0; 2], steps, stagger: None };
    Canvas::new(sides, described, tiling, options)
}

impl Layer {
    fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }

    fn offset(&self) -> [f64; 2] {
        [self.offset_x, self.offset_y]
    }

    fn lay_values(
        &self,
        role: Role,
        names: Option<&Definition>,
        terrains: &mut Vec<Terrain>,
        canvas: &mut Canvas,
    ) -> Result<(), Error> {
        let (name, found) = (quoted(&self.name), self.int_grid_csv.len());
        if found as u64 != u64::from(self.columns) * u64::from(self.rows) {
            return Err(Error::malformed(format!(
                "the layer {name} is {}×{}, but its intGridCsv has {found} values; LDtk writes them \
                 since version 0.8",
                self.columns, self.rows
            )));
        }
        let (size, mut hides) = (f64::from(self.size), false);
        let mut places = std::collections::BTreeMap::new();
        for (&value, at) in self.int_grid_csv.iter().zip(0..).filter(|&(&value, _)| value != 0) {
            let place = *places.entry(value).or_insert_with(|| {
                let named =
                    names.and_then(|it| it.int_grid_values.iter().find(|it| it.value == value));
                let class = named.and_then(|named| named.identifier.as_deref());
                terrains.push(Terrain::tile(value, class.unwrap_or_default()));
                terrains.len() as u32 - 1
            });
            let corner =
                [at % self.columns, at / self.columns].map(|index| f64::from(index) * size);
            self.cover(corner, [size; 2], canvas, &mut |canvas, cell| match role.is_wall {
                true => canvas.close(cell),
                false => hides |= canvas.lay(cell, place, false),
            });
        }
        if hides {
            canvas.notes.push(format!(
                "the layer {name} hides values of those below it; if one of them holds the walls, add \
                 --wall-layer NAME"
            ));
        }
        Ok(())
    }

    /// Visits each cell whose centre lies in a rectangle of this layer.
    fn cover(
        &self,
        corner: [f64; 2],
        size: [f64; 2],
        canvas: &mut Canvas,
        visit: &mut dyn FnMut(&mut Canvas, Cell),
    ) {
        let corner = level::moved(corner, self.offset());
        let [first, end] = [corner, [corner[0] + size[0], corner[1] + size[1]]]
            .map(|pixel| canvas.tiling.place_of(pixel).map(|place| place.ceil().max(0.0) as i32));
        for y in first[1]..end[1].min(canvas.height) {
            (first[0]..end[0].min(canvas.width)).for_each(|x| visit(canvas, Cell::new(x, y)));
        }
    }
}
