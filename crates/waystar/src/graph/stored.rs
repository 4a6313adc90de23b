//! A graph as a file, with its index if it has one.

use std::fmt::Write;

use super::engines::{Engines, Index};
use super::ids::Ids;
use super::network::{LARGEST_NUMBER, Network, check_size, is_weight, may_declare};
use super::{Graph, StoredId, Surface};
use crate::Error;
use crate::stored::{Array, Kind, Reader, Writer, are_below, damaged, ensure};

/// Version 2 adds the surface. A graph on a plane is written as version 1, which more releases read.
const VERSION: u32 = 2;
const SPHERE: u32 = 1;
/// Follows each id's text. UTF-8 never holds this byte.
const END_OF_ID: u8 = 0xff;

impl<Id: StoredId> Graph<Id> {
    /// The graph with its ids, coordinates and index. The same graph always gives the same bytes.
    ///
    /// ```
    /// use waystar::graph::Graph;
    ///
    /// let bytes = Graph::from_arcs([(1_u64, 2, 4)])?.to_bytes();
    /// assert_eq!(Graph::<u64>::from_bytes(&bytes)?.find_path(1, 2)?.cost(), Some(4.0));
    /// # Ok::<(), waystar::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        self.writer().to_bytes()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, and refuses it if it was cut or altered.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::read(Reader::from_bytes(bytes, Kind::Graph, VERSION)?)
    }

    /// Writes [`to_bytes`](Self::to_bytes) to a file, which is replaced whole or not at all.
    ///
    /// ```
    /// use waystar::graph::Graph;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("roads.waystar");
    /// let mut graph = Graph::from_arcs([(1_u32, 2, 4)])?;
    /// graph.prepare()?;
    /// graph.save(&path)?;
    /// assert!(Graph::<u32>::load(&path)?.index().is_some());
    /// # Ok::<(), waystar::Error>(())
    /// ```
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        if needs_names(&self.network, self.engines.index()) {
            // Up to ten bytes for each, in a list that doubles and in its copy.
            crate::memory::check([self.network.nodes], [30])?;
        }
        self.writer().save(path.as_ref())
    }

    /// Opens what [`save`](Self::save) wrote. For edge lists and DIMACS files, see `GraphFile`.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        Self::read(Reader::load(path.as_ref(), Kind::Graph, VERSION)?)
    }

    fn writer(&self) -> Writer<'_> {
        let (Self { ids, network, .. }, index) = (self, self.engines.index());
        let is_on_sphere = network.surface() == Surface::Sphere;
        let mut writer = Writer::new(Kind::Graph, if is_on_sphere { VERSION } else { 1 });
        let counted = ids.counted.as_ref().map_or(0..0, |counted| counted.range.clone());
        writer.value([counted.start, counted.end, network.is_undirected.into()]);
        let (mut names, mut name) = (Vec::new(), String::new());
        let named = if needs_names(network, index) { network.nodes } else { ids.listed.len() };
        for id in (0..named as u32).map(|node| ids.id(node)) {
            name.clear();
            write!(name, "{id}").expect("writing to a string does not fail");
            names.extend(name.bytes().chain([END_OF_ID]));
        }
        writer.copy(&names);
        writer.array(&network.ends);
        writer.array(&network.weights);
        writer.array(&network.coordinates);
        if is_on_sphere {
            writer.value(SPHERE);
        }
        Index::write(index, &mut writer);
        writer
    }

    fn read(mut reader: Reader) -> Result<Self, Error> {
        let [first, end, is_undirected]: [u32; 3] = reader.value()?;
        ensure(first <= end.min(1), "its nodes are not counted from 0 or 1")?;
        let mut ids = if first < end { Ids::counted(first..end) } else { Ids::default() };
        read_names(&reader.array()?, &mut ids)?;

        let mut network = Network::new(ids.len(), reader.array()?, reader.array()?);
        network.is_undirected = is_undirected != 0;
        network.coordinates = reader.array()?;
        let Network { nodes, ends, weights, coordinates, .. } = &network;
        check_size((end - first).into(), ends.len() as u64)?;
        ensure(are_below(ends.as_flattened().iter().copied(), *nodes), "an arc leads to no node")?;
        let are_weights = weights.iter().fold(true, |all, &weight| all & is_weight(weight));
        ensure(are_weights && weights.len() == ends.len(), "an arc has no valid weight")?;
        let values = coordinates.as_flattened().iter();
        let are_places = values.fold(true, |all, value| all & (value.abs() <= LARGEST_NUMBER));
        ensure(
            are_places && [0, *nodes].contains(&coordinates.len()),
            "a node has no valid place",
        )?;

        if reader.version() > 1 {
            let fits =
                !coordinates.is_empty() && coordinates.iter().all(|&at| Surface::Sphere.holds(at));
            ensure(reader.value::<u32>()? == SPHERE && fits, "its nodes lie on no known surface")?;
            network.set_surface(Surface::Sphere);
        }

        let index = Index::read(&mut reader, &network)?;
        ensure(
            !(ids.listed.is_empty() && needs_names(&network, index.as_ref())),
            "it lacks the nodes it counts",
        )?;
        reader.finish()?;
        Ok(Self { ids, network, engines: Engines::new(index) })
    }
}

/// Whether nothing else in a file grows with its nodes, so that a mere count could claim any memory.
fn needs_names(network: &Network, index: Option<&Index>) -> bool {
    let Network { nodes, ends, coordinates, .. } = network;
    !may_declare(*nodes, ends.len()) && coordinates.is_empty() && index.is_none()
}

fn read_names<Id: StoredId>(names: &Array<u8>, ids: &mut Ids<Id>) -> Result<(), Error> {
    ids.reserve(names.iter().filter(|&&byte| byte == END_OF_ID).count());
    for (node, name) in (0..).zip(names.split_inclusive(|&byte| byte == END_OF_ID)) {
        let name = name.strip_suffix(&[END_OF_ID]).and_then(|name| str::from_utf8(name).ok());
        let name = name.ok_or_else(|| damaged("an id is not text"))?;
        let unfit = || {
            let wanted = std::any::type_name::<Id>();
            Error::invalid(format!("the id {name:?} of this graph is no {wanted} of its own"))
        };
        if ids.add(name.parse().map_err(|_| unfit())?)? != node {
            return Err(unfit());
        }
    }
    Ok(())
}
