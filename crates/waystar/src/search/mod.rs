//! What every domain shares: the best-first loop, its open lists and node stores, the options
//! and what they resolve to, the tracer, outcomes and cost matrices.

pub(crate) mod best_first;
mod choices;
mod expansion;
pub(crate) mod flat_store;
pub(crate) mod heap;
pub(crate) mod loose;
pub(crate) mod matrix;
mod options;
pub(crate) mod outcome;
pub(crate) mod parallel;
pub(crate) mod plan;
pub(crate) mod pool;
pub(crate) mod ring;
pub(crate) mod tracer;

pub(crate) use choices::named_choices;
pub use choices::{Algorithm, Heuristic, TieBreak};
pub use expansion::{Expansion, Successor};
pub use options::Options;
pub use outcome::{Outcome, Reason, Status};
