//! What the pointer or a pad's reticle is on, and what is shown because of it.

use independencia_engine::Frame;
use independencia_engine::egui::{self, CursorIcon};

use super::bindings::{Aim, Command};
use super::census::Census;
use super::controls::{Intent, Target};
use super::marks::Ranges;
use super::sites::Site;
use super::{Play, pad, sites};
use crate::battlefield::Battlefield;
use crate::settings::Settings;
use crate::ui::cursors::Pointer;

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

        if self.pad.target.is_some() || self.hud.is_hidden || (self.watch.is_some() && input.pad.is_in_use()) {
            frame.window.cursor = None;
            context.set_cursor_icon(CursorIcon::None);
        } else {
            frame.window.cursor = self.pointer(hovered, field, census).cursor();
        }
    }

    /// Over the interface, a command in hand keeps its picture, since the minimap takes it too.
    fn pointer(&self, hovered: Option<Target>, field: &Battlefield, census: &Census) -> Pointer {
        let is_unfit = |(_, sites): &(_, Vec<Site>)| sites.iter().all(|site| site.verdict.is_err());
        let is_enemy = |target| self.controls.enemy_at(field, target).is_some();
        match self.controls.aim {
            Some(Aim::Build(_)) if self.marks.preview.as_ref().is_some_and(is_unfit) => Pointer::Forbidden,
            Some(Aim::Build(_)) => Pointer::Build,
            Some(Aim::Guard) if hovered.is_some_and(is_enemy) => Pointer::Forbidden,
            Some(Aim::Guard) => Pointer::Guard,
            Some(Aim::Attack | Aim::Patrol) => Pointer::Attack,
            Some(Aim::Repair) => Pointer::Repair,
            Some(Aim::Rally | Aim::Gather | Aim::Ping) => Pointer::Rally,
            None => match hovered.map_or(Intent::Nothing, |target| self.controls.intent(field, target, census)) {
                Intent::Attack(_) => Pointer::Attack,
                Intent::Repair(_) => Pointer::Repair,
                Intent::Arm(_) => Pointer::Build,
                Intent::Rally => Pointer::Rally,
                Intent::Walk | Intent::Nothing => Pointer::Plain,
            },
        }
    }
}
