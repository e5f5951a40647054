//! Capture, taxes, unrest, volunteers and healing.

use independencia_world::{Distance, Event, OrderRefusal, PerSide, Pos, Side, TICKS_PER_SECOND, Tax, Tick};
use serde::{Deserialize, Serialize};

use super::PARTS;
use crate::Sim;
use crate::state::{Happening, State};

/// Plazas are looked at this often.
const CAPTURE_STEP_TICKS: Tick = 5;
const BESET_DISTANCE: Distance = Distance::tiles(12);
const FULL_UNREST: u32 = 100 * PARTS;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Town {
    pub owner: Option<Side>,
    /// Who is taking it, and for how long they have stood alone in the plaza.
    pub capture: Option<(Side, Tick)>,
    pub tax: Tax,
    pub tax_fixed_until: Tick,
    pub unrest: u32,
    pub chest: u32,
    /// The time towards its next volunteer, and the same weighted by unrest.
    mustering: Tick,
    seething: u64,
}

impl Town {
    pub fn held_by(owner: Option<Side>) -> Self {
        Self { owner, ..Self::default() }
    }
}

impl State {
    pub fn towns_of(&self, side: Side) -> u32 {
        self.towns.iter().filter(|town| town.owner == Some(side)).count() as u32
    }
}

impl Sim {
    pub(super) fn contest_towns(&mut self) {
        if !self.state.tick.is_multiple_of(CAPTURE_STEP_TICKS) {
            return;
        }
        for index in 0..self.state.towns.len() {
            let (town, site) = (&mut self.state.towns[index], &self.scenario.map.towns[index]);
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
                self.hand_town_to(index, side);
            }
        }
    }

    pub(crate) fn hand_town_to(&mut self, index: usize, side: Side) {
        let town = &mut self.state.towns[index];
        let (loot, unrest, seething) = (town.chest, town.unrest, town.seething);
        *town = Town { unrest, seething, ..Town::held_by(Some(side)) };
        if side == Side::Comuneros && loot >= PARTS {
            self.share_out(side, loot);
            self.state.happenings.push(Happening::Public(Event::Looted { town: index as u8, reales: loot / PARTS }));
        }
    }

    pub(crate) fn set_tax(&mut self, side: Side, town: u8, tax: Tax) -> Result<(), OrderRefusal> {
        let town = self.state.towns.get_mut(usize::from(town));
        let town =
            town.filter(|town| side == Side::Spanish && town.owner == Some(side)).ok_or(OrderRefusal::NotCrownTown)?;
        if town.tax != tax {
            if self.state.tick < town.tax_fixed_until {
                return Err(OrderRefusal::TaxFixed);
            }
            (town.tax, town.tax_fixed_until) =
                (tax, self.state.tick + self.scenario.rules.conquest.crown.tax_holds_ticks);
        }
        Ok(())
    }

    /// What the town pays its owner's side in a minute.
    pub(crate) fn town_income(&self, town: &Town) -> u32 {
        let rules = &self.scenario.rules.conquest;
        match (town.owner, town.tax) {
            (None, _) => 0,
            (Some(Side::Comuneros), _) => rules.rebels.income_per_minute,
            (Some(Side::Spanish), Tax::Low) => rules.crown.tax_per_minute,
            (Some(Side::Spanish), Tax::High) => 2 * rules.crown.tax_per_minute,
        }
    }

    /// Once a second.
    pub(super) fn govern_towns(&mut self) {
        for index in 0..self.state.towns.len() {
            let (income, rules) = (self.town_income(&self.state.towns[index]), &self.scenario.rules.conquest);
            let town = &mut self.state.towns[index];
            town.unrest = match town.tax {
                Tax::High => (town.unrest + rules.crown.unrest_rise_per_minute).min(FULL_UNREST),
                Tax::Low => town.unrest.saturating_sub(rules.crown.unrest_fade_per_minute),
            };
            match town.owner {
                Some(Side::Spanish) => {
                    town.chest =
                        (town.chest + income * rules.crown.chest_percent / 100).min(rules.crown.chest_most * PARTS);
                }
                Some(Side::Comuneros) => town.mustering += TICKS_PER_SECOND,
                None => {}
            }
            town.seething += u64::from(town.unrest * TICKS_PER_SECOND);
            let each_unrest = u64::from(FULL_UNREST) * u64::from(rules.rebels.unrest_volunteer_ticks);
            let volunteers = town.mustering / rules.rebels.volunteer_ticks + (town.seething / each_unrest) as u32;
            (town.mustering, town.seething) =
                (town.mustering % rules.rebels.volunteer_ticks, town.seething % each_unrest);
            for _ in 0..volunteers {
                self.send_volunteer(self.scenario.map.towns[index].plaza);
            }
            self.heal_in(index);
        }
    }

    /// The side's plaza that is nearest to `pos`, rather one with no enemy in sight of it. Its start if it has no town.
    pub(super) fn haven(&self, side: Side, pos: Pos) -> Pos {
        let towns = self.scenario.map.towns.iter().zip(&self.state.towns);
        let plazas = towns.filter(|(_, town)| town.owner == Some(side)).map(|(site, _)| site.plaza);
        let haven = plazas.min_by_key(|&plaza| (self.is_beset(side, plaza), plaza.distance(pos)));
        haven.unwrap_or(self.scenario.map.starts[side].at)
    }

    pub(super) fn is_beset(&self, side: Side, pos: Pos) -> bool {
        self.targets[side].nearest(pos, BESET_DISTANCE, |_| true).is_some()
    }

    fn heal_in(&mut self, index: usize) {
        let (Some(owner), site, rules) =
            (self.state.towns[index].owner, &self.scenario.map.towns[index], &self.scenario.rules)
        else {
            return;
        };
        let reach = site.radius + rules.conquest.town_margin;
        for &slot in self.state.rosters[owner].friends() {
            let body = &mut self.state.units.bodies[slot];
            let full = rules.unit(body.kind).hp;
            if (1..full).contains(&body.hp)
                && site.plaza.is_within(reach, body.pos)
                && self.state.units.minds[slot].target.is_none()
            {
                // A leader would take ten minutes at a soldier's rate.
                body.hp =
                    body.hp.saturating_add(rules.conquest.heal_per_second.saturating_mul(full.div_ceil(100))).min(full);
            }
        }
    }
}
