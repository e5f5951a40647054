//! Holds the spectators' frames back by a fixed number of ticks.

use std::collections::VecDeque;

use bytes::Bytes;
use independencia_protocol::codec::{Frame, Replica};
use independencia_protocol::framing;
use independencia_sim::Sim;
use independencia_world::Tick;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Delay {
    pub length_ticks: Tick,
    pub ticks_left: Tick,
    held: VecDeque<Bytes>,
    /// With the ticks that they were made in.
    #[serde(default)]
    notes: VecDeque<(Tick, Bytes)>,
    /// It follows the frames that have been let out, so that a newcomer's first view is no newer than they are.
    replica: Replica,
}

impl Delay {
    pub fn new(first: Replica, length_ticks: Tick) -> Self {
        Self { length_ticks, ticks_left: length_ticks, held: VecDeque::new(), notes: VecDeque::new(), replica: first }
    }

    pub fn push(&mut self, frame: Bytes, notes: Option<(Tick, Bytes)>) {
        // A copy has no spare room, which counts over thousands of frames.
        self.held.push_back(Bytes::copy_from_slice(&frame));
        self.notes.extend(notes);
    }

    /// The notes that go with the last frame that was let out.
    pub fn take_notes(&mut self) -> Option<Bytes> {
        self.notes.pop_front_if(|(tick, _)| *tick <= self.replica.view().tick).map(|(_, notes)| notes)
    }

    /// The frame that is now old enough, if any.
    pub fn tick(&mut self) -> Option<Bytes> {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            return None;
        }
        let frame = self.held.pop_front()?;
        let Ok(Frame::Delta(delta)) = framing::decode(&frame) else { unreachable!("only deltas are held") };
        self.replica.apply(&delta).expect("the deltas come from an encoder that began with this replica");
        Some(frame)
    }

    /// Whether it is as far behind as it says. The frames are not gone through, which would double the time of a load.
    pub fn is_sound(&self, sim: &Sim) -> bool {
        let (shown, held) = (u64::from(self.replica.view().tick), self.held.len() as u64);
        let is_behind = sim.outcome().is_some() || held + u64::from(self.ticks_left) == u64::from(self.length_ticks);
        is_behind && shown + held == u64::from(sim.tick()) && self.replica.fits(sim.scenario())
    }

    pub fn replica(&self) -> Option<&Replica> {
        (self.ticks_left == 0).then_some(&self.replica)
    }
}
