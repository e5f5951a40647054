//! The built-in files, and how the readers treat them once people have edited them.

use independencia_assets::{MAPS, MISSIONS, RULES};
use independencia_world::{Ground, Map, Rules, Side};

const MAP: &str = MAPS[0].1;

#[test]
fn the_rules_hold_the_seven_units_and_the_captains() {
    let rules = Rules::from_toml(RULES).unwrap();
    let ids = |side| rules.units.iter().filter(|unit| unit.side == side).map(|unit| &*unit.id).collect::<Vec<_>>();
    assert_eq!(ids(Side::Comuneros), ["campesino", "capitan", "honda", "machete", "procer"]);
    assert_eq!(ids(Side::Spanish), ["barrera", "espada", "rifle", "teniente"]);
}

#[test]
fn every_map_survives_being_written_again() {
    for (_, text) in MAPS.iter().chain(MISSIONS) {
        let map = Map::from_toml(text).unwrap();
        assert_eq!(Map::from_toml(&map.to_toml()).unwrap(), map);
    }
}

#[test]
fn every_map_has_an_odd_number_of_towns_a_home_for_each_side_and_its_descriptions() {
    for (name, text) in MAPS {
        let map = Map::from_toml(text).unwrap();
        assert_eq!(map.towns.len() % 2, 1, "{name}");
        for side in Side::ALL {
            let nearest = map.towns.iter().min_by_key(|town| town.plaza.distance(map.starts[side].at));
            let homes: Vec<_> = map.towns.iter().filter(|town| town.owner == Some(side)).collect();
            assert_eq!(homes, [nearest.unwrap()], "{name}");
        }
        for language in ["es", "en"] {
            let description = map.texts.get(language).and_then(|texts| texts.get("description"));
            assert!(description.is_some_and(|text| !text.is_empty()), "{name} in {language}");
        }
    }
}

#[test]
fn puente_real_has_its_landmarks() {
    let map = Map::from_toml(MAP).unwrap();
    for ground in [Ground::Water, Ground::Bridge, Ground::Ford, Ground::Woods] {
        assert!(map.tiles().any(|tile| map.ground(tile) == ground), "{ground:?}");
    }
    assert!(map.tiles().any(|tile| map.corner_height_cm(tile) > 500));
    assert_eq!(map.towns.len(), 5);
}

#[test]
fn the_way_a_file_is_saved_does_not_change_it() {
    let ways: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', "\n\n"),
        |text| text.replace('\n', " \t\n"),
        |text| text.replace("ttt", "TTT").trim_end().to_owned(),
    ];
    for save in ways {
        assert_eq!(Map::from_toml(&save(MAP)).unwrap(), Map::from_toml(MAP).unwrap());
        assert_eq!(Rules::from_toml(&save(RULES)).unwrap().units, Rules::from_toml(RULES).unwrap().units);
    }
}

#[test]
fn a_broken_map_is_refused_with_the_place_and_cause() {
    for (from, to, message) in [
        ("version = 1", "version = 2\nscript = 1", "format version 2"),
        ("width = 144", "width = 99999", "`width`: 99999 is not between 8 and 2048"),
        ("width = 144", "widht = 144", "unknown field `widht`"),
        ("height = 104", "height = 103", "it has 105 rows and needs 104"),
        ("bbbbbbbb", "bbb?bbbb", "`ground`: row 51, column 72: '?' is none of the ground symbols"),
        ("bbbbbbbb", "bbb", "row 51 has 139 entries and needs 144"),
        ("plaza = [72, 52]", "plaza = [nan, 52]", "`towns[0].plaza`: (NaN, 52) is outside"),
        ("radius = 10", "radius = -1", "`towns[0].radius`"),
    ] {
        let error = Map::from_toml(&MAP.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn broken_rules_are_refused_with_the_field_and_cause() {
    for (from, to, message) in [
        ("speed = 2.6", "speed = 260", "`units.machete.speed`: 260 is not between 0.5 and 5"),
        ("cooldown_seconds = 0.7", "cooldown_seconds = 0", "`units.machete.weapon.cooldown_seconds`"),
        ("sand = 3\n", "", "`land.costs.sand`: it is missing"),
        ("spanish = \"barrera\"", "spanish = \"procer\"", "\"procer\" is not a unit of that side"),
        ("armour = 2", "armor = 2", "unknown field `armor`"),
    ] {
        let error = Rules::from_toml(&RULES.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
