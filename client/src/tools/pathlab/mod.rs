//! The path lab: plain A* beside the game's router, and a crowd that the real simulation moves.

mod chart;
mod chooser;
mod crowd;
mod film;
mod legend;
mod lens;
mod opening;
mod pane;
mod panel;
mod pointer;
mod results;
mod study;
mod telling;
#[cfg(test)]
mod tests;
mod timeline;
mod transport;

use std::path::{Path, PathBuf};

use independencia_engine::egui::{self, Align2, Rect, Ui, UiBuilder};
use independencia_engine::{Frame, InputEvent, Key, Scene};

use self::chooser::Chooser;
use self::crowd::Crowd;
use self::opening::Opened;
use self::panel::Wish;
use self::pointer::{Hand, Pointer};
use self::study::{Contender, Study};
use super::job::Lane;
use super::{Ask, Desk, Tool};
use crate::screens::{Answer, please_wait};
use crate::text::Text;
use crate::ui::attention::{has_keyboard, wants_back};
use crate::ui::paper;
use crate::ui::widgets::area;

const PANEL_WIDTH: f32 = 316.0;
const TRANSPORT_HEIGHT: f32 = 62.0;
const MARGIN: f32 = 12.0;

pub struct PathLab {
    study: Option<Study>,
    /// The map that is to replace it.
    opening: Lane<Opened>,
    chooser: Option<Chooser>,
    /// Where a file is first looked for.
    folder: PathBuf,
    pointer: Pointer,
    crowd: Crowd,
}

impl PathLab {
    pub fn open(file: Option<&Path>) -> anyhow::Result<Self> {
        let (pointer, crowd) = Default::default();
        let mut lab = Self { study: None, opening: Lane::new(), chooser: None, folder: ".".into(), pointer, crowd };
        lab.begin_opening(file.unwrap_or(Path::new(independencia_assets::DEFAULT_MAP)).into());
        // A file from the command line is read at once, so that its fault is told there and no window opens.
        if let Some(file) = file {
            lab.opening.ask(opening::read(file)?);
        }
        Ok(lab)
    }

    fn begin_opening(&mut self, file: PathBuf) {
        if let Some(folder) = file.parent().filter(|folder| folder.is_dir()) {
            self.folder = folder.into();
        }
        self.opening.ask(move || opening::read(&file)?());
    }

    fn finish_opening(&mut self, desk: &mut Desk) {
        let trouble = match self.opening.poll() {
            Some(Ok((study, trouble))) => {
                self.crowd.send(self.study.insert(study));
                self.chooser = None;
                trouble
            }
            Some(Err(error)) => Some(error),
            None => None,
        };
        desk.notices.extend(trouble.map(|error| not_opened(desk.text, &error)));
    }

    /// Returns the file that has just been chosen.
    fn show_page(&mut self, context: &egui::Context, text: &Text) -> Option<PathBuf> {
        if self.opening.is_busy() {
            if please_wait(context, text, &text.get("pathlab-preparing")) {
                self.opening.cancel();
            }
            return None;
        }
        match self.chooser.as_mut()?.show(context, text, &self.folder)? {
            Answer::Done(file) => return Some(file),
            Answer::Back => self.chooser = None,
        }
        None
    }

    fn lay_out(&mut self, ui: &mut Ui, text: &Text, has_page: bool) -> Option<Wish> {
        let screen = ui.ctx().content_rect();
        ui.expand_to_include_rect(screen);
        let (left, side) = screen.split_left_right_at_x(screen.right() - PANEL_WIDTH);
        let (upper, foot) = left.split_top_bottom_at_y(left.bottom() - TRANSPORT_HEIGHT);
        let (west, east) = upper.split_left_right_at_x(upper.center().x.round());
        let mut leaf = |rect: Rect, name: &str| {
            ui.painter().extend(paper::framed(ui.ctx(), rect));
            let builder = UiBuilder::new().id_salt(name).max_rect(rect.shrink(MARGIN));
            ui.new_child(if has_page { builder.disabled() } else { builder })
        };
        let [mut west, mut east, mut foot, mut side] =
            [(west, "west"), (east, "east"), (foot, "foot"), (side, "side")].map(|(rect, name)| leaf(rect, name));
        let study = self.study.as_mut()?;
        for (ui, contender) in [(&mut west, Contender::Plain), (&mut east, Contender::Router)] {
            pane::show(ui, text, contender, study, &mut self.pointer, &mut self.crowd);
        }
        transport::show(&mut foot, text, study);
        panel::show(&mut side, text, study, &mut self.pointer, &mut self.crowd)
    }

    fn obey_keys(&mut self, frame: &Frame, context: &egui::Context) {
        let Some(study) = self.study.as_mut().filter(|_| !has_keyboard(context)) else { return };
        // These repeat while they are held, which the engine's own keys do not.
        let turned =
            |back, on| context.input(|input| input.num_presses(on) as isize - input.num_presses(back) as isize);
        study.timeline.step_by(turned(egui::Key::ArrowLeft, egui::Key::ArrowRight));
        if study.turn_lines(turned(egui::Key::PageUp, egui::Key::PageDown)) {
            self.crowd.send(study);
        }
        for event in frame.input.events() {
            let InputEvent::Key { key, .. } = event else { continue };
            match key {
                Key::Space => study.timeline.play_or_pause(),
                Key::Home => study.timeline.step_by(isize::MIN),
                Key::End => study.timeline.step_by(isize::MAX),
                Key::KeyF => study.lens.show_all(),
                Key::KeyR => self.crowd.send(study),
                Key::Digit1 => self.pointer.hand = Hand::Goal,
                Key::Digit2 => self.pointer.hand = Hand::Start,
                Key::Digit3 => self.pointer.hand = Hand::Draw,
                Key::Digit4 => self.pointer.hand = Hand::Erase,
                _ => {}
            }
        }
    }
}

impl Tool for PathLab {
    fn frame(&mut self, frame: &mut Frame, context: &egui::Context, desk: &mut Desk) -> Option<Ask> {
        self.finish_opening(desk);
        let has_page = self.opening.is_busy() || self.chooser.is_some();
        if !has_page {
            self.obey_keys(frame, context);
        }
        if let Some(study) = &mut self.study {
            study.advance(frame.elapsed);
            self.crowd.advance(&mut study.lab, frame.elapsed);
        }
        let whole = area("path lab", Align2::LEFT_TOP, [0.0, 0.0]);
        let wish = whole.show(context, |ui| self.lay_out(ui, desk.text, has_page)).inner;
        let dropped = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(file) = self.show_page(context, desk.text).or(dropped) {
            self.begin_opening(file);
        }
        if wish == Some(Wish::OtherMap) {
            self.chooser = Some(Chooser::default());
        }
        let has_nothing = self.study.is_none() && !self.opening.is_busy();
        (wish == Some(Wish::Leave) || has_nothing || !has_page && wants_back(context)).then_some(Ask::Leave)
    }

    fn scene(&self) -> Option<&Scene> {
        None
    }
}

fn not_opened(text: &Text, error: &anyhow::Error) -> String {
    text.with("pathlab-not-opened", &[("cause", format!("{error:#}").into())])
}
