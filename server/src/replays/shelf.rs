//! A folder of replays under a size cap. Matches write their own files; this lists them and makes room.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use independencia_protocol::replay::{EXTENSION, FOLDER, MAX_REPLAY_BYTES, ReplayId, Summary, paths_in};
use independencia_world::TICKS_PER_SECOND;
use xxhash_rust::xxh3::xxh3_64;

use crate::play::record::{Custody, Piece};
use crate::saves::{Access, Lineage, PlayerKey, container};

/// In the data folder.
pub const SERVER_FOLDER: &str = "server-replays";
/// Making room frees this part of the cap beyond what it must, so that it is seldom done.
const SLACK_PARTS: u64 = 16;

pub struct Shelf {
    folder: PathBuf,
    max_bytes: u64,
    usage: Mutex<Usage>,
    index: Mutex<BTreeMap<PathBuf, Entry>>,
}

/// A file's size when it was read, and what it said if its match had ended.
type Entry = (u64, Option<(Summary, Custody)>);

#[derive(Default)]
struct Usage {
    /// Unknown until the folder has been looked through.
    bytes: Option<u64>,
    /// The replays of open matches, which are never deleted.
    held: BTreeSet<PathBuf>,
    /// They alone are over the cap.
    is_full: bool,
    is_tidying: bool,
}

/// One match's place on the shelf.
pub struct Slot {
    shelf: Arc<Shelf>,
    path: Option<PathBuf>,
    has_ended_early: bool,
}

pub struct Offered {
    pub id: ReplayId,
    pub path: PathBuf,
    pub summary: Summary,
}

impl Shelf {
    /// A host who also plays alone has one data folder, so each kind of access has its own folder in it.
    pub fn new(data: &Path, access: Access, max_bytes: u64) -> Self {
        let folder = data.join(if access == Access::SinglePlayer { FOLDER } else { SERVER_FOLDER });
        Self { folder, max_bytes, usage: Mutex::default(), index: Mutex::default() }
    }

    /// `None` for a name that no recorder gives.
    pub fn path_of(&self, file_name: &str) -> Option<PathBuf> {
        is_recorded_name(file_name).then(|| self.folder.join(file_name))
    }

    pub fn slot(self: &Arc<Self>) -> Slot {
        Slot { shelf: Arc::clone(self), path: None, has_ended_early: false }
    }

    /// Whether [`Shelf::tidy`] should be called. It says so once for each call that is needed.
    pub fn wants_tidying(&self) -> bool {
        let mut usage = lock(&self.usage);
        let is_over = usage.bytes.is_none_or(|bytes| bytes > self.max_bytes) && !usage.is_full;
        is_over && !std::mem::replace(&mut usage.is_tidying, true)
    }

    /// Blocks. Deletes the oldest replays until the rest fit. A file that someone renamed or put there is theirs: it
    /// stays, and does not count.
    pub fn tidy(&self) {
        let is_ours = |path: &PathBuf| path.file_name().and_then(|name| name.to_str()).is_some_and(is_recorded_name);
        let measure = |path: PathBuf| fs::metadata(&path).ok().map(|file| (file.modified().ok(), file.len(), path));
        let mut files: Vec<_> = paths_in(&self.folder).filter(is_ours).filter_map(measure).collect();
        files.sort();
        let mut bytes: u64 = files.iter().map(|(_, size_bytes, _)| size_bytes).sum();
        let target_bytes = self.max_bytes - self.max_bytes / SLACK_PARTS;
        for (_, size_bytes, path) in files {
            if bytes > target_bytes && !lock(&self.usage).held.contains(&path) {
                match fs::remove_file(&path) {
                    Ok(()) => {
                        tracing::warn!(?path, "deleted the oldest replay, to stay within max_replay_megabytes");
                        bytes -= size_bytes;
                    }
                    Err(error) => tracing::warn!(?path, "cannot delete an old replay: {error}"),
                }
            }
        }
        let mut usage = lock(&self.usage);
        (usage.bytes, usage.is_full, usage.is_tidying) = (Some(bytes), bytes > self.max_bytes, false);
    }

    /// Blocks. What this player may download, newest first. A match must have been played to its end, since one that
    /// was left may be loaded again; its spectators must have seen that end; and no other course of it may be under
    /// way, which `is_under_way` tells.
    pub fn offers(&self, asker: PlayerKey, is_under_way: impl Fn(Lineage) -> bool) -> Vec<Offered> {
        let mut index = lock(&self.index);
        let (mut known, mut offers) = (std::mem::take(&mut *index), Vec::new());
        for path in paths_in(&self.folder) {
            let Ok(file) = fs::metadata(&path) else { continue };
            let entry = known.remove(&path).filter(|(size_bytes, _)| *size_bytes == file.len());
            let entry = entry.unwrap_or_else(|| (file.len(), read_finished(&path)));
            let age = file.modified().ok().and_then(|ended| SystemTime::now().duration_since(ended).ok());
            if let Some((summary, custody)) = &entry.1
                && age.unwrap_or_default().as_secs() >= u64::from(custody.delay_ticks / TICKS_PER_SECOND)
                && custody.only_for.as_ref().is_none_or(|keys| keys.contains(&asker))
                && !is_under_way(custody.lineage)
            {
                let id = ReplayId(xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes()));
                offers.push(Offered { id, path: path.clone(), summary: summary.clone() });
            }
            index.insert(path, entry);
        }
        offers.sort_by_key(|offer| Reverse(offer.summary.title.started_at_ms));
        offers
    }
}

impl Slot {
    /// Does not block. Where the piece goes, or `None` once there has been no room, which ends the replay there.
    pub fn admit(&mut self, piece: &Piece) -> Option<PathBuf> {
        let path = self.shelf.path_of(&piece.file_name).filter(|_| !self.has_ended_early)?;
        let (mut usage, size_bytes) = (lock(&self.shelf.usage), piece.bytes.len() as u64);
        if usage.is_full || piece.offset + size_bytes > MAX_REPLAY_BYTES {
            tracing::warn!(?path, "play goes on, but its replay ends here: there is no room within the size limits");
            self.has_ended_early = true;
            return None;
        }
        usage.held.insert(self.path.insert(path).clone());
        usage.bytes = usage.bytes.map(|bytes| bytes + size_bytes);
        self.path.clone()
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut usage = lock(&self.shelf.usage);
        self.path.iter().for_each(|path| _ = usage.held.remove(path));
        usage.is_full = false;
    }
}

fn read_finished(path: &Path) -> Option<(Summary, Custody)> {
    let (summary, custody) = Summary::read(path).ok().filter(|(summary, _)| summary.outcome.is_some())?;
    Some((summary, container::decode_next(&mut &custody.unpack().ok()?[..]).ok()?))
}

/// The date, the map and eight hex digits, as in `1781-03-16-093000-puente-real-0a1b2c3d.replay`.
fn is_recorded_name(name: &str) -> bool {
    let stem = name.strip_suffix(EXTENSION).and_then(|name| name.strip_suffix('.')).unwrap_or_default();
    let parts: Vec<&str> = stem.split('-').collect();
    let is_number = |part: &str, digits, radix| part.len() == digits && part.chars().all(|digit| digit.is_digit(radix));
    matches!(parts[..], [year, month, day, time, ref map @ .., tag]
        if [(year, 4), (month, 2), (day, 2), (time, 6)].iter().all(|&(part, digits)| is_number(part, digits, 10))
            && map.iter().all(|word| word.bytes().all(|letter| letter.is_ascii_alphanumeric()))
            && is_number(tag, 8, 16))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn piece(number: u32) -> Piece {
        let file_name = format!("1781-03-16-093000-puente-real-{number:08x}.replay");
        Piece { file_name, offset: 0, bytes: vec![0; 300] }
    }

    #[test]
    fn the_oldest_go_but_never_an_open_one_or_one_that_someone_named() {
        let data = tempfile::tempdir().unwrap();
        let shelf = Arc::new(Shelf::new(data.path(), Access::SinglePlayer, 1000));
        fs::create_dir(&shelf.folder).unwrap();
        let theirs = ["final.replay", "1781-03-16-093000-puente-real-download-0123456789abcdef.replay"];
        theirs.iter().for_each(|name| fs::write(shelf.folder.join(name), [0; 5000]).unwrap());
        let record = |number: u32| {
            let mut slot = shelf.slot();
            if let Some(path) = slot.admit(&piece(number)) {
                fs::write(&path, piece(number).bytes).unwrap();
                let date = SystemTime::now() + Duration::from_secs(number.into());
                fs::File::options().write(true).open(path).unwrap().set_modified(date).unwrap();
            }
            shelf.wants_tidying().then(|| shelf.tidy());
            slot
        };
        let kept = || (0..12).filter(|&n| shelf.folder.join(piece(n).file_name).exists()).collect::<Vec<_>>();
        let _open = record(0);
        (1..6).for_each(|number| drop(record(number)));
        assert_eq!(kept(), [0, 4, 5]);

        // Open matches that fill it by themselves stop recording, until one closes.
        let mut open: Vec<_> = (6..10).map(record).collect();
        assert_eq!(kept(), [0, 6, 7, 8]);
        open.remove(0);
        open.remove(0);
        assert_eq!(open[1].admit(&piece(9)), None);
        drop(record(10));
        assert_eq!(kept(), [0, 8, 10]);
        assert!(theirs.iter().all(|name| shelf.folder.join(name).exists()));
    }

    #[test]
    fn no_name_leads_out_of_the_folder() {
        let shelf = Shelf::new(Path::new("data"), Access::Dedicated, 1);
        assert!(shelf.path_of(&piece(7).file_name).is_some());
        for name in ["", "../x.replay", "1781-03-16-093000-/../../x-00000007.replay", "1781-03-16-093000-a-7.replay"] {
            assert_eq!(shelf.path_of(name), None, "{name}");
        }
    }
}
