//! Objects: where they lie in the picture, and which cells they cover.

use super::node::Node;
use super::tilesets::{ID_BITS, Library, Tilesets, collides};
use crate::Error;
use crate::grid::Cell;
use crate::grid::files::level::Canvas;
use crate::text::quoted;

type Pair = [f64; 2];

/// The pixels of the picture that one unit of an object's x, and one of its y, lead across.
type Axes = [Pair; 2];

const UPRIGHT: Axes = [[1.0, 0.0], [0.0, 1.0]];

/// How objects are drawn. On an isometric map their x and y run along the sides of the tiles.
pub(super) struct Projection {
    pub origin: Pair,
    pub axes: Axes,
    pub is_isometric: bool,
}

enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Vec<Pair>),
    /// A point, a line or a text, which has no inside.
    Thin,
}

pub(super) struct Object {
    pub name: String,
    pub collides: bool,
    shape: Shape,
    /// The least and the greatest x and y of the shape.
    bounds: [Pair; 2],
    /// The pixel at the shape's own 0,0.
    anchor: Pair,
    axes: Axes,
}

fn along([x_axis, y_axis]: Axes, [x, y]: Pair) -> Pair {
    [0, 1].map(|at| x * x_axis[at] + y * y_axis[at])
}

fn cross(one: Pair, other: Pair) -> f64 {
    one[0] * other[1] - one[1] * other[0]
}

fn minus(one: Pair, other: Pair) -> Pair {
    [one[0] - other[0], one[1] - other[1]]
}

fn bounds_of(points: &[Pair]) -> [Pair; 2] {
    let first = points.first().copied().unwrap_or_default();
    [f64::min, f64::max].map(|pick| {
        points.iter().fold(first, |so_far, point| [0, 1].map(|at| pick(so_far[at], point[at])))
    })
}

impl Object {
    /// `offset` is that of its layer.
    pub(super) fn read(
        node: &Node,
        offset: Pair,
        projection: &Projection,
        tilesets: &Tilesets,
        library: &mut Library<'_>,
    ) -> Result<Self, Error> {
        let template = node.get("template").map(|name| library.template(name)).transpose()?;
        let model = template.as_ref().and_then(|it| it.root.all("object").next()).unwrap_or(node);
        let giver = |key| if node.get(key).is_some() { node } else { model };
        let number = |key| giver(key).number(key).map(|number| number.unwrap_or(0.0));
        let mut size = [number("width")?, number("height")?];
        let (shape, points) =
            shape_of(node)?.or(shape_of(model)?).unwrap_or((Shape::Rectangle, None));
        let mut collides = collides(|name| node.property(name).or(model.property(name)));
        let (mut axes, mut share) = (projection.axes, [0.0; 2]);

        let owner = template.as_ref().filter(|_| node.get("gid").is_none());
        let tilesets = owner.map_or(tilesets, |template| &template.tilesets);
        let id = giver("gid").number::<i64>("gid")?.map(|gid| gid as u32 & ID_BITS);
        if let Some((tileset, tile)) = id.and_then(|id| tilesets.find(id)) {
            size = if size == [0.0; 2] { tileset.tile_size } else { size };
            share = alignment(&tileset.alignment, projection.is_isometric);
            axes = if projection.is_isometric { UPRIGHT } else { axes };
            collides = collides.or(tile.map(|tile| tile.is_solid));
        }
        let corner = [0, 1].map(|at| -share[at] * size[at]);
        let bounds = points.unwrap_or(bounds_of(&[corner, [0, 1].map(|at| corner[at] + size[at])]));

        // Quarter turns are exact, or a centre on an edge would fall to either side by chance.
        let degrees = number("rotation")?;
        let exact = |value: f64| if degrees % 90.0 == 0.0 { value.round() } else { value };
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let turn = [[cosine, sine].map(exact), [-sine, cosine].map(exact)];
        let place = along(projection.axes, node.pair(["x", "y"])?);
        Ok(Self {
            name: giver("name").get("name").unwrap_or_default().to_owned(),
            collides: collides == Some(true),
            shape,
            bounds,
            anchor: [0, 1].map(|at| projection.origin[at] + place[at] + offset[at]),
            axes: axes.map(|axis| along(turn, axis)),
        })
    }

    fn pixel_at(&self, point: Pair) -> Pair {
        let gap = along(self.axes, point);
        [self.anchor[0] + gap[0], self.anchor[1] + gap[1]]
    }

    fn point_at(&self, pixel: Pair) -> Pair {
        let ([x_axis, y_axis], gap) = (self.axes, minus(pixel, self.anchor));
        [cross(gap, y_axis), cross(x_axis, gap)].map(|area| area / cross(x_axis, y_axis))
    }

    pub(super) fn centre(&self) -> Pair {
        let [least, most] = self.bounds;
        self.pixel_at([0, 1].map(|at| f64::midpoint(least[at], most[at])))
    }

    /// Closes each cell whose centre lies in the shape, and says whether it has an inside at all.
    pub(super) fn close_cells(&self, canvas: &mut Canvas) -> bool {
        let ([least, most], tiling) = (self.bounds, canvas.tiling);
        if matches!(self.shape, Shape::Thin) || least[0] == most[0] || least[1] == most[1] {
            return false;
        }
        let corners = [least, [least[0], most[1]], [most[0], least[1]], most].map(|corner| {
            let cell = tiling.to_cell(self.pixel_at(corner));
            [cell.x, cell.y].map(f64::from)
        });
        let [[left, top], [right, bottom]] = bounds_of(&corners).map(|it| it.map(|it| it as i32));
        let (left, right) = ((left - 1).max(0), (right + 1).min(canvas.width - 1));
        let point = |x, y| self.point_at(tiling.to_pixel((x, y)));
        for y in (top - 1).max(0)..=(bottom + 1).min(canvas.height - 1) {
            // The centres of every second cell are in line, also among hexagons.
            for first in [left, left + 1] {
                let crossings = self.crossings(point(first, y), point(first + 2, y));
                for (x, steps) in (first..=right).step_by(2).zip(0..) {
                    let passed = crossings.partition_point(|&at| at <= f64::from(steps));
                    if passed % 2 == 1 || self.holds(point(x, y)) {
                        canvas.close(Cell::new(x, y));
                    }
                }
            }
        }
        true
    }

    /// Where a polygon's sides cross the line through two points, in steps from the first.
    fn crossings(&self, start: Pair, next: Pair) -> Vec<f64> {
        let Shape::Polygon(corners) = &self.shape else { return Vec::new() };
        let step = minus(next, start);
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let crossing = |(&from, &to): (&Pair, &Pair)| {
            let [one, other] = [from, to].map(|end| cross(step, minus(end, start)) > 0.0);
            let side = minus(to, from);
            (one != other).then(|| cross(minus(from, start), side) / cross(step, side))
        };
        let mut crossings = Vec::from_iter(sides.filter_map(crossing));
        crossings.sort_unstable_by(f64::total_cmp);
        crossings
    }

    /// For all shapes but polygons. A rectangle has its top and left edges, as a cell has.
    fn holds(&self, point: Pair) -> bool {
        let [least, most] = self.bounds;
        let half = minus(most, least).map(|side| side / 2.0);
        let gap = [0, 1].map(|at| (point[at] - least[at] - half[at]).abs());
        match self.shape {
            Shape::Rectangle => (0..2).all(|at| (least[at]..most[at]).contains(&point[at])),
            Shape::Ellipse => (gap[0] / half[0]).hypot(gap[1] / half[1]) <= 1.0,
            Shape::Capsule => {
                let radius = half[0].min(half[1]);
                let [x, y] = [0, 1].map(|at| (gap[at] - half[at] + radius).max(0.0));
                x.hypot(y) <= radius
            }
            Shape::Polygon(_) | Shape::Thin => false,
        }
    }
}

/// The least and the greatest corner.
type Bounds = [Pair; 2];

/// The shape that an object names, with its bounds if it has points of its own.
fn shape_of(node: &Node) -> Result<Option<(Shape, Option<Bounds>)>, Error> {
    let is = |name| node.get(name) == Some("true") || node.all(name).next().is_some();
    let points = |name| {
        let mut points = Vec::new();
        for part in node.all(name) {
            let Some(text) = part.get("points") else {
                points.push(part.pair(["x", "y"])?);
                continue;
            };
            for word in text.split_whitespace() {
                let point =
                    word.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
                let fault = || part.fault(format!("expected a point x,y, found {}", quoted(word)));
                points.push(point.ok_or_else(fault)?.into());
            }
        }
        Ok::<Vec<Pair>, Error>(points)
    };
    Ok(Some(match () {
        _ if is("polygon") => {
            let corners = points("polygon")?;
            let bounds = bounds_of(&corners);
            (Shape::Polygon(corners), Some(bounds))
        }
        _ if is("polyline") => (Shape::Thin, Some(bounds_of(&points("polyline")?))),
        _ if is("point") => (Shape::Thin, Some([[0.0; 2]; 2])),
        _ if is("text") => (Shape::Thin, None),
        _ if is("ellipse") => (Shape::Ellipse, None),
        _ if is("capsule") => (Shape::Capsule, None),
        _ => return Ok(None),
    }))
}

/// How far across and down its picture a tile object's own place lies.
fn alignment(name: &str, is_isometric: bool) -> Pair {
    if matches!(name, "" | "unspecified") {
        return [if is_isometric { 0.5 } else { 0.0 }, 1.0];
    }
    [["left", "right"], ["top", "bottom"]].map(|[first, last]| {
        0.5 + 0.5 * (f64::from(name.contains(last)) - f64::from(name.contains(first)))
    })
}
