//! Who may come into a room and under what name, who its host is, and who may pause.

use std::collections::HashSet;

use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{Dismissal, Occupant, Pace, Refusal, Role, outline, same_name};
use independencia_world::{Seat, TICKS_PER_SECOND, Tick};

use super::Room;
use crate::config::Config;
use crate::lobby::pauses::Pauses;
use crate::lobby::rates::{Act, Rates};
use crate::lobby::{Guard, Guest, Mail};
use crate::saves::PlayerKey;

/// How long a silent host may keep a ready player waiting.
const IDLE_HOST_TICKS: Tick = 2 * 60 * TICKS_PER_SECOND;

/// What a room allows its people, and what they have used of it.
pub struct Company {
    pub guard: Guard,
    pub rates: Rates,
    pub pauses: Pauses,
    pub host_idle_ticks: Tick,
    max_spectators: usize,
}

impl Company {
    pub fn new(config: &Config, guard: Guard) -> Self {
        let (rates, pauses) = (Rates::new(config), Pauses::new(config));
        Self { guard, rates, pauses, host_idle_ticks: 0, max_spectators: config.max_spectators }
    }
}

impl Room {
    /// Call it before anyone joins. Until then the room has the default limits.
    pub fn apply_limits(&mut self, config: &Config) {
        self.company = Company::new(config, std::mem::take(&mut self.company.guard));
    }

    pub fn guard(&self) -> &Guard {
        &self.company.guard
    }

    /// For the founder, and for someone whose password has been checked.
    pub fn admit(&mut self, key: PlayerKey) {
        self.company.guard.admit(key);
    }

    pub fn holders(&self) -> Vec<PlayerKey> {
        self.seats.holders().into_iter().map(|(_, key)| key).collect()
    }

    /// Returns the guest under the name that they will have here.
    pub(super) fn screen(&mut self, guest: Guest, role: Role) -> Result<Guest, Refusal> {
        let seat = self.seats.held_by(guest.key);
        if seat.is_none() {
            self.company.guard.check(guest.key)?;
        }
        self.check_role(guest.key, role, seat.is_none())?;
        let name = match seat.and_then(|seat| self.seats.name_at(seat)) {
            Some(name) => name.to_owned(),
            None => self.distinct_name(&guest)?,
        };
        Ok(Guest { name, ..guest })
    }

    pub(super) fn check_role(&mut self, key: PlayerKey, role: Role, is_a_change: bool) -> Result<(), Refusal> {
        let others = self.members.list.iter().filter(|member| member.is_spectator && member.guest.key != key);
        if role == Role::Spectator && others.count() >= self.company.max_spectators {
            return Err(Refusal::TooManySpectators);
        }
        if is_a_change && self.play.is_none() {
            self.company.rates.spend(key, Act::ChangeSeat, 1, self.pacer.clock())?;
        }
        Ok(())
    }

    /// Namesakes, such as two who kept the default name, are numbered. A mere likeness is refused.
    fn distinct_name(&self, Guest { name, key, .. }: &Guest) -> Result<String, Refusal> {
        let occupants = self.seats.occupants();
        let seated = occupants.comuneros.iter().chain(&occupants.spanish).filter_map(Occupant::name);
        let seated: Vec<_> = seated.map(|name| (name, outline(name))).collect();
        let others = self.members.list.iter().filter(|member| member.guest.key != *key);
        let taken = others.map(|member| (&*member.guest.name, &member.outline));
        let taken = taken.chain(seated.iter().map(|(name, outline)| (*name, outline)));
        let lookalikes = |name: &str| {
            let own = outline(name);
            taken.clone().filter(move |(_, outline)| **outline == own).map(|(other, _)| other)
        };
        let is_free = |name: &String| lookalikes(name).next().is_none();
        if is_free(name) {
            return Ok(name.clone());
        }
        if !lookalikes(name).any(|other| same_name(other, name)) {
            return Err(Refusal::NameTooAlike);
        }
        let taken: HashSet<&str> = taken.clone().map(|(other, _)| other).collect();
        let numbered = |number: usize| {
            let suffix = format!(" {number}");
            name.chars().take(MAX_NAME_CHARS - suffix.len()).collect::<String>().trim_end().to_owned() + &*suffix
        };
        let mut names = (2..taken.len() + 3).map(numbered).filter(|name| !taken.contains(name.as_str()));
        names.find(is_free).ok_or(Refusal::NameTooAlike)
    }

    /// In a loaded match nobody loses the seat that the save gives them.
    pub(super) fn kick(&mut self, name: &str, is_loaded: bool) -> Result<(), Refusal> {
        let mut others = self.members.list.iter().skip(1).map(|member| &member.guest);
        let Guest { id, key, .. } = *others.find(|guest| same_name(&guest.name, name)).ok_or(Refusal::NoSuchPerson)?;
        if is_loaded && self.seats.held_by(key).is_some() {
            return Err(Refusal::FixedBySave);
        }
        self.company.guard.kick(key);
        self.leave(id);
        self.members.mail.push((id, Mail::Dismiss(Dismissal::KeptOut)));
        Ok(())
    }

    /// The role goes to a player sooner than to a spectator.
    pub(super) fn choose_host(&mut self) {
        if let Some(index) = self.members.list.iter().position(|member| member.seat(&self.seats).is_some()) {
            self.members.list[..=index].rotate_right(1);
        }
        self.company.host_idle_ticks = 0;
    }

    pub(super) fn watch_host(&mut self) {
        let mut others = self.members.list.iter().skip(1);
        let waiting = others.position(|member| member.seat(&self.seats).is_some_and(|seat| self.seats.is_ready(seat)));
        let Some(waiting) = waiting.filter(|_| self.play.is_none()) else { return self.company.host_idle_ticks = 0 };
        self.company.host_idle_ticks += 1;
        if self.company.host_idle_ticks >= IDLE_HOST_TICKS {
            self.members.list.rotate_left(1);
            self.members.list[..=waiting].rotate_right(1);
            (self.company.host_idle_ticks, self.has_changed) = (0, true);
        }
    }

    pub(super) fn set_pace(&mut self, seat: Seat, pace: Pace) -> Result<(), Refusal> {
        let (pauses, clock) = (&mut self.company.pauses, self.pacer.clock());
        match &self.play {
            _ if self.seats.has_one_person() => self.pacer.set(pace),
            _ if pace.speed_percent != Pace::NORMAL.speed_percent => Err(Refusal::NotAlone),
            None => Err(Refusal::NotStarted),
            _ if !pace.is_paused => pauses.end(seat, clock),
            // It would hold up the spectators, who are still watching.
            Some(play) if play.is_over() => Err(Refusal::MatchOver),
            Some(_) => pauses.begin(seat, clock),
        }
    }

    /// Among several people only a pause changes the pace, whatever was set before the second sat down.
    pub(super) fn keep_shared_pace(&mut self) {
        let clock = self.pacer.clock();
        self.has_changed |= self.company.pauses.tick(clock);
        let pace = Pace { is_paused: self.company.pauses.current(clock).is_some(), ..Pace::NORMAL };
        if !self.seats.has_one_person() && self.pacer.pace() != pace {
            self.has_changed |= self.pacer.set(pace).is_ok();
        }
    }
}
