//! Missions in a room.

use independencia_protocol::*;
use independencia_server::catalogue::{Catalogue, load_rules};
use independencia_world::*;

use crate::club::{self, COMUNERO, SPANIARD};

fn settings(map: &str, mode: Mode) -> MatchSettings {
    MatchSettings { seats_per_side: 2, mode, ..MatchSettings::duel("test", map) }
}

#[test]
fn a_mission_is_no_skirmish_map_and_a_skirmish_map_no_mission() {
    for (map, mode) in
        [("la-marcha", Mode::Conquest), ("la-marcha", Mode::Battle), ("puente-real", Mode::Mission(Level::Easy))]
    {
        assert_eq!(club::open(settings(map, mode)).err(), Some(Refusal::WrongMode));
    }
}

#[test]
fn friends_share_the_missions_side_and_nobody_sits_on_the_other() {
    let mut club = club::open(settings("la-columna", Mode::Mission(Level::Hard))).unwrap();
    assert_eq!(club.join(1, COMUNERO), Err(Refusal::NoFreeSeat));
    club.join(1, Role::Player(None)).unwrap();
    assert_eq!(club.ask(1, Request::AddSeat(Side::Comuneros)), Err(Refusal::NotInMission));
    for side in Side::ALL {
        assert_eq!(club.ask(1, Request::AddComputer(side, Level::Easy)), Err(Refusal::NotInMission));
    }
    club.join(2, SPANIARD).unwrap();
    (1..=2).for_each(|id| club.ask(id, Request::SetReady(true)).unwrap());
    club.run(5);
    let view = club.view(2).unwrap();
    assert_eq!(view.mission.as_ref().unwrap().objectives[0].text, "goal-barrera");
    assert!(view.units.iter().any(|unit| unit.seat == Side::Spanish.seat(1)));
    assert!(view.units.iter().all(|unit| unit.seat.side == Side::Spanish), "the rebels are under the fog");

    (1..=2).for_each(|id| club.order(id, 1, Order::Surrender).unwrap());
    assert_eq!(club.view(1).unwrap().outcome.unwrap().cause, Defeat::Surrendered);
}

#[test]
fn clients_get_a_missions_land_and_words_but_not_its_script_or_areas() {
    let catalogue = Catalogue::built_in(&load_rules(None).unwrap()).unwrap();
    for (name, _) in independencia_assets::MISSIONS {
        let offer = catalogue.find(name).unwrap().in_mode(Mode::Mission(Level::Normal)).unwrap();
        let mut expected = Scenario::clone(&offer.scenario);
        let hidden = std::mem::take(&mut expected.map.mission.as_mut().unwrap().script);
        assert!(!hidden.source.is_empty() && !hidden.areas.is_empty());
        assert_eq!(framing::unpack_scenario(&offer.packed()).unwrap(), expected);
    }
}
