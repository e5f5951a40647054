//! Passwords, kicks, names, and people who would spoil a room.

use independencia_protocol::*;
use independencia_server::lobby::{ClientId, Guest};
use independencia_world::*;

use crate::club::*;

fn gathering() -> Club {
    let mut club = open(settings(2)).unwrap();
    club.join(1, COMUNERO).unwrap();
    club.join(2, Role::Spectator).unwrap();
    club.join(3, SPANIARD).unwrap();
    club
}

fn kick(id: u64) -> Request {
    Request::Kick(format!("guest {id}"))
}

#[test]
fn a_kick_is_the_hosts_follows_identity_and_ends_at_the_start() {
    let mut club = gathering();
    assert_eq!((&*club.state(3).host, &club.state(1).watching[..]), ("guest 1", &["guest 2".to_owned()][..]));
    assert_eq!((club.ask(3, kick(1)), club.ask(1, kick(1))), (Err(Refusal::NotHost), Err(Refusal::NoSuchPerson)));
    club.ask(1, kick(3)).unwrap();
    assert_eq!(club.guests[&3].dismissal, Some(Dismissal::KeptOut));
    assert_eq!(club.state(1).summary.seats.spanish[0], Occupant::Free);
    assert_eq!(club.join(103, Role::Spectator), Err(Refusal::KeptOut));
    assert_eq!(started(1).ask(1, kick(2)), Err(Refusal::AlreadyStarted));
}

#[test]
fn the_role_of_host_goes_to_a_player_and_leaves_a_host_who_keeps_one_waiting() {
    let mut club = gathering();
    club.run(3 * 60 * TICKS_PER_SECOND);
    club.ask(3, Request::SetReady(true)).unwrap();
    for _ in 0..2 {
        club.ask(1, Request::Chat { scope: ChatScope::All, text: "soon".into() }).unwrap();
        club.run(119 * TICKS_PER_SECOND);
        assert!(club.state(1).is_host);
    }
    club.run(TICKS_PER_SECOND);
    assert!(club.state(3).is_host && !club.state(1).is_host);
    club.room.leave(ClientId(3));
    club.run(1);
    assert!(club.state(1).is_host);
}

#[test]
fn coming_back_renews_no_rate() {
    let chat = |_| Request::Chat { scope: ChatScope::All, text: "spam".into() };
    let hop = |turn: usize| Request::SetRole([COMUNERO, SPANIARD][turn % 2]);
    for (request, allowed) in [(&chat as &dyn Fn(usize) -> Request, 8), (&hop, 9)] {
        let mut club = gathering();
        assert_eq!((0..20).position(|turn| club.ask(3, request(turn)) == Err(Refusal::TooFast)), Some(allowed));
        club.room.leave(ClientId(3));
        assert_eq!(club.join(103, SPANIARD).and_then(|()| club.ask(103, request(0))), Err(Refusal::TooFast));
    }
}

#[test]
fn namesakes_are_numbered_and_lookalikes_refused() {
    let (mut room, long) = (open(settings(4)).unwrap().room, "a".repeat(32));
    let names = ["Muñoz", "MUÑOZ", "Muñoz", "Muñ0z", "Μuñoz", &long, &long];
    let join = |(name, id): (&str, u64)| {
        room.join(Guest { id: ClientId(id), name: name.into(), key: key(id) }, Role::Player(None))
    };
    let refusals: Vec<_> = names.into_iter().zip(1..).map(join).filter_map(Result::err).collect();
    assert_eq!(refusals, [Refusal::NameTooAlike, Refusal::NameTooAlike]);
    let seats = room.summary().seats;
    let seated: Vec<_> = seats.comuneros.iter().chain(&seats.spanish).filter_map(Occupant::name).collect();
    assert_eq!(seated, ["Muñoz", "Muñoz 3", &("a".repeat(30) + " 2"), "MUÑOZ 2", &long]);
}

#[test]
fn a_password_and_a_kick_are_stored_with_the_match() {
    let password: Password = "el mal gobierno".parse().unwrap();
    let mut club = open(MatchSettings { password: Some(password.clone()), ..settings(1) }).unwrap();
    assert_eq!(club.join(1, COMUNERO), Err(Refusal::PasswordNeeded));
    for (id, role) in [(1, COMUNERO), (2, SPANIARD), (3, Role::Spectator)] {
        club.room.admit(key(id));
        club.join(id, role).unwrap();
    }
    club.ask(1, kick(3)).unwrap();
    [1, 2].into_iter().for_each(|id| club.ask(id, Request::SetReady(true)).unwrap());
    club.join(102, SPANIARD).unwrap();

    let header = club.save(1, "locked").unwrap().header;
    assert_eq!([3, 4].map(|id| header.guard.check(key(id))), [Err(Refusal::KeptOut), Err(Refusal::PasswordNeeded)]);
    assert!(!String::from_utf8_lossy(&rmp_serde::to_vec_named(&header).unwrap()).contains("gobierno"));
    let lock = header.guard.lock.unwrap();
    assert!(lock.opens_with(&password) && !lock.opens_with(&"el mal gobiernO".parse().unwrap()));
}
