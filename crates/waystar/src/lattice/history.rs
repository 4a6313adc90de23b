//! The latest edits of a map, so that paused searches and fields can follow them.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::geometry::Block;
use crate::{Error, ErrorKind};

/// Whatever has missed more edits than this starts again.
const REMEMBERED: usize = 1024;

/// Names one state of one map. A clone shares it until either is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    /// The same for a map and all its clones, while they keep their rules.
    family: u64,
    revision: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct History {
    now: Stamp,
    /// Each edited block, with the revision before its edit.
    edits: VecDeque<(u64, Block)>,
}

fn unused_number() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

impl History {
    pub(crate) fn new() -> Self {
        let family = unused_number();
        Self { now: Stamp { family, revision: family }, edits: VecDeque::new() }
    }

    #[inline]
    pub(crate) fn now(&self) -> Stamp {
        self.now
    }

    pub(crate) fn record(&mut self, blocks: impl IntoIterator<Item = Block>) {
        let before = std::mem::replace(&mut self.now.revision, unused_number());
        self.edits.extend(blocks.into_iter().map(|block| (before, block)));
        while self.edits.len() > REMEMBERED {
            let oldest = self.edits[0].0;
            while self.edits.pop_front().is_some()
                && self.edits.front().is_some_and(|&(revision, _)| revision == oldest)
            {}
        }
    }

    /// Records a change that may have touched anything.
    pub(crate) fn forget(&mut self) {
        self.edits.clear();
        self.record([]);
    }

    /// Refuses a map that is not as it was; `since` says when that was.
    pub(crate) fn check(&self, then: Stamp, since: &str) -> Result<(), Error> {
        if then == self.now {
            return Ok(());
        }
        let message = format!("the map was changed since {since}, or is another one");
        Err(Error::new(ErrorKind::Outdated, message))
    }

    /// What was edited since then, if that is still known.
    pub(crate) fn since(&self, then: Stamp) -> Result<Option<Vec<Block>>, Error> {
        if then.family != self.now.family {
            let message =
                "this is another map than was searched, or it has other rules or another frame";
            return Err(Error::new(ErrorKind::Outdated, message));
        }
        let first = self.edits.partition_point(|&(revision, _)| revision < then.revision);
        let known = self.edits.get(first).map_or(self.now.revision, |&(revision, _)| revision);
        let blocks = self.edits.range(first..).map(|&(_, block)| block);
        Ok((known == then.revision).then(|| blocks.collect()))
    }
}
