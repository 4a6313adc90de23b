//! Telling which character separates the fields of a table.

use super::{lines, parse_number};

/// How many lines from the top decide.
const SAMPLE: usize = 64;

/// What stands between two fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Tab,
    Semicolon,
    Comma,
    /// Any run of spaces and tabs.
    Spaces,
}

impl Separator {
    /// In the order in which they win a line: a field between tabs may hold a semicolon, one
    /// between semicolons a decimal comma, and any of them a space.
    pub(super) const ALL: [Self; 4] = [Self::Tab, Self::Semicolon, Self::Comma, Self::Spaces];

    /// Lets the top lines vote. Later ones count for more, since a title may hold anything.
    pub(crate) fn detect(text: &str) -> Self {
        Self::detect_without(text, |_| false)
    }

    /// As [`detect`](Self::detect), but comments have no vote.
    pub(crate) fn detect_without(text: &str, is_comment: fn(&str) -> bool) -> Self {
        let mut votes = [0; Self::ALL.len()];
        let sample =
            lines(text).filter(|(_, line)| !line.is_empty() && !is_comment(line)).take(SAMPLE);
        for (rank, (_, line)) in (1_usize..).zip(sample) {
            if let Some(separator) = Self::of_line(line) {
                votes[separator as usize] += rank * rank;
            }
        }
        Self::ALL
            .into_iter()
            .max_by_key(|&separator| votes[separator as usize])
            .unwrap_or(Self::Spaces)
    }

    fn of_line(line: &str) -> Option<Self> {
        let mut seen = [false; Self::ALL.len()];
        let (mut in_quotes, mut previous) = (false, 0);
        for byte in line.trim_start().bytes() {
            match byte {
                b'"' => in_quotes = !in_quotes,
                _ if in_quotes => {}
                // After a comma or a semicolon, tabs only line the columns up.
                b'\t' if matches!(previous, b',' | b';') => continue,
                b'\t' => seen[Self::Tab as usize] = true,
                b';' => seen[Self::Semicolon as usize] = true,
                b',' => seen[Self::Comma as usize] = true,
                b' ' => seen[Self::Spaces as usize] = true,
                _ => {}
            }
            previous = byte;
        }
        if seen[Self::Spaces as usize] && has_decimal_commas(line) {
            seen[Self::Comma as usize] = false;
        }
        Self::ALL.into_iter().find(|&separator| seen[separator as usize])
    }

    /// What follows a line's first field and the separator behind it.
    pub(crate) fn after_first_field(self, line: &str) -> &str {
        let line = line.trim_start_matches(|gap| gap == ' ' || (gap == '\t' && self != Self::Tab));
        let mut in_quotes = false;
        let end = line.bytes().position(|byte| {
            in_quotes ^= byte == b'"' && line.starts_with('"');
            !in_quotes && self.bytes().contains(&byte)
        });
        end.map_or("", |end| line[end + 1..].trim_start_matches(' '))
    }

    /// The bytes that end a field; the same one twice where there is only one.
    pub(super) fn bytes(self) -> [u8; 2] {
        match self {
            Self::Tab => [b'\t'; 2],
            Self::Semicolon => [b';'; 2],
            Self::Comma => [b','; 2],
            Self::Spaces => [b' ', b'\t'],
        }
    }
}

/// Whether every comma stands inside a number between spaces, as in `1,5 2,5` or `a b 1,5`. Split
/// at its commas, such a line would be misread, or refused for the wrong reason.
fn has_decimal_commas(line: &str) -> bool {
    let is_number = |word: &str| {
        !word.starts_with(',') && !word.ends_with(',') && parse_number(word, true).is_some()
    };
    let words = || line.split_whitespace();
    words().filter(|word| word.contains(',')).all(is_number)
        && (words().nth(2).is_some() || words().all(|word| word == "#" || is_number(word)))
}
