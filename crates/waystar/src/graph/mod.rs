//! Cheapest paths on weighted graphs: waypoint networks, edge lists and road maps.
//!
//! ```
//! use waystar::graph::Graph;
//!
//! let roads = [("Porto", "Coimbra", 120), ("Coimbra", "Lisboa", 205), ("Porto", "Lisboa", 400)];
//! let graph = Graph::from_arcs(roads)?.undirected();
//! let outcome = graph.find_path("Lisboa", "Porto")?;
//! assert_eq!(outcome.path(), Some(&["Lisboa", "Coimbra", "Porto"][..]));
//! assert_eq!(outcome.cost(), Some(325.0));
//! # Ok::<(), waystar::Error>(())
//! ```

mod adjacency;
mod avoided;
mod costs;
mod engines;
mod estimate;
mod field;
#[cfg(feature = "formats")]
mod formats;
#[expect(clippy::module_inception, reason = "a file is named for the type that it holds")]
mod graph;
mod ids;
mod name;
mod nearest;
mod network;
mod paths;
mod places;
mod prepare;
mod query;
mod stored;

pub use field::{Field, FieldQuery};
#[cfg(feature = "formats")]
pub use formats::{Format, GraphFile, ReadOptions, read_queries};
pub use graph::{Arc, Graph};
pub use name::{Name, StoredId};
pub use nearest::Surface;
pub use paths::{Alternatives, Paths};
pub use query::Query;
