//! Reads the past of a running match from its replay, for a spectator. Only views and notes ever leave here.

use std::path::PathBuf;

use independencia_protocol::replay::{Head, Part, ReplayFault, Section, Sections};
use independencia_world::Tick;

/// Of notes in one answer: hours of an ordinary match. The client asks for the rest.
const MAX_NOTES_BYTES: usize = 1 << 20;

/// Its methods block.
pub struct History {
    pub path: PathBuf,
    /// The tick that spectators have reached. No chunk that goes past it is read.
    pub newest: Tick,
}

impl History {
    /// The earliest chunk that holds the tick.
    pub fn views(&self, tick: Tick) -> Result<Vec<Section>, ReplayFault> {
        self.read(0, |head| head.part == Part::Views && head.last >= tick)
    }

    pub fn notes(&self, after: Tick) -> Result<Vec<Section>, ReplayFault> {
        self.read(MAX_NOTES_BYTES, |head| head.part == Part::Notes && head.last > after)
    }

    /// It stops at the section that takes it past `max_bytes`.
    fn read(&self, max_bytes: usize, is_wanted: impl Fn(&Head) -> bool) -> Result<Vec<Section>, ReplayFault> {
        let (mut sections, mut found, mut bytes) = (Sections::open(&self.path)?, Vec::new(), 0);
        while bytes <= max_bytes
            && let Some(head) = sections.next_head()?.filter(|head| head.last <= self.newest)
        {
            if is_wanted(&head) {
                let section = sections.read(&head)?;
                bytes += section.packed.len();
                found.push(section);
            }
        }
        Ok(found)
    }
}
