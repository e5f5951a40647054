//! Attacks on structures.

use independencia_world::{Activity, Distance, Pos, StructureView, TILE};
use serde::{Deserialize, Serialize};

use super::StructureId;
use crate::Sim;
use crate::combat::{Reach, is_on_guard};
use crate::movement::Progress;
use crate::state::Happening;
use crate::units::{Job, March, Purpose, Slot};

/// From a structure's face to the middle of the tile behind it, at a corner.
const DEPTH: Distance = Distance(3 * TILE / 4);
/// A wall is attacked only by those who stand this near and have nowhere to go.
const WALL_DISTANCE: Distance = Distance::tiles(4);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct StructureBlow {
    target: StructureId,
    damage: u16,
}

impl Sim {
    /// For a unit with no enemy to fight. False if it has no structure to attack either.
    pub(crate) fn besiege(&mut self, slot: Slot) -> bool {
        let body = self.state.units.bodies[slot];
        if self.state.known_structures[body.seat.side].is_empty() {
            return false;
        }
        let Some(weapon) = self.scenario.rules.unit(body.kind).weapon else { return false };
        let Some((id, part)) = self.structure_to_attack(slot) else { return false };
        let is_in_range = body.pos.is_within(weapon.range + DEPTH, part);
        let reach = match weapon.missile {
            None if is_in_range => Reach::Blow { attack: weapon.attack },
            Some(missile)
                if is_in_range && (missile.arcs || self.sight.is_line_clear(body.pos.tile(), part.tile())) =>
            {
                Reach::Shot { flight_ticks: missile.flight_ticks(body.pos.distance(part)) }
            }
            _ => {
                self.remember_post(slot);
                let limit = self.leash(slot);
                let goes_on = limit != Some(Distance(0)) && self.approach(slot, part, limit) != Progress::TooFar;
                if !goes_on {
                    self.grow_weary(slot);
                }
                return goes_on;
            }
        };
        self.state.units.bodies[slot].facing = (part - body.pos).angle();
        self.stand(slot, Activity::Attacking);
        let armour = self.scenario.rules.structure(self.state.known_structures[body.seat.side][&id].kind).armour;
        if let Some((damage, flight_ticks)) = self.swing(slot, &weapon, reach, armour) {
            self.state
                .structure_blows
                .entry(self.state.tick + flight_ticks)
                .or_default()
                .push(StructureBlow { target: id, damage });
            self.state.happenings.push(Happening::Battered {
                attacker: slot,
                target: id,
                is_shot: weapon.missile.is_some(),
            });
        }
        true
    }

    /// The structure, and its nearest part.
    fn structure_to_attack(&mut self, slot: Slot) -> Option<(StructureId, Pos)> {
        let (body, mind, rules) = (&self.state.units.bodies[slot], &self.state.units.minds[slot], &self.scenario.rules);
        let known = &self.state.known_structures[body.seat.side];
        let part_of = |seen: &StructureView| rules.structure(seen.kind).nearest_part(seen.corner, body.pos);
        if let Job::Raze(id) = mind.job {
            return Some((id, part_of(known.get(&id)?)));
        }
        if !is_on_guard(mind.job) || !self.targets[body.seat.side].are_any_near(body.pos) {
            return None;
        }
        let is_idle = matches!(mind.job, Job::Watch | Job::Hold | Job::March(March { purpose: Purpose::Return, .. }));
        let minds_walls = is_idle || self.is_held_up(slot) || mind.besieges;
        let unit = rules.unit(body.kind);
        let may_walk = mind.job != Job::Hold && self.state.tick >= mind.weary_until;
        let farthest = if may_walk { Distance::tiles(unit.sight_tiles) } else { unit.weapon?.range + DEPTH };
        let near = known.iter().filter_map(|(&id, seen)| {
            let (part, is_wall) = (part_of(seen), rules.structure(seen.kind).sight_tiles == 0);
            let is_near = part.is_within(farthest, body.pos)
                && (!is_wall || minds_walls && part.is_within(WALL_DISTANCE, body.pos));
            is_near.then_some((id, part))
        });
        let nearest = near.min_by_key(|&(_, part)| ((part - body.pos).length_squared(), part));
        let (pos, mind) = (body.pos, &mut self.state.units.minds[slot]);
        if !std::mem::replace(&mut mind.besieges, nearest.is_some()) {
            mind.chase_began = pos;
        }
        nearest
    }

    pub(super) fn land_structure_blows(&mut self) {
        for blow in self.state.structure_blows.remove(&self.state.tick).unwrap_or_default() {
            let Some(structure) = self.state.structures.get_mut(&blow.target) else { continue };
            structure.hp = structure.hp.saturating_sub(blow.damage);
            if structure.hp == 0 {
                self.raze(blow.target);
            }
        }
    }

    /// The enemy hears of it only if they can see it.
    pub(super) fn raze(&mut self, id: StructureId) {
        let structure = &self.state.structures[&id];
        let (side, enemy) = (structure.seat.side, structure.seat.side.enemy());
        let mut tiles = self.scenario.rules.structure(structure.kind).tiles(structure.corner);
        let is_seen = tiles.any(|tile| self.state.fog[enemy].visible.contains(tile));
        let to_enemies = self.state.known_structures[enemy].get(&id).filter(|_| is_seen).map(|known| known.id);
        self.state.happenings.push(Happening::Razed { id, side, to_friends: structure.to_friends, to_enemies });
        self.remove_structure(id);
    }
}
