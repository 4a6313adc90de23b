//! Telling the format of a text from its content.

use super::art::Art;
use super::costs::looks_like_cost;
use super::{ros, words};
use crate::grid::Format;
use crate::text::{Row, Separator, Table, lines, parse_number};

/// How many lines from the top decide.
const SAMPLE: usize = 64;

fn top_lines(text: &str) -> Vec<&str> {
    let lines = lines(text).map(|(_, line)| line.trim_start());
    lines.filter(|line| !line.is_empty()).take(SAMPLE).collect()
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

    if let (Some('['), Some('[' | ']')) | (Some('{'), Some('"' | '}')) =
        (opening.next(), opening.next())
    {
        Some(Format::Json)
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
