//! Many agents on one map, with no collision.
//!
//! In a tick each agent takes one step or waits. No two are ever in one cell, swap cells or cross
//! diagonally. Costs play no part: a cell is open or closed, and every step takes one tick.
//!
//! ```
//! use waystar::agents;
//! use waystar::grid::Map;
//!
//! let corridor = Map::from_bytes(b"....\n#.##\n")?.into_grid();
//! let plan = agents::plan(&corridor, [((0, 0), (3, 0)), ((3, 0), (0, 0))])?;
//! assert_eq!((plan.sum_of_costs(), plan.is_optimal()), (Some(8), true));
//! # Ok::<(), waystar::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | bring every agent to a goal that is known now | [`plan`], or a [`Query`] |
//! | move agents tick by tick, while goals, agents and walls change | [`Stepper`] |
//! | find the first conflict in a plan from anywhere | [`Query::check`] |

mod afresh;
mod check;
mod crowd;
mod distances;
mod first;
mod group;
mod improve;
mod joint;
mod plan;
mod problem;
mod push;
mod query;
mod roadmap;
mod solve;
mod stepper;
mod timetable;
mod traffic;
mod watch;
mod weave;
mod world;

pub use check::{Conflict, ConflictKind};
pub use plan::Plan;
pub use query::{Query, plan};
pub use stepper::Stepper;
pub use world::World;
