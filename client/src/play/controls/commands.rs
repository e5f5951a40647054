//! What a key or a button does.

use std::time::Instant;

use independencia_engine::Modifiers;
use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_world::{Activity, Handle, Order, OrderRefusal, Product, StructureView, Task};

use super::{Controls, Tap, Wish};
use crate::battlefield::{Battlefield, Figure, Spot};
use crate::play::bindings::Command;
use crate::play::census::{Census, fights};
use crate::play::offers;

/// How many units a click with Shift asks for.
const BATCH: usize = 5;

/// The one after `current`, going round.
fn next_after<T: PartialEq + Copy>(all: &[T], current: Option<T>) -> Option<T> {
    let place = all.iter().position(|&one| Some(one) == current);
    place.and_then(|place| all.get(place + 1)).or(all.first()).copied()
}

impl Controls {
    fn idle_builders<'a>(&self, field: &'a Battlefield) -> impl Iterator<Item = &'a Figure> {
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

    /// Those of one's side.
    pub fn towns(&self, field: &Battlefield) -> Vec<Spot> {
        let towns = (0..=u8::MAX).zip(field.view().into_iter().flat_map(|view| &view.towns));
        let held = towns.filter(|(_, town)| self.seat.is_some_and(|seat| town.owner == Some(seat.side)));
        held.map(|(town, _)| Spot::Town(town)).collect()
    }

    /// Every key, button and pad comes through here. What is not about the army is passed on as a wish.
    pub fn command(&mut self, field: &Battlefield, command: Command, modifiers: Modifiers, time: Instant) {
        let rules = &field.land.scenario.rules;
        let mut offers = offers::rows(self, field, &Census::take(self, field)).into_iter().flatten();
        let command = match offers.find(|offer| offer.command == command || offer.binding == command) {
            Some(offers::Offer { hindrance: Some(refusal), .. }) => return self.wishes.push(Wish::Refuse(refusal)),
            Some(offer) => offer.command,
            None if command.needs_an_offer() => return,
            None => command,
        };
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
            Command::Produce(product) => return self.produce(field, product, modifiers.shift),
            Command::Demolish | Command::SetTax(_) => return self.order_spot(field, command),
            // In the thick of a fight nobody should have to find the leader first.
            Command::Ability => {
                let able = self.army(field).filter(|figure| rules.unit(figure.unit.kind).ability.is_some());
                let units: Vec<Handle> = able.map(id).collect();
                return self.wishes.extend((!units.is_empty()).then_some(Wish::Order(Order::UseAbility { units })));
            }
            Command::Group(digit) if modifiers.control => {
                return self.selection.groups[digit] = self.selection.chosen.clone();
            }
            Command::Group(digit) if modifiers.shift => {
                return self.selection.groups[digit].add(&self.selection.chosen);
            }
            Command::Group(digit) if !self.selection.groups[digit].spots.is_empty() => {
                self.select_spots(self.selection.groups[digit].spots.clone());
                return self.look_on_second_tap(field, command, time);
            }
            Command::Group(digit) => self.selection.groups[digit].units.clone(),
            Command::SelectLeader => {
                self.army(field).filter(|figure| rules.is_commander(figure.unit.kind)).map(id).collect()
            }
            Command::SelectArmy => self.army(field).filter(|figure| fights(field, figure.unit.kind)).map(id).collect(),
            Command::SelectIdle if modifiers.shift => self.idle_builders(field).map(id).collect(),
            Command::SelectIdle => return self.select_idle_builder(field),
            Command::SelectWorkshop if modifiers.shift => return self.select_spots(self.workshops(field)),
            Command::SelectWorkshop => return self.select_next(field, &self.workshops(field), command, time),
            Command::SelectTown => return self.select_next(field, &self.towns(field), command, time),
            _ => return self.wishes.push(Wish::Command(command, modifiers)),
        };
        if !chosen.is_empty() {
            self.aim = None;
            self.selection.choose(chosen, false);
            self.look_on_second_tap(field, command, time);
        }
    }

    /// The camera stays where it is unless the key is pressed twice, so that a fight need not be left.
    fn look_on_second_tap(&mut self, field: &Battlefield, command: Command, time: Instant) {
        if self.is_second_tap(Tap::Command(command), time) {
            self.look_at_selection(field);
        }
    }

    /// At the unit nearest to their middle, since the middle of a scattered army is empty land.
    pub fn look_at_selection(&mut self, field: &Battlefield) {
        let places: Vec<Vec2> = self.selected(field).map(|figure| figure.position.xz()).collect();
        let middle = places.iter().sum::<Vec2>() / places.len().max(1) as f32;
        let nearest =
            places.into_iter().min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)));
        self.wishes
            .extend(nearest.or(self.selection.spot().and_then(|spot| field.place_of_spot(spot))).map(Wish::LookAt));
    }

    fn select_idle_builder(&mut self, field: &Battlefield) {
        let idle: Vec<Handle> = self.idle_builders(field).map(|figure| figure.unit.id).collect();
        if let Some(next) = next_after(&idle, self.selection.units().last().copied()) {
            self.aim = None;
            self.selection.choose([next], false);
            self.look_at_selection(field);
        }
    }

    fn select_next(&mut self, field: &Battlefield, spots: &[Spot], command: Command, time: Instant) {
        if self.is_second_tap(Tap::Command(command), time) && !spots.is_empty() {
            self.look_at_selection(field);
        } else {
            self.select_spots(next_after(spots, self.selection.spot()).into_iter().collect());
        }
    }

    /// With none, the selection stays as it is.
    pub fn select_spots(&mut self, spots: Vec<Spot>) {
        if !spots.is_empty() {
            self.aim = None;
            self.selection.choose_spots(spots);
        }
    }

    pub fn selected_structures<'a>(&self, field: &'a Battlefield) -> impl Iterator<Item = &'a StructureView> {
        self.selection.chosen.spots.iter().filter_map(|spot| match *spot {
            Spot::Structure(id) => field.works.get(id).map(|work| &work.view),
            Spot::Town(_) => None,
        })
    }

    /// Each goes to the shortest queue among the selected structures.
    fn produce(&mut self, field: &Battlefield, product: Product, is_batch: bool) {
        let Some(shown) = self.selected_structures(field).next() else { return };
        let able = self
            .selected_structures(field)
            .filter(|other| (other.kind, other.seat, other.progress) == (shown.kind, shown.seat, shown.progress));
        let mut queues: Vec<(usize, Handle)> = able.map(|structure| (structure.queue.len(), structure.id)).collect();
        for _ in 0..if is_batch && matches!(product, Product::Unit(_)) { BATCH } else { 1 } {
            let Some((length, structure)) = queues.iter_mut().min() else { return };
            *length += 1;
            self.wishes.push(Wish::Order(Order::Produce { structure: *structure, product }));
        }
    }

    fn order_spot(&mut self, field: &Battlefield, command: Command) {
        let order = match (command, self.selection.spot()) {
            (Command::SetTax(tax), Some(Spot::Town(town))) => Order::SetTax { town, tax },
            (Command::Demolish, Some(Spot::Structure(structure))) => {
                let is_planned = field.works.get(structure).is_some_and(|work| work.is_planned());
                if !std::mem::replace(&mut self.selection.is_condemned, true) && !is_planned {
                    return;
                }
                Order::Demolish { structure }
            }
            _ => return self.wishes.push(Wish::Refuse(OrderRefusal::NoSuchStructure)),
        };
        self.wishes.push(Wish::Order(order));
    }
}
