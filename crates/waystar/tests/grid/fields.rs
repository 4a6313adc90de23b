use waystar::Options;

use crate::model::{Model, assert_close, for_seeds, one_of};

#[test]
fn fields_follow_the_direction_of_travel() {
    for_seeds(200, |random| {
        let model = Model::of_any_kind(random);
        let points: Vec<_> = (0..random.usize(1..4)).map(|_| model.pick(random)).collect();
        let (grid, leads_to_points) = (model.grid(), random.bool());
        let limit = one_of(random, &[f64::INFINITY, 9.0371, 1.50001]);
        let options = Options::new().max_cost(limit);
        let query = if leads_to_points { grid.field_to(&points) } else { grid.field_from(&points) };
        let field = query.options(&options).run().unwrap();

        let mut expected = model.distances(&points, leads_to_points);
        expected.retain(|_, cost| *cost <= limit);
        assert!(
            field
                .cells()
                .map(|(cell, _)| cell)
                .eq(model.cells().filter(|cell| expected.contains_key(cell)))
        );
        field.cells().for_each(|(cell, cost)| assert_close(cost, expected[&cell], 1e-12));
        let cell = model.pick(random);
        let Some(mut path) = field.path(cell) else {
            return assert!(!expected.contains_key(&cell));
        };
        assert_close(model.walk(&path), expected[&cell], 1e-12);
        if !leads_to_points {
            path.reverse();
        }
        assert!(path[0] == cell && points.contains(&path[path.len() - 1]));
        assert_eq!(field.next_step(cell), path.get(1).copied());
    });
}
