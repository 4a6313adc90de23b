//! The views that a map keeps, by set of rules.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::warmth::Warmth;
use crate::Error;

/// Views that nobody asked to keep share this much memory. The one used longest ago makes room.
const GUEST_BYTES: usize = 256 << 20;
const BYTES_PER_CELL: usize = 4;
/// However large or small the map is.
const GUESTS: std::ops::RangeInclusive<usize> = 8..=256;
/// Following one edit costs about as much as deriving this many cells.
const CELLS_PER_EDIT: usize = 256;
/// An edit of more than one cell in this many is cheaper to follow by starting afresh.
const CELLS_PER_REPAIRED: usize = 32;
pub(crate) const ALWAYS_REPAIRED: usize = 64;

/// All that is derived from a map and one set of rules.
pub(crate) trait View: Clone {
    type Map;
    type Rules: Clone + Default + PartialEq + std::fmt::Debug;
    type Edit<'a>;

    fn new(map: &Self::Map, rules: &Self::Rules) -> Result<Self, Error>;
    fn rules(&self) -> &Self::Rules;
    fn cells(map: &Self::Map) -> usize;
    /// The number of cells that an edit wrote.
    fn size(edit: &Self::Edit<'_>) -> usize;
    /// After `None` the view must be dropped.
    fn repair(&mut self, map: &Self::Map, edit: &Self::Edit<'_>) -> Option<()>;
}

/// Clones of a map share its views until one of them is edited.
#[derive(Debug)]
pub(crate) struct Views<V: View> {
    pub own: Kept<V>,
    pub kept: Vec<Kept<V>>,
    /// Most recently used last. Also held while any view is built, so that none is built twice.
    guests: Mutex<Vec<Guest<V>>>,
}

/// Rules that are held for good. Reading their view takes no lock.
#[derive(Clone, Debug)]
pub(crate) struct Kept<V: View> {
    pub rules: V::Rules,
    view: OnceLock<Arc<V>>,
    pub warmth: Warmth,
}

#[derive(Clone, Debug)]
struct Guest<V> {
    view: Arc<V>,
    /// Since it was last used.
    edits: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum ViewRef<'a, V> {
    Kept(&'a V, &'a Warmth),
    Guest(Arc<V>),
}

impl<'a, V> ViewRef<'a, V> {
    /// The landmarks of these rules, if they have or are owed any.
    #[inline]
    pub(crate) fn warmth(&self) -> Option<&'a Warmth> {
        if let Self::Kept(_, warmth) = *self {
            Some(warmth).filter(|it| !it.is_cold())
        } else {
            None
        }
    }
}

impl<V> Deref for ViewRef<'_, V> {
    type Target = V;

    #[inline]
    fn deref(&self) -> &V {
        match self {
            Self::Kept(view, _) => view,
            Self::Guest(view) => view,
        }
    }
}

impl<V: View> Views<V> {
    /// The view under `rules`, or under the map's own.
    #[inline]
    pub(crate) fn get(
        &self,
        map: &V::Map,
        rules: Option<&V::Rules>,
    ) -> Result<ViewRef<'_, V>, Error> {
        let kept = match rules.filter(|&rules| *rules != self.own.rules) {
            None => &self.own,
            Some(rules) => match self.kept.iter().find(|kept| kept.rules == *rules) {
                Some(kept) => kept,
                None => return self.guest(map, rules).map(ViewRef::Guest),
            },
        };
        let view = kept.view.get().map_or_else(|| self.build(kept, map), Ok)?;
        Ok(ViewRef::Kept(view, &kept.warmth))
    }

    #[cold]
    fn build<'a>(&self, kept: &'a Kept<V>, map: &V::Map) -> Result<&'a Arc<V>, Error> {
        let _only_builder = self.guests();
        let build = || V::new(map, &kept.rules).map(Arc::new);
        let view = kept.view.get().cloned().map_or_else(build, Ok)?;
        Ok(kept.view.get_or_init(|| view))
    }

    fn guest(&self, map: &V::Map, rules: &V::Rules) -> Result<Arc<V>, Error> {
        let mut guests = self.guests();
        let view = match guests.iter().rposition(|guest| guest.view.rules() == rules) {
            Some(index) => guests.remove(index).view,
            None => Arc::new(V::new(map, rules)?),
        };
        let room = GUEST_BYTES / BYTES_PER_CELL / V::cells(map);
        if guests.len() >= room.clamp(*GUESTS.start(), *GUESTS.end()) {
            guests.remove(0);
        }
        guests.push(Guest { view: Arc::clone(&view), edits: 0 });
        Ok(view)
    }

    fn guests(&self) -> MutexGuard<'_, Vec<Guest<V>>> {
        self.guests.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn guests_mut(&mut self) -> &mut Vec<Guest<V>> {
        self.guests.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn all_kept(&mut self) -> impl Iterator<Item = &mut Kept<V>> {
        std::iter::once(&mut self.own).chain(&mut self.kept)
    }

    /// Takes out the landmarks of each set of rules that has any, for an edit to repair.
    pub(crate) fn take_warmths(&mut self) -> Vec<(V::Rules, Warmth)> {
        let warm = self.all_kept().filter(|kept| kept.warmth.has_landmarks());
        warm.map(|kept| (kept.rules.clone(), std::mem::take(&mut kept.warmth))).collect()
    }

    pub(crate) fn release(&mut self, rules: &V::Rules) {
        self.kept.retain(|kept| kept.rules != *rules);
        if *rules == self.own.rules {
            self.own.warmth = Warmth::default();
        }
    }

    /// Holds these rules from now on, with the view that they have as a guest.
    pub(crate) fn keep(&mut self, rules: &V::Rules) -> &mut Kept<V> {
        if !self.all_kept().any(|kept| kept.rules == *rules) {
            let guest =
                self.guests_mut().extract_if(.., |guest| guest.view.rules() == rules).next();
            let view = guest.map_or_else(OnceLock::new, |guest| guest.view.into());
            self.kept.push(Kept { rules: rules.clone(), view, warmth: Warmth::default() });
        }
        self.all_kept().find(|kept| kept.rules == *rules).expect("they were just added")
    }

    /// Repairs each view after an edit, or drops it.
    pub(crate) fn repair(&mut self, map: &V::Map, edit: &V::Edit<'_>) {
        let is_small = V::size(edit) <= V::cells(map) / CELLS_PER_REPAIRED + ALWAYS_REPAIRED;
        let repaired =
            |view: &mut Arc<V>| is_small && Arc::make_mut(view).repair(map, edit).is_some();
        for Kept { view, .. } in self.all_kept() {
            if view.get_mut().is_some_and(|view| !repaired(view)) {
                view.take();
            }
        }
        let most_edits = V::cells(map) / CELLS_PER_EDIT + 64;
        self.guests_mut().retain_mut(|guest| {
            guest.edits += 1;
            guest.edits <= most_edits && repaired(&mut guest.view)
        });
    }

    /// After a change that no view can follow.
    pub(crate) fn start_afresh(&mut self) {
        self.guests_mut().clear();
        for kept in self.all_kept() {
            kept.view.take();
            kept.warmth.start_afresh();
        }
    }
}

impl<V: View> Default for Views<V> {
    fn default() -> Self {
        let own =
            Kept { rules: V::Rules::default(), view: OnceLock::new(), warmth: Warmth::default() };
        Self { own, kept: Vec::new(), guests: Mutex::default() }
    }
}

impl<V: View> Clone for Views<V> {
    fn clone(&self) -> Self {
        let guests = Mutex::new(self.guests().clone());
        Self { own: self.own.clone(), kept: self.kept.clone(), guests }
    }
}
