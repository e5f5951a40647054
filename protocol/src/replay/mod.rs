//! Replay files, the notes that go with the spectators' views, and how a client fetches either from a server.
//!
//! A replay is a mark, a version and a run of checksummed [`Section`]s. It is only ever appended to, so one that is cut
//! anywhere is sound up to its last whole section. `docs/formats.md` has the bytes.

mod annals;
mod chunk;
mod errand;
mod notes;
mod reader;
mod section;
mod title;
mod writer;

use std::io;
use std::path::PathBuf;

pub use annals::Annals;
pub use chunk::Chunk;
pub use errand::{Errand, ReplayId, Reply};
use independencia_world::{TICKS_PER_SECOND, Tick};
pub use notes::{Figures, Glance, Look, Mark, Moment, Notes, Sample, Selection, Statistics, Viewpoint};
pub use reader::Replay;
pub use section::{Head, Part, Section, Sections};
pub use title::{Participant, Summary, Title, list_folder, paths_in};
pub use writer::Writer;

/// Raise it with any change to the layout of a title, a view, a delta or notes, or to what a replica makes of a delta.
pub const VERSION: u32 = 1;
pub const EXTENSION: &str = "replay";
/// In a player's data folder: the matches that they played alone, and those that they downloaded.
pub const FOLDER: &str = "replays";
/// The most deltas after one whole view. It bounds the work of a seek, and what a crash can cut off.
pub const CHUNK_TICKS: Tick = 10 * TICKS_PER_SECOND;
pub const SAMPLE_TICKS: Tick = TICKS_PER_SECOND;
/// A player's camera is noted this often at most, which is enough to glide after it.
pub const GLANCE_TICKS: Tick = 5;
/// Of a larger selection, spectators are shown this many units.
pub const MAX_SELECTED: usize = 1000;
/// A day of a battle of 4,000.
pub const MAX_REPLAY_BYTES: u64 = 4 << 30;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct BadReplay {
    pub path: PathBuf,
    pub fault: ReplayFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayFault {
    #[error("it is not a replay")]
    NotAReplay,
    #[error("the replay has format version {0}, and this release reads version {VERSION}")]
    Newer(u32),
    #[error("the replay is damaged: {0}")]
    Damaged(String),
    #[error("the replay is cut short before its first view")]
    Empty,
    #[error("the replay, or a part of it, is larger than any may be")]
    Oversized,
    /// With the system's own words.
    #[error("the replay cannot be read: {0}")]
    Unreadable(String),
}

impl From<io::Error> for ReplayFault {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

fn damaged(cause: impl ToString) -> ReplayFault {
    ReplayFault::Damaged(cause.to_string())
}
