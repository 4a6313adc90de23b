//! The arcs of each node, side by side in memory.

/// One way out of a node.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub node: u32,
    pub arc: u32,
    pub weight: f64,
}

/// A node's steps are in the order of their arcs, which is the order that a trace promises.
#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    first: Vec<u32>,
    steps: Vec<Step>,
}

impl Adjacency {
    /// `all` gives each step with the node that it leaves.
    pub(super) fn new(nodes: usize, all: impl Iterator<Item = (u32, Step)> + Clone) -> Self {
        // A counting sort, whose counts sit two places up so that they end as the offsets.
        let mut first = vec![0_u32; nodes + 2];
        all.clone().for_each(|(node, _)| first[node as usize + 2] += 1);
        for node in 1..first.len() {
            first[node] += first[node - 1];
        }
        let mut steps = vec![Step::default(); first[nodes + 1] as usize];
        all.for_each(|(node, step)| {
            let place = &mut first[node as usize + 1];
            steps[*place as usize] = step;
            *place += 1;
        });
        first.pop();
        Self { first, steps }
    }

    #[inline(always)]
    pub(super) fn of(&self, node: u32) -> &[Step] {
        &self.steps[self.first[node as usize] as usize..self.first[node as usize + 1] as usize]
    }

    /// Changes the weight of `arc` where it leaves `node`, if it does.
    pub(super) fn set_weight(&mut self, node: u32, arc: u32, weight: f64) {
        let place = self.of(node).partition_point(|step| step.arc < arc);
        let (start, end) = (self.first[node as usize], self.first[node as usize + 1]);
        let steps = &mut self.steps[start as usize + place..end as usize];
        steps.iter_mut().take_while(|step| step.arc == arc).for_each(|step| step.weight = weight);
    }
}
