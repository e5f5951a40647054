//! What a click on something means.

use independencia_engine::Lens;
use independencia_engine::glam::Vec2;
use independencia_world::{
    Destination, Handle, Kind, Mode, Order, OrderRefusal, Progress, Side, StructureKind, StructureView, Task,
    Volunteers,
};

use super::{Controls, Wish};
use crate::battlefield::{Battlefield, Spot};
use crate::play::bindings::Aim;
use crate::play::sites;

/// What is under the pointer.
#[derive(Clone, Copy)]
pub struct Target {
    pub place: Vec2,
    pub unit: Option<Handle>,
    pub spot: Option<Spot>,
}

impl Target {
    pub fn ground(place: Vec2) -> Self {
        Self { place, unit: None, spot: None }
    }

    pub fn under(field: &Battlefield, lens: &Lens, at: Vec2) -> Self {
        let unit = field.troops.pick(lens, at).map(|figure| figure.unit.id);
        Self { place: field.land.hit(lens.ray(at)), unit, spot: field.pick_spot(lens, at) }
    }

    fn structure(self, field: &Battlefield) -> Option<&StructureView> {
        let Spot::Structure(id) = self.spot? else { return None };
        field.works.get(id).map(|work| &work.view)
    }
}

impl Controls {
    /// The enemy unit there, or else the enemy structure.
    pub fn enemy_at(&self, field: &Battlefield, target: Target) -> Option<Handle> {
        let unit = target.unit.filter(|&unit| field.troops.get(unit).is_some_and(|figure| self.is_enemy(figure)));
        unit.or(target.structure(field).filter(|structure| self.opposes(structure.seat)).map(|structure| structure.id))
    }

    /// What a right-click means: a rally point, an attack, work on a structure, arms from it, or else a walk.
    pub fn order_by_context(&mut self, field: &Battlefield, target: Target, queue: bool) {
        if self.selection.spot.is_some() {
            return self.rally(field, target);
        }
        if let Some(enemy) = self.enemy_at(field, target) {
            return self.order(field, Task::Attack(enemy), queue);
        }
        let scenario = &field.land.scenario;
        if let Some(structure) = target.structure(field).filter(|_| scenario.mode != Mode::Battle) {
            let rules = scenario.rules.structure(structure.kind);
            let needs_work = structure.progress != Progress::Finished || structure.hp < rules.hp;
            if needs_work && self.commanded(field).any(|figure| scenario.rules.unit(figure.unit.kind).builds) {
                return self.order(field, Task::Repair(structure.id), queue);
            }
            if self.arm_in_turn(field, &rules.trains, structure.id, queue) {
                return;
            }
        }
        self.order(field, Task::Move(Destination::Point(field.land.pos_at(target.place))), queue);
    }

    /// Shares the selected volunteers out among the arms. Says whether there were any.
    fn arm_in_turn(&mut self, field: &Battlefield, arms: &[Kind], at: Handle, queue: bool) -> bool {
        let before = self.wishes.len();
        for (turn, &kind) in arms.iter().enumerate() {
            let made_from = field.land.scenario.rules.unit(kind).made_from;
            let able = self.commanded(field).filter(|figure| made_from == Some(figure.unit.kind));
            let units: Vec<Handle> = able.skip(turn).step_by(arms.len()).map(|figure| figure.unit.id).collect();
            if !units.is_empty() {
                self.wishes.push(Wish::Order(Order::Units { units, task: Task::Arm { kind, at: Some(at) }, queue }));
            }
        }
        self.wishes.len() > before
    }

    /// Says where the selected structure's new units go, or a rebel town's volunteers.
    fn rally(&mut self, field: &Battlefield, target: Target) {
        let (pos, spot) = (field.land.pos_at(target.place), self.selection.spot);
        let is_rebel_town = |town: u8| {
            let owner = field.view().and_then(|view| view.towns.get(usize::from(town))?.owner);
            owner == Some(Side::Comuneros) && owner == self.seat.map(|seat| seat.side)
        };
        let order = match spot {
            Some(spot @ Spot::Structure(structure)) if self.workshops(field).contains(&spot) => {
                Order::Rally { structure, to: (target.spot != Some(spot)).then_some(pos) }
            }
            Some(Spot::Town(town)) if is_rebel_town(town) => Order::SetVolunteers(Volunteers::Gather(pos)),
            _ => return,
        };
        self.wishes.push(Wish::Order(order));
    }

    /// Finishes the command that waits for a target. With `queue` it goes on waiting, for the next one.
    pub fn aim_at(&mut self, field: &Battlefield, target: Target, queue: bool) {
        let (pos, enemy) = (field.land.pos_at(target.place), self.enemy_at(field, target));
        let task = match self.aim {
            None => return,
            Some(Aim::Build(kind)) => return self.build(field, kind, (target.place, target.place), queue),
            Some(Aim::Rally | Aim::Gather) => {
                self.aim = None;
                return self.rally(field, target);
            }
            Some(Aim::Attack) => Ok(enemy.map_or(Task::AttackMove(Destination::Point(pos)), Task::Attack)),
            Some(Aim::Patrol) => Ok(Task::Patrol(pos)),
            Some(Aim::Guard) => {
                target.unit.filter(|_| target.unit != enemy).map(Task::Guard).ok_or(OrderRefusal::TargetIsEnemy)
            }
            Some(Aim::Repair) => {
                target.structure(field).map(|structure| Task::Repair(structure.id)).ok_or(OrderRefusal::NoSuchStructure)
            }
        };
        match task {
            Ok(task) => self.order(field, task, queue),
            Err(refusal) => return self.wishes.push(Wish::Refuse(refusal)),
        }
        self.aim = self.aim.filter(|_| queue);
    }

    /// Orders every site that is fit. If none is, the structure stays in hand.
    pub(super) fn build(&mut self, field: &Battlefield, kind: StructureKind, ends: (Vec2, Vec2), queue: bool) {
        let sites = self.seat.map(|seat| sites::survey(field, seat, kind, ends)).unwrap_or_default();
        if sites.iter().all(|site| site.verdict.is_err()) {
            return self.wishes.extend(sites.first().and_then(|site| site.verdict.err()).map(Wish::Refuse));
        }
        for (index, site) in sites.iter().filter(|site| site.verdict.is_ok()).enumerate() {
            self.order(field, Task::Build { kind, corner: site.corner }, queue || index > 0);
        }
        self.aim = self.aim.filter(|_| queue);
    }
}
