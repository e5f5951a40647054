//! A match is re-run from its journal and resumed, and goes on while its players are away.

use independencia_protocol::replay::Glance;
use independencia_protocol::*;
use independencia_server::journal::{self, Entry, Journal};
use independencia_server::lobby::{ClientId, RETURN_WAIT_TICKS, STAND_IN_TICKS};
use independencia_server::saves::container::{encode, section};
use independencia_world::*;

use crate::club::*;

const SPANISH: Seat = Seat { side: Side::Spanish, index: 0 };

/// The file of a journal that begins now.
pub fn begin(club: &mut Club) -> Vec<u8> {
    club.room.take_entries();
    journal::assemble(club.room.snapshot().unwrap()).unwrap()
}

pub fn section_of(entries: &[Entry]) -> Vec<u8> {
    section(&entries.iter().flat_map(encode).collect::<Vec<_>>())
}

pub fn march(club: &mut Club, id: u64, number: u32, x: i32) {
    let army = club.view(id).unwrap().units.iter().map(|unit| unit.id).collect();
    club.order(id, number, Order::now(army, Task::AttackMove(Destination::Point(Tile::new(x, 50).centre())))).unwrap();
}

fn restart(mut club: Club, mut file: Vec<u8>) -> Club {
    file.extend(section_of(&club.room.take_entries()));
    let rerun = Journal::read(&file[..]).unwrap().rerun().unwrap();
    assert_eq!(rerun.shortfall, None);
    assert!(encode(&rerun.play) == encode(club.room.play().unwrap()), "the re-run differs");
    resume(rerun)
}

fn tick(club: &Club) -> Tick {
    club.room.play().unwrap().game().sim().tick()
}

fn bulletins(club: &Club, id: u64) -> Vec<&Bulletin> {
    let messages = club.guests[&id].messages.iter();
    messages.filter_map(|message| if let ServerMessage::Bulletin(news) = message { Some(news) } else { None }).collect()
}

#[test]
fn a_rerun_gives_the_whole_match_byte_for_byte() {
    let mut club = started(2);
    let file = begin(&mut club);
    march(&mut club, 1, 1, 70);
    let glance = framing::decode::<Glance>(&[9, 9, 9, 1, 1, 2, 1, 2, 0, 0]).unwrap();
    club.room.hear(ClientId(1), ClientMessage::Glance(glance));
    club.order(3, 1, Order::Surrender).unwrap();
    club.room.leave(ClientId(2));
    club.run(STAND_IN_TICKS + 100);
    assert!(club.room.play().unwrap().game().has_stand_in(Side::Comuneros.seat(1)));
    // With their ally gone, the same vote is carried.
    club.room.leave(ClientId(4));
    club.order(3, 2, Order::Surrender).unwrap();
    club.run(DELAY_TICKS / 2);
    assert!(club.room.play().unwrap().is_over());

    let mut resumed = restart(club, file);
    resumed.run(20);
    assert!(!resumed.room.is_deserted());
    resumed.join(5, Role::Spectator).unwrap();
    assert_eq!(resumed.view(5).unwrap().outcome, None);
    resumed.run(DELAY_TICKS / 2 + 1);
    assert_eq!(resumed.view(5).unwrap().outcome.unwrap().winner, Some(Side::Comuneros));
}

#[test]
fn a_resumed_match_waits_for_its_players_but_not_for_long_and_keeps_spectators_behind() {
    let mut club = started(1);
    let file = begin(&mut club);
    club.run(2 * DELAY_TICKS);
    let (stopped_at, mut club) = (tick(&club), restart(club, file));
    assert_eq!(club.join(9, SPANIARD), Err(Refusal::AlreadyStarted));
    club.join(1, COMUNERO).unwrap();
    club.join(3, Role::Spectator).unwrap();
    club.run(RETURN_WAIT_TICKS - 2);
    assert_eq!([club.view(1).unwrap().tick, club.view(3).unwrap().tick + DELAY_TICKS], [stopped_at; 2]);
    assert!(club.state(1).pace.is_paused && bulletins(&club, 1).contains(&&Bulletin::AwaitingPlayers));
    club.run(10);
    assert_eq!([club.view(1).unwrap().tick, club.view(3).unwrap().tick + DELAY_TICKS], [stopped_at + 10; 2]);
    assert!(!club.state(1).pace.is_paused);

    let file = begin(&mut club);
    let mut club = restart(club, file);
    club.join(1, COMUNERO).unwrap();
    club.join(2, SPANIARD).unwrap();
    club.run(1);
    assert_eq!(tick(&club), stopped_at + 11);
}

#[test]
fn passwords_kicks_and_pauses_outlast_a_restart() {
    let password = Some("la grita".parse().unwrap());
    let mut club = open(MatchSettings { password, ..settings(1) }).unwrap();
    for (id, role) in [(1, COMUNERO), (2, SPANIARD), (3, Role::Spectator)] {
        club.room.admit(key(id));
        club.join(id, role).unwrap();
    }
    club.ask(1, Request::Kick("guest 3".into())).unwrap();
    [1, 2].into_iter().for_each(|id| club.ask(id, Request::SetReady(true)).unwrap());
    let file = begin(&mut club);
    club.room.admit(key(4));
    club.join(4, Role::Spectator).unwrap();
    club.ask(1, Request::SetPace(Pace { is_paused: true, ..Pace::NORMAL })).unwrap();
    let (pauses_left, mut club) = (club.state(1).pauses_left, restart(club, file));

    let answers = [3, 4, 5].map(|id| club.join(id, Role::Spectator));
    assert_eq!(answers, [Err(Refusal::KeptOut), Ok(()), Err(Refusal::PasswordNeeded)]);
    [(1, COMUNERO), (2, SPANIARD)].into_iter().for_each(|(id, role)| club.join(id, role).unwrap());
    club.run(5);
    assert_eq!((club.state(1).pauses_left, club.state(1).pace.is_paused), (pauses_left, true));
}

#[test]
fn the_computer_leads_an_absent_army_after_thirty_seconds_and_gives_it_back() {
    for is_cut_off in [false, true] {
        let mut club = started(1);
        club.join(3, Role::Spectator).unwrap();
        match is_cut_off {
            true => club.guests.get_mut(&2).unwrap().stops_confirming = true,
            false => club.room.leave(ClientId(2)),
        }
        let is_stood_in_for = |club: &Club| club.room.play().unwrap().game().has_stand_in(SPANISH);
        club.run(STAND_IN_TICKS - 2);
        assert!(!is_stood_in_for(&club));
        club.room.take_entries();
        club.run(4);
        assert!(
            is_stood_in_for(&club) && club.room.take_entries().contains(&Entry::StandIn { seat: SPANISH, is_on: true })
        );
        assert_eq!(club.join(9, SPANIARD), Err(Refusal::AlreadyStarted));
        let has_led = (0..1200).any(|_| {
            club.run(1);
            club.room.play().unwrap().game().last_orders().iter().any(|(seat, _)| *seat == SPANISH)
        });
        assert!(has_led);

        club.join(102, SPANIARD).unwrap();
        club.run(1);
        let name = || "guest 2".to_owned();
        assert_eq!(bulletins(&club, 1), [&Bulletin::StoodInFor { name: name() }, &Bulletin::Returned { name: name() }]);
        assert!(!is_stood_in_for(&club) && bulletins(&club, 3).is_empty());
    }
}

#[test]
fn nobody_stands_in_for_a_single_player() {
    let mut club = alone();
    club.room.forbid_stand_ins();
    club.guests.get_mut(&1).unwrap().stops_confirming = true;
    club.run(STAND_IN_TICKS + 10);
    assert!(!club.room.play().unwrap().game().has_stand_in(Side::Comuneros.seat(0)));
}

#[test]
fn a_match_that_everyone_has_left_stands_still_but_takes_a_parting_surrender() {
    let mut club = started(1);
    let left_at = tick(&club);
    [1, 2].into_iter().for_each(|id| club.room.leave(ClientId(id)));
    club.run(2 * STAND_IN_TICKS);
    assert!(tick(&club) == left_at && club.room.is_idle() && !club.room.is_deserted());
    club.join(101, COMUNERO).unwrap();
    assert_eq!(club.view(101).unwrap().tick, left_at + 1);

    club.room.hear(ClientId(101), ClientMessage::Order { number: 1, order: Order::Surrender });
    club.room.leave(ClientId(101));
    club.run(1);
    assert_eq!(club.room.play().unwrap().winner(), Some(Side::Spanish));
}

#[test]
fn one_view_brings_a_player_back_with_their_fog_and_no_order_is_doubled() {
    let mut club = started(1);
    let explored = |club: &Club, id| club.view(id).unwrap().fog.comuneros.clone().unwrap().explored;
    let at_first = explored(&club, 1);
    march(&mut club, 1, 1, 45);
    club.run(300);
    march(&mut club, 1, 2, 15);
    club.run(600);
    let (before, view) = (explored(&club, 1), club.view(1).unwrap().clone());
    club.join(101, COMUNERO).unwrap();
    // The opening, the scenario and the view.
    assert_eq!((club.guests[&101].frames, club.guests[&1].dismissal), (3, Some(Dismissal::Replaced)));
    assert!(explored(&club, 101) == before && before != at_first && before != view.fog.comuneros.unwrap().visible);
    march(&mut club, 101, 2, 70);
    assert_eq!(club.room.play().unwrap().game().last_orders(), []);
}

#[test]
fn a_journal_that_is_cut_or_spoilt_anywhere_gives_its_last_good_point() {
    let mut club = started(1);
    let mut file = begin(&mut club);
    let mut points = vec![(file.len(), club.hash())];
    for number in 1..=3 {
        march(&mut club, 1, number, 30 + number as i32);
        club.run(40);
        file.extend(section_of(&club.room.take_entries()));
        points.push((file.len(), club.hash()));
    }
    let rerun = |file: &[u8]| Journal::read(file).and_then(|journal| journal.rerun());
    let outcome = |file: &[u8]| rerun(file).map(|rerun| (rerun.play.game().sim().hash(), rerun.shortfall.is_some()));
    for pair in points.windows(2) {
        let [(start, hash), (end, _)] = [pair[0], pair[1]];
        assert_eq!(outcome(&file[..start]), Ok((hash, false)));
        for at in [start + 1, start + 5, start + 20, end - 1] {
            let spoilt = [&file[..at], &[!file[at]], &file[at + 1..]].concat();
            assert_eq!([outcome(&file[..at]), outcome(&spoilt)], [Ok((hash, true)), Ok((hash, true))]);
        }
    }
    assert_eq!(outcome(&file[..points[0].0 - 1]), Err(SaveFault::Truncated));

    // A re-run that disagrees goes back to the last hash that it agreed with.
    let differing = rerun(&[&file[..], &section_of(&[Entry::Tick, Entry::Hash(7)])].concat()).unwrap();
    assert!(differing.play.game().sim().tick() == 100 && differing.shortfall.unwrap().contains("differs"));
    let mut journal = Journal::read(&file[..]).unwrap();
    journal.preface.simulation += 1;
    assert_eq!(outcome(&journal.to_bytes()), Ok((points[0].1, true)));
    journal.entries.clear();
    assert_eq!(outcome(&journal.to_bytes()), Ok((points[0].1, false)));
}
