//! Drives a car that has momentum: a [`Space`] whose outcome lists the moves.
//!
//! Each turn the car changes its velocity by at most 1 on each axis, and then travels by it. It
//! must come to rest on the finish. Run it with `cargo run -p waystar-manual --example racetrack`.

use waystar::Error;
use waystar::space::{Space, Successors};

const TOP_SPEED: i16 = 4;
/// A turn costs this much time, and a push on an axis this much fuel.
const TURN: u32 = 10;
const PUSH: u32 = 3;

/// Where the car is and how it moves, as column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Car {
    /// Its cell.
    pub place: [i16; 2],
    /// Cells per turn.
    pub velocity: [i16; 2],
}

/// Rows of `#` and road.
pub struct Track {
    /// The map, which must have a wall all round.
    pub rows: Vec<Vec<u8>>,
    /// The cell to stop on.
    pub finish: [i16; 2],
}

impl Track {
    /// Each push that keeps the car on the road, with the car after it and the cost.
    pub fn drive(&self, car: Car) -> impl Iterator<Item = (Car, [i16; 2], u32)> {
        (0..9).filter_map(move |choice: i16| {
            let push = [choice % 3 - 1, choice / 3 - 1];
            let velocity = [0, 1].map(|axis| car.velocity[axis] + push[axis]);
            let after =
                |part| [0, 1].map(|axis| car.place[axis] + velocity[axis] * part / TOP_SPEED);
            let is_road =
                |[column, row]: [i16; 2]| self.rows[row as usize][column as usize] != b'#';
            let is_legal = velocity.iter().all(|speed| speed.abs() <= TOP_SPEED)
                && (1..=TOP_SPEED).all(|part| is_road(after(part)));
            let cost = TURN + PUSH * (push[0].abs() + push[1].abs()) as u32;
            is_legal.then(|| (Car { place: after(TOP_SPEED), velocity }, push, cost))
        })
    }

    /// The time that it would take at top speed, with no walls.
    pub fn least_cost(&self, car: &Car) -> u32 {
        let [across, down] = [0, 1].map(|axis| car.place[axis].abs_diff(self.finish[axis]));
        TURN * u32::from(across.max(down).div_ceil(TOP_SPEED as u16))
    }

    /// Whether the car stands on the finish.
    pub fn is_parked(&self, car: &Car) -> bool {
        *car == Car { place: self.finish, velocity: [0, 0] }
    }
}

impl Space for Track {
    type State = Car;
    type Move = [i16; 2];
    type Cost = u32;
    type Error = Error;

    fn successors(&mut self, &car: &Car, next: &mut Successors<Self>) -> Result<(), Error> {
        self.drive(car).for_each(|(car, push, cost)| next.push(car, push, cost));
        Ok(())
    }

    fn estimate(&mut self, car: &Car) -> Result<u32, Error> {
        Ok(self.least_cost(car))
    }

    fn is_goal(&mut self, car: &Car) -> Result<bool, Error> {
        Ok(self.is_parked(car))
    }
}

const MAP: &str = "\
########################################
#                                      #
#                                      #
#############################          #
#############################          #
#                                      #
#                                      #
########################################";

fn main() -> Result<(), Error> {
    let mut track = Track { rows: MAP.lines().map(Vec::from).collect(), finish: [2, 6] };
    let start = Car { place: [1, 1], velocity: [0, 0] };
    println!("{}", track.query(start).check_heuristic()?);

    let outcome = track.find_path(start)?;
    for car in outcome.path().unwrap_or_default() {
        track.rows[car.place[1] as usize][car.place[0] as usize] = b'o';
    }
    track.rows.iter().for_each(|row| println!("{}", String::from_utf8_lossy(row)));
    println!("pushes: {:?}", outcome.moves().unwrap_or_default());
    Ok(())
}
