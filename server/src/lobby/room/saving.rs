//! A room's saves, on their way to the disk and back.

use independencia_protocol::{MatchSummary, Refusal, SaveSummary, clean_name};
use independencia_world::Seat;

use super::Room;
use crate::saves::{Draft, Occasion, PlayerKey};

impl Room {
    /// Call it after the last tick, and then take the drafts.
    pub fn close(&mut self) {
        if self.saver.has_news() && self.play.as_ref().is_some_and(|play| !play.is_over()) {
            self.save(Occasion::Parting, self.name.clone());
        }
    }

    /// The saves to store. Answer each with [`Room::report_save`].
    pub fn take_drafts(&mut self) -> Vec<Draft> {
        std::mem::take(&mut self.saver.drafts)
    }

    pub fn report_save(&mut self, occasion: Occasion, result: Result<SaveSummary, Refusal>) {
        let Some(message) = self.saver.report(occasion, result) else { return };
        self.members.tell(&message, |member| match occasion {
            Occasion::AskedBy(key) => member.guest.key == key,
            Occasion::Interval | Occasion::Parting => !member.is_spectator,
        });
    }

    pub(super) fn autosave(&mut self, has_players: bool) {
        if let Some(play) = &self.play
            && !self.is_waiting()
            && let Some(occasion) = self.saver.autosave_due(play, has_players, self.pacer.clock())
        {
            self.save(occasion, self.name.clone());
        }
    }

    pub(super) fn save_for(&mut self, (seat, key): (Seat, PlayerKey), name: &str) -> Result<(), Refusal> {
        let (play, name) = (self.play.as_ref().ok_or(Refusal::NotStarted)?, clean_name(name)?);
        if play.is_over() {
            return Err(Refusal::MatchOver);
        }
        self.saver.admit(Some(seat), self.pacer.clock())?;
        self.save(Occasion::AskedBy(key), name);
        Ok(())
    }

    fn save(&mut self, occasion: Occasion, name: String) {
        let Some(play) = &self.play else { return };
        self.saver.save(occasion, MatchSummary { name, ..self.summary() }, (&self.seats, &self.company.guard), play);
    }
}
