//! Rules that speak of many terrains at once.

use waystar::grid::{Grid, Map, Rules, Terrain};

/// The price of each of the first cells, with 0 for a wall.
fn prices(grid: &Grid) -> Vec<f64> {
    let agent = grid.agent(grid.rules()).unwrap();
    let cells = (0..6).map(|x| (x, 0));
    cells.map(|cell| agent.cost(cell).filter(|_| agent.can_stand(cell)).unwrap_or(0.0)).collect()
}

/// A row that starts with these six numbers. A wide one has too many for a palette.
fn row(numbers: [f64; 6], width: u32) -> Grid {
    let costs = numbers.into_iter().chain((1000..).map(f64::from)).take(width as usize);
    Grid::from_costs(width, 1, costs.collect()).unwrap()
}

#[test]
fn ranges_and_open_price_every_layout_and_survive_every_file() {
    let rules = Rules::new;
    let cases = [
        (rules().wall("9-12").cost("-3--1", 4.0), [4.0, 2.0, 0.0, 9.5, 0.0, 13.0]),
        (rules().cost(9, 9.0).wall("12--1"), [0.0, 0.0, 9.0, 9.5, 0.0, 13.0]),
        (rules().cost("9-12", 3.0).wall("-5-20"), [0.0, 0.0, 3.0, 9.5, 3.0, 0.0]),
        (rules().open(-1).cost(13, 13.0), [1.0, 0.0, 0.0, 0.0, 0.0, 13.0]),
        (rules().open("2-12").wall(9), [0.0, 1.0, 0.0, 0.0, 1.0, 0.0]),
    ];
    for (rules, expected) in cases {
        for width in [6, 400] {
            let mut grid = row([-1.0, 2.0, 9.0, 9.5, 12.0, 13.0], width);
            grid.set_rules(rules.clone());
            assert_eq!(prices(&grid), expected, "{rules:?}");
            assert_eq!(Grid::from_bytes(&grid.to_bytes()).unwrap().rules(), &rules);
            let json = Map::new(grid).to_json().unwrap();
            assert_eq!(prices(Map::from_bytes(json.as_bytes()).unwrap().grid()), expected);
        }
    }
}

#[test]
fn a_step_into_a_range_pays_its_price() {
    for width in [6, 400] {
        let mut grid = row([1.0, 9.0, 10.0, 9.5, 12.0, 13.0], width);
        grid.set_rules(Rules::new().cost("9-12", 2.0));
        assert_eq!(grid.find_path((0, 0), (5, 0)).unwrap().cost(), Some(28.5));
    }
}

#[test]
fn zero_is_settled_by_open_or_by_a_range_of_walls() {
    let mut grid = row([0.0, 1.0, 2.0, 3.0, 0.0, 0.0], 6);
    for rules in [Rules::new().wall("1-3"), Rules::new().open(0)] {
        grid.set_rules(rules);
        assert_eq!(prices(&grid), [1.0, 0.0, 0.0, 0.0, 1.0, 1.0]);
    }
    assert!(grid.agent(&Rules::new().wall("1-2")).is_err());
    assert!(!grid.agent(&Rules::new().open(1)).unwrap().can_stand((0, 0)));
}

#[test]
fn a_terrain_of_that_name_ends_a_range() {
    for width in [6, 400] {
        let mut grid = row([1.0, 2.0, 3.0, 4.0, 5.0, 6.0], width);
        grid.set_rules(Rules::new().wall("2-3"));
        assert_eq!(prices(&grid), [1.0, 0.0, 0.0, 4.0, 5.0, 6.0]);
        grid.set((5, 0), Terrain::named("2-3")).unwrap();
        assert_eq!(prices(&grid), [1.0, 2.0, 3.0, 4.0, 5.0, 0.0]);
    }
}

#[test]
fn only_such_rules_take_the_second_version() {
    let mut grid = row([1.0; 6], 6);
    let versions =
        [Rules::new().wall(2), Rules::new().wall("2-3"), Rules::new().open(1)].map(|rules| {
            grid.set_rules(rules);
            grid.to_bytes()[12]
        });
    assert_eq!(versions, [1, 2, 2]);
}
