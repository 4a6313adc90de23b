use waystar::grid::{Cell, Rules};

use crate::goals::hold_any_query;
use crate::model::{Model, WALL, for_seeds, one_of, random_rules};

#[test]
fn no_table_goes_stale_for_any_agent() {
    for_seeds(120, |random| {
        let mut model = Model::of_any_kind(random);
        let (mut grid, agents) = (model.grid(), [model.rules.clone(), random_rules(random)]);
        let floor = model.costs.iter().copied().find(|&cost| cost < WALL).unwrap_or(1.0);
        let before = (grid.clone(), model.clone());
        for _ in 0..12 {
            for _ in 0..random.usize(1..8) {
                let first = model.any_cell(random);
                let [across, down] =
                    one_of(random, &[[0, 0], [0, 0], [0, 0], [0, 25], [25, 0], [3, 2]]);
                let last =
                    Cell::new((first.x + across).min(model.width - 1), (first.y - down).max(0));
                let cost =
                    if random.usize(..30) == 0 { 0.25 } else { one_of(random, &[WALL, floor]) };
                grid.fill(first, last, cost).unwrap();
                let is_inside = |cell: &Cell| {
                    (first.x..=last.x).contains(&cell.x) && (last.y..=first.y).contains(&cell.y)
                };
                model.cells().filter(is_inside).for_each(|cell| model.set(cell, cost));
            }
            model.rules = agents[random.usize(..2)].clone();
            hold_any_query(&grid, &model, random);
        }
        let agent = grid.agent(&model.rules).unwrap();
        assert!(model.cells().all(|cell| agent.can_stand(cell) == model.is_open(cell)));
        hold_any_query(&before.0, &before.1, random);
    });
}

#[test]
fn jump_tables_follow_single_cells() {
    for_seeds(60, |random| {
        let diagonal = one_of(random, &["no-corners", "never"]).parse().unwrap();
        let mut model = Model::with_terrain(random, &[1.0], Rules::new().diagonal(diagonal));
        let mut grid = model.grid();
        for _ in 0..12 {
            let start = model.pick(random);
            let reached = model.distances(&[start], false);
            for goal in (0..20).map(|_| model.pick(random)) {
                model.check(&grid.find_path(start, goal).unwrap(), &reached, start, &[goal], 1.0);
            }
            for cell in [(); 6].map(|()| model.any_cell(random)) {
                model.set(cell, if model.cost(cell) == WALL { 1.0 } else { WALL });
                grid.set(cell, model.cost(cell)).unwrap();
            }
        }
    });
}
