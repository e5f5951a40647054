//! The units that a side knows of, and its handles for them.

use independencia_world::{Handle, Side};
use serde::{Deserialize, Serialize};

use crate::Sim;
use crate::units::Slot;

/// Handles count a side's own units and its sightings, so they tell it nothing that it has not seen.
#[derive(Default, Serialize, Deserialize)]
pub struct Roster {
    /// In order of their handles.
    entries: Vec<(Handle, Slot)>,
    friends: Vec<Slot>,
    enemies: Vec<Slot>,
    last_handle: u32,
}

impl Roster {
    pub fn enrol_friend(&mut self, slot: Slot) -> Handle {
        self.friends.push(slot);
        self.enrol(slot)
    }

    fn enrol(&mut self, slot: Slot) -> Handle {
        let handle = self.next_handle();
        self.entries.push((handle, slot));
        handle
    }

    pub fn next_handle(&mut self) -> Handle {
        self.last_handle += 1;
        Handle(self.last_handle)
    }

    pub fn last_handle(&self) -> Handle {
        Handle(self.last_handle)
    }

    pub fn entries(&self) -> &[(Handle, Slot)] {
        &self.entries
    }

    pub fn friends(&self) -> &[Slot] {
        &self.friends
    }

    /// Those in sight.
    pub fn enemies(&self) -> &[Slot] {
        &self.enemies
    }

    pub fn slot(&self, handle: Handle) -> Option<Slot> {
        self.entries.binary_search_by_key(&handle, |entry| entry.0).ok().map(|index| self.entries[index].1)
    }

    /// Each once, without the handles that name nobody.
    pub fn slots_of(&self, handles: &[Handle]) -> Vec<Slot> {
        let mut handles = handles.to_vec();
        handles.sort_unstable();
        handles.dedup();
        let mut rest = self.entries.as_slice();
        let find = |handle: Handle| {
            if rest.first()?.0 != handle {
                rest = &rest[rest.partition_point(|entry| entry.0 < handle)..];
            }
            let &(_, slot) = rest.first().filter(|entry| entry.0 == handle)?;
            rest = &rest[1..];
            Some(slot)
        };
        handles.into_iter().filter_map(find).collect()
    }
}

impl Sim {
    pub(crate) fn update_rosters(&mut self) {
        if self.state.units.have_any_died() {
            for side in Side::ALL {
                self.state.rosters[side].friends.retain(|&slot| self.state.units.bodies[slot].hp > 0);
            }
        }
        for side in Side::ALL {
            self.update_sightings(side);
            self.survey_structures(side);
        }
    }

    fn update_sightings(&mut self, side: Side) {
        let (units, visible) = (&mut self.state.units, &self.state.fog[side].visible);
        let mut has_lost_any = units.have_any_died();
        let mut sighted = Vec::new();
        for &slot in &self.state.rosters[side.enemy()].friends {
            let (pos, names) = (units.bodies[slot].pos, &mut units.names[slot]);
            match (visible.contains(pos.tile()) || self.state.tick < names.revealed_until, names.to_enemies) {
                (true, None) => sighted.push((pos, slot)),
                (false, Some(_)) => (names.to_enemies, has_lost_any) = (None, true),
                _ => {}
            }
        }
        let roster = &mut self.state.rosters[side];
        if has_lost_any {
            let is_known = |slot: Slot| {
                let body = &units.bodies[slot];
                body.hp > 0 && (body.seat.side == side || units.names[slot].to_enemies.is_some())
            };
            roster.entries.retain(|&(_, slot)| is_known(slot));
            roster.enemies.retain(|&slot| is_known(slot));
        }
        // By place, since the order in which they were raised is the enemy's secret.
        sighted.sort_unstable_by_key(|&(pos, _)| pos);
        for (_, slot) in sighted {
            roster.enemies.push(slot);
            units.names[slot].to_enemies = Some(roster.enrol(slot));
        }
    }
}
