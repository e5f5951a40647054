//! The folder of saves: damage, ownership and limits.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use independencia_protocol::*;
use independencia_server::saves::{Access, Draft, Lineage, Occasion, Store};

use crate::club::*;

const DAY_MS: u64 = 24 * 3600 * 1000;

static DUEL: LazyLock<Draft> = LazyLock::new(|| started(1).save(1, "duel").unwrap());

/// Of a match between two people, which is sound enough to list.
fn draft(name: &str, occasion: Occasion, people: [u64; 2], lineage: u64) -> Draft {
    let mut header = DUEL.header.clone();
    (header.summary.name, header.occasion, header.lineage) = (name.into(), occasion, Lineage(lineage));
    header.holders.iter_mut().zip(people).for_each(|((_, holder), id)| *holder = key(id));
    Draft { header, snapshot: Vec::new(), origin: None }
}

fn named(name: &str, author: u64) -> Draft {
    draft(name, Occasion::AskedBy(key(author)), [1, 2], 0)
}

fn autosave(name: &str) -> Draft {
    draft(name, Occasion::Interval, [1, 2], 0)
}

fn whole(draft: Draft) -> Draft {
    Draft { snapshot: DUEL.snapshot.clone(), ..draft }
}

fn store(access: Access) -> (Store, tempfile::TempDir) {
    let data = tempfile::tempdir().unwrap();
    (Store::new(data.path(), access, u64::MAX), data)
}

fn names(store: &Store, id: u64) -> Vec<String> {
    store.list(key(id)).saves.into_iter().map(|(_, save)| save.name).collect()
}

fn newest(store: &Store) -> SaveId {
    store.list(key(1)).saves[0].0
}

fn files(store: &Store) -> Vec<PathBuf> {
    fs::read_dir(store.folder()).unwrap().map(|file| file.unwrap().path()).collect()
}

#[test]
fn a_spoilt_save_is_refused_by_name_left_alone_and_hides_no_good_one() {
    let (store, _data) = store(Access::SinglePlayer);
    store.write(whole(named("../good", 1)), 1).unwrap();
    let (good_id, good) = (newest(&store), fs::read(&files(&store)[0]).unwrap());
    let with = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    let last = good.len() - 1;
    for (number, (bytes, name, fault)) in [
        (Vec::new(), "0.save", SaveFault::Truncated),
        (b"not a save at all".to_vec(), "1.save", SaveFault::Damaged),
        (with(8, &9_u32.to_le_bytes()), "2.save", SaveFault::Newer(9)),
        (with(12, &[0xff; 4]), "3.save", SaveFault::Oversized),
        (with(40, &[!good[40]]), "4.save", SaveFault::Damaged),
        (with(last, &[!good[last]]), "../good", SaveFault::Damaged),
        (good[..last].to_vec(), "../good", SaveFault::Truncated),
        ([&good[..], b"!"].concat(), "../good", SaveFault::Damaged),
        (with(8, &[0; 4]), "8.save", SaveFault::Older(0)),
    ]
    .into_iter()
    .enumerate()
    {
        let path = store.folder().join(format!("{number}.save"));
        fs::write(&path, &bytes).unwrap();
        let SaveList { saves, mut unreadable } = store.list(key(1));
        for (id, _) in saves {
            match store.load(id, key(1)) {
                Ok(_) => assert_eq!(id, good_id),
                Err(Refusal::BadSave(bad)) => unreadable.push(bad),
                Err(other) => panic!("{other}"),
            }
        }
        assert_eq!(unreadable, [BadSave { name: name.into(), fault }]);
        assert!(store.load(good_id, key(1)).is_ok() && fs::read(&path).unwrap() == bytes);
        fs::remove_file(path).unwrap();
    }
}

#[test]
fn a_wrong_snapshot_with_a_right_checksum_is_refused_without_a_panic() {
    let (store, _data) = store(Access::Dedicated);
    let load = |snapshot| {
        store.write(Draft { snapshot, ..named("edited", 1) }, 1).unwrap();
        store.load(newest(&store), key(1)).err()
    };
    let damaged = Some(Refusal::BadSave(BadSave { name: "edited".into(), fault: SaveFault::Damaged }));
    let nested = [&b"\x81\xa1?"[..], &[0x91; 100_000]].concat();
    let endless_list = b"\x81\xa7waiting\xdd\xff\xff\xff\xff".to_vec();
    for snapshot in [Vec::new(), nested, endless_list] {
        assert_eq!(load(snapshot), damaged);
    }
    let cause = "missing field `game`".to_owned();
    assert_eq!(load(vec![0x80]), Some(BadSave { name: "edited".into(), fault: SaveFault::Unsound(cause) }.into()));
    assert_eq!(load(DUEL.snapshot.clone()), None);
}

#[test]
fn a_damaged_autosave_is_not_the_previous_one_and_is_never_deleted() {
    let (store, _data) = store(Access::Dedicated);
    store.write(autosave("first"), 1).unwrap();
    let first = files(&store);
    store.write(autosave("spoilt"), 2).unwrap();
    let spoilt = files(&store).into_iter().find(|file| !first.contains(file)).unwrap();
    fs::write(&spoilt, [fs::read(&spoilt).unwrap(), vec![0]].concat()).unwrap();
    store.write(autosave("third"), 3).unwrap();
    assert_eq!(names(&store, 1), ["third", "spoilt", "first"]);
    store.write(autosave("fourth"), 4).unwrap();
    assert_eq!(names(&store, 1), ["fourth", "third", "spoilt"]);
}

#[test]
fn autosaves_keep_the_previous_one_and_their_origin_even_if_the_clock_goes_back() {
    let (store, _data) = store(Access::SinglePlayer);
    store.write(autosave("origin"), 100).unwrap();
    let origin = Some(newest(&store));
    store.write(draft("parting", Occasion::Parting, [1, 2], 0), 1).unwrap();
    for name in ["a", "b", "c"] {
        store.write(Draft { origin, ..draft(name, Occasion::Interval, [8, 9], 0) }, 50).unwrap();
    }
    assert_eq!(names(&store, 1), ["c", "b", "origin", "parting"]);
}

#[test]
fn nobody_sees_loads_replaces_or_evicts_the_saves_of_others() {
    let (store, _data) = store(Access::Dedicated);
    store.write(autosave("ours"), 1).unwrap();
    let ours = newest(&store);
    store.write(whole(named("Mine", 1)), 2).unwrap();
    let mine = newest(&store);
    assert!(names(&store, 3).is_empty() && store.load(mine, key(2)).is_ok());
    assert_eq!(store.load(mine, key(3)).err(), Some(Refusal::NoSuchSave));
    for (save, asker) in [(mine, 2), (mine, 3), (ours, 2), (ours, 3)] {
        assert_eq!(store.delete(save, key(asker)), Err(Refusal::NoSuchSave));
    }
    store.write(named("mine", 2), 3).unwrap();
    // The opponent plays on with someone else, and then many other matches.
    for lineage in [0, 0, 0].into_iter().chain(1..20) {
        store.write(draft("theirs", Occasion::Interval, [3, 2], lineage), 10 + lineage).unwrap();
    }
    assert_eq!((names(&store, 1), names(&store, 3).len()), (["mine", "Mine", "ours"].map(String::from).into(), 8));

    store.write(named("MINE", 1), 31 * DAY_MS).unwrap();
    assert_eq!(names(&store, 1), ["MINE", "mine"]);
    store.delete(newest(&store), key(1)).unwrap();
    assert_eq!(files(&store).len(), 1);
}

#[test]
fn limits_refuse_a_new_save_and_still_let_one_be_replaced() {
    let (store, data) = store(Access::Dedicated);
    let mut writes = (0..200).map(|number| store.write(named(&format!("save {number}"), 1), 1));
    assert_eq!((writes.find_map(Result::err), files(&store).len()), (Some(Refusal::TooManySaves), 100));
    store.write(named("other", 2), 1).unwrap();

    let used = files(&store).iter().map(|file| file.metadata().unwrap().len()).sum();
    let full = Store::new(data.path(), Access::Dedicated, used);
    assert_eq!(full.write(named("more", 2), 1), Err(Refusal::SavesFull));
    full.write(named("save 7", 1), 1).unwrap();
    assert_eq!(files(&full).len(), 101);
}

#[test]
fn a_failed_write_gives_its_cause_and_not_the_servers_paths() {
    let (store, data) = store(Access::Dedicated);
    fs::write(store.folder(), "in the way").unwrap();
    let Err(Refusal::SaveFailed(cause)) = store.write(named("lost", 1), 1) else { panic!("it did not fail") };
    assert!(!cause.is_empty() && !cause.contains(data.path().to_str().unwrap()), "{cause}");
}
