//! Telling which character separates the fields of a table.

use super::lines;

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
        let mut votes = [0; Self::ALL.len()];
        let sample = lines(text).filter(|(_, line)| !line.is_empty()).take(SAMPLE);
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
        Self::ALL.into_iter().find(|&separator| seen[separator as usize])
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
