//! The views that a grid keeps, by set of rules.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::View;
use crate::Error;
use crate::grid::cells::{Cells, Code};
use crate::grid::shape::Area;
use crate::grid::{Grid, Rules};

/// Sets of rules besides the grid's own. The one that was used longest ago makes room.
const MOST_GUESTS: usize = 8;

/// Clones of a grid share its views until one of them is edited.
#[derive(Debug, Default)]
pub(crate) struct Views {
    /// For the grid's own rules; reading it takes no lock.
    own: OnceLock<Arc<View>>,
    /// Most recently used last. Also held while any view is built, so that none is built twice.
    guests: Mutex<Vec<Arc<View>>>,
}

#[derive(Clone, Debug)]
pub(crate) enum ViewRef<'a> {
    Own(&'a View),
    Guest(Arc<View>),
}

impl Deref for ViewRef<'_> {
    type Target = View;

    #[inline]
    fn deref(&self) -> &View {
        match self {
            Self::Own(view) => view,
            Self::Guest(view) => view,
        }
    }
}

impl Grid {
    /// The view under `rules`, or under the grid's own.
    #[inline]
    pub(crate) fn view(&self, rules: Option<&Rules>) -> Result<ViewRef<'_>, Error> {
        let guest = rules.filter(|&rules| rules != self.rules());
        match self.views.own.get() {
            Some(view) if guest.is_none() => Ok(ViewRef::Own(view)),
            _ => self.find_or_build_view(guest),
        }
    }

    fn find_or_build_view(&self, guest: Option<&Rules>) -> Result<ViewRef<'_>, Error> {
        let build = |rules| View::new(&self.cells, rules, self.cell_size()).map(Arc::new);
        let mut guests = self.views.guests();
        let Some(rules) = guest else {
            let own = self.views.own.get().cloned().map_or_else(|| build(self.rules()), Ok)?;
            return Ok(ViewRef::Own(self.views.own.get_or_init(|| own)));
        };
        let view = match guests.iter().rposition(|view| view.rules == *rules) {
            Some(index) => guests.remove(index),
            None => build(rules)?,
        };
        if guests.len() == MOST_GUESTS {
            guests.remove(0);
        }
        guests.push(Arc::clone(&view));
        Ok(ViewRef::Guest(view))
    }
}

impl Views {
    fn guests(&self) -> MutexGuard<'_, Vec<Arc<View>>> {
        self.guests.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Repairs each view after an edit, or drops it.
    pub(crate) fn repair(&mut self, cells: &Cells, area: Area, code: Code, new_palette: bool) {
        let repaired = |view: &mut Arc<View>| {
            view.follows(area)
                && Arc::make_mut(view).repair(cells, area, code, new_palette).is_some()
        };
        if self.own.get_mut().is_some_and(|view| !repaired(view)) {
            self.own.take();
        }
        self.guests().retain_mut(repaired);
    }
}

impl Clone for Views {
    fn clone(&self) -> Self {
        Self { own: self.own.clone(), guests: Mutex::new(self.guests().clone()) }
    }
}
