//! Each seat's money and army cap, and those who join it by themselves.

use independencia_world::{
    Account, Angle, Distance, Event, Kind, Mode, OrderRefusal, Pos, Product, Seat, Side, TICKS_PER_SECOND, TILE, Tick,
    Volunteers,
};
use serde::{Deserialize, Serialize};

use super::{PARTS, Town};
use crate::state::Happening;
use crate::units::{Job, March, Purpose, Slot};
use crate::{Placement, Sim};

/// A mix of arms to take in turn needs no more.
const MAX_VOLUNTEER_KINDS: usize = 8;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Purse {
    /// In [`PARTS`] of a real.
    pub money: u32,
    /// Of its units on the map.
    pub army_tenths: u32,
    pub volunteers: Volunteers,
    volunteers_had: u32,
    leader_returns_at: Option<Tick>,
}

impl Sim {
    /// The seat's purse, opened now if this is the first that the match hears of the seat.
    pub(crate) fn purse(&mut self, seat: Seat) -> &mut Purse {
        let money = self.scenario.rules.conquest.start_reales * PARTS;
        self.state.purses.entry(seat).or_insert_with(|| Purse { money, ..Purse::default() })
    }

    pub(super) fn pay(&mut self, seat: Seat, reales: u32) -> Result<(), OrderRefusal> {
        let purse = self.purse(seat);
        purse.money = purse.money.checked_sub(reales * PARTS).ok_or(OrderRefusal::CannotAfford)?;
        Ok(())
    }

    pub(crate) fn credit(&mut self, seat: Seat, reales: u32) {
        let purse = self.purse(seat);
        purse.money = purse.money.saturating_add(reales.saturating_mul(PARTS));
    }

    pub(super) fn share_out(&mut self, side: Side, money: u32) {
        let share = money.div_ceil(self.seat_count(side));
        for (_, purse) in self.state.purses.iter_mut().filter(|(seat, _)| seat.side == side) {
            purse.money = purse.money.saturating_add(share);
        }
    }

    /// Once a second.
    pub(super) fn pay_income(&mut self) {
        for side in Side::ALL {
            self.share_out(side, self.income(side));
        }
        let each = self.scenario.rules.conquest.rebels.volunteer_ticks;
        let towns = u64::from(self.countryside_towns() * self.seat_count(Side::Comuneros));
        let due_by = |tick: Tick| u64::from(tick) * towns / u64::from(each);
        for _ in due_by(self.state.tick - TICKS_PER_SECOND)..due_by(self.state.tick) {
            self.send_volunteer(self.scenario.map.starts.comuneros.at);
        }
    }

    /// It keeps a side that has lost a battle in the war. A mission's script does that for itself.
    fn countryside_towns(&self) -> u32 {
        if self.scenario.mode == Mode::Conquest { self.scenario.rules.conquest.countryside_towns } else { 0 }
    }

    fn income(&self, side: Side) -> u32 {
        let towns = self.state.towns.iter().filter(|town| town.owner == Some(side)).map(|town| self.town_income(town));
        towns.sum::<u32>()
            + self.countryside_towns() * self.seat_count(side) * self.town_income(&Town::held_by(Some(side)))
    }

    fn seat_count(&self, side: Side) -> u32 {
        self.state.purses.keys().filter(|seat| seat.side == side).count().max(1) as u32
    }

    /// With those who are being trained or armed.
    fn army_tenths(&self, seat: Seat) -> u32 {
        let structures = self.state.structures.values().filter(|structure| structure.seat == seat);
        let in_the_making = structures.map(|structure| structure.army_tenths(&self.scenario.rules)).sum::<u32>();
        self.state.purses.get(&seat).map_or(0, |purse| purse.army_tenths) + in_the_making
    }

    fn army_cap_tenths(&self, side: Side) -> u32 {
        let rules = &self.scenario.rules.conquest;
        10 * (rules.army_cap + self.state.towns_of(side) * rules.army_cap_per_town / self.seat_count(side))
    }

    pub(super) fn has_room_for(&self, seat: Seat, kind: Kind) -> bool {
        self.army_tenths(seat) + self.scenario.rules.unit(kind).army_cap_tenths <= self.army_cap_tenths(seat.side)
    }

    pub(crate) fn account(&self, seat: Seat, purse: &Purse) -> Account {
        Account {
            seat,
            reales: purse.money / PARTS,
            income_per_minute: self.income(seat.side).div_ceil(self.seat_count(seat.side)),
            army_tenths: self.army_tenths(seat),
            army_cap_tenths: self.army_cap_tenths(seat.side),
            volunteers: purse.volunteers.clone(),
            leader_returns_at: purse.leader_returns_at,
        }
    }

    pub(crate) fn set_volunteers(&mut self, seat: Seat, volunteers: &Volunteers) -> Result<(), OrderRefusal> {
        let rules = &self.scenario.rules;
        let volunteer = rules.conquest.rebels.volunteer;
        let is_arms =
            |kind: &Kind| rules.units.get(usize::from(kind.0)).is_some_and(|unit| unit.made_from == Some(volunteer));
        match volunteers {
            _ if seat.side != rules.unit(volunteer).side => return Err(OrderRefusal::NotAvailable),
            Volunteers::Gather(place) if !self.scenario.map.contains(place.tile()) => {
                return Err(OrderRefusal::OutsideMap);
            }
            Volunteers::Arm(kinds)
                if !(1..=MAX_VOLUNTEER_KINDS).contains(&kinds.len()) || !kinds.iter().all(is_arms) =>
            {
                return Err(OrderRefusal::NotAvailable);
            }
            _ => self.purse(seat).volunteers = volunteers.clone(),
        }
        Ok(())
    }

    /// To the nearest safe town, and to the seat that has had the fewest, of those with room.
    pub(super) fn send_volunteer(&mut self, from: Pos) {
        let at = self.haven(Side::Comuneros, from);
        let kind = self.scenario.rules.conquest.rebels.volunteer;
        let seats = self
            .state
            .purses
            .iter()
            .filter(|(seat, _)| seat.side == Side::Comuneros && self.has_room_for(**seat, kind));
        let Some((&seat, purse)) = seats.min_by_key(|(_, purse)| purse.volunteers_had) else { return };
        let (orders, turn) = (purse.volunteers.clone(), purse.volunteers_had as usize);
        let Some(slot) = self.recruit(seat, kind, at) else { return };
        self.purse(seat).volunteers_had += 1;
        match orders {
            Volunteers::Stay => {}
            Volunteers::Gather(place) => self.send_to_rally(slot, place),
            // With no weapons centre yet, it stays.
            Volunteers::Arm(kinds) => _ = self.order_to_arms(seat, &[slot], kinds[turn % kinds.len()], None, false),
        }
    }

    /// `None` if there is no free ground.
    pub(super) fn recruit(&mut self, seat: Seat, kind: Kind, near: Pos) -> Option<Slot> {
        let slot =
            self.spawn_near(Placement { kind, seat, at: near, facing: self.scenario.map.starts[seat.side].facing })?;
        self.state
            .happenings
            .push(Happening::Private(seat.side, Event::Produced { seat, product: Product::Unit(kind) }));
        Some(slot)
    }

    pub(super) fn send_to_rally(&mut self, slot: Slot, place: Pos) {
        let body = self.state.units.bodies[slot];
        let router = &self.land.routers[body.seat.side];
        // Each stops on a spot of its own near the flag, so that they do not all push for one.
        let key = self.state.units.minds[slot].key;
        let aside = Angle(key as u8).offset(Distance((key >> 8) as i32 % (5 * TILE / 2)));
        let (goal, place) =
            (router.nearest_reachable(body.pos, place), router.nearest_reachable(body.pos, place + aside));
        self.begin_job(slot, Job::March(March { goal, ..March::alone(Purpose::AttackMove, 0, place) }));
    }

    /// In Conquest a fallen leader costs resolve, a captain half as much, and both come back.
    pub(crate) fn mourn(&mut self, seat: Seat, kind: Kind) {
        let rules = &self.scenario.rules;
        if self.scenario.mode == Mode::Conquest && rules.is_commander(kind) {
            let cost = rules.conquest.leader_fall_resolve * PARTS / if seat.index == 0 { 1 } else { 2 };
            self.state.resolve[seat.side] = self.state.resolve[seat.side].saturating_sub(cost);
            let returns_at = self.state.tick + rules.conquest.leader_return_ticks;
            self.purse(seat).leader_returns_at = Some(returns_at);
        }
    }

    pub(super) fn return_commanders(&mut self) {
        let is_due = |purse: &Purse| purse.leader_returns_at.is_some_and(|tick| tick <= self.state.tick);
        let due: Vec<_> = self.state.purses.iter().filter(|(_, purse)| is_due(purse)).map(|(&seat, _)| seat).collect();
        for seat in due {
            let at = self.haven(seat.side, self.scenario.map.starts[seat.side].at);
            if self.recruit(seat, self.scenario.rules.commander(seat), at).is_some() {
                self.purse(seat).leader_returns_at = None;
            }
        }
    }
}
