//! A stretch of a match that needs nothing before it: one whole view, and a delta for each tick after that.

use bytes::Bytes;
use independencia_world::{Scenario, Tick};
use serde::{Deserialize, Serialize};

use super::{CHUNK_TICKS, Part, ReplayFault, Section, damaged};
use crate::codec::{Frame, Replica};
use crate::framing;

/// It holds the very frames that spectators are sent. The next chunk begins with the view that this one ends in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    first: Tick,
    whole: Bytes,
    deltas: Vec<Bytes>,
}

impl Chunk {
    pub fn new(first: &Replica) -> Self {
        Self { first: first.view().tick, whole: first.whole_frame(), deltas: Vec::new() }
    }

    pub fn push(&mut self, delta: Bytes) {
        self.deltas.push(delta);
    }

    pub fn first(&self) -> Tick {
        self.first
    }

    pub fn last(&self) -> Tick {
        self.first + self.deltas.len() as Tick
    }

    pub fn size_bytes(&self) -> usize {
        self.whole.len() + self.deltas.iter().map(Bytes::len).sum::<usize>()
    }

    /// The frame that leads to this tick from the one before.
    pub fn delta_to(&self, tick: Tick) -> Option<&Bytes> {
        self.deltas.get(tick.checked_sub(self.first)?.checked_sub(1)? as usize)
    }

    /// `tick` must be within the chunk.
    pub fn replica_at(&self, tick: Tick, scenario: &Scenario) -> Result<Replica, ReplayFault> {
        let mut replica = match framing::decode(&self.whole) {
            Ok(Frame::Whole(view)) if view.tick == self.first => Replica::new(*view, scenario).ok(),
            _ => None,
        }
        .ok_or_else(|| impossible(self.first))?;
        for _ in self.first..tick {
            self.advance(&mut replica)?;
        }
        Ok(replica)
    }

    /// Takes a replica one tick on. After an error it is of no further use.
    pub fn advance(&self, replica: &mut Replica) -> Result<(), ReplayFault> {
        let tick = replica.view().tick.saturating_add(1);
        match self.delta_to(tick).map(|frame| framing::decode(frame)) {
            Some(Ok(Frame::Delta(delta))) => replica.apply(&delta).map_err(|_| impossible(tick)),
            _ => Err(impossible(tick)),
        }
    }

    pub fn pack(&self) -> Section {
        let frames = std::iter::once(&self.whole).chain(&self.deltas);
        let bytes = frames.fold(Vec::with_capacity(self.size_bytes() + 1024), |bytes, frame| {
            postcard::to_extend(frame, bytes).expect("postcard can hold bytes")
        });
        Section::pack(Part::Views, self.first, self.last(), &bytes)
    }

    pub fn unpack(section: &Section) -> Result<Self, ReplayFault> {
        let misfit = || section.damaged("does not hold its ticks");
        let ticks = section.last.checked_sub(section.first).filter(|&ticks| ticks <= CHUNK_TICKS).ok_or_else(misfit)?;
        let bytes = Bytes::from(section.unpack()?);
        let mut rest = &bytes[..];
        let mut next = || {
            let (frame, after) = postcard::take_from_bytes::<&[u8]>(rest).map_err(|_| misfit())?;
            rest = after;
            Ok(bytes.slice_ref(frame))
        };
        let (whole, deltas) = (next()?, (0..ticks).map(|_| next()).collect::<Result<_, ReplayFault>>()?);
        rest.is_empty().then_some(Self { first: section.first, whole, deltas }).ok_or_else(misfit)
    }
}

fn impossible(tick: Tick) -> ReplayFault {
    damaged(format!("the view of tick {tick} is impossible"))
}
