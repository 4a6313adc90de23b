//! A graph as a picture.

use std::collections::HashSet;

use waystar::graph::{Graph, Name};
use waystar_request::graph::Answer;

use crate::picture::colour::{CLOSED, INK, OPEN, PAPER, PATH};
use crate::picture::{Picture, Point};

const MARGIN: f32 = 30.0;
/// Up to this many nodes, each is drawn as a dot and one-way arcs get arrowheads.
const SMALL_GRAPH: usize = 500;

/// The graph must have coordinates.
pub fn picture(graph: &Graph, start: &Name, goals: &[Name], answer: &Answer) -> Picture {
    let is_small = graph.nodes().len() <= SMALL_GRAPH;
    let (points, [width, height]) =
        fit(graph.coordinates().unwrap_or_default(), if is_small { 800.0 } else { 1600.0 });
    let point = |id: &Name| graph.index_of(id).map(|node| points[node]);
    let radius = (120.0 / (points.len() as f32).sqrt()).clamp(0.7, 8.0);

    let mut arcs: Vec<[usize; 2]> = graph
        .arcs()
        .filter(|arc| arc.weight.is_finite())
        .filter_map(|arc| Some([graph.index_of(&arc.from)?, graph.index_of(&arc.to)?]))
        .collect();
    let mut segments = Vec::new();
    if is_small && !graph.is_undirected() {
        let all: HashSet<_> = arcs.iter().collect();
        let one_way = arcs.iter().filter(|&&[from, to]| !all.contains(&[to, from]));
        segments.extend(one_way.flat_map(|ends| arrowhead(ends.map(|node| points[node]), radius)));
    }
    arcs.iter_mut().for_each(|ends| ends.sort_unstable());
    arcs.sort_unstable();
    arcs.dedup();
    segments.extend(arcs.iter().map(|ends| ends.map(|node| points[node])));

    let mut picture = Picture::new(width, height);
    picture.lines(segments, (radius / 4.0).max(0.6), INK.towards(PAPER, 0.55));
    let path: Vec<Point> =
        answer.outcome.path().unwrap_or_default().iter().filter_map(point).collect();
    let stroke = (radius * 0.7).max(3.0);
    if is_small {
        picture.line(&path, stroke, PATH);
        picture.dots(points.clone(), radius, INK);
        picture.dots(points.clone(), radius * 0.8, PAPER);
    }
    let met = answer.trace.iter().flatten().flat_map(|step| &step.generated);
    let closed: HashSet<&Name> = answer.trace.iter().flatten().map(|step| &step.state).collect();
    let open =
        met.filter(|next| !closed.contains(&next.state)).filter_map(|next| point(&next.state));
    let closed = answer.trace.iter().flatten().filter_map(|step| point(&step.state));
    picture.dots(closed.collect(), radius * 0.8, CLOSED);
    picture.dots(open.collect(), (radius * 0.8).max(2.0), OPEN);
    if !is_small {
        picture.line(&path, stroke, PATH);
    }
    goals.iter().filter_map(point).for_each(|goal| picture.goal(goal, 9.0));
    point(start).into_iter().for_each(|start| picture.start(start, 9.0));
    picture
}

/// Pixels for the places, with y upward and the longer side this long, and the picture's size.
fn fit(places: &[[f64; 2]], longer_side: f64) -> (Vec<Point>, [u32; 2]) {
    let along = |axis: usize| places.iter().map(move |place| place[axis]);
    let low = [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min));
    let high = [0, 1].map(|axis| along(axis).fold(f64::NEG_INFINITY, f64::max));
    let span = (high[0] - low[0]).max(high[1] - low[1]).max(f64::MIN_POSITIVE);
    let pixels = |length: f64| MARGIN + (length / span * longer_side) as f32;
    let points = places.iter().map(|&[x, y]| [pixels(x - low[0]), pixels(high[1] - y)]).collect();
    (points, [0, 1].map(|axis| (pixels(high[axis] - low[axis]) + MARGIN) as u32))
}

/// Two barbs, two thirds of the way along an arc.
fn arrowhead([from, to]: [Point; 2], size: f32) -> [[Point; 2]; 2] {
    let tip = [0, 1].map(|axis| (from[axis] + 2.0 * to[axis]) / 3.0);
    let back = (from[1] - to[1]).atan2(from[0] - to[0]);
    [back - 0.5, back + 0.5]
        .map(|angle| [tip, [tip[0] + 1.6 * size * angle.cos(), tip[1] + 1.6 * size * angle.sin()]])
}
