//! What spectators and slow clients are sent.

use independencia_protocol::limits::MAX_LAG_TICKS;
use independencia_protocol::*;
use independencia_server::lobby::ClientId;
use independencia_world::*;

use crate::club::*;

#[test]
fn nothing_newer_than_the_delay_reaches_a_spectator() {
    let mut club = started(1);
    club.join(3, Role::Spectator).unwrap();
    club.run(DELAY_TICKS - 2);
    assert_eq!(club.view(3), None);
    club.run(50);
    club.join(4, Role::Spectator).unwrap();
    assert_eq!(club.view(3).unwrap().tick + DELAY_TICKS, club.view(1).unwrap().tick);
    assert_eq!(club.view(3), club.view(4));

    // Nor does a player who gives up and comes back to watch learn more, or the list of matches tell of the end.
    club.order(1, 1, Order::Surrender).unwrap();
    club.join(101, Role::Spectator).unwrap();
    club.run(DELAY_TICKS - 2);
    assert_eq!((club.view(101).unwrap().outcome, club.room.summary().phase), (None, Phase::Playing));
    club.run(1);
    assert_eq!(
        (club.view(3).unwrap().outcome, club.room.summary().phase),
        (club.view(2).unwrap().outcome, Phase::Finished)
    );
}

#[test]
fn a_client_that_lags_gets_nothing_more_and_then_one_catch_up() {
    let mut club = started(2);
    let army = club.view(1).unwrap().units.iter().map(|unit| unit.id).collect();
    club.order(1, 1, Order::now(army, Task::Move(Destination::Point(Tile::new(60, 50).centre())))).unwrap();
    club.guests.get_mut(&2).unwrap().stops_confirming = true;
    let frames = club.guests[&2].frames;
    club.run(300);
    assert_eq!(club.guests[&2].frames - frames, MAX_LAG_TICKS as usize);

    club.guests.get_mut(&2).unwrap().stops_confirming = false;
    club.room.hear(ClientId(2), ClientMessage::Seen(club.view(2).unwrap().tick));
    club.run(10);
    assert_eq!(club.guests[&2].frames - frames, MAX_LAG_TICKS as usize + 10);
    assert_eq!(club.view(2), club.view(1));
}
