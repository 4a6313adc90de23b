//! Gets the tables of a goal: from memory, from the cache folder, or by building them.

use std::collections::BTreeMap;
#[cfg(feature = "files")]
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(feature = "files")]
use super::cache;
use super::cells::members;
use super::index::Index;
use super::partition::{Tier, pattern, views};
use super::table::{Pattern, Table};
use super::{Database, Group, build};
use crate::puzzle::shape::Shape;
use crate::{Error, Monitor};

/// A board of up to this many cells has its tables built sooner than read.
#[cfg(feature = "files")]
const MOST_UNCACHED_CELLS: usize = 10;

/// The tables for every goal of one shape that has its blank in one cell.
pub(in crate::puzzle) struct Library {
    shape: Shape,
    blank: usize,
    #[cfg(feature = "files")]
    folder: Option<PathBuf>,
    #[cfg(feature = "files")]
    damaged: Mutex<Vec<PathBuf>>,
    shelves: Mutex<Shelves>,
}

#[derive(Default)]
struct Shelves {
    /// By the size of the pattern.
    indexes: BTreeMap<u32, Arc<Index>>,
    tables: BTreeMap<Pattern, Arc<Table>>,
    in_use: Option<Arc<Database>>,
}

impl Library {
    pub(in crate::puzzle) fn new(shape: Shape, blank: usize) -> Self {
        Self {
            shape,
            blank,
            #[cfg(feature = "files")]
            folder: None,
            #[cfg(feature = "files")]
            damaged: Mutex::default(),
            shelves: Mutex::default(),
        }
    }

    /// The prepared tables if they are all there, and otherwise the quick ones.
    pub(in crate::puzzle) fn database(&self, monitor: &Monitor) -> Result<Arc<Database>, Error> {
        let shelves = &mut *self.shelves();
        if let Some(database) = &shelves.in_use {
            return Ok(database.clone());
        }
        let tier = if self.load(shelves, Tier::Prepared) { Tier::Prepared } else { Tier::Quick };
        for table in self.complete(shelves, tier, monitor)? {
            // Without a cache the next process builds the table again, which is no reason to fail.
            let _ = self.save(&table);
        }
        Ok(self.assemble(shelves, tier))
    }

    pub(in crate::puzzle) fn prepare(&self, monitor: &Monitor) -> Result<(), Error> {
        let shelves = &mut *self.shelves();
        if !self.load(shelves, Tier::Prepared) {
            self.check_folder()?;
        }
        for table in self.complete(shelves, Tier::Prepared, monitor)? {
            self.save(&table)?;
        }
        self.assemble(shelves, Tier::Prepared);
        Ok(())
    }

    pub(in crate::puzzle) fn bytes(&self, tier: Tier) -> u64 {
        let shelves = &mut *self.shelves();
        self.patterns(tier).into_iter().map(|pattern| shelves.index(pattern).bytes() as u64).sum()
    }

    /// A caller's monitor may panic while the lock is held, but leaves nothing half done.
    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn patterns(&self, tier: Tier) -> Vec<Pattern> {
        let groups = views(self.shape, self.blank, tier).concat().into_iter();
        let mut all: Vec<_> =
            groups.map(|homes| pattern(self.shape, homes, self.blank).0).collect();
        all.sort();
        all.dedup();
        all
    }

    /// Whether every table of the tier is in memory, after reading them if each has a file.
    fn load(&self, shelves: &mut Shelves, tier: Tier) -> bool {
        let mut missing = self.patterns(tier);
        missing.retain(|pattern| !shelves.tables.contains_key(pattern));
        missing.iter().all(|&pattern| self.has_file(pattern))
            && missing.iter().all(|&pattern| self.read(shelves, pattern))
    }

    /// Reads or builds what the tier lacks, and gives the tables that were built.
    fn complete(
        &self,
        shelves: &mut Shelves,
        tier: Tier,
        monitor: &Monitor,
    ) -> Result<Vec<Arc<Table>>, Error> {
        let mut missing = self.patterns(tier);
        missing.retain(|&it| !shelves.tables.contains_key(&it) && !self.read(shelves, it));
        let total = missing.iter().map(|&pattern| shelves.index(pattern).placements()).sum();
        let (mut built, mut before) = (Vec::new(), 0);
        for pattern in missing {
            let index = shelves.index(pattern);
            let report = |done| monitor.report("building pattern databases", before + done, total);
            let bits = build::build(pattern, &index, &report)?;
            before += index.placements();
            built.push(Arc::new(Table { pattern, index, bits }));
        }
        shelves.tables.extend(built.iter().map(|table| (table.pattern, table.clone())));
        Ok(built)
    }

    fn assemble(&self, shelves: &mut Shelves, tier: Tier) -> Arc<Database> {
        let mut database = Database { groups: Vec::new(), views: Vec::new() };
        for (view, groups) in views(self.shape, self.blank, tier).into_iter().enumerate() {
            let mut group_of = [0; 32];
            for homes in groups {
                members(homes).for_each(|tile| group_of[tile] = database.groups.len() as u8);
                let (pattern, turn) = pattern(self.shape, homes, self.blank);
                database.groups.push(Group { table: shelves.tables[&pattern].clone(), turn, view });
            }
            database.views.push(group_of);
        }
        shelves.in_use.insert(Arc::new(database)).clone()
    }
}

#[cfg(feature = "files")]
impl Library {
    pub(in crate::puzzle) fn in_folder(self, folder: Option<PathBuf>) -> Self {
        Self { folder, ..self }
    }

    pub(in crate::puzzle) fn folder(&self) -> Option<&std::path::Path> {
        self.folder.as_deref().filter(|_| self.shape.cells() > MOST_UNCACHED_CELLS)
    }

    pub(in crate::puzzle) fn damaged(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        self.damaged.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_file(&self, pattern: Pattern) -> bool {
        self.folder().is_some_and(|folder| cache::path(folder, pattern).is_file())
    }

    fn read(&self, shelves: &mut Shelves, pattern: Pattern) -> bool {
        let Some(folder) = self.folder() else { return false };
        let index = shelves.index(pattern);
        let loaded = cache::load(folder, pattern, index.bytes());
        let (path, mut damaged) = (cache::path(folder, pattern), self.damaged());
        if loaded.as_ref().is_err_and(|error| error.kind() == std::io::ErrorKind::InvalidData)
            && !damaged.contains(&path)
        {
            damaged.push(path);
        }
        loaded
            .map(|bits| shelves.tables.insert(pattern, Arc::new(Table { pattern, index, bits })))
            .is_ok()
    }

    fn check_folder(&self) -> Result<(), Error> {
        self.write(|folder| cache::draft(folder).map(drop))
    }

    fn save(&self, table: &Table) -> Result<(), Error> {
        self.write(|folder| cache::save(folder, table))
    }

    fn write(&self, work: impl Fn(&std::path::Path) -> std::io::Result<()>) -> Result<(), Error> {
        let Some(folder) = self.folder() else { return Ok(()) };
        work(folder).map_err(|error| {
            let message = format!("cannot write to {}: {}", folder.display(), error.kind());
            Error::io(message, error)
        })
    }
}

#[cfg(not(feature = "files"))]
impl Library {
    fn has_file(&self, _: Pattern) -> bool {
        false
    }

    fn read(&self, _: &mut Shelves, _: Pattern) -> bool {
        false
    }

    fn check_folder(&self) -> Result<(), Error> {
        Ok(())
    }

    fn save(&self, _: &Table) -> Result<(), Error> {
        Ok(())
    }
}

impl Shelves {
    fn index(&mut self, Pattern { shape, homes, .. }: Pattern) -> Arc<Index> {
        let tiles = homes.count_ones();
        let new = || Arc::new(Index::new(shape, tiles as usize));
        self.indexes.entry(tiles).or_insert_with(new).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::patterns::{MOST_CELLS, MOST_GROUPS};

    #[test]
    fn every_goal_has_views_that_cover_it_and_quick_tables_of_at_most_100_megabytes() {
        let shapes =
            (2..=5).flat_map(|width| (width..=12).map(move |height| Shape { width, height }));
        for shape in shapes.filter(|shape| shape.cells() <= MOST_CELLS) {
            let mut library = Library::new(shape, 0);
            for blank in 0..shape.cells() {
                library.blank = blank;
                for tier in [Tier::Quick, Tier::Prepared] {
                    let views = views(shape, blank, tier);
                    assert!(views.concat().len() <= MOST_GROUPS);
                    for view in views {
                        assert_eq!(
                            view.iter().sum::<u32>() + (1 << blank),
                            (1 << shape.cells()) - 1
                        );
                    }
                    let most = if tier == Tier::Quick { 100_000_000 } else { 1_000_000_000 };
                    assert!(
                        library.bytes(tier) <= most,
                        "{shape}, {blank}: {}",
                        library.bytes(tier)
                    );
                }
            }
        }
    }
}
