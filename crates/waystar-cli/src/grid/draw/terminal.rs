//! Draws a scene in characters: whole if it fits, or else cropped, or else scaled down.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use waystar::grid::{Cell, Terrain};

use super::glyph::{self, BANDS, Glyph};
use super::spaced::Spacing;
use super::window::{Blocks, Window};
use super::{Prices, Scene};
use crate::output::{self, FAINT};

/// A drawing may be this tall at a character a cell, and half as tall once it is scaled.
const MOST_ROWS: usize = 80;
/// The least of a large map that is shown, and the cells left around what matters.
const SMALLEST_CROP: [usize; 2] = [60, 20];
const MARGIN: usize = 4;
/// A block is judged by at most this many cells a side.
const SAMPLE: usize = 32;

struct Layout {
    blocks: Blocks,
    /// The columns that a block takes. With more than one there are rulers, and with one a frame.
    stride: usize,
    /// Whether a field's costs are written out.
    shows_costs: bool,
}

pub fn text(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let columns = output::width();
    let layout = Layout::new(scene, columns);
    let prices = Prices::among(scene.agent, layout.blocks.window.sample(1024));
    let glyphs = glyphs(scene, &layout, prices);
    let (window, margin) = (&layout.blocks.window, ruler_width(&layout.blocks.window));
    let spacing = Spacing::new(scene.grid, window, layout.stride, columns.saturating_sub(margin));
    if let Some(spacing) = &spacing {
        spacing.write(out, &glyphs, margin)?;
    } else if layout.stride > 1 {
        write_ruled(out, &layout, &glyphs)?;
    } else {
        write_framed(out, &layout, &glyphs)?;
    }
    write_legend(out, scene, &layout, &glyphs, prices, spacing.is_some())
}

/// Floors side by side, each under its number, in as many rows as the terminal's width calls for.
pub fn text_of_floors(out: &mut impl Write, floors: &[(i32, Scene)]) -> io::Result<()> {
    const GAP: usize = 3;
    const NARROWEST: usize = 30;
    let (columns, mut drawings, mut all) = (output::width(), Vec::new(), Vec::new());
    let share = columns / floors.len().clamp(1, (columns / NARROWEST).max(1));
    let room = if floors[0].1.grid.width() <= 2 * NARROWEST as u32 { columns } else { share } - GAP;
    let all_prices =
        floors.iter().map(|(_, it)| Prices::among(it.agent, Window::whole(it.grid).sample(1024)));
    let prices = all_prices.reduce(Prices::joined).expect("there is a floor");
    for (z, scene) in floors {
        let (layout, mut drawing) =
            (Layout::of(Window::whole(scene.grid), scene, room), Vec::new());
        let glyphs = glyphs(scene, &layout, prices);
        writeln!(drawing, "{}", styled(output::STRONG, &format!("floor {z}")))?;
        (if layout.stride > 1 { write_ruled } else { write_framed })(
            &mut drawing,
            &layout,
            &glyphs,
        )?;
        drawings.push(Vec::from_iter(String::from_utf8_lossy(&drawing).lines().map(String::from)));
        all.extend(glyphs);
    }
    let width_of = |line: &String| anstream::adapter::strip_str(line).to_string().width();
    let width = drawings.iter().flatten().map(width_of).max().unwrap_or(0) + GAP;
    for row in drawings.chunks(((columns + GAP) / width).max(1)) {
        for number in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let lines = row.iter().map(|lines| lines.get(number).cloned().unwrap_or_default());
            let padded = lines.map(|line| format!("{line}{}", " ".repeat(width - width_of(&line))));
            writeln!(out, "{}", String::from_iter(padded).trim_end())?;
        }
    }
    let scene = &floors[0].1;
    write_legend(
        out,
        scene,
        &Layout::of(Window::whole(scene.grid), scene, room),
        &all,
        prices,
        false,
    )
}

impl Layout {
    fn new(scene: &Scene, columns: usize) -> Self {
        Self::of(crop(scene, columns - 2), scene, columns)
    }

    fn of(window: Window, scene: &Scene, columns: usize) -> Self {
        let room = columns - 2;
        let (width, height) = (window.width(), window.height());
        if width > room || height > MOST_ROWS {
            // A character is twice as tall as it is wide.
            let scale = width.div_ceil(room).max(height.div_ceil(MOST_ROWS));
            let blocks = Blocks { window, size: [scale, 2 * scale] };
            return Self { blocks, stride: 1, shows_costs: false };
        }
        let fits = |stride: &usize| ruler_width(&window) + width * stride <= columns;
        let for_costs = scene.heat.and_then(|heat| {
            let costs = window.sample(usize::MAX).filter_map(|cell| (heat.cost)(cell));
            costs.map(|cost| glyph::label(cost).len() + 1).max().filter(fits)
        });
        let stride = for_costs.or(Some(2).filter(fits)).unwrap_or(1);
        Self { blocks: Blocks { window, size: [1, 1] }, stride, shows_costs: for_costs.is_some() }
    }

    fn is_scaled(&self) -> bool {
        self.blocks.size != [1, 1]
    }
}

/// The whole map if it fits, and otherwise the part where something happens.
fn crop(scene: &Scene, room: usize) -> Window {
    let whole = Window::whole(scene.grid);
    if whole.width() <= room && whole.height() <= MOST_ROWS {
        return whole;
    }
    // Once a path has picked its goal, the others need not be in view.
    let reaches_goal = scene.path.last().is_some_and(|end| scene.goals.contains(end));
    let goals = if reaches_goal { &[] } else { scene.goals };
    let extent = scene.heat.and_then(|heat| heat.extent.as_ref()).map(Window::corners);
    let marked = [scene.starts, goals, scene.path].into_iter().flatten().copied();
    let cells = marked.chain(scene.opened()).chain(extent.into_iter().flatten());
    let Some(action) = Window::around(cells) else { return whole };

    // A margin is not worth having to scale for.
    let padded = |length: usize, least: usize, most: usize| match length <= most {
        true => (length + 2 * MARGIN).max(least).min(most),
        false => length + length / 10,
    };
    let width = padded(action.width(), SMALLEST_CROP[0].max(action.height()), room);
    let height = padded(action.height(), SMALLEST_CROP[1].max(action.width() / 4), MOST_ROWS);
    action.grown_to(width, height, scene.grid)
}

/// A glyph for each block: the ground, and over it the marks.
fn glyphs(scene: &Scene, layout: &Layout, prices: Prices) -> Vec<Glyph> {
    let ground = |block: Window| {
        let heat = scene.heat.and_then(|heat| {
            let cost = block.sample(SAMPLE).find_map(|cell| (heat.cost)(cell))?;
            let band = heat.band(cost, BANDS);
            Some(if layout.shows_costs { Glyph::Cost(cost, band) } else { Glyph::Band(band) })
        });
        heat.unwrap_or_else(|| match layout.is_scaled() {
            true => block_glyph(scene, &block, prices),
            false => cell_glyph(scene, block.corners()[0], prices),
        })
    };
    let mut glyphs: Vec<Glyph> = layout.blocks.iter().map(ground).collect();
    let mut mark = |glyph, cells: &mut dyn Iterator<Item = Cell>| {
        cells.filter_map(|cell| layout.blocks.index(cell)).for_each(|index| glyphs[index] = glyph);
    };
    mark(Glyph::Link, &mut scene.grid.links().flat_map(|link| link.ends()));
    mark(Glyph::Open, &mut scene.opened());
    mark(Glyph::Closed, &mut scene.closed());
    let ends_of_links =
        Vec::from_iter(scene.links.iter().flat_map(|&to| [to - 1, to].map(|at| scene.path[at])));
    for (glyph, cells) in [
        (Glyph::Zone, scene.zones),
        (Glyph::Avoided, scene.avoided),
        (Glyph::Path, scene.path),
        (Glyph::Link, &ends_of_links),
        (Glyph::Link, scene.stairs),
        (Glyph::Waypoint, scene.waypoints),
        (Glyph::Goal, scene.goals),
        (Glyph::Start, scene.starts),
    ] {
        mark(glyph, &mut cells.iter().copied());
    }
    glyphs
}

fn cell_glyph(scene: &Scene, cell: Cell, prices: Prices) -> Glyph {
    let Some(cost) = scene.agent.cost(cell) else { return Glyph::Wall };
    let spelling = scene.grid.terrain(cell).filter(|terrain| terrain.usual_cost().is_none());
    let spelling = spelling.and_then(|terrain| terrain.name()?.parse::<char>().ok());
    match (spelling.filter(|character| character.width() == Some(1)), prices.share(cost)) {
        _ if !scene.agent.can_stand(cell) => Glyph::Tight,
        (Some(character), _) => Glyph::Spelled(character, cost),
        (None, 0.0) => Glyph::Floor,
        // Beside a cheaper road, plain floor is still plain.
        _ if cost == 1.0 && scene.grid.terrain(cell) == Some(Terrain::FLOOR) => Glyph::Floor,
        (None, ..=0.5) => Glyph::Dear,
        (None, _) => Glyph::Dearer,
    }
}

/// The more of a block is in the way, the darker. Dear terrain counts as up to half a wall.
fn block_glyph(scene: &Scene, block: &Window, prices: Prices) -> Glyph {
    let darkness = |cell| scene.agent.cost(cell).map_or(1.0, |cost| prices.share(cost) / 2.0);
    let (sum, count) = block
        .sample(SAMPLE)
        .fold((0.0, 0.0), |(sum, count), cell| (sum + darkness(cell), count + 1.0));
    match sum / count {
        ..0.05 => Glyph::Floor,
        ..0.35 => Glyph::Mixed(1),
        ..0.65 => Glyph::Mixed(2),
        ..0.95 => Glyph::Mixed(3),
        _ => Glyph::Wall,
    }
}

fn write_row(out: &mut impl Write, row: &[Glyph], stride: usize) -> io::Result<()> {
    for run in row.chunk_by(|a, b| a.style() == b.style()) {
        let text: String = run.iter().map(|glyph| glyph.text(stride)).collect();
        write!(out, "{}", styled(run[0].style(), &text))?;
    }
    Ok(())
}

fn write_framed(out: &mut impl Write, layout: &Layout, glyphs: &[Glyph]) -> io::Result<()> {
    let (edge, side) = ("─".repeat(layout.blocks.across()), styled(FAINT, "│"));
    writeln!(out, "{FAINT}╭{edge}╮{FAINT:#}")?;
    for row in glyphs.chunks(layout.blocks.across()) {
        write!(out, "{side}")?;
        write_row(out, row, 1)?;
        writeln!(out, "{side}")?;
    }
    writeln!(out, "{FAINT}╰{edge}╯{FAINT:#}")
}

/// The columns that the numbers of the rows take, with the gap after them.
fn ruler_width(window: &Window) -> usize {
    (window.rows.end - 1).to_string().len() + 1
}

fn write_ruled(out: &mut impl Write, layout: &Layout, glyphs: &[Glyph]) -> io::Result<()> {
    let (window, stride) = (&layout.blocks.window, layout.stride);
    let margin = ruler_width(window);
    let every = if (window.columns.end - 1).to_string().len() < stride { 1 } else { 5 };
    // A column's number ends above its marks.
    let mut ruler = String::new();
    for (index, x) in window.columns.clone().enumerate().filter(|(_, x)| x % every == 0) {
        let room = (margin + (index + 1) * stride - 1).saturating_sub(ruler.len());
        ruler += &format!("{x:>room$}");
    }
    writeln!(out, "{}", styled(FAINT, &ruler))?;
    for (y, row) in window.rows.clone().zip(glyphs.chunks(window.width())) {
        write!(out, "{FAINT}{y:>0$}{FAINT:#} ", margin - 1)?;
        write_row(out, row, stride)?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_legend(
    out: &mut impl Write,
    scene: &Scene,
    layout: &Layout,
    glyphs: &[Glyph],
    prices: Prices,
    is_spaced: bool,
) -> io::Result<()> {
    let (mut used, columns) = (glyphs.to_vec(), output::width());
    used.sort_by(|a, b| a.partial_cmp(b).expect("a cost is never NaN"));
    used.dedup();
    let mut entries: Vec<(Option<Glyph>, String)> = used
        .into_iter()
        .filter_map(|glyph| Some((Some(glyph), glyph.meaning(prices, scene.heat)?)))
        .collect();
    let Blocks { window, size: [across, down] } = &layout.blocks;
    if !is_spaced && (scene.grid.hex().is_some() || scene.grid.barred_steps().next().is_some()) {
        entries.push((None, "too large to show hexagons or barriers; --image does".into()));
    }
    if layout.is_scaled() {
        entries.push((None, format!("scale 1:{across}×{down}")));
    }
    if *window != Window::whole(scene.grid) {
        let [first, last] = window.corners();
        entries.extend([(None, format!("x {}-{}", first.x, last.x))]);
        entries.extend([(None, format!("y {}-{}", first.y, last.y))]);
    }

    let mut column = 0;
    for (glyph, meaning) in entries {
        let width = meaning.width() + if glyph.is_some() { 2 } else { 0 };
        let gap = match column {
            0 => "",
            _ if column + 2 + width > columns => "\n",
            _ => "  ",
        };
        column = if gap == "  " { column + 2 + width } else { width };
        let is_hex_wall = glyph == Some(Glyph::Wall) && is_spaced && scene.grid.hex().is_some();
        let key = glyph
            .map(|it| styled(it.style(), &if is_hex_wall { "⬢".into() } else { it.text(1) }) + " ");
        write!(out, "{gap}{}{}", key.unwrap_or_default(), styled(FAINT, &meaning))?;
    }
    writeln!(out)
}

fn styled(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}
