//! Paths at a byte a step, as batches and pickles hold them: there may be a million.

use waystar::grid::Cell;
use waystar_request::grid::Answer;

/// In place of a step: the cell is listed apart.
pub const LEAP: u8 = u8::MAX;

#[derive(Clone, Default, PartialEq)]
pub struct Steps {
    /// `None` where there is no path.
    pub first: Option<Cell>,
    pub bytes: Box<[u8]>,
    /// Where each [`LEAP`] lands.
    pub landings: Box<[Cell]>,
}

impl Steps {
    fn of(path: &[Cell]) -> Self {
        let step = |(from, to): (&Cell, &Cell)| {
            let [across, down] = [to.x - from.x + 1, to.y - from.y + 1].map(|part| part as u32);
            if (across < 3) & (down < 3) { (down * 4 + across) as u8 } else { LEAP }
        };
        let onward = path.get(1..).unwrap_or_default();
        let bytes: Box<[u8]> = path.iter().zip(onward).map(step).collect();
        let leaps = || bytes.iter().zip(onward).filter(|(byte, _)| **byte == LEAP);
        let landings = bytes.contains(&LEAP).then(|| leaps().map(|(_, &cell)| cell).collect());
        Self { first: path.first().copied(), landings: landings.unwrap_or_default(), bytes }
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.first.map_or(0, |_| self.bytes.len() + 1)
    }

    fn cells(&self) -> Vec<Cell> {
        let Some(mut cell) = self.first else { return Vec::new() };
        let mut landings = self.landings.iter().copied();
        let first = std::iter::once(cell);
        let onward = self.bytes.iter().map(|&step| {
            let [across, down] = [step % 4, step / 4].map(|part| i32::from(part) - 1);
            let next = Cell::new(cell.x.wrapping_add(across), cell.y.wrapping_add(down));
            cell = if step == LEAP { landings.next().unwrap_or(next) } else { next };
            cell
        });
        first.chain(onward).collect()
    }
}

/// An answer whose path has been moved into `steps`.
#[derive(Clone, PartialEq)]
pub struct Compact {
    pub rest: Answer,
    pub steps: Steps,
}

impl Compact {
    pub fn new(mut answer: Answer) -> Self {
        Self { steps: Steps::of(&std::mem::take(&mut answer.path)), rest: answer }
    }

    pub fn to_answer(&self) -> Answer {
        Answer { path: self.steps.cells(), ..self.rest.clone() }
    }
}
