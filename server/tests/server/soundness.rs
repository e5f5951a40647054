//! The check of a state from a file must pass every state that play reaches, or a sound match would be lost.

use std::path::Path;
use std::sync::Arc;

use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_server::play::{Game, Match, Player};
use independencia_world::*;

#[test]
fn every_state_of_whole_matches_is_sound() {
    let missions = independencia_assets::MISSIONS.iter().map(|(name, _)| (*name, Mode::Mission(Level::Hard), 1));
    let others =
        [("puente-real", Mode::Conquest, 1), ("valle-del-fonce", Mode::Conquest, 2), ("barichara", Mode::Battle, 2)];
    for (name, mode, seats) in missions.chain(others) {
        let Scenario { map, rules, .. } = load_scenario(Path::new(name), &load_rules(None).unwrap()).unwrap();
        let is_played = |side| map.mission.as_ref().is_none_or(|mission| mission.side == side);
        let lineup =
            PerSide::from_fn(|side| vec![Player::computer(Level::Hard); if is_played(side) { seats } else { 0 }]);
        let mut play = Match::new(Game::new(Arc::new(Scenario::new(map, rules, mode)), 3, 150, &lineup).unwrap(), 40);
        for tick in 0..10 * 60 * TICKS_PER_SECOND {
            if tick % 23 == 0 || play.is_over() {
                assert!(play.game().sim().is_sound() && play.is_sound(), "{name}, tick {tick}");
            }
            if play.is_over_for_spectators() {
                break;
            }
            play.tick(&[]);
        }
    }
}
