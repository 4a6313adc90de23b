use waystar::space::Space;

use crate::network::Network;

#[test]
fn a_perfect_estimate_has_no_fault() {
    for seed in 0..40 {
        let mut network = Network::random(seed, 60, 9);
        network.estimates = network.remaining.iter().map(|cost| cost.unwrap_or(9999)).collect();
        let report = network.query(0).check_heuristic().unwrap();
        assert_eq!((report.overestimate(), report.inconsistency()), (None, None));
    }
}

#[test]
fn an_admissible_estimate_is_at_worst_inconsistent() {
    let mut faults = 0;
    for seed in 0..40 {
        let mut network = Network::random(seed, 60, 9);
        let report = network.query(0).check_heuristic().unwrap();
        assert_eq!(report.overestimate(), None);
        if let Some(fault) = report.inconsistency() {
            assert!(network.arcs[fault.state].contains(&(fault.successor, fault.cost)));
            assert!(fault.estimate > fault.cost + fault.successor_estimate);
            faults += 1;
        }
    }
    assert!(faults > 10);
}

#[test]
fn an_overestimate_that_turns_the_search_away_is_named() {
    let arcs = vec![vec![(1, 1), (3, 5)], vec![(2, 1)], vec![(3, 1)], vec![]];
    let mut network = Network { arcs, remaining: Vec::new(), estimates: vec![0, 9, 0, 0] };
    assert_eq!(network.find_path(0).unwrap().cost(), Some(5));
    let report = network.query(0).check_heuristic().unwrap();
    let sentence = "The estimate of 1 is 9, but it reaches a goal at cost 2.";
    assert!(report.to_string().contains(sentence), "{report}");
}
