//! The one door through which anything leaves the simulation for a player. Fog is enforced here.

use independencia_world::{
    Activity, Audience, Cooldown, Event, Handle, Learning, Ledger, Mode, PerSide, Side, StructureView, TownView,
    UnitView, View,
};

use crate::Sim;
use crate::realm::{PARTS, StructureId};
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
        (view.tick, view.outcome) = (state.tick, state.outcome);
        view.resolve = PerSide::from_fn(|side| state.resolve[side].div_ceil(PARTS));
        view.learning =
            PerSide::from_fn(|side| if audience.is_with(side) { state.learning[side] } else { Learning::default() });
        let purses =
            state.purses.iter().filter(|(seat, _)| audience.is_with(seat.side) && self.scenario.mode != Mode::Battle);
        refill(&mut view.accounts, purses.map(|(&seat, purse)| self.account(seat, purse)));
        self.show_structures(audience, &mut view.structures);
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
                fog => {
                    let fog = fog.get_or_insert_default();
                    fog.visible.copy_from(&state.fog[side].visible);
                    fog.explored.copy_from(&state.fog[side].explored);
                }
            }
        }
        refill(&mut view.towns, (0..state.towns.len()).map(|index| self.show_town(audience, index)));
        let gifted = units.gifted.iter().filter(|&&slot| audience.is_with(units.bodies[slot].seat.side));
        let cooldown = |&slot: &Slot| {
            Some(Cooldown { unit: self.handle(audience, slot)?, ready_at: units.minds[slot].ability_ready_at })
        };
        refill(&mut view.cooldowns, gifted.filter_map(cooldown));
        view.mission = self.show_mission(audience);
        refill(&mut view.events, state.happenings.iter().filter_map(|&happening| self.show_event(audience, happening)));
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

    fn show_structures(&self, audience: Audience, shown: &mut Vec<StructureView>) {
        shown.clear();
        for (&id, structure) in self.state.structures.iter().filter(|(_, it)| audience.is_with(it.seat.side)) {
            shown.extend(
                self.structure_handle(audience, id).map(|handle| structure.inside(handle, &self.scenario.rules)),
            );
        }
        if let Audience::Side(side) = audience {
            shown.extend(self.state.known_structures[side].values().cloned());
        }
        shown.sort_unstable_by_key(|structure| structure.id);
    }

    fn structure_handle(&self, audience: Audience, id: StructureId) -> Option<Handle> {
        let Audience::Side(side) = audience else { return Some(id.0) };
        let own = self.state.structures.get(&id).filter(|structure| structure.seat.side == side);
        own.map(|own| own.to_friends).or_else(|| Some(self.state.known_structures[side].get(&id)?.id))
    }

    fn show_town(&self, audience: Audience, index: usize) -> TownView {
        let (town, plaza) = (&self.state.towns[index], self.scenario.map.towns[index].plaza.tile());
        let is_watched =
            Side::ALL.iter().any(|&side| audience.is_with(side) && self.state.fog[side].visible.contains(plaza));
        let percent = |ticks| (ticks * 100 / self.scenario.rules.battle.capture_ticks) as u8;
        let capture = town.capture.filter(|&(taker, _)| is_watched || audience.is_with(taker));
        let ledger = Ledger { tax: town.tax, fixed_until: town.tax_fixed_until, chest: town.chest / PARTS };
        let has_ledger =
            town.owner == Some(Side::Spanish) && audience.is_with(Side::Spanish) && self.scenario.mode != Mode::Battle;
        TownView {
            unrest: town.unrest.div_ceil(PARTS) as u8,
            ledger: has_ledger.then_some(ledger),
            owner: town.owner,
            capture: capture.map(|(taker, ticks)| (taker, percent(ticks))),
        }
    }

    fn show_event(&self, audience: Audience, happening: Happening) -> Option<Event> {
        let name = |slot| self.handle(audience, slot);
        Some(match happening {
            Happening::Struck { attacker, target } => {
                Event::Struck { attacker: name(attacker)?, target: name(target)? }
            }
            Happening::Shot { attacker, target } => Event::Shot { attacker: name(attacker)?, target: name(target)? },
            Happening::Battered { attacker, target, is_shot } => {
                let (attacker, target) = (name(attacker)?, self.structure_handle(audience, target)?);
                if is_shot { Event::Shot { attacker, target } } else { Event::Struck { attacker, target } }
            }
            Happening::Built(id) => {
                self.state.structures.get(&id).filter(|structure| audience.is_with(structure.seat.side))?;
                Event::Built { structure: self.structure_handle(audience, id)? }
            }
            Happening::Razed { id, side, to_friends, to_enemies } => Event::Razed {
                structure: match audience {
                    Audience::Spectators => id.0,
                    _ if audience.is_with(side) => to_friends,
                    Audience::Side(_) => to_enemies?,
                },
            },
            Happening::Public(event) => event,
            Happening::Private(side, event) => audience.is_with(side).then_some(event)?,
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

fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
    list.clear();
    list.extend(items);
}
