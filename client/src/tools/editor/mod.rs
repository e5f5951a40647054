//! The map editor. `independencia-editing` makes the changes, and this is its interface.

mod chart;
mod commands;
mod errands;
mod hand;
mod keeper;
mod kit;
mod marks;
mod overlay;
mod pages;
mod panels;
mod project;
#[cfg(test)]
mod tests;
mod workbench;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use independencia_editing::{Locker, Orphan};
use independencia_engine::glam::Vec2;
use independencia_engine::{Frame, InputEvent, Scene, egui};
use independencia_protocol::stored;
use independencia_server::catalogue::load_rules;
use independencia_world::Rules;

use self::commands::Command;
use self::errands::{Errand, Next};
use self::pages::Page;
use self::pages::trial::Trial;
use self::workbench::Workbench;
use super::picker::Picker;
use super::{Ask, Desk, Tool};
use crate::own_maps;
use crate::ui::attention::paint_curtain;

pub struct Editor {
    data: PathBuf,
    /// Where the last file was opened or saved.
    folder: PathBuf,
    rules: Arc<Rules>,
    bench: Option<Workbench>,
    /// While there is either of these, the map is left alone.
    page: Option<Page>,
    errand: Option<Errand>,
    /// Unsaved work of editors that are gone, still to be offered.
    orphans: Vec<anyhow::Result<Orphan>>,
    /// To be done as soon as nothing else is being asked or done.
    next: Option<Next>,
    trial: Trial,
}

impl Editor {
    pub fn open(file: Option<&Path>, data: &Path) -> anyhow::Result<Self> {
        let folder = own_maps::folder(data);
        // A failure shows when something is saved there.
        let _ = std::fs::create_dir_all(&folder);
        stored::clear_drafts(&folder, stored::STALE_DRAFT_AGE);
        Ok(Self {
            data: data.to_owned(),
            folder,
            rules: Arc::new(load_rules(None)?),
            bench: None,
            page: None,
            errand: None,
            next: file.map(errands::read_now).transpose()?,
            orphans: Locker::orphans(data),
            trial: Trial::default(),
        })
    }

    fn obey(&mut self, command: Command, desk: &mut Desk) -> Option<Ask> {
        let bench = self.bench.as_mut()?;
        match command {
            _ if bench.hand.is_busy() => bench.obey(command),
            Command::New => self.next = Some(Next::New),
            Command::Open => self.next = Some(Next::Open),
            Command::Import => self.next = Some(Next::Import),
            Command::Leave => self.next = Some(Next::Leave),
            Command::Save => self.save(None),
            Command::SaveAs => self.page = Some(Page::SaveAs(self.save_picker(), None)),
            Command::Facts => self.page = Some(Page::Facts),
            Command::Script => self.page = Some(Page::Mission),
            Command::Help => self.page = Some(Page::Help),
            Command::PlayAs => self.page = Some(Page::Trial),
            Command::Play => self.play(),
            Command::NextFault => self.visit_fault(None, desk),
            Command::Settings => return Some(Ask::Settings),
            _ => bench.obey(command),
        }
        None
    }

    /// The one at that place in the list, or else the next.
    fn visit_fault(&mut self, index: Option<usize>, desk: &mut Desk) {
        let Some(bench) = &mut self.bench else { return };
        let flaws = bench.project.verdict().map_or(&[][..], |verdict| &verdict.flaws);
        let index = index.unwrap_or(bench.faults_visited) % flaws.len().max(1);
        bench.faults_visited = index + 1;
        match flaws.get(index).map(|flaw| flaw.place) {
            Some(Some(place)) => bench.camera.glide_to(place),
            Some(None) => self.page = Some(Page::Mission),
            None => desk.notices.add(desk.text.get(if bench.project.is_checked() {
                "editor-playable"
            } else {
                "editor-checking"
            })),
        }
    }

    fn save_picker(&self) -> Picker {
        let project = self.bench.as_ref().map(|bench| &bench.project);
        let name = match project.and_then(|project| project.document.path.as_ref()) {
            Some(path) => own_maps::name_of(path).to_owned(),
            None => errands::file_name_for(project.map_or("", |project| &project.draft.map().name)),
        };
        Picker::to_save("editor-do-save-as", &self.folder, &name, &[own_maps::SUFFIX])
    }

    fn is_free(&self) -> bool {
        self.page.is_none() && self.errand.is_none()
    }

    fn work(&mut self, frame: &Frame, context: &egui::Context, desk: &mut Desk) -> Option<Ask> {
        let (was_free, mut ask) = (self.is_free(), None);
        let bench = self.bench.as_mut()?;
        bench.camera.options = desk.settings.camera;
        let wishes = panels::show(context, bench, desk.text, frame, was_free);
        wishes.fault.inspect(|&index| self.visit_fault(Some(index), desk));
        for command in wishes.commands {
            ask = ask.or(self.obey(command, desk));
        }
        for &event in frame.input.events().iter().filter(|_| was_free) {
            match event {
                InputEvent::Key { .. } | InputEvent::Press { .. } if !self.is_free() || self.next.is_some() => {}
                InputEvent::Key { key, modifiers, .. } => {
                    ask = ask.or(Command::of(key, modifiers, frame.input).and_then(|command| self.obey(command, desk)));
                }
                _ => {
                    // A field gives up the keyboard at a click elsewhere, but not at a drag.
                    if matches!(event, InputEvent::Press { .. }) {
                        context.memory_mut(egui::Memory::stop_text_input);
                    }
                    self.bench.as_mut()?.take_event(event, frame.screen, desk);
                }
            }
        }
        let bench = self.bench.as_mut()?;
        let is_on_panel = |at: &Vec2| {
            context.layer_id_at(egui::pos2(at.x, at.y)).is_some_and(|layer| layer.order != egui::Order::Background)
        };
        let pointer = frame.input.pointer().filter(|at| was_free && (bench.hand.is_busy() || !is_on_panel(at)));
        match was_free {
            true => bench.hold(frame, pointer),
            false => bench.hand = Default::default(),
        }
        // A slider's drag, or the typing in a field, is undone whole.
        if !bench.hand.is_busy() && !context.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            bench.project.draft.commit();
        }
        bench.follow();
        panels::water::preview(context, &mut bench.diorama.scene);
        let hovered =
            pointer.filter(|_| bench.kit.brush().is_none()).and_then(|at| bench.thing_under(at, frame.screen));
        bench.draw(frame, context, desk.text, hovered.as_ref());
        if let Err(error) = bench.project.mind(frame.now, bench.hand.is_busy()) {
            errands::tell_not_kept(desk, &error);
        }
        ask
    }
}

impl Tool for Editor {
    fn frame(&mut self, frame: &mut Frame, context: &egui::Context, desk: &mut Desk) -> Option<Ask> {
        let dropped = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(file) = dropped.filter(|_| self.page.as_ref().is_none_or(Page::gives_way)) {
            (self.page, self.next) = (None, Some(Next::Read(file)));
        }
        if self.bench.is_none() {
            paint_curtain(context, 1.0);
        }
        // The key that opens a page must not also act on it, so the page comes a frame later.
        let had_page = self.page.is_some();
        // A page or a field takes the keys from the map, but saving still works.
        let hears_saving = self.page.as_ref().map_or(context.text_edit_focused(), Page::lets_save);
        let ask = self.work(frame, context, desk);
        let ask = ask.or(had_page.then(|| self.show_page(frame, context, desk)).flatten());
        let saving = Command::of_saving(context).filter(|_| hears_saving && self.errand.is_none());
        let ask = ask.or(saving.and_then(|command| self.obey(command, desk)));
        let ask = ask.or(self.follow_errand(frame, context, desk));
        self.bench.iter_mut().filter(|_| ask.is_some()).for_each(|bench| bench.project.keep_now());
        if ask.is_some() || !self.is_free() {
            return ask;
        }
        match (!self.orphans.is_empty()).then(|| self.orphans.remove(0)) {
            Some(Ok(orphan)) => self.page = Some(Page::Recover(orphan.into())),
            Some(Err(error)) => {
                desk.notices.add(desk.text.with("failed-store", &[("cause", format!("{error:#}").into())]))
            }
            None => {
                return self
                    .next
                    .take()
                    .or(self.bench.is_none().then_some(Next::New))
                    .and_then(|it| self.ask_before(it, frame, desk));
            }
        }
        None
    }

    fn scene(&self) -> Option<&Scene> {
        self.bench.as_ref().map(|bench| &bench.diorama.scene)
    }

    fn may_close(&mut self) -> bool {
        // Someone who closes it again while they are being asked means it. Their work is offered next time.
        let is_asking = matches!(self.page, Some(Page::Unsaved(Next::Quit)));
        let may_close =
            is_asking || (self.errand.is_none() && !self.bench.as_ref().is_some_and(|it| it.project.is_unsaved()));
        if !may_close {
            (self.page, self.next) = (None, Some(Next::Quit));
            self.orphans.clear();
        }
        may_close
    }
}
