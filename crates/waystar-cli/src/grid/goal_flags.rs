//! The flags that say what a query aims at, and what stands in its way.

use clap::Args;
use waystar::grid::Heading;
use waystar_request::grid::{Request, avoiding};

use super::level::Level;
use super::point::{Point, ValuedPoint};
use crate::failure::{Failure, Result};
use crate::search_flags::{not_negative, one_of};

const HEADING: &str = "Goals and other units";

/// Those that paths and fields share.
#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub struct GoalFlags {
    /// Keep out of this cell, or the cells that hold this character, where other units stand; repeatable
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    avoid: Vec<Point>,

    /// Leave out of --avoid all that the agent covers at its start
    #[arg(long)]
    ignore_own_cells: bool,

    /// Each step into this cell costs C more; repeatable
    #[arg(long, value_name = "X,Y=C", allow_hyphen_values = true)]
    extra_cost: Vec<ValuedPoint>,

    /// A move ends on entering this cell, as in a zone of control; repeatable
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    zone: Vec<Point>,

    /// Any cell within R of a goal will do; the goal itself may be a wall
    #[arg(long, value_name = "R", value_parser = not_negative, allow_negative_numbers = true)]
    within: Option<f64>,

    /// Of the cells --within range, only those that see the goal will do
    #[arg(long, requires = "within")]
    in_sight: bool,

    /// Measure --within from the agent's whole footprint, and not from its place
    #[arg(long, requires = "within")]
    from_footprint: bool,
}

/// Those that only paths have.
#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub struct EndFlags {
    #[command(flatten)]
    goals: GoalFlags,

    /// Move a start or goal on which the agent cannot stand to the nearest cell within R on which it can
    #[arg(long, value_name = "R", value_parser = not_negative, allow_negative_numbers = true)]
    snap: Option<f64>,

    /// If a limit stops the search, give the path that came nearest
    #[arg(long)]
    best_effort: bool,

    /// The way that the agent faces at its start, for --turn-cost; north is up
    #[arg(long, value_name = "HEADING", ignore_case = true)]
    #[arg(value_parser = one_of(Heading::ALL, Heading::name))]
    facing: Option<Heading>,
}

impl GoalFlags {
    pub fn request(&self, level: &mut Level) -> Result<Request> {
        if let Some(ValuedPoint(point, _)) = self.extra_cost.iter().find(|it| it.1.is_none()) {
            return Err(Failure::new(format!("--extra-cost {point}: it has no cost"))
                .remedy(format!("add one, as in --extra-cost {point}=5")));
        }
        let costs = level.valued_cells("--extra-cost", &self.extra_cost)?;
        Ok(Request {
            avoid: avoiding(&level.cells("--avoid", &self.avoid)?),
            ignores_own_cells: self.ignore_own_cells,
            extra_costs: (!costs.is_empty()).then(|| costs.into_iter().collect()),
            zones: avoiding(&level.cells("--zone", &self.zone)?),
            within: self.within,
            in_sight: self.in_sight,
            from_footprint: self.from_footprint,
            ..Request::default()
        })
    }
}

impl EndFlags {
    pub fn request(&self, level: &mut Level) -> Result<Request> {
        let Self { snap, best_effort, facing, .. } = *self;
        Ok(Request { snap, best_effort, facing, ..self.goals.request(level)? })
    }
}
