//! A replay, which grows by chunks as its match goes on. What is on the disk is always a run of them with no gap.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use bytes::Bytes;

use super::lanes::lock;

/// What may wait for a slow or full disk: about half an hour of an ordinary match. Past it the file ends there.
const MAX_UNWRITTEN_BYTES: usize = 8 << 20;

/// Whatever the file holds from `offset` on is replaced, so one with no bytes cuts the file there.
#[derive(Clone)]
pub struct Chunk {
    pub path: PathBuf,
    pub offset: u64,
    pub bytes: Bytes,
}

#[derive(Default)]
pub struct Growing(Mutex<State>);

#[derive(Default)]
struct State {
    unwritten: VecDeque<Chunk>,
    unwritten_bytes: usize,
    unsynced: Option<PathBuf>,
    has_gap: bool,
    has_warned: bool,
}

impl Growing {
    /// Does not block. False if the chunk is dropped.
    pub fn add(&self, chunk: Chunk) -> bool {
        let mut state = lock(&self.0);
        state.has_gap |= state.unwritten_bytes > MAX_UNWRITTEN_BYTES;
        if state.has_gap {
            state.warn(&chunk, &io::Error::other("too much of it waits for the disk"));
        } else {
            state.unwritten_bytes += chunk.bytes.len();
            state.unwritten.push_back(chunk);
        }
        !state.has_gap
    }

    /// What fails is tried again the next time.
    pub fn write(&self) {
        let first = || lock(&self.0).unwritten.front().cloned();
        while let Some(chunk) = first() {
            let written = chunk.write();
            let mut state = lock(&self.0);
            if let Err(error) = written {
                return state.warn(&chunk, &error);
            }
            state.unwritten.pop_front();
            (state.unwritten_bytes, state.unsynced) = (state.unwritten_bytes - chunk.bytes.len(), Some(chunk.path));
        }
    }

    pub fn make_durable(&self) {
        self.write();
        let unsynced = lock(&self.0).unsynced.take();
        // A failure shows in the snapshot that follows, on the same disk.
        let _ = unsynced.map(|path| File::options().write(true).open(path)?.sync_data());
    }
}

impl State {
    fn warn(&mut self, chunk: &Chunk, error: &io::Error) {
        crate::ops::metrics::TALLY.failed_writes.inc();
        if !std::mem::replace(&mut self.has_warned, true) {
            tracing::warn!(path = ?chunk.path, "play goes on, but its replay cannot be written: {error}");
        }
    }
}

impl Chunk {
    fn write(&self) -> io::Result<()> {
        if let (0, Some(folder)) = (self.offset, self.path.parent()) {
            fs::create_dir_all(folder)?;
        }
        let mut file = File::options().write(true).create(self.offset == 0).truncate(false).open(&self.path)?;
        let length = file.metadata()?.len();
        if length < self.offset {
            return Err(io::Error::other("an earlier part of it is missing"));
        }
        if length > self.offset {
            file.set_len(self.offset)?;
        }
        file.seek(SeekFrom::Start(self.offset))?;
        file.write_all(&self.bytes).inspect_err(|_| drop(file.set_len(self.offset)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_outlast_a_failure_replace_what_follows_them_and_leave_no_gap() {
        let (data, growing) = (tempfile::tempdir().unwrap(), Growing::default());
        let (folder, path) = (data.path().join("records"), data.path().join("records/file"));
        let write = |offset, bytes: &'static [u8]| {
            growing.add(Chunk { path: path.clone(), offset, bytes: bytes.into() });
            growing.make_durable();
            fs::read_to_string(&path).unwrap_or_default()
        };
        fs::write(&folder, "in the way").unwrap();
        assert_eq!(write(0, b"one "), "");
        fs::remove_file(&folder).unwrap();
        assert_eq!(write(4, b"two "), "one two ");
        assert_eq!(write(4, b""), "one ");
        assert_eq!(write(8, b"three"), "one ");
        let large = Chunk { path: path.clone(), offset: 13, bytes: vec![0; MAX_UNWRITTEN_BYTES].into() };
        assert!(growing.add(large.clone()) && !growing.add(large));
    }
}
