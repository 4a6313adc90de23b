//! What an observer is shown of a search.

/// One step of a search: the state that came off the open list, and what it put there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expansion<State, Cost = f64> {
    /// The state that was expanded.
    pub state: State,
    /// The cost from the start.
    pub g: Cost,
    /// The estimate of the cost that remains.
    pub h: Cost,
    /// The value by which the open list is ordered.
    pub f: Cost,
    /// The state that it was reached from; `None` for the start.
    pub parent: Option<State>,
    /// The successors that it opened or improved.
    pub generated: Vec<Successor<State, Cost>>,
}

/// A state as it went onto the open list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Successor<State, Cost = f64> {
    /// The state that was opened or improved.
    pub state: State,
    /// The cost from the start.
    pub g: Cost,
    /// The estimate of the cost that remains.
    pub h: Cost,
    /// The value by which the open list is ordered.
    pub f: Cost,
}

impl<State, Cost: Copy> Expansion<State, Cost> {
    /// The same expansion with its states in another form.
    pub(crate) fn map<To>(&self, change: impl Fn(&State) -> To) -> Expansion<To, Cost> {
        let successor =
            |&Successor { ref state, g, h, f }| Successor { state: change(state), g, h, f };
        let Self { g, h, f, .. } = *self;
        let generated = self.generated.iter().map(successor).collect();
        let parent = self.parent.as_ref().map(&change);
        Expansion { state: change(&self.state), g, h, f, parent, generated }
    }
}
