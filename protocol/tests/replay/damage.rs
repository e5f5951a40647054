//! Files that are cut, damaged, or made to mislead.

use std::path::Path;

use independencia_protocol::replay::*;

use crate::specimen::{FIRST_TICK, LAST_TICK, SEALED_TICK, golden, sections_of};

/// Plays all of it, and returns its summary.
fn play(path: &Path, bytes: &[u8]) -> Result<Summary, ReplayFault> {
    std::fs::write(path, bytes).unwrap();
    let _ = Summary::read(path);
    let mut replay = Replay::open(path).map_err(|bad| bad.fault)?;
    for tick in [replay.summary.first_tick, SEALED_TICK, replay.summary.last_tick] {
        let chunk = replay.chunk(tick)?;
        chunk.replica_at(chunk.last(), &replay.scenario)?;
    }
    Ok(replay.summary)
}

fn assemble(sections: impl IntoIterator<Item = Section>) -> Vec<u8> {
    let mut bytes = Vec::new();
    sections.into_iter().for_each(|section| section.append_to(&mut bytes));
    bytes
}

fn golden_sections() -> Vec<Section> {
    sections_of(&golden()).into_iter().map(|(_, section)| section).collect()
}

/// Every byte, but only some of the map and rules, which are most of the file and slow to read.
fn places() -> impl Iterator<Item = usize> {
    let sections = sections_of(&golden());
    let scenario = sections[2].0.offset as usize + 32..sections[3].0.offset as usize;
    (0..golden().metadata().unwrap().len() as usize).filter(move |place| !scenario.contains(place) || place % 97 == 0)
}

#[test]
fn cut_anywhere_it_plays_as_far_as_its_last_whole_chunk() {
    let (bytes, file) = (std::fs::read(golden()).unwrap(), tempfile::NamedTempFile::new().unwrap());
    let notes = sections_of(&golden()).into_iter().filter(|(head, _)| head.part == Part::Notes);
    let whole_at: Vec<usize> = notes.map(|(head, _)| head.offset as usize).collect();
    for length in
        places().skip(1).filter(|length| length % 3 == 0 || whole_at.iter().any(|at| at.abs_diff(*length) < 2))
    {
        let played = play(file.path(), &bytes[..length]);
        let expected = match whole_at.iter().filter(|&&at| at <= length).count() {
            0 => Err(ReplayFault::Empty),
            chunks => Ok((FIRST_TICK, [SEALED_TICK, LAST_TICK][chunks - 1], true, None)),
        };
        assert_eq!(played.clone().map(|it| (it.first_tick, it.last_tick, it.is_cut_short, it.outcome)), expected);
        assert_eq!(Summary::read(file.path()).map(|(summary, _)| summary), played, "{length}");
    }
}

#[test]
fn one_wrong_bit_anywhere_is_an_error() {
    let (bytes, file) = (std::fs::read(golden()).unwrap(), tempfile::NamedTempFile::new().unwrap());
    for place in places() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        match (place, play(file.path(), &damaged)) {
            (0..8, Err(ReplayFault::NotAReplay)) | (8..12, Err(ReplayFault::Newer(_))) => {}
            (8.., Err(ReplayFault::Damaged(_))) => {}
            (_, other) => panic!("byte {place}: {other:?}"),
        }
    }
}

#[test]
fn a_section_that_is_missing_doubled_or_after_the_end_is_an_error() {
    let (sections, file) = (golden_sections(), tempfile::NamedTempFile::new().unwrap());
    for place in 1..sections.len() {
        let (mut fewer, mut more) = (sections.clone(), sections.clone());
        more.insert(place, fewer.remove(place));
        assert!(matches!(play(file.path(), &assemble(more)), Err(ReplayFault::Damaged(_))), "{place}");
        let is_end = place == fewer.len();
        assert!(is_end || matches!(play(file.path(), &assemble(fewer)), Err(ReplayFault::Damaged(_))), "{place}");
    }
}

#[test]
fn wrong_contents_under_right_checksums_never_panic() {
    let (sections, file) = (golden_sections(), tempfile::NamedTempFile::new().unwrap());
    let (mut random, mut refused) = (fastrand::Rng::with_seed(1781), 0);
    let readable: Vec<usize> = (0..sections.len())
        .filter(|&it| matches!(sections[it].part, Part::Title | Part::Views | Part::Notes))
        .collect();
    for _ in 0..1000 {
        let mut sections = sections.clone();
        let section = &mut sections[readable[random.usize(..readable.len())]];
        let mut bytes = section.unpack().unwrap();
        let place = random.usize(..bytes.len());
        match random.u8(..3) {
            0 => bytes[place] = random.u8(..),
            // The largest count or number that there is.
            1 => drop(bytes.splice(place..=place, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            _ => bytes.truncate(place),
        }
        *section = Section::pack(section.part, section.first, section.last, &bytes);
        refused += usize::from(play(file.path(), &assemble(sections)).is_err());
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_small_file_cannot_ask_for_much_memory() {
    let (mut sections, file) = (golden_sections(), tempfile::NamedTempFile::new().unwrap());
    let notes = sections.iter_mut().find(|section| section.part == Part::Notes).unwrap();
    *notes = Section::pack(Part::Notes, notes.first, notes.last, &vec![0; 3 << 20]);
    assert_eq!(play(file.path(), &assemble(sections)), Err(ReplayFault::Oversized));
}

#[test]
fn a_list_names_what_it_cannot_read_and_changes_nothing() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), std::fs::read(golden()).unwrap());
    let newer = [&bytes[..8], &2000_u32.to_le_bytes(), &bytes[12..]].concat();
    for (name, bytes) in [("a.REPLAY", &bytes[..]), ("b.replay", &newer), ("c.replay", b""), ("d.txt", &bytes)] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    std::fs::create_dir(folder.path().join("e.replay")).unwrap();
    let (replays, mut unreadable) = list_folder(folder.path());
    unreadable.sort_by_key(|bad| bad.path.clone());
    assert!(matches!(&replays[..], [(path, summary)] if path.ends_with("a.REPLAY") && summary.last_tick == LAST_TICK));
    assert!(unreadable[0].to_string().contains("b.replay: the replay has format version 2000"));
    let faults: Vec<_> = unreadable.into_iter().map(|bad| bad.fault).collect();
    assert_eq!(faults, [ReplayFault::Newer(2000), ReplayFault::NotAReplay, ReplayFault::NotAReplay]);
    assert_eq!(std::fs::read(folder.path().join("b.replay")).unwrap(), newer);
}
