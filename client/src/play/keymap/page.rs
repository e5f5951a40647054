//! The page of the settings on which keys are changed.

use independencia_engine::egui::{self, Button, RichText, Sense, Ui, vec2};
use independencia_engine::{Input, InputEvent, Key, Modifiers, PadButton};

use super::{Binding, Chord, KEYS_PER_COMMAND, Keymap};
use crate::play::bindings::SECTIONS;
use crate::text::Text;
use crate::ui::theme::{FADED_INK, INK, PALE, WAX};
use crate::ui::widgets::{aside, split_row, strong};

const ROW: f32 = 28.0;
const KEY_WIDTH: f32 = 150.0;
/// For the line under the list, which may run to two.
const FOOT: f32 = 44.0;

#[derive(Default)]
pub struct KeysPage {
    /// The binding, and the place in it, that waits for a key.
    listening: Option<(usize, usize)>,
    /// A key that another command has. It is taken if it is pressed again.
    contested: Option<Chord>,
}

/// Numbered commands share a text.
fn caption(binding: &Binding, text: &Text) -> String {
    let numbered = binding.name.rsplit_once('_').and_then(|(stem, number)| Some((stem, number.parse::<u8>().ok()?)));
    let (stem, number) = numbered.unwrap_or((binding.name, 0));
    text.with(&format!("action-{}", stem.replace('_', "-")), &[("number", number.into())])
}

impl KeysPage {
    /// While it is, the screen round it must not act on keys.
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    /// It fills the width, and this height. Says whether the keys have changed.
    pub fn show(&mut self, ui: &mut Ui, height: f32, keymap: &mut Keymap, input: &Input, text: &Text) -> bool {
        let before = keymap.clone();
        if self.is_listening() {
            // Escape, Enter, Tab and the arrows are meant for this page alone.
            ui.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Key { .. })));
            input.events().iter().for_each(|&event| self.hear(event, keymap));
            self.listening.take_if(|_| input.pad.was_pressed(PadButton::East));
        }
        let list = egui::ScrollArea::vertical().max_height(height - FOOT - ui.spacing().item_spacing.y);
        list.auto_shrink(false).show(ui, |ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(6.0, 3.0), ROW);
            let mut indices = 0..;
            for section in SECTIONS {
                ui.label(strong(text.get(section.heading), 20.0, WAX));
                for index in indices.by_ref().take(section.actions.len()) {
                    self.row(ui, index, &keymap.bindings[index], input, text);
                }
                ui.add_space(8.0);
            }
        });
        self.foot(ui, keymap, input, text);
        *keymap != before
    }

    pub(super) fn listen(&mut self, index: usize, place: usize) {
        (self.listening, self.contested) = (Some((index, place)), None);
    }

    pub(super) fn hear(&mut self, event: InputEvent, keymap: &mut Keymap) {
        let Some((index, place)) = self.listening else { return };
        let (key, modifiers) = match event {
            InputEvent::Key { key: Key::Escape, .. } | InputEvent::FocusLost => return self.listening = None,
            InputEvent::Key { key, modifiers, .. } => (key, modifiers),
            _ => return,
        };
        let is_lasting = keymap.bindings[index].command.is_held();
        // For any other command, Alt is on its way to being part of a chord.
        if matches!(key, Key::AltLeft | Key::AltRight) && !is_lasting {
            return;
        }
        let Some(chord) = Chord::new(key, if is_lasting { Modifiers::default() } else { modifiers }) else { return };
        if keymap.rivals(index, chord).is_empty() || self.contested.replace(chord) == Some(chord) {
            keymap.bind(index, place, Some(chord));
            self.listening = None;
        }
    }

    fn row(&mut self, ui: &mut Ui, index: usize, binding: &Binding, input: &Input, text: &Text) {
        let colour = if binding.chords == [None; KEYS_PER_COMMAND] { WAX } else { INK };
        let keys = |ui: &mut Ui| {
            for (place, chord) in binding.chords.iter().enumerate().rev() {
                let button = match chord {
                    _ if self.listening == Some((index, place)) => {
                        Button::new(RichText::new(text.get("keys-press")).color(PALE)).fill(WAX)
                    }
                    Some(chord) => Button::new(chord.label(input, text)),
                    None => Button::new(RichText::new("—").color(FADED_INK)),
                };
                // With the focus, it would be clicked again by the very key that is being given to it.
                let button = if self.is_listening() { button.sense(Sense::CLICK) } else { button };
                let response = ui.add_sized([KEY_WIDTH, ROW], button);
                if response.gained_focus() {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    response.surrender_focus();
                    self.listen(index, place);
                }
            }
        };
        split_row(ui, ROW, |ui| _ = ui.colored_label(colour, caption(binding, text)), keys);
        ui.painter().hline(ui.min_rect().x_range(), ui.min_rect().bottom() + 1.5, (1.0, FADED_INK.gamma_multiply(0.2)));
    }

    fn foot(&mut self, ui: &mut Ui, keymap: &mut Keymap, input: &Input, text: &Text) {
        let rival = self.listening.zip(self.contested).and_then(|((index, _), chord)| {
            let &(rival, _) = keymap.rivals(index, chord).first()?;
            Some([("key", chord.label(input, text).into()), ("command", caption(&keymap.bindings[rival], text).into())])
        });
        let words = match rival {
            Some(values) => aside(text.with("keys-taken", &values)).color(WAX),
            None => aside(text.get(if self.is_listening() { "keys-listening" } else { "keys-how" })),
        };
        let button = |ui: &mut Ui| match self.listening {
            Some((index, place)) if ui.button(text.get("keys-clear")).clicked() => {
                keymap.bind(index, place, None);
                self.listening = None;
            }
            None if ui.add_enabled(*keymap != Keymap::default(), Button::new(text.get("keys-reset"))).clicked() => {
                *keymap = Keymap::default();
            }
            _ => {}
        };
        split_row(ui, FOOT, |ui| _ = ui.add(egui::Label::new(words).wrap()), button);
    }
}

#[cfg(test)]
#[test]
fn every_command_has_a_caption_in_both_languages() {
    for text in crate::text::Language::ALL.map(Text::new) {
        for binding in Keymap::default().bindings() {
            assert!(!caption(binding, &text).starts_with("action"), "{}", binding.name);
        }
    }
}
