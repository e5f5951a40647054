//! What is kept of a match: notes for spectators and for its result, and its replay. All of it is in the snapshot.

mod battles;
mod chronicle;
mod glances;
mod recorder;
mod verify;

use anyhow::ensure;
use bytes::Bytes;
use independencia_protocol::codec::{Frame, Replica};
use independencia_protocol::framing;
use independencia_protocol::replay::{Glance, Statistics, Title};
use independencia_sim::Sim;
use independencia_world::Seat;
pub use recorder::{Custody, Ledger, Piece};
use serde::{Deserialize, Serialize};
pub use verify::{Verified, verify};

use self::chronicle::Chronicle;
use self::glances::Glances;
use self::recorder::Recorder;
use super::{Game, Match};

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    chronicle: Chronicle,
    glances: Glances,
    recorder: Option<Recorder>,
}

impl Record {
    pub fn new(game: &Game, first: &Replica) -> Self {
        Self { chronicle: Chronicle::new(game.sim(), first.view()), ..Self::default() }
    }

    pub fn check(&self, sim: &Sim) -> anyhow::Result<()> {
        ensure!(
            self.recorder.as_ref().is_none_or(|recorder| recorder.is_sound(sim)),
            "its replay ends at another tick"
        );
        Ok(sim.check_numbers(&self.chronicle)?)
    }

    /// Call it after each step, with the spectators' frame and the replica that it led to. Returns a frame of notes to
    /// send them after that one, if there are any.
    pub fn tick(&mut self, game: &Game, frame: &Bytes, now: &Replica) -> Option<Bytes> {
        let mut notes = self.chronicle.observe(game.sim(), now.view());
        notes.looks = self.glances.take_due(game.sim());
        let noted = (!notes.is_empty()).then(|| framing::encode(&Frame::Notes(Box::new(notes.clone()))));
        if let Some(recorder) = &mut self.recorder {
            recorder.tick(game, frame.clone(), notes, now);
        }
        noted
    }
}

impl Match {
    /// From this tick on. `scenario` is packed for clients. Take the pieces after each tick.
    pub fn begin_replay(&mut self, title: &Title, custody: &Custody, scenario: Bytes) {
        let (sim, now) = (self.game.sim(), self.spectators.replica());
        let sample = self.record.chronicle.sample(sim, now.view());
        self.record.recorder = Some(Recorder::new(title, custody, scenario, sim, now, sample));
        self.record.glances = Glances::default();
    }

    /// For a match that is loaded from a save. It takes a course of its own, so it must not add to the old file.
    pub fn forget_replay(&mut self) {
        self.record.recorder = None;
    }

    pub fn replay_file_name(&self) -> Option<&str> {
        self.record.recorder.as_ref().map(Recorder::file_name)
    }

    /// In the order in which they must be written.
    pub fn take_replay_pieces(&mut self) -> Vec<Piece> {
        self.record.recorder.as_mut().map(Recorder::take_pieces).unwrap_or_default()
    }

    /// Ends the replay of a match that is left unfinished. It changes nothing here, so the match can still go on.
    pub fn parting_piece(&self) -> Option<Piece> {
        self.record.recorder.as_ref()?.parting(self.game.sim())
    }

    pub fn glance(&mut self, seat: Seat, glance: Glance) {
        self.record.glances.hear(seat, glance);
    }

    /// `None` until the match is over, since they tell each side of the other.
    pub fn statistics(&self) -> Option<&Statistics> {
        self.is_over().then(|| self.record.chronicle.statistics())
    }
}
