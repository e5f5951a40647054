//! A page for choosing a file, in the game's own look and language.

use std::path::{Component, Path, PathBuf};

use independencia_engine::egui::{self, Key, Modifiers, Ui};

use crate::screens::Answer;
use crate::text::Text;
use crate::ui::theme::{INK, WAX};
use crate::ui::widgets::{aside, back_or_on, field, line_edit, page, strong, was_entered};

/// Linux's longest path.
const MAX_PATH_CHARS: usize = 4096;
const ROW_HEIGHT: f32 = 26.0;
const LIST_HEIGHT: f32 = 330.0;
/// As much of a folder's path as fits the page.
const SHOWN_PATH_CHARS: usize = 72;

pub struct Picker {
    /// The key of its heading.
    heading: &'static str,
    /// In lower case, with their dots. A saved file's name is given the first.
    suffixes: &'static [&'static str],
    /// The name that is offered, if a file is to be saved.
    saved_as: Option<String>,
    folder: PathBuf,
    entries: Vec<Entry>,
    /// A name in the folder, or any path.
    typed: String,
    trouble: Option<String>,
    /// Waits for leave to overwrite it.
    taken: Option<PathBuf>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    is_file: bool,
    sorted_as: String,
    path: PathBuf,
}

impl Picker {
    pub fn to_open(heading: &'static str, folder: &Path, suffixes: &'static [&'static str]) -> Self {
        let mut picker = Self {
            heading,
            suffixes,
            saved_as: None,
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed: String::new(),
            trouble: None,
            taken: None,
        };
        let folder = straightened(&std::env::current_dir().unwrap_or_default().join(folder));
        picker.enter(folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(&folder));
        picker
    }

    /// It asks before it gives a file that exists.
    pub fn to_save(heading: &'static str, folder: &Path, name: &str, suffixes: &'static [&'static str]) -> Self {
        Self { saved_as: Some(name.to_owned()), typed: name.to_owned(), ..Self::to_open(heading, folder, suffixes) }
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text) -> Option<Answer<PathBuf>> {
        if self.taken.is_some() {
            return self.ask_to_overwrite(context, text);
        }
        page(context, "picker", &text.get(self.heading), 720.0, |ui| {
            ui.add(egui::Label::new(strong(tail_of(&self.folder), 17.0, INK)).truncate());
            let was_picked = self.list(ui);
            let name = field(ui, text.get("picker-name"), |ui| ui.add(line_edit(&mut self.typed, MAX_PATH_CHARS)));
            self.trouble.take_if(|_| name.changed());
            let was_entered = was_entered(ui, &name);
            if ui.memory(|memory| memory.focused().is_none()) {
                name.request_focus();
            }
            match &self.trouble {
                Some(trouble) => ui.add(egui::Label::new(aside(trouble).color(WAX)).truncate()),
                None => ui.label(aside(self.suffixes.join("  "))),
            };
            let verb = text.get(if self.saved_as.is_some() { "picker-save" } else { "picker-open" });
            match back_or_on(ui, text.get("menu-cancel"), verb) {
                (true, _) => Some(Answer::Back),
                (_, went_on) if went_on || was_picked || was_entered => self.settle(text).map(Answer::Done),
                _ => None,
            }
        })
    }

    /// Says whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let (mut clicked, moved_to) = (None, self.follow_arrows(ui));
        ui.scope(|ui| {
            ui.set_height(LIST_HEIGHT);
            ui.spacing_mut().item_spacing.y = 0.0;
            (ui.spacing_mut().button_padding.y, ui.spacing_mut().interact_size.y) = (0.0, ROW_HEIGHT);
            let mut rows = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
            if let Some(row) = moved_to {
                rows = rows.vertical_scroll_offset((row as f32 * ROW_HEIGHT - LIST_HEIGHT / 2.0).max(0.0));
            }
            rows.show_rows(ui, ROW_HEIGHT, self.entries.len(), |ui, shown| {
                for entry in &self.entries[shown] {
                    let name = entry.name_in(&self.folder);
                    let words = if entry.is_file { (&name).into() } else { strong(format!("{name}/"), 18.0, INK) };
                    let row = egui::Button::selectable(name == self.typed, (words, egui::Atom::grow())).truncate();
                    let row = ui.add(row.min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)));
                    if row.clicked() {
                        clicked = Some((entry.is_file, entry.path.clone(), name, row.double_clicked()));
                    }
                }
            });
        });
        match clicked {
            Some((true, _, name, twice)) => {
                let was_chosen = std::mem::replace(&mut self.typed, name) == self.typed;
                return twice && was_chosen;
            }
            Some((false, folder, _, false)) => self.enter(&folder),
            _ => {}
        }
        false
    }

    /// Up and down put the name of another row in the field, and give its number.
    fn follow_arrows(&mut self, ui: &Ui) -> Option<usize> {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
        let steps = ui.ctx().text_edit_focused().then(|| presses(Key::ArrowDown) - presses(Key::ArrowUp));
        let steps = steps.filter(|&steps| steps != 0)?;
        let current = self.entries.iter().position(|entry| entry.name_in(&self.folder) == self.typed);
        let row = current.map_or(0, |row| row.saturating_add_signed(steps)).min(self.entries.len().checked_sub(1)?);
        self.typed = self.entries[row].name_in(&self.folder);
        Some(row)
    }

    fn enter(&mut self, folder: &Path) {
        let listed = match std::fs::read_dir(folder) {
            Ok(listed) => listed,
            Err(error) => return self.trouble = Some(format!("{}: {error}", folder.display())),
        };
        let found = listed.flatten().map(|entry| Entry {
            is_file: !entry.path().is_dir(),
            sorted_as: entry.file_name().to_string_lossy().to_lowercase(),
            path: entry.path(),
        });
        let is_wanted =
            |entry: &Entry| !entry.sorted_as.starts_with('.') && (!entry.is_file || self.has_suffix(&entry.sorted_as));
        let above = folder.parent().map(|path| Entry { is_file: false, sorted_as: String::new(), path: path.into() });
        self.entries = found.filter(is_wanted).chain(above).collect();
        self.entries.sort();
        (self.folder, self.trouble) = (folder.to_owned(), None);
    }

    fn has_suffix(&self, name: &str) -> bool {
        self.suffixes.iter().any(|suffix| name.to_lowercase().ends_with(suffix))
    }

    /// Acts on what is typed, and gives the file if nothing more is to be asked.
    fn settle(&mut self, text: &Text) -> Option<PathBuf> {
        // Windows puts quotes round a path that is copied.
        let typed = Some(self.typed.trim().trim_matches('"').to_owned()).filter(|typed| !typed.is_empty())?;
        // A name that is not Unicode can only be picked from the list.
        let listed = self.entries.iter().find(|entry| entry.name_in(&self.folder) == typed);
        let at_home = Path::new(&typed).strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        let path =
            listed.map(|entry| entry.path.clone()).or(at_home).unwrap_or(straightened(&self.folder.join(&typed)));
        if path.is_dir() {
            self.enter(&path);
            self.typed = self.saved_as.clone().unwrap_or_default();
        } else if self.saved_as.is_some() {
            let mut path = path;
            path.as_mut_os_string().push(if self.has_suffix(&typed) { "" } else { self.suffixes[0] });
            if !path.exists() {
                return Some(path);
            }
            self.taken = Some(path);
        } else if path.exists() {
            return Some(path);
        } else {
            self.trouble = Some(text.with("picker-missing", &[("name", typed.into())]));
        }
        None
    }

    fn ask_to_overwrite(&mut self, context: &egui::Context, text: &Text) -> Option<Answer<PathBuf>> {
        let name = self.taken.as_ref()?.display().to_string();
        let (refused, agreed) = page(context, "overwrite", &text.get("picker-overwrite"), 560.0, |ui| {
            ui.label(text.with("picker-overwrite-text", &[("name", name.into())]));
            back_or_on(ui, text.get("menu-cancel"), text.get("picker-replace"))
        });
        self.taken.take_if(|_| refused || agreed).filter(|_| !refused).map(Answer::Done)
    }
}

/// Without `.` and `..`, so that its parent is the folder above.
fn straightened(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut straight, step| {
        if step == Component::ParentDir {
            _ = straight.pop()
        } else {
            straight.push(step)
        }
        straight
    })
}

/// The end of a long path says most.
fn tail_of(folder: &Path) -> String {
    let path = folder.display().to_string();
    let cut = path.char_indices().nth_back(SHOWN_PATH_CHARS);
    cut.map(|(at, _)| format!("…{}", &path[at..])).unwrap_or(path)
}

impl Entry {
    fn name_in(&self, folder: &Path) -> String {
        self.path.strip_prefix(folder).map_or_else(|_| "..".to_owned(), |name| name.display().to_string())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::fs;

    use independencia_engine::{Frame, Gesture, Key};

    use super::*;
    use crate::proof::{Screen, Sitting};

    /// `None` is a cancellation.
    type Answers = RefCell<Vec<Option<PathBuf>>>;

    fn folder() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("Muñoz")).unwrap();
        let numbered = (0..30).map(|number| format!("z{number:02}.glb"));
        for name in ["b.GLB", "a.glb", "notes.txt", ".hidden.glb", "Muñoz/inner.glb"]
            .map(String::from)
            .into_iter()
            .chain(numbered)
        {
            fs::write(folder.path().join(name), "old").unwrap();
        }
        folder
    }

    fn sit(mut picker: Picker, answers: &Answers) -> Sitting<Screen<impl FnMut(&mut Frame, &egui::Context, &Text)>> {
        Sitting::of_screen(move |_: &mut Frame, context: &egui::Context, text: &Text| {
            match picker.show(context, text) {
                Some(Answer::Done(path)) => answers.borrow_mut().push(Some(path)),
                Some(Answer::Back) => answers.borrow_mut().push(None),
                None => {}
            }
        })
    }

    #[test]
    fn a_file_is_opened_by_pointer_by_arrows_or_by_name() {
        let (folder, answers) = (folder(), Answers::default());
        let mut page = sit(Picker::to_open("picker-open", &folder.path().join("gone/../gone"), &[".glb"]), &answers);
        assert_eq!(page.words()[2..6], ["../", "Muñoz/", "a.glb", "b.GLB"]);
        page.proofread("picker");
        page.click("Muñoz/");
        page.click("inner.glb");
        page.click("Open");
        page.press([Key::ArrowUp, Key::Enter]);
        page.window.send(Gesture::Type("\"c.glb\"".into()));
        page.press([Key::Enter]);
        assert!(page.says("There is no file called c.glb."), "{:?}", page.words());
        page.press([Key::ArrowDown; 31]);
        assert!(page.says("z29.glb") && !page.says("a.glb"), "{:?}", page.words());
        page.press([Key::Enter, Key::Escape]);
        let [inner, last] = ["Muñoz/inner.glb", "z26.glb"].map(|name| Some(folder.path().join(name)));
        assert_eq!(answers.take(), [inner, last, None]);
    }

    #[test]
    fn saving_adds_the_suffix_and_asks_before_it_overwrites() {
        let (folder, answers) = (folder(), Answers::default());
        let mut page = sit(Picker::to_save("picker-save", folder.path(), "a", &[".glb"]), &answers);
        page.press([Key::Enter]);
        assert!(page.says("a.glb already exists"));
        page.proofread("picker overwriting");
        page.press([Key::Enter, Key::Escape]);
        assert!(answers.borrow().is_empty() && page.says("File name"));
        page.click("Save");
        page.click("Replace");
        page.click("Muñoz/");
        page.click("Save");
        assert_eq!(answers.take(), ["a.glb", "Muñoz/a.glb"].map(|name| Some(folder.path().join(name))));
    }
}
