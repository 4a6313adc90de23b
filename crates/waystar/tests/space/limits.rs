use waystar::space::{self, Space, Successors};
use waystar::{Algorithm, Error, ErrorKind, Monitor, Options, Reason, Status};

#[test]
fn a_million_steps_need_no_stack() {
    const END: u32 = 1_000_000;
    let (next, estimate) = (|&n: &u32| [(n + 1, 1)], |n: &u32| END - n);
    assert_eq!(waystar::astar(0, next, estimate, |&n| n == END).unwrap().cost(), Some(END));
    assert_eq!(waystar::idastar(0, next, estimate, |&n| n == END).unwrap().cost(), Some(END));
    assert_eq!(waystar::bfs(0, |&n| [n + 1], |&n| n == END).unwrap().cost(), Some(END));
}

#[test]
fn bad_numbers_are_errors() {
    for algorithm in [Algorithm::AStar, Algorithm::IdaStar] {
        let options = Options::new().algorithm(algorithm);
        let fault = |step: f64, estimate: f64| {
            let mut line = space::from_fn(|&n: &u32| [(n + 1, step)], |_| estimate, |&n| n == 9);
            line.query(0).options(&options).run().unwrap_err().kind()
        };
        assert_eq!(fault(-1.0, 0.0), ErrorKind::InvalidInput);
        assert_eq!(fault(f64::NAN, 0.0), ErrorKind::InvalidInput);
        assert_eq!(fault(1.0, f64::NAN), ErrorKind::InvalidInput);
        assert_eq!(fault(f64::MAX, 0.0), ErrorKind::Overflow);
        let mut narrow = space::from_fn(|&n: &u32| [(n + 1, 100_u8)], |_| 0, |&n| n == 3);
        let error = narrow.query(0).options(&options).run().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Overflow);
    }
}

#[test]
fn an_infinite_step_is_no_step() {
    let outcome = waystar::dijkstra(0, |&n| [(n + 1, f32::INFINITY)], |&n| n == 1).unwrap();
    assert_eq!(outcome.status(), Status::Unreachable);
}

#[test]
fn every_limit_stops_an_endless_search() {
    let limits = [
        (Options::new().max_expansions(5000), Reason::Budget),
        (Options::new().max_cost(10.0), Reason::MaxCost),
        (Options::new().max_memory(100_000), Reason::Memory),
        (Options::new().monitor(Monitor::new().cancel_when(|| true)), Reason::Cancelled),
    ];
    let mut endless = space::from_fn(|&n: &u64| [(n + 1, 1), (n + 2, 1)], |_| 0, |_| false);
    for (options, reason) in limits {
        let outcome = endless.query(0).options(&options).run().unwrap();
        assert_eq!((outcome.status(), outcome.reason()), (Status::Stopped, Some(reason)));
        assert!(outcome.expanded() <= 5000);
    }
}

#[test]
fn options_for_other_domains_are_refused() {
    let mut point = space::from_fn(|_: &()| [((), 1)], |_| 0, |_| true);
    let error = point.query(()).options(&Options::new().algorithm(Algorithm::Jps)).run();
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Unsupported);
}

#[derive(Debug, PartialEq)]
enum Trouble {
    Offline(u32),
    Search(ErrorKind),
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Search(error.kind())
    }
}

struct Remote;

impl Space for Remote {
    type State = u32;
    type Move = ();
    type Cost = u32;
    type Error = Trouble;

    fn successors(&mut self, &n: &u32, next: &mut Successors<Self>) -> Result<(), Trouble> {
        next.push(n + 1, (), 1);
        if n == 3 { Err(Trouble::Offline(n)) } else { Ok(()) }
    }

    fn is_goal(&mut self, &n: &u32) -> Result<bool, Trouble> {
        if n == 7 { Err(Trouble::Offline(n)) } else { Ok(false) }
    }
}

#[test]
fn a_callers_error_comes_back_unchanged_and_ends_a_sliced_search() {
    assert_eq!(Remote.find_path(0), Err(Trouble::Offline(3)));
    assert_eq!(Remote.find_path(5), Err(Trouble::Offline(7)));
    let mut search = Remote.query(0).sliced().unwrap();
    assert_eq!(search.resume(&mut Remote, 10), Err(Trouble::Offline(3)));
    assert_eq!(search.resume(&mut Remote, 10), Err(Trouble::Search(ErrorKind::Outdated)));
}
