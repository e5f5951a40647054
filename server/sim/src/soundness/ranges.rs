//! The range of each number in a match's state. One that is not named here is a count or a tick.

use std::ops::RangeInclusive;

use independencia_world::{MAX_MAP_SIDE, SEATS_PER_SIDE, Scenario, TILE};

use super::probe::Place;
use crate::realm::PARTS;
use crate::state::State;

/// Of ticks and of anything that is counted: 20 months of play, and far from overflowing.
const MAX_COUNT: i128 = 1 << 30;
/// Formations and lanes reach past the map's edge, but never this far.
const MAX_TILES: i128 = 4 * MAX_MAP_SIDE as i128;
/// Of a commander's style. The built-in ones stay under 150.
const MAX_PERCENT: i128 = 1000;
/// A commander multiplies what its scouts report by less than ten.
const MAX_STRENGTH: i128 = u32::MAX as i128 / 10;

impl State {
    /// `None` if any number will do.
    pub(super) fn range_of(
        &self,
        Scenario { map, rules, .. }: &Scenario,
        place: Place,
    ) -> Option<RangeInclusive<i128>> {
        let below = |count: usize| 0..=count as i128 - 1;
        let up_to = |most: u32| 0..=i128::from(most);
        let around_zero = |most: i128| -most..=most;
        let speeds = || rules.units.iter().map(|unit| i128::from(unit.speed.0));
        let (tile, full_unrest, rebels) = (i128::from(TILE), 100 * PARTS, &rules.conquest.rebels);
        Some(match (place.owner, place.field, place.holder) {
            ("Slot", ..) => below(self.units.slots()),
            ("Kind", ..) => below(rules.units.len()),
            ("StructureKind", ..) => below(rules.structures.len()),
            ("ResearchId", ..) => below(rules.research.len()),
            ("Seat", ..) | ("Story", "dealt", _) => below(SEATS_PER_SIDE.into()),
            (_, "town" | "objective", _) => below(map.towns.len()),

            ("Tile", ..) => around_zero(MAX_TILES),
            // Orders that name a place off the map are refused.
            ("Pos", axis, "to" | "rally" | "volunteers") => {
                0..=tile * i128::from(if axis == "x" { map.width() } else { map.height() }) - 1
            }
            ("Pos" | "Offset", ..) => around_zero(MAX_TILES * tile),
            ("Distance", _, "pace") => speeds().min()?..=speeds().max()?,
            ("Distance", _, "lag") => around_zero(MAX_COUNT),
            ("Distance", _, "width") => 0..=MAX_TILES * tile,
            ("Gait", "hand", _) => around_zero(1),
            ("Trails", "work_left", _) => around_zero(MAX_COUNT),
            ("Trails", "searches", _) => 0..=MAX_COUNT * MAX_COUNT,

            ("Town", "capture", _) => up_to(rules.battle.capture_ticks),
            ("Town", "unrest", _) => up_to(full_unrest),
            ("Town", "chest", _) => up_to(rules.conquest.crown.chest_most * PARTS),
            ("Town", "mustering", _) => up_to(rebels.volunteer_ticks),
            ("Town", "seething", _) => 0..=i128::from(full_unrest) * i128::from(rebels.unrest_volunteer_ticks),
            ("Story", "players", _) => 1..=SEATS_PER_SIDE.into(),

            ("Style", "army_percent", _) => 1..=MAX_PERCENT,
            ("Style", field, _) if field.ends_with("_percent") => 0..=MAX_PERCENT,
            ("Report", "strength", _) => 0..=MAX_STRENGTH,

            // These are in the past.
            (_, "used_at" | "made_at" | "sent_at", _) | ("Gait", "best", _) | ("Fight", "began" | "latest", _) => {
                up_to(self.tick)
            }
            // Any value of these is safe, and a mission's script chooses some.
            (_, "seed" | "key" | "dice" | "money" | "notes" | "lines_said", _) => return None,
            ("Learning" | "TileSet" | "Objective" | "Speech" | "Trigger" | "Figures", ..) => return None,
            _ => 0..=MAX_COUNT,
        })
    }
}
