//! The grito and the descarga.

use independencia_world::{Ability, Effect, Mode, OrderRefusal, Weapon};

use super::engagement::{Reach, reach};
use crate::Sim;
use crate::state::Happening;
use crate::units::Slot;

impl Sim {
    pub(crate) fn use_abilities(&mut self, slots: &[Slot]) -> Result<(), OrderRefusal> {
        let mut answer = Err(OrderRefusal::NoAbility);
        for &slot in slots {
            if let Some(ability) = self.scenario.rules.unit(self.state.units.bodies[slot].kind).ability.clone() {
                answer = answer.or(self.use_ability(slot, &ability));
            }
        }
        answer
    }

    fn use_ability(&mut self, slot: Slot, ability: &Ability) -> Result<(), OrderRefusal> {
        let (tick, crier) = (self.state.tick, self.state.units.bodies[slot]);
        let learning = self.state.learning[crier.seat.side];
        if self.scenario.mode != Mode::Battle && ability.research.is_some_and(|research| !learning.has(research)) {
            return Err(OrderRefusal::AbilityNotResearched);
        }
        if tick < self.state.units.minds[slot].ability_ready_at {
            return Err(OrderRefusal::AbilityNotReady);
        }
        let mut hearers: Vec<_> = self.crowd.within(crier.pos, ability.radius).collect();
        hearers.retain(|&hearer| self.state.units.bodies[hearer].seat.side == crier.seat.side);
        match ability.effect {
            Effect::Inspire => {
                for hearer in hearers {
                    self.state.units.bodies[hearer].inspired_until = tick + ability.duration_ticks;
                    self.state.units.minds[hearer].attack_bonus_percent = ability.attack_bonus_percent;
                }
            }
            Effect::Volley => {
                if hearers.into_iter().filter(|&hearer| self.fire_in_volley(hearer, ability)).count() == 0 {
                    return Err(OrderRefusal::NothingToFireAt);
                }
            }
        }
        self.state.units.minds[slot].ability_ready_at = tick + ability.cooldown_ticks;
        self.state.happenings.push(Happening::UsedAbility(slot));
        Ok(())
    }

    /// Loaded or not. False if the unit has no musket, or nobody to fire it at.
    fn fire_in_volley(&mut self, slot: Slot, ability: &Ability) -> bool {
        let body = self.state.units.bodies[slot];
        let weapon = self.scenario.rules.unit(body.kind).weapon;
        let Some(musket) = weapon.filter(|weapon| weapon.missile.is_some_and(|missile| !missile.arcs)) else {
            return false;
        };
        let is_shot = |pos| matches!(reach(&mut self.sight, &musket, &body, pos), Reach::Shot { .. });
        // Each aims a little to one side, so that the volley is not all spent on the nearest man.
        let key = self.state.units.minds[slot].key;
        let ahead = body.pos + body.facing.turned(key as i8 / 4).offset(musket.range).scaled(2, 3);
        let Some(target) = self.targets[body.seat.side].nearest(
            self.scenario.map.nearest_inside(ahead),
            musket.range + musket.range,
            is_shot,
        ) else {
            return false;
        };
        let attack = u32::from(musket.attack) * (100 + ability.attack_bonus_percent) / 100;
        let heavy =
            Weapon { attack: attack.min(u16::MAX.into()) as u16, cooldown_ticks: ability.duration_ticks, ..musket };
        let way = self.state.units.bodies[target].pos - body.pos;
        self.state.units.minds[slot].weapon_ready_at = 0;
        self.attack(slot, target, &heavy, Reach::Shot { flight_ticks: 1 });
        self.state.units.bodies[slot].facing = way.angle();
        true
    }
}
