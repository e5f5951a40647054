//! A room's replay, and who may look back through it.

use independencia_protocol::Occupant;
use independencia_protocol::replay::{Participant, Title};
use independencia_world::{Audience, PerSide, Tick};

use super::Room;
use crate::lobby::ClientId;
use crate::play::record::{Custody, Piece};

/// Of those who may download the replay of a match with a password. The seats come first.
const MAX_ENTITLED: usize = 256;

impl Room {
    /// Call it after each tick, and write the pieces before any later snapshot. It begins the replay of a match that
    /// has just started, for which it asks the date.
    pub fn take_replay_pieces(&mut self, now_ms: impl FnOnce() -> u64) -> Vec<Piece> {
        if let Some(play) = self.play.as_ref().filter(|play| play.replay_file_name().is_none()) {
            let (title, custody) = (self.title(now_ms()), self.custody(play.delay_ticks()));
            let scenario = &self.plan.packed_scenario;
            self.play.iter_mut().for_each(|play| play.begin_replay(&title, &custody, scenario.clone()));
        }
        self.play.as_mut().map(|play| play.take_replay_pieces()).unwrap_or_default()
    }

    /// For a spectator: the replay's file name, and the newest tick that they may be shown.
    pub fn history_for(&self, client: ClientId) -> Option<(String, Tick)> {
        let play = self.play.as_ref()?;
        let member = &self.members.list[self.members.index_of(client)?];
        let newest = play.replica(Audience::Spectators).filter(|_| member.is_spectator)?.view().tick;
        Some((play.replay_file_name()?.to_owned(), newest))
    }

    fn title(&self, now_ms: u64) -> Title {
        let participant = |occupant: &Occupant| match occupant {
            Occupant::Computer(level) => Participant::Computer(*level),
            person => Participant::Person(person.name().unwrap_or_default().to_owned()),
        };
        let occupants = self.seats.occupants();
        let seats = PerSide::from_fn(|side| occupants[side].iter().map(participant).collect());
        Title::new(&self.name, &self.plan.map, self.plan.mode, seats, now_ms)
    }

    fn custody(&self, delay_ticks: Tick) -> Custody {
        let watching = self.members.list.iter().filter(|member| member.is_spectator).map(|member| member.guest.key);
        let entitled = self.holders().into_iter().chain(watching).take(MAX_ENTITLED);
        Custody::new(self.lineage(), delay_ticks, self.guard().lock.as_ref().map(|_| entitled.collect()))
    }
}
