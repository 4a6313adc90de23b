//! The rules of a volume, written for plainness and with none of the library's tables.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use fastrand::Rng;
use waystar::voxel::{Charge, Diagonal, Link, Moves, Rules, Volume, Voxel};

use crate::support::one_of;

pub const WALL: f64 = f64::INFINITY;

#[derive(Clone, Debug)]
pub struct Model {
    pub sides: [i32; 3],
    pub costs: Vec<f64>,
    pub size: [f64; 3],
    pub links: Vec<Link<Voxel>>,
    pub rules: Rules,
}

fn cube(reach: i32) -> impl Iterator<Item = [i32; 3]> {
    let side = 2 * reach + 1;
    (0..side.pow(3))
        .map(move |at| [at % side, at / side % side, at / side / side].map(|it| it - reach))
}

fn shifted(voxel: Voxel, [x, y, z]: [i32; 3]) -> Voxel {
    Voxel::new(voxel.x + x, voxel.y + y, voxel.z + z)
}

impl Model {
    pub fn new(random: &mut Rng) -> Self {
        let mut sides = [[1, 3, 9, 9, 30, 66], [2, 4, 5, 7, 7, 7], [1, 2, 4, 6, 6, 6]]
            .map(|it| one_of(random, &it));
        random.shuffle(&mut sides);
        let radius = one_of(random, &[0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.5, 2.1]);
        let diagonals =
            [Diagonal::NoCorners, Diagonal::NoCorners, Diagonal::Always, Diagonal::Never];
        let rules = Rules::new()
            .moves(random.bool().then(|| one_of(random, Moves::ALL)))
            .agent_radius(radius);
        let rules = rules.diagonal(one_of(random, &diagonals)).charge(one_of(random, Charge::ALL));
        let terrain: &[f64] =
            one_of(random, &[&[1.0][..], &[0.37], &[1.0, 1.0, 3.0, 8.0], &[0.25, 2.5], &[]]);
        let walls = if radius > 0.0 { 0.004 } else { one_of(random, &[0.02, 0.1, 0.3, 0.5]) };
        let cost = |_| match terrain {
            _ if random.f64() < walls => WALL,
            [] => 0.1 + 9.0 * random.f64(),
            _ => one_of(random, terrain),
        };
        let costs = (0..sides.iter().product()).map(cost).collect();
        let size = one_of(
            random,
            &[[1.0; 3], [1.0; 3], [1.0; 3], [0.75; 3], [1.0, 1.0, 2.5], [2.0, 0.75, 1.0]],
        );
        let mut model = Self { sides, costs, size, links: Vec::new(), rules };
        model.links =
            (0..one_of(random, &[0, 0, 0, 2, 9])).map(|_| model.any_link(random)).collect();
        model
    }

    pub fn any_link(&self, random: &mut Rng) -> Link<Voxel> {
        let ([from, to], cost) =
            ([(); 2].map(|()| self.pick(random)), one_of(random, &[0.0, 3.3, 50.0]));
        if random.usize(..4) == 0 {
            Link::one_way(from, to, cost)
        } else {
            Link::new(from, to, cost)
        }
    }

    pub fn volume(&self) -> Volume {
        let [width, height, depth] = self.sides.map(|side| side as u32);
        let mut volume = Volume::from_costs(width, height, depth, self.costs.clone()).unwrap();
        volume.set_rules(self.rules.clone());
        volume.set_cell_size(self.size[0], self.size[1], self.size[2]).unwrap();
        self.links.iter().for_each(|&link| volume.add_link(link).unwrap());
        volume
    }

    pub fn voxels(&self) -> impl Iterator<Item = Voxel> + use<> {
        let [width, height, depth] = self.sides;
        (0..width * height * depth)
            .map(move |at| Voxel::new(at % width, at / width % height, at / width / height))
    }

    pub fn index(&self, Voxel { x, y, z }: Voxel) -> Option<usize> {
        let is_inside = [x, y, z].iter().zip(self.sides).all(|(at, side)| (0..side).contains(at));
        is_inside.then(|| ((z * self.sides[1] + y) * self.sides[0] + x) as usize)
    }

    fn cost(&self, voxel: Voxel) -> f64 {
        self.index(voxel).map_or(WALL, |index| self.costs[index])
    }

    /// Nearly always an open voxel.
    pub fn pick(&self, random: &mut Rng) -> Voxel {
        let tries = [(); 6].map(|()| Voxel::from(self.sides.map(|side| random.i32(0..side))));
        tries.into_iter().find(|&voxel| self.is_open(voxel)).unwrap_or(tries[0])
    }

    fn length(&self, shift: [i32; 3]) -> f64 {
        (0..3).map(|axis| (f64::from(shift[axis]) * self.size[axis]).powi(2)).sum::<f64>().sqrt()
    }

    pub fn gap(&self, one: Voxel, other: Voxel) -> f64 {
        self.length([one.x - other.x, one.y - other.y, one.z - other.z])
    }

    fn is_flat(&self) -> bool {
        matches!(self.rules.get_moves(), Some(Moves::FloorFaces | Moves::FloorEdges))
    }

    pub fn is_open(&self, voxel: Voxel) -> bool {
        let radius = self.rules.get_agent_radius();
        let covers =
            |shift: &[i32; 3]| self.length(*shift) <= radius && (shift[2] == 0 || !self.is_flat());
        cube((radius / 0.75) as i32)
            .filter(covers)
            .all(|shift| self.cost(shifted(voxel, shift)) < WALL)
    }

    pub fn network(&self) -> Network {
        let open = HashSet::<Voxel>::from_iter(self.voxels().filter(|&voxel| self.is_open(voxel)));
        let most_axes = match self.rules.get_moves() {
            _ if self.rules.get_diagonal() == Diagonal::Never => 1,
            Some(Moves::Faces | Moves::FloorFaces) => 1,
            Some(Moves::Edges | Moves::FloorEdges) => 2,
            _ => 3,
        };
        let step = |from: Voxel, shift @ [x, y, z]: [i32; 3]| {
            let (to, axes) = (shifted(from, shift), x.abs() + y.abs() + z.abs());
            let mut spanned = (0..8)
                .map(|bits| shifted(from, [x * (bits & 1), y * (bits >> 1 & 1), z * (bits >> 2)]));
            let fits = self.rules.get_diagonal() == Diagonal::Always
                || spanned.all(|at| open.contains(&at));
            let left = if self.rules.get_charge() == Charge::Mean { from } else { to };
            ((1..=most_axes).contains(&axes) && (z == 0 || !self.is_flat()) && fits)
                .then(|| (to, self.length(shift) * (self.cost(left) + self.cost(to)) / 2.0))
        };
        let moves = |&from: &Voxel| {
            let links = self.links.iter().filter_map(|link| match link.ends() {
                [near, far] if near == from => Some((far, link.cost())),
                [far, near] => (near == from && !link.is_one_way()).then_some((far, link.cost())),
            });
            let all = cube(1).filter_map(|shift| step(from, shift)).chain(links);
            (from, all.filter(|(to, _)| open.contains(to)).collect())
        };
        Network(open.iter().map(moves).collect())
    }
}

pub struct Network(HashMap<Voxel, Vec<(Voxel, f64)>>);

impl Network {
    pub fn distances(&self, start: Voxel) -> HashMap<Voxel, f64> {
        let mut queue = BinaryHeap::from_iter(self.0.get(&start).map(|_| Reverse((0, start))));
        let mut settled = HashMap::new();
        while let Some(Reverse((bits, voxel))) = queue.pop() {
            if let std::collections::hash_map::Entry::Vacant(entry) = settled.entry(voxel) {
                entry.insert(f64::from_bits(bits));
                let onward = self.0[&voxel].iter().filter(|(to, _)| !settled.contains_key(to));
                queue.extend(
                    onward
                        .map(|&(to, step)| Reverse(((f64::from_bits(bits) + step).to_bits(), to))),
                );
            }
        }
        settled
    }

    /// Infinite where a step is not allowed.
    pub fn walk(&self, path: &[Voxel]) -> f64 {
        let step = |pair: &[Voxel]| {
            self.0[&pair[0]].iter().filter(|it| it.0 == pair[1]).map(|it| it.1).fold(WALL, f64::min)
        };
        path.windows(2).map(step).sum()
    }
}
