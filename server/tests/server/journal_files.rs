//! Journals in a data folder: damage, a disk that fails or lags, and what is kept.

use std::fs;
use std::path::{Path, PathBuf};

use independencia_server::journal::{Entry, Log, Vault};
use independencia_world::{Handle, Order, Side, Task, Tick};

use crate::club::*;

struct Writing {
    club: Club,
    log: Log,
    vault: Vault,
    data: tempfile::TempDir,
}

impl Writing {
    /// At tick 30, with snapshots of ticks 0 and 20.
    fn begin() -> Self {
        let data = tempfile::tempdir().unwrap();
        let vault = Vault::open(data.path(), u64::MAX).unwrap();
        let mut writing = Self { club: started(1), log: vault.begin(), vault, data };
        writing.renew(5);
        writing.play(15);
        writing.renew(5);
        writing.play(5);
        writing
    }

    fn play(&mut self, ticks: Tick) {
        self.club.run(ticks);
        self.log.add(&self.club.room.take_entries());
        self.log.flush();
    }

    /// Play goes on while the snapshot is written.
    fn renew(&mut self, ticks: Tick) {
        assert!(self.log.begin_renewal() && !self.log.begin_renewal());
        let snapshot = self.club.room.snapshot().unwrap();
        self.play(ticks);
        self.log.renew(snapshot);
    }

    fn recovered_tick(&self) -> Option<Tick> {
        let (id, _) = self.vault.list().pop()?;
        Some(self.vault.recover(&id)?.rerun.play.game().sim().tick())
    }

    fn files(&self, folder: &str) -> Vec<PathBuf> {
        files(&self.data.path().join(folder))
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder).into_iter().flatten().map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

#[test]
fn damage_falls_back_and_is_kept_and_a_newer_file_is_left_untouched() {
    type Spoil = fn(&mut Vec<u8>);
    let cases: [(Spoil, _, _); 5] = [
        (|_| (), Some(30), false),
        (|file| _ = file.pop(), Some(25), true),
        (|file| file[40] ^= 1, Some(25), true),
        (|file| file[3000] ^= 1, Some(25), true),
        (|file| file[8] = 9, None, false),
    ];
    for (spoil, tick, is_kept) in cases {
        let writing = Writing::begin();
        let journal = writing.files("journals").remove(0);
        let mut bytes = fs::read(&journal).unwrap();
        spoil(&mut bytes);
        fs::write(&journal, &bytes).unwrap();
        assert_eq!(writing.recovered_tick(), tick);
        let kept: Vec<_> = writing.files("incidents").iter().map(|file| fs::read(file).unwrap()).collect();
        assert!(if is_kept { kept == [bytes] } else { kept.is_empty() && fs::read(&journal).unwrap() == bytes });
    }
}

#[test]
fn a_failed_write_is_mended_by_the_next_snapshot() {
    let mut writing = Writing::begin();
    let (folder, aside) = (writing.data.path().join("journals"), writing.data.path().join("aside"));
    fs::rename(&folder, &aside).unwrap();
    fs::write(&folder, "in the way").unwrap();
    writing.play(10);
    writing.renew(0);
    assert!(writing.log.failure().is_some() && writing.log.is_adrift());
    fs::remove_file(&folder).unwrap();
    fs::rename(&aside, &folder).unwrap();
    // Entries after a gap would make another match of it.
    writing.play(10);
    assert_eq!(writing.recovered_tick(), Some(30));
    writing.renew(5);
    assert_eq!((writing.log.failure(), writing.recovered_tick()), (None, Some(55)));
    writing.vault.discard(&writing.log);
    assert_eq!(writing.files("journals"), [] as [PathBuf; 0]);
}

#[test]
fn entries_do_not_pile_up_behind_a_stuck_disk() {
    let mut writing = Writing::begin();
    let order = Order::now((1000..51_000).map(Handle).collect(), Task::Hold);
    let entry = [Entry::Order { seat: Side::Spanish.seat(0), number: 1, order }];
    let added = (0..100).position(|_| {
        writing.log.add(&entry);
        writing.log.is_adrift()
    });
    assert!(added.is_some_and(|count| count < 30) && writing.log.failure().is_some());
    writing.renew(1);
    assert_eq!((writing.log.failure(), writing.recovered_tick()), (None, Some(31)));
}

#[test]
fn a_folder_has_one_server_which_clears_drafts_and_keeps_incidents_to_their_cap() {
    let Writing { vault, data, .. } = Writing::begin();
    let refusal = Vault::open(data.path(), 0).err().unwrap().to_string();
    assert!(refusal.contains("another server is using this folder"), "{refusal}");
    drop(vault);

    let (journals, incidents) = (data.path().join("journals"), data.path().join("incidents"));
    independencia_protocol::stored::draft(&journals.join("any"), b"half").unwrap().keep().unwrap();
    fs::create_dir(&incidents).unwrap();
    let names =
        ["10-crash-b.journal", "11-crash-c.journal", "12-damaged-d.previous", "9-crash-a.journal", "mine.journal"];
    for (name, size_bytes) in names.into_iter().zip([100, 999, 100, 100, 999]) {
        fs::write(incidents.join(name), vec![0; size_bytes]).unwrap();
    }
    // Another test's child process may hold the lock for the moment between its fork and its exec.
    let _vault = std::iter::repeat_with(|| Vault::open(data.path(), 250)).take(100_000).find_map(Result::ok).unwrap();
    assert_eq!(files(&incidents), [names[0], names[2], names[4]].map(|name| incidents.join(name)));
    assert_eq!(files(&journals).len(), 2);
}
