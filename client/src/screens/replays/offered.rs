//! A server's finished matches, to download and watch.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use independencia_engine::egui::{self, Sense, Ui, vec2};
use independencia_link::{Download, FetchError, Link, Pending};
use independencia_protocol::replay::{FOLDER, ReplayId, Summary};

use super::{Ending, LIST_HEIGHT, WIDTH, foot, nothing, row};
use crate::screens::Answer;
use crate::text::Text;
use crate::ui::theme::WAX;
use crate::ui::widgets::{aside, gauge, page, scroll};

/// A match comes onto the list some while after its end.
const LIST_EVERY: Duration = Duration::from_secs(3);

pub struct Offered {
    folder: PathBuf,
    /// The match that the player has just played, which is fetched and shown as soon as it is offered.
    awaited: Option<Ending>,
    list: Option<Vec<(ReplayId, Summary)>>,
    listing: Option<Pending<Vec<(ReplayId, Summary)>>>,
    listed: Option<Instant>,
    download: Option<(ReplayId, Download)>,
    kept: BTreeMap<u64, PathBuf>,
    failure: Option<FetchError>,
}

impl Offered {
    pub fn new(data: &Path, awaited: Option<Ending>) -> Self {
        let (folder, kept) = (data.join(FOLDER), BTreeMap::new());
        Self { folder, awaited, list: None, listing: None, listed: None, download: None, kept, failure: None }
    }

    fn fetch(&mut self, id: ReplayId, link: &Link) {
        (self.download, self.failure) = (Some((id, link.download_replay(id, &self.folder))), None);
    }

    /// Returns the awaited replay once it has come.
    fn poll(&mut self, link: &Link, now: Instant) -> Option<PathBuf> {
        if let Some(answer) = self.listing.as_mut().and_then(Pending::poll) {
            (self.listing, self.listed) = (None, Some(now));
            match answer {
                Ok(list) if self.list.is_none() => (self.list, self.failure) = (Some(list), None),
                Ok(list) => self.list = Some(list),
                Err(error) => self.failure = Some(error).filter(|_| self.list.is_none()).or(self.failure.take()),
            }
        } else if self.listing.is_none() && self.listed.is_none_or(|listed| now - listed >= LIST_EVERY) {
            self.listing = Some(link.list_replays());
        }
        let awaited = self.list.iter().flatten().find(|(_, summary)| Some(Ending::of(summary)) == self.awaited);
        if let Some(id) = awaited.map(|&(id, _)| id).filter(|_| self.download.is_none()) {
            self.fetch(id, link);
        }
        let (id, download) = self.download.as_mut()?;
        let (id, answer) = (*id, download.file.poll()?);
        let was_awaited = self.awaited.take().is_some();
        self.download = None;
        let path = answer.map_err(|error| self.failure = Some(error)).ok()?;
        self.kept.insert(id.0, path.clone());
        was_awaited.then_some(path)
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        text: &Text,
        (link, now): (&Link, Instant),
        hides_spoilers: &mut bool,
    ) -> Option<Answer<PathBuf>> {
        let mut played = self.poll(link, now);
        page(context, "offered", &text.get("replays-offered"), WIDTH, |ui| {
            let note = text.get(if self.awaited.is_some() { "replays-awaited" } else { "replays-offered-about" });
            ui.vertical_centered(|ui| ui.label(aside(note)));
            let mut clicked = None;
            scroll(ui, "offered", LIST_HEIGHT - 26.0, |ui| {
                ui.spacing_mut().item_spacing.y = 5.0;
                for (id, summary) in self.list.iter().flatten() {
                    let buttons = |ui: &mut Ui| clicked = clicked.or(self.button(ui, text, *id).then_some(*id));
                    row::show(ui, text, summary, *hides_spoilers, buttons);
                }
                if self.list.as_ref().is_none_or(Vec::is_empty) {
                    nothing(ui, text.get(if self.list.is_some() { "replays-none-offered" } else { "replays-asking" }));
                }
            });
            if let Some(id) = clicked {
                self.awaited = None;
                played = self.kept.get(&id.0).cloned();
                if self.download.take_if(|download| download.0 == id).is_none() && played.is_none() {
                    self.fetch(id, link);
                }
            }
            let failure = self.failure.as_ref().map(|error| text.fetch_error(error));
            let back = foot(ui, text, failure.as_deref(), hides_spoilers);
            played.map(Answer::Done).or(back.then_some(Answer::Back))
        })
    }

    /// It downloads, gives up or plays. Says whether it was clicked.
    fn button(&self, ui: &mut Ui, text: &Text, id: ReplayId) -> bool {
        let Some((_, download)) = self.download.as_ref().filter(|download| download.0 == id) else {
            let is_kept = self.kept.contains_key(&id.0);
            let button = egui::Button::new(text.get(if is_kept { "replays-play" } else { "replays-download" }));
            return ui.add_enabled(is_kept || self.download.is_none(), button).clicked();
        };
        let (is_clicked, (received, total)) = (ui.button(text.get("menu-cancel")).clicked(), download.progress());
        let (bar, _) = ui.allocate_exact_size(vec2(110.0, 14.0), Sense::hover());
        gauge(ui.painter(), bar, received as f32 / total.max(1) as f32, WAX);
        is_clicked
    }
}
