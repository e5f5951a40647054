//! What the pointer or a pad's reticle is on, and what is shown because of it.

use independencia_engine::Frame;
use independencia_engine::egui::{self, CursorIcon};

use super::bindings::{Aim, Command};
use super::census::Census;
use super::controls::{Intent, Target};
use super::marks::Ranges;
use super::{Play, pad, sites};
use crate::battlefield::Battlefield;
use crate::settings::Settings;

impl Play {
    pub(super) fn follow_pointer(
        &mut self,
        frame: &mut Frame,
        context: &egui::Context,
        field: &Battlefield,
        census: &Census,
        settings: &Settings,
    ) {
        let (input, controls, marks) = (frame.input, &self.controls, &mut self.marks);
        let (lens, pointer) = (self.camera.lens(frame.screen), input.pointer());
        let is_hidden = context.is_pointer_over_egui() || self.hud.has_map_open() || self.hud.has_page_open(field);
        let under = |at| Target::under(field, &lens, at);
        let hovered = self.pad.target.or_else(|| pointer.filter(|_| !is_hidden).map(under));
        marks.hovered = hovered.and_then(|target| target.unit);
        marks.hovered_spot = hovered.filter(|target| target.unit.is_none()).and_then(|target| target.spot);
        marks.preview = match (controls.aim, controls.seat, hovered) {
            (Some(Aim::Build(kind)), Some(seat), Some(Target { place, .. })) => {
                let from = controls.run_from().or(self.pad.run_from()).unwrap_or(place);
                Some((kind, sites::survey(field, seat, kind, (from, place))))
            }
            _ => None,
        };
        let line = pointer.and_then(|at| Some((controls.line_from(at)?, field.land.hit(lens.ray(at)))));
        marks.line = line.or(self.pad.line(&lens, field)).filter(|_| census.commanded().next().is_some());
        marks.pings.clone_from(&self.alerts.pings);

        let (units, is_queueing) =
            (controls.selection.units(), input.modifiers().shift || pad::modifiers(&input.pad).shift);
        marks.trace(&self.plans, if is_queueing { units } else { &[] }, field);
        marks.shows_all_bars = settings.keys.held(input).any(|command| command == Command::ShowDetails);
        marks.ranges = if self.hud.in_hand == Some(Command::Ability) {
            Ranges::of_call(controls, field)
        } else if marks.shows_all_bars || units.len() == 1 || controls.aim == Some(Aim::Attack) {
            Ranges::of_selection(controls, field)
        } else {
            Ranges::default()
        };

        let intent = hovered.map_or(Intent::Nothing, |target| controls.intent(field, target, census));
        if self.pad.target.is_some() {
            context.set_cursor_icon(CursorIcon::None);
        } else if controls.aim.is_some() || matches!(intent, Intent::Attack(_)) {
            context.set_cursor_icon(CursorIcon::Crosshair);
        }
    }
}
