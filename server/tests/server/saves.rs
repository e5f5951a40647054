//! Saving in a room, and going on from a save.

use independencia_protocol::*;
use independencia_server::lobby::{AUTOSAVE_TICKS, ClientId};
use independencia_server::saves::{Access, Draft, Occasion, Store};
use independencia_world::*;

use crate::club::*;

const READY: Request = Request::SetReady(true);

fn through_a_file(draft: Draft, access: Access, loader: u64) -> Club {
    let data = tempfile::tempdir().unwrap();
    Store::new(data.path(), access, u64::MAX).write(draft, 1).unwrap();
    let store = Store::new(data.path(), access, u64::MAX);
    load(store.load(store.list(key(loader)).saves[0].0, key(loader)).unwrap())
}

fn advance(club: &Club, id: u64) -> Order {
    let army = club.view(id).unwrap().units.iter().map(|unit| unit.id).collect();
    Order::now(army, Task::AttackMove(Destination::Point(Tile::new(60, 50).centre())))
}

fn autosaves(club: &mut Club) -> Vec<(Occasion, Tick)> {
    club.room.take_drafts().iter().map(|draft| (draft.header.occasion, draft.header.summary.tick)).collect()
}

#[test]
fn people_return_to_their_seats_and_spectators_stay_behind() {
    let mut club = started(1);
    club.join(3, Role::Spectator).unwrap();
    club.order(2, 1, advance(&club, 2)).unwrap();
    club.run(DELAY_TICKS + 50);
    let tick = club.view(1).unwrap().tick;
    let mut loaded = through_a_file(club.save(1, "bridge").unwrap(), Access::Dedicated, 2);

    assert_eq!(loaded.join(2, COMUNERO), Err(Refusal::SeatedOnOtherSide(Side::Spanish)));
    assert_eq!(loaded.join(3, Role::Player(None)), Err(Refusal::NoFreeSeat));
    loaded.join(2, Role::Player(None)).unwrap();
    loaded.join(3, Role::Spectator).unwrap();
    loaded.ask(2, READY).unwrap();
    let state = loaded.state(2);
    assert_eq!((state.summary.phase, state.loaded_tick), (Phase::Gathering, Some(tick)));
    assert_eq!(state.summary.seats.comuneros, [Occupant::Awaited { name: "guest 1".into() }]);
    assert_eq!(loaded.ask(2, Request::AddSeat(Side::Spanish)), Err(Refusal::FixedBySave));

    loaded.join(101, Role::Player(None)).unwrap();
    loaded.ask(101, READY).unwrap();
    assert_eq!([101, 3].map(|id| loaded.view(id).unwrap().tick), [tick, tick - DELAY_TICKS]);
    club.run(199);
    loaded.run(200);
    assert_eq!([loaded.view(101), loaded.view(2), loaded.view(3)], [club.view(1), club.view(2), club.view(3)]);
    assert_eq!(loaded.hash(), club.hash());
}

#[test]
fn a_single_player_save_opens_for_anyone_with_the_computers_memory_and_the_orders_of_a_pause() {
    let mut club = alone();
    club.run(300);
    club.ask(1, Request::SetPace(Pace { is_paused: true, ..Pace::NORMAL })).unwrap();
    club.order(1, 1, advance(&club, 1)).unwrap();
    let mut loaded = through_a_file(club.save(1, "alone").unwrap(), Access::SinglePlayer, 7);
    loaded.join(7, Role::Player(None)).unwrap();
    loaded.ask(7, READY).unwrap();
    club.ask(1, Request::SetPace(Pace::NORMAL)).unwrap();
    club.run(599);
    loaded.run(600);
    assert_eq!((loaded.hash(), loaded.view(7)), (club.hash(), club.view(1)));
}

#[test]
fn only_someone_seated_gives_an_awaited_seat_away() {
    let mut loaded = through_a_file(started(1).save(1, "duel").unwrap(), Access::Dedicated, 1);
    let clear = |side: Side| Request::ClearSeat(side.seat(0));
    loaded.join(3, Role::Spectator).unwrap();
    loaded.join(1, COMUNERO).unwrap();
    loaded.room.leave(ClientId(1));
    assert_eq!(loaded.join(4, COMUNERO), Err(Refusal::NoFreeSeat));
    assert_eq!(loaded.ask(3, clear(Side::Spanish)), Err(Refusal::NotSeated));
    loaded.join(1, COMUNERO).unwrap();
    assert_eq!(loaded.ask(1, clear(Side::Comuneros)), Err(Refusal::FixedBySave));
    loaded.ask(1, clear(Side::Spanish)).unwrap();
    loaded.ask(3, Request::SetRole(SPANIARD)).unwrap();
    [1, 3].into_iter().for_each(|id| loaded.ask(id, READY).unwrap());
    assert_eq!(loaded.state(3).summary.phase, Phase::Playing);
}

#[test]
fn saving_is_for_players_of_a_running_match_and_not_too_often() {
    let mut club = open(settings(1)).unwrap();
    club.join(1, COMUNERO).unwrap();
    assert_eq!(club.save(1, "early").err(), Some(Refusal::NotStarted));

    let mut club = started(1);
    club.join(3, Role::Spectator).unwrap();
    assert_eq!(club.save(3, "peek").err(), Some(Refusal::NotSeated));
    assert_eq!(club.save(1, "\u{200b}").err(), Some(Refusal::BadName));
    assert!((0..3).all(|_| club.save(1, "again").is_ok()));
    club.join(101, COMUNERO).unwrap();
    assert_eq!(club.save(101, "again").err(), Some(Refusal::TooFast));
    assert!(club.save(2, "mine").is_ok());
    club.run(5 * TICKS_PER_SECOND);
    assert!(club.save(101, "again").is_ok());
    club.order(2, 1, Order::Surrender).unwrap();
    assert_eq!(club.save(2, "late").err(), Some(Refusal::MatchOver));
    club.room.close();
    assert_eq!(autosaves(&mut club), []);
}

#[test]
fn autosaves_come_with_game_time_when_the_last_player_leaves_and_at_the_close() {
    let mut club = started(1);
    club.run(AUTOSAVE_TICKS + 10);
    assert_eq!(autosaves(&mut club), [(Occasion::Interval, AUTOSAVE_TICKS)]);
    club.join(3, Role::Spectator).unwrap();
    let tick = club.view(1).unwrap().tick;
    [1, 2].into_iter().for_each(|id| club.room.leave(ClientId(id)));
    club.run(AUTOSAVE_TICKS + 10);
    club.room.close();
    assert_eq!(autosaves(&mut club), [(Occasion::Parting, tick)]);

    let mut club = alone();
    club.run(7);
    club.room.close();
    assert_eq!(autosaves(&mut club), [(Occasion::Parting, 7)]);
}

#[test]
fn autosaves_that_go_on_failing_give_one_warning() {
    let mut club = alone();
    let failure = Refusal::SaveFailed("no storage space".into());
    for occasion in [Occasion::Interval, Occasion::Interval, Occasion::AskedBy(key(1)), Occasion::Interval] {
        club.room.report_save(occasion, Err(failure.clone()));
    }
    club.run(5);
    let warnings = club.guests[&1].messages.iter().filter(|&told| *told == ServerMessage::Refused(failure.clone()));
    assert_eq!((warnings.count(), club.view(1).unwrap().tick), (2, 5));
}
