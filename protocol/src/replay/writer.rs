//! Makes the bytes of a replay as its match goes on. It holds only the open chunk, and does no I/O.

use bytes::Bytes;
use independencia_world::{Outcome, Tick};
use serde::{Deserialize, Serialize};

use super::section::END_BYTES;
use super::{CHUNK_TICKS, Chunk, Notes, Part, Section, Title};
use crate::codec::Replica;
use crate::framing;

/// A chunk of a huge battle is sealed early, so that neither packing it nor seeking in it takes long.
const MAX_DELTA_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Writer {
    chunk: Chunk,
    delta_bytes: usize,
    notes: Notes,
}

impl Writer {
    /// Also returns the bytes that the file begins with. `scenario` is from [`framing::pack_scenario`].
    pub fn begin(title: &Title, custody: &[u8], scenario: Bytes, start: &[u8], first: &Replica) -> (Self, Vec<u8>) {
        let (tick, mut bytes) = (first.view().tick, Vec::new());
        for section in [
            Section::pack(Part::Title, tick, tick, &framing::encode(title)),
            Section::pack(Part::Custody, tick, tick, custody),
            Section { part: Part::Scenario, first: tick, last: tick, packed: scenario },
            Section::pack(Part::Start, tick, tick, start),
        ] {
            section.append_to(&mut bytes);
        }
        (Self::from(first), bytes)
    }

    pub fn push(&mut self, delta: Bytes) {
        self.delta_bytes += delta.len();
        self.chunk.push(delta);
    }

    pub fn note(&mut self, notes: Notes) {
        self.notes.append(notes);
    }

    /// For one that came from a file: whether its open chunk ends at this tick.
    pub fn has_reached(&self, tick: Tick) -> bool {
        self.chunk.first() <= tick && self.chunk.last() == tick && self.delta_bytes <= MAX_DELTA_BYTES
    }

    pub fn is_full(&self) -> bool {
        self.chunk.last() - self.chunk.first() >= CHUNK_TICKS || self.delta_bytes >= MAX_DELTA_BYTES
    }

    /// Returns the open chunk's bytes, and opens the next with `now`, which the last delta led to.
    pub fn seal(&mut self, orders: &[u8], now: &Replica) -> Vec<u8> {
        std::mem::replace(self, Self::from(now)).sealed(orders)
    }

    /// The bytes that would end the file now. With no outcome, the match was left unfinished.
    pub fn ending(&self, orders: &[u8], outcome: Option<Outcome>) -> Vec<u8> {
        let (mut bytes, mut end, tick) = (self.sealed(orders), framing::encode(&outcome).to_vec(), self.chunk.last());
        end.resize(END_BYTES, 0);
        Section { part: Part::End, first: tick, last: tick, packed: end.into() }.append_to(&mut bytes);
        bytes
    }

    fn sealed(&self, orders: &[u8]) -> Vec<u8> {
        let (first, last, mut bytes): (Tick, Tick, _) = (self.chunk.first(), self.chunk.last(), Vec::new());
        self.chunk.pack().append_to(&mut bytes);
        Section::pack(Part::Notes, first, last, &framing::encode(&self.notes)).append_to(&mut bytes);
        Section::pack(Part::Orders, first, last, orders).append_to(&mut bytes);
        bytes
    }

    fn from(first: &Replica) -> Self {
        Self { chunk: Chunk::new(first), delta_bytes: 0, notes: Notes::default() }
    }
}
