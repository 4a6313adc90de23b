//! Numbers as people read them.

use std::time::Duration;

/// A cost to six figures, with no trailing zeros: `58`, `4.82843`, `104857.25`.
pub fn cost(value: f64) -> String {
    rounded(value, 6)
}

/// A cost to three figures, for tables: `58`, `4.83`, `0.00125`.
pub fn brief(value: f64) -> String {
    rounded(value, 3)
}

/// At least `figures` significant figures, and at least two decimals where they are not zero.
fn rounded(value: f64, figures: i32) -> String {
    if value == 0.0 || !value.is_finite() {
        return (value + 0.0).to_string();
    }
    let magnitude = value.abs().log10().floor() as i32;
    if !(-9..18).contains(&magnitude) {
        return format!("{value:.3e}");
    }
    let decimals = (figures - 1 - magnitude).max(2) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A count in groups of three digits: `1,048,576`.
pub fn count(value: u64) -> String {
    indicatif::HumanCount(value).to_string()
}

/// A count and its noun: `1 step`, `2 steps`.
pub fn counted(value: u64, one: &str, many: &str) -> String {
    format!("{} {}", count(value), if value == 1 { one } else { many })
}

/// A time to three figures: `41.5 µs`, `1.20 s`.
pub fn time(duration: Duration) -> String {
    let (value, unit) = match duration.as_secs_f64() {
        seconds if seconds < 1e-3 => (seconds * 1e6, "µs"),
        seconds if seconds < 1.0 => (seconds * 1e3, "ms"),
        seconds => (seconds, "s"),
    };
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_have_no_noise() {
        let cases = [
            (100.0, "100"),
            (0.1 + 0.2, "0.3"),
            (57.999_999_999_9, "58"),
            (2.0 + 8f64.sqrt(), "4.82843"),
            (104_857.25, "104857.25"),
            (0.000_012_5, "0.0000125"),
            (-0.0, "0"),
            (1e300, "1.000e300"),
        ];
        for (value, text) in cases {
            assert_eq!(cost(value), text);
        }
    }

    #[test]
    fn times_have_three_figures() {
        assert_eq!(time(Duration::from_nanos(41_520)), "41.5 µs");
        assert_eq!(time(Duration::from_millis(1200)), "1.20 s");
        assert_eq!(time(Duration::from_millis(250)), "250 ms");
    }
}
