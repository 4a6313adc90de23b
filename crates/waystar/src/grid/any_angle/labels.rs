//! The fastest index: hub labels over the corners, which a query joins to what its ends see, as in
//! End Point Search (Shen, Cheema, Harabor and Stuckey, 2020).
//!
//! A label is split by the pass through which each way leaves its corner, and sorted by the turn
//! that it makes there. A query reads only the first few ways, those that keep its line taut.

use std::ops::Range;

use super::corners::{Corners, Pass, Sight};
use super::ends::{Ends, Line, Seen};
use super::labelling::{Job, Network};
use super::lookouts::Lookouts;
use super::scan::Beam;
use super::spot::{Spot, Vertex, between, cross};
use crate::hierarchy::cover::{Stop, cover};
use crate::search::pool::Pool;
use crate::stored::{Array, Reader, Writer, are_below, are_offsets, damaged, ensure};
use crate::{Error, Monitor};

/// A way to a hub: the bits of its length, and then the hub below the corner that comes next.
type Way = [u64; 2];

/// Stands for the way from a corner to itself, which is not stored.
const ARRIVED: u32 = u32::MAX;
/// After so many lines that began or ended in the shade, a scan is quicker than another guess.
const GUESSES: usize = 4;
const BYTES_PER_WAY: usize = size_of::<Way>() + size_of::<u32>();
const BYTES_PER_CORNER: usize = 2 * size_of::<u32>();

#[derive(Debug)]
pub(super) struct Labels {
    /// For each pass.
    first_ways: Array<u32>,
    ways: Array<Way>,
    /// For each way, the one that continues it from the next corner.
    onward: Array<u32>,
    scratch: Pool<Scratch>,
}

#[derive(Debug, Default)]
struct Scratch {
    beams: Vec<Beam>,
    seen: Seen,
    /// From the start to each hub; infinite between queries.
    to_hubs: Vec<f64>,
    /// For each corner that the start sees, the ways that were read.
    read: Vec<Range<usize>>,
}

#[inline(always)]
fn length_of(way: &Way) -> f64 {
    f64::from_bits(way[0])
}

#[inline(always)]
fn hub_of(way: &Way) -> u32 {
    way[1] as u32
}

#[inline(always)]
fn next_of(way: &Way) -> Vertex {
    [(way[1] >> 32) as u16, (way[1] >> 48) as u16]
}

impl Labels {
    /// `None` if they would take more than `budget` bytes.
    pub(super) fn new(
        network: &Network,
        budget: usize,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Error> {
        let Network { floor, fans, places } = network;
        let Some(room) = budget.checked_sub(BYTES_PER_CORNER * places.len() + 4) else {
            return Ok(None);
        };
        let most_ways = (room / BYTES_PER_WAY).min(ARRIVED as usize);
        let mut job = Job { network, labels: vec![Vec::new(); places.len()] };
        match cover(&mut job, most_ways, monitor) {
            Err(Stop::TooLarge) => return Ok(None),
            Err(Stop::Failed(error)) => return Err(error),
            Ok(()) => {}
        }

        let (mut first_ways, mut ways, mut onward) = (vec![0], Vec::new(), Vec::new());
        let mut moved_to = Vec::with_capacity(places.len());
        for (label, &at) in job.labels.iter().zip(places) {
            let next = |place: usize| places[label[place].next[0] as usize];
            let (wall, mut moved) = (floor.wall_at(at).map(f64::from), vec![ARRIVED; label.len()]);
            for pass in fans.passes(*floor, at) {
                let leaves =
                    |&place: &usize| cross(between(at, next(place)), wall) * pass.hand() > 0.0;
                let mut leaving: Vec<_> = (0..label.len()).filter(leaves).collect();
                leaving.sort_by(|&one, &other| pass.order(next(one), next(other)));
                for place in leaving {
                    let (way, [x, y]) = (label[place], next(place).map(u64::from));
                    moved[place] = ways.len() as u32;
                    ways.push([way.length.to_bits(), u64::from(way.hub) | x << 32 | y << 48]);
                    onward.push(way.next);
                }
                first_ways.push(ways.len() as u32);
            }
            moved_to.push(moved);
        }
        let onward =
            onward.iter().map(|next| moved_to[next[0] as usize][next[1] as usize]).collect();
        let (first_ways, ways) = (first_ways.into(), ways.into());
        Ok(Some(Self { first_ways, ways, onward, scratch: Pool::default() }))
    }

    /// Fails only on a file that was forged.
    pub(super) fn line(
        &self,
        ends: &Ends,
        corners: &Corners,
        lookouts: Option<&Lookouts>,
    ) -> Result<Option<Line>, Error> {
        self.scratch.with(|scratch| {
            if lookouts.is_some_and(|lookouts| lookouts.look(ends, &mut scratch.seen)) {
                for _ in 0..GUESSES {
                    let line = self.join(ends, corners, scratch)?;
                    if line.as_ref().is_none_or(|line| ends.confirm(line, &mut scratch.seen)) {
                        return Ok(line);
                    }
                }
            }
            ends.look(corners, &mut scratch.beams, &mut scratch.seen);
            self.join(ends, corners, scratch)
        })
    }

    /// The shortest line over what was seen.
    fn join(
        &self,
        ends: &Ends,
        corners: &Corners,
        Scratch { seen, to_hubs, read, .. }: &mut Scratch,
    ) -> Result<Option<Line>, Error> {
        let (first_ways, ways) = (&self.first_ways[..], &self.ways[..]);
        let taut = |end: Spot, pass: Pass| {
            let number = pass.number as usize;
            let (first, end_of_pass) =
                (first_ways[number] as usize, first_ways[number + 1] as usize);
            let is_taut = pass.keeps_taut(end.heading(pass.at));
            (first..end_of_pass)
                .zip(&ways[first..end_of_pass])
                .take_while(move |way| is_taut(next_of(way.1)))
        };
        to_hubs.resize(corners.len(), f64::INFINITY);
        read.clear();
        for &Sight { length, pass } in &seen.by_start {
            let mut reach = |hub: u32, length: f64| {
                let known = &mut to_hubs[hub as usize];
                *known = if length < *known { length } else { *known };
            };
            reach(pass.corner(), length);
            let mut range = first_ways[pass.number as usize] as usize..0;
            for (place, way) in taut(ends.start.spot, pass) {
                reach(hub_of(way), length + length_of(way));
                range.end = place + 1;
            }
            read.push(range.start..range.end.max(range.start));
        }

        let mut shortest = ends.direct.map_or(f64::INFINITY, |direct| direct.1);
        let mut best = None;
        for (seen, &(Sight { length, pass }, goal)) in seen.by_goals.iter().enumerate() {
            let mut meet = |hub: u32, length: f64, way: u32| {
                if to_hubs[hub as usize] + length < shortest {
                    (shortest, best) = (to_hubs[hub as usize] + length, Some((seen, hub, way)));
                }
            };
            meet(pass.corner(), length, ARRIVED);
            for (place, way) in taut(ends.goals[goal].spot, pass) {
                meet(hub_of(way), length + length_of(way), place as u32);
            }
        }

        // One more pass finds how the start got to the best hub, and cleans up.
        let (hub, mut outward) = (best.map_or(u32::MAX, |best| best.1), None);
        let to_hub = to_hubs.get(hub as usize).copied();
        for (&Sight { length, pass }, range) in seen.by_start.iter().zip(read.drain(..)) {
            let mut forget = |other: u32, rest: f64, way: u32| {
                to_hubs[other as usize] = f64::INFINITY;
                if other == hub && Some(length + rest) == to_hub {
                    outward = Some((pass.at, way));
                }
            };
            forget(pass.corner(), 0.0, ARRIVED);
            for (place, way) in range.clone().zip(&ways[range]) {
                forget(hub_of(way), length_of(way), place as u32);
            }
        }
        let (Some(outward), Some((place, _, way))) = (outward, best) else {
            return Ok(ends.direct.map(|(goal, _)| Line { bends: Vec::new(), goal }));
        };
        let ((sight, goal), mut bends) = (seen.by_goals[place], Vec::with_capacity(64));
        self.follow(outward, corners.len(), &mut bends)?;
        let hub = bends.len() - 1;
        bends.truncate(hub);
        self.follow((sight.pass.at, way), corners.len(), &mut bends)?;
        bends[hub..].reverse();
        Ok(Some(Line { bends, goal }))
    }

    /// Appends a corner, and those on a way from it to its hub.
    fn follow(
        &self,
        (corner, mut way): (Vertex, u32),
        corners: usize,
        bends: &mut Vec<Vertex>,
    ) -> Result<(), Error> {
        let (ways, onward) = (&self.ways[..], &self.onward[..]);
        bends.push(corner);
        for _ in 0..corners {
            let Some(next) = ways.get(way as usize).map(next_of) else { return Ok(()) };
            bends.push(next);
            way = onward[way as usize];
        }
        Err(damaged("a label leads nowhere"))
    }

    pub(super) fn bytes(&self) -> usize {
        self.first_ways.bytes() + self.ways.bytes() + self.onward.bytes()
    }

    pub(super) fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        writer.array(&self.first_ways);
        writer.array(&self.ways);
        writer.array(&self.onward);
    }

    pub(super) fn read(reader: &mut Reader, corners: usize) -> Result<Self, Error> {
        let (first_ways, ways, onward) = (reader.array()?, reader.array()?, reader.array()?);
        let labels = Self { first_ways, ways, onward, scratch: Pool::default() };
        let ways = labels.ways.len();
        let is_whole = are_offsets(&labels.first_ways, 2 * corners, ways);
        ensure(is_whole && labels.onward.len() == ways, "its labels are out of order")?;
        ensure(are_below(labels.ways.iter().map(hub_of), corners), "a label names an unknown hub")?;
        Ok(labels)
    }
}
