//! What a click on something means.

use independencia_engine::Lens;
use independencia_engine::glam::Vec2;
use independencia_world::{
    Destination, Handle, Mode, Order, OrderRefusal, Progress, Side, StructureKind, StructureView, Task, Volunteers,
};

use super::{Controls, Wish};
use crate::battlefield::{Battlefield, Spot};
use crate::play::bindings::Aim;
use crate::play::census::Census;
use crate::play::sites;

/// What is under the pointer.
#[derive(Clone, Copy)]
pub struct Target {
    pub place: Vec2,
    pub unit: Option<Handle>,
    pub spot: Option<Spot>,
}

/// What a right-click would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Nothing,
    Rally,
    Attack(Handle),
    Repair(Handle),
    Arm(Handle),
    Walk,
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

    pub fn intent(&self, field: &Battlefield, target: Target, census: &Census) -> Intent {
        let (scenario, rules) = (&field.land.scenario, &field.land.scenario.rules);
        if let Some(spot) = self.selection.spot() {
            let gathers =
                self.seat.is_some_and(|seat| seat.side == Side::Comuneros) && self.towns(field).contains(&spot);
            return if gathers || self.workshops(field).contains(&spot) { Intent::Rally } else { Intent::Nothing };
        }
        if census.commanded().next().is_none() {
            return Intent::Nothing;
        }
        if let Some(enemy) = self.enemy_at(field, target) {
            return Intent::Attack(enemy);
        }
        let Some(structure) = target.structure(field).filter(|_| scenario.mode != Mode::Battle) else {
            return Intent::Walk;
        };
        let kind = rules.structure(structure.kind);
        let needs_work = structure.progress != Progress::Finished || structure.hp < kind.hp;
        let can_arm = |unit| kind.trains.iter().any(|&arm| rules.unit(arm).made_from == Some(unit));
        if needs_work && census.commanded().any(|unit| rules.unit(unit).builds) {
            Intent::Repair(structure.id)
        } else if census.commanded().any(can_arm) {
            Intent::Arm(structure.id)
        } else {
            Intent::Walk
        }
    }

    pub fn order_by_context(&mut self, field: &Battlefield, target: Target, queue: bool) {
        let task = match self.intent(field, target, &Census::take(self, field)) {
            Intent::Nothing => return,
            Intent::Rally => return self.rally(field, target),
            Intent::Arm(at) => return self.arm_in_turn(field, at, queue),
            Intent::Attack(enemy) => Task::Attack(enemy),
            Intent::Repair(structure) => Task::Repair(structure),
            Intent::Walk => Task::Move(Destination::Point(field.land.pos_at(target.place))),
        };
        self.order(field, task, queue);
    }

    /// Shares the selected volunteers out among the arms.
    fn arm_in_turn(&mut self, field: &Battlefield, at: Handle, queue: bool) {
        let rules = &field.land.scenario.rules;
        let arms = field.works.get(at).map_or(&[][..], |work| &rules.structure(work.view.kind).trains);
        for (turn, &kind) in arms.iter().enumerate() {
            let able = self.commanded(field).filter(|figure| rules.unit(kind).made_from == Some(figure.unit.kind));
            let units: Vec<Handle> = able.skip(turn).step_by(arms.len()).map(|figure| figure.unit.id).collect();
            if !units.is_empty() {
                self.wishes.push(Wish::Order(Order::Units { units, task: Task::Arm { kind, at: Some(at) }, queue }));
            }
        }
    }

    /// Says where the selected structures' new units go, or a rebel town's volunteers.
    fn rally(&mut self, field: &Battlefield, target: Target) {
        let (pos, workshops) = (field.land.pos_at(target.place), self.workshops(field));
        if let Some(Spot::Town(_)) = self.selection.spot() {
            return self.wishes.push(Wish::Order(Order::SetVolunteers(Volunteers::Gather(pos))));
        }
        for &spot in self.selection.chosen.spots.iter().filter(|spot| workshops.contains(spot)) {
            if let Spot::Structure(structure) = spot {
                let to = (target.spot != Some(spot)).then_some(pos);
                self.wishes.push(Wish::Order(Order::Rally { structure, to }));
            }
        }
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
            Some(Aim::Ping) => {
                self.aim = None;
                return self.wishes.push(Wish::Ping(pos));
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
    pub fn build(&mut self, field: &Battlefield, kind: StructureKind, ends: (Vec2, Vec2), queue: bool) {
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
