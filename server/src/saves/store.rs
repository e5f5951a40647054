//! A folder of saves. Each save is a new file with a random name, so a write can harm no other; what it replaces is
//! deleted once it is safe. Every method but `new` may block.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use independencia_protocol::{BadSave, Refusal, SaveFault, SaveId, SaveList, SaveSummary, stored};
use xxhash_rust::xxh3::xxh3_64;

use super::file::{self, Opened};
use super::{Draft, Header, Loaded, PlayerKey, container, random_number};

const EXTENSION: &str = "save";
/// Autosaves aside. More than anyone can tell apart in a list.
const MAX_SAVES_PER_PERSON: usize = 100;
/// Every header is held in memory, and each request looks through them.
const MAX_SAVES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Every save is the player's.
    SinglePlayer,
    /// A save is for those who had a seat in its match.
    Dedicated,
}

pub struct Store {
    data: PathBuf,
    folder: PathBuf,
    access: Access,
    max_bytes: u64,
    index: Mutex<Index>,
    /// From a failed write to the next good one, so that a full disk gives one warning.
    is_failing: AtomicBool,
}

type Index = BTreeMap<SaveId, Entry>;

struct Entry {
    path: PathBuf,
    size_bytes: u64,
    header: Result<Header, SaveFault>,
}

impl Store {
    /// A host who also plays alone has one data folder, so each kind of access has its own folder in it.
    pub fn new(data: &Path, access: Access, max_bytes: u64) -> Self {
        let folder = data.join(if access == Access::SinglePlayer { "saves" } else { "server-saves" });
        Self {
            data: data.to_owned(),
            folder,
            access,
            max_bytes,
            index: Mutex::default(),
            is_failing: AtomicBool::new(false),
        }
    }

    pub fn access(&self) -> Access {
        self.access
    }

    /// The data folder.
    pub fn data(&self) -> &Path {
        &self.data
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn list(&self, asker: PlayerKey) -> SaveList {
        let index = self.index();
        let saves = newest_first(&index).into_iter().filter(|(_, header)| self.access.may_load(header, asker));
        let unreadable = index.values().filter_map(|entry| Some(entry.refuse(entry.header.as_ref().err()?.clone())));
        SaveList {
            saves: saves.map(|(id, header)| (id, header.summary.clone())).collect(),
            // Nobody can tell whose they are.
            unreadable: unreadable.filter(|_| self.access == Access::SinglePlayer).collect(),
        }
    }

    /// In single-player the asker takes the first person's seat, since their identity is new each time.
    pub fn load(&self, id: SaveId, asker: PlayerKey) -> Result<Loaded, Refusal> {
        let (mut opened, name) = {
            let index = self.index();
            let entry = self.find(&index, id, |header| self.access.may_load(header, asker))?;
            (Opened::open(&entry.path).map_err(|fault| entry.refuse(fault))?, entry.name())
        };
        // The file may have been replaced since it was listed.
        if !self.access.may_load(&opened.header, asker) {
            return Err(Refusal::NoSuchSave);
        }
        let play = opened.read_match().map_err(|fault| BadSave { name, fault })?;
        if self.access == Access::SinglePlayer && opened.header.holders.iter().all(|(_, key)| *key != asker) {
            opened.header.holders[0].1 = asker;
        }
        Ok(Loaded { id, header: opened.header, play })
    }

    pub fn delete(&self, id: SaveId, asker: PlayerKey) -> Result<(), Refusal> {
        let index = self.index();
        let entry = self.find(&index, id, |header| self.access.may_delete(header, asker))?;
        fs::remove_file(&entry.path).map_err(|error| self.failure(&error))
    }

    pub fn write(&self, Draft { mut header, snapshot, origin }: Draft, now_ms: u64) -> Result<SaveSummary, Refusal> {
        let packed = container::pack(&snapshot).map_err(|error| self.failure(&error))?;
        let index = self.index();
        let mut kept = newest_first(&index);
        // A clock that was set back must not make the new save look older than the one before.
        let latest_rival = kept.iter().find(|(_, old)| self.access.are_rivals(&header, old));
        header.summary.saved_at_ms =
            now_ms.max(latest_rival.map_or(0, |(_, old)| old.summary.saved_at_ms.saturating_add(1)));
        let bytes = file::assemble(&header, &packed);
        let outdated = self.outdated(&index, &header, origin);
        kept.retain(|(id, _)| !outdated.contains(id));

        let author = self.access.author(&header);
        let authored = kept.iter().filter(|(_, old)| author.is_some() && self.access.author(old) == author);
        if authored.count() >= MAX_SAVES_PER_PERSON {
            return Err(Refusal::TooManySaves);
        }
        let kept_bytes: u64 = kept.iter().map(|(id, _)| index[id].size_bytes).sum();
        if kept.len() >= MAX_SAVES || kept_bytes + bytes.len() as u64 > self.max_bytes {
            return Err(Refusal::SavesFull);
        }
        self.add_file(&bytes).map_err(|error| self.failure(&error))?;
        self.is_failing.store(false, Ordering::Relaxed);
        for path in outdated.iter().map(|id| &index[id].path) {
            fs::remove_file(path).unwrap_or_else(|error| tracing::warn!(?path, "cannot delete an old save: {error}"));
        }
        Ok(header.summary)
    }

    /// A damaged save is never among them, and does not count as the previous autosave.
    fn outdated(&self, index: &Index, new: &Header, origin: Option<SaveId>) -> Vec<SaveId> {
        let is_whole = |id: &SaveId| Opened::open(&index[id].path).and_then(|mut save| save.read_packed()).is_ok();
        let mut older = newest_first(index);
        older.retain(|(id, old)| !self.access.are_rivals(new, old) || is_whole(id));
        let verdicts = self.access.outdated(new, older.iter().map(|(_, old)| *old));
        let outdated = older.iter().zip(verdicts).filter(|(_, is_outdated)| *is_outdated).map(|(save, _)| save);
        let is_origin = |id: SaveId, old: &Header| origin == Some(id) && self.access.author(old).is_none();
        outdated.filter(|(id, old)| !is_origin(*id, old) && is_whole(id)).map(|(id, _)| *id).collect()
    }

    fn add_file(&self, bytes: &[u8]) -> io::Result<()> {
        let path = self.folder.join(format!("{:016x}.{EXTENSION}", random_number()));
        stored::draft(&path, bytes)?.persist_noclobber(&path)?;
        // The new name must outlast a power cut before an old one is deleted.
        stored::sync_folder_of(&path)
    }

    fn find<'a>(&self, index: &'a Index, id: SaveId, may: impl Fn(&Header) -> bool) -> Result<&'a Entry, Refusal> {
        index.get(&id).filter(|entry| entry.header.as_ref().is_ok_and(may)).ok_or(Refusal::NoSuchSave)
    }

    /// The log names the folder; players learn only the cause.
    fn failure(&self, error: &io::Error) -> Refusal {
        crate::ops::metrics::TALLY.failed_writes.inc();
        if !self.is_failing.swap(true, Ordering::Relaxed) {
            tracing::warn!(folder = ?self.folder, "cannot store saves: {error}");
        }
        let is_ours = error.get_ref().is_some_and(|cause| cause.is::<SaveFault>());
        Refusal::SaveFailed(if is_ours { error.to_string() } else { error.kind().to_string() })
    }

    /// Brought up to date with the folder, since people copy saves in and a second window may share it.
    fn index(&self) -> MutexGuard<'_, Index> {
        let mut index = self.index.lock().unwrap_or_else(PoisonError::into_inner);
        let mut known = std::mem::take(&mut *index);
        for path in fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path()) {
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)) {
                let id = SaveId(xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes()));
                let entry = match known.remove(&id) {
                    Some(entry) if entry.header.is_ok() => Some(entry),
                    before => Entry::read(path, before.is_none()),
                };
                index.extend(entry.map(|entry| (id, entry)));
            }
        }
        index
    }
}

impl Entry {
    fn read(path: PathBuf, is_new: bool) -> Option<Self> {
        let size_bytes = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.len();
        let header = Opened::open(&path).map(|opened| opened.header);
        if let (Err(fault), true) = (&header, is_new) {
            tracing::warn!(?path, "a save cannot be loaded: {fault}");
        }
        Some(Self { path, size_bytes, header })
    }

    fn name(&self) -> String {
        let file_name = |_| self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.header.as_ref().map_or_else(file_name, |header| header.summary.name.clone())
    }

    fn refuse(&self, fault: SaveFault) -> BadSave {
        BadSave { name: self.name(), fault }
    }
}

fn newest_first(index: &Index) -> Vec<(SaveId, &Header)> {
    let mut saves: Vec<_> = index.iter().filter_map(|(id, entry)| Some((*id, entry.header.as_ref().ok()?))).collect();
    saves.sort_by_key(|(_, header)| Reverse(header.summary.saved_at_ms));
    saves
}
