//! The nodes that flags name, by id or by place.

use waystar::graph::{Graph, Name, Surface};

use crate::failure::{Context, Failure, Result};
use crate::output::printable;
use crate::search_flags::pair;
use crate::summary::Summary;

/// An x and a y in the units of the graph's coordinates.
pub type Place = [f64; 2];

pub fn place(text: &str) -> Result<Place, &'static str> {
    pair(text.trim_matches(['(', ')', '[', ']', ' ']))
        .or(Err("expected X,Y, or a longitude and then a latitude"))
}

/// The nodes of `flag`, and those nearest to the places of its `-point` twin.
pub fn nodes(graph: &Graph, flag: &str, ids: &[Name], places: &[Place]) -> Result<Vec<Name>> {
    // Asking for its arcs refuses an unknown node, here where the flag is known.
    for id in ids.iter().filter(|id| !graph.contains(id)) {
        graph.arcs_between(id.clone(), id.clone()).at(flag)?;
    }
    let nearest = |&place: &Place| {
        placed(graph, &format!("{flag}-point"))?;
        graph.nearest_node(place).at(format_args!("{flag}-point"))
    };
    ids.iter().cloned().map(Ok).chain(places.iter().map(nearest)).collect()
}

/// Refuses a flag that needs coordinates, if the graph has none.
pub fn placed(graph: &Graph, flag: &str) -> Result<()> {
    match graph.coordinates() {
        Some(_) => Ok(()),
        None => Err(Failure::new(format!("{flag}: this graph has no coordinates"))
            .remedy("give them with --coordinates FILE")),
    }
}

/// Says how nearness was measured, if any end was a place.
pub fn describe(graph: &Graph, places: [&[Place]; 2], summary: &mut Summary) {
    if places.iter().any(|places| !places.is_empty()) {
        let how = match graph.surface() {
            Surface::Sphere => "on the sphere, as longitudes and latitudes; --plane overrides that",
            _ => "on the plane; --sphere overrides that",
        };
        summary.fact("places", format!("nearest nodes {how}"));
    }
}

pub fn joined(nodes: &[Name], joint: &str) -> String {
    printable(&nodes.iter().map(Name::to_string).collect::<Vec<_>>().join(joint))
}
