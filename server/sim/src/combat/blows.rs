//! Attacks, damage, death and the grito.

use independencia_world::{OrderRefusal, TICKS_PER_SECOND, Tick, Weapon};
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
        let (tick, rules, units) = (self.state.tick, &self.scenario.rules, &mut self.state.units);
        let mind = &mut units.minds[attacker];
        mind.gait = Gait::default();
        if tick < mind.weapon_ready_at {
            return;
        }
        mind.weapon_ready_at = tick + weapon.cooldown_ticks;
        let roll = chance::roll(self.state.seed, mind.key, tick);
        let (attack, flight_ticks, happening) = match reach {
            Reach::Blow { attack } => (attack, 0, Happening::Struck { attacker, target }),
            Reach::Shot { flight_ticks } => (weapon.attack, flight_ticks, Happening::Shot { attacker, target }),
            Reach::TooClose | Reach::TooFar => return,
        };
        let body = &units.bodies[attacker];
        let bonus = if tick < body.inspired_until { units.minds[attacker].attack_bonus_percent } else { 0 };
        // In hundredths of a point, so that weak blows vary too.
        let attack = u64::from(attack) * u64::from(100 + bonus);
        let armour = u64::from(rules.unit(units.bodies[target].kind).armour) * 100;
        let through = attack.saturating_sub(armour).max(attack * u64::from(rules.least_damage_percent) / 100);
        let spread = u64::from(rules.damage_spread_percent);
        let varied = through * (100 - spread + roll % (2 * spread + 1)) / 100;
        let damage = ((varied + 50) / 100).clamp(1, u64::from(u16::MAX)) as u16;
        let blow = Blow { attacker: units.id(attacker), target: units.id(target), damage };
        units.names[attacker].revealed_until = tick + flight_ticks + REVEALED_TICKS;
        self.state.blows.entry(tick + flight_ticks).or_default().push(blow);
        self.state.happenings.push(happening);
    }

    /// Blows land after everyone has acted, so that going first is no advantage.
    pub(crate) fn land_blows(&mut self) {
        for blow in self.state.blows.remove(&self.state.tick).unwrap_or_default() {
            let Some(slot) = self.state.units.slot(blow.target) else { continue };
            let body = &mut self.state.units.bodies[slot];
            body.hp = body.hp.saturating_sub(blow.damage);
            let (is_dead, pos, side) = (body.hp == 0, body.pos, body.seat.side);
            self.answer(slot, blow.attacker);
            if is_dead {
                self.crowd.lift(pos);
                self.state.fallen[side] += 1;
                self.state.units.kill(slot);
                self.state.happenings.push(Happening::Died(slot));
            }
        }
        self.state.units.bury();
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

    pub(crate) fn use_abilities(&mut self, slots: &[Slot]) -> Result<(), OrderRefusal> {
        let (tick, units) = (self.state.tick, &mut self.state.units);
        let mut answer = Err(OrderRefusal::NoAbility);
        for &slot in slots {
            let crier = units.bodies[slot];
            let Some(ability) = &self.scenario.rules.unit(crier.kind).ability else { continue };
            if tick < units.minds[slot].ability_ready_at {
                answer = answer.or(Err(OrderRefusal::AbilityNotReady));
                continue;
            }
            units.minds[slot].ability_ready_at = tick + ability.cooldown_ticks;
            for hearer in self.crowd.within(crier.pos, ability.radius) {
                if units.bodies[hearer].seat.side == crier.seat.side {
                    units.bodies[hearer].inspired_until = tick + ability.duration_ticks;
                    units.minds[hearer].attack_bonus_percent = ability.attack_bonus_percent;
                }
            }
            self.state.happenings.push(Happening::UsedAbility(slot));
            answer = Ok(());
        }
        answer
    }
}
