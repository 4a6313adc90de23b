//! Volumes beside a plain A*, cold and prepared; the memory of a long path; and a short query.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use waystar::QueryRow;
use waystar::voxel::{Terrain, Volume, Voxel, read_queries};
use waystar_bench::heap::{Counting, peak_of};
use waystar_bench::{
    Result, check_cost, data_folder, geometric_mean, is_selected, median_of, medians, timed,
};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() -> Result {
    println!(
        "| map | plain A\\* | `auto` | ratio | set-up | prepare, s | MB | prepared |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    let mut ratios = Vec::new();
    for name in ["caves", "station", "clouds"].into_iter().filter(|name| is_selected(name)) {
        let file = data_folder()?.join("voxel").join(name);
        let volume = Volume::load(file.with_extension("npy"))?;
        let queries = read_queries(&std::fs::read(file.with_extension("npy.3dscen"))?, &volume)?;
        let ask = |volume: &Volume| {
            time(queries.rows(), |start, goal| {
                black_box(volume.find_path(start, goal)).ok()?.cost()
            })
        };
        let [plain, set_up, cold] = medians(|| {
            let (mut plain, cold) = (Plain::new(&volume.clone())?, volume.clone());
            let (warmed, seconds) = timed(|| cold.agent(cold.rules()).map(|agent| agent.warm_up()));
            Ok([
                time(queries.rows(), |start, goal| plain.cost(start, goal))?,
                warmed.map(|()| seconds * 1e3)?,
                ask(&cold)?,
            ])
        })?;
        let mut prepared = volume.clone();
        let (done, seconds) = timed(|| prepared.prepare());
        let bytes = done.map(|()| prepared.to_bytes())?;
        let (megabytes, warm) =
            (bytes.len() / 1_000_000, median_of(|| ask(&Volume::from_bytes(&bytes)?))?);
        println!(
            "| {name} | {plain:.1} | {cold:.2} | {:.1} | {set_up:.1} | {seconds:.1} | {megabytes} | {warm:.2} |",
            plain / cold
        );
        ratios.push(plain / cold);
    }
    println!("| **geometric mean** | | | **{:.1}** | | | | |\n", geometric_mean(&ratios));
    if is_selected("size") { [64, 512].into_iter().try_for_each(pillars) } else { Ok(()) }
}

/// The mean milliseconds of a query.
fn time(
    rows: &[QueryRow<Voxel>],
    mut cost: impl FnMut(Voxel, Voxel) -> Option<f64>,
) -> Result<f64> {
    let (checked, seconds) = timed(|| {
        rows.iter().try_for_each(|row| check_cost(cost(row.start(), row.goal()), row.expected()))
    });
    checked.map(|()| seconds * 1e3 / rows.len() as f64)
}

/// A cube of pillars, with a wall through its middle that is open only along one edge.
fn pillars(side: i32) -> Result {
    let is_wall = |Voxel { x, y, z }| x % 8 == 4 && y % 8 == 4 || x == side / 2 && y + z > 2;
    let (found, bytes) = peak_of(|| -> Result<_> {
        let volume = Volume::from_fn(side as u32, side as u32, side as u32, |at| {
            if is_wall(at) { Terrain::WALL } else { Terrain::FLOOR }
        })?;
        let (outcome, seconds) =
            timed(|| volume.find_path((0, side - 1, side - 1), (side - 1, side - 1, side - 1)));
        outcome?.path().ok_or("the long path is missing")?;
        Ok((volume, seconds))
    });
    let (volume, seconds) = found?;
    let short = median_of(|| {
        let ask = |at: i32| {
            check_cost(
                volume.find_path((at % 20, 9, at % 50), (at % 20 + 10, 9, at % 50))?.cost(),
                Some(10.0),
            )
        };
        let (checked, seconds) = timed(|| (0..10_000).try_for_each(ask));
        checked.map(|()| seconds * 100.0)
    })?;
    let per_cell = bytes as f64 / f64::from(side.pow(3));
    println!(
        "{side}³: a long path in {seconds:.2} s and {per_cell:.1} bytes a cell; ten steps in {short:.2} µs"
    );
    Ok(())
}

/// A* as a textbook has it: floats, a binary heap, and arrays with a border that are not cleared.
struct Plain {
    sides: [i32; 2],
    costs: Vec<f32>,
    best: Vec<(f64, u32)>,
    round: u32,
    /// Each step's shift, its length, and the offsets of the voxels that it needs open.
    steps: Vec<([i32; 3], f64, Vec<i32>)>,
}

impl Plain {
    fn new(volume: &Volume) -> Result<Self> {
        let [width, height, depth] =
            [volume.width(), volume.height(), volume.depth()].map(|side| side as i32 + 2);
        let agent = volume.agent(volume.rules())?;
        let cost = |at: i32| {
            agent.cost((at % width - 1, at / width % height - 1, at / width / height - 1))
        };
        let costs =
            Vec::from_iter((0..width * height * depth).map(|at| cost(at).unwrap_or(0.0) as f32));
        let step = |way: i32| {
            let shift @ [x, y, z] = [way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1];
            let mut needs = Vec::from_iter((1..8).rev().map(|bits| {
                x * (bits & 1) + (y * (bits >> 1 & 1) + z * (bits >> 2) * height) * width
            }));
            let mut seen = vec![0];
            needs.retain(|offset| {
                !seen.contains(offset) && {
                    seen.push(*offset);
                    true
                }
            });
            (shift, f64::from(x * x + y * y + z * z).sqrt(), needs)
        };
        let steps = (0..27).filter(|&way| way != 13).map(step).collect();
        Ok(Self {
            sides: [width, height],
            best: vec![(0.0, 0); costs.len()],
            costs,
            round: 0,
            steps,
        })
    }

    fn cost(&mut self, start: Voxel, goal: Voxel) -> Option<f64> {
        let [width, height] = self.sides;
        let [from, to] =
            [start, goal].map(|at| at.x + 1 + (at.y + 1 + (at.z + 1) * height) * width);
        self.round += 1;
        self.best[from as usize] = (0.0, self.round);
        let mut open = BinaryHeap::from([(Reverse(0), 0, from)]);
        while let Some((_, bits, node)) = open.pop() {
            let g = f64::from_bits(bits);
            if node == to {
                return Some(g);
            } else if g > self.best[node as usize].0 {
                continue;
            }
            let gap = [
                node % width - 1 - goal.x,
                node / width % height - 1 - goal.y,
                node / width / height - 1 - goal.z,
            ];
            for (shift, length, needs) in &self.steps {
                let next = (node + needs[0]) as usize;
                let cost = g + length * f64::from(self.costs[next]);
                let is_better = self.best[next].1 != self.round || cost < self.best[next].0 - 1e-9;
                if is_better
                    && needs.iter().all(|offset| self.costs[(node + offset) as usize] > 0.0)
                {
                    self.best[next] = (cost, self.round);
                    let mut gap = [0, 1, 2].map(|axis| (gap[axis] + shift[axis]).abs());
                    gap.sort_unstable();
                    let [least, middle, most] = gap.map(f64::from);
                    let h =
                        most + middle * (2f64.sqrt() - 1.0) + least * (3f64.sqrt() - 2f64.sqrt());
                    open.push((Reverse((cost + h).to_bits()), cost.to_bits(), next as i32));
                }
            }
        }
        None
    }
}
