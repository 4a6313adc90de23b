//! Random networks as spaces, with their true costs.

use waystar::space::{Space, Successors};
use waystar::{Error, Outcome};

/// A linear congruential generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

/// The goal is the last node, and a move is the place of an arc in its node's list.
pub struct Network {
    pub arcs: Vec<Vec<(usize, u32)>>,
    pub remaining: Vec<Option<u32>>,
    /// Admissible, and nearly always inconsistent.
    pub estimates: Vec<u32>,
}

impl Network {
    /// With loops, parallel arcs and arcs that cost nothing.
    pub fn random(seed: u64, nodes: usize, dearest: usize) -> Self {
        let mut random = Random(seed);
        let mut arcs = vec![Vec::new(); nodes];
        for _ in 0..nodes * 5 / 2 {
            let (from, to) = (random.below(nodes), random.below(nodes));
            arcs[from].push((to, random.below(dearest + 1) as u32));
        }
        let remaining = remaining_costs(&arcs);
        let estimates = remaining
            .iter()
            .map(|cost| random.below(cost.unwrap_or(50) as usize + 1) as u32)
            .collect();
        Self { arcs, remaining, estimates }
    }

    /// Asserts that the path runs from `start` to the goal and costs what the outcome says.
    pub fn replay(&self, start: usize, outcome: &Outcome<usize, u32, usize>) {
        let (path, moves) = (outcome.path().unwrap(), outcome.moves().unwrap());
        assert_eq!((path[0], path[moves.len()]), (start, self.arcs.len() - 1));
        let mut total = 0;
        for (ends, &arc) in path.windows(2).zip(moves) {
            let (to, cost) = self.arcs[ends[0]][arc];
            assert_eq!(to, ends[1]);
            total += cost;
        }
        assert_eq!(outcome.cost(), Some(total));
    }
}

/// Dijkstra's algorithm from the goal, with no queue.
fn remaining_costs(arcs: &[Vec<(usize, u32)>]) -> Vec<Option<u32>> {
    let (mut costs, mut settled) = (vec![None; arcs.len()], vec![false; arcs.len()]);
    costs[arcs.len() - 1] = Some(0);
    while let Some((cost, node)) =
        (0..arcs.len()).filter(|&n| !settled[n]).filter_map(|n| Some((costs[n]?, n))).min()
    {
        settled[node] = true;
        for (from, leaving) in arcs.iter().enumerate() {
            for (_, step) in leaving.iter().filter(|arc| arc.0 == node) {
                costs[from] = Some(costs[from].unwrap_or(u32::MAX).min(cost + step));
            }
        }
    }
    costs
}

impl Space for Network {
    type State = usize;
    type Move = usize;
    type Cost = u32;
    type Error = Error;

    fn successors(&mut self, &node: &usize, next: &mut Successors<Self>) -> Result<(), Error> {
        for (arc, &(to, cost)) in self.arcs[node].iter().enumerate() {
            next.push(to, arc, cost);
        }
        Ok(())
    }

    fn is_goal(&mut self, &node: &usize) -> Result<bool, Error> {
        Ok(node == self.arcs.len() - 1)
    }

    fn estimate(&mut self, &node: &usize) -> Result<u32, Error> {
        Ok(self.estimates[node])
    }
}
