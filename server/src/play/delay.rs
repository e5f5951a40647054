//! Holds the spectators' frames back by a fixed number of ticks.

use std::collections::VecDeque;

use anyhow::ensure;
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
    notes: VecDeque<(Tick, Bytes)>,
    /// It follows the frames that have been let out, so that a newcomer's first view is no newer than they are.
    replica: Replica,
}

impl Delay {
    pub fn new(first: Replica, length_ticks: Tick) -> Self {
        Self { length_ticks, ticks_left: length_ticks, held: VecDeque::new(), notes: VecDeque::new(), replica: first }
    }

    pub fn push(&mut self, frame: Bytes, notes: Option<(Tick, Bytes)>) {
        self.held.push_back(frame);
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
        advance(&mut self.replica, &frame)
            .expect("an encoder made the frames, or they were checked when they were read");
        Some(frame)
    }

    /// For one from a file: whether it is as far behind as it says, and its frames lead to the present.
    pub fn check(&self, sim: &Sim, present: &Replica) -> anyhow::Result<()> {
        let span = self.held.len() as u64 + u64::from(self.ticks_left);
        ensure!(sim.outcome().is_some() || span == u64::from(self.length_ticks), "the spectators' delay is miscounted");
        let mut replica = self.replica.clone();
        let leads_there = replica.fits(sim.scenario())
            && self.held.iter().all(|frame| advance(&mut replica, frame).is_some())
            && replica == *present;
        ensure!(leads_there, "the frames that are held for spectators do not lead to its state");
        let are_notes = |(_, frame): &(Tick, Bytes)| matches!(framing::decode(frame), Ok(Frame::Notes(_)));
        ensure!(self.notes.iter().all(are_notes), "the notes that are held for spectators cannot be read");
        Ok(())
    }

    pub fn replica(&self) -> Option<&Replica> {
        (self.ticks_left == 0).then_some(&self.replica)
    }
}

fn advance(replica: &mut Replica, frame: &[u8]) -> Option<()> {
    let Ok(Frame::Delta(delta)) = framing::decode(frame) else { return None };
    replica.apply(&delta).ok()
}
