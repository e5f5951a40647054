//! Where a playback's chunks come from.

use independencia_protocol::replay::{Annals, Chunk, Replay, ReplayFault};
use independencia_world::Tick;

use super::live::Live;

pub enum Source {
    /// With the chunk that was read last.
    File(Box<Replay>, Option<Chunk>),
    Live(Box<Live>),
}

impl Source {
    pub fn range(&self) -> Option<(Tick, Tick)> {
        match self {
            Self::File(replay, _) => Some((replay.summary.first_tick, replay.summary.last_tick)),
            Self::Live(live) => live.range(),
        }
    }

    pub fn annals(&self) -> &Annals {
        match self {
            Self::File(replay, _) => &replay.annals,
            Self::Live(live) => &live.annals,
        }
    }

    /// A chunk that holds both ticks, which are the same or neighbours. `None` while it is on its way.
    pub fn chunk(&mut self, from: Tick, to: Tick) -> Result<Option<&Chunk>, ReplayFault> {
        match self {
            Self::File(replay, read) => {
                if read.as_ref().is_none_or(|chunk| from < chunk.first() || chunk.last() < to) {
                    *read = Some(replay.chunk(to)?);
                }
                Ok(read.as_ref())
            }
            Self::Live(live) => Ok(live.chunk(from, to)),
        }
    }
}
