use waystar::space::Space;
use waystar::{Algorithm, Options, Reason, Status, TieBreak};

use crate::network::Network;

fn networks() -> impl Iterator<Item = Network> {
    (0..120)
        .map(|seed| Network::random(seed, 2 + 3 * seed as usize, [1, 9, 9999][seed as usize % 3]))
}

#[test]
fn an_inconsistent_estimate_still_gives_a_cheapest_path() {
    let settings = [
        Options::new(),
        Options::new().tie_break(TieBreak::Oldest),
        Options::new().algorithm(Algorithm::Dijkstra),
        Options::new().heuristic_weight(0.5),
    ];
    for mut network in networks() {
        for options in &settings {
            let outcome = network.query(0).options(options).run().unwrap();
            assert_eq!(outcome.cost(), network.remaining[0]);
            if outcome.cost().is_some() {
                assert!(outcome.is_optimal());
                network.replay(0, &outcome);
            } else {
                assert_eq!(outcome.status(), Status::Unreachable);
            }
        }
    }
}

#[test]
fn iterative_deepening_agrees_and_ends_where_there_is_no_path() {
    let options = Options::new().algorithm(Algorithm::IdaStar);
    for seed in 0..300 {
        let mut network = Network::random(seed, 12, 4);
        let outcome = network.query(0).options(&options).run().unwrap();
        assert_eq!(outcome.cost(), network.remaining[0]);
        match outcome.reason() {
            None => network.replay(0, &outcome),
            Some(reason) => assert_eq!(reason, Reason::Disconnected),
        }
    }
}

#[test]
fn float_costs_give_the_same_answers() {
    for network in networks() {
        let outcome = waystar::astar(
            0,
            |&node| network.arcs[node].iter().map(|&(to, cost)| (to, f64::from(cost) / 8.0)),
            |&node| f64::from(network.estimates[node]) / 8.0,
            |&node| node == network.arcs.len() - 1,
        );
        assert_eq!(outcome.unwrap().cost(), network.remaining[0].map(|c| f64::from(c) / 8.0));
    }
}

#[test]
fn inexact_searches_say_so_and_keep_their_promises() {
    for mut network in networks() {
        let Some(cheapest) = network.remaining[0] else { continue };
        let mut run = |options: Options| {
            let outcome = network.query(0).options(&options).run().unwrap();
            assert!(!outcome.is_optimal());
            network.replay(0, &outcome);
            outcome
        };
        assert!(run(Options::new().heuristic_weight(2.0)).cost().unwrap() <= 2 * cheapest);
        let _ = run(Options::new().algorithm(Algorithm::Greedy));
        let steps = run(Options::new().algorithm(Algorithm::Bfs)).moves().unwrap().len();
        let next = |&node: &usize| network.arcs[node].iter().map(|&(to, _)| (to, 1));
        let fewest = waystar::dijkstra(0, next, |&node| node == network.arcs.len() - 1);
        assert_eq!(fewest.unwrap().cost(), Some(steps));
    }
}

#[test]
fn slices_and_observers_change_nothing() {
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        let options = Options::new().algorithm(algorithm);
        for seed in 0..60 {
            let mut network = Network::random(seed, 14, 4);
            let whole = network.query(0).options(&options).run().unwrap();
            let mut seen = 0;
            let watched = network.query(0).options(&options).run_observed(|step| {
                assert_eq!(step.f, step.g + step.h);
                seen += 1;
            });
            assert_eq!((&watched.unwrap(), seen), (&whole, whole.expanded()));
            let mut search = network.query(0).options(&options).sliced().unwrap();
            let sliced = (0..).find_map(|_| search.resume(&mut network, 3).unwrap());
            assert_eq!(sliced, Some(whole));
        }
    }
}

#[test]
fn a_maximum_cost_is_exact() {
    for mut network in networks() {
        let Some(cheapest @ 1..) = network.remaining[0] else { continue };
        let mut within = |cost: u32| {
            network.query(0).options(&Options::new().max_cost(cost.into())).run().unwrap()
        };
        assert_eq!(within(cheapest).cost(), Some(cheapest));
        assert_eq!(within(cheapest - 1).reason(), Some(Reason::MaxCost));
    }
}
