//! A key with its modifiers, and how that is spelt in the settings file and on the screen.

use std::fmt;

use independencia_engine::{Input, Key, Modifiers};

use crate::text::Text;

#[rustfmt::skip]
const BINDABLE: &[Key] = {
    use Key::*;
    &[
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR,
        KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
        Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma, Period, Slash,
        IntlBackslash, IntlRo, IntlYen, Space, Enter, Tab, Backspace, CapsLock, AltLeft, AltRight,
        Insert, Delete, Home, End, PageUp, PageDown, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Pause, ScrollLock,
        Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
        NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
    ]
};

/// Shorter than the names that the engine has for these keys.
const SIGNS: [(&str, &str); 7] = [
    ("IntlBackslash", "<"),
    ("AltLeft", "Alt"),
    ("Add", "+"),
    ("Subtract", "−"),
    ("Multiply", "×"),
    ("Divide", "/"),
    ("Decimal", "."),
];

const WORDS: [(&str, &str); 10] = [
    ("Space", "key-space"),
    ("Enter", "key-enter"),
    ("Backspace", "key-backspace"),
    ("CapsLock", "key-caps-lock"),
    ("Delete", "key-delete"),
    ("Home", "key-home"),
    ("End", "key-end"),
    ("PageUp", "key-page-up"),
    ("PageDown", "key-page-down"),
    ("AltRight", "key-right-alt"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub modifiers: Modifiers,
}

/// Its name on a QWERTY keyboard.
fn name_of(key: Key) -> String {
    format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").to_owned()
}

fn word_for(name: &str, text: &Text) -> String {
    let word = WORDS.iter().find(|word| word.0 == name).map(|word| text.get(word.1));
    word.unwrap_or_else(|| SIGNS.iter().find(|sign| sign.0 == name).map_or(name, |sign| sign.1).to_owned())
}

impl Chord {
    /// `None` for a key that no command can have.
    pub fn new(key: Key, modifiers: Modifiers) -> Option<Self> {
        BINDABLE.contains(&key).then_some(Self { key, modifiers })
    }

    /// Reads the likes of `Ctrl+Shift+A`, in any letter case.
    pub fn parse(spelt: &str) -> Option<Self> {
        let mut parts = spelt.rsplit('+').map(str::trim);
        let (name, mut modifiers) = (parts.next()?, Modifiers::default());
        for part in parts {
            match part.to_lowercase().as_str() {
                "ctrl" => modifiers.control = true,
                "alt" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                _ => return None,
            }
        }
        BINDABLE.iter().find(|&&key| name_of(key).eq_ignore_ascii_case(name)).map(|&key| Self { key, modifiers })
    }

    /// The modifiers that are held beside its own, if all of its own are.
    pub fn beyond(self, held: Modifiers) -> Option<Modifiers> {
        let Modifiers { shift, control, alt } = self.modifiers;
        let extra = Modifiers { shift: held.shift != shift, control: held.control != control, alt: held.alt != alt };
        (held.shift >= shift && held.control >= control && held.alt >= alt).then_some(extra)
    }

    /// As the player's own keyboard has it, so far as that is known.
    pub fn label(self, input: &Input, text: &Text) -> String {
        let name = name_of(self.key);
        let key = match name.strip_prefix("Numpad") {
            Some(rest) => format!("Num {}", word_for(rest, text)),
            None => word_for(&input.label(self.key), text),
        };
        self.prefix(|| text.get("key-shift")) + key.as_str()
    }

    fn prefix(self, shift: impl FnOnce() -> String) -> String {
        let Modifiers { control, alt, .. } = self.modifiers;
        let names = [control.then(|| "Ctrl".into()), alt.then(|| "Alt".into()), self.modifiers.shift.then(shift)];
        names.into_iter().flatten().map(|name| name + "+").collect()
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.prefix(|| "Shift".into()), name_of(self.key))
    }
}
