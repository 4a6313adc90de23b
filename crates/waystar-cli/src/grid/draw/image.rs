//! Draws a scene as a picture.

use waystar::grid::Cell;

use super::sides::beside;
use super::window::{Blocks, Window};
use super::world::{LINK, Plan};
use super::{Heat, Line, Prices, Scene};
use crate::picture::colour::{CLOSED, INK, OPEN, PAPER, PATH, START};
use crate::picture::{Colour, Picture, Raster};

/// Small maps are enlarged towards this many pixels a side, and large ones shrunk to the most.
const USUAL_SIDE: usize = 960;
const LONGEST_SIDE: usize = 4096;
const LARGEST_TILE: usize = 40;
/// From this many pixels a cell there is room for a chequer, and a field's arrows.
const ROOMY_TILE: usize = 12;
/// Below this many pixels, a hexagon looks no different from a square.
const SMALLEST_HEXAGON: usize = 4;

/// Steps of colour read as contour lines, and keep files small.
const HEAT_BANDS: u8 = 24;
const TERRAIN_BANDS: f32 = 12.0;
const DEAREST_TERRAIN: Colour = Colour([0x5f, 0x9e, 0x8f]);
const HIGHEST_GROUND: Colour = Colour([0xa8, 0x8a, 0x5c]);
const AVOIDED: Colour = Colour([0xa8, 0x4f, 0x8c]);

pub fn picture(scene: &Scene) -> Picture {
    sized(scene, USUAL_SIDE, LONGEST_SIDE).0
}

/// Floors side by side, each under its number.
pub fn picture_of_floors(floors: &[(i32, Scene)]) -> Picture {
    const LABEL: u32 = 26;
    const GAP: u32 = 12;
    let across = if floors.len() <= 4 { floors.len() } else { (floors.len() - 1).isqrt() + 1 };
    let side = USUAL_SIDE * 3 / 2 / across.max(2);
    let parts =
        Vec::from_iter(floors.iter().map(|(_, scene)| sized(scene, side, LONGEST_SIDE / across).0));
    let [width, height] = parts[0].size();
    let [wide, tall] = [width.max(2 * LABEL) + GAP, height + LABEL + GAP];
    let mut whole =
        Picture::new(across as u32 * wide + GAP, floors.len().div_ceil(across) as u32 * tall);
    for (index, (part, (z, _))) in parts.into_iter().zip(floors).enumerate() {
        let [left, top] =
            [(index % across) as u32 * wide + GAP, (index / across) as u32 * tall + LABEL];
        let frame = [[left - 1, top - 1], [left + width + 1, top + height + 1]];
        whole.rectangle(frame.map(|corner| corner.map(|at| at as f32)), PAPER.towards(INK, 0.4));
        whole.number(z.unsigned_abs(), [left as f32 + 1.0, top as f32 - 19.0], 12.0);
        whole.place(part, [left, top]);
    }
    whole
}

/// The map, on which a dot follows each path to a ring of its colour, a cell a tick.
pub fn playing(scene: &Scene, paths: &[Vec<Cell>]) -> Picture {
    let (mut picture, plan) = sized(scene, USUAL_SIDE, LONGEST_SIDE);
    let (radius, ticks) =
        ((plan.scale * 0.32).max(1.5), paths.iter().map(Vec::len).max().unwrap_or(1));
    let colours = || (0..).map(Colour::of_many).zip(paths);
    for (colour, path) in colours() {
        picture.dots(
            vec![plan.centre(path[path.len() - 1])],
            radius * 1.3,
            colour.towards(PAPER, 0.35),
        );
        picture.dots(vec![plan.centre(path[path.len() - 1])], radius * 1.05, PAPER);
    }
    for (colour, path) in colours() {
        picture.mover(path.iter().map(|&cell| plan.centre(cell)).collect(), ticks, radius, colour);
    }
    picture
}

fn sized(scene: &Scene, usual_side: usize, longest_side: usize) -> (Picture, Plan) {
    let window = Window::whole(scene.grid);
    let side = window.width().max(window.height());
    let (tile, block) = ((usual_side / side).clamp(1, LARGEST_TILE), side.div_ceil(longest_side));
    let blocks = Blocks { window, size: [block; 2] };
    let [width, height] = [blocks.across(), blocks.down()].map(|tiles| (tiles * tile) as u32);

    let (colours, scale) = (ground(scene, &blocks, tile >= ROOMY_TILE), tile as f32 / block as f32);
    let plan = Plan { scale, hex: scene.grid.hex().filter(|_| tile >= SMALLEST_HEXAGON) };
    let mut picture = Picture::new(width, height);
    match plan.hex {
        Some(hex) => picture = plan.honeycomb(scene.grid, hex, &colours),
        None => picture.raster(Raster {
            corner: [0; 2],
            columns: blocks.across() as u32,
            tile: tile as u32,
            colours,
        }),
    }
    plan.draw_sides(&mut picture, scene.grid);
    if tile >= ROOMY_TILE {
        draw_arrows(&mut picture, scene, plan);
    }
    // Marks stay in proportion to a cell, until that would make them hard to see.
    let pen = (scale * 0.28).max(width.max(height) as f32 / 320.0).max(2.0);
    plan.draw_links(&mut picture, scene.grid, pen);
    draw_marks(&mut picture, scene, plan, pen);
    (picture, plan)
}

/// The colour of each block: terrain and height, or heat, tinted where a search has been.
fn ground(scene: &Scene, blocks: &Blocks, is_roomy: bool) -> Vec<Colour> {
    let prices = Prices::among(scene.agent, blocks.window.sample(LONGEST_SIDE));
    let heights =
        blocks.window.sample(LONGEST_SIDE).filter_map(|cell| scene.grid.elevation_at(cell));
    let (lowest, highest) =
        heights.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let banded = |share: f32| (share * TERRAIN_BANDS).ceil() / TERRAIN_BANDS;
    let cell_colour = |cell: Cell| {
        let Some(cost) = scene.agent.cost(cell) else { return INK };
        if let Some(heat) = scene.heat
            && let Some(cost) = (heat.cost)(cell)
        {
            return Heat::colour(heat.band(cost, HEAT_BANDS), HEAT_BANDS);
        }
        let height = scene.grid.elevation_at(cell).filter(|_| highest > lowest);
        let rise = height.map_or(0.0, |height| (height - lowest) / (highest - lowest));
        let colour = PAPER
            .towards(DEAREST_TERRAIN, banded(prices.share(cost)))
            .towards(HIGHEST_GROUND, 0.7 * banded(rise.clamp(0.0, 1.0) as f32));
        // A faint chequer lets the eye count cells.
        let chequer = if is_roomy && scene.grid.hex().is_none() && (cell.x + cell.y) % 2 == 1 {
            0.03
        } else {
            0.0
        };
        colour.towards(INK, if scene.agent.can_stand(cell) { chequer } else { 0.22 + chequer })
    };
    let mean = |block: Window| {
        let cells = block.sample(4).map(cell_colour).zip(1u8..);
        cells.fold(PAPER, |mean, (colour, count)| mean.towards(colour, 1.0 / f32::from(count)))
    };
    let mut colours: Vec<Colour> = blocks.iter().map(mean).collect();

    let mut tints = vec![None; if scene.expansions.is_empty() { 0 } else { colours.len() }];
    let opened = scene.opened().map(|cell| (cell, OPEN));
    for (cell, tint) in opened.chain(scene.closed().map(|cell| (cell, CLOSED))) {
        if let Some(index) = blocks.index(cell) {
            tints[index] = Some(tint);
        }
    }
    for (colour, tint) in colours.iter_mut().zip(tints) {
        *colour = tint.map_or(*colour, |tint| colour.towards(tint, 0.55));
    }
    colours
}

/// An arrow in each cell of a field, towards the next on its way.
fn draw_arrows(picture: &mut Picture, scene: &Scene, plan @ Plan { scale, .. }: Plan) {
    let Some(heat) = scene.heat else { return };
    let arrow = |cell: Cell| {
        let [x, y] = plan.centre(cell);
        let next = (heat.next_step)(cell)?;
        let near = beside(scene.grid, cell, next);
        let is_over_edge = scene.grid.wrap().is_some()
            && near.x.abs_diff(cell.x).max(near.y.abs_diff(cell.y)) == 1;
        let [to_x, to_y] = plan.centre(if is_over_edge { near } else { next });
        let unit = scale / (to_x - x).hypot(to_y - y);
        let [dx, dy] = [(to_x - x) * unit, (to_y - y) * unit];
        let at =
            |ahead: f32, aside: f32| [x + dx * ahead - dy * aside, y + dy * ahead + dx * aside];
        Some([at(-0.24, 0.0), at(0.09, 0.13), at(0.09, -0.13)].map(|end| [end, at(0.24, 0.0)]))
    };
    let strokes = Window::whole(scene.grid).sample(usize::MAX).filter_map(arrow).flatten();
    picture.lines(strokes.collect(), scale * 0.05, INK.towards(PATH, 0.3));
}

fn draw_marks(picture: &mut Picture, scene: &Scene, plan @ Plan { scale, .. }: Plan, pen: f32) {
    let centres = |cells: &[Cell]| cells.iter().map(|&cell| plan.centre(cell)).collect::<Vec<_>>();
    picture.dots(centres(scene.zones), pen * 1.5, AVOIDED.towards(PAPER, 0.65));
    picture.dots(centres(scene.avoided), pen * 1.3, AVOIDED);

    let radius = (pen * 1.35).max(6.0);
    if let Some(Line { start, goals, path }) = scene.line {
        let place = |&point| <[f64; 2]>::from(point).map(|at| (at + 0.5) as f32 * scale);
        picture.line(&Vec::from_iter(path.iter().map(place)), pen * 0.6, PATH);
        goals.iter().for_each(|goal| picture.goal(place(goal), radius));
        return picture.start(place(&start), radius);
    }

    let path = plan.strokes(scene);
    if scene.waypoints.is_empty() {
        // A floor that is only flown through has no stroke.
        picture.dots(
            scene.gaps.iter().map(|&index| plan.centre(scene.path[index])).collect(),
            pen * 0.7,
            PATH,
        );
        picture.lines(path, pen, PATH);
    } else {
        picture.lines(path, pen * 0.5, PATH);
        picture.line(&centres(scene.waypoints), pen * 0.7, START);
        picture.dots(centres(scene.waypoints), pen * 0.85, START);
    }
    let taken = scene.links.iter().map(|&to| [to - 1, to].map(|at| plan.centre(scene.path[at])));
    picture.lines(taken.collect(), pen * 0.4, PATH);
    picture.dots(centres(scene.stairs), pen * 1.25, LINK);
    picture.dots(centres(scene.stairs), pen * 0.85, PAPER);
    centres(scene.goals).into_iter().for_each(|goal| picture.goal(goal, radius));
    centres(scene.starts).into_iter().for_each(|start| picture.start(start, radius));
}
