//! The campaign's files.

use independencia_assets::MISSIONS;
use independencia_world::Map;

/// A key that is missing would be found only when its line is reached.
#[test]
fn every_text_that_a_script_names_is_in_both_languages_and_no_other() {
    for (name, text) in MISSIONS {
        let map = Map::from_toml(text).unwrap();
        let mission = map.mission.unwrap();
        let mut named = std::collections::BTreeSet::from([&*mission.title, &mission.briefing]);
        for function in ["say(", "objective(", "timer(", "win(", "lose("] {
            for call in mission.script.source.split(function).skip(1) {
                named.extend(call.split(')').next().unwrap().split('"').skip(1).step_by(2));
            }
        }
        for language in ["es", "en"] {
            assert_eq!(named, map.texts[language].keys().map(String::as_str).collect(), "{name} in {language}");
        }
    }
}
