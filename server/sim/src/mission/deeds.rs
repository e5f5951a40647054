//! The changes that a script asks for, carried out by the simulation's ordinary means.

use std::collections::BTreeMap;

use independencia_nav::BLOCKED;
use independencia_world::{
    Distance, Handle, Kind, MAX_STRUCTURES, Order, Pos, ResearchId, Seat, Side, StructureKind, TILE, Task, Tile,
};

use super::limits::{MAX_UNITS, SITES_TRIED, UNITS_PER_STEP};
use super::stage::{Answer, Stage};
use super::story::Who;
use crate::land::flood;
use crate::units::Slot;
use crate::{Placement, Sim};

pub enum Deed {
    Enlist {
        group: String,
        kind: Kind,
        seats: Vec<Seat>,
        at: Pos,
    },
    Dismiss(Who),
    Order {
        units: Who,
        task: Task,
        queue: bool,
    },
    UseAbility(Who),
    /// On the nearest ground with room all round it.
    Build {
        seat: Seat,
        kind: StructureKind,
        near: Pos,
    },
    /// There or not at all, as one piece of a wall.
    BuildAt {
        seat: Seat,
        kind: StructureKind,
        at: Pos,
    },
    Teach(Side, ResearchId),
    SetReales(Seat, u32),
    Pay(Seat, u32),
}

impl Deed {
    /// What it costs beyond the asking, with this many units on the map.
    pub fn further_steps(&self, units: usize) -> usize {
        match self {
            // Each may have to look past all the others for free ground.
            Deed::Enlist { seats, .. } => seats.len() * (units + seats.len()) / UNITS_PER_STEP,
            Deed::Dismiss(_) | Deed::Order { .. } | Deed::UseAbility(_) => units,
            Deed::Build { .. } => SITES_TRIED,
            Deed::BuildAt { .. } | Deed::Teach(..) | Deed::SetReales(..) | Deed::Pay(..) => 0,
        }
    }
}

impl Sim {
    pub(super) fn perform(&mut self, deed: Deed, stage: &mut Stage) -> Answer {
        match deed {
            Deed::Enlist { group, kind, seats, at } => {
                if self.state.units.living.len() + seats.len() > MAX_UNITS as usize {
                    return Err(format!("a script can bring the units on the map to at most {MAX_UNITS}"));
                }
                let members = stage.story.groups.entry(group).or_default();
                members.retain(|&id| self.state.units.slot(id).is_some());
                for seat in seats {
                    let facing = self.scenario.map.starts[seat.side].facing;
                    // Ground that the players have walled in must not end their mission with an error.
                    let Some(slot) = self.spawn_near(Placement { kind, seat, at, facing }) else { break };
                    members.push(self.state.units.id(slot));
                }
            }
            Deed::Dismiss(who) => {
                self.slots(stage, &who).into_iter().for_each(|slot| self.remove_unit(slot));
                self.state.units.bury();
                self.update_rosters();
            }
            Deed::Order { units, task, queue } => {
                self.command(stage, &units, |units| Order::Units { units, task, queue })
            }
            Deed::UseAbility(who) => self.command(stage, &who, |units| Order::UseAbility { units }),
            Deed::Build { seat, kind, near } => {
                let first = self.scenario.rules.structure(kind).corner_at(near);
                let mut sites = flood(self.land.grid(seat.side), first).take(SITES_TRIED);
                let site = sites.find(|&corner| self.is_free_site(seat.side, kind, corner, 1));
                drop(sites);
                site.map_or(Ok(()), |corner| self.raise(seat, kind, corner))?;
            }
            Deed::BuildAt { seat, kind, at } => {
                let corner = self.scenario.rules.structure(kind).corner_at(at);
                if self.is_free_site(seat.side, kind, corner, 0) {
                    self.raise(seat, kind, corner)?;
                }
            }
            Deed::Teach(side, research) => self.state.learning[side].add(research),
            Deed::SetReales(seat, reales) => {
                self.purse(seat).money = 0;
                self.credit(seat, reales);
            }
            Deed::Pay(seat, reales) => self.credit(seat, reales),
        }
        Ok(())
    }

    fn slots(&self, stage: &Stage, who: &Who) -> Vec<Slot> {
        let units = &self.state.units;
        match who {
            Who::Group(name) => stage.story.groups[name].iter().filter_map(|&id| units.slot(id)).collect(),
            _ => units.living.iter().copied().filter(|&slot| stage.is_among(who, units.bodies[slot].kind)).collect(),
        }
    }

    /// Each seat gives the order to its own. One that would be refused a player does nothing.
    fn command(&mut self, stage: &Stage, who: &Who, order: impl Fn(Vec<Handle>) -> Order) {
        let mut by_seat = BTreeMap::<Seat, Vec<Handle>>::new();
        for slot in self.slots(stage, who) {
            let units = &self.state.units;
            by_seat.entry(units.bodies[slot].seat).or_default().push(units.names[slot].to_friends);
        }
        by_seat.into_iter().for_each(|(seat, units)| _ = self.obey(seat, &order(units)));
    }

    fn is_free_site(&self, side: Side, kind: StructureKind, corner: Tile, margin: i32) -> bool {
        let (rules, grid) = (self.scenario.rules.structure(kind), self.land.grid(side));
        let span = -margin..rules.size + margin;
        let mut tiles = span.clone().flat_map(|y| span.clone().map(move |x| Tile::new(corner.x + x, corner.y + y)));
        let is_open = |tile| {
            grid.cost(tile) != BLOCKED
                && self.land.grid(side.enemy()).cost(tile) != BLOCKED
                && (rules.size == 1 || !self.scenario.map.ground(tile).is_wet())
        };
        let mut near = self.crowd.within(rules.centre(corner), Distance((rules.size + 1) * TILE * 3 / 4));
        tiles.all(is_open) && near.all(|slot| self.state.units.bodies[slot].seat.side == side)
    }

    fn raise(&mut self, seat: Seat, kind: StructureKind, corner: Tile) -> Answer {
        if self.state.structures.values().filter(|it| it.seat.side == seat.side).count() >= MAX_STRUCTURES {
            return Err(format!("a side can have at most {MAX_STRUCTURES} structures"));
        }
        let id = self.plan_structure(seat, kind, corner);
        self.lay(id);
        self.advance_work(id, self.scenario.rules.structure(kind).price.ticks);
        Ok(())
    }
}
