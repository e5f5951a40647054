//! The journals that are kept for inspection: those of matches that panicked, and those that were damaged.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use crate::replays::now_ms;

pub struct Incidents {
    folder: PathBuf,
    max_bytes: u64,
    turn: Mutex<()>,
}

impl Incidents {
    pub fn new(data: &Path, max_bytes: u64) -> Self {
        Self { folder: data.join("incidents"), max_bytes, turn: Mutex::default() }
    }

    /// Moves the journal here, which needs no room on the disk. One that cannot be moved is deleted, so that it is
    /// never resumed.
    pub fn take(&self, journal: &Path, kind: &str) {
        if journal.exists() && !self.keep(journal, kind, |to| fs::rename(journal, to)) {
            let _ = fs::remove_file(journal);
        }
    }

    pub fn copy(&self, journal: &Path, kind: &str) {
        self.keep(journal, kind, |to| fs::copy(journal, to).map(drop));
    }

    fn keep(&self, journal: &Path, kind: &str, put: impl FnOnce(&Path) -> io::Result<()>) -> bool {
        let _turn = self.turn.lock();
        let now_ms = now_ms();
        let kept = self.folder.join(format!("{now_ms}-{kind}-{}", journal.file_name().unwrap_or_default().display()));
        let result = fs::create_dir_all(&self.folder).and_then(|()| put(&kept));
        self.trim();
        match &result {
            Ok(()) if kept.exists() => tracing::warn!(file = ?kept, "kept; `independencia-server rerun FILE` runs it"),
            Ok(()) => tracing::warn!(?journal, "not kept, since it is over `max_incident_megabytes`"),
            Err(error) => tracing::warn!(?journal, "cannot be kept: {error}"),
        }
        result.is_ok()
    }

    /// The newest that fit stay. Files that a host has put here or renamed are left alone.
    pub fn trim(&self) {
        let describe = |file: fs::DirEntry| {
            let kept_at_ms: u64 = file.file_name().to_str()?.split_once('-')?.0.parse().ok()?;
            let is_ours = file.path().extension().is_some_and(|end| end == "journal" || end == "previous");
            is_ours.then_some((Reverse(kept_at_ms), file.path(), file.metadata().ok()?.len()))
        };
        let mut files: Vec<_> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(describe).collect();
        files.sort();
        let mut room_bytes = self.max_bytes;
        for (_, path, size_bytes) in files {
            match room_bytes.checked_sub(size_bytes) {
                Some(left) => room_bytes = left,
                None => fs::remove_file(&path).unwrap_or_else(|error| tracing::warn!(?path, "cannot delete: {error}")),
            }
        }
    }
}
