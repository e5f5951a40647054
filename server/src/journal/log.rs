//! One match's journal while it is written. The match only adds to memory; other threads move that to the disk.
//!
//! Each snapshot begins a new file. Entries go on into the old one until the new one is safe, so at every moment one
//! file has the whole match.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use independencia_protocol::stored;

use super::file::{self, MAX_ENTRY_BYTES};
use super::{Entry, Snapshot};
use crate::saves::container;

/// What may wait for a slow disk: hours of ordinary play, and seconds of the heaviest.
const MAX_UNWRITTEN_BYTES: usize = 4 << 20;

pub struct Log {
    path: PathBuf,
    /// Never held while the disk is used.
    state: Mutex<State>,
    /// Held while the file is added to or replaced.
    file: Mutex<()>,
}

#[derive(Default)]
struct State {
    /// For the file that is in place. `None` if there is none, or it has missed entries and is of no further use.
    current: Option<Tail>,
    /// For the file whose snapshot is being written.
    next: Option<Tail>,
    is_renewing: bool,
    /// From a failed write to the next snapshot that is stored.
    failure: Option<io::ErrorKind>,
}

#[derive(Default)]
struct Tail {
    unwritten: Vec<u8>,
    total_bytes: usize,
}

/// Where the journal before this one is kept, in case this one's snapshot is damaged.
pub(super) fn previous(journal: &Path) -> PathBuf {
    journal.with_extension("previous")
}

impl Log {
    /// `entry_bytes` is what the file holds already, if it is sound and can be added to.
    pub(super) fn new(path: PathBuf, entry_bytes: Option<usize>) -> Self {
        let current = entry_bytes.map(|total_bytes| Tail { unwritten: Vec::new(), total_bytes });
        Self { path, state: Mutex::new(State { current, ..State::default() }), file: Mutex::default() }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Does not block.
    pub fn add(&self, entries: &[Entry]) {
        let mut state = self.state();
        for entry in entries.iter().map(container::encode) {
            state.next.take_if(|tail| !tail.add(&entry));
            if state.current.take_if(|tail| !tail.add(&entry)).is_some() {
                self.fail(&mut state, &io::Error::new(io::ErrorKind::TimedOut, "the disk does not keep up"));
            }
        }
    }

    /// Whether entries are reaching no file, so that only a snapshot can make the match safe.
    pub fn is_adrift(&self) -> bool {
        self.state().current.is_none()
    }

    pub fn failure(&self) -> Option<io::ErrorKind> {
        self.state().failure
    }

    /// Call it at the moment of a snapshot, and then [`Log::renew`]. False while the last one is still being written.
    pub fn begin_renewal(&self) -> bool {
        let mut state = self.state();
        let may_begin = !std::mem::replace(&mut state.is_renewing, true);
        if may_begin {
            state.next = Some(Tail::default());
        }
        may_begin
    }

    /// Blocks until the snapshot is durable, and the file that it begins is in place.
    pub fn renew(&self, snapshot: Snapshot) {
        let renewed = self.replace_file(snapshot);
        let mut state = self.state();
        (state.next, state.is_renewing) = (None, false);
        match renewed {
            Err(error) => self.fail(&mut state, &error),
            Ok(()) if state.current.is_some() && state.failure.take().is_some() => {
                tracing::info!(path = ?self.path, "the journal is written again");
            }
            Ok(()) => {}
        }
    }

    /// Hands what waits to the system, where the death of this process cannot lose it.
    /// While the file is being replaced it does nothing, since the new one takes those entries.
    pub fn flush(&self) {
        let Ok(_file) = self.file.try_lock() else { return };
        self.append();
    }

    /// The same, but it waits its turn.
    pub fn flush_now(&self) {
        let _file = self.file.lock();
        self.append();
    }

    /// Nothing more is written.
    pub(super) fn close(&self) {
        let _file = self.file.lock();
        self.append();
        self.state().current = None;
    }

    fn append(&self) {
        let unwritten = self.state().current.as_mut().map(|tail| std::mem::take(&mut tail.unwritten));
        let Some(unwritten) = unwritten.filter(|bytes| !bytes.is_empty()) else { return };
        // It is opened each time, so that the number of matches is not bound by the limit on open files.
        let opened = File::options().append(true).open(&self.path);
        if let Err(error) = opened.and_then(|mut file| file.write_all(&container::section(&unwritten))) {
            let mut state = self.state();
            state.current = None;
            self.fail(&mut state, &error);
        }
    }

    fn replace_file(&self, snapshot: Snapshot) -> io::Result<()> {
        let mut draft = stored::draft(&self.path, &file::assemble(snapshot)?)?;
        let file = self.file.lock();
        self.append();
        let unwritten = self.state().next.as_mut().map(|tail| std::mem::take(&mut tail.unwritten));
        let unwritten = unwritten.ok_or(io::ErrorKind::TimedOut)?;
        if !unwritten.is_empty() {
            draft.write_all(&container::section(&unwritten))?;
        }
        // A match's first journal has none before it.
        let _ = fs::rename(&self.path, previous(&self.path));
        let placed = draft.persist(&self.path);
        let mut state = self.state();
        state.current = state.next.take().filter(|_| placed.is_ok());
        drop((state, file));
        placed?;
        stored::sync_folder_of(&self.path)
    }

    fn fail(&self, state: &mut State, error: &io::Error) {
        crate::ops::metrics::TALLY.failed_writes.inc();
        if state.failure.replace(error.kind()).is_none() {
            tracing::warn!(path = ?self.path, "play goes on, but the journal cannot be written: {error}");
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tail {
    /// False if it is full.
    fn add(&mut self, entry: &[u8]) -> bool {
        self.unwritten.extend(entry);
        self.total_bytes += entry.len();
        self.unwritten.len() <= MAX_UNWRITTEN_BYTES && self.total_bytes <= MAX_ENTRY_BYTES
    }
}
