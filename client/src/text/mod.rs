//! Every word that the player reads, in their language.

mod keys;
mod reasons;
mod replays;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use independencia_world::{Level, Map, Mode, Rules, Side, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Es,
    En,
}

pub struct Text {
    pub language: Language,
    bundle: FluentBundle<FluentResource>,
    keys: keys::KeyNames,
}

#[cfg(test)]
thread_local! {
    static MISSES: std::cell::RefCell<std::collections::BTreeSet<String>> = const { std::cell::RefCell::new(std::collections::BTreeSet::new()) };
}

/// A key that has no message, or a message that was not given its values.
fn miss(what: String) {
    tracing::debug!(what, "text is missing");
    #[cfg(test)]
    MISSES.with_borrow_mut(|misses| misses.insert(what));
}

/// All that has been missed on this thread since it was last asked.
#[cfg(test)]
pub fn take_misses() -> std::collections::BTreeSet<String> {
    MISSES.take()
}

impl Language {
    pub const ALL: [Language; 2] = [Language::Es, Language::En];

    pub fn of_system() -> Self {
        if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("es")) { Self::Es } else { Self::En }
    }

    /// In itself, so that it can be found by someone who reads no other.
    pub fn name(self) -> &'static str {
        match self {
            Self::Es => "Español",
            Self::En => "English",
        }
    }

    /// As a map's file names it.
    pub fn tag(self) -> &'static str {
        self.tag_and_source().0
    }

    fn tag_and_source(self) -> (&'static str, &'static str) {
        match self {
            Self::Es => ("es", include_str!("../../../assets/text/es.ftl")),
            Self::En => ("en", include_str!("../../../assets/text/en.ftl")),
        }
    }
}

impl Text {
    pub fn new(language: Language) -> Self {
        let (tag, source) = language.tag_and_source();
        let mut bundle = FluentBundle::new(vec![tag.parse().expect("the tag is valid")]);
        // The typeface has no glyphs for the marks that isolate a value.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(source.to_owned()).expect("the built-in text is valid");
        bundle.add_resource(resource).expect("no key is repeated");
        let text = Self { language, keys: keys::KeyNames::serving(&mut bundle), bundle };
        text.spell_keys(&Default::default(), &Default::default());
        text
    }

    fn find(&self, key: &str, values: &[(&str, FluentValue)]) -> Option<String> {
        let arguments: FluentArgs = values.iter().cloned().collect();
        let pattern = self.bundle.get_message(key)?.value()?;
        let mut errors = Vec::new();
        let words = self.bundle.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        errors.iter().for_each(|error| miss(format!("{key}, {error}")));
        Some(words)
    }

    pub fn get(&self, key: &str) -> String {
        self.with(key, &[])
    }

    pub fn with(&self, key: &str, values: &[(&str, FluentValue)]) -> String {
        self.find(key, values).unwrap_or_else(|| {
            miss(key.to_owned());
            key.to_owned()
        })
    }

    /// Of something that a match's rules define. Their own words come first.
    pub fn name_in(&self, rules: &Rules, id: &str) -> String {
        self.of_rules(rules, &format!("name-{id}")).unwrap_or_else(|| self.name(id))
    }

    pub fn about_in(&self, rules: &Rules, id: &str) -> String {
        self.of_rules(rules, &format!("about-{id}")).or_else(|| self.about(id)).unwrap_or_default()
    }

    fn of_rules(&self, rules: &Rules, key: &str) -> Option<String> {
        rules.text(self.language.tag_and_source().0, key).map(str::to_owned)
    }

    /// Of a built-in map, or of something in the built-in rules. Anything else goes by its id.
    pub fn name(&self, id: &str) -> String {
        self.find(&format!("name-{id}"), &[]).unwrap_or_else(|| id.to_owned())
    }

    pub fn about(&self, id: &str) -> Option<String> {
        self.find(&format!("about-{id}"), &[])
    }

    pub fn side(&self, side: Side) -> String {
        self.get(&format!("side-{side}"))
    }

    pub fn mode(&self, mode: Mode) -> String {
        match mode {
            Mode::Conquest => self.get("mode-conquest"),
            Mode::Battle => self.get("mode-battle"),
            Mode::Mission(level) => self.with("mode-mission-at", &[("level", self.level(level).into())]),
        }
    }

    /// One of a map's own texts.
    pub fn of_map(&self, map: &Map, key: &str) -> String {
        self.with_keys(map.text(self.language.tag_and_source().0, key))
    }

    pub fn level(&self, level: Level) -> String {
        self.get(&format!("level-{level}"))
    }
}

/// By the player's own clock.
pub fn date(time: jiff::Timestamp) -> String {
    jiff::tz::TimeZone::system().to_datetime(time).strftime("%Y-%m-%d %H:%M").to_string()
}

pub fn clock(ticks: Tick) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};
    use std::path::Path;

    use super::*;

    /// Each key, and the values that its message uses.
    fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in language.tag_and_source().1.lines().filter(|line| !line.starts_with('#') && !line.is_empty()) {
            if !line.starts_with(' ') {
                key = line.split_once(" =").unwrap().0;
            }
            messages.entry(key).or_default().extend(line.split('$').skip(1).filter_map(|rest| rest.split(' ').next()));
        }
        messages
    }

    fn source_under(path: &Path) -> String {
        match std::fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
            Err(_) => std::fs::read_to_string(path).unwrap(),
        }
    }

    #[test]
    fn both_languages_have_the_same_keys_and_values() {
        assert_eq!(messages(Language::Es), messages(Language::En));
    }

    #[test]
    fn every_key_in_the_code_has_a_message() {
        let keys = messages(Language::En);
        let families: BTreeSet<_> = keys.keys().map(|key| key.split_once('-').unwrap().0).collect();
        let source = source_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
        let is_key = |literal: &&str| {
            literal.split_once('-').is_some_and(|(family, _)| families.contains(family))
                && literal.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-')
        };
        let used: Vec<&str> = source.split('"').filter(is_key).collect();
        assert!(used.len() > 100);
        for key in used {
            assert!(keys.contains_key(key), "{key}");
        }
    }

    #[test]
    fn everything_in_the_built_in_rules_is_named_and_described() {
        let rules = crate::battlefield::fixtures::rules();
        for text in Language::ALL.map(Text::new) {
            let maps = independencia_assets::MAPS.iter().chain(independencia_assets::MISSIONS).map(|&(name, _)| name);
            for id in rules.ids().chain(maps) {
                assert!(text.name(id) != id && text.about(id).is_some(), "{id}");
            }
            assert_eq!(text.name("dragoon"), "dragoon");
        }
    }

    #[test]
    fn a_side_chooses_its_own_sentence() {
        let held = |side: Side| {
            Text::new(Language::Es).with("hud-town-held", &[("town", "Oiba".into()), ("side", side.to_string().into())])
        };
        assert_eq!(Side::ALL.map(held), ["Oiba es de los comuneros", "Oiba es de la Corona"]);
    }

    #[test]
    fn a_players_words_are_never_read_as_a_message() {
        let shown = Text::new(Language::En).with("chat-team-from", &[("name", "{ $name } <b>".into())]);
        assert_eq!(shown, "{ $name } <b> (team):");
    }
}
