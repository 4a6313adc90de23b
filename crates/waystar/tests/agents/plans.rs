use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use waystar::agents::{self, ConflictKind, Query};
use waystar::grid::{Grid, Rules};
use waystar::voxel::{Link, Moves, Volume};
use waystar::{Monitor, Reason, Status};

use crate::model::{any_grid, any_trips, best_sum, is_valid, open_cells};
use crate::support::{for_seeds, one_of};

#[test]
fn small_cases_get_the_best_plan_or_a_proof_of_none() {
    for_seeds(250, |random| {
        let (width, height, count) =
            one_of(random, &[(5, 1, 2), (4, 2, 3), (3, 3, 3), (5, 4, 2), (3, 2, 4)]);
        let grid = any_grid(random, width, height);
        let trips = any_trips(random, &grid, count);
        let query = Query::new(&grid, trips.clone()).rules(grid.rules());
        let plan = query.run().unwrap();
        assert_eq!(plan.sum_of_costs(), best_sum(&grid, &trips), "{trips:?}");
        match plan.paths() {
            Some(paths) => assert!(
                plan.is_optimal()
                    && is_valid(&grid, &trips, paths)
                    && query.check(paths).unwrap().is_none()
            ),
            None => assert_eq!(plan.status(), Status::Unreachable),
        }
    });
}

#[test]
fn crowds_get_a_valid_plan_that_effort_only_improves() {
    let found = std::cell::Cell::new(0);
    for_seeds(40, |random| {
        let grid = any_grid(random, 14, 12);
        let field = grid.field_from([one_of(random, &open_cells(&grid))]).run().unwrap();
        let mut trips = any_trips(random, &grid, 40);
        trips.retain(|&(start, goal)| field.cost(start).and(field.cost(goal)).is_some());
        let query = |effort| {
            Query::new(&grid, trips.clone()).rules(grid.rules()).effort(effort).max_memory(1 << 24)
        };
        let plans = [0, 2, 2].map(|effort| query(effort).run().unwrap());
        assert!(
            plans[1] == plans[2]
                && (plans[0].paths().is_none()
                    || plans[1].sum_of_costs() <= plans[0].sum_of_costs())
        );
        for (plan, paths) in plans.iter().filter_map(|plan| Some((plan, plan.paths()?))) {
            assert!(is_valid(&grid, &trips, paths) && query(0).check(paths).unwrap().is_none());
            assert!(plan.lower_bound() <= plan.sum_of_costs());
            found.set(found.get() + 1);
        }
    });
    assert!(found.get() > 90, "{found:?}");
}

#[test]
fn the_check_agrees_with_ours_on_broken_plans() {
    for_seeds(300, |random| {
        let grid = any_grid(random, 5, 4);
        let trips = any_trips(random, &grid, 3);
        let query = Query::new(&grid, trips.clone()).rules(grid.rules()).effort(0);
        let Some(mut paths) = query.run().unwrap().into_paths().filter(|it| !it.is_empty()) else {
            return;
        };
        let agent = random.usize(..paths.len());
        let (path, cell) = (&mut paths[agent], one_of(random, &open_cells(&grid)));
        let tick = random.usize(..path.len());
        path.insert(tick, if random.usize(..4) == 0 { cell } else { path[tick] });
        assert_eq!(
            query.check(&paths).unwrap().is_none(),
            is_valid(&grid, &trips, &paths),
            "{paths:?}"
        );
    });
}

#[test]
fn the_first_conflict_is_named() {
    let grid = Grid::new(2, 2).unwrap();
    let query = Query::new(&grid, [((0, 0), (1, 1)), ((1, 0), (0, 1))]).rules(&Rules::new());
    let conflict = query
        .check(&[[(0, 0), (1, 1)], [(1, 0), (0, 1)]].map(|path| path.map(Into::into)))
        .unwrap()
        .unwrap();
    assert_eq!(
        (conflict.kind, conflict.tick, conflict.agent, conflict.other),
        (ConflictKind::Cross, 1, 1, Some(0))
    );
}

#[test]
fn agents_share_the_stairs_of_a_house() {
    let mut house = Volume::new(2, 2, 2).unwrap();
    house.set_rules(Rules::new().moves(Moves::FloorFaces));
    house.add_link(Link::new((0, 0, 0), (0, 0, 1), 7.0)).unwrap();
    let plan = agents::plan(&house, [((0, 0, 0), (0, 0, 1)), ((0, 0, 1), (0, 0, 0))]).unwrap();
    assert_eq!((plan.sum_of_costs(), plan.is_optimal()), (Some(6), true));
}

#[test]
fn a_limit_is_never_reported_as_no_plan() {
    static IS_IMPROVING: AtomicBool = AtomicBool::new(false);
    let grid = Grid::new(20, 20).unwrap();
    let trips = any_trips(&mut Rng::with_seed(1), &grid, 150);
    let query = || Query::new(&grid, trips.clone());
    for (query, reason) in [
        (query().max_memory(50_000), Reason::Memory),
        (query().time_limit(Duration::ZERO), Reason::Time),
    ] {
        let plan = query.run().unwrap();
        assert_eq!((plan.status(), plan.reason()), (Status::Stopped, Some(reason)));
    }
    let monitor = Monitor::new()
        .on_progress(|it| IS_IMPROVING.store(it.stage().starts_with("improving"), Relaxed));
    let plan = query()
        .effort(u64::MAX)
        .monitor(monitor.cancel_when(|| IS_IMPROVING.load(Relaxed)))
        .run()
        .unwrap();
    assert!(is_valid(&grid, &trips, plan.paths().unwrap()));
    assert!(agents::plan(&grid, [((0, 0), (1, 1)), ((2, 2), (1, 1))]).is_err());
    assert!(query().rules(&Rules::new().agent_size(2)).run().is_err());
}
