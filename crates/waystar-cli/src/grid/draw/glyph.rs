//! What a place on the map looks like as text. Every glyph can be told without its colour.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::{Heat, Prices};
use crate::numbers;
use crate::output::FAINT;

/// The digits that stand for a field's costs where the costs themselves do not fit.
pub const BANDS: u8 = 10;

/// The order is that of the legend.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Glyph {
    Start,
    Goal,
    Path,
    Waypoint,
    Open,
    Closed,
    Avoided,
    Zone,
    Link,
    /// A field's cost, and its band.
    Cost(f64, u8),
    Band(u8),
    Wall,
    /// Floor that a sized agent does not fit on.
    Tight,
    /// Dearer terrain: the lower half of the range of prices, and the upper.
    Dear,
    Dearer,
    /// A terrain that the map spells with this character, and its cost.
    Spelled(char, f64),
    /// A block of cells, from 1 for a little that is in the way to 3 for much.
    Mixed(u8),
    Floor,
}

impl Glyph {
    /// Its text, `width` columns wide.
    pub fn text(self, width: usize) -> String {
        let filled = |fill: char| fill.to_string().repeat(width);
        let mark = match self {
            Self::Wall => return filled('█'),
            Self::Dear | Self::Mixed(1) => return filled('░'),
            Self::Dearer | Self::Mixed(2) => return filled('▒'),
            Self::Mixed(_) => return filled('▓'),
            Self::Cost(cost, _) => return format!("{:>1$} ", label(cost), width - 1),
            Self::Start => 'S',
            Self::Goal => 'G',
            Self::Path => '●',
            Self::Waypoint => '◆',
            Self::Open => 'o',
            Self::Closed => 'x',
            Self::Avoided => '@',
            Self::Zone => '!',
            Self::Link => '◎',
            Self::Tight => ':',
            Self::Band(band) => char::from(b'0' + band),
            Self::Spelled(character, _) => character,
            Self::Floor if width == 1 => ' ',
            Self::Floor => '·',
        };
        if width == 1 { mark.into() } else { format!("{mark:>0$} ", width - 1) }
    }

    pub fn style(self) -> Style {
        // The terminal's 256 colours run from yellow to purple as a heat map's do.
        const HEAT: [u8; BANDS as usize] = [220, 214, 208, 202, 203, 197, 162, 163, 127, 93];
        match self {
            Self::Start | Self::Waypoint => AnsiColor::BrightBlue.on_default().bold(),
            Self::Goal => AnsiColor::BrightRed.on_default().bold(),
            Self::Path => Ansi256Color(208).on_default(),
            Self::Open => AnsiColor::Yellow.on_default(),
            Self::Closed => AnsiColor::Cyan.on_default(),
            Self::Avoided | Self::Zone | Self::Link => AnsiColor::Magenta.on_default().bold(),
            Self::Cost(_, band) | Self::Band(band) => {
                Ansi256Color(HEAT[usize::from(band)]).on_default()
            }
            Self::Dear | Self::Dearer | Self::Spelled(..) => AnsiColor::Green.on_default(),
            Self::Wall | Self::Mixed(_) => Ansi256Color(244).on_default(),
            Self::Tight | Self::Floor => FAINT,
        }
    }

    /// What the legend says of it, if anything.
    pub fn meaning(self, prices: Prices, heat: Option<&Heat>) -> Option<String> {
        let up_to = |cost: f64| format!("costs up to {}", numbers::brief(cost));
        Some(match self {
            Self::Start => "start".into(),
            Self::Goal => "goal".into(),
            Self::Path => "path".into(),
            Self::Waypoint => "waypoint".into(),
            Self::Open => "open".into(),
            Self::Closed => "closed".into(),
            Self::Avoided => "avoided".into(),
            Self::Zone => "zone".into(),
            Self::Link => "link".into(),
            Self::Wall => "wall".into(),
            Self::Tight => "too tight".into(),
            Self::Dear => up_to(prices.cheapest.sqrt() * prices.dearest.sqrt()),
            Self::Dearer => up_to(prices.dearest),
            Self::Spelled(_, cost) => format!("costs {}", numbers::brief(cost)),
            Self::Band(band) if band == 0 || band == BANDS - 1 => {
                let Heat { least, dearest, .. } = *heat?;
                up_to(least + (dearest - least) * f64::from(band + 1) / f64::from(BANDS))
            }
            Self::Band(_) | Self::Cost(..) | Self::Mixed(_) | Self::Floor => return None,
        })
    }
}

/// A field's cost as a table shows it.
pub fn label(cost: f64) -> String {
    match cost {
        ..0.0 => format!("-{}", label(-cost)),
        1.0..1e9 if cost.fract() != 0.0 => format!("{cost:.1}"),
        _ => numbers::brief(cost),
    }
}
