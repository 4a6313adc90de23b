//! The views that a grid keeps, by set of rules.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::{Edit, View};
use crate::Error;
use crate::grid::Rules;
use crate::grid::storage::cells::Cells;
use crate::lattice::warmth::Warmth;

/// Views that nobody asked to keep share this much memory. The one used longest ago makes room.
const GUEST_BYTES: usize = 256 << 20;
const BYTES_PER_CELL: usize = 4;
/// However large or small the map is.
const GUESTS: std::ops::RangeInclusive<usize> = 8..=256;
/// Following one edit costs about as much as deriving this many cells.
const CELLS_PER_EDIT: usize = 256;

/// Clones of a grid share its views until one of them is edited.
#[derive(Debug, Default)]
pub(crate) struct Views {
    pub own: Kept,
    pub kept: Vec<Kept>,
    /// Most recently used last. Also held while any view is built, so that none is built twice.
    guests: Mutex<Vec<Guest>>,
}

/// Rules that are held for good. Reading their view takes no lock.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kept {
    pub rules: Rules,
    view: OnceLock<Arc<View>>,
    pub warmth: Warmth,
}

#[derive(Clone, Debug)]
struct Guest {
    view: Arc<View>,
    /// Since it was last used.
    edits: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum ViewRef<'a> {
    Kept(&'a View, &'a Warmth),
    Guest(Arc<View>),
}

impl Deref for ViewRef<'_> {
    type Target = View;

    #[inline]
    fn deref(&self) -> &View {
        match self {
            Self::Kept(view, _) => view,
            Self::Guest(view) => view,
        }
    }
}

impl Views {
    /// The view under `rules`, or under the grid's own.
    #[inline]
    pub(crate) fn get(&self, cells: &Cells, rules: Option<&Rules>) -> Result<ViewRef<'_>, Error> {
        let kept = match rules.filter(|&rules| *rules != self.own.rules) {
            None => &self.own,
            Some(rules) => match self.kept.iter().find(|kept| kept.rules == *rules) {
                Some(kept) => kept,
                None => return self.guest(cells, rules).map(ViewRef::Guest),
            },
        };
        let view = kept.view.get().map_or_else(|| self.build(kept, cells), Ok)?;
        Ok(ViewRef::Kept(view, &kept.warmth))
    }

    #[cold]
    fn build<'a>(&self, kept: &'a Kept, cells: &Cells) -> Result<&'a Arc<View>, Error> {
        let _only_builder = self.guests();
        let build = || View::new(cells, &kept.rules).map(Arc::new);
        let view = kept.view.get().cloned().map_or_else(build, Ok)?;
        Ok(kept.view.get_or_init(|| view))
    }

    fn guest(&self, cells: &Cells, rules: &Rules) -> Result<Arc<View>, Error> {
        let mut guests = self.guests();
        let view = match guests.iter().rposition(|guest| guest.view.rules == *rules) {
            Some(index) => guests.remove(index).view,
            None => Arc::new(View::new(cells, rules)?),
        };
        let room = GUEST_BYTES / BYTES_PER_CELL / cells.shape.nodes();
        if guests.len() >= room.clamp(*GUESTS.start(), *GUESTS.end()) {
            guests.remove(0);
        }
        guests.push(Guest { view: Arc::clone(&view), edits: 0 });
        Ok(view)
    }

    fn guests(&self) -> MutexGuard<'_, Vec<Guest>> {
        self.guests.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn guests_mut(&mut self) -> &mut Vec<Guest> {
        self.guests.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn all_kept(&mut self) -> impl Iterator<Item = &mut Kept> {
        std::iter::once(&mut self.own).chain(&mut self.kept)
    }

    /// The grid's own rules are number 0.
    pub(crate) fn nth_kept(&mut self, number: usize) -> &mut Kept {
        if number == 0 { &mut self.own } else { &mut self.kept[number - 1] }
    }

    /// Holds these rules from now on, with the view that they have as a guest.
    pub(crate) fn keep(&mut self, rules: &Rules) -> &mut Kept {
        if !self.all_kept().any(|kept| kept.rules == *rules) {
            let guest = self.guests_mut().extract_if(.., |guest| guest.view.rules == *rules).next();
            let view = guest.map_or_else(OnceLock::new, |guest| guest.view.into());
            self.kept.push(Kept { rules: rules.clone(), view, warmth: Warmth::default() });
        }
        self.all_kept().find(|kept| kept.rules == *rules).expect("they were just added")
    }

    /// Repairs each view after an edit, or drops it.
    pub(crate) fn repair(&mut self, cells: &Cells, edit: &Edit) {
        let repaired = |view: &mut Arc<View>| {
            view.follows(edit) && Arc::make_mut(view).repair(cells, edit).is_some()
        };
        for Kept { view, .. } in self.all_kept() {
            if view.get_mut().is_some_and(|view| !repaired(view)) {
                view.take();
            }
        }
        let most_edits = cells.shape.cells() / CELLS_PER_EDIT + 64;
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

impl Clone for Views {
    fn clone(&self) -> Self {
        let guests = Mutex::new(self.guests().clone());
        Self { own: self.own.clone(), kept: self.kept.clone(), guests }
    }
}
