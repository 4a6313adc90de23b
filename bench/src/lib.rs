//! What the benchmarks share: finding the public files, timing, and averaging.

pub mod grid_maps;
pub mod heap;

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

/// What a benchmark's `main` returns. A wrong answer is an error.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// How often each measurement is taken; the median counts.
pub const RUNS: usize = 3;

/// The folder of public test files, which `WAYSTAR_DATA` names.
pub fn data_folder() -> Result<PathBuf> {
    let folder = std::env::var_os("WAYSTAR_DATA");
    Ok(folder.ok_or("set WAYSTAR_DATA to the folder of test files; see docs/benchmarks.md")?.into())
}

/// Whether the command line asks for this case: no arguments ask for all, a word for those that
/// hold it.
pub fn is_selected(name: &str) -> bool {
    let words: Vec<String> = std::env::args().skip(1).collect();
    words.is_empty() || words.iter().any(|word| name.contains(word))
}

/// Runs `work` once, and gives its result and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    let result = work();
    (result, started.elapsed().as_secs_f64())
}

/// The time that a peer prints when it is given `arguments`. An environment variable names its
/// program; NaN if it names none.
pub fn time_peer(variable: &str, arguments: &[&OsStr]) -> Result<f64> {
    let Some(program) = std::env::var_os(variable) else { return Ok(f64::NAN) };
    let output = Command::new(program).args(arguments).output()?;
    if !output.status.success() {
        return Err(format!("{variable}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// Fails unless both are the same cost, or both say that there is no path.
pub fn check_cost(cost: Option<f64>, expected: Option<f64>) -> Result {
    match (cost, expected) {
        (None, None) => Ok(()),
        (Some(cost), Some(expected)) if (cost - expected).abs() <= 2e-6 * expected => Ok(()),
        _ => Err(format!("a cost is {cost:?}, and not {expected:?}").into()),
    }
}

/// The middle one of some values.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Takes a measurement [`RUNS`] times in a row, and gives the median.
pub fn median_of(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    Ok(median((0..RUNS).map(|_| measure()).collect::<Result<_>>()?))
}

/// Takes some measurements [`RUNS`] times, and gives the median of each.
pub fn medians<const N: usize>(measure: impl Fn() -> Result<[f64; N]>) -> Result<[f64; N]> {
    let runs = (0..RUNS).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|column| median(runs.iter().map(|run| run[column]).collect())))
}

/// The average of some ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
