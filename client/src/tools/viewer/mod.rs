//! The model viewer: a glTF or DirectX model as the game would draw it.

mod exhibit;
mod figures;
mod files;
mod gallery;
mod hands;
mod panels;
mod reel;
mod saving;
mod studio;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use figures::Arguments;
use independencia_engine::{Frame, InputEvent, Key, Model, Scene, egui};
use independencia_world::Side;

use self::exhibit::{Exhibit, Stance};
use self::files::Watch;
use self::gallery::{Choice, Gallery};
use self::hands::Hands;
use self::saving::Saving;
use self::studio::Studio;
use super::job::Lane;
use super::picker::Picker;
use super::{Ask, Desk, Tool};
use crate::screens::{Answer, please_wait};
use crate::ui::attention::{has_keyboard, wants_back};

const SUFFIXES: &[&str] = &[".glb", ".gltf", ".x"];
const STEP_SECONDS: f32 = 1.0 / 30.0;
/// A model stands on grass at first, unless more than this share of it would be buried.
const MOST_BURIED: f32 = 0.35;

pub struct Viewer {
    exhibit: Option<Exhibit>,
    studio: Studio,
    hands: Hands,
    page: Option<Page>,
    /// A large file takes seconds, and the window goes on meanwhile.
    reading: Lane<(Result<Exhibit>, Watch)>,
    /// The name of the file that is being read, unless that is the exhibit's own being reloaded.
    opening: Option<String>,
    saving: Option<Saving>,
    /// Where the last file was.
    folder: PathBuf,
    /// Escape may have left a field in the last frame, and then does nothing else.
    had_keyboard: bool,
}

enum Page {
    Gallery(Gallery),
    Open(Picker),
    Save(Picker),
}

#[derive(Clone, Copy)]
enum Command {
    Open,
    Gallery,
    Save,
    Frame,
    AsPlayed,
    Fit,
    Reset,
    Settings,
    Leave,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn read(path: &Path) -> (Result<Exhibit>, Watch) {
    let (model, watch) = files::read(path);
    (model.map(|model| Exhibit::new(name_of(path), model)), watch)
}

impl Viewer {
    pub fn open(file: Option<&Path>) -> Result<Self> {
        let mut viewer = Self {
            exhibit: None,
            studio: Studio::new(),
            hands: Hands::new(),
            page: None,
            reading: Lane::new(),
            opening: None,
            saving: None,
            folder: ".".into(),
            had_keyboard: false,
        };
        if let Some(path) = file {
            let (exhibit, watch) = read(path);
            viewer.exhibit(exhibit.with_context(|| path.display().to_string())?, Some(watch));
        }
        Ok(viewer)
    }

    fn exhibit(&mut self, mut exhibit: Exhibit, watch: Option<Watch>) {
        exhibit.watch = watch;
        let (options, (min, max)) = (&mut self.studio.options, exhibit.placed_bounds());
        options.has_grass = -min.y < (max.y - min.y) * MOST_BURIED;
        options.side = options.side.or(Some(Side::Comuneros)).filter(|_| exhibit.model.sway == 0.0);
        self.hands.frame_model(&exhibit, options.has_soldier);
        if let Some(watch) = &exhibit.watch {
            self.folder = watch.path.with_file_name(".");
        }
        self.studio.forget_model();
        self.reading.cancel();
        (self.exhibit, self.page) = (Some(exhibit), None);
    }

    fn begin_opening(&mut self, path: PathBuf) {
        self.opening = Some(name_of(&path));
        self.reading.ask(move || read(&path));
    }

    /// A replacement is opened as the file that it is, and so is watched.
    fn read_own(&mut self, name: &str) {
        let load = |file: &independencia_art::File| match file.path() {
            Some(path) => Ok(Err(path.to_owned())),
            None => Model::from_file(&file.bytes, |path| file.beside(path)).map(Ok),
        };
        match independencia_art::load(name, independencia_art::MODEL, load) {
            Some(Ok(model)) => self.exhibit(Exhibit::new(name_of(Path::new(name)), model), None),
            Some(Err(path)) => self.begin_opening(path),
            None => {}
        }
    }

    fn follow_files(&mut self, frame: &Frame, context: &egui::Context, desk: &mut Desk) {
        let dropped =
            context.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|it| it.path().to_owned())));
        // A model may be dropped together with its textures.
        let is_model = |path: &&PathBuf| SUFFIXES.iter().any(|suffix| name_of(path).to_lowercase().ends_with(suffix));
        if let Some(path) = dropped.iter().find(is_model).or(dropped.first()) {
            self.begin_opening(path.clone());
        }
        if let Some((exhibit, watch)) = self.reading.poll() {
            match (self.opening.take(), exhibit) {
                (None, exhibit) => self.reload(exhibit, watch, desk),
                (Some(_), Ok(exhibit)) => self.exhibit(exhibit, Some(watch)),
                (Some(name), Err(error)) => {
                    let values = [("name", name.into()), ("cause", format!("{error:#}").into())];
                    desk.notices.add(desk.text.with("viewer-failed", &values));
                }
            }
        }
        let watch =
            self.exhibit.as_mut().and_then(|exhibit| exhibit.watch.as_mut()).filter(|_| !self.reading.is_busy());
        if let Some(path) = watch.and_then(|watch| watch.has_changed(frame.now).then(|| watch.path.clone())) {
            self.reading.ask(move || read(&path));
        }
    }

    fn reload(&mut self, new: Result<Exhibit>, watch: Watch, desk: &mut Desk) {
        let Some(exhibit) = &mut self.exhibit else { return };
        exhibit.watch = Some(watch);
        // A texture that has just become unreadable is most likely still being written.
        let new = new.and_then(|new| {
            let was_unread = |name: &str| exhibit.model.unread_pictures.iter().any(|old| old.name == name);
            let broken = new.model.unread_pictures.iter().find(|it| !it.is_missing && !was_unread(&it.name)).cloned();
            broken.map_or(Ok(new), |broken| Err(broken.into()))
        });
        match new {
            Ok(new) => {
                exhibit.renew(new);
                self.studio.renew_model();
                desk.notices.add(desk.text.get("viewer-reloaded"));
            }
            Err(error) => exhibit.trouble = Some(format!("{error:#}")),
        }
    }

    fn show_page(&mut self, context: &egui::Context, desk: &mut Desk) -> Option<Ask> {
        if let Some(saving) = &self.saving {
            saving.show(context, desk.text);
            return None;
        }
        if let Some(name) = &self.opening {
            if please_wait(context, desk.text, &desk.text.with("viewer-opening", &[("name", name.into())])) {
                self.opening = None;
                self.reading.cancel();
            }
            return None;
        }
        match self.page.as_mut()? {
            Page::Gallery(gallery) => match gallery.show(context, desk.text)? {
                Answer::Back if self.exhibit.is_none() => return Some(Ask::Leave),
                Answer::Back => self.page = None,
                Answer::Done(Choice::Own(name)) => self.read_own(&name),
                Answer::Done(Choice::File) => return self.obey(Command::Open),
            },
            Page::Open(picker) => match picker.show(context, desk.text)? {
                Answer::Back => self.page = None,
                Answer::Done(path) => self.begin_opening(path),
            },
            Page::Save(picker) => match picker.show(context, desk.text)? {
                Answer::Back => self.page = None,
                Answer::Done(path) => self.saving = self.exhibit.as_ref().map(|it| Saving::start(it, path)),
            },
        }
        None
    }

    fn show_exhibit(&mut self, frame: &Frame, context: &egui::Context, desk: &Desk) -> Option<Ask> {
        let (exhibit, options) = (self.exhibit.as_mut()?, &mut self.studio.options);
        let mut given = Vec::from_iter((wants_back(context) && !self.had_keyboard).then_some(Command::Leave));
        for event in frame.input.events() {
            match *event {
                InputEvent::Key { key: Key::KeyO, modifiers, .. } if modifiers.control => given.push(Command::Open),
                InputEvent::Key { key: Key::KeyS, modifiers, .. } if modifiers.control => given.push(Command::Save),
                InputEvent::Key { key: Key::Home, .. } => given.push(Command::Frame),
                InputEvent::Key { key: Key::Space, .. } if !self.had_keyboard => options.is_playing ^= true,
                InputEvent::Key { key: key @ (Key::Comma | Key::Period), .. } => {
                    options.is_playing = false;
                    exhibit.advance(if key == Key::Comma { -STEP_SECONDS } else { STEP_SECONDS });
                }
                _ => {}
            }
        }
        if options.is_playing {
            exhibit.advance(frame.elapsed * options.speed);
        }
        self.hands.follow(frame, &mut exhibit.stance, options.has_grass);
        panels::file(context, desk.text, exhibit, &mut given);
        panels::showing(context, desk.text, exhibit, options, &mut given);
        if !exhibit.model.clips.is_empty() {
            reel::show(context, desk.text, exhibit, options);
        }
        given.into_iter().find_map(|command| self.obey(command))
    }

    fn obey(&mut self, command: Command) -> Option<Ask> {
        self.hands.let_go();
        match (command, &mut self.exhibit) {
            (Command::Leave, _) => return Some(Ask::Leave),
            (Command::Settings, _) => return Some(Ask::Settings),
            (Command::Gallery, _) => self.page = Some(Page::Gallery(Gallery::new())),
            (Command::Open, _) => {
                self.page = Some(Page::Open(Picker::to_open("viewer-open-title", &self.folder, SUFFIXES)))
            }
            (_, None) => {}
            (Command::Save, Some(exhibit)) => {
                let name = saving::offered_name(&exhibit.name);
                self.page = Some(Page::Save(Picker::to_save("viewer-save-title", &self.folder, &name, &[".glb"])));
            }
            (Command::AsPlayed, Some(exhibit)) => {
                (self.studio.options.has_grass, exhibit.cut.level) = (true, None);
                self.hands.look_as_a_player();
            }
            (Command::Frame | Command::Fit | Command::Reset, Some(exhibit)) => {
                match command {
                    Command::Fit => exhibit.fit(),
                    Command::Reset => exhibit.stance = Stance::AS_MADE,
                    _ => {}
                }
                self.hands.frame_model(exhibit, self.studio.options.has_soldier);
            }
        }
        None
    }
}

impl Tool for Viewer {
    fn frame(&mut self, frame: &mut Frame, context: &egui::Context, desk: &mut Desk) -> Option<Ask> {
        self.finish_saving(frame, desk);
        if self.saving.is_none() {
            self.follow_files(frame, context, desk);
        }
        if self.exhibit.is_none() && self.page.is_none() {
            self.obey(Command::Gallery);
        }
        let is_on_page = self.page.is_some() || self.opening.is_some();
        let ask = if is_on_page { self.show_page(context, desk) } else { self.show_exhibit(frame, context, desk) };
        self.studio.draw(frame, &self.hands.camera, self.exhibit.as_ref());
        if !is_on_page {
            reel::caption(context, desk.text, &self.studio, &self.hands.camera);
        }
        self.had_keyboard = has_keyboard(context);
        ask
    }

    fn scene(&self) -> Option<&Scene> {
        Some(&self.studio.scene)
    }

    fn may_close(&mut self) -> bool {
        // Someone who closes it again while it saves means it.
        self.saving.as_mut().is_none_or(|saving| std::mem::replace(&mut saving.then_quit, true))
    }
}
