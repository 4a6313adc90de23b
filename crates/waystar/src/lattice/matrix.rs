//! Costs from many cells to many, by live search.

use super::Lattice;
use super::field::{Field, Wish};
use super::geometry::Position;
use super::run::solve;
use super::targets::Goal;
use super::task::Task;
use super::warmth::work_of;
use crate::search::matrix::{Line, Matrix};
use crate::search::pool::Pool;
use crate::{Error, Options};

/// What a cell of a field costs, in the units of [`work_of`].
const WORK_PER_CELL: u64 = 6;
/// The searches by which a line tells whether a field would be quicker.
const SAMPLES: usize = 4;

/// Fills a matrix for cells on the map. Each line is searched pair by pair, unless the searches so
/// far show that one field will cost less than those that remain.
pub(crate) fn fill<L: Lattice>(
    lattice: &L,
    matrix: &mut Matrix,
    [starts, goals]: [&[Position]; 2],
    options: &Options,
) -> Result<(), Error> {
    let parts = lattice.parts();
    let field_work = WORK_PER_CELL * u64::from(L::HEADINGS) * parts.open.count();
    matrix.search(&Pool::<()>::default(), |(), line| {
        let (one, many, is_column) = match line {
            Line::Row(row) => (starts[row], goals, false),
            Line::Column(column) => (goals[column], starts, true),
        };
        let (mut costs, mut work) = (Vec::with_capacity(many.len()), 0);
        for (done, &other) in many.iter().enumerate() {
            let foreseen = work / done.max(SAMPLES) as u64 * (many.len() - done) as u64;
            if foreseen > field_work || work > 2 * field_work {
                break;
            }
            options.monitor.report("searching", 0, 0)?;
            let [start, goal] = if is_column { [other, one] } else { [one, other] };
            let mut task = Task::new(parts.geometry, start, &Goal::One(goal))?;
            let outcome = solve(lattice, &mut task, options, None)?;
            work += work_of(lattice, outcome.algorithm(), outcome.expanded())
                + outcome.best_path().len() as u64 / 8
                + 16;
            costs.push(outcome.cost().unwrap_or(f64::INFINITY));
        }
        if let rest @ [_, ..] = &many[costs.len()..] {
            let wish = Wish {
                points: vec![(parts.geometry.place(one), 0.0)],
                leads_to_points: is_column,
                until: Some(rest.iter().map(|&other| parts.geometry.place(other)).collect()),
                overlay: None,
                options: options.clone(),
                is_small: false,
            };
            let mut field = Field::new(lattice, wish)?;
            field.resume(lattice, u64::MAX)?;
            costs.extend(rest.iter().map(|&other| field.cost(other).unwrap_or(f64::INFINITY)));
        }
        // A search that was called off ends with no cost, and not with an error.
        options.monitor.report("searching", 0, 0).map(|()| costs)
    })
}
