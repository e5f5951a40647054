//! The check of a state from a file must pass every state that play reaches, or a sound match would be lost.
//! It must refuse any other that would make its match panic.

use std::path::Path;
use std::sync::Arc;

use independencia_protocol::SaveFault;
use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_server::play::{Game, Match, Player};
use independencia_world::*;
use rmpv::Value;

use crate::golden::trees_in;
use crate::tree::{at, restore};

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
                assert_eq!(play.game().sim().check(), Ok(()), "{name}, tick {tick}");
                play.check().unwrap_or_else(|error| panic!("{name}, tick {tick}: {error}"));
            }
            if play.is_over_for_spectators() {
                break;
            }
            play.tick(&[]);
        }
    }
}

#[test]
fn an_edit_that_would_make_the_match_panic_is_refused_with_its_cause() {
    let [_, sound] = trees_in("conquest-1.save");
    let list = |items: &[Value]| Value::Array(items.to_vec());
    let arm_with_nothing = Value::Map(vec![("Arm".into(), list(&[]))]);
    let edits: [(&str, Value, &str); _] = [
        ("living.0", 65_535.into(), "`living` (Slot) is 65535, which is not between 0 and"),
        ("March.pace", 0.into(), "`pace` (Distance) is 0"),
        ("March.pace", 5000.into(), "`pace` (Distance) is 5000"),
        ("March.width", (-1).into(), "`width` (Distance) is -1"),
        ("towns.0.capture", list(&["spanish".into(), (1 << 29).into()]), "`towns.capture`"),
        ("towns.0.unrest", (1 << 29).into(), "`towns.unrest`"),
        ("towns.0.mustering", (1 << 29).into(), "`towns.mustering`"),
        ("purses.army_tenths", 0.into(), "count of its army"),
        ("purses.volunteers", arm_with_nothing, "armed with nothing"),
        ("rosters.friends", list(&[]), "list of units"),
        ("units.names.0.generation", 9999.into(), "alive or dead"),
        ("commanders.army_percent", 0.into(), "`style.army_percent`"),
        ("commanders.strength", (1 << 30).into(), "strength"),
        ("delay.held.0", b"\x7f"[..].into(), "held for spectators"),
        ("delay.replica.units", list(&[]), "held for spectators"),
        ("delay.ticks_left", 7.into(), "miscounted"),
        ("sides.units", list(&[]), "a view is not of its state"),
    ];
    for (path, value, cause) in edits {
        let mut edited = sound.clone();
        *at(&mut edited, path) = value;
        let fault = restore(&edited).err();
        assert!(matches!(&fault, Some(SaveFault::Unsound(said)) if said.contains(cause)), "{path}: {fault:?}");
    }
}
