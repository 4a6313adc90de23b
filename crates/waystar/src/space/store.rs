//! The node store for states that are only known by their hash.

use std::hash::{BuildHasher, Hash};

use super::Cost;
use crate::search::best_first::NodeStore;

/// The parent of the start. Node numbers stay below it.
const NO_PARENT: u32 = (1 << 31) - 1;
/// The bit of a node's `parent` which says that the node has been expanded.
const CLOSED: u32 = 1 << 31;
const FIRST_SLOTS: usize = 256;
/// From here on, room for nodes grows by a quarter and not by as much again.
const MANY_NODES: usize = 1 << 14;

/// The same on every run, so that time and memory are too.
#[inline(always)]
pub(super) fn hash(state: &impl Hash) -> u32 {
    let hash = foldhash::fast::FixedState::default().hash_one(state);
    // Linear probing needs well-mixed top bits, even from states that count 1, 2, 3.
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

#[derive(Clone)]
struct Node<State, C> {
    state: State,
    cost: C,
    parent: u32,
}

/// Where a state's node is filed, or would be.
#[derive(Clone, Copy)]
pub(super) struct Place {
    slot: usize,
    pub node: Option<u32>,
}

/// Numbers states in the order in which they are met.
///
/// A slot holds a hash beside its node's number. A probe therefore reads one cache line before it
/// compares a state, and growing the table reads no state at all.
#[derive(Clone)]
pub(super) struct HashedStore<State, C, Move> {
    nodes: Vec<Node<State, C>>,
    /// The move into each node but the start.
    moves: Vec<Move>,
    /// The hash above the node's number plus one; 0 is free.
    slots: Vec<u64>,
}

impl<State: Clone + Eq + Hash, C: Cost, Move: Clone> HashedStore<State, C, Move> {
    /// A store whose node 0 is `start`.
    pub(super) fn new(start: State) -> Self {
        let mut slots = vec![0; FIRST_SLOTS];
        let hash = hash(&start);
        slots[home(hash, FIRST_SLOTS)] = u64::from(hash) << 32 | 1;
        let mut nodes = Vec::with_capacity(FIRST_SLOTS / 2);
        nodes.push(Node { state: start, cost: C::ZERO, parent: NO_PARENT });
        Self { nodes, moves: Vec::new(), slots }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The memory in use, with room for the table to double.
    pub(super) fn bytes(&self) -> usize {
        self.len() * (size_of::<Node<State, C>>() + size_of::<Move>() + 3 * size_of::<u64>())
    }

    /// Whether `more` nodes can still be numbered.
    pub(super) fn has_room_for(&self, more: usize) -> bool {
        self.len() + more < NO_PARENT as usize
    }

    /// Starts to load the slot of a hash, so that the cache misses of several look-ups overlap.
    #[inline(always)]
    pub(super) fn touch(&self, hash: u32) {
        std::hint::black_box(self.slots[home(hash, self.slots.len())]);
    }

    #[inline(always)]
    pub(super) fn find(&self, state: &State, hash: u32) -> Place {
        let mut slot = home(hash, self.slots.len());
        loop {
            let filed = self.slots[slot];
            if filed == 0 {
                return Place { slot, node: None };
            }
            let node = (filed as u32).wrapping_sub(1);
            if (filed >> 32) as u32 == hash && self.state(node) == state {
                return Place { slot, node: Some(node) };
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    /// Files a new node at `place`. One that was there stays on as the parent of its children.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        place: Place,
        hash: u32,
        state: State,
        cost: C,
        (parent, by): (u32, Move),
    ) -> u32 {
        let node = self.nodes.len() as u32;
        if self.nodes.len() == self.nodes.capacity() && self.nodes.len() >= MANY_NODES {
            self.nodes.reserve_exact(self.nodes.len() / 4);
        }
        self.nodes.push(Node { state, cost, parent });
        self.moves.push(by);
        self.slots[place.slot] = u64::from(hash) << 32 | u64::from(node + 1);
        if self.nodes.len() > self.slots.len() / 8 * 5 {
            self.grow();
        }
        node
    }

    /// Doubles the table where it lies. Homes double too, so a pass from the top moves each entry
    /// into the part that is already done, but for a few at the ends.
    #[cold]
    fn grow(&mut self) {
        let size = self.slots.len() * 2;
        self.slots.resize(size, 0);
        let mut late = Vec::new();
        for old in (0..size / 2).rev() {
            let filed = std::mem::take(&mut self.slots[old]);
            if filed != 0 {
                let home = home((filed >> 32) as u32, size);
                match self.slots[home..].iter_mut().find(|slot| **slot == 0) {
                    Some(slot) if home >= old => *slot = filed,
                    _ => late.push(filed),
                }
            }
        }
        for filed in late {
            let mut slot = home((filed >> 32) as u32, size);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            self.slots[slot] = filed;
        }
    }

    #[inline(always)]
    pub(super) fn state(&self, node: u32) -> &State {
        &self.nodes[node as usize].state
    }

    #[inline(always)]
    pub(super) fn cost(&self, node: u32) -> C {
        self.nodes[node as usize].cost
    }

    #[inline(always)]
    pub(super) fn is_closed(&self, node: u32) -> bool {
        self.nodes[node as usize].parent & CLOSED != 0
    }

    pub(super) fn parent(&self, node: u32) -> Option<u32> {
        Some(self.nodes[node as usize].parent & !CLOSED).filter(|&parent| parent != NO_PARENT)
    }

    /// The states from the start to `end`, and the moves between them.
    pub(super) fn path(&self, end: u32) -> (Vec<State>, Vec<Move>) {
        let mut nodes: Vec<u32> =
            std::iter::successors(Some(end), |&node| self.parent(node)).collect();
        nodes.reverse();
        let states = nodes.iter().map(|&node| self.state(node).clone()).collect();
        (states, nodes[1..].iter().map(|&node| self.moves[node as usize - 1].clone()).collect())
    }
}

/// The first slot to probe. It rises with the hash, so a table grows in one pass.
#[inline(always)]
fn home(hash: u32, slots: usize) -> usize {
    ((u64::from(hash) * slots as u64) >> 32) as usize
}

impl<State, C: Cost, Move> NodeStore for HashedStore<State, C, Move> {
    type Cost = C;
    type Link = (u32, Move);

    /// Only an open node is changed in place; [`Self::add`] reopens a closed one.
    #[inline(always)]
    fn improve(&mut self, node: u32, cost: C, (parent, by): (u32, Move)) -> bool {
        let known = &mut self.nodes[node as usize];
        let better = cost < known.cost && known.parent & CLOSED == 0;
        if better {
            (known.cost, known.parent) = (cost, parent);
            self.moves[node as usize - 1] = by;
        }
        better
    }

    #[inline(always)]
    fn close(&mut self, node: u32, cost: C) -> bool {
        let known = &mut self.nodes[node as usize];
        let current = known.cost == cost;
        if current {
            known.parent |= CLOSED;
        }
        current
    }
}
