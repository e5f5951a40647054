//! Who sits where.

use independencia_protocol::{Occupant, PlayerSecret, Refusal};
use independencia_world::{Level, PerSide, SEATS_PER_SIDE, Seat, Side};
use serde::{Deserialize, Serialize};

use super::Guest;
use crate::play::{Lineup, Player};

#[derive(Serialize, Deserialize)]
pub struct Seats(PerSide<Vec<Chair>>);

#[derive(Clone, Serialize, Deserialize)]
struct Chair {
    occupant: Occupant,
    holder: Option<PlayerSecret>,
    ranged_percent: Option<u8>,
}

const FREE: Chair = Chair { occupant: Occupant::Free, holder: None, ranged_percent: None };

impl Seats {
    pub fn new(per_side: u8) -> Result<Self, Refusal> {
        let seats = Self(PerSide::from_fn(|_| vec![FREE; usize::from(per_side)]));
        (1..=SEATS_PER_SIDE).contains(&per_side).then_some(seats).ok_or(Refusal::BadSeatCount)
    }

    pub fn held_by(&self, secret: PlayerSecret) -> Option<Seat> {
        self.all().find(|(_, chair)| chair.holder == Some(secret)).map(|(seat, _)| seat)
    }

    /// Someone who has a seat keeps it if it will do, and gives it up only if they get another.
    pub fn take(&mut self, guest: &Guest, side: Option<Side>) -> Result<(), Refusal> {
        if self.held_by(guest.secret).is_some_and(|seat| side.is_none_or(|side| side == seat.side)) {
            return Ok(());
        }
        let seat = self.free_seat(side).ok_or(Refusal::NoFreeSeat)?;
        self.vacate(guest.secret);
        let occupant = Occupant::Person { name: guest.name.clone(), ready: false };
        *self.chair(seat) = Chair { occupant, holder: Some(guest.secret), ..FREE };
        Ok(())
    }

    pub fn vacate(&mut self, secret: PlayerSecret) {
        if let Some(seat) = self.held_by(secret) {
            *self.chair(seat) = FREE;
        }
    }

    pub fn set_ready(&mut self, secret: PlayerSecret, is_ready: bool) -> Result<(), Refusal> {
        let seat = self.held_by(secret).ok_or(Refusal::NotSeated)?;
        if let Occupant::Person { ready, .. } = &mut self.chair(seat).occupant {
            *ready = is_ready;
        }
        Ok(())
    }

    pub fn set_mix(&mut self, secret: PlayerSecret, ranged_percent: u8) -> Result<(), Refusal> {
        let seat = self.held_by(secret).ok_or(Refusal::NotSeated)?;
        self.chair(seat).ranged_percent = Some(ranged_percent.min(100));
        Ok(())
    }

    pub fn add(&mut self, side: Side) -> Result<Seat, Refusal> {
        let index = self.0[side].len() as u8;
        if index == SEATS_PER_SIDE {
            return Err(Refusal::BadSeatCount);
        }
        self.0[side].push(FREE);
        Ok(side.seat(index))
    }

    pub fn add_computer(&mut self, side: Side, level: Level) -> Result<(), Refusal> {
        let seat = self.free_seat(Some(side)).map_or_else(|| self.add(side), Ok)?;
        self.chair(seat).occupant = Occupant::Computer(level);
        Ok(())
    }

    pub fn clear(&mut self, seat: Seat) -> Result<(), Refusal> {
        let (chairs, index) = (&mut self.0[seat.side], usize::from(seat.index));
        match chairs.get(index).map(|chair| &chair.occupant) {
            Some(Occupant::Computer(_)) => chairs[index] = FREE,
            Some(Occupant::Free) if chairs.len() > 1 => drop(chairs.remove(index)),
            Some(Occupant::Free) => return Err(Refusal::BadSeatCount),
            Some(Occupant::Person { .. } | Occupant::Awaited { .. }) | None => return Err(Refusal::SeatNotRemovable),
        }
        Ok(())
    }

    pub fn are_all_ready(&self) -> bool {
        self.all()
            .all(|(_, chair)| matches!(chair.occupant, Occupant::Person { ready: true, .. } | Occupant::Computer(_)))
    }

    pub fn has_people_on_both_sides(&self) -> bool {
        Side::ALL.into_iter().all(|side| self.0[side].iter().any(|chair| chair.holder.is_some()))
    }

    pub fn occupants(&self) -> PerSide<Vec<Occupant>> {
        PerSide::from_fn(|side| self.0[side].iter().map(|chair| chair.occupant.clone()).collect())
    }

    pub fn lineup(&self) -> Lineup {
        let player = |chair: &Chair| match chair.occupant {
            Occupant::Computer(level) => Player::computer(level),
            _ => Player { computer: None, ranged_percent: chair.ranged_percent },
        };
        PerSide::from_fn(|side| self.0[side].iter().map(player).collect())
    }

    /// With no side named, it evens the sides out.
    fn free_seat(&self, side: Option<Side>) -> Option<Seat> {
        let free = self
            .all()
            .filter(|(seat, chair)| chair.occupant == Occupant::Free && side.is_none_or(|side| side == seat.side));
        free.map(|(seat, _)| seat).min_by_key(|seat| seat.index)
    }

    fn all(&self) -> impl Iterator<Item = (Seat, &Chair)> {
        Side::ALL
            .into_iter()
            .flat_map(|side| self.0[side].iter().zip(0..).map(move |(chair, index)| (side.seat(index), chair)))
    }

    fn chair(&mut self, seat: Seat) -> &mut Chair {
        &mut self.0[seat.side][usize::from(seat.index)]
    }
}
