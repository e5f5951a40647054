//! All that a key or a button of the editor can ask for.

use independencia_engine::{Input, Key, Modifiers, egui};

use super::kit::Tool;
use super::overlay::Overlay;
use crate::play::keymap::Chord;
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Import,
    Save,
    SaveAs,
    Facts,
    Script,
    Play,
    PlayAs,
    Help,
    Settings,
    Leave,
    NextFault,
    Undo,
    Redo,
    Take(Tool),
    Chart,
    Wireframe,
    SeeThrough,
    Overlay(Overlay),
    ResetView,
    Copy,
    Cut,
    Paste,
    SelectAll,
    Delete,
    Turn(i8),
    Grow(i8),
    Strengthen(i8),
    Sample,
    Cancel,
}

/// Each one's name, for its words and its sign, and its key.
pub const BINDINGS: &[(Command, &str, &str)] = &[
    (Command::New, "new", "Ctrl+N"),
    (Command::Open, "open", "Ctrl+O"),
    (Command::Import, "import", "Ctrl+I"),
    (Command::Save, "save", "Ctrl+S"),
    (Command::SaveAs, "save_as", "Ctrl+Shift+S"),
    (Command::Undo, "undo", "Ctrl+Z"),
    (Command::Redo, "redo", "Ctrl+Y"),
    (Command::Redo, "redo", "Ctrl+Shift+Z"),
    (Command::Help, "help", "F1"),
    (Command::Facts, "map", "F2"),
    (Command::Script, "script", "F3"),
    (Command::NextFault, "warning", "F4"),
    (Command::Play, "play", "F5"),
    (Command::PlayAs, "menu", "Shift+F5"),
    (Command::Settings, "gear", "F10"),
    (Command::Leave, "cross", "Ctrl+Q"),
    (Command::Chart, "chart", "M"),
    (Command::Wireframe, "wireframe", "G"),
    (Command::SeeThrough, "see_through", "H"),
    (Command::Overlay(Overlay::Obstruction), "obstruction", "J"),
    (Command::Overlay(Overlay::Cost), "cost", "K"),
    (Command::Overlay(Overlay::Reach), "reach", "L"),
    (Command::ResetView, "reset", "Home"),
    (Command::SelectAll, "all", "Ctrl+A"),
    (Command::Copy, "copy", "Ctrl+C"),
    (Command::Cut, "cut", "Ctrl+X"),
    (Command::Paste, "paste", "Ctrl+V"),
    (Command::Delete, "delete", "Delete"),
    (Command::Delete, "delete", "Backspace"),
    (Command::Turn(1), "turn", "R"),
    (Command::Turn(-1), "turn_back", "Shift+R"),
    (Command::Grow(-1), "smaller", "BracketLeft"),
    (Command::Grow(1), "larger", "BracketRight"),
    (Command::Strengthen(-1), "weaker", "Shift+BracketLeft"),
    (Command::Strengthen(1), "stronger", "Shift+BracketRight"),
    (Command::Sample, "sample", "I"),
    (Command::Take(Tool::Raise), "raise", "1"),
    (Command::Take(Tool::Lower), "lower", "2"),
    (Command::Take(Tool::Smooth), "smooth", "3"),
    (Command::Take(Tool::Flatten), "flatten", "4"),
    (Command::Take(Tool::Ramp), "ramp", "5"),
    (Command::Take(Tool::Paint), "paint", "6"),
    (Command::Take(Tool::Road), "road", "7"),
    (Command::Take(Tool::Water), "water", "8"),
    (Command::Take(Tool::Prop), "prop", "9"),
    (Command::Take(Tool::Scatter), "scatter", "0"),
    (Command::Take(Tool::Town), "town", "T"),
    (Command::Take(Tool::Start), "start", "Y"),
    (Command::Take(Tool::Units), "units", "U"),
    (Command::Take(Tool::Area), "area", "O"),
    (Command::Take(Tool::Pick), "pick", "V"),
    (Command::Take(Tool::Region), "region", "B"),
];

impl Command {
    /// A letter with Ctrl is the one printed on the key, as in any program. Other keys go by their places.
    pub fn of(key: Key, modifiers: Modifiers, input: &Input) -> Option<Self> {
        let printed = Chord::parse(&input.label(key)).filter(|_| modifiers.control);
        let pressed = Chord { key: printed.map_or(key, |chord| chord.key), modifiers };
        let bound = BINDINGS.iter().find(|(_, _, chord)| Chord::parse(chord) == Some(pressed));
        bound.map(|binding| binding.0).or((key == Key::Escape).then_some(Self::Cancel))
    }

    /// From the interface, which has the keys while a field is typed in.
    pub fn of_saving(context: &egui::Context) -> Option<Self> {
        let asked = |event: &egui::Event| match *event {
            egui::Event::Key { key: egui::Key::S, pressed: true, repeat: false, modifiers, .. } => {
                (modifiers.command && !modifiers.alt).then_some(if modifiers.shift { Self::SaveAs } else { Self::Save })
            }
            _ => None,
        };
        context.input(|input| input.events.iter().find_map(asked))
    }

    fn binding(self) -> (&'static str, &'static str) {
        BINDINGS.iter().find(|binding| binding.0 == self).map_or(("", ""), |&(_, name, chord)| (name, chord))
    }

    pub fn name(self) -> &'static str {
        self.binding().0
    }

    pub fn words(self, text: &Text) -> String {
        text.get(&format!("editor-do-{}", self.name().replace('_', "-")))
    }

    pub fn key(self, input: &Input, text: &Text) -> String {
        let label = |chord: Chord| match chord.modifiers.control {
            true => chord.label(&Input::default(), text),
            false => chord.label(input, text),
        };
        Chord::parse(self.binding().1).map(label).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_gives_its_own_command_and_undo_is_on_the_z_of_any_keyboard() {
        let mut input = Input::default();
        for &(command, _, chord) in BINDINGS {
            let Chord { key, modifiers } = Chord::parse(chord).unwrap();
            assert_eq!(Command::of(key, modifiers, &input), Some(command));
        }
        input.learn_labels([(Key::KeyW, "z".to_owned())]);
        assert_eq!(
            Command::of(Key::KeyW, Modifiers { control: true, ..Default::default() }, &input),
            Some(Command::Undo)
        );
    }
}
