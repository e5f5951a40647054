//! Planning, raising, mending and pulling down.

use independencia_nav::BLOCKED;
use independencia_world::{
    Activity, Distance, Handle, MAX_STRUCTURES, Offset, OrderRefusal, Pos, Progress as Stage, Seat, StructureKind,
    Survey, TILE, Tick, Tile, UNIT_RADIUS,
};

use super::StructureId;
use crate::Sim;
use crate::movement::Progress;
use crate::state::Happening;
use crate::units::{Job, Slot};

/// From a builder to the middle of the structure's nearest tile.
const WORK_DISTANCE: Distance = Distance(7 * TILE / 4);
const STROKE_TICKS: Tick = 10;
/// Mending is this many times slower than building, so that it cannot outpace an attack.
const MENDING_SLOWNESS: u32 = 3;

impl Sim {
    pub(crate) fn order_building(
        &mut self,
        seat: Seat,
        slots: &[Slot],
        kind: StructureKind,
        corner: Tile,
        queue: bool,
    ) -> Result<(), OrderRefusal> {
        let (rules, side) = (&self.scenario.rules, seat.side);
        let wanted =
            rules.structures.get(usize::from(kind.0)).filter(|wanted| wanted.side.is_none_or(|only| only == side));
        let reales = wanted.ok_or(OrderRefusal::NotAvailable)?.price.reales;
        let builders = self.builders(slots)?;
        let own = self.state.structures.values().filter(|structure| structure.seat.side == side);
        let own: Vec<_> = own.map(|structure| structure.outside(structure.to_friends, rules)).collect();
        if own.len() >= MAX_STRUCTURES {
            return Err(OrderRefusal::TooManyStructures);
        }
        let survey = Survey {
            scenario: &self.scenario,
            side,
            obstructed: &self.land.obstructed,
            explored: &self.state.fog[side].explored,
        };
        let known = own.iter().chain(self.state.known_structures[side].values());
        survey.check(kind, corner, known, self.state.towns.iter().map(|town| town.owner))?;
        self.pay(seat, reales)?;
        let id = self.plan_structure(seat, kind, corner);
        builders.into_iter().for_each(|slot| self.give_job(slot, Job::Work(id), queue));
        Ok(())
    }

    pub(crate) fn order_repair(
        &mut self,
        seat: Seat,
        slots: &[Slot],
        handle: Handle,
        queue: bool,
    ) -> Result<(), OrderRefusal> {
        let id = self.side_structure(seat.side, handle).ok_or(OrderRefusal::NoSuchStructure)?;
        if !self.needs_work(id) {
            return Err(OrderRefusal::NothingToRepair);
        }
        self.builders(slots)?.into_iter().for_each(|slot| self.give_job(slot, Job::Work(id), queue));
        Ok(())
    }

    pub(crate) fn demolish(&mut self, id: StructureId) {
        while self.cancel(id, 0).is_ok() {}
        let structure = &self.state.structures[&id];
        if structure.work.is_none() {
            self.credit(structure.seat, self.scenario.rules.structure(structure.kind).price.reales);
            self.remove_structure(id);
        } else {
            self.raze(id);
        }
    }

    fn builders(&self, slots: &[Slot]) -> Result<Vec<Slot>, OrderRefusal> {
        let builds = |&slot: &Slot| self.scenario.rules.unit(self.state.units.bodies[slot].kind).builds;
        Some(slots.iter().copied().filter(builds).collect::<Vec<_>>())
            .filter(|slots| !slots.is_empty())
            .ok_or(OrderRefusal::NoBuilders)
    }

    fn needs_work(&self, id: StructureId) -> bool {
        let rules = &self.scenario.rules;
        self.state.structures.get(&id).is_some_and(|it| !it.is_finished(rules) || it.hp < rules.structure(it.kind).hp)
    }

    pub(crate) fn work(&mut self, slot: Slot, id: StructureId) {
        if !self.needs_work(id) || self.cannot_get_there(slot) {
            return self.finish_job(slot);
        }
        let (structure, pos) = (&self.state.structures[&id], self.state.units.bodies[slot].pos);
        let (kind, corner, is_planned) = (structure.kind, structure.corner, structure.work.is_none());
        let part = self.scenario.rules.structure(kind).nearest_part(corner, pos);
        if !pos.is_within(WORK_DISTANCE, part) {
            self.approach(slot, part, None);
            return;
        }
        self.state.units.minds[slot].gait.restart();
        let body = &mut self.state.units.bodies[slot];
        (body.activity, body.facing, body.thinks_at) =
            (Activity::Building, (part - pos).angle(), self.state.tick + STROKE_TICKS);
        if is_planned {
            self.lay(id);
        } else if self.state.tick >= self.state.units.minds[slot].works_at {
            self.state.units.minds[slot].works_at = self.state.tick + STROKE_TICKS;
            self.advance_work(id, STROKE_TICKS);
        }
    }

    /// Heads for the tile next to this part of a structure, on the unit's own side of it.
    pub(super) fn approach(&mut self, slot: Slot, part: Pos, limit: Option<Distance>) -> Progress {
        let body = &self.state.units.bodies[slot];
        let (from, tile, grid) = (body.pos.tile(), part.tile(), self.land.grid(body.seat.side));
        let (east, south) = ((from.x - tile.x).signum(), (from.y - tile.y).signum());
        let beside = [(east, south), (east, 0), (0, south)].map(|(x, y)| Tile::new(tile.x + x, tile.y + y));
        let spot = beside.into_iter().find(|&tile| grid.cost(tile) != BLOCKED).unwrap_or(tile);
        self.pursue(slot, spot.centre(), limit)
    }

    pub(crate) fn advance_work(&mut self, id: StructureId, ticks: Tick) {
        let Some(structure) = self.state.structures.get_mut(&id) else { return };
        let (rules, was_finished) =
            (self.scenario.rules.structure(structure.kind), structure.is_finished(&self.scenario.rules));
        let needed = rules.price.ticks * if was_finished { MENDING_SLOWNESS } else { 1 };
        let gained = (u32::from(rules.hp) * ticks.min(needed)).div_ceil(needed) as u16;
        structure.hp = structure.hp.saturating_add(gained).min(rules.hp);
        structure.work = structure.work.map(|work| (work + ticks).min(rules.price.ticks));
        if !was_finished && structure.progress(&self.scenario.rules) == Stage::Finished {
            self.state.happenings.push(Happening::Built(id));
        }
    }

    /// Makes a plan solid. Friends on the site are moved off it, enemies there hold it up, and if a structure has
    /// been laid there meanwhile the plan is paid back.
    pub(crate) fn lay(&mut self, id: StructureId) {
        let (structure, rules) = (&self.state.structures[&id], &self.scenario.rules);
        let (side, kind, corner, wanted) =
            (structure.seat.side, structure.kind, structure.corner, rules.structure(structure.kind));
        let tiles: Vec<_> = wanted.tiles(corner).collect();
        let mut laid = self.state.structures.values().filter(|other| other.work.is_some());
        let is_taken = |tile: &Tile| self.land.grid(side).cost(*tile) == BLOCKED;
        if tiles.iter().any(is_taken)
            || laid.any(|other| rules.structure(other.kind).tiles(other.corner).any(|tile| tiles.contains(&tile)))
        {
            return self.demolish(id);
        }
        let (centre, half) = (wanted.centre(corner), wanted.size * TILE / 2 + UNIT_RADIUS.0 + 1);
        let bodies = &self.state.units.bodies;
        let is_on_site = |&slot: &Slot| {
            let Offset { x, y } = bodies[slot].pos - centre;
            x.abs() <= half && y.abs() <= half
        };
        let on_site: Vec<_> = self.crowd.within(centre, Distance(half * 3 / 2)).filter(is_on_site).collect();
        if on_site.iter().any(|&slot| bodies[slot].seat.side != side) {
            return;
        }
        let is_off_site = |pos: Pos| (pos - centre).x.abs() > half || (pos - centre).y.abs() > half;
        for slot in on_site {
            let Some(spot) = self.free_spot(side, self.state.units.bodies[slot].pos, is_off_site) else { return };
            self.move_at_once(slot, spot);
        }
        if let Some(structure) = self.state.structures.get_mut(&id) {
            structure.work = Some(0);
        }
        self.chart(side, kind, corner, Some(side));
    }
}
