use waystar::grid::{Cell, Diagonal, turning_points};

use crate::model::{Model, assert_close, for_seeds};

/// The terrain cost integrated along a line, by clipping it to each cell's square in turn.
fn integral(model: &Model, from: Cell, to: Cell) -> Option<f64> {
    let may_touch = matches!(model.rules.get_diagonal(), Diagonal::CutCorners | Diagonal::Always);
    let clip = |first: i32, last: i32, middle: i32| {
        let [one, other] =
            [-0.5, 0.5].map(|side| (f64::from(middle - first) + side) / f64::from(last - first));
        (one.min(other), one.max(other))
    };
    let (mut sum, mut touched) = (0.0, Vec::new());
    for y in from.y.min(to.y)..=from.y.max(to.y) {
        for x in from.x.min(to.x)..=from.x.max(to.x) {
            let (across, down) = (clip(from.x, to.x, x), clip(from.y, to.y, y));
            let share = across.1.min(down.1).min(1.0) - across.0.max(down.0).max(0.0);
            if (share > 0.0 || share == 0.0 && !may_touch) && !model.is_open(Cell::new(x, y)) {
                return None;
            }
            if share == 0.0 && !model.is_open(Cell::new(x, y)) {
                // Two cells that are touched at the same moment meet at that corner.
                let moment = across.0.max(down.0);
                if touched.contains(&moment) && model.rules.get_diagonal() != Diagonal::Always {
                    return None;
                }
                touched.push(moment);
            }
            sum += if share > 0.0 { share * model.cost(Cell::new(x, y)) } else { 0.0 };
        }
    }
    Some(
        sum * f64::from(to.x - from.x).hypot(f64::from(to.y - from.y))
            * model.rules.get_step_costs().straight,
    )
}

#[test]
fn smoothing_keeps_clear_and_is_never_dearer() {
    for_seeds(500, |random| {
        let model = Model::of_any_kind(random);
        let (grid, start, goal) = (model.grid(), model.pick(random), model.pick(random));
        let (agent, direct) = (grid.agent(&model.rules).unwrap(), integral(&model, start, goal));
        assert_eq!(agent.can_see(start, goal), direct.is_some());
        let Some(path) = grid.find_path(start, goal).unwrap().into_path() else { return };
        let along = |points: &[Cell]| -> f64 {
            points.windows(2).map(|pair| integral(&model, pair[0], pair[1]).unwrap()).sum()
        };
        let smooth = agent.smooth(&path).unwrap();
        let points = smooth.waypoints();
        assert_eq!((points[0], points[points.len() - 1]), (start, goal));
        assert!([points, &path, &turning_points(&path)].iter().all(|line| agent.can_follow(line)));
        assert_eq!(agent.can_follow(&[start, goal]), direct.is_some());
        assert_close(smooth.cost(), along(points), 1e-9);
        assert!(smooth.cost() <= along(&path) * (1.0 + 1e-9));
        assert!(points.len() <= 2 || direct.is_none_or(|cost| cost > along(&path)));
    });
}
