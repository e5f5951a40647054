//! Attacks, damage and death.

use independencia_world::{Learning, ResearchId, ResearchRules, Side, TICKS_PER_SECOND, Tick, Weapon};
use serde::{Deserialize, Serialize};

use super::engagement::{Reach, is_on_guard};
use crate::movement::Gait;
use crate::state::Happening;
use crate::units::{Job, Slot, UnitId};
use crate::{Sim, chance};

/// Long enough for an attacker in the fog to be noticed and answered.
const REVEALED_TICKS: Tick = 2 * TICKS_PER_SECOND;
const HELP_CALL_TICKS: Tick = 2 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Blow {
    attacker: UnitId,
    target: UnitId,
    damage: u16,
}

impl Sim {
    /// Strikes or shoots if the weapon is ready.
    pub(super) fn attack(&mut self, attacker: Slot, target: Slot, weapon: &Weapon, reach: Reach) {
        let victim = &self.state.units.bodies[target];
        let armour = self.scenario.rules.unit(victim.kind).armour
            + self.researched(victim.seat.side).map(|it| it.armour).sum::<u16>();
        let Some((damage, flight_ticks)) = self.swing(attacker, weapon, reach, armour) else { return };
        let blow = Blow { attacker: self.state.units.id(attacker), target: self.state.units.id(target), damage };
        self.state.blows.entry(self.state.tick + flight_ticks).or_default().push(blow);
        let is_shot = matches!(reach, Reach::Shot { .. });
        self.state.happenings.push(if is_shot {
            Happening::Shot { attacker, target }
        } else {
            Happening::Struck { attacker, target }
        });
    }

    /// Uses the weapon if it is ready. Returns the damage, and the ticks until it lands.
    pub(crate) fn swing(&mut self, attacker: Slot, weapon: &Weapon, reach: Reach, armour: u16) -> Option<(u16, Tick)> {
        let (tick, body) = (self.state.tick, self.state.units.bodies[attacker]);
        let researched: u32 = self.researched(body.seat.side).map(|research| research.attack_percent).sum();
        let (rules, mind) = (&self.scenario.rules, &mut self.state.units.minds[attacker]);
        mind.gait = Gait::default();
        let (attack, flight_ticks) = match reach {
            _ if tick < mind.weapon_ready_at => return None,
            Reach::Blow { attack } => (attack, 0),
            Reach::Shot { flight_ticks } => (weapon.attack, flight_ticks),
            Reach::TooClose | Reach::TooFar => return None,
        };
        mind.weapon_ready_at = tick + weapon.cooldown_ticks;
        let bonus = researched + if tick < body.inspired_until { mind.attack_bonus_percent } else { 0 };
        // In hundredths of a point, rounded by chance, so that small bonuses count on weak blows too.
        let (roll, attack) =
            (chance::roll(self.state.seed, mind.key, tick), u64::from(attack) * u64::from(100 + bonus));
        let through =
            attack.saturating_sub(u64::from(armour) * 100).max(attack * u64::from(rules.least_damage_percent) / 100);
        let spread = u64::from(rules.damage_spread_percent);
        let varied = through * (100 - spread + roll % (2 * spread + 1)) / 100;
        self.state.units.names[attacker].revealed_until = tick + flight_ticks + REVEALED_TICKS;
        Some((((varied + (roll >> 32) % 100) / 100).clamp(1, u64::from(u16::MAX)) as u16, flight_ticks))
    }

    fn researched(&self, side: Side) -> impl Iterator<Item = &ResearchRules> {
        let learning = self.state.learning[side];
        let all = if learning == Learning::default() { &[][..] } else { &self.scenario.rules.research };
        all.iter().zip(0..).filter(move |&(_, id)| learning.has(ResearchId(id))).map(|(research, _)| research)
    }

    /// Blows land after everyone has acted, so that going first is no advantage.
    pub(crate) fn land_blows(&mut self) {
        for blow in self.state.blows.remove(&self.state.tick).unwrap_or_default() {
            let Some(slot) = self.state.units.slot(blow.target) else { continue };
            let body = &mut self.state.units.bodies[slot];
            body.hp = body.hp.saturating_sub(blow.damage);
            let (is_dead, seat, kind) = (body.hp == 0, body.seat, body.kind);
            self.answer(slot, blow.attacker);
            if is_dead {
                self.state.fallen[seat.side] += 1;
                self.state.happenings.push(Happening::Died(slot));
                self.remove_unit(slot);
                self.mourn(seat, kind);
            }
        }
    }

    /// A unit that is hit while it has no target turns on its attacker, and so do its idle neighbours.
    fn answer(&mut self, victim: Slot, attacker: UnitId) {
        let (tick, units) = (self.state.tick, &mut self.state.units);
        let (body, mind) = (units.bodies[victim], &mut units.minds[victim]);
        if mind.target.is_some() || tick < mind.calls_help_at {
            return;
        }
        mind.calls_help_at = tick + HELP_CALL_TICKS;
        let mut helpers: Vec<_> = self.crowd.within(body.pos, self.scenario.rules.help_radius).collect();
        helpers.retain(|&slot| {
            let (other, mind) = (&units.bodies[slot], &units.minds[slot]);
            let is_willing = if slot == victim { is_on_guard(mind.job) } else { mind.job == Job::Watch };
            let is_able = self.scenario.rules.unit(other.kind).weapon.is_some() && tick >= mind.weary_until;
            other.seat.side == body.seat.side && is_willing && is_able && mind.job != Job::Hold
        });
        for slot in helpers {
            self.engage(slot, attacker, false);
            self.state.units.bodies[slot].thinks_at = 0;
        }
    }
}
