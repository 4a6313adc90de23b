use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::TempDir;
use waystar::puzzle::{Board, Puzzle};
use waystar::{ErrorKind, Monitor};

use crate::support::{goal, puzzle, with_tables};

fn in_folder(goal: &Board, folder: &Path) -> Puzzle {
    Puzzle::new(goal.clone()).with_cache_folder(Some(folder.to_owned()))
}

/// Solves a board as a new process would, checks the answer, and says whether tables were built.
fn builds(goal: &Board, folder: &Path) -> bool {
    let built = Arc::new(AtomicBool::new(false));
    let flag = built.clone();
    let monitor = Monitor::new().on_progress(move |progress| {
        flag.fetch_or(progress.stage().starts_with("building"), Ordering::Relaxed);
    });
    let start = goal.shuffled(4);
    let solution =
        in_folder(goal, folder).query(&start).options(&with_tables().monitor(monitor)).run();
    assert_eq!(solution.unwrap().moves(), puzzle(goal).find_path(&start).unwrap().moves());
    built.load(Ordering::Relaxed)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn one_set_of_tables_serves_a_whole_class_of_goals() {
    let folder = TempDir::new().unwrap();
    assert!(builds(&goal(3, 4, 0), folder.path()));
    for (width, height, blank) in [(3, 4, 2), (3, 4, 11), (4, 3, 8)] {
        assert!(!builds(&goal(width, height, blank), folder.path()));
    }
}

#[test]
fn a_damaged_table_is_built_again() {
    let (folder, goal) = (TempDir::new().unwrap(), goal(3, 4, 0));
    assert!(builds(&goal, folder.path()));
    let tables = files(folder.path());
    let whole = in_folder(&goal, folder.path());
    let _ = whole.query(&goal.shuffled(4)).options(&with_tables()).run().unwrap();
    assert!(whole.damaged_tables().is_empty());
    let good = fs::read(&tables[0]).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 4;
    for bad in [flipped, good[..good.len() - 1].to_vec(), Vec::new(), fs::read(&tables[1]).unwrap()]
    {
        fs::write(&tables[0], &bad).unwrap();
        let puzzle = in_folder(&goal, folder.path());
        let _ = puzzle.query(&goal.shuffled(4)).options(&with_tables()).run().unwrap();
        assert_eq!(puzzle.damaged_tables(), tables[..1]);
        fs::write(&tables[0], bad).unwrap();
        assert!(builds(&goal, folder.path()));
        assert!(fs::read(&tables[0]).unwrap() == good);
    }
}

#[test]
fn several_builders_can_share_a_folder() {
    let (folder, goal) = (TempDir::new().unwrap(), goal(3, 4, 0));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| builds(&goal, folder.path()));
        }
    });
    assert!(!builds(&goal, folder.path()));
    assert!(files(folder.path()).iter().all(|file| file.extension().unwrap() == "pdb"));
}

#[test]
fn a_folder_that_cannot_be_written_stops_only_preparation() {
    let (file, goal) = (tempfile::NamedTempFile::new().unwrap(), goal(3, 4, 0));
    let folder = file.path().join("cache");
    assert!(builds(&goal, &folder));
    let error = in_folder(&goal, &folder).prepare().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
}

#[test]
fn an_eight_puzzle_writes_no_file() {
    let folder = TempDir::new().unwrap();
    assert!(builds(&goal(3, 3, 0), folder.path()));
    assert!(files(folder.path()).is_empty());
}
