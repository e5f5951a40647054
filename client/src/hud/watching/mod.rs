//! A spectator's controls: the console along the foot of the screen, and the panels' buttons in the top bar.

pub mod panel;
mod timeline;

use independencia_engine::Program;
use independencia_engine::egui::{self, Align2, Rect, Response, Ui, Vec2, pos2, vec2};
use independencia_world::Side;

use super::frame::{self, Timber, recess};
use super::parts::{Face, fitted, heading, tile, touch};
use super::{Table, map_panels, standing};
use crate::play::bindings::{Command, SECTIONS};
use crate::text::{Language, Text};
use crate::ui::emblems::{Icon, paint_shield};
use crate::ui::theme::{self, PALE};
use crate::watch::Watch;
use crate::watch::cameras::Vantage;
use crate::watch::commands::Watching;
use crate::watch::measure::Measure;

pub const HEIGHT: f32 = 88.0;
const BUTTON: f32 = 32.0;
const GAP: f32 = 2.0;
/// Between one group of buttons and the next.
const SPACE: f32 = 12.0;
const CAMERA_WIDTH: f32 = 60.0;

const CAMERAS: [(Vantage, &str); 7] = [
    (Vantage::Overhead, "camera-overhead"),
    (Vantage::Program(Program::Free), "camera-free"),
    (Vantage::Program(Program::Chase), "camera-chase"),
    (Vantage::Program(Program::Orbit), "camera-orbit"),
    (Vantage::Program(Program::Post), "camera-post"),
    (Vantage::Program(Program::Eyes), "camera-eyes"),
    (Vantage::Director, "camera-director"),
];

#[derive(Clone, Copy)]
enum Sign {
    Icon(Icon),
    Shield(Side),
    /// By the key of its text.
    Words(&'static str),
}

/// Lays buttons from left to right, and keeps the command of the one that is clicked.
struct Row<'a> {
    ui: &'a Ui,
    text: &'a Text,
    room: Rect,
    clicked: Option<Command>,
}

/// All of the foot of the screen but the minimap.
pub fn console(context: &egui::Context) -> Rect {
    let screen = context.content_rect();
    Rect::from_min_max(pos2(map_panels::SPECTATORS_WIDTH, screen.bottom() - HEIGHT), screen.max)
}

fn lit(is_on: bool) -> Face {
    if is_on { Face::On } else { Face::Ready }
}

impl Row<'_> {
    fn take(&mut self, width: f32) -> Rect {
        let rect = self.room.with_max_x(self.room.left() + width);
        self.room.min.x += width + GAP;
        rect
    }

    fn button(&mut self, width: f32, command: Command, sign: Sign, face: Face) {
        let rect = self.take(width);
        let (response, painter) = (touch(self.ui, rect, format!("{command:?}")), self.ui.painter());
        let (ink, centre) = (tile(painter, &response, face), rect.center() - vec2(0.0, 1.0));
        let picture = Rect::from_center_size(centre, Vec2::splat((rect.height() - 4.0).min(21.0)));
        match sign {
            Sign::Icon(icon) => {
                icon.paint(painter, picture, ink.gamma_multiply(if face == Face::Off { 0.5 } else { 1.0 }))
            }
            Sign::Shield(side) => paint_shield(painter, picture.expand(1.0), side),
            Sign::Words(key) => {
                let place = (centre, Align2::CENTER_CENTER);
                fitted(painter, place, &self.text.get(key), theme::bold(15.0), ink, width - 7.0);
            }
        }
        if self.explain(response, command).clicked() {
            self.clicked = Some(command);
        }
    }

    fn watching(&mut self, width: f32, command: Watching, sign: Sign, is_on: bool) {
        self.button(width, Command::Watch(command), sign, lit(is_on));
    }

    fn glyph(&mut self, command: Command, name: &'static str) {
        self.button(BUTTON, command, Sign::Icon(Icon(name)), Face::Ready);
    }

    /// With its line on the page of keys.
    fn explain(&self, response: Response, command: Command) -> Response {
        response.on_hover_ui(|ui| {
            let action = SECTIONS.iter().flat_map(|section| section.actions).find(|action| action.0 == command);
            let name = action.map(|action| self.text.get(&format!("action-{}", action.1.replace('_', "-"))));
            heading(ui, &name.unwrap_or_default(), &self.text.key(command));
        })
    }

    fn time(&mut self, watch: &Watch) {
        let (playback, key) = (&watch.playback, Command::Watch);
        self.glyph(key(Watching::NextMark(false)), "glyphs/left");
        self.glyph(key(Watching::Step(-1)), "glyphs/step-back");
        let stands = playback.is_paused() || watch.is_at_the_end();
        let sign = Sign::Icon(Icon(if stands { "glyphs/play" } else { "glyphs/pause" }));
        self.watching(44.0, Watching::Play, sign, stands);
        self.glyph(key(Watching::Step(1)), "glyphs/step");
        self.glyph(key(Watching::NextMark(true)), "glyphs/right");
        self.take(SPACE - GAP);
        self.glyph(Command::ChangeSpeed(-1), "glyphs/slower");
        let (well, painter, speed) = (self.take(48.0), self.ui.painter(), format!("{}×", playback.speed()));
        let speed = if self.text.language == Language::Es { speed.replace('.', ",") } else { speed };
        recess(painter, well);
        fitted(painter, (well.center(), Align2::CENTER_CENTER), &speed, theme::bold(18.0), PALE, well.width() - 6.0);
        self.glyph(Command::ChangeSpeed(1), "glyphs/faster");
    }

    /// They keep to the right, with the room that is left over shared out before them.
    fn views(&mut self, watch: &Watch) {
        let (vantage, cameras) = (watch.cameras.vantage(), CAMERAS.len() as f32 * (CAMERA_WIDTH + GAP));
        let spare = (self.room.width() - cameras - 112.0 - 56.0) / 2.0 - 2.0 * GAP;
        self.take(spare);
        self.watching(44.0, Watching::Eyes(None), Sign::Words("watch-all"), watch.eyes.is_none());
        for side in Side::ALL {
            self.watching(BUTTON, Watching::Eyes(Some(side)), Sign::Shield(side), watch.eyes == Some(side));
        }
        let face =
            if watch.players().next().is_none() { Face::Off } else { lit(matches!(vantage, Vantage::Player(_))) };
        self.button(56.0, Command::Watch(Watching::NextPlayer), Sign::Words("watch-follow"), face);
        self.take(spare);
        for (camera, name) in CAMERAS {
            self.watching(CAMERA_WIDTH, Watching::Vantage(camera), Sign::Words(name), camera == vantage);
        }
    }

    fn panels(&mut self, watch: &Watch) {
        for measure in Measure::ALL {
            let counts = measure.counts_in(watch.playback.setup().scenario.mode);
            let face = if counts { lit(watch.shows_board && watch.measure == Some(measure)) } else { Face::Off };
            self.button(30.0, Command::Watch(Watching::Panel(measure)), Sign::Icon(measure.look().0), face);
        }
        self.take(4.0);
        self.watching(BUTTON, Watching::Board, Sign::Icon(Icon("glyphs/graph")), watch.shows_board);
        self.watching(BUTTON, Watching::LargeText, Sign::Words("watch-large"), watch.is_large);
        self.glyph(Command::Watch(Watching::CleanFeed), "glyphs/camera");
    }
}

/// Call it before the minimap's block is painted, which stands in front of its end.
pub fn show_console(context: &egui::Context, table: &mut Table, timber: &Timber) {
    let (block, text, Some(watch)) = (console(context), table.text, table.watch.as_deref_mut()) else { return };
    timber.block(block.with_min_x(block.left() - 20.0));
    let clicked = frame::panel(context, "console", block, |ui| {
        let room = Rect::from_min_max(block.min + vec2(8.0, 51.0), block.max - vec2(8.0, 5.0));
        let mut row = Row { ui, text, room, clicked: None };
        row.time(watch);
        row.take(SPACE - GAP);
        row.watching(76.0, Watching::Spoilers, Sign::Words("watch-spoilers"), !watch.hides_spoilers);
        row.views(watch);
        row.room = Rect::from_min_max(block.min + vec2(8.0, 7.0), pos2(room.right(), room.top() - 4.0));
        timeline::show(&mut row, watch);
        row.clicked
    });
    clicked.into_iter().for_each(|command| table.command(command));
}

pub fn show_panel_buttons(ui: &Ui, table: &mut Table) {
    let Some(watch) = table.watch.as_deref() else { return };
    let end = (ui.ctx().content_rect().width() - standing::SIZE.x) / 2.0;
    let room = Rect::from_min_max(pos2(10.0, 1.0), pos2(end, 26.0));
    let mut row = Row { ui, text: table.text, room, clicked: None };
    row.panels(watch);
    row.clicked.into_iter().for_each(|command| table.command(command));
}
