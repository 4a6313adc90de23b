//! Results as bytes, for pickles: a byte a step, since a cluster may send a million paths.
//!
//! After a version byte, each result is three names (status, reason, algorithm), `optimal`, the
//! cost, `expanded`, the path, and the waypoints with their cost. Numbers are little-endian.
//! Version 2 adds whether it was snapped, its links, and the cells that lie no step from the last.
//! The checksum is around these bytes, in `_pickles.py`.

use std::str::FromStr;

use waystar::grid::Cell;
use waystar_request::Verdict;
use waystar_request::grid::{Answer, Smoothed};

use crate::errors::{Failure, Result, invalid};
use crate::outcome::fields;

const VERSION: u8 = 2;
/// In place of a step: the cell is listed apart.
const LEAP: u8 = u8::MAX;

pub fn damaged() -> Failure {
    invalid("this pickle of a result is damaged")
}

fn step(pair: &[Cell]) -> u8 {
    match [pair[1].x - pair[0].x + 1, pair[1].y - pair[0].y + 1] {
        [across @ 0..3, down @ 0..3] => (down * 4 + across) as u8,
        _ => LEAP,
    }
}

pub fn pack(answers: &[Answer]) -> Vec<u8> {
    let is_plain = |it: &Answer| {
        !it.snapped && it.links.is_empty() && it.path.windows(2).all(|two| step(two) != LEAP)
    };
    let version = if answers.iter().all(is_plain) { 1 } else { VERSION };
    let mut bytes = vec![version];
    let cell = |cell: &Cell| [cell.x as u16, cell.y as u16].map(u16::to_le_bytes);
    for Answer { verdict, path, links, snapped, smoothed, .. } in answers {
        let (status, reason, cost, optimal, algorithm, expanded) = fields(*verdict);
        for name in [status, reason.unwrap_or_default(), algorithm] {
            bytes.push(name.len() as u8);
            bytes.extend(name.bytes());
        }
        bytes.push(optimal.into());
        bytes.extend(cost.unwrap_or(f64::NAN).to_le_bytes());
        bytes.extend(expanded.to_le_bytes());

        bytes.extend((path.len() as u32).to_le_bytes());
        bytes.extend(path.iter().take(1).flat_map(cell).flatten());
        bytes.extend(path.windows(2).map(step));
        if version > 1 {
            bytes.extend(
                path.windows(2)
                    .filter(|two| step(two) == LEAP)
                    .flat_map(|two| cell(&two[1]))
                    .flatten(),
            );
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

pub fn unpack(bytes: &[u8]) -> Result<Vec<Answer>> {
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

    fn answer(&mut self, version: u8) -> Option<Answer> {
        let verdict = Verdict {
            status: self.name()??,
            reason: self.name()?,
            algorithm: self.name()??,
            optimal: self.array()? != [0],
            cost: Some(f64::from_le_bytes(self.array()?)).filter(|cost| !cost.is_nan()),
            expanded: u64::from_le_bytes(self.array()?),
        };
        let mut path = Vec::new();
        if let Some(steps) = (u32::from_le_bytes(self.array()?) as usize).checked_sub(1) {
            let (mut cell, steps) = (self.cell()?, self.0.split_off(..steps)?);
            path.reserve_exact(steps.len() + 1);
            path.push(cell);
            for &step in steps {
                let [across, down] = [step % 4, step / 4].map(|part| i32::from(part) - 1);
                let next = Cell::new(cell.x.wrapping_add(across), cell.y.wrapping_add(down));
                cell = if step == LEAP { self.cell()? } else { next };
                path.push(cell);
            }
        }
        let (mut snapped, mut links) = (false, Box::default());
        if version > 1 {
            snapped = self.array()? != [0];
            let count = u32::from_le_bytes(self.array()?);
            let index = |_| {
                Some(u32::from_le_bytes(self.array()?) as usize)
                    .filter(|it| (1..path.len()).contains(it))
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
        Some(Answer { verdict, path, links, snapped, smoothed, trace: None })
    }
}
