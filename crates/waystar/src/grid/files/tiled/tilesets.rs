//! What tilesets and templates say of the tiles and objects that use them.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::node::Node;
use crate::Error;
use crate::grid::Terrain;
use crate::grid::files::{Open, read_beside};
use crate::text::{parse_number, quoted};

/// The four bits above these flip or turn a tile.
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

/// Whether something has a true `collides`, `solid` or `wall`, if it has any of them.
pub(super) fn collides<'a>(property: impl Fn(&str) -> Option<&'a str>) -> Option<bool> {
    let is_true = |value: &str| value.trim().eq_ignore_ascii_case("true") || value.trim() == "1";
    ["collides", "solid", "wall"].into_iter().filter_map(property).map(is_true).max()
}

#[derive(Default)]
pub(super) struct Tile {
    class: String,
    cost: Option<f64>,
    pub is_solid: bool,
}

pub(super) struct Tileset {
    /// Only the tiles that something is said of.
    tiles: BTreeMap<u32, Tile>,
    pub tile_size: [f64; 2],
    pub alignment: String,
}

impl Tileset {
    fn of(node: &Node) -> Result<Self, Error> {
        let mut tiles = BTreeMap::<u32, Tile>::new();
        let mut describe = |id, node: &Node, is_plain: bool| {
            let property =
                |name: &str| if is_plain { node.plain_property(name) } else { node.property(name) };
            let tile = tiles.entry(id).or_default();
            if let Some(class) = node.get("type").or(node.get("class")).filter(|_| !is_plain) {
                class.clone_into(&mut tile.class);
            }
            tile.is_solid |= collides(property) == Some(true);
            if let Some(cost) = property("cost").filter(|cost| !cost.trim().is_empty()) {
                let fault = || format!("the cost of tile {id} is {}, not a number", quoted(cost));
                tile.cost =
                    Some(parse_number(cost.trim(), true).ok_or_else(|| node.fault(fault()))?);
            }
            Ok::<_, Error>(())
        };
        for tile in node.all("tile").chain(node.all("tileproperties")) {
            match tile.number("id")? {
                Some(id) => describe(id, tile, false)?,
                // Before Tiled 1.2, these were objects in JSON, with a field for each id.
                None => tile.children.iter().try_for_each(|each| match each.name.parse() {
                    Ok(id) => describe(id, each, tile.name == "tileproperties"),
                    Err(_) => Ok(()),
                })?,
            }
        }
        let alignment = node.get("objectalignment").unwrap_or_default().to_owned();
        Ok(Self { tiles, tile_size: node.pair(["tilewidth", "tileheight"])?, alignment })
    }
}

/// The tilesets of a map or a template, each by the id of its first tile.
pub(super) struct Tilesets(BTreeMap<u32, Rc<Tileset>>);

impl Tilesets {
    pub(super) fn find(&self, id: u32) -> Option<(&Tileset, Option<&Tile>)> {
        let (first, tileset) = self.0.range(..=id).next_back()?;
        Some((tileset, tileset.tiles.get(&(id - first))))
    }

    #[inline]
    pub(super) fn is_solid(&self, id: u32) -> bool {
        matches!(self.find(id), Some((_, Some(Tile { is_solid: true, .. }))))
    }

    pub(super) fn terrain(&self, id: u32) -> Terrain {
        let plain = Tile::default();
        let tile = self.find(id).and_then(|(_, tile)| tile).filter(|_| id > 0).unwrap_or(&plain);
        let cost = if tile.is_solid { f64::INFINITY } else { tile.cost.unwrap_or(1.0) };
        Terrain::tile(id, &tile.class).usually(cost)
    }
}

pub(super) struct Template {
    pub root: Node,
    pub tilesets: Tilesets,
}

/// The files beside a map, each read once.
pub(super) struct Library<'a> {
    open: Open<'a>,
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Template>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(open: Open<'a>) -> Self {
        Self { open, tilesets: HashMap::new(), templates: HashMap::new() }
    }

    /// `folder` leads from the map to the file of `owner`.
    pub(super) fn tilesets(&mut self, owner: &Node, folder: &Path) -> Result<Tilesets, Error> {
        let mut tilesets = BTreeMap::new();
        for node in owner.all("tileset") {
            let tileset = match node.get("source") {
                Some(source) => self.tileset(joined(folder, source))?,
                None => Rc::new(Tileset::of(node)?),
            };
            tilesets.insert(node.number("firstgid")?.unwrap_or(1), tileset);
        }
        Ok(Tilesets(tilesets))
    }

    fn tileset(&mut self, path: PathBuf) -> Result<Rc<Tileset>, Error> {
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(Rc::clone(known));
        }
        let parse = |text: &str| Tileset::of(&Node::parse(text, "tileset")?);
        let tileset = Rc::new(read_beside("tileset", &path, self.open, parse)?);
        Ok(Rc::clone(self.tilesets.entry(path).or_insert(tileset)))
    }

    pub(super) fn template(&mut self, name: &str) -> Result<Rc<Template>, Error> {
        let path = joined(Path::new(""), name);
        if let Some(known) = self.templates.get(&path) {
            return Ok(Rc::clone(known));
        }
        let root = read_beside("template", &path, self.open, |text| Node::parse(text, "template"))?;
        let tilesets = self.tilesets(&root, path.parent().unwrap_or(&path))?;
        Ok(Rc::clone(self.templates.entry(path).or_insert(Rc::new(Template { root, tilesets }))))
    }
}

/// A path with `..` resolved by name, as Tiled resolves it.
fn joined(folder: &Path, name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for part in folder.join(name.replace('\\', "/")).components() {
        match part {
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            Component::CurDir => {}
            _ => path.push(part),
        }
    }
    path
}
