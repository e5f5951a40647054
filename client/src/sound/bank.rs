//! The game's sound files, built in or replaced.

use std::collections::BTreeMap;

use independencia_art::{Library, SOUND};
use independencia_engine::audio::{AudioError, Recording, Sound};
use independencia_world::Side;

use super::Cue;
use super::music::Mood;

pub struct Bank {
    effects: BTreeMap<String, Vec<Sound>>,
    /// In the order of [`Mood::ALL`].
    music: [Vec<Recording>; Mood::ALL.len()],
    pub country: Option<Recording>,
    pub din: Option<Recording>,
}

impl Bank {
    pub fn load(library: &Library) -> Self {
        let mut effects = BTreeMap::new();
        for file in Cue::ALL.iter().flat_map(|cue| Side::ALL.map(|side| cue.file(side))) {
            effects.entry(file).or_insert_with_key(|file| variants(library, file, |bytes| Sound::decode(bytes)));
        }
        let recordings = |name: &str| variants(library, name, |bytes| Recording::open(bytes));
        Self {
            effects,
            music: Mood::ALL.map(|mood| recordings(mood.file())),
            country: recordings("sounds/country").into_iter().next(),
            din: recordings("sounds/din").into_iter().next(),
        }
    }

    pub fn effects(&self, cue: Cue, side: Side) -> &[Sound] {
        &self.effects[&cue.file(side)]
    }

    pub fn music(&self, mood: Mood) -> &[Recording] {
        &self.music[mood as usize]
    }
}

/// `NAME` alone if there is such a file, and otherwise every `NAME-NUMBER`.
fn variants<T>(library: &Library, name: &str, decode: fn(&[u8]) -> Result<T, AudioError>) -> Vec<T> {
    let load = |name: &str| library.load(name, SOUND, |file| decode(&file.bytes));
    if let Some(only) = load(name) {
        return vec![only];
    }
    let is_variant = |file: &&String| {
        file.rsplit_once('-').is_some_and(|(stem, number)| stem == name && number.parse::<u32>().is_ok())
    };
    let folder = name.split_once('/').map_or("", |(folder, _)| folder);
    library.names(folder, SOUND).iter().filter(is_variant).filter_map(|file| load(file)).collect()
}
