//! Pause and speed.

use independencia_protocol::*;
use independencia_server::lobby::{ClientId, TICK};
use independencia_world::*;

use crate::club::*;

const PAUSE: Request = Request::SetPace(Pace { is_paused: true, ..Pace::NORMAL });

fn speed(speed_percent: u16) -> Request {
    Request::SetPace(Pace { speed_percent, is_paused: false })
}

#[test]
fn a_pause_holds_the_match_and_its_orders_until_play_resumes() {
    let mut club = alone();
    club.ask(1, PAUSE).unwrap();
    let (hash, frames) = (club.hash(), club.guests[&1].frames);
    club.order(1, 1, Order::Surrender).unwrap();
    club.run(1000);
    assert_eq!((club.hash(), club.guests[&1].frames), (hash, frames));

    // Someone who comes back finds the picture and the pause.
    club.join(101, COMUNERO).unwrap();
    assert!(club.state(101).pace.is_paused && club.view(101) == club.view(1));
    club.ask(101, speed(100)).unwrap();
    assert_eq!(club.view(101).unwrap().outcome.unwrap().winner, Some(Side::Spanish));
}

#[test]
fn orders_do_not_pile_up_without_bound_in_a_pause() {
    let mut club = alone();
    club.ask(1, PAUSE).unwrap();
    let hold = || Order::now(vec![Handle(1)], Task::Hold);
    assert_eq!((1..1000).find(|&number| club.order(1, number, hold()) == Err(Refusal::TooFast)), Some(251));
}

#[test]
fn speed_changes_the_length_of_a_tick_but_not_the_wait_for_an_absent_player() {
    let mut club = alone();
    assert_eq!([49, 401].map(|percent| club.ask(1, speed(percent))), [const { Err(Refusal::BadSpeed) }; 2]);
    for (percent, length) in [(400, TICK / 4), (50, TICK * 2)] {
        club.ask(1, speed(percent)).unwrap();
        assert_eq!((club.room.tick_length(), club.state(1).pace.speed_percent), (length, percent));
    }
    club.ask(1, Request::SetPace(Pace { is_paused: true, speed_percent: 400 })).unwrap();
    club.room.leave(ClientId(1));
    club.run(5 * 60 * TICKS_PER_SECOND);
    assert!(!club.room.is_deserted());
    club.run(1);
    assert!(club.room.is_deserted());
}

#[test]
fn only_a_person_who_plays_alone_sets_the_pace() {
    let mut club = started(1);
    club.room.leave(ClientId(2));
    assert_eq!(club.ask(1, speed(200)), Err(Refusal::NotAlone));

    let mut club = alone();
    club.join(2, Role::Spectator).unwrap();
    assert_eq!(club.ask(2, PAUSE), Err(Refusal::NotSeated));

    let mut club = open(settings(1)).unwrap();
    club.join(1, COMUNERO).unwrap();
    club.ask(1, PAUSE).unwrap();
    club.join(2, SPANIARD).unwrap();
    assert_eq!(club.state(1).pace, Pace::NORMAL);
}

#[test]
fn among_several_people_pauses_are_few_and_short() {
    let mut club = started(1);
    club.ask(1, PAUSE).unwrap();
    let (hash, by) = (club.hash(), Side::Comuneros.seat(0));
    assert_eq!(club.state(2).pause, Some(Pause { by, seconds_left: 120, seconds_reserved: 20 }));
    club.ask(2, PAUSE).unwrap();
    assert_eq!((club.state(1).pauses_left, club.state(2).pauses_left), (2, 3));
    assert_eq!(club.ask(2, speed(100)), Err(Refusal::PauseReserved(20)));
    club.run(20 * TICKS_PER_SECOND);
    assert_eq!((club.hash(), club.state(2).pause), (hash, Some(Pause { by, seconds_left: 100, seconds_reserved: 0 })));
    club.ask(2, speed(100)).unwrap();
    assert_ne!(club.hash(), hash);

    [PAUSE, speed(100), PAUSE].into_iter().for_each(|request| club.ask(1, request).unwrap());
    club.run(120 * TICKS_PER_SECOND);
    assert_eq!((club.state(2).pace, club.state(2).pause), (Pace::NORMAL, None));
    club.join(101, COMUNERO).unwrap();
    assert_eq!(club.ask(101, PAUSE), Err(Refusal::NoPausesLeft));
}

#[test]
fn a_pause_brings_spectators_no_nearer() {
    let mut club = started(1);
    club.join(3, Role::Spectator).unwrap();
    club.run(DELAY_TICKS + 10);
    club.ask(1, PAUSE).unwrap();
    club.run(2 * DELAY_TICKS);
    for _ in 0..2 {
        assert_eq!(club.view(1).unwrap().tick - club.view(3).unwrap().tick, DELAY_TICKS);
        club.ask(1, speed(100)).unwrap();
    }
}
