//! Who sits where.

use independencia_protocol::{Occupant, Refusal};
use independencia_world::{Level, Map, PerSide, SEATS_PER_SIDE, Seat, Side};

use super::Guest;
use crate::play::{Lineup, Player};
use crate::saves::{Header, PlayerKey};

pub struct Seats {
    chairs: PerSide<Vec<Chair>>,
    /// In a loaded match people keep their seats, even while they are away.
    is_saved: bool,
}

#[derive(Clone)]
struct Chair {
    occupant: Occupant,
    holder: Option<PlayerKey>,
    ranged_percent: Option<u8>,
}

const FREE: Chair = Chair { occupant: Occupant::Free, holder: None, ranged_percent: None };

impl Seats {
    /// The side that a mission's script runs has none.
    pub fn new(per_side: u8, map: &Map) -> Result<Self, Refusal> {
        let is_played = |side| map.mission.as_ref().is_none_or(|mission| mission.side == side);
        let chairs = PerSide::from_fn(|side| vec![FREE; if is_played(side) { per_side.into() } else { 0 }]);
        let seats = Self { chairs, is_saved: false };
        (1..=SEATS_PER_SIDE).contains(&per_side).then_some(seats).ok_or(Refusal::BadSeatCount)
    }

    /// Everyone who had a seat is awaited.
    pub fn saved(Header { summary, holders, .. }: &Header) -> Self {
        let mut seats = Self::resumed(&summary.seats, holders);
        holders.iter().for_each(|&(seat, _)| seats.rise(seat));
        seats
    }

    /// As they were in a running match.
    pub fn resumed(occupants: &PerSide<Vec<Occupant>>, holders: &[(Seat, PlayerKey)]) -> Self {
        let chair = |occupant: &Occupant| Chair { occupant: occupant.clone(), ..FREE };
        let mut seats =
            Self { chairs: PerSide::from_fn(|side| occupants[side].iter().map(chair).collect()), is_saved: true };
        holders.iter().for_each(|&(seat, key)| seats.chair(seat).holder = Some(key));
        seats
    }

    pub fn occupant(&self, seat: Seat) -> Option<&Occupant> {
        self.chairs[seat.side].get(usize::from(seat.index)).map(|chair| &chair.occupant)
    }

    /// Everyone is awaited, but as in any new match whoever leaves gives up their seat.
    pub fn for_rematch(&self) -> Self {
        let mut seats = Self { chairs: self.chairs.clone(), is_saved: true };
        self.holders().into_iter().for_each(|(seat, _)| seats.rise(seat));
        Self { is_saved: false, ..seats }
    }

    pub fn is_awaited(&self, seat: Seat) -> bool {
        self.all().any(|(other, chair)| other == seat && matches!(chair.occupant, Occupant::Awaited { .. }))
    }

    pub fn holders(&self) -> Vec<(Seat, PlayerKey)> {
        self.all().filter_map(|(seat, chair)| Some((seat, chair.holder?))).collect()
    }

    pub fn held_by(&self, key: PlayerKey) -> Option<Seat> {
        self.all().find(|(_, chair)| chair.holder == Some(key)).map(|(seat, _)| seat)
    }

    pub fn name_at(&self, seat: Seat) -> Option<&str> {
        self.chairs[seat.side][usize::from(seat.index)].occupant.name()
    }

    pub fn is_ready(&self, seat: Seat) -> bool {
        matches!(self.chairs[seat.side][usize::from(seat.index)].occupant, Occupant::Person { ready: true, .. })
    }

    /// Someone who has a seat keeps it if it will do, and gives it up only if they get another.
    pub fn take(&mut self, guest: &Guest, side: Option<Side>) -> Result<(), Refusal> {
        let seat = match self.held_by(guest.key) {
            Some(seat) if side.is_none_or(|side| side == seat.side) => match self.chair(seat).occupant {
                Occupant::Awaited { .. } => seat,
                _ => return Ok(()),
            },
            Some(seat) if self.is_saved => return Err(Refusal::SeatedOnOtherSide(seat.side)),
            _ => self.free_seat(side).ok_or(Refusal::NoFreeSeat)?,
        };
        self.vacate(guest.key);
        let occupant = Occupant::Person { name: guest.name.clone(), ready: false };
        *self.chair(seat) = Chair { occupant, holder: Some(guest.key), ..FREE };
        Ok(())
    }

    pub fn vacate(&mut self, key: PlayerKey) {
        if let Some(seat) = self.held_by(key) {
            self.rise(seat);
        }
    }

    fn rise(&mut self, seat: Seat) {
        match (self.is_saved, self.chair(seat)) {
            (false, chair) => *chair = FREE,
            (true, Chair { occupant, .. }) => {
                if let Occupant::Person { name, .. } = occupant {
                    *occupant = Occupant::Awaited { name: std::mem::take(name) };
                }
            }
        }
    }

    /// Stops waiting for someone.
    pub fn release(&mut self, seat: Seat) -> Result<(), Refusal> {
        let chair = self.chairs[seat.side].get_mut(usize::from(seat.index));
        *chair.filter(|chair| matches!(chair.occupant, Occupant::Awaited { .. })).ok_or(Refusal::FixedBySave)? = FREE;
        Ok(())
    }

    pub fn set_ready(&mut self, seat: Seat, is_ready: bool) {
        if let Occupant::Person { ready, .. } = &mut self.chair(seat).occupant {
            *ready = is_ready;
        }
    }

    pub fn set_mix(&mut self, seat: Seat, ranged_percent: u8) {
        self.chair(seat).ranged_percent = Some(ranged_percent.min(100));
    }

    pub fn add(&mut self, side: Side) -> Result<Seat, Refusal> {
        let index = self.chairs[side].len() as u8;
        if index == 0 {
            return Err(Refusal::NotInMission);
        }
        if index == SEATS_PER_SIDE {
            return Err(Refusal::BadSeatCount);
        }
        self.chairs[side].push(FREE);
        Ok(side.seat(index))
    }

    pub fn add_computer(&mut self, side: Side, level: Level) -> Result<(), Refusal> {
        if self.chairs[side.enemy()].is_empty() {
            return Err(Refusal::NotInMission);
        }
        let seat = self.free_seat(Some(side)).map_or_else(|| self.add(side), Ok)?;
        self.chair(seat).occupant = Occupant::Computer(level);
        Ok(())
    }

    pub fn clear(&mut self, seat: Seat) -> Result<(), Refusal> {
        let (chairs, index) = (&mut self.chairs[seat.side], usize::from(seat.index));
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

    pub fn has_one_person(&self) -> bool {
        self.all().filter(|(_, chair)| chair.holder.is_some()).count() == 1
    }

    pub fn has_people_on_both_sides(&self) -> bool {
        Side::ALL.into_iter().all(|side| self.chairs[side].iter().any(|chair| chair.holder.is_some()))
    }

    pub fn occupants(&self) -> PerSide<Vec<Occupant>> {
        PerSide::from_fn(|side| self.chairs[side].iter().map(|chair| chair.occupant.clone()).collect())
    }

    pub fn lineup(&self) -> Lineup {
        let player = |chair: &Chair| match chair.occupant {
            Occupant::Computer(level) => Player::computer(level),
            _ => Player { computer: None, ranged_percent: chair.ranged_percent },
        };
        PerSide::from_fn(|side| self.chairs[side].iter().map(player).collect())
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
            .flat_map(|side| self.chairs[side].iter().zip(0..).map(move |(chair, index)| (side.seat(index), chair)))
    }

    fn chair(&mut self, seat: Seat) -> &mut Chair {
        &mut self.chairs[seat.side][usize::from(seat.index)]
    }
}
