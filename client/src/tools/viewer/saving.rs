//! Saves the exhibit as a GLB, on another thread.

use std::path::{Path, PathBuf};

use anyhow::Result;
use independencia_engine::{Frame, Model, egui};

use super::exhibit::{Exhibit, Stance};
use super::{Viewer, files, name_of};
use crate::text::Text;
use crate::tools::Desk;
use crate::tools::job::Job;
use crate::ui::widgets::page;

/// As many textures as a notice has room to name. The panel lists them all.
const MAX_NAMED: usize = 5;

pub struct Saving {
    path: PathBuf,
    job: Job<Result<()>>,
    /// The window is to close once the file is written.
    pub then_quit: bool,
}

/// Never the original's own, since saving leaves out what the game does not draw.
pub fn offered_name(original: &str) -> String {
    let original = Path::new(original);
    let is_glb = original.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("glb"));
    format!("{}{}.glb", original.file_stem().unwrap_or_default().display(), if is_glb { "-copy" } else { "" })
}

impl Saving {
    pub fn start(exhibit: &Exhibit, path: PathBuf) -> Self {
        let (model, transform, file) = (exhibit.model.clone(), exhibit.stance.transform(), path.clone());
        let job = Job::start(move || {
            let mut model = Model::clone(&model);
            model.transform(transform);
            files::write_glb(&model, &file, true)
        });
        Self { path, job, then_quit: false }
    }

    pub fn show(&self, context: &egui::Context, text: &Text) {
        page(context, "saving", &text.get("viewer-save-title"), 440.0, |ui| {
            ui.vertical_centered(|ui| ui.label(text.with("viewer-saving", &[("name", name_of(&self.path).into())])));
        });
    }
}

impl Viewer {
    pub(super) fn finish_saving(&mut self, frame: &mut Frame, desk: &mut Desk) {
        let Some(Saving { path, job, then_quit }) = self.saving.take_if(|saving| saving.job.is_done()) else { return };
        if let Err(error) = job.finish() {
            return desk.notices.add(desk.text.with("viewer-unsaved", &[("cause", format!("{error:#}").into())]));
        }
        let Some(exhibit) = &mut self.exhibit else { return };
        // Its own file will be read again, and is now placed already.
        if exhibit.watch.as_ref().is_some_and(|watch| watch.path.canonicalize().ok() == path.canonicalize().ok()) {
            exhibit.stance = Stance::AS_MADE;
        }
        let unread = &exhibit.model.unread_pictures;
        let named = unread.iter().take(MAX_NAMED).map(|picture| picture.name.as_str());
        let textures = Vec::from_iter(named.chain(unread.get(MAX_NAMED).map(|_| "…"))).join(", ");
        let key = if unread.is_empty() { "viewer-saved" } else { "viewer-saved-without" };
        desk.notices.add(desk.text.with(key, &[("name", name_of(&path).into()), ("textures", textures.into())]));
        (self.folder, self.page) = (path.with_file_name("."), None);
        frame.window.quit |= then_quit;
    }
}
