//! What preparing a grid or a graph has built.

/// The index of a prepared [grid](crate::grid::Grid::index) or [graph](crate::graph::Graph::index).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexInfo {
    /// What was built, such as `cell-hierarchy`. Another release may build other kinds.
    pub kind: &'static str,
    /// How many corners, cells or nodes it links.
    pub nodes: usize,
    /// Its size, in memory and in a file.
    pub bytes: usize,
    /// The nodes in parts too dense to index, which each query still has to search.
    pub core_nodes: usize,
}
