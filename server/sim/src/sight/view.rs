//! The one door through which anything leaves the simulation for a player. Fog is enforced here.

use independencia_world::{Activity, Audience, Cooldown, Event, Handle, Side, TownView, UnitView, View};

use crate::Sim;
use crate::state::Happening;
use crate::units::Slot;

impl Sim {
    pub fn view(&self, audience: Audience) -> View {
        let mut view = View::default();
        self.view_into(audience, &mut view);
        view
    }

    /// The same, reusing an older view's memory.
    pub fn view_into(&self, audience: Audience, view: &mut View) {
        let (state, units) = (&self.state, &self.state.units);
        (view.tick, view.resolve, view.outcome) = (state.tick, state.resolve, state.outcome);
        view.units.clear();
        let show = |id, slot| self.show_unit(audience, id, slot);
        match audience {
            Audience::Side(side) => {
                view.units.extend(state.rosters[side].entries().iter().map(|&(id, slot)| show(id, slot)))
            }
            Audience::Spectators => {
                view.units.extend(units.living.iter().map(|&slot| show(units.names[slot].to_spectators, slot)));
            }
        }
        for side in Side::ALL {
            match &mut view.fog[side] {
                fog if !audience.is_with(side) => *fog = None,
                Some(fog) => fog.clone_from(&state.fog[side]),
                fog => *fog = Some(state.fog[side].clone()),
            }
        }
        view.towns = (0..state.towns.len()).map(|index| self.show_town(audience, index)).collect();
        view.cooldowns = (units.gifted.iter().filter(|&&slot| audience.is_with(units.bodies[slot].seat.side)))
            .filter_map(|&slot| {
                Some(Cooldown { unit: self.handle(audience, slot)?, ready_at: units.minds[slot].ability_ready_at })
            })
            .collect();
        view.events.clear();
        view.events.extend(state.happenings.iter().filter_map(|&happening| self.show_event(audience, happening)));
    }

    #[inline]
    fn show_unit(&self, audience: Audience, id: Handle, slot: Slot) -> UnitView {
        let body = &self.state.units.bodies[slot];
        let hides_order = body.activity == Activity::Holding && !audience.is_with(body.seat.side);
        UnitView {
            id,
            kind: body.kind,
            seat: body.seat,
            pos: body.pos,
            velocity: body.velocity,
            facing: body.facing,
            hp: body.hp,
            activity: if hides_order { Activity::Watching } else { body.activity },
            inspired: self.state.tick < body.inspired_until,
        }
    }

    fn show_town(&self, audience: Audience, index: usize) -> TownView {
        let (town, plaza) = (&self.state.towns[index], self.scenario.map.towns[index].plaza.tile());
        let is_watched =
            Side::ALL.iter().any(|&side| audience.is_with(side) && self.state.fog[side].visible.contains(plaza));
        let percent = |ticks| (ticks * 100 / self.scenario.rules.battle.capture_ticks) as u8;
        let capture = town.capture.filter(|&(taker, _)| is_watched || audience.is_with(taker));
        TownView { owner: town.owner, capture: capture.map(|(taker, ticks)| (taker, percent(ticks))) }
    }

    fn show_event(&self, audience: Audience, happening: Happening) -> Option<Event> {
        let name = |slot| self.handle(audience, slot);
        Some(match happening {
            Happening::Struck { attacker, target } => {
                Event::Struck { attacker: name(attacker)?, target: name(target)? }
            }
            Happening::Shot { attacker, target } => Event::Shot { attacker: name(attacker)?, target: name(target)? },
            Happening::Died(unit) => Event::Died { unit: name(unit)? },
            Happening::UsedAbility(unit) => Event::UsedAbility { unit: name(unit)? },
        })
    }

    fn handle(&self, audience: Audience, slot: Slot) -> Option<Handle> {
        let names = &self.state.units.names[slot];
        match audience {
            Audience::Spectators => Some(names.to_spectators),
            Audience::Side(side) if side == self.state.units.bodies[slot].seat.side => Some(names.to_friends),
            Audience::Side(_) => names.to_enemies,
        }
    }
}
