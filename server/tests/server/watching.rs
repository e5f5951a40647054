//! Looking back in a running match, and downloading it afterwards, through real links on loopback.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_link::{Event, FetchError, Link, Options, Pending, Playback};
use independencia_protocol::replay::{self, CHUNK_TICKS, Replay, ReplayId};
use independencia_protocol::*;
use independencia_server::Embedded;
use independencia_server::config::Config;
use independencia_server::play::record::verify;
use independencia_world::*;

use crate::club::{COMUNERO, SPANIARD, settings};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(180);
const DELAY_SECONDS: Tick = 2;

struct Visitor {
    link: Link,
    is_in_room: bool,
    views: BTreeMap<Tick, Arc<View>>,
    playback: Option<Playback>,
}

impl Visitor {
    fn come(server: &Embedded, name: &str, request: Request) -> Self {
        let link =
            Link::connect(Options { address: server.address.clone(), name: name.into(), data: None, password: None });
        link.request(request);
        let mut visitor = Self { link, is_in_room: false, views: BTreeMap::new(), playback: None };
        visitor.until(|visitor| visitor.is_in_room.then_some(()));
        visitor
    }

    fn until<T>(&mut self, mut find: impl FnMut(&mut Self) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.link.next_within(Duration::from_millis(10)) {
                Some(Event::Room(_)) => self.is_in_room = true,
                Some(Event::Started(setup)) => _ = self.playback.get_or_insert_with(|| self.link.playback(setup)),
                Some(Event::View { view, .. }) => drop(self.views.insert(view.tick, view)),
                Some(event @ (Event::Refused(_) | Event::Failed(_))) => panic!("{event:?}"),
                _ => {}
            }
            if let Some(found) = find(self) {
                return found;
            }
            assert!(Instant::now() < deadline, "it took too long");
        }
    }

    fn reach(&mut self, tick: Tick) {
        self.until(|visitor| visitor.views.range(tick..).next().map(drop));
    }

    fn wait<T>(&mut self, mut pending: Pending<T>) -> Result<T, FetchError> {
        self.until(|_| pending.poll())
    }

    fn play_until<T>(&mut self, mut find: impl FnMut(&mut Playback, Vec<Arc<View>>) -> Option<T>) -> T {
        self.until(|visitor| {
            let playback = visitor.playback.as_mut()?;
            let views = playback.advance(0.05).views;
            find(playback, views)
        })
    }
}

fn join(role: Role) -> Request {
    Request::Join { name: "test".into(), role, password: None }
}

#[test]
fn a_latecomer_goes_back_to_the_start_returns_to_live_and_downloads_the_match() {
    let (data, listen) = (tempfile::tempdir().unwrap(), (Ipv4Addr::LOCALHOST, 0).into());
    let config = Config { listen, spectator_delay_seconds: DELAY_SECONDS, ..Config::default() };
    let server = Embedded::host(config, data.path()).unwrap();
    let mut rebel = Visitor::come(&server, "Ana", Request::Create { settings: settings(1), role: COMUNERO });
    let crown = Visitor::come(&server, "Blas", join(SPANIARD));
    [&rebel, &crown].iter().for_each(|player| player.link.request(Request::SetReady(true)));
    rebel.reach(1);
    let army = rebel.views.values().next().unwrap().units.iter().map(|unit| unit.id).collect();
    rebel.link.order(Order::now(army, Task::Move(Destination::Point(Tile::new(60, 50).centre()))));
    rebel.reach(CHUNK_TICKS + (DELAY_SECONDS + 1) * TICKS_PER_SECOND);

    let mut late = Visitor::come(&server, "Cira", join(Role::Spectator));
    let joined_at =
        late.play_until(|playback, views| views.first().filter(|_| playback.is_live()).map(|view| view.tick));
    late.play_until(|playback, _| (*playback.range()?.start() == 0).then(|| playback.seek(0)));
    late.playback.as_mut().unwrap().set_speed(16.0);
    // The seconds just before joining come once the match's record has them, which its end hastens.
    let mut played = Vec::new();
    late.play_until(|playback, views| {
        played.extend(views);
        (playback.tick() >= CHUNK_TICKS).then_some(())
    });
    assert!(joined_at > CHUNK_TICKS && played.iter().map(|view| view.tick).eq(0..played.len() as Tick));
    assert_eq!(late.wait(late.link.list_replays()), Ok(Vec::new()));
    let recorded = replay::paths_in(&data.path().join("server-replays")).next().unwrap();
    let id = ReplayId(xxhash_rust::xxh3::xxh3_64(recorded.file_name().unwrap().as_encoded_bytes()));
    let folder = data.path().join("downloads");
    assert_eq!(late.wait(late.link.download_replay(id, &folder).file), Err(FetchError::NotOffered));

    crown.link.order(Order::Surrender);
    late.play_until(|playback, views| {
        played.extend(views);
        assert!(playback.annals().samples().iter().all(|sample| playback.range().unwrap().contains(&sample.tick)));
        played.last()?.outcome.filter(|_| playback.is_live()).map(drop)
    });
    let listed = loop {
        if let Some(first) = late.wait(late.link.list_replays()).unwrap().pop() {
            break first;
        }
    };
    let mut download = late.link.download_replay(id, &folder);
    let path = late.until(|_| download.file.poll()).unwrap();
    let summary = verify(&path).unwrap().summary;
    assert_eq!((download.progress(), listed), ((summary.size_bytes, summary.size_bytes), (id, summary)));
    assert_eq!(folder.read_dir().unwrap().count(), 1);

    let mut replay = Replay::open(&path).unwrap();
    late.play_until(|playback, _| (*playback.annals() == replay.annals).then_some(()));
    for view in played.iter().step_by(7) {
        assert_eq!(replay.chunk(view.tick).unwrap().replica_at(view.tick, &replay.scenario).unwrap().view(), &**view);
    }
}

#[test]
fn single_player_is_recorded_and_goes_on_when_it_cannot_be() {
    for is_blocked in [false, true] {
        let data = tempfile::tempdir().unwrap();
        let folder = data.path().join(replay::FOLDER);
        is_blocked.then(|| std::fs::write(&folder, "in the way").unwrap());
        let server = Embedded::start(Path::new("puente-real"), Some(data.path())).unwrap();
        let mut player = Visitor::come(&server, "Ana", Request::Create { settings: settings(1), role: SPANIARD });
        player.link.request(Request::AddComputer(Side::Comuneros, Level::Easy));
        player.link.request(Request::SetReady(true));
        player.reach(10);
        drop((player, server));
        let (replays, unreadable) = replay::list_folder(&folder);
        assert_eq!((replays.len(), unreadable.len()), (usize::from(!is_blocked), 0));
        for (path, summary) in replays {
            assert!(summary.last_tick >= 10 && verify(&path).unwrap().summary == summary);
            assert_eq!(summary.title.seats.spanish, [replay::Participant::Person("Ana".into())]);
        }
    }
}
