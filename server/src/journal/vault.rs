//! A dedicated server's hold on its data folder, and the journals in it. Every method but `begin` may block.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use independencia_protocol::quic::ResetKey;
use independencia_protocol::{SaveFault, stored};

use super::incidents::Incidents;
use super::log::previous;
use super::{Journal, Log, Preface, Rerun, Roll};
use crate::play::SIMULATION_VERSION;
use crate::saves::random_number;

const RESET_KEY_VERSION: u32 = 1;

pub struct Vault {
    folder: PathBuf,
    incidents: Incidents,
    pub reset_key: ResetKey,
    _lock: File,
}

/// The name of a match's journal, without its extension.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JournalId(std::ffi::OsString);

pub struct Recovered {
    pub rerun: Rerun,
    pub log: Log,
}

impl Vault {
    pub fn open(data: &Path, max_incident_bytes: u64) -> Result<Self> {
        let lock_path = data.join("server.lock");
        let lock = fs::create_dir_all(data).and_then(|()| File::create(&lock_path));
        let lock = lock.with_context(|| lock_path.display().to_string())?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "{}: another server is using this folder. Stop that, or choose another with --data",
                    data.display()
                )
            }
            locked => locked.with_context(|| lock_path.display().to_string())?,
        }
        let (folder, incidents) = (data.join("journals"), Incidents::new(data, max_incident_bytes));
        stored::clear_drafts(&folder, Duration::ZERO);
        // The game may share this folder, and be writing to it now.
        stored::clear_drafts(data, stored::STALE_DRAFT_AGE);
        incidents.trim();
        Ok(Self { folder, incidents, reset_key: reset_key(&data.join("server-reset-key.toml"))?, _lock: lock })
    }

    /// The journal of a new match. There is no file until its first snapshot.
    pub fn begin(&self) -> Log {
        Log::new(self.folder.join(format!("{:016x}.journal", random_number())), None)
    }

    /// The matches that were running when the last server stopped.
    pub fn list(&self) -> Vec<(JournalId, Roll)> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path());
        let journals = paths.filter(|path| path.extension().is_some_and(|end| end == "journal" || end == "previous"));
        let ids: BTreeSet<_> = journals.filter_map(|path| Some(JournalId(path.file_stem()?.into()))).collect();
        ids.into_iter().filter_map(|id| Some((id.clone(), self.newest_sound(&id, Preface::open)?.1.roll))).collect()
    }

    /// `None` if the match cannot go on; the log says why.
    pub fn recover(&self, id: &JournalId) -> Option<Recovered> {
        let read = |path: &Path| {
            let journal = Journal::open(path)?;
            let entry_bytes = (journal.preface.simulation == SIMULATION_VERSION).then_some(journal.entries.len());
            catch_unwind(|| journal.rerun()).ok().map(|rerun| Ok((rerun?, entry_bytes))).transpose()
        };
        let (current, (path, outcome)) = (self.path(id), self.newest_sound(id, read)?);
        let Some((rerun, entry_bytes)) = outcome else {
            tracing::error!(?path, "the match panicked as it was resumed, and has ended");
            self.keep_crash(&path);
            return None;
        };
        if let Some(shortfall) = &rerun.shortfall {
            tracing::warn!(?path, "going on from the last good point, since {shortfall}");
            self.incidents.copy(&path, "damaged");
        }
        let entry_bytes = entry_bytes.filter(|_| rerun.shortfall.is_none() && path == current);
        Some(Recovered { rerun, log: Log::new(current, entry_bytes) })
    }

    /// For a match that has ended.
    pub fn discard(&self, log: &Log) {
        log.close();
        for path in [previous(log.path()), log.path().to_owned()].iter().filter(|path| path.exists()) {
            fs::remove_file(path).unwrap_or_else(|error| tracing::warn!(?path, "cannot delete a journal: {error}"));
        }
    }

    /// For a match that has panicked.
    pub fn report_crash(&self, log: &Log) {
        log.close();
        self.keep_crash(log.path());
    }

    fn keep_crash(&self, journal: &Path) {
        if journal != previous(journal) {
            let _ = fs::remove_file(previous(journal));
        }
        self.incidents.take(journal, "crash");
    }

    /// Damaged files are set aside on the way. One that another release or a later try could read is left untouched.
    fn newest_sound<T>(&self, id: &JournalId, read: impl Fn(&Path) -> Result<T, SaveFault>) -> Option<(PathBuf, T)> {
        for path in [self.path(id), previous(&self.path(id))].into_iter().filter(|path| path.exists()) {
            let fault = match read(&path) {
                Ok(value) => return Some((path, value)),
                Err(fault) => fault,
            };
            tracing::error!(?path, "a journal cannot be resumed: {fault}");
            match fault {
                SaveFault::Newer(_) | SaveFault::Older(_) | SaveFault::Unreadable(_) => break,
                SaveFault::Damaged | SaveFault::Truncated | SaveFault::Oversized | SaveFault::Unsound(_) => {
                    self.incidents.take(&path, "damaged")
                }
            }
        }
        None
    }

    fn path(&self, JournalId(name): &JournalId) -> PathBuf {
        self.folder.join(name).with_added_extension("journal")
    }
}

/// It is not derived from the certificate, which a fleet shares: one server could then end another's connections.
fn reset_key(path: &Path) -> Result<ResetKey> {
    if let Some(key) = stored::read(path, RESET_KEY_VERSION)? {
        return Ok(key);
    }
    let key = ResetKey::random();
    stored::write(path, RESET_KEY_VERSION, &key)?;
    Ok(key)
}
