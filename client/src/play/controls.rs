//! Turns clicks and commands into a selection and orders.

mod commands;
mod targets;

use std::time::{Duration, Instant};

use independencia_engine::glam::Vec2;
use independencia_engine::{Button, InputEvent, Lens, Modifiers};
use independencia_world::{Destination, Handle, Order, OrderRefusal, Pos, Seat, Task};
pub use targets::{Intent, Target};

use super::bindings::{Aim, Command};
use super::selection::{Selection, among};
use crate::battlefield::{Battlefield, Figure, Spot, Troops};

/// A hand that slips less than this has clicked, not dragged.
const BOX_POINTS: f32 = 6.0;
/// Hurried right-clicks slip a good deal, and must not turn into lines.
const LINE_POINTS: f32 = 28.0;
const DOUBLE_TAP: Duration = Duration::from_millis(350);

/// What the controls ask of the rest of the game.
#[derive(Debug, PartialEq)]
pub enum Wish {
    Order(Order),
    /// The order is not worth sending.
    Refuse(OrderRefusal),
    LookAt(Vec2),
    Ping(Pos),
    /// One that is about the camera, the interface or the match, with the modifiers that came with it.
    Command(Command, Modifiers),
}

#[derive(Clone, Copy, PartialEq)]
enum Tap {
    Unit(Handle),
    Spot(Spot),
    Command(Command),
}

/// A button that is being held.
#[derive(Clone, Copy)]
struct Drag {
    button: Button,
    /// On the screen.
    from: Vec2,
    /// What was under the pointer when the button went down, since units may walk on before it comes up.
    target: Target,
    time: Instant,
}

pub struct Controls {
    /// `None` for a spectator, who can select anyone and order nobody.
    pub seat: Option<Seat>,
    pub selection: Selection,
    pub aim: Option<Aim>,
    pub wishes: Vec<Wish>,
    drag: Option<Drag>,
    last_tap: Option<(Tap, Instant)>,
}

impl Controls {
    pub fn new(seat: Option<Seat>) -> Self {
        Self { seat, selection: Selection::default(), aim: None, wishes: Vec::new(), drag: None, last_tap: None }
    }

    fn is_mine(&self, figure: &Figure) -> bool {
        self.seat == Some(figure.unit.seat)
    }

    pub fn is_enemy(&self, figure: &Figure) -> bool {
        self.opposes(figure.unit.seat)
    }

    pub fn opposes(&self, other: Seat) -> bool {
        self.seat.is_some_and(|seat| seat.side != other.side)
    }

    /// Everyone in sight, and whether they are selected.
    pub fn flagged<'a>(&self, troops: &'a Troops) -> impl Iterator<Item = (&'a Figure, bool)> {
        let mut is_selected = among(self.selection.units());
        troops.in_sight().map(move |figure| (figure, is_selected(figure.unit.id)))
    }

    pub fn selected<'a>(&self, field: &'a Battlefield) -> impl Iterator<Item = &'a Figure> {
        self.flagged(&field.troops).filter_map(|(figure, is_selected)| is_selected.then_some(figure))
    }

    /// The selected units that take this player's orders.
    pub fn commanded<'a>(&self, field: &'a Battlefield) -> impl Iterator<Item = &'a Figure> {
        self.selected(field).filter(|figure| self.is_mine(figure))
    }

    pub fn army<'a>(&self, field: &'a Battlefield) -> impl Iterator<Item = &'a Figure> {
        field.troops.in_sight().filter(|figure| self.is_mine(figure))
    }

    /// Where on the screen a box began, while one is being drawn.
    pub fn box_from(&self, pointer: Vec2) -> Option<Vec2> {
        self.drag
            .filter(|drag| {
                self.aim.is_none() && drag.button == Button::Left && drag.from.distance(pointer) > BOX_POINTS
            })
            .map(|drag| drag.from)
    }

    /// Where on the map a line began, while one is being drawn.
    pub fn line_from(&self, pointer: Vec2) -> Option<Vec2> {
        self.drag
            .filter(|drag| drag.button == Button::Right && drag.from.distance(pointer) > LINE_POINTS)
            .map(|drag| drag.target.place)
    }

    /// Where on the map a run of walls began, while one is being drawn.
    pub fn run_from(&self) -> Option<Vec2> {
        self.drag.filter(|drag| drag.button == Button::Left).map(|drag| drag.target.place)
    }

    pub fn take(&mut self, event: InputEvent, field: &Battlefield, lens: &Lens) {
        match event {
            InputEvent::Press { button: Button::Right, .. } if self.aim.is_some() => {
                (self.drag, self.aim) = (None, None)
            }
            InputEvent::Press { button: button @ (Button::Left | Button::Right), at, modifiers, time } => {
                let target = Target::under(field, lens, at);
                match self.aim {
                    None | Some(Aim::Build(_)) => self.drag = Some(Drag { button, from: at, target, time }),
                    Some(_) => self.aim_at(field, target, modifiers.shift),
                }
            }
            InputEvent::Release { button, at, modifiers } => {
                let Some(drag) = self.drag.filter(|drag| drag.button == button) else { return };
                if let Some(Aim::Build(kind)) = self.aim {
                    self.build(field, kind, (drag.target.place, field.land.hit(lens.ray(at))), modifiers.shift);
                } else if self.box_from(at).is_some() {
                    self.select_within(field, lens, (drag.from, at), modifiers.shift, |_| true);
                } else if button == Button::Left {
                    self.click(field, lens, drag.target, modifiers, drag.time);
                } else if let Some(from) = self.line_from(at) {
                    self.form_line(field, (from, field.land.hit(lens.ray(at))), modifiers.shift);
                } else {
                    self.order_by_context(field, drag.target, modifiers.shift);
                }
                self.drag = None;
            }
            InputEvent::FocusLost => (self.drag, self.aim) = (None, None),
            _ => {}
        }
    }

    pub fn form_line(&mut self, field: &Battlefield, (from, to): (Vec2, Vec2), queue: bool) {
        self.order(field, Task::Move(Destination::Line(field.land.pos_at(from), field.land.pos_at(to))), queue);
    }

    fn is_second_tap(&mut self, tap: Tap, time: Instant) -> bool {
        self.last_tap.replace((tap, time)).is_some_and(|(last, then)| last == tap && time - then < DOUBLE_TAP)
    }

    pub fn click(&mut self, field: &Battlefield, lens: &Lens, target: Target, modifiers: Modifiers, time: Instant) {
        let Some(Figure { unit, .. }) = target.unit.and_then(|unit| field.troops.get(unit)) else {
            return match target.spot {
                Some(spot) => self.click_spot(field, spot, modifiers, time),
                None if modifiers.shift => {}
                None => self.selection.choose([], false),
            };
        };
        let can_group = self.seat.is_none_or(|seat| seat == unit.seat);
        if (self.is_second_tap(Tap::Unit(unit.id), time) || modifiers.control) && can_group {
            self.select_within(field, lens, (Vec2::ZERO, lens.screen), modifiers.shift, |other| {
                other.unit.kind == unit.kind
            });
        } else {
            self.selection.choose([unit.id], modifiers.shift && can_group);
        }
    }

    /// Several workshops can be in hand at once, and then share out what is ordered.
    fn click_spot(&mut self, field: &Battlefield, spot: Spot, modifiers: Modifiers, time: Instant) {
        let (workshops, mut chosen) = (self.workshops(field), self.selection.chosen.spots.clone());
        let is_workshop = workshops.contains(&spot);
        if (self.is_second_tap(Tap::Spot(spot), time) || modifiers.control) && is_workshop {
            chosen = [spot].into_iter().chain(workshops.into_iter().filter(|&other| other != spot)).collect();
        } else if !modifiers.shift {
            chosen = vec![spot];
        } else if chosen.contains(&spot) {
            chosen.retain(|&other| other != spot);
        } else if is_workshop && chosen.first().is_some_and(|first| workshops.contains(first)) {
            chosen.push(spot);
        }
        self.select_spots(chosen);
    }

    fn select_within(
        &mut self,
        field: &Battlefield,
        lens: &Lens,
        (corner, opposite): (Vec2, Vec2),
        add: bool,
        is_wanted: impl Fn(&Figure) -> bool,
    ) {
        let is_inside = |at: Vec2| at.clamp(corner.min(opposite), corner.max(opposite)) == at;
        self.select_where(field, add, |figure| {
            is_wanted(figure) && field.troops.on_screen(figure, lens).is_some_and(is_inside)
        });
    }

    /// A player gets only their own.
    pub fn select_where(&mut self, field: &Battlefield, add: bool, is_wanted: impl Fn(&Figure) -> bool) {
        let chosen = self.flagged(&field.troops).filter(|&(figure, is_selected)| {
            (self.seat.is_none() || self.is_mine(figure)) && ((add && is_selected) || is_wanted(figure))
        });
        let chosen: Vec<Handle> = chosen.map(|(figure, _)| figure.unit.id).collect();
        if !add || chosen != self.selection.units() {
            self.selection.choose(chosen, false);
        }
    }

    /// Lets go of what is no longer there.
    pub fn forget_the_gone(&mut self, field: &Battlefield) {
        let present: Vec<Handle> = field.troops.in_sight().map(|figure| figure.unit.id).collect();
        self.selection.forget_all_but(&present, |spot| field.place_of_spot(spot).is_some());
        if self.selection.chosen.count() == 0 {
            self.aim.take_if(|aim| *aim != Aim::Ping);
        }
    }

    fn order(&mut self, field: &Battlefield, task: Task, queue: bool) {
        let units: Vec<Handle> = self.commanded(field).map(|figure| figure.unit.id).collect();
        if !units.is_empty() {
            self.wishes.push(Wish::Order(Order::Units { units, task, queue }));
        }
    }
}

#[cfg(test)]
pub mod realm_tests;
#[cfg(test)]
mod tests;
