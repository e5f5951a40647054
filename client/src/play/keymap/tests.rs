use std::time::Instant;

use super::*;
use crate::play::bindings::Aim;
use crate::text::{Language, Text};

const PLAIN: Modifiers = Modifiers { shift: false, control: false, alt: false };
const SHIFT: Modifiers = Modifiers { shift: true, ..PLAIN };
const CONTROL: Modifiers = Modifiers { control: true, ..PLAIN };

fn index_of(name: &str) -> usize {
    USUAL.bindings.iter().position(|binding| binding.name == name).unwrap()
}

fn pressed(keymap: &Keymap, key: Key, modifiers: Modifiers) -> Option<(Command, Modifiers)> {
    keymap.command(key, modifiers, Whom::Players)
}

#[test]
fn the_usual_keys_are_all_spelt_right_and_never_clash() {
    let usual = Keymap::default();
    let listed = SECTIONS.iter().flat_map(|section| section.actions);
    for (index, (binding, action)) in usual.bindings.iter().zip(listed).enumerate() {
        let chords = binding.chords.iter().flatten();
        assert_eq!(chords.clone().map(Chord::to_string).collect::<Vec<_>>(), action.2);
        chords.for_each(|&chord| assert_eq!(usual.rivals(index, chord), [], "{chord}"));
    }
}

#[test]
fn the_closest_chord_wins_and_hands_on_the_other_modifiers() {
    let mut keymap = Keymap::default();
    keymap.bind(index_of("army"), 0, Chord::parse("Ctrl+A"));
    assert_eq!(pressed(&keymap, Key::KeyA, CONTROL), Some((Command::SelectArmy, PLAIN)));
    assert_eq!(pressed(&keymap, Key::KeyA, SHIFT), Some((Command::Aim(Aim::Attack), SHIFT)));
    assert_eq!(pressed(&keymap, Key::F2, PLAIN), None);
    assert_eq!(keymap.command(Key::KeyP, PLAIN, Whom::Spectators), None);
}

#[test]
fn a_key_in_use_is_taken_only_when_pressed_again() {
    let (mut keymap, mut page) = (Keymap::default(), KeysPage::default());
    // Ctrl+1 sets a group, so it is in use though no line of the page names it.
    let press = InputEvent::Key { key: Key::Digit1, modifiers: CONTROL, time: Instant::now() };
    page.listen(index_of("stop"), 1);
    page.hear(press, &mut keymap);
    assert!(page.is_listening() && keymap == Keymap::default());
    page.hear(press, &mut keymap);
    assert_eq!(pressed(&keymap, Key::Digit1, CONTROL), Some((Command::Stop, PLAIN)));
    assert_eq!((pressed(&keymap, Key::Digit1, PLAIN), page.is_listening()), (None, false));
}

#[test]
fn only_changes_are_stored_and_what_is_not_understood_does_no_harm() {
    let stored = "Stop = 'ctrl + pageup'\nhold = ['A']\nfly = ['F']\nguard = ['Blob']\npatrol = 3\nping = []";
    let keymap: Keymap = toml::from_str(stored).unwrap();
    assert_eq!(pressed(&keymap, Key::KeyA, PLAIN), Some((Command::Hold, PLAIN)));
    assert_eq!(pressed(&keymap, Key::KeyG, PLAIN), Some((Command::Aim(Aim::Guard), PLAIN)));
    let written = toml::to_string(&keymap).unwrap();
    assert_eq!(written, "attack = []\nhold = [\"A\"]\nping = []\nstop = [\"Ctrl+PageUp\"]\nturn_left = [\"Comma\"]\n");
    assert_eq!(toml::to_string(&toml::from_str::<Keymap>(&written).unwrap()).unwrap(), written);
}

#[test]
fn on_azerty_groups_keep_their_keys_and_hints_show_the_local_letters() {
    let (keymap, mut input, text) = (Keymap::default(), Input::default(), Text::new(Language::En));
    input.learn_labels([(Key::Digit1, "&".into()), (Key::KeyZ, "w".into())]);
    text.spell_keys(&keymap, &input);
    assert_eq!(pressed(&keymap, Key::Digit1, CONTROL), Some((Command::Group(1), CONTROL)));
    assert_eq!([Command::Group(1), Command::Slot(0)].map(|command| text.key(command)), ["1", "W"]);
    assert!(text.get("step-train").contains("then W or X"));
}

#[test]
fn a_missions_words_follow_the_keys_and_a_players_do_not() {
    let (mut keymap, text) = (Keymap::default(), Text::new(Language::Es));
    keymap.bind(index_of("attack"), 0, Chord::parse("Shift+Space"));
    text.spell_keys(&keymap, &Input::default());
    assert_eq!(text.with_keys("pulsa {key:attack} o {key:fly}"), "pulsa Mayús+Espacio o {key:fly}");
    assert_eq!(text.with("chat-from", &[("name", "{key:attack}".into())]), "{key:attack}:");
}
