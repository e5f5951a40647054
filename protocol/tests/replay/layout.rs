//! A replay outlives releases, so nothing in it changes without a new version.

use independencia_protocol::codec::MAX_DRIFT;
use independencia_protocol::replay::*;
use independencia_world::*;
use serde::de::DeserializeOwned;

use crate::specimen::{self, FIRST_TICK, LAST_TICK, golden, sections_of};

#[test]
fn what_is_written_today_is_the_golden_file() {
    let today = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("today.replay");
    std::fs::write(&today, specimen::bytes()).unwrap();
    // Another release of zstd may pack the same bytes otherwise, and the rules are free to change.
    let contents = |path| {
        let sections = sections_of(path).into_iter().map(|(_, section)| section).filter(|it| it.part != Part::Scenario);
        let bytes = |it: &Section| if it.part == Part::End { it.packed.to_vec() } else { it.unpack().unwrap() };
        sections.map(|it| (it.part, it.first, it.last, bytes(&it))).collect::<Vec<_>>()
    };
    let golden = golden();
    assert!(
        golden.exists() && contents(&today) == contents(&golden),
        "The layout of a replay has changed. Raise replay::VERSION, say how in docs/formats.md, and copy {} to {}",
        today.display(),
        golden.display()
    );
}

/// A variant that is added at the end changes no old byte, but an older release would call the new file damaged.
#[test]
fn no_enum_has_grown() {
    fn variants<T: DeserializeOwned>() -> usize {
        (0..100).take_while(|&tag| postcard::from_bytes::<T>(&[[tag].as_slice(), &[0; 64]].concat()).is_ok()).count()
    }
    let of_views = [variants::<Activity>(), variants::<Event>(), variants::<Progress>(), variants::<Product>()];
    let of_standing = [variants::<Volunteers>(), variants::<Tax>(), variants::<Defeat>(), variants::<ObjectiveState>()];
    let of_the_rest = [variants::<Mode>(), variants::<Level>(), variants::<Participant>(), variants::<Moment>()];
    assert_eq!((VERSION, of_views, of_standing, of_the_rest), (1, [5, 8, 3, 2], [3, 2, 4, 3], [3, 3, 2, 3]));
}

#[test]
fn the_golden_file_plays_with_its_own_map_and_rules() {
    let mut replay = Replay::open(&golden()).unwrap();
    let summary = Summary {
        title: specimen::title(),
        first_tick: FIRST_TICK,
        last_tick: LAST_TICK,
        outcome: Some(specimen::OUTCOME),
        is_cut_short: false,
        size_bytes: golden().metadata().unwrap().len(),
    };
    assert_eq!((&replay.summary, &Summary::read(&golden()).unwrap().0), (&summary, &summary));
    let Notes { samples, marks, looks } = specimen::notes();
    assert_eq!((replay.annals.samples(), replay.annals.marks()), (&*samples, &*marks));
    let Look { tick, seat, viewpoint, ref selection } = looks[0];
    assert_eq!(
        (replay.annals.viewpoint(seat, tick - 1), replay.annals.viewpoint(seat, tick + 1)),
        (None, Some(viewpoint))
    );
    assert_eq!(replay.annals.selection(seat, tick), selection.as_ref());
    for tick in FIRST_TICK..=LAST_TICK {
        let replica = replay.chunk(tick).unwrap().replica_at(tick, &replay.scenario).unwrap();
        let (played, truth) = (replica.view(), specimen::view(tick));
        assert_eq!(View { units: truth.units.clone(), ..played.clone() }, truth);
        let is_like = |(one, other): (&UnitView, &UnitView)| {
            (one.id, one.hp, one.activity) == (other.id, other.hp, other.activity)
                && one.pos.is_within(MAX_DRIFT, other.pos)
        };
        assert!(
            played.units.len() == truth.units.len() && played.units.iter().zip(&truth.units).all(is_like),
            "{tick}"
        );
    }
}

#[test]
fn a_file_is_named_by_its_date_and_by_nothing_unsafe() {
    let title = Title { map: "../Cañón: CON\\x".into(), ..specimen::title() };
    assert_eq!(title.file_stem(), "2001-09-09-014640----ca--n--con-x");
    assert!(Title { started_at_ms: u64::MAX / 2, ..title }.file_stem().starts_with("1970-"));
}
