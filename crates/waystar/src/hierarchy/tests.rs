use std::collections::HashSet;

use super::{Arc, Hierarchy, Scratch, Seed, Steps, Weight};
use crate::random::Random;
use crate::stored::{Kind, Reader, Writer};
use crate::{Error, ErrorKind, Monitor};

fn build<W: Weight>(nodes: usize, arcs: &[Arc<W>], budget: usize) -> Hierarchy<W> {
    Hierarchy::build(nodes, arcs, Steps::Arcs, budget, &Monitor::new()).unwrap()
}

fn to_bytes<W: Weight>(hierarchy: &Hierarchy<W>) -> Vec<u8> {
    let mut writer = Writer::new(Kind::Graph, 1);
    hierarchy.write(&mut writer);
    writer.to_bytes()
}

fn from_bytes<W: Weight>(bytes: &[u8]) -> Result<Hierarchy<W>, Error> {
    Hierarchy::read(&mut Reader::from_bytes(bytes, Kind::Graph, 1)?)
}

fn random_arcs<W: Weight>(
    random: &mut Random,
    nodes: usize,
    count: usize,
    weights: &[W],
) -> Vec<Arc<W>> {
    let arc = |_| Arc {
        tail: random.below(nodes) as u32,
        head: random.below(nodes) as u32,
        weight: weights[random.below(weights.len())],
    };
    (0..count).map(arc).collect()
}

fn both_ways<W: Weight>(mut arcs: Vec<Arc<W>>) -> Vec<Arc<W>> {
    arcs.extend(arcs.clone().into_iter().map(|arc| Arc { tail: arc.head, head: arc.tail, ..arc }));
    arcs
}

/// Bellman and Ford's algorithm, which shares nothing with what it checks.
fn reference<W: Weight>(nodes: usize, arcs: &[Arc<W>], from: &[Seed<W>], to: &[Seed<W>]) -> W {
    let mut costs = vec![W::INFINITE; nodes];
    for seed in from {
        costs[seed.node as usize] = costs[seed.node as usize].least(seed.cost);
    }
    loop {
        let before = costs.clone();
        for &Arc { tail, head, weight } in arcs {
            costs[head as usize] = costs[head as usize].least(costs[tail as usize].plus(weight));
        }
        if costs == before {
            let totals = to.iter().map(|seed| costs[seed.node as usize].plus(seed.cost));
            return totals.fold(W::INFINITE, W::least);
        }
    }
}

/// Floats may differ in their last bits, since they are added up in another order.
fn assert_close<W: Weight>(found: W, best: W) {
    let slack = if W::from_rank(1).vanishes_in(W::LIMIT) { 64 } else { 0 };
    assert!(found.rank().abs_diff(best.rank()) <= slack, "{found:?} is not {best:?}");
}

fn check<W: Weight>(hierarchy: &Hierarchy<W>, arcs: &[Arc<W>], random: &mut Random) {
    let (nodes, scratch) = (hierarchy.nodes(), &mut Scratch::default());
    let mut seeds = |count: usize| -> Vec<Seed<W>> {
        let cost = |index: usize| arcs.get(index).map_or(W::ZERO, |arc| arc.weight);
        (0..count)
            .map(|index| Seed { node: random.below(nodes) as u32, cost: cost(index) })
            .collect()
    };
    let [sources, targets] = [[1, 1, 1, 3]; 2].map(|counts| counts.map(&mut seeds));
    let matrix = hierarchy.cost_matrix(scratch, &sources, &targets);
    let pairs = sources.iter().flat_map(|from| targets.iter().map(move |to| (from, to)));
    for ((from, to), in_matrix) in pairs.zip(matrix) {
        let best = reference(nodes, arcs, from, to);
        assert_close(in_matrix, best);
        assert_close(hierarchy.cost(scratch, from, to).unwrap_or(W::INFINITE), best);
        let mut path = Vec::new();
        let Some(route) = hierarchy.path(scratch, from, to, &mut path).unwrap() else {
            assert_eq!(best, W::INFINITE);
            continue;
        };
        let Seed { node: mut at, mut cost } = from[route.source];
        let mut seen = HashSet::from([at]);
        for arc in path.iter().map(|&arc| arcs[arc as usize]) {
            assert!(arc.tail == at && seen.insert(arc.head), "not a simple path");
            (at, cost) = (arc.head, cost.plus(arc.weight));
        }
        assert_eq!(at, to[route.target].node);
        assert_close(cost.plus(to[route.target].cost), best);
        assert_close(route.cost, best);
    }
}

fn check_random_graphs<W: Weight>(weights: &[W]) {
    let random = &mut Random::new(weights.len() as u64);
    for round in 0..60 {
        let nodes = [1, 4, 30, 120][round % 4];
        let arcs = random_arcs(random, nodes, nodes * (1 + round % 3), weights);
        let arcs = if round % 5 < 2 { both_ways(arcs) } else { arcs };
        let bare = build(nodes, &arcs, 0);
        for budget in [bare.statistics().bytes + 30 * nodes, usize::MAX] {
            let hierarchy = from_bytes(&to_bytes(&build(nodes, &arcs, budget))).unwrap();
            assert!(hierarchy.statistics().bytes <= budget);
            check(&hierarchy, &arcs, random);
        }
        check(&bare, &arcs, random);
    }
}

#[test]
fn whole_weights_are_exact() {
    check_random_graphs::<u32>(&[0]);
    check_random_graphs::<u32>(&[0, 1, 2]);
    check_random_graphs::<u32>(&[3, 10, 14, 200, u32::INFINITE]);
    check_random_graphs::<u64>(&[1, 3_000_000_000]);
}

#[test]
fn float_weights_are_exact_but_for_rounding() {
    check_random_graphs(&[0.1, 0.2, 0.3]);
    check_random_graphs(&[0.0, 1e-30, 7.5, 1e20]);
}

#[test]
fn long_shortcuts_unpack() {
    let ring = (0..700).map(|tail| Arc { tail, head: (tail + 1) % 700, weight: tail % 3 });
    let arcs = both_ways(ring.collect());
    check(&build(700, &arcs, 100_000), &arcs, &mut Random::new(1));
}

#[test]
fn a_dense_part_stays_as_a_core() {
    let random = &mut Random::new(2);
    let clique = (0..260 * 260).map(|n| Arc {
        tail: n / 260,
        head: n % 260,
        weight: 1 + n * n.min(7) % 997,
    });
    let mut arcs: Vec<Arc<u32>> = clique.collect();
    arcs.extend(random_arcs(random, 20_000, 30_000, &[0, 5, 90]));
    let hierarchy = build(20_000, &arcs, usize::MAX);
    assert!((260..10_000).contains(&hierarchy.statistics().core), "{:?}", hierarchy.statistics());
    check(&hierarchy, &arcs, random);
}

#[test]
fn a_huge_hub_is_contracted_last() {
    let arcs = both_ways((1..70_000).map(|head| Arc { tail: 0, head, weight: head }).collect());
    let hierarchy = build(70_000, &arcs, usize::MAX);
    assert_eq!((hierarchy.statistics().core, hierarchy.statistics().links), (0, arcs.len()));
    check(&hierarchy, &arcs, &mut Random::new(3));
}

#[test]
fn overflow_and_cancellation_are_errors() {
    let arcs = [0, 1, 2].map(|tail| Arc { tail, head: tail + 1, weight: 2_000_000_000_u32 });
    let kind = |monitor| Hierarchy::build(4, &arcs, Steps::Arcs, 0, &monitor).unwrap_err().kind();
    assert_eq!(kind(Monitor::new()), ErrorKind::Overflow);
    assert_eq!(kind(Monitor::new().cancel_when(|| true)), ErrorKind::Cancelled);
}

#[cfg(feature = "threads")]
#[test]
fn the_thread_count_changes_nothing() {
    let arcs = random_arcs(&mut Random::new(4), 1500, 2500, &[1_u32, 2, 3]);
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| to_bytes(&build(1500, &arcs, 400_000)))
    });
    assert!(one == five);
}

#[test]
fn nonsense_under_a_right_checksum_does_no_harm() {
    let random = &mut Random::new(5);
    let bytes = to_bytes(&build(40, &random_arcs(random, 40, 100, &[0_u32, 1, 9]), 6000));
    let (body, mut accepted) = (bytes.len() - 4, 0);
    for _ in 0..4000 {
        let mut forged = bytes.clone();
        let value = [random.below(50) as u32, random.bits() as u32, 1 << 31 | 9][random.below(3)];
        forged[4 * random.below(body / 4)..][..4].copy_from_slice(&value.to_le_bytes());
        let checksum = crc32fast::hash(&forged[..body]);
        forged[body..].copy_from_slice(&checksum.to_le_bytes());
        let Ok(hierarchy) = from_bytes::<u32>(&forged) else { continue };
        accepted += 1;
        let scratch = &mut Scratch::default();
        for node in 0..40 {
            let [from, to] = [node, 39 - node].map(|node| [Seed { node, cost: 0 }]);
            let mut path = Vec::new();
            let _ = hierarchy.path(scratch, &from, &to, &mut path);
            assert!(path.iter().all(|&arc| arc < 100));
        }
    }
    assert!((500..3500).contains(&accepted));
}
