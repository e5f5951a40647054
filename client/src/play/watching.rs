//! Where a spectator's frame differs from a player's.

use independencia_engine::glam::{Vec3Swizzles, vec3};
use independencia_engine::{Frame, InputEvent, Modifiers, PadButton, egui};
use independencia_protocol::ChatScope;

use super::Play;
use super::alerts::Alerts;
use super::bindings::Command;
use super::controls::Wish;
use super::wishes::Outside;
use crate::battlefield::{Battlefield, Figure};
use crate::session::Session;
use crate::settings::Settings;
use crate::ui::notices::Notices;
use crate::watch::cameras::{Push, Vantage};
use crate::watch::commands::Watching;
use crate::watch::{Watch, pad};

impl Play {
    pub fn watching(watch: Watch, field: &mut Battlefield, context: &egui::Context) -> Self {
        let play = Self::new(watch.playback.setup().clone(), field, context);
        Self { watch: Some(watch), ..play }
    }

    /// Whether nothing but the field is to be shown.
    pub fn is_clean(&self) -> bool {
        self.hud.is_hidden
    }

    /// Whether the rig follows the viewer's hands, as a player's does.
    pub(super) fn is_overhead(&self) -> bool {
        self.watch.as_ref().is_none_or(|watch| watch.cameras.vantage() == Vantage::Overhead)
    }

    pub(super) fn play_back(
        &mut self,
        seconds: f32,
        field: &mut Battlefield,
        session: Option<&Session>,
        notices: &mut Notices,
    ) {
        let Some(watch) = &mut self.watch else { return };
        // A replay waits for the menu, and a live match for its players' pause.
        let is_held = session.map_or(self.hud.is_in_menu(field), |it| it.pace().is_paused && watch.has_caught_up());
        if watch.advance(if is_held { 0.0 } else { seconds }, field) && self.followed.take().is_some() {
            (self.alerts, *notices) = (Alerts::default(), Notices::default());
            self.hud.forget_what_was_told();
        }
        self.hud.await_result(field);
    }

    pub(super) fn take_for_camera(&mut self, event: InputEvent, frame: &Frame) {
        match (self.is_overhead(), &mut self.watch) {
            (false, Some(watch)) => watch.cameras.take(event),
            _ => self.camera.take(event, frame.screen),
        }
    }

    /// Returns the command if it is one that players have too.
    pub(super) fn obey_as_spectator(&mut self, command: Command, outside: &mut Outside) -> Option<Command> {
        let Some(watch) = &mut self.watch else { return Some(command) };
        let screen = <[f32; 2]>::from(outside.context.content_rect().size()).into();
        let mut obey = |command| watch.obey(command, &mut self.camera, screen).map(|key| outside.text.get(key));
        match command {
            Command::Watch(Watching::CleanFeed) => self.hud.is_hidden ^= true,
            Command::Cancel if self.hud.is_hidden => self.hud.is_hidden = false,
            Command::Watch(command) => outside.notices.extend(obey(command)),
            Command::Pause => outside.notices.extend(obey(Watching::Play)),
            Command::ChangeSpeed(steps) => watch.change_speed(steps),
            Command::QuickSave => {}
            Command::ResetCamera => {
                watch.cameras.reset();
                return Some(command);
            }
            Command::Bookmark(_) | Command::FullScreen => return Some(command),
            // What is asked for must be seen.
            _ => {
                self.hud.is_hidden &= command.is_held();
                return Some(if let Command::Chat(_) = command { Command::Chat(ChatScope::All) } else { command });
            }
        }
        None
    }

    pub(super) fn take_spectators_pad(&mut self, frame: &Frame, field: &Battlefield) {
        let (pad, Some(watch)) = (&frame.input.pad, &mut self.watch) else { return };
        let mut wish = |command| self.controls.wishes.push(Wish::Command(command, Modifiers::default()));
        if self.hud.has_map_open() {
            if [PadButton::South, PadButton::East, PadButton::Select].into_iter().any(|it| pad.was_pressed(it)) {
                wish(Command::FullMap);
            }
            let lean = pad.left_stick() * pad.left_stick().length();
            return self.camera.slide(lean * field.land.size().max_element() * frame.elapsed / 2.0);
        }
        pad::commands(pad).for_each(wish);
        watch.cameras.push(pad::push(pad), frame.elapsed, &mut self.camera, frame.screen);
        if pad.was_pressed(pad::PICK) && !pad::is_shifted(pad) {
            let off_centre = |figure: &&Figure| figure.position.xz().distance_squared(self.camera.place()).to_bits();
            let nearest = field.troops.in_sight().min_by_key(off_centre).map(|figure| figure.unit.id);
            self.controls.selection.choose(nearest.filter(|_| self.controls.selection.chosen.count() == 0), false);
        }
    }

    /// The overhead camera hears its own keys, and only those that fly it come from here.
    pub(super) fn film(&mut self, frame: &Frame, field: &Battlefield, settings: &Settings) {
        let (is_overhead, is_absorbed) = (self.is_overhead(), !self.hud.has_page_open(field));
        let (mut push, Some(watch)) = (Push::default(), &mut self.watch) else { return };
        for command in settings.keys.held(frame.input).filter(|_| is_absorbed) {
            match command {
                Command::Watch(Watching::Fly(x, y, z)) => push.travel += vec3(x.into(), y.into(), z.into()),
                _ if is_overhead => {}
                Command::Pan(right, down) => push.travel += vec3(right.into(), 0.0, -f32::from(down)),
                Command::Turn(way) => push.turn.x += f32::from(way),
                Command::Zoom(way) => push.zoom += f32::from(way),
                _ => {}
            }
        }
        watch.cameras.push(push, frame.elapsed, &mut self.camera, frame.screen);
        watch.cameras.film(frame.elapsed, field, &watch.playback, &mut self.camera, &mut self.controls.selection);
    }
}
