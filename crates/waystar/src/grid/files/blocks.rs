//! The rows of a table that is not held in memory all at once.

use std::io::{self, BufRead};

use crate::Error;
use crate::text::{self, Row, Table};

/// More than any title, and than the sample that tells a file's format.
const LINES_IN_BLOCK: usize = 128;

/// Replaces `block` with the next lines, and says whether there were any.
pub(super) fn read_block(file: &mut impl BufRead, block: &mut Vec<u8>) -> io::Result<bool> {
    block.clear();
    for _ in 0..LINES_IN_BLOCK {
        file.read_until(b'\n', block)?;
    }
    Ok(!block.is_empty())
}

/// Visits the rows of `table`, and then those in `rest`, where its file goes on.
pub(super) fn each_row(
    table: Table<'_>,
    mut rest: impl BufRead,
    mut visit: impl FnMut(&Row<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut finish = |mut table: Table<'_>| {
        while let Some(row) = table.next_row()? {
            visit(row)?;
        }
        Ok::<_, Error>(table.continued_in(""))
    };
    let (mut finished, mut block) = (finish(table)?, Vec::new());
    while read_block(&mut rest, &mut block)? {
        finished = finish(finished.continued_in(&text::decode(&block)?))?;
    }
    Ok(())
}
