//! The open list of a trace, rebuilt from the expansions.

use std::collections::{BTreeMap, HashMap};

use waystar::Expansion;
use waystar::graph::Name;

use crate::numbers;

/// More entries are only counted.
const ENTRIES_SHOWN: usize = 12;

/// The bits of f, which sort as f does, then the tie-break, then the time of arrival.
type Place = (u64, u64, u64);

pub struct OpenList {
    entries: BTreeMap<Place, Name>,
    places: HashMap<Name, Place>,
    arrivals: u64,
    is_oldest_first: bool,
}

impl OpenList {
    pub fn new(is_oldest_first: bool) -> Self {
        Self { entries: BTreeMap::new(), places: HashMap::new(), arrivals: 0, is_oldest_first }
    }

    /// The list once `step` is done, in the order in which its nodes would be taken.
    pub fn after(&mut self, step: &Expansion<Name>) -> String {
        self.remove(&step.state);
        for next in &step.generated {
            self.remove(&next.state);
            self.arrivals += 1;
            let depth = if self.is_oldest_first { 0 } else { !next.g.to_bits() };
            let place = (next.f.to_bits(), depth, self.arrivals);
            self.entries.insert(place, next.state.clone());
            self.places.insert(next.state.clone(), place);
        }
        let show = |(place, node): (&Place, &Name)| {
            format!("{node}:{}", numbers::brief(f64::from_bits(place.0)))
        };
        let mut shown: Vec<String> = self.entries.iter().take(ENTRIES_SHOWN).map(show).collect();
        if self.entries.len() > ENTRIES_SHOWN {
            shown.push(format!("and {} more", self.entries.len() - ENTRIES_SHOWN));
        }
        shown.join(" ")
    }

    fn remove(&mut self, node: &Name) {
        if let Some(place) = self.places.remove(node) {
            self.entries.remove(&place);
        }
    }
}
