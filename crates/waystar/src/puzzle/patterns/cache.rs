//! Tables on disk, a file each.
//!
//! A file is a header of 24 bytes and then the table's bits. It is written under another name and
//! renamed, and it is read whole and checked before use. One that fails a check is not used.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::memory::Memory;
use super::table::{Pattern, Table};

const MAGIC: &[u8; 12] = b"waystar pdb\n";
const VERSION: u8 = 1;
/// Small enough to be still in the processor's cache when it is summed.
const PIECE_BYTES: usize = 1 << 18;

/// `WAYSTAR_CACHE_DIR`, or `waystar` in the user's cache folder.
pub(in crate::puzzle) fn usual_folder() -> Option<PathBuf> {
    let named = std::env::var_os("WAYSTAR_CACHE_DIR").filter(|name| !name.is_empty());
    let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("waystar"));
    named.map(PathBuf::from).or_else(usual)
}

pub(super) fn path(folder: &Path, Pattern { shape, homes, blank }: Pattern) -> PathBuf {
    folder.join(format!("{}x{}-{homes:07x}-{blank}.v{VERSION}.pdb", shape.width, shape.height))
}

fn header(Pattern { shape, homes, blank }: Pattern, checksum: u32) -> Vec<u8> {
    let facts = [VERSION, shape.width as u8, shape.height as u8, blank as u8];
    [&MAGIC[..], &facts, &homes.to_le_bytes(), &checksum.to_le_bytes()].concat()
}

/// The bits of a table. A file that was cut or altered gives an error of the kind `InvalidData`.
pub(super) fn load(folder: &Path, pattern: Pattern, bytes: usize) -> io::Result<Memory> {
    let (mut file, mut found) = (File::open(path(folder, pattern))?, [0; 24]);
    let whole = |is_whole: bool| is_whole.then_some(()).ok_or(io::ErrorKind::InvalidData);
    whole(file.metadata()?.len() == (found.len() + bytes) as u64)?;
    file.read_exact(&mut found)?;
    let (mut bits, mut checksum) =
        (Memory::new(bytes).map_err(io::Error::other)?, crc32fast::Hasher::new());
    for piece in bits.chunks_mut(PIECE_BYTES) {
        file.read_exact(piece)?;
        checksum.update(piece);
    }
    whole(header(pattern, checksum.finalize()) == found)?;
    Ok(bits)
}

/// A file that will become a table's, and is removed if it does not.
pub(super) fn draft(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    fs::create_dir_all(folder)?;
    tempfile::Builder::new().make_in(folder, |name| File::create_new(name))
}

pub(super) fn save(folder: &Path, table: &Table) -> io::Result<()> {
    let mut file = draft(folder)?;
    file.write_all(&header(table.pattern, crc32fast::hash(&table.bits)))?;
    file.write_all(&table.bits)?;
    file.persist(path(folder, table.pattern))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::{build::build, index::Index};
    use super::*;
    use crate::puzzle::shape::Shape;

    /// If this fails, the numbering of placements has changed, and so must [`VERSION`].
    #[test]
    fn a_file_of_this_version_holds_what_is_built_today() {
        let pattern = Pattern { shape: Shape { width: 3, height: 4 }, homes: 0x1e, blank: 0 };
        let index = Index::new(pattern.shape, 4);
        let bits = build(pattern, &index, &|_| Ok(())).unwrap();
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/puzzle");
        assert!(load(&folder, pattern, index.bytes()).unwrap()[..] == bits[..]);
    }
}
