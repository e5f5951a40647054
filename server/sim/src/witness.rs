//! What a record of the match needs beside the spectators' view. None of it is for a player while the match lasts.

use independencia_world::{Handle, Kind, PerSide, Pos, Side};

use crate::Sim;
use crate::state::Happening;

impl Sim {
    /// Those who died in this tick.
    pub fn casualties(&self) -> impl Iterator<Item = (Side, Kind, Pos)> {
        self.state.happenings.iter().filter_map(|happening| {
            let Happening::Died(slot) = *happening else { return None };
            let body = &self.state.units.bodies[slot];
            Some((body.seat.side, body.kind, body.pos))
        })
    }

    pub fn fallen(&self) -> PerSide<u32> {
        self.state.fallen
    }

    /// The spectators' handle for a unit or a structure that the side knows by this one.
    pub fn to_spectators(&self, side: Side, handle: Handle) -> Option<Handle> {
        let unit = self.state.rosters[side].slot(handle).map(|slot| self.state.units.names[slot].to_spectators);
        let seen = || self.state.known_structures[side].iter().find(|(_, seen)| seen.id == handle).map(|(&id, _)| id);
        unit.or_else(|| Some(self.side_structure(side, handle).or_else(seen)?.0))
    }

    /// Covers only where the units are and how hurt, so unlike [`Sim::hash`] it is cheap enough for every tick.
    pub fn glimpse(&self) -> u16 {
        let units = &self.state.units;
        let mixed = units.living.iter().map(|&slot| &units.bodies[slot]).fold(0_u64, |mixed, body| {
            let bits = u64::from(body.pos.x.cast_unsigned()) << 40 ^ u64::from(body.pos.y.cast_unsigned()) << 16;
            (mixed.rotate_left(23) ^ bits ^ u64::from(body.hp)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
        (mixed >> 48) as u16
    }
}
