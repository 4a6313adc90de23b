//! The named choices of a search, spelled the same in every front end.

/// Declares a public enum whose variants have the names that users type.
macro_rules! named_choices {
    (
        $(#[$attribute:meta])*
        pub enum $type:ident as $what:literal {
            $($(#[$variant_attribute:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$variant_attribute])* $variant,)+
        }

        impl $type {
            /// Every value that this release knows.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name that the command, JSON and Python use, and that `parse` reads.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let named = |choice: &Self| choice.name().eq_ignore_ascii_case(text);
                Self::ALL.iter().copied().find(named).ok_or_else(|| {
                    let names = [$($name),+].join(", ");
                    $crate::Error::invalid(format!("{text:?} is no {}; use one of {names}", $what))
                })
            }
        }
    };
}
pub(crate) use named_choices;

named_choices! {
    /// A way to search. One that does not apply to a query is refused with the reason.
    #[derive(Default)]
    pub enum Algorithm as "algorithm" {
        /// The fastest engine that is exact for the query.
        #[default]
        Auto = "auto",
        /// A*: expands by cost so far plus the heuristic's estimate.
        AStar = "astar",
        /// Dijkstra's algorithm: expands by cost so far.
        Dijkstra = "dijkstra",
        /// Breadth-first search: the fewest steps, whatever they cost.
        Bfs = "bfs",
        /// Greedy best-first search: expands by the estimate alone.
        Greedy = "greedy",
        /// Jump point search, for grids of one terrain cost.
        Jps = "jps",
        /// A search from both ends of a graph.
        Bidirectional = "bidirectional",
        /// Iterative-deepening A*, which needs almost no memory.
        IdaStar = "idastar",
        /// A look-up in the index of a prepared grid or graph.
        Prepared = "prepared",
    }
}

named_choices! {
    /// An estimate of the cost that remains.
    #[derive(Default)]
    pub enum Heuristic as "heuristic" {
        /// The best one that never overestimates.
        #[default]
        Auto = "auto",
        /// Always 0.
        Zero = "zero",
        /// Grids: the distance on an empty map under the rules in force.
        Octile = "octile",
        /// Grids and graphs: the straight line.
        Euclidean = "euclidean",
        /// Grids, graphs and puzzles: columns plus rows.
        Manhattan = "manhattan",
        /// Grids: the larger of columns and rows.
        Chebyshev = "chebyshev",
        /// Puzzles: the tiles that are out of place.
        Misplaced = "misplaced",
        /// Puzzles: Manhattan, plus the moves that tiles need to pass each other in a line.
        LinearConflict = "linear-conflict",
        /// Puzzles: additive pattern databases.
        PatternDatabase = "pdb",
    }
}

named_choices! {
    /// Which of several open states with the same f is expanded first.
    #[derive(Default)]
    pub enum TieBreak as "tie-break" {
        /// The one with the largest g.
        #[default]
        Deepest = "deepest",
        /// First in, first out, as textbooks trace it.
        Oldest = "oldest",
    }
}
