//! A folder of custom rules, with units added and taken away.

use independencia_assets::RULES;
use independencia_server::catalogue::Catalogue;
use independencia_server::config::Config;
use independencia_server::play::{Game, Player};
use independencia_world::*;

const LANCERS: &str = include_str!("../../../tests/lancers.toml");
const STABLE: &str = r#"
[structures.stable]
side = "spanish"
hp = 800
armour = 2
size = 3
price = { reales = 60, seconds = 20 }
sight = 6
in_town = true
trains = ["lancero"]
"#;

fn catalogue(rules: &str) -> anyhow::Result<Catalogue> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.toml"), rules).unwrap();
    Config { content: Some(folder.path().into()), ..Config::default() }.catalogue()
}

#[test]
fn the_computer_trains_a_new_unit_and_fights_with_it() {
    let at_the_barracks = RULES.replace(r#"["espada", "rifle"]"#, r#"["espada", "rifle", "lancero"]"#);
    for rules in [at_the_barracks + LANCERS, [RULES, LANCERS, STABLE].concat()] {
        let scenario = catalogue(&rules).unwrap().find("barichara").unwrap().scenario.clone();
        let lancer = scenario.rules.kind("lancero").unwrap();
        let mut game = Game::new(scenario, 1, 0, &PerSide::from_fn(|_| vec![Player::computer(Level::Hard)])).unwrap();
        let has_fought = (0..10 * 60).any(|_| {
            (0..TICKS_PER_SECOND).for_each(|_| drop(game.step(Vec::new())));
            let units = game.sim().view(Audience::Spectators).units;
            units.iter().any(|unit| unit.kind == lancer && unit.activity == Activity::Attacking)
        });
        assert!(has_fought);
    }
}

#[test]
fn a_text_for_nothing_in_the_rules_is_refused_by_its_key() {
    let error = catalogue(&[RULES, &LANCERS.replace("name-lancero", "name-lancer")].concat()).err().unwrap();
    assert!(format!("{error:#}").contains("`text.en.name-lancer`: a key is"), "{error:#}");
}

#[test]
fn missions_that_need_a_missing_unit_are_left_out_with_a_warning() {
    assert_eq!(catalogue(RULES).unwrap().warnings, [""; 0]);
    let catalogue = catalogue(&RULES.replace("rifle", "fusil")).unwrap();
    assert!(catalogue.find("puente-real").is_some() && catalogue.find("la-columna").is_none());
    let warning = "the mission la-columna is not offered under these rules: they have no `rifle`";
    assert!(catalogue.warnings.contains(&warning.to_owned()), "{:?}", catalogue.warnings);
}
