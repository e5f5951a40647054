//! Whether a state that came from a file is one that the simulation can work on. The simulation trusts its state, so
//! every index, place and count is checked here, once, and not on each tick.

mod probe;
mod ranges;

use std::collections::{BTreeMap, BTreeSet};

use independencia_world::{MAX_QUEUED_PRODUCTS, Rules, Scenario, Side, TILE, Tile, Volunteers};
use serde::Serialize;

use crate::Sim;
use crate::state::State;
use crate::units::Slot;

/// Says what no play could have led to.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Unsound(String);

type Verdict = Result<(), Unsound>;

impl Sim {
    /// Whether a snapshot of it would be restored.
    pub fn check(&self) -> Verdict {
        self.state.check(&self.scenario)
    }

    /// The same check of numbers, for what is kept beside the state.
    pub fn check_numbers(&self, value: &impl Serialize) -> Verdict {
        self.state.check_numbers(&self.scenario, value)
    }
}

impl State {
    /// Each check relies on those before it.
    pub(crate) fn check(&self, scenario: &Scenario) -> Verdict {
        self.check_numbers(scenario, self)?;
        self.check_units(scenario)?;
        self.check_purses(&scenario.rules)?;
        self.check_land(scenario)?;
        Side::ALL.into_iter().try_for_each(|side| self.check_side(side))
    }

    fn check_numbers(&self, scenario: &Scenario, value: &impl Serialize) -> Verdict {
        probe::check(value, &|place| self.range_of(scenario, place)).map_err(|error| Unsound(error.to_string()))
    }

    fn check_units(&self, Scenario { map, rules, .. }: &Scenario) -> Verdict {
        require(self.units.is_sound(map), "a unit is off the map, too fast, or not plainly alive or dead")?;
        let (mut bodies, mut places) =
            (self.units.living.iter().map(|&slot| &self.units.bodies[slot]), BTreeSet::new());
        require(
            bodies.clone().all(|body| body.hp <= rules.unit(body.kind).hp),
            "a unit has more than its full health",
        )?;
        require(
            bodies.all(|body| places.insert((body.pos.x / (TILE / 2), body.pos.y / (TILE / 2)))),
            "two units stand in one place",
        )
    }

    fn check_purses(&self, rules: &Rules) -> Verdict {
        let mut armies: BTreeMap<_, u64> = self.purses.keys().map(|&seat| (seat, 0)).collect();
        for body in self.units.living.iter().map(|&slot| &self.units.bodies[slot]) {
            *armies.entry(body.seat).or_default() += u64::from(rules.unit(body.kind).army_cap_tenths);
        }
        let counted = self.purses.iter().map(|(&seat, purse)| (seat, u64::from(purse.army_tenths)));
        require(counted.eq(armies), "a seat's count of its army is wrong")?;
        let has_no_arms = |volunteers: &Volunteers| matches!(volunteers, Volunteers::Arm(kinds) if kinds.is_empty());
        require(!self.purses.values().any(|purse| has_no_arms(&purse.volunteers)), "volunteers are armed with nothing")
    }

    fn check_land(&self, Scenario { map, rules, .. }: &Scenario) -> Verdict {
        let mut fogs = Side::ALL.into_iter().flat_map(|side| [&self.fog[side].visible, &self.fog[side].explored]);
        require(fogs.all(|set| set.has_size(map.width(), map.height())), "its fog is of another map")?;
        require(self.towns.len() == map.towns.len(), "its towns are of another map")?;
        let is_on_map = |(kind, corner): (_, Tile)| rules.structure(kind).tiles(corner).all(|tile| map.contains(tile));
        let known = Side::ALL.into_iter().flat_map(|side| self.known_structures[side].values());
        let mut sites =
            self.structures.values().map(|it| (it.kind, it.corner)).chain(known.map(|it| (it.kind, it.corner)));
        require(sites.all(is_on_map), "a structure is off the map")?;
        require(self.structures.values().all(|it| it.queue.len() <= MAX_QUEUED_PRODUCTS), "a queue is too long")
    }

    fn check_side(&self, side: Side) -> Verdict {
        let (units, roster) = (&self.units, &self.rosters[side]);
        let living =
            |side: Side| units.living.iter().copied().filter(move |&slot| units.bodies[slot].seat.side == side);
        let friends = living(side).map(|slot| (units.names[slot].to_friends, slot));
        let enemies = living(side.enemy()).filter_map(|slot| Some((units.names[slot].to_enemies?, slot)));
        let mut known: Vec<_> = friends.chain(enemies).collect();
        known.sort_unstable_by_key(|&(handle, _)| handle);
        let is_enemy = |slot: &&Slot| units.bodies[**slot].seat.side != side;
        let is_roster = roster.entries() == known
            && roster.friends().iter().copied().eq(living(side))
            && roster.enemies().iter().eq(known.iter().map(|(_, slot)| slot).filter(is_enemy))
            && known.is_sorted_by(|one, next| one.0 < next.0)
            && known.last().is_none_or(|(handle, _)| *handle <= roster.last_handle());
        require(is_roster, "a side's list of units disagrees with the units")?;
        let courses = living(side).map(|slot| &units.minds[slot].course);
        require(self.trails[side].is_sound(courses), "a route has no end, or a unit is past it")
    }
}

fn require(is_so: bool, otherwise: &str) -> Verdict {
    if is_so { Ok(()) } else { Err(Unsound(otherwise.to_owned())) }
}
