//! Telling the format of a text from its content.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use super::art::Art;
use super::costs::looks_like_cost;
use super::{picture, ros, words};
use crate::grid::Format;
use crate::npy::is_npy;
use crate::text::{Row, Separator, Table, is_xml_of, lines, parse_number};

/// How many lines from the top decide.
const SAMPLE: usize = 64;

fn top_lines(text: &str) -> Vec<&str> {
    let lines = lines(text).map(|(_, line)| line.trim_start());
    lines.filter(|line| !line.is_empty()).take(SAMPLE).collect()
}

pub(super) fn is_tiff(bytes: &[u8]) -> bool {
    [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|signature| bytes.starts_with(*signature))
}

/// The format of a file that is no text.
pub(super) fn binary_format(bytes: &[u8]) -> Option<Format> {
    let formats = [
        (picture::is_picture(bytes), Format::Image),
        (is_tiff(bytes), Format::GeoTiff),
        (is_npy(bytes), Format::Npy),
    ];
    formats.into_iter().find_map(|(is_it, format)| is_it.then_some(format))
}

/// Whose file an object in JSON is, by the keys at its top.
fn format_of_object(text: &str) -> Format {
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
    // One that is cut off should still get its own reader's message.
    let has = |key: &str| {
        if keys.is_empty() { text.contains(&format!("\"{key}\"")) } else { keys.contains_key(key) }
    };
    match () {
        _ if has("format") && has("cells") => Format::Json,
        _ if has("__header__") || has("jsonVersion") || has("layerInstances") => Format::Ldtk,
        _ if has("tilewidth") => Format::Tiled,
        _ => Format::Json,
    }
}

/// The format of a text that has brackets or keys to show it. Any other is bare rows.
pub(super) fn declared_format(text: &str) -> Option<Format> {
    let top = top_lines(text);
    let count_keys = |keys: &[&str], is_value: fn(&str) -> bool| {
        let has_key = |line: &&&str| {
            let (key, value) = line.split_once([' ', '\t', ',', ';']).unwrap_or((line, ""));
            keys.iter().any(|wanted| key.eq_ignore_ascii_case(wanted)) && is_value(value.trim())
        };
        top.iter().take(6).filter(has_key).count()
    };
    let is_ros_key = |line: &&&str| {
        line.split_once(':').is_some_and(|(key, _)| ros::KEYS.contains(&key.trim_end()))
    };
    let mut opening = text.chars().filter(|character| !character.is_whitespace());

    let opening = (opening.next(), opening.next());

    if let (Some('['), Some('[' | ']')) = opening {
        Some(Format::Json)
    } else if let (Some('{'), Some('"' | '}')) = opening {
        Some(format_of_object(text))
    } else if is_xml_of(text, "map") || is_xml_of(text, "tileset") {
        Some(Format::Tiled)
    } else if count_keys(&["type"], |value| value.eq_ignore_ascii_case("octile")) > 0
        || count_keys(&["height", "width", "map"], |value| !value.contains(' ')) >= 3
    {
        Some(Format::MovingAi)
    } else if count_keys(&["ncols", "nrows", "cellsize", "xllcorner"], |_| true) >= 2 {
        Some(Format::Esri)
    } else if top.iter().filter(is_ros_key).count() >= 2 {
        Some(Format::Ros)
    } else {
        None
    }
}

/// Lets the top lines vote. Later ones count for more, since a title may hold anything.
pub(super) fn format_of_rows(text: &str) -> Format {
    let top = &top_lines(text);
    let separator = Separator::detect(text);
    let (mut words, mut table, mut art) = (0, 0, 0);
    let mut rows_of_costs = 0;
    for (rank, line) in (1_usize..).zip(top) {
        let Some(row) = Table::with_separator(line, separator).peek() else { continue };
        let is_all_costs = (0..row.len()).all(|column| looks_like_cost(&row, column));
        rows_of_costs += usize::from(is_all_costs && row.len() > 1);
        // As art, a table's row that was cut after its first cost would be filled up with floor.
        let is_cut_short = is_all_costs && (rows_of_costs > 1 || line.ends_with([',', ';']));
        let votes = if is_half(&row, |column| words::tile(row.get(column)).is_some()) {
            &mut words
        } else if row.len() > 1 && row.fields().all(|field| field == "#") {
            continue;
        } else if line.contains("##") && !line.contains(char::is_lowercase) {
            // Between such walls, digits and spaces are terrain and floor.
            return Format::Ascii;
        } else if (row.len() > 1 || is_cut_short)
            && row.fields().any(|field| parse_number(field, true).is_some())
            && is_half(&row, |column| looks_like_cost(&row, column))
        {
            &mut table
        } else {
            &mut art
        };
        *votes += rank * rank;
    }
    if words > 0 && words >= table.max(art) {
        Format::Words
    } else if is_column_of_costs(top)
        || (table > art && !Art::of(text).is_ok_and(|art| art.is_separated_but_no_table()))
    {
        Format::Table
    } else {
        Format::Ascii
    }
}

fn is_half(row: &Row<'_>, test: impl Fn(usize) -> bool) -> bool {
    2 * (0..row.len()).filter(|&column| test(column)).count() >= row.len()
}

/// A table of one column has no separator. It is told from art by numbers that art cannot hold.
fn is_column_of_costs(top: &[&str]) -> bool {
    let is_digit = |character: char| character.is_ascii_digit() || character == '#';
    let cannot_be_art = |line: &&str| {
        !line.chars().all(|character| is_digit(character) || character == '.')
            || (line.contains('.') && top.iter().any(|other| other.len() != line.len()))
    };
    top.iter().all(|line| *line == "#" || parse_number(line, false).is_some())
        && top.iter().any(cannot_be_art)
}
