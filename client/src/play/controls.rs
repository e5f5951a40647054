//! Turns clicks and commands into a selection and orders.

use std::time::{Duration, Instant};

use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_engine::{Button, InputEvent, Lens, Modifiers};
use independencia_world::{Destination, Handle, Order, OrderRefusal, Seat, Task};

use super::bindings::{Aim, Command};
use super::selection::Selection;
use crate::battlefield::{Battlefield, Figure};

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
}

#[derive(Clone, Copy, PartialEq)]
enum Tap {
    Unit(Handle),
    Command(Command),
}

/// A button that is being held.
#[derive(Clone, Copy)]
struct Drag {
    button: Button,
    /// On the screen.
    from: Vec2,
    /// On the map.
    place: Vec2,
    /// Who was under the pointer when the button went down, since they may walk on before it comes up.
    unit: Option<Handle>,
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
        self.seat.is_some_and(|seat| seat.side != figure.unit.seat.side)
    }

    pub fn selected<'a>(&self, field: &'a Battlefield) -> impl Iterator<Item = &'a Figure> {
        self.selection.units.iter().filter_map(|&unit| field.troops.get(unit))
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
            .filter(|drag| drag.button == Button::Left && drag.from.distance(pointer) > BOX_POINTS)
            .map(|drag| drag.from)
    }

    /// Where on the map a line began, while one is being drawn.
    pub fn line_from(&self, pointer: Vec2) -> Option<Vec2> {
        self.drag
            .filter(|drag| drag.button == Button::Right && drag.from.distance(pointer) > LINE_POINTS)
            .map(|drag| drag.place)
    }

    pub fn take(&mut self, event: InputEvent, field: &Battlefield, lens: &Lens) {
        match event {
            InputEvent::Press { button: Button::Right, .. } if self.aim.is_some() => self.aim = None,
            InputEvent::Press { button: button @ (Button::Left | Button::Right), at, modifiers, time } => {
                let (place, figure) = (field.land.hit(lens.ray(at)), field.troops.pick(lens, at));
                if self.aim.is_some() {
                    self.aim_at(field, place, figure, modifiers.shift);
                } else {
                    self.drag = Some(Drag { button, from: at, place, unit: figure.map(|figure| figure.unit.id), time });
                }
            }
            InputEvent::Release { button, at, modifiers } => {
                let Some(drag) = self.drag.filter(|drag| drag.button == button) else { return };
                let figure = drag.unit.and_then(|unit| field.troops.get(unit));
                if self.box_from(at).is_some() {
                    self.select_within(field, lens, (drag.from, at), modifiers.shift, |_| true);
                } else if button == Button::Left {
                    self.click(field, lens, figure, modifiers, drag.time);
                } else if let Some(from) = self.line_from(at) {
                    let ends = [from, field.land.hit(lens.ray(at))].map(|end| field.land.pos_at(end));
                    self.order(field, Task::Move(Destination::Line(ends[0], ends[1])), modifiers.shift);
                } else {
                    self.order_by_context(field, drag.place, figure, modifiers.shift);
                }
                self.drag = None;
            }
            InputEvent::FocusLost => (self.drag, self.aim) = (None, None),
            _ => {}
        }
    }

    fn is_second_tap(&mut self, tap: Tap, time: Instant) -> bool {
        self.last_tap.replace((tap, time)).is_some_and(|(last, then)| last == tap && time - then < DOUBLE_TAP)
    }

    fn click(
        &mut self,
        field: &Battlefield,
        lens: &Lens,
        figure: Option<&Figure>,
        modifiers: Modifiers,
        time: Instant,
    ) {
        let Some(Figure { unit, .. }) = figure else { return self.selection.choose([], modifiers.shift) };
        let can_group = self.seat.is_none_or(|seat| seat == unit.seat);
        if (self.is_second_tap(Tap::Unit(unit.id), time) || modifiers.control) && can_group {
            self.select_within(field, lens, (Vec2::ZERO, lens.screen), modifiers.shift, |other| {
                other.unit.kind == unit.kind
            });
        } else {
            self.selection.choose([unit.id], modifiers.shift && can_group);
        }
    }

    fn select_within(
        &mut self,
        field: &Battlefield,
        lens: &Lens,
        (corner, opposite): (Vec2, Vec2),
        add: bool,
        is_wanted: impl Fn(&Figure) -> bool,
    ) {
        let can_group = |figure: &&Figure| self.seat.is_none() || self.is_mine(figure);
        let is_inside = |at: Vec2| at.clamp(corner.min(opposite), corner.max(opposite)) == at;
        let boxed = field
            .troops
            .in_sight()
            .filter(|figure| is_wanted(figure) && field.troops.on_screen(figure, lens).is_some_and(is_inside));
        let chosen: Vec<Handle> =
            boxed.chain(self.selected(field).filter(|_| add)).filter(can_group).map(|figure| figure.unit.id).collect();
        self.selection.choose(chosen, false);
    }

    /// What a right-click means: attack an enemy, or else walk there.
    pub fn order_by_context(&mut self, field: &Battlefield, place: Vec2, figure: Option<&Figure>, queue: bool) {
        let task = match figure.filter(|figure| self.is_enemy(figure)) {
            Some(enemy) => Task::Attack(enemy.unit.id),
            None => Task::Move(Destination::Point(field.land.pos_at(place))),
        };
        self.order(field, task, queue);
    }

    /// Finishes the command that waits for a target. With `queue` it goes on waiting, for the next one.
    pub fn aim_at(&mut self, field: &Battlefield, place: Vec2, figure: Option<&Figure>, queue: bool) {
        let pos = field.land.pos_at(place);
        let task = match (self.aim, figure) {
            (None, _) => return,
            (Some(Aim::Attack), Some(enemy)) if self.is_enemy(enemy) => Task::Attack(enemy.unit.id),
            (Some(Aim::Attack), _) => Task::AttackMove(Destination::Point(pos)),
            (Some(Aim::Patrol), _) => Task::Patrol(pos),
            (Some(Aim::Guard), Some(friend)) if !self.is_enemy(friend) => Task::Guard(friend.unit.id),
            (Some(Aim::Guard), _) => return self.wishes.push(Wish::Refuse(OrderRefusal::TargetIsEnemy)),
        };
        self.order(field, task, queue);
        self.aim = self.aim.filter(|_| queue);
    }

    fn order(&mut self, field: &Battlefield, task: Task, queue: bool) {
        let units: Vec<Handle> = self.commanded(field).map(|figure| figure.unit.id).collect();
        if !units.is_empty() {
            self.wishes.push(Wish::Order(Order::Units { units, task, queue }));
        }
    }

    pub fn command(&mut self, field: &Battlefield, command: Command, modifiers: Modifiers, time: Instant) {
        let rules = &field.land.scenario.rules;
        let army = |is_wanted: &dyn Fn(&Figure) -> bool| -> Vec<Handle> {
            self.army(field).filter(|figure| is_wanted(figure)).map(|figure| figure.unit.id).collect()
        };
        let chosen = match command {
            Command::Aim(_) | Command::Stop | Command::Hold if self.commanded(field).next().is_none() => {
                return self.wishes.extend(self.seat.map(|_| Wish::Refuse(OrderRefusal::NoUnits)));
            }
            Command::Aim(aim) => return self.aim = Some(aim),
            Command::Stop => return self.order(field, Task::Stop, false),
            Command::Hold => return self.order(field, Task::Hold, modifiers.shift),
            // In the thick of a fight nobody should have to find the leader first.
            Command::Ability => {
                let units = army(&|figure| rules.unit(figure.unit.kind).ability.is_some());
                return self.wishes.extend((!units.is_empty()).then_some(Wish::Order(Order::UseAbility { units })));
            }
            Command::Group(digit) if modifiers.control => {
                return self.selection.groups[digit] = self.selection.units.clone();
            }
            Command::Group(digit) if modifiers.shift => {
                return self.selection.groups[digit].extend(&self.selection.units);
            }
            Command::Group(digit) => self.selection.groups[digit].iter().copied().collect(),
            Command::SelectLeader => army(&|figure| figure.unit.kind == rules.battle.leaders[figure.unit.seat.side]),
            Command::SelectArmy => army(&|_| true),
            Command::ResetCamera | Command::LookAtAlert | Command::Chat | Command::Cancel => return,
        };
        if chosen.is_empty() {
            return;
        }
        self.selection.choose(chosen, false);
        if self.is_second_tap(Tap::Command(command), time) {
            let places: Vec<Vec2> = self.selected(field).map(|figure| figure.position.xz()).collect();
            self.wishes.push(Wish::LookAt(places.iter().sum::<Vec2>() / places.len().max(1) as f32));
        }
    }
}

#[cfg(test)]
mod tests;
