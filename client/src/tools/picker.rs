//! A page for choosing a file, in the game's own look and language.

use std::path::{Path, PathBuf};

use independencia_engine::egui::{self, Ui};

use crate::screens::Answer;
use crate::text::Text;
use crate::ui::theme::{INK, WAX};
use crate::ui::widgets::{aside, back_or_on, field, line_edit, page, strong, was_entered};

/// Linux's longest path.
const MAX_PATH_CHARS: usize = 4096;
const ROW_HEIGHT: f32 = 26.0;
const LIST_HEIGHT: f32 = 330.0;

pub struct Picker {
    /// The key of its heading.
    heading: &'static str,
    /// In lower case, with their dots. A saved file's name is given the first.
    suffixes: &'static [&'static str],
    is_saving: bool,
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
            is_saving: false,
            folder: PathBuf::new(),
            entries: Vec::new(),
            typed: String::new(),
            trouble: None,
            taken: None,
        };
        let folder = std::path::absolute(folder).or_else(|_| std::env::current_dir()).unwrap_or_default();
        picker.enter(folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(&folder));
        picker
    }

    /// It asks before it gives a file that exists.
    pub fn to_save(heading: &'static str, folder: &Path, name: &str, suffixes: &'static [&'static str]) -> Self {
        Self { is_saving: true, typed: name.to_owned(), ..Self::to_open(heading, folder, suffixes) }
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text) -> Option<Answer<PathBuf>> {
        if self.taken.is_some() {
            return self.ask_to_overwrite(context, text);
        }
        page(context, "picker", &text.get(self.heading), 720.0, |ui| {
            ui.add(egui::Label::new(strong(self.folder.display().to_string(), 17.0, INK)).truncate());
            let was_picked = self.list(ui);
            let name = field(ui, text.get("picker-name"), |ui| ui.add(line_edit(&mut self.typed, MAX_PATH_CHARS)));
            let was_entered = was_entered(ui, &name);
            if ui.memory(|memory| memory.focused().is_none()) {
                name.request_focus();
            }
            match &self.trouble {
                Some(trouble) => ui.label(aside(trouble).color(WAX)),
                None => ui.label(aside(self.suffixes.join("  "))),
            };
            let verb = text.get(if self.is_saving { "picker-save" } else { "picker-open" });
            match back_or_on(ui, text.get("menu-cancel"), verb) {
                (true, _) => Some(Answer::Back),
                (_, went_on) if went_on || was_picked || was_entered => self.settle(text).map(Answer::Done),
                _ => None,
            }
        })
    }

    /// Says whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut clicked = None;
        ui.scope(|ui| {
            ui.set_height(LIST_HEIGHT);
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 0.0;
            let rows = egui::ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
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
        let typed = Some(self.typed.trim().to_owned()).filter(|typed| !typed.is_empty())?;
        let path = self.folder.join(&typed);
        if path.is_dir() {
            self.enter(&path);
            self.typed.clear();
        } else if self.is_saving {
            let path = if self.has_suffix(&typed) { path } else { self.folder.join(typed + self.suffixes[0]) };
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

impl Entry {
    fn name_in(&self, folder: &Path) -> String {
        self.path.strip_prefix(folder).map_or_else(|_| "..".to_owned(), |name| name.display().to_string())
    }
}
