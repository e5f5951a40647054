//! The journals in a server's data folder.

use std::path::{Path, PathBuf};

use independencia_server::journal::Journal;

pub fn journals_in(data: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = data.join("journals").read_dir().into_iter().flatten().flatten().map(|file| file.path());
    paths.filter(|path| path.extension().is_some_and(|end| end == extension)).collect()
}

/// Writes it back with right checksums.
pub fn edit_journal(path: &Path, edit: impl FnOnce(&mut Journal)) {
    let mut journal = Journal::open(path).unwrap();
    edit(&mut journal);
    std::fs::write(path, journal.to_bytes()).unwrap();
}
