//! What a side is told, and nobody else is.

use independencia_protocol::*;
use independencia_world::*;

use crate::club::{self, COMUNERO, Club, DELAY_TICKS};

fn news(club: &Club, id: u64) -> Vec<TeamNews> {
    let news =
        |message: &ServerMessage| if let ServerMessage::Team(news) = message { Some(news.clone()) } else { None };
    club.guests[&id].messages.iter().filter_map(news).collect()
}

#[test]
fn a_ping_reaches_allies_and_never_the_enemy_or_a_spectator() {
    let (mut club, at) = (club::started(2), Tile::new(5, 6).centre());
    club.join(5, Role::Spectator).unwrap();
    let heard_by_others = |club: &Club| [3, 4, 5].map(|id| club.guests[&id].messages.len());
    let before = heard_by_others(&club);
    club.ask(2, Request::Ping(at)).unwrap();
    club.run(2 * DELAY_TICKS);
    let ping = vec![TeamNews::Ping { from: Side::Comuneros.seat(1), at }];
    assert_eq!([news(&club, 1), news(&club, 2)], [ping.clone(), ping]);
    assert_eq!(heard_by_others(&club), before);
    assert_eq!(club.ask(5, Request::Ping(at)), Err(Refusal::NotSeated));
    assert_eq!(club.ask(1, Request::Ping(Pos::new(-1, i32::MAX))), Err(OrderRefusal::OutsideMap.into()));
}

#[test]
fn pings_are_limited_even_for_someone_who_comes_back() {
    let (mut club, ping) = (club::started(1), Request::Ping(Tile::new(5, 6).centre()));
    let answers: Vec<_> = (0..4).map(|_| club.ask(1, ping.clone())).collect();
    assert_eq!(answers, [Ok(()), Ok(()), Ok(()), Err(Refusal::TooFast)]);
    club.join(101, COMUNERO).unwrap();
    assert_eq!(club.ask(101, ping.clone()), Err(Refusal::TooFast));
    club.run(TICKS_PER_SECOND);
    assert_eq!(club.ask(101, ping), Ok(()));
}

#[test]
fn a_vote_to_surrender_is_told_once_to_each_ally_and_again_on_a_return() {
    let mut club = club::started(2);
    club.order(1, 1, Order::Surrender).unwrap();
    club.run(10);
    club.join(102, COMUNERO).unwrap();
    club.run(2);
    let vote = TeamNews::Surrender(SurrenderVote { voters: vec![Side::Comuneros.seat(0)], needed: 2 });
    assert_eq!((news(&club, 2), news(&club, 102).last()), (vec![vote.clone()], Some(&vote)));
    assert_eq!(news(&club, 3), []);
}
