//! The files that a command line names.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::{Context, Failure, Result};
use crate::{interrupt, output};

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call the file in a message.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) {
        return "standard input".to_owned();
    }
    output::printable(&path.to_string_lossy())
}

/// The whole of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    static INPUT_TAKEN: AtomicBool = AtomicBool::new(false);

    if !is_standard_input(path) {
        return fs::read(path).in_file(path);
    }
    if INPUT_TAKEN.swap(true, Ordering::Relaxed) {
        return Err(Failure::new("standard input can stand for only one file")
            .remedy("give the other one by name"));
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes).in_file(path)?;
    Ok(bytes)
}

/// The picture of a ROS map. Its name comes from the map, and a device or a pipe might never end.
pub fn read_picture(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::read(path)
}

/// Whether both paths lead to the same existing file.
pub fn are_one(path: &Path, other: &Path) -> bool {
    fs::canonicalize(path)
        .is_ok_and(|path| fs::canonicalize(other).is_ok_and(|other| path == other))
}

/// Refuses an output whose folder is missing, so that a long job need not run to find that out.
pub fn check_folder(path: &Path) -> Result<()> {
    if std::path::absolute(path).is_ok_and(|path| path.parent().is_some_and(Path::is_dir)) {
        return Ok(());
    }
    Err(Failure::new("cannot write it: its folder does not exist").in_file(path))
}

/// Replaces the file at `path` in one step, so that a failure leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    check_folder(path)?;
    interrupt::postponed(|| replace(path, bytes)).map_err(|error| {
        // The error's own text would name the temporary file.
        Failure::new(format!("cannot write it: {}", error.kind())).in_file(path)
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Write through a link, not over it.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Ok(existing) = fs::metadata(&path) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    for piece in bytes.chunks(1 << 20) {
        file.write_all(piece)?;
        interrupt::check()?;
    }
    file.persist(&path)?;
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::{env, process, thread};

    use signal_hook::consts::SIGINT;

    use super::*;

    /// The signal ends the process, so the test runs itself again to do the writing.
    #[test]
    fn ctrl_c_while_writing_leaves_no_file() {
        const FOLDER: &str = "WAYSTAR_TEST_FOLDER";
        if let Some(folder) = env::var_os(FOLDER) {
            let path = Path::new(&folder).join("large");
            thread::spawn(move || {
                while fs::read_dir(&folder).unwrap().next().is_none() {}
                signal_hook::low_level::raise(SIGINT)
            });
            return write(&path, &vec![0; 1 << 30]).unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        let mut writer = process::Command::new(env::current_exe().unwrap());
        writer.arg("ctrl_c_while_writing").env(FOLDER, folder.path());
        assert_eq!(writer.output().unwrap().status.signal(), Some(SIGINT));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
