//! Resolve, and the end of a match.

use independencia_world::{Defeat, Mode, Outcome, PerSide, Side, TICKS_PER_SECOND};

use crate::Sim;
use crate::realm::PARTS;

impl Sim {
    pub(crate) fn judge(&mut self) {
        let (state, mode, rules) = (&mut self.state, self.scenario.mode, &self.scenario.rules.conquest);
        let towns = PerSide::from_fn(|side| state.towns_of(side));
        if state.tick.is_multiple_of(TICKS_PER_SECOND) {
            for side in Side::ALL {
                let fewer = towns[side.enemy()].saturating_sub(towns[side]);
                let late = if state.tick > rules.late_after_ticks { rules.late_drain_per_minute } else { 0 };
                state.resolve[side] = state.resolve[side].saturating_sub(match mode {
                    Mode::Battle => fewer * PARTS,
                    Mode::Conquest if towns[side] == 0 && fewer > 0 => rules.landless_drain_per_minute + late,
                    Mode::Conquest => fewer * rules.drain_per_minute + late,
                    Mode::Mission(_) => 0,
                });
            }
        }
        let defeats = PerSide::from_fn(|side| {
            let has_lost_leader = state.leaders[side].is_some_and(|leader| state.units.slot(leader).is_none());
            // If both run out together, the side with more towns holds on.
            let is_spent =
                state.resolve[side] == 0 && (state.resolve[side.enemy()] > 0 || towns[side] <= towns[side.enemy()]);
            ((has_lost_leader && mode == Mode::Battle).then_some(Defeat::LeaderFell))
                .or(state.has_surrendered[side].then_some(Defeat::Surrendered))
                .or(is_spent.then_some(Defeat::ResolveRanOut))
        });
        state.outcome = state.outcome.or(defeats.comuneros.or(defeats.spanish).map(|cause| Outcome {
            winner: Side::ALL.into_iter().find(|&side| defeats[side].is_none()),
            cause,
            fallen: state.fallen,
        }));
    }
}
