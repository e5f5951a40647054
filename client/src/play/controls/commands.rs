//! What a key or a button does.

use std::time::Instant;

use independencia_engine::Modifiers;
use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_world::{Activity, Handle, Mode, Order, OrderRefusal, Product, Task};

use super::{Controls, Tap, Wish};
use crate::battlefield::{Battlefield, Figure, Spot};
use crate::play::bindings::Command;
use crate::play::offers;

/// How many units a click with Shift asks for.
const BATCH: usize = 5;

/// The one after `current`, going round.
fn next_after<T: PartialEq + Copy>(all: &[T], current: Option<T>) -> Option<T> {
    let place = all.iter().position(|&one| Some(one) == current);
    place.and_then(|place| all.get(place + 1)).or(all.first()).copied()
}

impl Controls {
    /// Those who fight. In a battle, everyone.
    pub fn fighters<'a>(&self, field: &'a Battlefield) -> impl Iterator<Item = &'a Figure> {
        let scenario = &field.land.scenario;
        self.army(field)
            .filter(|figure| scenario.mode == Mode::Battle || scenario.rules.unit(figure.unit.kind).weapon.is_some())
    }

    pub fn idle_builders<'a>(&self, field: &'a Battlefield) -> impl Iterator<Item = &'a Figure> {
        let rules = &field.land.scenario.rules;
        self.army(field)
            .filter(|figure| figure.unit.activity == Activity::Watching && rules.unit(figure.unit.kind).builds)
    }

    /// One's structures that train and research.
    pub fn workshops(&self, field: &Battlefield) -> Vec<Spot> {
        let own = field.works.all().map(|work| &work.view).filter(|structure| Some(structure.seat) == self.seat);
        let workshops = own.filter(|structure| !field.land.scenario.rules.structure(structure.kind).trains.is_empty());
        workshops.map(|structure| Spot::Structure(structure.id)).collect()
    }

    pub fn command(&mut self, field: &Battlefield, command: Command, modifiers: Modifiers, time: Instant) {
        let rules = &field.land.scenario.rules;
        let offer = offers::rows(self, field).into_iter().flatten().find(|offer| offer.command == command);
        if let Some(refusal) = offer.and_then(|offer| offer.hindrance) {
            return self.wishes.push(Wish::Refuse(refusal));
        }
        let id = |figure: &Figure| figure.unit.id;
        let chosen: Vec<Handle> = match command {
            Command::Aim(aim) => {
                tracing::debug!(?aim, "aiming");
                return self.aim = Some(aim);
            }
            Command::Stop => return self.order(field, Task::Stop, false),
            Command::Hold => return self.order(field, Task::Hold, modifiers.shift),
            Command::Arm(kind) => return self.order(field, Task::Arm { kind, at: None }, modifiers.shift),
            Command::Call(call) => return self.wishes.push(Wish::Order(Order::SetVolunteers(call.volunteers(rules)))),
            Command::Produce(_) | Command::Demolish | Command::SetTax(_) => {
                return self.order_spot(field, command, modifiers);
            }
            // In the thick of a fight nobody should have to find the leader first.
            Command::Ability => {
                let able = self.army(field).filter(|figure| rules.unit(figure.unit.kind).ability.is_some());
                let units: Vec<Handle> = able.map(id).collect();
                return self.wishes.extend((!units.is_empty()).then_some(Wish::Order(Order::UseAbility { units })));
            }
            Command::Group(digit) if modifiers.control => {
                return self.selection.groups[digit] = self.selection.units.clone();
            }
            Command::Group(digit) if modifiers.shift => {
                return self.selection.groups[digit].extend(&self.selection.units);
            }
            Command::Group(digit) => self.selection.groups[digit].iter().copied().collect(),
            Command::SelectLeader => {
                self.army(field).filter(|figure| rules.is_commander(figure.unit.kind)).map(id).collect()
            }
            Command::SelectArmy => self.fighters(field).map(id).collect(),
            Command::SelectIdle if modifiers.shift => self.idle_builders(field).map(id).collect(),
            Command::SelectIdle => return self.select_idle_builder(field),
            Command::SelectWorkshop => return self.select_next(field, &self.workshops(field), command, time),
            Command::SelectTown => {
                let towns = (0..).zip(field.view().iter().flat_map(|view| &view.towns).copied().collect::<Vec<_>>());
                let held = towns.filter(|(_, town)| town.owner == self.seat.map(|seat| seat.side));
                return self.select_next(
                    field,
                    &held.map(|(town, _)| Spot::Town(town)).collect::<Vec<_>>(),
                    command,
                    time,
                );
            }
            _ => return,
        };
        if chosen.is_empty() {
            return;
        }
        self.aim = None;
        self.selection.choose(chosen, false);
        if self.is_second_tap(Tap::Command(command), time) {
            let places: Vec<Vec2> = self.selected(field).map(|figure| figure.position.xz()).collect();
            self.wishes.push(Wish::LookAt(places.iter().sum::<Vec2>() / places.len().max(1) as f32));
        }
    }

    fn select_idle_builder(&mut self, field: &Battlefield) {
        let idle: Vec<Handle> = self.idle_builders(field).map(|figure| figure.unit.id).collect();
        if let Some(next) = next_after(&idle, self.selection.units.last().copied()) {
            self.aim = None;
            self.selection.choose([next], false);
            self.wishes.extend(field.troops.get(next).map(|figure| Wish::LookAt(figure.position.xz())));
        }
    }

    /// The camera stays where it is unless the key is pressed twice, so that a fight need not be left.
    fn select_next(&mut self, field: &Battlefield, spots: &[Spot], command: Command, time: Instant) {
        if self.is_second_tap(Tap::Command(command), time) {
            self.wishes.extend(self.selection.spot.and_then(|spot| field.place_of_spot(spot)).map(Wish::LookAt));
        } else if let Some(spot) = next_after(spots, self.selection.spot) {
            self.select_spot(spot);
        }
    }

    pub fn select_spot(&mut self, spot: Spot) {
        self.aim = None;
        self.selection.choose_spot(spot);
    }

    fn order_spot(&mut self, field: &Battlefield, command: Command, modifiers: Modifiers) {
        let order = match (command, self.selection.spot) {
            (Command::SetTax(tax), Some(Spot::Town(town))) => Order::SetTax { town, tax },
            (Command::Produce(product), Some(Spot::Structure(structure))) => Order::Produce { structure, product },
            (Command::Demolish, Some(Spot::Structure(structure))) => {
                let is_planned = field.works.get(structure).is_some_and(|work| work.is_planned());
                if !std::mem::replace(&mut self.selection.is_condemned, true) && !is_planned {
                    return;
                }
                Order::Demolish { structure }
            }
            _ => return self.wishes.push(Wish::Refuse(OrderRefusal::NoSuchStructure)),
        };
        let is_batch = modifiers.shift && matches!(command, Command::Produce(Product::Unit(_)));
        self.wishes.extend(std::iter::repeat_n(order, if is_batch { BATCH } else { 1 }).map(Wish::Order));
    }
}
