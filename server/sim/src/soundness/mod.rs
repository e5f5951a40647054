//! Whether a state that came from a file is one that the simulation can work on. The simulation trusts its state, so
//! every index, place and count is checked here, once, and not on each tick.

mod probe;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use independencia_world::{MAX_MAP_SIDE, SEATS_PER_SIDE, Scenario, Side, TILE, Tile};
use serde::Serialize;

use crate::Sim;
use crate::state::State;
use crate::units::Slot;

/// Of ticks and of anything that is counted: 20 months of play, and far from overflowing.
const MAX_COUNT: i128 = 1 << 30;
/// Formations and lanes reach past the map's edge, but never this far.
const MAX_TILES: i128 = 4 * MAX_MAP_SIDE as i128;

impl Sim {
    /// Whether a snapshot of it would be restored.
    pub fn is_sound(&self) -> bool {
        self.state.is_sound(&self.scenario)
    }

    /// The same check of numbers, for what is kept beside the state.
    pub fn can_hold(&self, value: &impl Serialize) -> bool {
        probe::is_within(value, &|owner, field| self.state.limit(&self.scenario, owner, field))
    }
}

impl State {
    pub(crate) fn is_sound(&self, scenario: &Scenario) -> bool {
        let map = &scenario.map;
        let is_on_map =
            |kind, corner: Tile| scenario.rules.structure(kind).tiles(corner).all(|tile| map.contains(tile));
        let is_side_sound = |side: Side| {
            let (fog, roster) = (&self.fog[side], &self.rosters[side]);
            let is_of = |side: Side, slot: &Slot| self.units.bodies[*slot].seat.side == side;
            [&fog.visible, &fog.explored].iter().all(|set| set.has_size(map.width(), map.height()))
                && roster.entries().is_sorted_by(|one, next| one.0 < next.0)
                && roster.friends().iter().all(|slot| is_of(side, slot))
                && roster.enemies().iter().all(|slot| is_of(side.enemy(), slot))
                && roster.entries().last().is_none_or(|(handle, _)| *handle <= roster.last_handle())
                && self.known_structures[side].values().all(|known| is_on_map(known.kind, known.corner))
                && self.trails[side].is_sound(
                    self.units
                        .living
                        .iter()
                        .filter(|slot| is_of(side, slot))
                        .map(|&slot| &self.units.minds[slot].course),
                )
        };
        let mut places = BTreeSet::new();
        let is_standing = |slot: &Slot| {
            let pos = self.units.bodies[*slot].pos;
            places.insert((pos.x / (TILE / 2), pos.y / (TILE / 2)))
        };
        probe::is_within(self, &|owner, field| self.limit(scenario, owner, field))
            && self.units.is_sound(map)
            && self.units.living.iter().all(is_standing)
            && self.towns.len() == map.towns.len()
            && self.structures.values().all(|structure| is_on_map(structure.kind, structure.corner))
            && Side::ALL.into_iter().all(is_side_sound)
    }

    fn limit(&self, Scenario { map, rules, .. }: &Scenario, owner: &str, field: &str) -> Option<RangeInclusive<i128>> {
        let below = |count: usize| 0..=count as i128 - 1;
        let around_zero = |most: i128| -most..=most;
        Some(match (owner, field) {
            ("Slot", _) => below(self.units.slots()),
            ("Kind", _) => below(rules.units.len()),
            ("StructureKind", _) => below(rules.structures.len()),
            ("ResearchId", _) => below(rules.research.len()),
            ("Seat", _) => below(SEATS_PER_SIDE.into()),
            (_, "town" | "objective") => below(map.towns.len()),
            ("Tile", _) => around_zero(MAX_TILES),
            ("Pos" | "Offset", _) => around_zero(MAX_TILES * i128::from(TILE)),
            // A route may wind over the whole map.
            ("Distance", _) => around_zero(MAX_COUNT),
            ("Story", "players") => 1..=SEATS_PER_SIDE.into(),
            (_, "seething" | "searches") => 0..=MAX_COUNT * MAX_COUNT,
            ("Gait", "hand") => around_zero(1),
            ("Trails", "work_left") => around_zero(MAX_COUNT),
            (_, "used_at" | "made_at" | "sent_at") | ("Gait", "best") => 0..=i128::from(self.tick),
            // Any value of these is safe, and a mission's script chooses some.
            (_, "seed" | "key" | "dice" | "money" | "notes" | "lines_said") => return None,
            ("Learning" | "TileSet" | "Objective" | "Speech" | "Trigger" | "Figures", _) => {
                return None;
            }
            _ => 0..=MAX_COUNT,
        })
    }
}
