//! The codec, on a real battle.

use std::path::Path;
use std::sync::Arc;

use independencia_protocol::codec::{Frame, MAX_DRIFT, Replica};
use independencia_protocol::framing;
use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_server::play::{Broadcast, Game, Player};
use independencia_world::*;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

pub fn puente_real(mode: Mode) -> Arc<Scenario> {
    let Scenario { map, rules, .. } = load_scenario(Path::new("puente-real"), &load_rules(None).unwrap()).unwrap();
    Arc::new(Scenario::new(map, rules, mode))
}

fn game(mode: Mode, computer: Option<Level>) -> Game {
    Game::new(puente_real(mode), 3, 100, &PerSide::from_fn(|_| vec![Player { computer, ranged_percent: None }]))
        .unwrap()
}

#[test]
fn a_replica_stays_within_an_eighth_of_a_tile_of_the_truth() {
    for audience in Audience::ALL {
        let mut game = game(Mode::Conquest, Some(Level::Hard));
        let mut broadcast = Broadcast::new(game.sim(), audience);
        let mut replica = broadcast.replica().clone();
        while game.sim().outcome().is_none() {
            game.step(Vec::new());
            let Ok(Frame::Delta(delta)) = framing::decode(&broadcast.encode(game.sim())) else { panic!("no delta") };
            replica.apply(&delta).unwrap();
            let mut truth = game.sim().view(audience);
            for (unit, shown) in truth.units.iter_mut().zip(&replica.view().units) {
                assert!(unit.pos.is_within(MAX_DRIFT, shown.pos), "{unit:?} is shown as {shown:?}");
                (unit.pos, unit.velocity, unit.facing) = (shown.pos, shown.velocity, shown.facing);
            }
            assert_eq!(&truth, replica.view());
        }
    }
}

#[test]
fn an_idle_army_costs_a_few_bytes_a_tick() {
    let mut game = game(Mode::Battle, None);
    let mut broadcast = Broadcast::new(game.sim(), Audience::Spectators);
    for _ in 0..100 {
        game.step(Vec::new());
        assert!(broadcast.encode(game.sim()).len() <= 16);
    }
}

#[test]
fn a_damaged_frame_is_refused_or_leaves_a_sound_view() {
    let mut game = game(Mode::Battle, Some(Level::Hard));
    let mut broadcast = Broadcast::new(game.sim(), Audience::Spectators);
    let (mut before, mut delta) = (broadcast.replica().clone(), bytes::Bytes::new());
    while !broadcast.replica().view().events.iter().any(|event| matches!(event, Event::Died { .. })) {
        game.step(Vec::new());
        (before, delta) = (broadcast.replica().clone(), broadcast.encode(game.sim()));
    }
    let (scenario, whole) = (game.sim().scenario(), before.whole_frame());
    let config = ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1781),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let damage = prop::collection::vec(
        (any::<prop::sample::Index>(), prop::collection::vec(prop_oneof![any::<u8>(), Just(0xff)], 0..6)),
        1..4,
    );
    let outcome = TestRunner::new(config).run(&(any::<bool>(), damage), |(is_whole, damage)| {
        let mut frame = if is_whole { whole.to_vec() } else { delta.to_vec() };
        for (place, bytes) in damage {
            let place = place.index(frame.len());
            frame.splice(place..=place, bytes);
        }
        let mut replica = before.clone();
        let applied = match framing::decode(&frame) {
            Ok(Frame::Delta(delta)) => replica.apply(&delta).map(|()| replica).ok(),
            Ok(Frame::Whole(view)) => Replica::new(*view, scenario).ok(),
            _ => None,
        };
        for unit in applied.iter().flat_map(|replica| &replica.view().units) {
            prop_assert!(
                scenario.map.contains(unit.pos.tile()) && usize::from(unit.kind.0) < scenario.rules.units.len()
            );
        }
        Ok(())
    });
    outcome.unwrap();
}
