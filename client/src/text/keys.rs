//! The names of the player's keys, for hints to use: `{ KEY("stop") }` in a message, and `{key:stop}` in a map's text.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fluent_bundle::{FluentBundle, FluentResource, FluentValue};
use independencia_engine::Input;

use super::Text;
use crate::play::bindings::Command;
use crate::play::keymap::Keymap;

/// In a sentence, for a command that has no key.
const UNBOUND: &str = "—";

/// Each command, its name, and the label of its first key.
type Labels = Vec<(Command, &'static str, Option<String>)>;

#[derive(Clone, Default)]
pub(super) struct KeyNames(Arc<Mutex<Labels>>);

impl KeyNames {
    pub(super) fn serving(bundle: &mut FluentBundle<FluentResource>) -> Self {
        let names = Self::default();
        let served = names.clone();
        let added = bundle.add_function("KEY", move |arguments, _| match arguments {
            [FluentValue::String(name)] => served.label(name).map_or(FluentValue::Error, FluentValue::from),
            _ => FluentValue::Error,
        });
        added.expect("no message is called KEY");
        names
    }

    fn labels(&self) -> MutexGuard<'_, Labels> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn label(&self, name: &str) -> Option<String> {
        self.labels().iter().find(|label| label.1 == name).map(|label| label.2.as_deref().unwrap_or(UNBOUND).to_owned())
    }
}

impl Text {
    pub fn spell_keys(&self, keymap: &Keymap, input: &Input) {
        let labels = keymap.bindings().iter().map(|binding| {
            (
                binding.command,
                binding.name,
                binding.chords.iter().flatten().next().map(|chord| chord.label(input, self)),
            )
        });
        *self.keys.labels() = labels.collect();
    }

    /// Empty for a command that has no key.
    pub fn key(&self, command: Command) -> String {
        self.keys.labels().iter().find(|label| label.0 == command).and_then(|label| label.2.clone()).unwrap_or_default()
    }

    pub fn with_keys(&self, words: &str) -> String {
        let mut parts = words.split("{key:");
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |words, part| {
            let spelt = part.split_once('}').and_then(|(name, rest)| Some(self.keys.label(name)? + rest));
            words + spelt.unwrap_or_else(|| format!("{{key:{part}")).as_str()
        })
    }
}
