//! Results as bytes, for pickles.
//!
//! After a version byte, each result is three names (status, reason, algorithm), `optimal`, the
//! cost, `expanded`, the path, and the waypoints with their cost. Numbers are little-endian.
//! Version 2 adds whether it was snapped, its links, and the cells that lie no step from the last.
//! The checksum is around these bytes, in `_pickles.py`.

use std::str::FromStr;

use waystar::grid::Cell;
use waystar_request::Verdict;
use waystar_request::grid::{Answer, Smoothed};

use super::steps::{Compact, LEAP, Steps};
use crate::errors::{Failure, Result, invalid};
use crate::outcome::fields;

const VERSION: u8 = 2;

pub fn damaged() -> Failure {
    invalid("this pickle of a result is damaged")
}

pub fn pack(answers: &[Compact]) -> Vec<u8> {
    let is_plain = |Compact { rest, steps }: &Compact| {
        !rest.snapped && rest.links.is_empty() && steps.landings.is_empty()
    };
    let version = if answers.iter().all(is_plain) { 1 } else { VERSION };
    let mut bytes = vec![version];
    let cell = |cell: &Cell| [cell.x as u16, cell.y as u16].map(u16::to_le_bytes);
    for Compact { rest: Answer { verdict, links, snapped, smoothed, .. }, steps } in answers {
        let (status, reason, cost, optimal, algorithm, expanded) = fields(*verdict);
        for name in [status, reason.unwrap_or_default(), algorithm] {
            bytes.push(name.len() as u8);
            bytes.extend(name.bytes());
        }
        bytes.push(optimal.into());
        bytes.extend(cost.unwrap_or(f64::NAN).to_le_bytes());
        bytes.extend(expanded.to_le_bytes());

        bytes.extend((steps.len() as u32).to_le_bytes());
        bytes.extend(steps.first.iter().flat_map(cell).flatten());
        bytes.extend(&steps.bytes);
        if version > 1 {
            bytes.extend(steps.landings.iter().flat_map(cell).flatten());
            bytes.push((*snapped).into());
            bytes.extend(
                [links.len()].iter().chain(links).flat_map(|&number| (number as u32).to_le_bytes()),
            );
        }

        bytes.extend(
            smoothed.as_ref().map_or(0, |lines| lines.waypoints.len() as u32).to_le_bytes(),
        );
        if let Some(Smoothed { waypoints, cost }) = smoothed.as_deref() {
            bytes.extend(waypoints.iter().flat_map(cell).flatten());
            bytes.extend(cost.to_le_bytes());
        }
    }
    bytes
}

pub fn unpack(bytes: &[u8]) -> Result<Vec<Compact>> {
    let mut reader = Reader(bytes);
    let [version] = reader.array().ok_or_else(damaged)?;
    if !(1..=VERSION).contains(&version) {
        return Err(invalid(format!(
            "this pickle has version {version}; upgrade waystar to read it"
        )));
    }
    std::iter::from_fn(|| {
        (!reader.0.is_empty()).then(|| reader.answer(version).ok_or_else(damaged))
    })
    .collect()
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    /// The outer `None` is damage, and the inner one an empty name.
    fn name<T: FromStr>(&mut self) -> Option<Option<T>> {
        let [length] = self.array()?;
        let name = str::from_utf8(self.0.split_off(..usize::from(length))?).ok()?;
        if name.is_empty() { Some(None) } else { name.parse().ok().map(Some) }
    }

    fn cell(&mut self) -> Option<Cell> {
        let [x, y] = [self.array()?, self.array()?].map(u16::from_le_bytes);
        Some(Cell::new(x.into(), y.into()))
    }

    fn steps(&mut self) -> Option<Steps> {
        let Some(count) = (u32::from_le_bytes(self.array()?) as usize).checked_sub(1) else {
            return Some(Steps::default());
        };
        let (first, bytes) = (self.cell()?, self.0.split_off(..count)?);
        let landings = bytes.iter().filter(|&&byte| byte == LEAP).map(|_| self.cell());
        Some(Steps {
            first: Some(first),
            bytes: bytes.into(),
            landings: landings.collect::<Option<_>>()?,
        })
    }

    fn answer(&mut self, version: u8) -> Option<Compact> {
        let verdict = Verdict {
            status: self.name()??,
            reason: self.name()?,
            algorithm: self.name()??,
            optimal: self.array()? != [0],
            cost: Some(f64::from_le_bytes(self.array()?)).filter(|cost| !cost.is_nan()),
            expanded: u64::from_le_bytes(self.array()?),
        };
        let steps = self.steps()?;
        let (mut snapped, mut links) = (false, Box::default());
        if version > 1 {
            snapped = self.array()? != [0];
            let count = u32::from_le_bytes(self.array()?);
            let index = |_| {
                Some(u32::from_le_bytes(self.array()?) as usize)
                    .filter(|it| (1..steps.len()).contains(it))
            };
            links = (0..count).map(index).collect::<Option<_>>()?;
        }
        let smoothed = match u32::from_le_bytes(self.array()?) {
            0 => None,
            count => {
                let waypoints = (0..count).map(|_| self.cell()).collect::<Option<_>>()?;
                Some(Box::new(Smoothed { waypoints, cost: f64::from_le_bytes(self.array()?) }))
            }
        };
        let rest = Answer { verdict, path: Vec::new(), links, snapped, smoothed, trace: None };
        Some(Compact { rest, steps })
    }
}
