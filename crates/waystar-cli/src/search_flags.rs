//! The flags that say how to search, shared by grids, graphs and puzzles.

use std::marker::PhantomData;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use waystar::{Algorithm, Error, ErrorKind, Heuristic, Options, TieBreak};
use waystar_request::With;

use crate::failure::Failure;

/// What a family of commands offers of the shared flags.
pub trait Domain {
    const ALGORITHMS: &'static [Algorithm];
    const HEURISTICS: &'static [Heuristic];
    /// Whether it has a use for a limit on memory, so that `--max-memory` belongs in the help.
    const LIMITS_MEMORY: bool = false;
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchFlags<D: Domain> {
    /// How to search; auto is the fastest engine that is exact
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = one_of(D::ALGORITHMS, Algorithm::name))]
    pub algorithm: Algorithm,

    /// The estimate of the cost that remains; auto never overestimates
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = one_of(D::HEURISTICS, Heuristic::name))]
    pub heuristic: Heuristic,

    /// Order by g + W·h: above 1 faster, and at most W times the cheapest cost
    #[arg(long, value_name = "W", value_parser = not_negative, allow_negative_numbers = true)]
    pub heuristic_weight: Option<f64>,

    /// Which of equal f goes first: the largest g (the default), or first in, first out
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = one_of(TieBreak::ALL, TieBreak::name))]
    pub tie_break: Option<TieBreak>,

    /// Stop after N expansions
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub max_expansions: Option<u64>,

    /// Look no further than this cost
    #[arg(long, value_name = "C", value_parser = cost_limit, allow_negative_numbers = true)]
    pub max_cost: Option<f64>,

    /// Stop when the search holds this much, such as 500MB [default: 2GiB]
    #[arg(long, value_name = "SIZE", value_parser = size, hide = !D::LIMITS_MEMORY)]
    pub max_memory: Option<u64>,

    #[arg(skip)]
    domain: PhantomData<fn() -> D>,
}

impl<D: Domain> SearchFlags<D> {
    pub fn options(&self) -> Options {
        Options::new()
            .algorithm(self.algorithm)
            .heuristic(self.heuristic)
            .with(self.heuristic_weight, Options::heuristic_weight)
            .with(self.tie_break, Options::tie_break)
            .with(self.max_expansions, Options::max_expansions)
            .with(self.max_cost, Options::max_cost)
            .with(self.max_memory, Options::max_memory)
    }

    /// Which of these flags may have made a path dearer than it need be, as a sentence.
    pub fn caveat(&self) -> Option<String> {
        let cause = match (self.algorithm, self.heuristic, self.heuristic_weight) {
            (Algorithm::Bfs, ..) => "bfs counts steps, whatever they cost".to_owned(),
            (Algorithm::Greedy, ..) => "greedy ignores the cost so far".to_owned(),
            (_, Heuristic::Auto, Some(weight)) if weight > 1.0 => {
                format!("it costs at most {weight} times as much")
            }
            (_, _, Some(weight)) if weight > 1.0 => {
                format!("the heuristic has the weight {weight}")
            }
            (_, Heuristic::Auto, _) => return None,
            (_, heuristic, _) => format!("{heuristic} can overestimate here"),
        };
        Some(format!("This path may not be the cheapest: {cause}."))
    }

    /// An error from a search, with the remedy if one of these flags brought it about.
    pub fn explain(&self, error: impl Into<waystar_request::Error>) -> Failure {
        let error = match error.into() {
            waystar_request::Error::Library(error) => error,
            other => return other.into(),
        };
        let flag = match (self.algorithm, self.heuristic) {
            _ if error.kind() != ErrorKind::Unsupported => return error.into(),
            (Algorithm::Auto, Heuristic::Auto) => return error.into(),
            (Algorithm::Auto, heuristic) => format!("--heuristic {heuristic}"),
            (algorithm, Heuristic::Auto) => format!("--algorithm {algorithm}"),
            (algorithm, heuristic) => format!("--algorithm {algorithm} --heuristic {heuristic}"),
        };
        Failure::from(error).remedy(format!("leave out {flag}, and Waystar picks what fits"))
    }
}

/// The flag of commands that answer many queries.
#[derive(Args)]
pub struct WarmFlags {
    /// Build no landmarks first; otherwise they are built where they pay, within --max-memory
    #[arg(long)]
    no_warm_up: bool,
}

impl WarmFlags {
    /// How many of the queries to warm up for.
    pub fn queries(&self, count: usize) -> usize {
        if self.no_warm_up { 0 } else { count }
    }
}

/// Reads one of the library's named choices, and lists them in the help.
pub fn one_of<T>(choices: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.iter().copied().map(name)).try_map(|text| text.parse::<T>())
}

/// Two numbers with a comma between them.
pub fn pair(text: &str) -> Result<[f64; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let pair =
        text.split_once(',').and_then(|(first, second)| Some([number(first)?, number(second)?]));
    pair.ok_or("expected two numbers, such as 3,4")
}

pub fn not_negative(text: &str) -> Result<f64, &'static str> {
    let number = cost_limit(text)?;
    if number.is_finite() { Ok(number) } else { Err("expected a finite number") }
}

pub fn cost_limit(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|number| *number >= 0.0).ok_or("expected a number, 0 or more")
}

/// Reads a number of bytes such as `4096`, `500MB` or `1.5 GiB`.
pub fn size(text: &str) -> Result<u64, &'static str> {
    let size = text.trim().parse::<bytesize::ByteSize>();
    size.map(|size| size.as_u64()).or(Err("expected a size such as 500MB or 2GiB"))
}

#[cfg(test)]
mod tests {
    use super::size;

    #[test]
    fn sizes_are_decimal_or_binary() {
        assert_eq!(size("4096"), Ok(4096));
        assert_eq!(size("500MB"), Ok(500_000_000));
        assert_eq!(size("1.5 gib"), Ok(3 << 29));
        assert_eq!(size("64k"), Ok(64_000));
        for bad in ["", "MB", "-1MB", "5 parsecs", "inf"] {
            assert!(size(bad).is_err(), "{bad}");
        }
    }
}
