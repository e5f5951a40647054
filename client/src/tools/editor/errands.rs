//! Opening, saving and trying a map, each on a thread of its own, and what must be asked first.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use independencia_editing::{Document, Locker, SaveError};
use independencia_engine::Frame;
use independencia_engine::egui::{self, ColorImage};
use independencia_server::catalogue::{built_in, read_text};
use independencia_world::{Map, Rules};
use tempfile::TempDir;

use super::kit::Kit;
use super::pages::Page;
use super::pages::import::{self, Import};
use super::pages::new_map::NewMap;
use super::project::{Flaw, Project, Verdict};
use super::workbench::Workbench;
use super::{Editor, chart};
use crate::battlefield::Diorama;
use crate::own_maps;
use crate::solo::Solo;
use crate::tools::job::Job;
use crate::tools::picker::Picker;
use crate::tools::{Ask, Desk};
use crate::ui::widgets::page;

/// An errand that is over sooner than this is not announced.
const UNNOTICED: Duration = Duration::from_millis(250);
/// A trial's match is named for this file.
const TRIAL_FILE: &str = "prueba.map.toml";
/// A server takes a name of up to 32 letters.
const MAX_FILE_NAME_CHARS: usize = 28;

/// What would put the open map away.
pub enum Next {
    New,
    Open,
    Import,
    Read(PathBuf),
    Take(Box<(Document, Map)>),
    Leave,
    Quit,
}

pub struct Errand {
    /// The key of what it says while it lasts.
    words: &'static str,
    since: Instant,
    job: Job<Result<Outcome>>,
    then: Option<Next>,
}

enum Outcome {
    /// With the reason, if its unsaved work cannot be kept.
    Opened(Box<(Project, Diorama, ColorImage)>, Option<anyhow::Error>),
    /// With the draft's version that was written.
    Saved(Document, u64),
    ChangedOnDisk(PathBuf),
    Playable(Solo, TempDir),
    Unplayable(Flaw),
}

fn is_map(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn read(file: &Path) -> Result<(Document, Map)> {
    Document::read(&read_text(file)?, Some(file)).with_context(|| file.display().to_string())
}

/// For a file on the command line, whose faults belong in the terminal.
pub fn read_now(file: &Path) -> Result<Next> {
    Ok(match built_in().find(|(name, _)| file.as_os_str().eq_ignore_ascii_case(name)) {
        Some((_, text)) => Next::Take(Document::read(text, None)?.into()),
        None if is_map(file) => Next::Take(read(file)?.into()),
        None => {
            Next::Read(std::fs::metadata(file).map(|_| file.to_owned()).with_context(|| file.display().to_string())?)
        }
    })
}

/// One under which a server can offer the map beside the built-in ones.
pub fn file_name_for(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").to_lowercase().chars().take(MAX_FILE_NAME_CHARS).collect();
    if built_in().any(|(taken, _)| *taken == name) { name + "-2" } else { name }
}

pub fn tell_not_kept(desk: &mut Desk, error: &anyhow::Error) {
    desk.notices.add(desk.text.with("editor-not-kept", &[("cause", format!("{error:#}").into())]));
}

impl Editor {
    fn start(
        &mut self,
        words: &'static str,
        then: Option<Next>,
        work: impl FnOnce() -> Result<Outcome> + Send + 'static,
    ) {
        self.errand = Some(Errand { words, since: Instant::now(), job: Job::start(work), then });
    }

    pub(super) fn ask_before(&mut self, next: Next, frame: &mut Frame, desk: &Desk) -> Option<Ask> {
        if self.bench.as_ref().is_some_and(|bench| bench.project.is_unsaved()) {
            self.page = Some(Page::Unsaved(next));
            return None;
        }
        self.go_on(next, frame, desk)
    }

    /// Unsaved changes are given up only when another map has really taken their place, or the editor is left.
    pub(super) fn go_on(&mut self, next: Next, frame: &mut Frame, desk: &Desk) -> Option<Ask> {
        match next {
            Next::New => self.page = Some(Page::New(NewMap::new(desk.text))),
            Next::Open => {
                self.page = Some(Page::Pick(Picker::to_open("editor-do-open", &self.folder, &[own_maps::SUFFIX])))
            }
            Next::Import => {
                self.page = Some(Page::Pick(Picker::to_open("editor-do-import", &self.folder, import::SUFFIXES)))
            }
            Next::Read(file) if is_map(&file) => self.take_up(None, move || read(&file)),
            Next::Read(file) => self.page = Some(Page::Import(Import::new(file).into())),
            Next::Take(read) => self.take_up(None, move || Ok(*read)),
            Next::Leave | Next::Quit => {
                self.bench.iter_mut().for_each(|bench| bench.project.let_go());
                frame.window.quit |= matches!(next, Next::Quit);
                return Some(Ask::Leave);
            }
        }
        None
    }

    /// A map that comes with a locker is recovered work.
    pub(super) fn take_up(
        &mut self,
        locker: Option<Locker>,
        get: impl FnOnce() -> Result<(Document, Map)> + Send + 'static,
    ) {
        let (rules, data, is_recovered) = (self.rules.clone(), self.data.clone(), locker.is_some());
        self.start("loading-land", None, move || {
            let (document, map) = get()?;
            let diorama = Diorama::new(map.clone(), Rules::clone(&rules));
            let (locker, trouble) = match locker.map_or_else(|| Locker::new(&data), Ok) {
                Ok(locker) => (Some(locker), None),
                Err(error) => (None, Some(error)),
            };
            let project = Project::new(map, document, rules, locker, is_recovered);
            let picture = chart::picture(&project.draft, project.draft.whole());
            Ok(Outcome::Opened((project, diorama, picture).into(), trouble))
        });
    }

    pub(super) fn save(&mut self, then: Option<Next>) {
        match self.bench.as_ref().and_then(|bench| bench.project.document.path.clone()) {
            Some(path) => self.save_to(path, false, then),
            None => self.page = Some(Page::SaveAs(self.save_picker(), then)),
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf, may_overwrite: bool, then: Option<Next>) {
        let Some(Workbench { project, .. }) = &mut self.bench else { return };
        // What is typed from now on has another version.
        project.draft.commit();
        let (document, scenario, version) = (project.document.clone(), project.snapshot(), project.draft.version());
        self.start("editor-saving", then, move || match document.save(&scenario.map, &path, may_overwrite) {
            Ok(document) => Ok(Outcome::Saved(document, version)),
            Err(SaveError::ChangedOnDisk) => Ok(Outcome::ChangedOnDisk(path)),
            Err(SaveError::Failed(error)) => Err(error),
        });
    }

    pub(super) fn play(&mut self) {
        let Some(Workbench { project, .. }) = &mut self.bench else { return };
        let (scenario, trial) = (project.snapshot(), self.trial.clone());
        self.start("skirmish-preparing", None, move || {
            let (mut scenario, scratch) = (Arc::unwrap_or_clone(scenario), TempDir::with_prefix("independencia-")?);
            let file = scratch.path().join(TRIAL_FILE);
            let solo = trial.solo(file.display().to_string(), scenario.map.mission.is_some());
            scenario.map.mission.take_if(|_| matches!(solo, Solo::Skirmish(_)));
            if let Some(flaw) = Verdict::of(&scenario).flaws.into_iter().next() {
                return Ok(Outcome::Unplayable(flaw));
            }
            std::fs::write(&file, scenario.map.to_toml()).with_context(|| file.display().to_string())?;
            Ok(Outcome::Playable(solo, scratch))
        });
    }

    pub(super) fn follow_errand(&mut self, frame: &Frame, context: &egui::Context, desk: &mut Desk) -> Option<Ask> {
        let Some(Errand { job, then, .. }) = self.errand.take_if(|errand| errand.job.is_done()) else {
            let errand =
                self.errand.as_ref().filter(|errand| self.page.is_none() && errand.since.elapsed() > UNNOTICED)?;
            let words = desk.text.get(errand.words);
            page(context, "errand", &desk.text.get("tools-editor"), 440.0, |ui| {
                ui.vertical_centered(|ui| ui.label(words))
            });
            return None;
        };
        match job.finish() {
            Ok(Outcome::Opened(opened, trouble)) => {
                trouble.inspect(|error| tell_not_kept(desk, error));
                let (project, diorama, picture) = *opened;
                let kit = self.bench.take().map(|mut old| {
                    old.project.let_go();
                    old.kit
                });
                tracing::debug!(name = project.draft.map().name, version = project.draft.version(), "map opened");
                self.note_folder(&project.document);
                let kit = kit.unwrap_or_else(|| Kit::new(&self.rules));
                let bench = self.bench.insert(Workbench::new(project, diorama, picture, kit, context));
                bench.diorama.draw(bench.camera.lens(frame.screen), frame.detail, 0.0, None);
            }
            Ok(Outcome::Saved(document, version)) => {
                let (path, backup) = (document.path.clone().unwrap_or_default(), document.backup.clone());
                self.note_folder(&document);
                self.bench.as_mut()?.project.note_saved(document, version);
                tracing::debug!(?path, "map saved");
                let mut tell = |key: &str, file: &Path| {
                    let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
                    desk.notices.add(desk.text.with(key, &[("name", name.into())]));
                };
                let is_listed = path.parent() == std::path::absolute(own_maps::folder(&self.data)).ok().as_deref();
                tell(if is_listed { "editor-saved-listed" } else { "editor-saved" }, &path);
                backup.inspect(|backup| tell("editor-backed-up", backup));
                self.next = self.next.take().or(then);
            }
            Ok(Outcome::ChangedOnDisk(path)) => self.page = Some(Page::Overwrite(path, then)),
            // The window has been closed meanwhile, or a file dropped on it.
            Ok(Outcome::Playable(..)) if self.next.is_some() => {}
            Ok(Outcome::Playable(solo, scratch)) => return Some(Ask::Play(solo, scratch)),
            Ok(Outcome::Unplayable(flaw)) => {
                desk.notices.add(flaw.words(desk.text));
                match flaw.place {
                    Some(place) => self.bench.as_mut()?.camera.glide_to(place),
                    None => self.page = Some(Page::Mission),
                }
            }
            Err(error) => self.page = Some(Page::Failure(format!("{error:#}"))),
        }
        None
    }

    fn note_folder(&mut self, document: &Document) {
        self.folder = document.path.as_deref().and_then(Path::parent).unwrap_or(&self.folder).to_owned();
    }
}
