//! Playing with a gamepad. The camera moves under a reticle in the middle of the screen, which snaps to what is near.

mod layout;
mod shake;

use std::time::Instant;

use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_engine::{Lens, Modifiers, Pad, PadButton, PadEvent};
use independencia_world::Order;
pub use layout::Layer;
pub use shake::shake;

use super::bindings::{Aim, Command};
use super::camera::CameraRig;
use super::census::Census;
use super::controls::{Controls, Target, Wish};
use super::offers;
use crate::battlefield::{Battlefield, Spot};

/// A button that is down for less than this was tapped.
const TAP_SECONDS: f32 = 0.25;
/// A group's button sets it once it has been down this long.
const SET_GROUP_SECONDS: f32 = 0.6;
/// On the screen, in points: how near a unit must be for the reticle to take it.
const SNAP_POINTS: f32 = 34.0;
/// The brush's radius in points: at first, what it gains in a second, and at most.
const BRUSH_POINTS: (f32, f32, f32) = (40.0, 220.0, 190.0);
/// An order's button must be dragged this many points to form a line.
const LINE_POINTS: f32 = 60.0;
/// A lean beyond this steps through the grid.
const STEP_LEAN: f32 = 0.6;

/// A button that is being held.
#[derive(Clone, Copy)]
struct Hold {
    button: PadButton,
    /// What the reticle was on when it went down.
    target: Target,
    seconds: f32,
    /// It has done what holding it does, so letting go is no tap.
    is_spent: bool,
}

#[derive(Default)]
pub struct PadPlay {
    /// While the grid of commands is open, the row and the column in hand.
    pub focus: Option<(usize, usize)>,
    /// What the reticle is on, while the pad is in use.
    pub target: Option<Target>,
    hold: Option<Hold>,
    is_leaning: bool,
}

/// What the pad acts on.
pub struct Reach<'a> {
    pub controls: &'a mut Controls,
    pub camera: &'a mut CameraRig,
    pub field: &'a Battlefield,
    pub screen: Vec2,
    pub now: Instant,
    /// Of panning, where 1 is the usual.
    pub speed: f32,
    pub is_on_map: bool,
}

/// The left trigger is the pad's Shift.
pub fn modifiers(pad: &Pad) -> Modifiers {
    Modifiers { shift: pad.is_held(PadButton::LeftTrigger), ..Modifiers::default() }
}

impl PadPlay {
    pub fn layer(&self, pad: &Pad, controls: &Controls) -> Layer {
        match controls.aim {
            _ if self.focus.is_some() => Layer::Grid,
            _ if pad.is_held(PadButton::LeftBumper) => Layer::Groups,
            Some(_) => Layer::Aiming,
            None => Layer::Field,
        }
    }

    /// Its radius in points, while units are being brushed into the selection.
    pub fn brush(&self, controls: &Controls) -> Option<f32> {
        let hold = self.hold.filter(|hold| hold.button == PadButton::South && controls.aim.is_none())?;
        let (first, growth, most) = BRUSH_POINTS;
        (hold.seconds > TAP_SECONDS).then(|| (first + growth * (hold.seconds - TAP_SECONDS)).min(most))
    }

    /// Where on the map a run of walls began, while one is being drawn.
    pub fn run_from(&self) -> Option<Vec2> {
        self.hold.filter(|hold| hold.button == PadButton::South).map(|hold| hold.target.place)
    }

    /// The ends of the line that is being drawn out.
    pub fn line(&self, lens: &Lens, field: &Battlefield) -> Option<(Vec2, Vec2)> {
        let (from, to) = (self.hold.filter(|hold| hold.button == PadButton::West)?.target.place, self.target?.place);
        (from.distance(to) * lens.scale_at(field.land.surface(to)) > LINE_POINTS).then_some((from, to))
    }

    pub fn put_down(&mut self) {
        *self = Self::default();
    }

    pub fn play(&mut self, pad: &Pad, seconds: f32, reach: &mut Reach) {
        if !pad.is_in_use() {
            return self.put_down();
        }
        // What the grid offers may have changed under the highlight.
        self.step((0, 0), reach);
        self.steer(pad, seconds, reach);
        let (lens, target) = (reach.camera.lens(reach.screen), aim_reticle(reach));
        self.target = Some(target);
        for &event in pad.events() {
            match event {
                PadEvent::Pressed(button) => self.press(button, pad, target, reach),
                PadEvent::Released(button) => self.release(button, pad, &lens, reach),
                PadEvent::Connected | PadEvent::Disconnected => {}
            }
        }
        self.hold.take_if(|hold| !pad.is_held(hold.button));
        self.keep_holding(pad, seconds, &lens, reach);
    }

    fn steer(&mut self, pad: &Pad, seconds: f32, reach: &mut Reach) {
        let (left, right) = (pad.left_stick(), pad.right_stick());
        if self.focus.is_some() {
            let lean = left.abs().max_element();
            if !std::mem::replace(&mut self.is_leaning, lean > STEP_LEAN) && self.is_leaning {
                let step = (left / lean).trunc();
                self.step((step.y as isize, step.x as isize), reach);
            }
        } else if reach.is_on_map {
            reach.camera.slide(left * left.length() * reach.field.land.size().max_element() * seconds / 2.0);
        } else {
            // Squared, so that a light touch can pick out one man.
            reach.camera.push(
                left * left.length() * reach.speed,
                right.x * right.x.abs(),
                -right.y * right.y.abs(),
                seconds,
            );
        }
    }

    fn step(&mut self, (down, right): (isize, isize), reach: &Reach) {
        let Some((row, column)) = self.focus else { return };
        let rows = grid(reach);
        let round =
            |at: usize, step: isize, count: usize| (at as isize + step).rem_euclid(count.max(1) as isize) as usize;
        let row = round(row, down, rows.len());
        self.focus = rows.get(row).map(|offers| (row, round(column.min(offers.len() - 1), right, offers.len())));
    }

    fn press(&mut self, button: PadButton, pad: &Pad, target: Target, reach: &mut Reach) {
        let (layer, held) = (self.layer(pad, reach.controls), modifiers(pad));
        let hold = Some(Hold { button, target, seconds: 0.0, is_spent: false });
        let controls = &mut *reach.controls;
        match (layer, button) {
            (Layer::Grid, _) => self.press_in_grid(button, held, reach),
            (Layer::Aiming, PadButton::South) if matches!(controls.aim, Some(Aim::Build(_))) => self.hold = hold,
            (Layer::Aiming, PadButton::South) => controls.aim_at(reach.field, target, held.shift),
            (Layer::Aiming, PadButton::East) => (controls.aim, self.hold) = (None, None),
            (Layer::Field, PadButton::South | PadButton::West) => self.hold = hold,
            (Layer::Field, PadButton::East) if self.hold.is_some() => self.hold = None,
            (Layer::Field, PadButton::East) if reach.is_on_map => {
                controls.wishes.push(Wish::Command(Command::FullMap, held))
            }
            (Layer::Field, PadButton::East) => controls.selection.choose([], false),
            (Layer::Field | Layer::Aiming, PadButton::RightTrigger) if !reach.is_on_map => {
                (controls.aim, self.hold, self.focus) = (None, None, Some((0, 0)));
                self.step((0, 0), reach);
            }
            _ => match layer.command(button) {
                Some(Command::Group(_)) => self.hold = hold,
                // These are aimed by the reticle, so they need no second press.
                Some(Command::Aim(aim)) => {
                    controls.command(reach.field, Command::Aim(aim), held, reach.now);
                    controls.aim_at(reach.field, target, held.shift);
                    controls.aim = None;
                }
                Some(command) => controls.command(reach.field, command, held, reach.now),
                None => {}
            },
        }
    }

    fn press_in_grid(&mut self, button: PadButton, held: Modifiers, reach: &mut Reach) {
        match button {
            PadButton::Up => self.step((-1, 0), reach),
            PadButton::Down => self.step((1, 0), reach),
            PadButton::Left => self.step((0, -1), reach),
            PadButton::Right => self.step((0, 1), reach),
            PadButton::South => {
                let chosen = self.focus.and_then(|(row, column)| Some(*grid(reach).get(row)?.get(column)?));
                chosen.inspect(|&command| reach.controls.command(reach.field, command, held, reach.now));
                // At a structure one usually wants several things.
                self.focus.take_if(|_| reach.controls.aim.is_some() || reach.controls.selection.spot().is_none());
            }
            PadButton::West => {
                let shown = reach.controls.selected_structures(reach.field).next();
                let last = shown.and_then(|shown| Some((shown.id, shown.queue.len().checked_sub(1)? as u8)));
                reach
                    .controls
                    .wishes
                    .extend(last.map(|(structure, index)| Wish::Order(Order::Cancel { structure, index })));
            }
            PadButton::East | PadButton::RightTrigger => self.focus = None,
            PadButton::Start => reach.controls.wishes.push(Wish::Command(Command::Menu, held)),
            _ => {}
        }
    }

    fn release(&mut self, button: PadButton, pad: &Pad, lens: &Lens, reach: &mut Reach) {
        let line = self.line(lens, reach.field);
        let Some(hold) = self.hold.take_if(|hold| hold.button == button).filter(|hold| !hold.is_spent) else { return };
        let (controls, field, held) = (&mut *reach.controls, reach.field, modifiers(pad));
        match (button, controls.aim, line) {
            (PadButton::South, Some(Aim::Build(kind)), _) => {
                controls.build(field, kind, (hold.target.place, self.target.unwrap_or(hold.target).place), held.shift);
            }
            (PadButton::South, ..) if reach.is_on_map => controls.wishes.push(Wish::Command(Command::FullMap, held)),
            (PadButton::South, ..) => controls.click(field, lens, hold.target, held, reach.now),
            (PadButton::West, _, Some(ends)) => controls.form_line(field, ends, held.shift),
            (PadButton::West, ..) => controls.order_by_context(field, hold.target, held.shift),
            _ => _ = Layer::Groups.command(button).inspect(|&group| controls.command(field, group, held, reach.now)),
        }
    }

    fn keep_holding(&mut self, pad: &Pad, seconds: f32, lens: &Lens, reach: &mut Reach) {
        let brush = self.brush(reach.controls);
        let Some(hold) = &mut self.hold else { return };
        hold.seconds += seconds;
        if let Some(radius) = brush {
            let add = std::mem::replace(&mut hold.is_spent, true) || modifiers(pad).shift;
            let troops = &reach.field.troops;
            reach.controls.select_where(reach.field, add, |figure| {
                troops.on_screen(figure, lens).is_some_and(|at| at.distance(lens.screen / 2.0) < radius)
            });
        } else if let Some(group @ Command::Group(_)) = Layer::Groups.command(hold.button)
            && hold.seconds > SET_GROUP_SECONDS
            && !std::mem::replace(&mut hold.is_spent, true)
        {
            reach.controls.command(reach.field, group, Modifiers { control: true, ..Modifiers::default() }, reach.now);
            pad.rumble(shake::CLICK);
        }
    }
}

fn grid(reach: &Reach) -> Vec<Vec<Command>> {
    let rows = offers::rows(reach.controls, reach.field, &Census::take(reach.controls, reach.field));
    rows.iter().map(|row| row.iter().map(|offer| offer.command).collect()).collect()
}

fn aim_reticle(Reach { controls, camera, field, screen, is_on_map, .. }: &Reach) -> Target {
    let lens = camera.lens(*screen);
    let place = field.land.hit(lens.ray(*screen / 2.0));
    if *is_on_map || matches!(controls.aim, Some(Aim::Build(_))) {
        return Target::ground(place);
    }
    let snap_tiles = SNAP_POINTS / lens.scale_at(field.land.surface(place));
    let near = field.troops.in_sight().map(|figure| (figure.position.xz().distance_squared(place), figure.unit.id));
    let unit = near.filter(|near| near.0 < snap_tiles * snap_tiles).min_by(|a, b| a.0.total_cmp(&b.0));
    let spot = field.pick_spot(&lens, *screen / 2.0);
    // A structure right under the reticle is meant, however many stand round it.
    let is_on_structure = matches!(spot, Some(Spot::Structure(_)));
    Target { place, unit: unit.filter(|near| !is_on_structure || near.0 < 0.25).map(|near| near.1), spot }
}

#[cfg(test)]
mod tests;
