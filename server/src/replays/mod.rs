//! Replays on disk: the folder that keeps them, and the past of a running match.

mod history;
mod shelf;

use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use independencia_protocol::replay::Title;
use independencia_protocol::{framing, stored};

pub use self::history::History;
pub use self::shelf::{Offered, SERVER_FOLDER, Shelf, Slot};
use crate::play::Match;
use crate::play::record::Custody;
use crate::saves::Lineage;

/// The date, in milliseconds since 1970 began in UTC.
pub fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

/// Plays a match at full speed, to its end or while `goes_on`, which may give it orders. The file appears when it is
/// whole.
pub fn record_to(
    path: &Path,
    play: &mut Match,
    title: &Title,
    mut goes_on: impl FnMut(&mut Match) -> bool,
) -> Result<()> {
    // It is replaced by renaming, which would do away with a device or a pipe.
    ensure!(path.is_file() || !path.exists(), "{}: it is not a file, so no replay can go there", path.display());
    let custody = Custody::new(Lineage(0), 0, None);
    play.begin_replay(title, &custody, framing::pack_scenario(play.game().sim().scenario()));
    let mut write = || {
        let mut file = stored::draft(path, &[])?;
        while !play.is_over() && goes_on(play) {
            play.tick(&[]);
            play.take_replay_pieces().iter().try_for_each(|piece| file.write_all(&piece.bytes))?;
        }
        let mut rest = play.take_replay_pieces().into_iter().chain(play.parting_piece());
        rest.try_for_each(|piece| file.write_all(&piece.bytes))?;
        file.as_file().sync_all()?;
        std::io::Result::Ok(file.persist(path)?)
    };
    write().map(drop).with_context(|| format!("{}: the replay cannot be written", path.display()))
}
