//! What is recorded of a match, and playing it back.

use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use independencia_link::Playback;
use independencia_protocol::replay::*;
use independencia_protocol::*;
use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_server::lobby::{ClientId, STAND_IN_TICKS};
use independencia_server::play::record::{Ledger, Piece, verify};
use independencia_server::play::{Game, Match, Player};
use independencia_server::replays::{History, Shelf, record_to};
use independencia_server::saves::{Access, Store, container};
use independencia_world::*;
use tempfile::NamedTempFile;

use crate::club::{self, *};

/// A room whose replay is written as the server would write it.
struct Taped {
    club: Club,
    file: NamedTempFile,
}

impl Taped {
    fn new(club: Club) -> Self {
        let mut taped = Self { club, file: NamedTempFile::new().unwrap() };
        taped.run(0);
        taped
    }

    fn run(&mut self, ticks: Tick) {
        self.club.run(ticks);
        write(self.file.path(), self.club.room.take_replay_pieces(|| 1));
    }

    fn charge(&mut self, id: u64) {
        let army = self.club.view(id).unwrap().units.iter().map(|unit| unit.id).collect();
        let order = Order::now(army, Task::AttackMove(Destination::Point(Tile::new(70, 52).centre())));
        self.club.order(id, 1, order).unwrap();
    }

    /// Returns the tick at which it verifies.
    fn close(&mut self) -> Tick {
        self.run(0);
        write(self.file.path(), self.club.room.play().unwrap().parting_piece());
        let verified = verify(self.file.path()).unwrap();
        assert_eq!(verified.hash, self.club.hash());
        verified.summary.last_tick
    }
}

fn write(path: &Path, pieces: impl IntoIterator<Item = Piece>) {
    let mut file = std::fs::File::options().write(true).open(path).unwrap();
    for Piece { offset, bytes, .. } in pieces {
        assert!(offset <= file.metadata().unwrap().len());
        file.set_len(offset).and_then(|()| file.seek(SeekFrom::End(0))).unwrap();
        file.write_all(&bytes).unwrap();
    }
}

/// Computer against computer. Returns the views that spectators were sent.
fn simulate(path: &Path, rules: &Rules, ticks: Tick) -> Vec<View> {
    let scenario = Arc::new(load_scenario(Path::new("barichara"), rules).unwrap());
    let lineup = PerSide::from_fn(|_| vec![Player::computer(Level::Hard)]);
    let (mut play, mut views) = (Match::new(Game::new(scenario, 3, 0, &lineup).unwrap(), 0), Vec::new());
    let title = Title::new("test", "barichara", Mode::Conquest, PerSide::default(), 1);
    let goes_on = |play: &mut Match| {
        views.push(play.replica(Audience::Spectators).unwrap().view().clone());
        play.game().sim().tick() < ticks
    };
    record_to(path, &mut play, &title, goes_on).unwrap();
    views
}

#[test]
fn a_replay_of_other_rules_plays_as_it_was_watched_and_seeking_equals_playing() {
    let (file, built_in) = (NamedTempFile::new().unwrap(), load_rules(None).unwrap());
    let rules = Rules::from_toml(&built_in.to_toml().replace("hp = 25\n", "hp = 99\n")).unwrap();
    assert_ne!(rules, built_in);
    let watched = simulate(file.path(), &rules, 1000);
    let mut playback = Playback::open(file.path()).unwrap();
    assert_eq!((&playback.setup().scenario.rules, playback.range()), (&rules, Some(0..=1000)));
    playback.set_speed(1000.0);
    let played: Vec<_> = (0..400).flat_map(|_| playback.advance(0.011).views).map(|view| View::clone(&view)).collect();
    assert!(played == watched && playback.speed() == 16.0);

    for tick in [0, 1000, 199, 200, 201, 37, 800, 799, 5000] {
        playback.seek(tick);
        assert_eq!(**playback.advance(0.5).views.last().unwrap(), watched[tick.min(1000) as usize]);
    }
    playback.seek(402);
    playback.advance(0.0);
    for (step, tick) in [(-1, 401), (-1, 400), (-1, 399), (1, 400), (1, 401)] {
        playback.step(step);
        let due = playback.advance(0.5);
        assert!(matches!(&due.views[..], [view] if **view == watched[tick]) && due.has_jumped == (step < 0));
        assert!(playback.advance(0.5).views.is_empty() && playback.is_paused());
    }
    playback.set_speed(0.0);
    playback.set_paused(false);
    assert_eq!((0..8).map(|_| playback.advance(0.25).views.len()).sum::<usize>(), 10);
    verify(file.path()).unwrap();
}

#[test]
fn verify_names_the_first_tick_that_differs() {
    let file = NamedTempFile::new().unwrap();
    simulate(file.path(), &load_rules(None).unwrap(), 700);
    let mut sections = Sections::open(file.path()).unwrap();
    let sections: Vec<_> =
        std::iter::from_fn(|| sections.next_head().unwrap().map(|head| sections.read(&head).unwrap())).collect();
    let complaint = |change: &dyn Fn(&mut Ledger)| {
        let mut bytes = Vec::new();
        for mut section in sections.iter().cloned() {
            if (section.part, section.first) == (Part::Orders, 200) {
                let mut ledger: Ledger = container::decode_next(&mut &section.unpack().unwrap()[..]).unwrap();
                change(&mut ledger);
                section = Section::pack(Part::Orders, 200, 400, &container::encode(&ledger));
            }
            section.append_to(&mut bytes);
        }
        std::fs::write(file.path(), bytes).unwrap();
        verify(file.path()).err().map(|error| format!("{error:#}")).unwrap_or_default()
    };
    assert_eq!(complaint(&|_| {}), "");
    assert!(complaint(&|ledger| ledger.glimpses[76] ^= 1).contains("tick 277 differs"));
    assert!(complaint(&|ledger| ledger.hash ^= 1).contains("tick 400 differs"));
    let surrender = container::encode(&(201, Side::Spanish.seat(0), Order::Surrender));
    assert!(complaint(&|ledger| ledger.orders = surrender[..].into()).contains("tick 201 differs"));
    let stranger = container::encode(&(201, Side::Spanish.seat(200), Order::Surrender));
    assert!(complaint(&|ledger| ledger.orders = stranger[..].into()).contains("after tick 200 cannot be read"));

    complaint(&|_| {});
    let bytes = std::fs::read(file.path()).unwrap();
    std::fs::write(file.path(), &bytes[..bytes.len() - 60]).unwrap();
    assert!(format!("{:#}", verify(file.path()).err().unwrap()).contains("cut short; it agrees as far as tick 600"));
}

#[test]
fn a_mission_a_loaded_match_and_a_stand_in_all_verify() {
    let settings = MatchSettings { mode: Mode::Mission(Level::Easy), ..MatchSettings::duel("test", "la-columna") };
    let mut mission = club::open(settings).unwrap();
    mission.join(1, Role::Player(None)).and_then(|()| mission.ask(1, Request::SetReady(true))).unwrap();
    let mut mission = Taped::new(mission);
    mission.run(250);
    assert_eq!(mission.close(), 250);
    assert_eq!(Replay::open(mission.file.path()).unwrap().scenario.map.mission.unwrap().script, Script::default());

    let (mut first, data) = (Taped::new(started(1)), tempfile::tempdir().unwrap());
    first.charge(1);
    first.run(330);
    let store = Store::new(data.path(), Access::Dedicated, u64::MAX);
    let saved_at = store.write(first.club.save(1, "bridge").unwrap(), 1).unwrap().tick;
    let mut loaded = load(store.load(store.list(key(1)).saves[0].0, key(1)).unwrap());
    for id in 1..=2 {
        loaded.join(id, Role::Player(None)).and_then(|()| loaded.ask(id, Request::SetReady(true))).unwrap();
    }
    let mut loaded = Taped::new(loaded);
    let name = |taped: &Taped| taped.club.room.play().unwrap().replay_file_name().unwrap().to_owned();
    assert_ne!(name(&loaded), name(&first));
    loaded.club.room.leave(ClientId(2));
    loaded.run(STAND_IN_TICKS + 200);
    assert!(loaded.club.room.play().unwrap().game().has_stand_in(Side::Spanish.seat(0)));
    loaded.club.join(102, Role::Player(None)).unwrap();
    loaded.run(50);
    let last_tick = loaded.close();
    assert_eq!(Playback::open(loaded.file.path()).unwrap().range(), Some(saved_at..=last_tick));
}

#[test]
fn going_on_from_a_snapshot_seals_the_same_bytes_again() {
    let mut taped = Taped::new(started(1));
    taped.charge(1);
    taped.run(290);
    let mut resumed: Match = container::decode_next(&mut &taped.club.room.snapshot().unwrap().bytes[..]).unwrap();
    taped.run(400);
    taped.close();
    let unbroken = std::fs::read(taped.file.path()).unwrap();
    write(taped.file.path(), resumed.take_replay_pieces());
    assert_eq!(Playback::open(taped.file.path()).unwrap().range(), Some(0..=200));
    (0..400).for_each(|_| _ = resumed.tick(&[]));
    write(taped.file.path(), resumed.take_replay_pieces().into_iter().chain(resumed.parting_piece()));
    assert!(std::fs::read(taped.file.path()).unwrap() == unbroken);
}

#[test]
fn players_get_both_sides_statistics_at_the_end_and_never_before() {
    let mut taped = Taped::new(started(1));
    (1..=2).for_each(|id| taped.charge(id));
    taped.club.join(3, Role::Spectator).unwrap();
    let statistics = |club: &Club, id| {
        let of = |message: &ServerMessage| {
            if let ServerMessage::Statistics(it) = message { Some(Arc::clone(it)) } else { None }
        };
        club.guests[&id].messages.iter().filter_map(of).collect::<Vec<_>>()
    };
    while taped.club.view(1).unwrap().outcome.is_none() {
        assert!((1..=2).all(|id| statistics(&taped.club, id).is_empty() && taped.club.guests[&id].notes.is_empty()));
        taped.run(1);
    }
    taped.run(DELAY_TICKS + 5);
    let (last_tick, outcome) = (taped.close(), taped.club.view(1).unwrap().outcome.unwrap());
    let ([given], annals) = (&statistics(&taped.club, 2)[..], Replay::open(taped.file.path()).unwrap().annals) else {
        panic!()
    };
    let (last, first) = (given.samples[given.samples.len() - 1], given.samples[0]);
    assert_eq!((first.tick, last.tick, &*given.marks), (0, last_tick, annals.marks()));
    assert!(given.samples.iter().all(|sample| annals.samples().contains(sample)));
    for side in Side::ALL {
        assert_eq!(last.sides[side].losses, outcome.fallen[side]);
        assert_eq!(last.sides[side].units + outcome.fallen[side], first.sides[side].units);
    }
    assert!(given.marks.iter().any(|mark| matches!(mark.moment, Moment::Battle { .. })), "{:?}", given.marks);
    assert!(statistics(&taped.club, 3).is_empty() && taped.club.guests[&3].notes.marks == given.marks);
    taped.club.join(101, Role::Player(None)).unwrap();
    assert_eq!(statistics(&taped.club, 101).len(), 1);
}

#[test]
fn a_players_screen_reaches_spectators_late_seldom_and_in_their_handles() {
    let (mut taped, seat) = (Taped::new(started(1)), Side::Spanish.seat(0));
    taped.club.join(3, Role::Spectator).unwrap();
    let own = taped.club.view(2).unwrap().units[3];
    let viewpoint = Viewpoint { focus: own.pos, distance: Distance::tiles(30), ..Viewpoint::default() };
    let selection = Selection { units: vec![own.id, Handle(9999), own.id], structure: Some(Handle(9999)), town: None };
    for _ in 0..40 {
        for id in [2, 2, 3] {
            taped
                .club
                .room
                .hear(ClientId(id), ClientMessage::Glance(Glance { viewpoint, selection: selection.clone() }));
        }
        taped.run(1);
    }
    assert!(taped.club.guests[&3].notes.looks.is_empty());
    taped.run(DELAY_TICKS + 10);
    let looks = taped.club.guests[&3].notes.looks.clone();
    assert!(
        (8..=9).contains(&looks.len()) && looks.iter().all(|look| (look.seat, look.viewpoint) == (seat, viewpoint))
    );
    let shown = taped.club.view(3).unwrap().units.iter().find(|unit| unit.pos == own.pos).unwrap().id;
    let selected = Selection { units: vec![shown], ..Selection::default() };
    assert!(shown != own.id && looks[1..].iter().all(|look| look.selection.is_none()));
    assert_eq!(looks[0].selection.as_ref(), Some(&selected));
    let (tick, annals) = (taped.close(), Replay::open(taped.file.path()).unwrap().annals);
    assert_eq!((annals.viewpoint(seat, tick), annals.selection(seat, tick)), (Some(viewpoint), Some(&selected)));
}

#[test]
fn history_and_notes_stay_behind_the_delay_through_pauses_resigning_and_changes_of_role() {
    let mut taped = Taped::new(started(1));
    taped.club.join(3, Role::Spectator).unwrap();
    assert_eq!(taped.club.room.history_for(ClientId(3)), None);
    // Returns the last tick that anything sent or served to the guest tells of.
    let newest = |taped: &Taped, id: u64| {
        let (_, newest) = taped.club.room.history_for(ClientId(id)).unwrap();
        let history = History { path: taped.file.path().to_owned(), newest };
        let views = (0..1000).step_by(100).flat_map(|tick| history.views(tick).unwrap());
        let served: Vec<_> = views.chain(history.notes(0).unwrap()).collect();
        assert!(served.iter().all(|section| matches!(section.part, Part::Views | Part::Notes)));
        let sampled = taped.club.guests[&id].notes.samples.iter().map(|sample| sample.tick);
        let served = served.iter().map(|section| section.last).max();
        (sampled.chain(served).chain([taped.club.view(id).unwrap().tick]).max().unwrap(), served)
    };
    let now = |taped: &Taped| taped.club.room.play().unwrap().game().sim().tick();
    taped.run(2 * CHUNK_TICKS + DELAY_TICKS - 10);
    for _ in 0..20 {
        let behind = now(&taped) - DELAY_TICKS;
        assert_eq!(newest(&taped, 3), (behind, Some(behind / CHUNK_TICKS * CHUNK_TICKS)));
        taped.run(1);
    }
    taped.club.ask(1, Request::SetPace(Pace { is_paused: true, ..Pace::NORMAL })).unwrap();
    taped.run(3 * DELAY_TICKS);
    assert_eq!(newest(&taped, 3).0 + DELAY_TICKS, now(&taped));
    taped.club.ask(1, Request::SetPace(Pace::NORMAL)).unwrap();

    // A seat gives no history, nor can its holder change role or keep both a seat and a second connection.
    assert_eq!((taped.club.room.history_for(ClientId(1)), taped.club.room.history_for(ClientId(9))), (None, None));
    assert_eq!(taped.club.ask(1, Request::SetRole(Role::Spectator)), Err(Refusal::AlreadyStarted));
    taped.club.join(101, Role::Spectator).unwrap();
    assert_eq!(taped.club.guests[&1].dismissal, Some(Dismissal::Replaced));
    taped.run(150);
    assert_eq!(newest(&taped, 101).0 + DELAY_TICKS, now(&taped));

    taped.club.order(2, 1, Order::Surrender).unwrap();
    taped.club.join(102, Role::Spectator).unwrap();
    taped.run(DELAY_TICKS - 2);
    assert_eq!([3, 101, 102].map(|id| newest(&taped, id)), [(now(&taped) - 1, Some(600)); 3]);
    let is_statistics = |message: &ServerMessage| matches!(message, ServerMessage::Statistics(_));
    assert!([3, 101, 102].iter().all(|id| !taped.club.guests[id].messages.iter().any(is_statistics)));
    taped.run(1);
    assert_eq!(newest(&taped, 102), (now(&taped), Some(now(&taped))));
}

#[test]
fn only_a_match_that_is_over_for_everyone_is_offered_and_only_to_those_it_was_open_to() {
    let data = tempfile::tempdir().unwrap();
    let mut club = club::open(MatchSettings { password: Some("maíz".parse().unwrap()), ..settings(1) }).unwrap();
    for (id, role) in [(3, Role::Spectator), (1, COMUNERO), (2, SPANIARD)] {
        club.room.admit(key(id));
        club.join(id, role).unwrap();
    }
    (1..=2).for_each(|id| club.ask(id, Request::SetReady(true)).unwrap());
    let (mut taped, shelf) = (Taped::new(club), Shelf::new(data.path(), Access::Dedicated, u64::MAX));
    let path = shelf.path_of(taped.club.room.play().unwrap().replay_file_name().unwrap()).unwrap();
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    let offered = |taped: &Taped, age_seconds, asker, is_under_way| {
        std::fs::copy(taped.file.path(), &path).unwrap();
        let written = std::time::SystemTime::now() - std::time::Duration::from_secs(age_seconds);
        std::fs::File::options().write(true).open(&path).unwrap().set_modified(written).unwrap();
        shelf.offers(key(asker), |lineage| is_under_way && lineage == taped.club.room.lineage()).len() == 1
    };
    taped.run(300);
    assert!(!offered(&taped, 999, 1, false), "cut short, as after a crash");
    taped.close();
    assert!(!offered(&taped, 999, 1, false), "left, so it may be loaded again");
    taped.club.order(2, 1, Order::Surrender).unwrap();
    taped.close();
    assert!(!offered(&taped, 0, 1, false), "closed before the delay had passed");
    assert!(!offered(&taped, 999, 1, true), "still watched, or loaded from a save");
    assert_eq!([1, 2, 3, 4].map(|asker| offered(&taped, 999, asker, false)), [true, true, true, false]);
}

#[test]
fn a_crowd_shares_each_frame_and_is_sent_little_else() {
    let (mut club, crowd) = (started(1), 3..60);
    club.run(DELAY_TICKS);
    crowd.clone().for_each(|id| club.join(id, Role::Spectator).unwrap());
    assert!(club.guests[&3].messages.len() < 30 && club.view(59).is_some() && club.state(59).summary.spectators == 57);
    for _ in 0..40 {
        club.run(1);
        let newest = club.view(1).unwrap().tick - DELAY_TICKS;
        let current: Vec<_> = crowd.clone().filter(|&id| club.view(id).unwrap().tick == newest).collect();
        assert!((14..=15).contains(&current.len()) && crowd.clone().all(|id| club.view(id).unwrap().tick + 4 > newest));
        assert!(
            current
                .iter()
                .all(|id| club.guests[id].last_frame.as_ptr() == club.guests[&current[0]].last_frame.as_ptr())
        );
    }
    assert_eq!(club.state(3).summary.spectators, 57);

    let chat = |text: String| Request::Chat { scope: ChatScope::All, text };
    let heard = crowd.clone().filter(|&id| club.ask(id, chat(format!("¡viva {id}!"))).is_ok()).count();
    assert!((20..40).contains(&heard) && club.hearers("¡viva 3!") == Vec::from_iter(crowd.clone()));
    club.ask(1, chat("¡a la carga!".into())).unwrap();
    assert_eq!(club.hearers("¡a la carga!"), [1, 2]);
    club.order(1, 1, Order::Surrender).unwrap();
    club.run(DELAY_TICKS);
    assert!(crowd.into_iter().all(|id| club.view(id).unwrap().outcome.is_some()));
}
