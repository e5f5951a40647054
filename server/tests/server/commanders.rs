//! A few whole games of Conquest. The `tourney` command plays the many that judge balance.

use std::path::Path;
use std::sync::Arc;

use independencia_ai::{Commander, Style, TaxPolicy};
use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_server::play::{Game, Player};
use independencia_world::*;

const HOUR: Tick = 3600 * TICKS_PER_SECOND;

fn scenario(map: &str) -> Arc<Scenario> {
    Arc::new(load_scenario(Path::new(map), &load_rules(None).unwrap()).unwrap())
}

fn game(scenario: &Arc<Scenario>, seed: u64, seats: u8, style: impl Fn(Seat) -> Style) -> Game {
    let lineup = PerSide::from_fn(|_| vec![Player::default(); seats.into()]);
    let mut game = Game::new(scenario.clone(), seed, 0, &lineup).unwrap();
    for seat in Side::ALL.into_iter().flat_map(|side| (0..seats).map(move |index| side.seat(index))) {
        game.add_commander(Commander::with_style(seat, style(seat)));
    }
    game
}

fn play_out(game: &mut Game, mut watch: impl FnMut(&Game)) -> Outcome {
    while game.sim().outcome().is_none() && game.sim().tick() < HOUR {
        game.step(Vec::new());
        watch(game);
    }
    game.sim().outcome().expect("the game stalled")
}

/// `side` plays as hard but for `change`, against plain hard. Returns how far its resolve ends above the enemy's.
fn lead(map: &str, seed: u64, side: Side, change: impl Fn(Style) -> Style) -> i64 {
    let hard = |seat| Style::new(seat, Level::Hard, seed);
    let mut game =
        game(&scenario(map), seed, 1, |seat| if seat.side == side { change(hard(seat)) } else { hard(seat) });
    play_out(&mut game, |_| {});
    let resolve = game.sim().view(Audience::Spectators).resolve;
    i64::from(resolve[side]) - i64::from(resolve[side.enemy()])
}

#[test]
fn hard_beats_easy_from_either_side() {
    for (side, map) in Side::ALL.into_iter().flat_map(|side| ["puente-real", "barichara"].map(|map| (side, map))) {
        let easy = |_| Style::new(side.seat(0), Level::Easy, 1);
        assert!(lead(map, 1, side, easy) < 0, "{side} on {map}");
    }
}

#[test]
fn expanding_beats_sitting_at_home() {
    for (side, seed) in Side::ALL.into_iter().flat_map(|side| [1, 2].map(|seed| (side, seed))) {
        assert!(lead("barichara", seed, side, |style| Style { expands: false, ..style }) < 0, "{side}, seed {seed}");
    }
}

#[test]
fn always_high_tax_is_not_always_best() {
    let with = |tax, seed| lead("barichara", seed, Side::Spanish, |style| Style { tax, ..style });
    assert!((1..=12).any(|seed| with(TaxPolicy::AlwaysHigh, seed) < 0 && with(TaxPolicy::UpTo(60), seed) > 0));
}

#[test]
fn teams_finish_a_game_with_captains_research_and_abilities() {
    let scenario = scenario("valle-del-fonce");
    let mut game = game(&scenario, 1, 2, |seat| Style::new(seat, Level::Hard, 1));
    let commanders =
        game.sim().view(Audience::Spectators).units.into_iter().filter(|unit| scenario.rules.is_commander(unit.kind));
    let kinds: Vec<_> = commanders.map(|unit| &*scenario.rules.unit(unit.kind).id).collect();
    assert_eq!(kinds, ["procer", "capitan", "barrera", "teniente"]);
    play_out(&mut game, |_| {});
    let view = game.sim().view(Audience::Spectators);
    assert!(view.cooldowns.iter().any(|ability| ability.ready_at > 0));
    assert!(Side::ALL.iter().all(|&side| view.learning[side] != Learning::default()));
}

#[test]
fn a_conquest_that_is_restored_again_and_again_ends_the_same() {
    let mut unbroken = game(&scenario("barichara"), 5, 1, |seat| Style::new(seat, Level::Hard, 5));
    let restore = |game: &Game| -> Game { rmp_serde::from_slice(&rmp_serde::to_vec_named(game).unwrap()).unwrap() };
    let mut twin = restore(&unbroken);
    play_out(&mut unbroken, |game| {
        twin.step(Vec::new());
        if game.sim().tick().is_multiple_of(777) {
            assert_eq!(twin.sim().hash(), game.sim().hash());
            twin = restore(&twin);
        }
    });
    assert_eq!(twin.sim().hash(), unbroken.sim().hash());
}
