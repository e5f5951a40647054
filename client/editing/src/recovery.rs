//! Keeps unsaved work where the next editor finds it. Each editor has a folder of its own, which it holds a lock on, so
//! a folder that can be locked was left by one that is gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use independencia_protocol::stored;
use independencia_world::Map;
use serde::{Deserialize, Serialize};

use crate::Document;

/// In the data folder.
const FOLDER: &str = "editor";
const LOCK: &str = "lock";
const WORK: &str = "unsaved.toml";
const VERSION: u32 = 1;

/// Dropping it leaves the work that it holds, and removes it if it holds none.
pub struct Locker {
    folder: PathBuf,
    _lock: File,
}

/// Work that was never saved or given up.
pub struct Orphan {
    pub locker: Locker,
    pub document: Document,
    pub map: Map,
    pub kept_at: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct Work {
    /// Its text is the unsaved map.
    document: Document,
}

impl Locker {
    pub fn new(data: &Path) -> Result<Self> {
        let parent = data.join(FOLDER);
        let make = || {
            fs::create_dir_all(&parent)?;
            // It is locked before it has the name by which other editors know it.
            let folder = tempfile::TempDir::with_prefix_in("work-", &parent)?.keep();
            let lock = tempfile::NamedTempFile::new_in(&folder)?;
            lock.as_file().lock()?;
            anyhow::Ok(Self { _lock: lock.persist(folder.join(LOCK))?, folder })
        };
        make().with_context(|| parent.display().to_string())
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn keep(&self, document: &Document, map: &Map) -> Result<()> {
        let mut document = document.clone();
        let written = document.write(map);
        document.is_bare |= written.is_err();
        document.text = Some(written.unwrap_or_else(|_| map.to_toml()).into());
        document.path.take_if(|path| path.to_str().is_none());
        Ok(stored::write(&self.folder.join(WORK), VERSION, &Work { document })?)
    }

    pub fn empty(&self) {
        let _ = fs::remove_file(self.folder.join(WORK));
    }

    /// The newest first. One that cannot be read is left as it is.
    pub fn orphans(data: &Path) -> Vec<Result<Orphan>> {
        let folders = fs::read_dir(data.join(FOLDER)).into_iter().flatten().flatten();
        let lockers = folders.filter_map(|folder| {
            let lock = File::options().write(true).open(folder.path().join(LOCK)).ok()?;
            lock.try_lock().ok().map(|()| Self { folder: folder.path(), _lock: lock })
        });
        let mut orphans: Vec<_> = lockers.filter_map(|locker| locker.open().transpose()).collect();
        orphans.sort_by_key(|orphan| std::cmp::Reverse(orphan.as_ref().ok().map(|orphan| orphan.kept_at)));
        orphans
    }

    fn open(self) -> Result<Option<Orphan>> {
        let path = self.folder.join(WORK);
        let Some(Work { document }) = stored::read(&path, VERSION)? else { return Ok(None) };
        let map = Map::from_toml(document.text.as_deref().unwrap_or_default());
        let map = map.with_context(|| path.display().to_string())?;
        Ok(Some(Orphan { document, map, kept_at: fs::metadata(&path)?.modified()?, locker: self }))
    }
}

impl Drop for Locker {
    fn drop(&mut self) {
        if self.folder.join(WORK).try_exists().is_ok_and(|holds_work| !holds_work) {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}
