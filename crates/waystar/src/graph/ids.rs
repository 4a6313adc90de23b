//! Between users' ids and the numbers that the engines know nodes by.

use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::name::Numeral;
use super::network::check_size;
use crate::{Error, ErrorKind, memory};

#[derive(Clone, Debug)]
pub(super) struct Ids<Id> {
    /// Empty if the ids are [`counted`](Self::counted) and no list is needed.
    pub listed: Vec<Id>,
    numbers: HashTable<u32>,
    hasher: RandomState,
    /// Beside a list, these are ids that are valid though no arc names them. They take no memory,
    /// so a file cannot claim any by declaring nodes.
    pub counted: Option<Counted<Id>>,
}

/// The ids that are the numbers in a range. It keeps what only some types of id can do.
#[derive(Clone, Debug)]
pub(super) struct Counted<Id> {
    pub range: Range<u32>,
    to_number: fn(&Id) -> Option<u32>,
    one: fn(u32) -> Id,
    many: fn(u32, &[u32]) -> Vec<Id>,
}

impl<Id> Default for Ids<Id> {
    fn default() -> Self {
        let (numbers, hasher) = Default::default();
        Self { listed: Vec::new(), numbers, hasher, counted: None }
    }
}

impl<Id: Numeral> Ids<Id> {
    pub(super) fn counted(range: Range<u32>) -> Self {
        let many =
            |first, nodes: &[u32]| nodes.iter().map(|n| Id::from_number(first + n)).collect();
        let counted = Counted { range, to_number: Id::to_number, one: Id::from_number, many };
        Self { counted: Some(counted), ..Self::default() }
    }
}

impl<Id: Clone + Eq + Hash + Debug> Ids<Id> {
    #[inline]
    fn unlisted(&self) -> Option<&Counted<Id>> {
        self.counted.as_ref().filter(|_| self.listed.is_empty())
    }

    pub(super) fn len(&self) -> usize {
        self.unlisted().map_or(self.listed.len(), |counted| counted.range.len())
    }

    /// The number of `id`, which joins the list if it is new.
    pub(super) fn add(&mut self, id: Id) -> Result<u32, Error> {
        let Self { listed, numbers, hasher, .. } = self;
        let hash = hasher.hash_one(&id);
        if let Some(&node) = numbers.find(hash, |&node| listed[node as usize] == id) {
            return Ok(node);
        }
        check_size(listed.len() as u64 + 1, 0)?;
        let node = listed.len() as u32;
        memory::reserve(listed, 1)?;
        let rehash = |&node: &u32| hasher.hash_one(&listed[node as usize]);
        numbers.try_reserve(1, rehash).map_err(|_| memory::exhausted::<u64>(node as usize))?;
        listed.push(id);
        numbers.insert_unique(hash, node, |&node| hasher.hash_one(&listed[node as usize]));
        Ok(node)
    }

    pub(super) fn reserve(&mut self, more: usize) {
        let Self { listed, numbers, hasher, .. } = self;
        listed.reserve(more);
        numbers.reserve(more, |&node| hasher.hash_one(&listed[node as usize]));
    }

    fn place_in_count(&self, id: &Id) -> Option<u32> {
        let Counted { range, to_number, .. } = self.counted.as_ref()?;
        to_number(id).filter(|number| range.contains(number)).map(|number| number - range.start)
    }

    pub(super) fn number(&self, id: &Id) -> Option<u32> {
        if self.listed.is_empty() {
            return self.place_in_count(id);
        }
        let is_it = |&node: &u32| self.listed[node as usize] == *id;
        self.numbers.find(self.hasher.hash_one(id), is_it).copied()
    }

    pub(super) fn contains(&self, id: &Id) -> bool {
        self.number(id).or_else(|| self.place_in_count(id)).is_some()
    }

    /// The number of a valid id, or `None` for one that is left out because it has no arcs.
    #[inline]
    pub(super) fn resolve(&self, id: &Id) -> Result<Option<u32>, Error> {
        match self.number(id) {
            None if self.place_in_count(id).is_none() => Err(self.unknown(id)),
            node => Ok(node),
        }
    }

    /// The numbers of those of some valid ids that have one, in order and each once.
    #[inline]
    pub(super) fn resolve_all(&self, ids: &[Id]) -> Result<Vec<u32>, Error> {
        let numbers = ids.iter().filter_map(|id| self.resolve(id).transpose());
        let mut numbers = numbers.collect::<Result<Vec<_>, _>>()?;
        numbers.sort_unstable();
        numbers.dedup();
        Ok(numbers)
    }

    #[cold]
    fn unknown(&self, id: &Id) -> Error {
        let known = match &self.counted {
            Some(Counted { range, .. }) if !range.is_empty() => {
                format!("its nodes are {} to {}", range.start, range.end - 1)
            }
            _ if self.listed.is_empty() => "it has no nodes at all".to_owned(),
            _ => {
                let some: Vec<_> = self.listed.iter().take(3).map(|id| format!("{id:?}")).collect();
                let more = if self.listed.len() > some.len() { ", …" } else { "" };
                format!("its nodes are {}{more}", some.join(", "))
            }
        };
        let message = format!("the graph has no node {id:?}; {known}");
        Error::new(ErrorKind::OutOfBounds, message).about(format!("{id:?}"))
    }

    pub(super) fn id(&self, node: u32) -> Id {
        match self.unlisted() {
            Some(counted) => (counted.one)(counted.range.start + node),
            None => self.listed[node as usize].clone(),
        }
    }

    #[inline]
    pub(super) fn ids(&self, nodes: &[u32]) -> Vec<Id> {
        match self.unlisted() {
            Some(counted) => (counted.many)(counted.range.start, nodes),
            None => nodes.iter().map(|&node| self.listed[node as usize].clone()).collect(),
        }
    }
}
