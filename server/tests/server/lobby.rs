//! Gathering, chat, and who may do what.

use independencia_protocol::*;
use independencia_server::lobby::ClientId;
use independencia_world::*;

use crate::club::*;

#[test]
fn bad_settings_are_refused() {
    for (settings, refusal) in [
        (settings(0), Refusal::BadSeatCount),
        (settings(5), Refusal::BadSeatCount),
        (MatchSettings { name: "\u{200b}".into(), ..settings(1) }, Refusal::BadName),
        (MatchSettings { army_size: Some(u32::MAX), ..settings(1) }, Refusal::BadArmySize),
        (MatchSettings { army_size: Some(10_000), ..settings(1) }, Refusal::ArmyDoesNotFit),
    ] {
        assert_eq!(open(settings).err(), Some(refusal));
    }
}

#[test]
fn a_match_starts_when_every_seat_is_taken_and_ready() {
    let mut club = open(settings(1)).unwrap();
    club.join(1, SPANIARD).unwrap();
    assert_eq!(club.join(2, SPANIARD), Err(Refusal::NoFreeSeat));
    club.join(2, Role::Spectator).unwrap();
    assert_eq!(club.ask(2, Request::SetReady(true)), Err(Refusal::NotSeated));
    assert_eq!(club.ask(2, Request::AddSeat(Side::Spanish)), Err(Refusal::NotHost));
    assert_eq!(club.order(1, 1, Order::Surrender), Err(Refusal::NotStarted));

    club.ask(1, Request::AddSeat(Side::Spanish)).unwrap();
    club.ask(2, Request::SetRole(SPANIARD)).unwrap();
    (0..4).for_each(|_| club.ask(1, Request::AddComputer(Side::Comuneros, Level::Easy)).unwrap());
    assert_eq!(club.ask(1, Request::AddComputer(Side::Comuneros, Level::Easy)), Err(Refusal::BadSeatCount));
    assert_eq!(club.ask(1, Request::ClearSeat(Side::Spanish.seat(1))), Err(Refusal::SeatNotRemovable));
    club.ask(1, Request::SetReady(true)).unwrap();
    assert_eq!(club.state(1).summary.phase, Phase::Gathering);
    club.ask(2, Request::SetReady(true)).unwrap();
    assert_eq!((club.state(2).summary.phase, club.state(2).seat), (Phase::Playing, Some(Side::Spanish.seat(1))));
    assert_eq!(club.join(3, COMUNERO), Err(Refusal::AlreadyStarted));

    // With people on one side only, there is nobody to tip off.
    club.join(3, Role::Spectator).unwrap();
    let seats: std::collections::BTreeSet<_> = club.view(3).unwrap().units.iter().map(|unit| unit.seat).collect();
    assert_eq!((seats.len(), club.view(3).unwrap().tick), (6, club.view(1).unwrap().tick));
}

#[test]
fn the_host_role_passes_on_and_an_empty_room_closes() {
    let mut club = open(settings(1)).unwrap();
    club.join(1, COMUNERO).unwrap();
    club.join(2, Role::Player(None)).unwrap();
    club.room.leave(ClientId(1));
    club.run(1);
    assert!(club.state(2).is_host && club.state(2).summary.seats.comuneros == [Occupant::Free]);
    assert!(!club.room.is_deserted());
    club.room.leave(ClientId(2));
    assert!(club.room.is_deserted());
}

#[test]
fn players_and_spectators_do_not_hear_each_other_and_teams_keep_their_secrets() {
    let mut club = started(2);
    [5, 6].into_iter().for_each(|id| club.join(id, Role::Spectator).unwrap());
    for (from, scope, hearers) in [
        (1, ChatScope::All, &[1, 2, 3, 4][..]),
        (3, ChatScope::Team, &[3, 4]),
        (5, ChatScope::All, &[5, 6]),
        (6, ChatScope::Team, &[5, 6]),
    ] {
        club.ask(from, Request::Chat { scope, text: format!("from {from}") }).unwrap();
        assert_eq!(club.hearers(&format!("from {from}")), hearers);
    }
    let mut spam = (0..20).map(|_| club.ask(2, Request::Chat { scope: ChatScope::All, text: "spam".into() }));
    assert_eq!(spam.find_map(Result::err), Some(Refusal::TooFast));
}

#[test]
fn surrender_takes_a_majority_and_a_spectator_has_no_say() {
    let mut club = started(2);
    club.join(5, Role::Spectator).unwrap();
    assert_eq!(club.order(5, 1, Order::Surrender), Err(Refusal::NotSeated));
    for (id, number) in [(1, 1), (1, 2), (3, 1)] {
        club.order(id, number, Order::Surrender).unwrap();
        assert_eq!(club.view(1).unwrap().outcome, None);
    }
    club.order(2, 1, Order::Surrender).unwrap();
    assert_eq!(club.view(1).unwrap().outcome.unwrap().winner, Some(Side::Spanish));
}

#[test]
fn a_new_connection_takes_over_its_own_seat_and_no_order_counts_twice() {
    let mut club = started(1);
    let grito = Order::UseAbility { units: vec![club.view(1).unwrap().cooldowns[0].unit] };
    club.order(1, 1, grito.clone()).unwrap();
    assert_eq!(club.join(101, SPANIARD), Err(Refusal::SeatedOnOtherSide(Side::Comuneros)));
    club.join(101, Role::Player(None)).unwrap();
    assert_eq!(club.guests[&1].dismissal, Some(Dismissal::Replaced));
    assert_eq!(club.order(101, 1, grito.clone()), Ok(()));
    assert_eq!(club.order(101, 2, grito), Err(OrderRefusal::AbilityNotReady.into()));
}
