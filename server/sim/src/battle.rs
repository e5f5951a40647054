//! Towns, resolve and victory in Battle mode.

use independencia_world::{Defeat, Outcome, PerSide, Side, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

use crate::Sim;

/// Plazas are looked at this often.
const CAPTURE_STEP_TICKS: Tick = 5;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Town {
    pub owner: Option<Side>,
    /// Who is taking it, and for how long they have stood alone in the plaza.
    pub capture: Option<(Side, Tick)>,
}

impl Sim {
    pub(crate) fn judge_battle(&mut self) {
        if self.state.tick.is_multiple_of(CAPTURE_STEP_TICKS) {
            self.contest_towns();
        }
        let state = &mut self.state;
        if state.tick.is_multiple_of(TICKS_PER_SECOND) {
            let towns = PerSide::from_fn(|side| state.towns.iter().filter(|town| town.owner == Some(side)).count());
            for side in Side::ALL.into_iter().filter(|side| towns[*side] < towns[side.enemy()]) {
                state.resolve[side] -= 1;
            }
        }
        let defeats = PerSide::from_fn(|side| {
            let has_lost_leader = state.leaders[side].is_some_and(|leader| state.units.slot(leader).is_none());
            (has_lost_leader.then_some(Defeat::LeaderFell))
                .or(state.has_surrendered[side].then_some(Defeat::Surrendered))
                .or((state.resolve[side] == 0).then_some(Defeat::ResolveRanOut))
        });
        state.outcome = defeats.comuneros.or(defeats.spanish).map(|cause| Outcome {
            winner: Side::ALL.into_iter().find(|&side| defeats[side].is_none()),
            cause,
            fallen: state.fallen,
        });
    }

    fn contest_towns(&mut self) {
        for (town, site) in self.state.towns.iter_mut().zip(&self.scenario.map.towns) {
            let mut present = PerSide::<bool>::default();
            for slot in self.crowd.within(site.plaza, site.radius) {
                present[self.state.units.bodies[slot].seat.side] = true;
            }
            let alone = Side::ALL.into_iter().find(|&side| present[side] && !present[side.enemy()]);
            town.capture = match (alone, town.capture) {
                (None, contested) if present.comuneros => contested,
                (Some(side), _) if town.owner == Some(side) => None,
                (Some(side), Some((taker, ticks))) if taker == side => Some((side, ticks + CAPTURE_STEP_TICKS)),
                (Some(side), _) => Some((side, CAPTURE_STEP_TICKS)),
                (None, _) => None,
            };
            if let Some((side, _)) =
                town.capture.take_if(|(_, ticks)| *ticks >= self.scenario.rules.battle.capture_ticks)
            {
                town.owner = Some(side);
            }
        }
    }
}
