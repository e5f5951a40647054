//! What a finished match hands on to its rematch, which gathers in a room of its own so that spectators can watch
//! this one to its end.

use std::sync::{Arc, Mutex};

use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{MatchSettings, Refusal, ServerMessage, TeamNews};
use independencia_world::Tick;

use super::Room;
use crate::catalogue::Offer;
use crate::lobby::seats::Seats;
use crate::lobby::{ClientId, Guard};

/// The name of the room that was opened for a match's rematch. It is locked while one is being opened.
pub type Sequel = Arc<Mutex<Option<String>>>;

pub struct Rematch {
    pub settings: MatchSettings,
    pub sequel: Sequel,
    seats: Seats,
    guard: Guard,
}

impl Rematch {
    /// The match's own name with the next number, and the one after, for when that is taken.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let name = &self.settings.name;
        let numbered = name.rsplit_once(' ').and_then(|(stem, number)| Some((stem, number.parse::<u16>().ok()?)));
        let (stem, last) = numbered.unwrap_or((name, 1));
        (u32::from(last) + 1..).map(move |number| {
            let suffix = format!(" {number}");
            let stem: String = stem.chars().take(MAX_NAME_CHARS - suffix.len()).collect();
            format!("{}{suffix}", stem.trim_end())
        })
    }

    /// Everyone who played is awaited in their seat, and the same password keeps others out.
    pub fn room(&self, name: String, offer: Arc<Offer>, seed: u64, delay_ticks: Tick) -> Result<Room, Refusal> {
        let mut room = Room::new(&MatchSettings { name, ..self.settings.clone() }, offer, seed, delay_ticks)?;
        (room.seats, room.company.guard) = (self.seats.for_rematch(), self.guard.clone());
        Ok(room)
    }
}

impl Room {
    /// The player leaves, and the other players are told where to.
    pub fn rematch(&mut self, client: ClientId) -> Result<Rematch, Refusal> {
        let seat = self.members.index_of(client).and_then(|index| self.members.list[index].seat(&self.seats));
        self.leave(client);
        let seat = seat.ok_or(Refusal::NotSeated)?;
        if !self.play.as_ref().is_some_and(|play| play.is_over()) {
            return Err(Refusal::NotOver);
        }
        self.members.tell(&ServerMessage::Team(TeamNews::Rematch(seat)), |member| !member.is_spectator);
        let (mode, army_size) = (self.plan.mode, Some(self.plan.army_size));
        Ok(Rematch {
            settings: MatchSettings { mode, army_size, ..MatchSettings::duel(&self.name, &self.plan.map) },
            sequel: Arc::clone(&self.sequel),
            seats: self.seats.for_rematch(),
            guard: self.company.guard.clone(),
        })
    }
}
