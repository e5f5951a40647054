//! Which key gives which command. Keys are places on the keyboard, so every layout has the same hand position.

mod chord;
mod page;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub use chord::Chord;
use independencia_engine::{Input, InputEvent, Key, Modifiers};
pub use page::KeysPage;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::bindings::{Command, SECTIONS, Whom};

/// A usual key and a spare.
pub const KEYS_PER_COMMAND: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub command: Command,
    pub name: &'static str,
    whom: Whom,
    pub chords: [Option<Chord>; KEYS_PER_COMMAND],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Entry>", into = "BTreeMap<String, Vec<String>>")]
pub struct Keymap {
    bindings: Vec<Binding>,
}

/// One line of the settings file. Only what differs from the usual keys is written.
#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    One(String),
    Several(Vec<String>),
    Unreadable(IgnoredAny),
}

static USUAL: LazyLock<Keymap> = LazyLock::new(|| {
    let bindings = SECTIONS.iter().flat_map(|section| {
        section.actions.iter().map(|&(command, name, keys)| Binding {
            command,
            name,
            whom: section.whom,
            chords: std::array::from_fn(|place| Chord::parse(keys.get(place)?)),
        })
    });
    Keymap { bindings: bindings.collect() }
});

impl Binding {
    /// Whether its `own` chord answers to `pressed` in a way that no other command may take away.
    fn claims(&self, own: Chord, pressed: Chord) -> bool {
        let is_claimed = |extra: Modifiers| match self.command {
            _ if self.command.is_held() => true,
            Command::Group(_) => !extra.alt,
            _ => !extra.alt && !extra.shift && (!extra.control || self.command.is_set_with_control()),
        };
        own.key == pressed.key && own.beyond(pressed.modifiers).is_some_and(is_claimed)
    }
}

impl Default for Keymap {
    fn default() -> Self {
        USUAL.clone()
    }
}

impl Keymap {
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The command of a key, and the modifiers that are left over for it to read, such as Shift to queue.
    pub fn command(&self, key: Key, held: Modifiers, whom: Whom) -> Option<(Command, Modifiers)> {
        if key == Key::Escape {
            return Some((Command::Cancel, held));
        }
        let fits = self.bindings.iter().filter(|binding| binding.whom.meets(whom)).flat_map(|binding| {
            let chords = binding.chords.iter().flatten().filter(|chord| chord.key == key);
            chords.filter_map(|chord| Some((binding.command, chord.beyond(held)?)))
        });
        fits.min_by_key(|(_, extra)| u8::from(extra.shift) + u8::from(extra.control) + u8::from(extra.alt))
    }

    /// For a command that works on every screen.
    pub fn was_pressed(&self, input: &Input, wanted: Command) -> bool {
        input.events().iter().any(|event| match *event {
            InputEvent::Key { key, modifiers, .. } => {
                self.command(key, modifiers, Whom::Everyone).is_some_and(|(command, _)| command == wanted)
            }
            _ => false,
        })
    }

    /// The commands whose keys are down.
    pub fn held<'a>(&'a self, input: &'a Input) -> impl Iterator<Item = Command> {
        let is_down = |chord: &Chord| input.is_held(chord.key) && chord.beyond(input.modifiers()).is_some();
        let lasting = self.bindings.iter().filter(|binding| binding.command.is_held());
        lasting.filter(move |binding| binding.chords.iter().flatten().any(is_down)).map(|binding| binding.command)
    }

    /// Each binding, and place in it, that would have to give way for the one at `index` to have this chord.
    pub fn rivals(&self, index: usize, chord: Chord) -> Vec<(usize, usize)> {
        let taker = &self.bindings[index];
        let others =
            self.bindings.iter().enumerate().filter(|&(at, other)| at != index && other.whom.meets(taker.whom));
        let rivals = others.flat_map(|(at, other)| {
            let clashes = move |own: Chord| other.claims(own, chord) || taker.claims(chord, own);
            (0..KEYS_PER_COMMAND)
                .filter(move |&place| other.chords[place].is_some_and(clashes))
                .map(move |place| (at, place))
        });
        rivals.collect()
    }

    /// Takes the chord from whichever commands had it.
    pub fn bind(&mut self, index: usize, place: usize, chord: Option<Chord>) {
        for (rival, place) in chord.map(|chord| self.rivals(index, chord)).unwrap_or_default() {
            self.bindings[rival].chords[place] = None;
        }
        let chords = &mut self.bindings[index].chords;
        *chords = chords.map(|own| own.filter(|_| own != chord));
        chords[place] = chord;
    }
}

impl From<BTreeMap<String, Entry>> for Keymap {
    fn from(entries: BTreeMap<String, Entry>) -> Self {
        let mut keymap = Self::default();
        for (name, entry) in entries {
            let chords: Option<Vec<Chord>> = match entry {
                Entry::One(spelt) => Chord::parse(&spelt).map(|chord| vec![chord]),
                Entry::Several(spelt) => spelt.iter().map(|spelt| Chord::parse(spelt)).collect(),
                Entry::Unreadable(_) => None,
            };
            let index = keymap.bindings.iter().position(|binding| binding.name.eq_ignore_ascii_case(&name));
            // The reader of the settings names whatever is left out here.
            if let Some((index, chords)) = index.zip(chords) {
                (0..KEYS_PER_COMMAND).for_each(|place| keymap.bind(index, place, chords.get(place).copied()));
            }
        }
        keymap
    }
}

impl From<Keymap> for BTreeMap<String, Vec<String>> {
    fn from(keymap: Keymap) -> Self {
        let changed = keymap.bindings.iter().zip(&USUAL.bindings).filter(|(own, usual)| own != usual);
        changed.map(|(own, _)| (own.name.into(), own.chords.iter().flatten().map(Chord::to_string).collect())).collect()
    }
}

#[cfg(test)]
mod tests;
