//! Training, arming and research.

use independencia_world::{
    Activity, Distance, Event, Handle, Kind, MAX_QUEUED_PRODUCTS, OrderRefusal, Pos, Product, ResearchId, Seat, TILE,
};

use super::{Structure, StructureId};
use crate::Sim;
use crate::state::Happening;
use crate::units::{Job, Slot};

/// Wide enough that those who wait for money do not keep the others from the door.
const DOOR_DISTANCE: Distance = Distance(5 * TILE / 2);

impl Sim {
    pub(crate) fn produce(&mut self, id: StructureId, product: Product) -> Result<(), OrderRefusal> {
        let (structure, rules) = (&self.state.structures[&id], &self.scenario.rules);
        let (seat, site) = (structure.seat, rules.structure(structure.kind));
        let price = rules.price(product).ok_or(OrderRefusal::NotAvailable)?;
        match product {
            Product::Unit(kind) if !site.trains.contains(&kind) => return Err(OrderRefusal::NotAvailable),
            Product::Research(_) if !site.is_in_town => return Err(OrderRefusal::NotAvailable),
            _ if !structure.is_finished(rules) => return Err(OrderRefusal::NotFinished),
            _ if structure.queue.len() >= MAX_QUEUED_PRODUCTS => return Err(OrderRefusal::ProductionFull),
            Product::Unit(kind) if rules.unit(kind).made_from.is_some() => return self.call_to_arms(id, kind),
            Product::Unit(_) => {}
            Product::Research(research) => self.check_research(seat, research)?,
        }
        self.pay(seat, price.reales)?;
        self.structure_mut(id).queue.push(product);
        Ok(())
    }

    fn check_research(&self, seat: Seat, id: ResearchId) -> Result<(), OrderRefusal> {
        let (research, learning) = (self.scenario.rules.research(id), self.state.learning[seat.side]);
        let mut structures = self.state.structures.values().filter(|structure| structure.seat.side == seat.side);
        if research.side.is_some_and(|side| side != seat.side) {
            Err(OrderRefusal::NotAvailable)
        } else if learning.has(id) || structures.any(|structure| structure.queue.contains(&Product::Research(id))) {
            Err(OrderRefusal::AlreadyResearched)
        } else if research.requires.is_some_and(|first| !learning.has(first)) {
            Err(OrderRefusal::NeedsResearch)
        } else {
            Ok(())
        }
    }

    /// Calls the nearest idle campesino.
    fn call_to_arms(&mut self, id: StructureId, kind: Kind) -> Result<(), OrderRefusal> {
        let (structure, units) = (&self.state.structures[&id], &self.state.units);
        let (seat, source) = (structure.seat, self.scenario.rules.unit(kind).made_from);
        let is_idle = |&slot: &Slot| {
            units.bodies[slot].seat == seat
                && Some(units.bodies[slot].kind) == source
                && units.minds[slot].job == Job::Watch
        };
        let idle = self.state.rosters[seat.side].friends().iter().copied().filter(is_idle);
        let nearest = idle.min_by_key(|&slot| units.bodies[slot].pos.distance(structure.corner.centre()));
        self.order_to_arms(seat, &[nearest.ok_or(OrderRefusal::NoVolunteers)?], kind, Some(structure.to_friends), false)
    }

    pub(crate) fn order_to_arms(
        &mut self,
        seat: Seat,
        slots: &[Slot],
        kind: Kind,
        at: Option<Handle>,
        queue: bool,
    ) -> Result<(), OrderRefusal> {
        let (rules, bodies) = (&self.scenario.rules, &self.state.units.bodies);
        let source =
            rules.units.get(usize::from(kind.0)).and_then(|unit| unit.made_from).ok_or(OrderRefusal::NotAvailable)?;
        let arms = |structure: &Structure| {
            structure.seat == seat
                && at.is_none_or(|handle| handle == structure.to_friends)
                && structure.work.is_some()
                && rules.structure(structure.kind).trains.contains(&kind)
        };
        let centres: Vec<_> = self.state.structures.iter().filter(|(_, structure)| arms(structure)).collect();
        let mut jobs = Vec::new();
        for &slot in slots.iter().filter(|&&slot| bodies[slot].kind == source) {
            let distance = |(_, centre): &&(_, &Structure)| {
                (!centre.is_finished(rules), centre.corner.centre().distance(bodies[slot].pos))
            };
            let &(&structure, _) = centres.iter().min_by_key(distance).ok_or(OrderRefusal::NoWeaponsCentre)?;
            jobs.push((slot, Job::Arm { structure, kind }));
        }
        if jobs.is_empty() {
            return Err(OrderRefusal::NoVolunteers);
        }
        jobs.into_iter().for_each(|(slot, job)| self.give_job(slot, job, queue));
        Ok(())
    }

    /// Walks to the centre, and goes in once there is room and money.
    pub(crate) fn go_to_arms(&mut self, slot: Slot, id: StructureId, kind: Kind) {
        let (Some(structure), rules) = (self.state.structures.get(&id), &self.scenario.rules) else {
            return self.finish_job(slot);
        };
        let body = self.state.units.bodies[slot];
        let part = rules.structure(structure.kind).nearest_part(structure.corner, body.pos);
        let is_open = structure.is_finished(rules) && structure.queue.len() < MAX_QUEUED_PRODUCTS;
        let reales = rules.unit(kind).price.map_or(0, |price| price.reales);
        let is_at_door = body.pos.is_within(DOOR_DISTANCE, part);
        let waits_in_line = body.pos.is_within(DOOR_DISTANCE + DOOR_DISTANCE, part)
            && (body.activity == Activity::Watching || self.is_held_up(slot));
        if !is_at_door && !waits_in_line {
            if self.cannot_get_there(slot) {
                return self.finish_job(slot);
            }
            self.approach(slot, part, None);
        } else if is_open && self.pay(body.seat, reales).is_ok() {
            self.structure_mut(id).queue.push(Product::Unit(kind));
            self.remove_unit(slot);
        } else {
            self.stand(slot, Activity::Watching);
        }
    }

    pub(crate) fn cancel(&mut self, id: StructureId, index: usize) -> Result<(), OrderRefusal> {
        let structure = self.structure_mut(id);
        let product = (index < structure.queue.len())
            .then(|| structure.queue.remove(index))
            .ok_or(OrderRefusal::NothingToCancel)?;
        structure.done_at = structure.done_at.filter(|_| index > 0);
        let seat = structure.seat;
        self.credit(seat, self.scenario.rules.price(product).map_or(0, |price| price.reales));
        if let Product::Unit(kind) = product
            && let Some(source) = self.scenario.rules.unit(kind).made_from
        {
            self.recruit(seat, source, self.door(id));
        }
        Ok(())
    }

    pub(crate) fn set_rally(&mut self, id: StructureId, to: Option<Pos>) -> Result<(), OrderRefusal> {
        if to.is_some_and(|to| !self.scenario.map.contains(to.tile())) {
            return Err(OrderRefusal::OutsideMap);
        }
        self.structure_mut(id).rally = to;
        Ok(())
    }

    pub(super) fn run_production(&mut self) {
        let tick = self.state.tick;
        let is_due =
            |structure: &Structure| !structure.queue.is_empty() && structure.done_at.is_none_or(|done| done <= tick);
        let due: Vec<_> =
            self.state.structures.iter().filter(|(_, structure)| is_due(structure)).map(|(&id, _)| id).collect();
        for id in due {
            let Structure { seat, done_at, rally, ref queue, .. } = self.state.structures[&id];
            let (product, rules) = (queue[0], &self.scenario.rules);
            match (product, done_at) {
                (Product::Unit(kind), None)
                    if rules.unit(kind).made_from.is_none() && !self.has_room_for(seat, kind) =>
                {
                    continue;
                }
                (_, None) => {
                    let ticks = rules.price(product).map_or(0, |price| price.ticks);
                    self.structure_mut(id).done_at = Some(tick + ticks);
                    continue;
                }
                (Product::Unit(kind), Some(_)) => {
                    let Some(slot) = self.recruit(seat, kind, self.door(id)) else { continue };
                    rally.into_iter().for_each(|place| self.send_to_rally(slot, place));
                }
                (Product::Research(research), Some(_)) => {
                    self.state.learning[seat.side].add(research);
                    self.state.happenings.push(Happening::Private(seat.side, Event::Produced { seat, product }));
                }
            }
            let structure = self.structure_mut(id);
            structure.queue.remove(0);
            structure.done_at = None;
        }
    }

    /// Just outside, towards the rally point or else towards the enemy.
    fn door(&self, id: StructureId) -> Pos {
        let structure = &self.state.structures[&id];
        let site = self.scenario.rules.structure(structure.kind);
        let (centre, side) = (site.centre(structure.corner), structure.seat.side);
        let towards = structure.rally.unwrap_or_else(|| self.scenario.map.starts[side.enemy()].at);
        let outside = centre + (towards - centre).with_length(Distance((site.size + 2) * TILE / 2));
        self.land.routers[side].nearest_reachable(outside, outside)
    }

    fn structure_mut(&mut self, id: StructureId) -> &mut Structure {
        self.state.structures.get_mut(&id).expect("the caller has just looked it up")
    }
}
