//! Labels that a program made up by counting.

/// Whether these count up from 0 or 1 behind a common prefix, as `0 1 2` and `V1 V2` do, or run
/// through the alphabet from `A`.
pub(crate) fn is_series<'a>(labels: impl IntoIterator<Item = &'a str>) -> bool {
    let mut places = labels.into_iter().map(place);
    let Some(Some((prefix, first @ (0 | 1)))) = places.next() else { return false };
    places.zip(first + 1..).all(|(place, expected)| place == Some((prefix, expected)))
}

/// The prefix and the number of a label. Letters alone count as a spreadsheet's columns do.
fn place(label: &str) -> Option<(Option<&str>, u32)> {
    let prefix = label.trim_end_matches(|character: char| character.is_ascii_digit());
    if let Ok(number) = label[prefix.len()..].parse() {
        let is_word = prefix.is_empty() || prefix.starts_with(char::is_alphabetic);
        return is_word.then_some((Some(prefix), number));
    }
    let digit = |letter: char| letter.to_digit(36)?.checked_sub(9);
    let column = label
        .chars()
        .try_fold(0_u32, |sum, letter| sum.checked_mul(26)?.checked_add(digit(letter)?));
    column.filter(|&column| column > 0).map(|column| (None, column))
}
