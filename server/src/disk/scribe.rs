//! All that one room writes: saves, its journal and its replay. They reach the disk in the order given.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use independencia_protocol::{Refusal, SaveSummary};
use independencia_world::{TICKS_PER_SECOND, Tick};

use super::Disk;
use super::growing::{Chunk, Growing};
use super::lanes::Lane;
use crate::config::Config;
use crate::journal::{Entry, JournalId, Log, Recovered};
use crate::lobby::Room;
use crate::replays::now_ms;
use crate::saves::{Draft, Occasion, random_number};

/// A restart re-runs this much of each match at most. Shorter would spend more on snapshots than on play.
const SNAPSHOT_TICKS: Tick = 30 * TICKS_PER_SECOND;
/// While the disk fails. Each try costs a snapshot.
const RETRY_EVERY: Duration = Duration::from_secs(5);

type Receipt = (Occasion, Result<SaveSummary, Refusal>);

pub struct Scribe {
    disk: Arc<Disk>,
    lane: Lane,
    growing: Arc<Growing>,
    log: Option<Arc<Log>>,
    ticks_to_snapshot: Tick,
    retry_at: Instant,
    written: Sender<Receipt>,
    receipts: Receiver<Receipt>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// The match has ended or been left.
    Closed,
    /// The server is stopping, and the next one goes on with the match.
    Suspended,
    Panicked,
}

impl Scribe {
    pub fn new(disk: Arc<Disk>) -> Self {
        let (written, receipts) = mpsc::channel();
        // Matches that begin together take their snapshots at different times.
        let ticks_to_snapshot = SNAPSHOT_TICKS / 2 + random_number() as Tick % SNAPSHOT_TICKS;
        let (lane, growing, retry_at) = (disk.lanes.open(), Arc::default(), Instant::now());
        Self { disk, lane, growing, log: None, ticks_to_snapshot, retry_at, written, receipts }
    }

    /// Blocks. The work is done on the shared threads, so that hundreds of matches take turns and leave the network
    /// its share of the cores.
    pub fn recover(&mut self, id: JournalId, config: Config) -> Option<Room> {
        let vault = self.disk.vault.clone()?;
        let (room, log, ticks) = self.lane.wait_for(move || {
            let Recovered { rerun, log } = vault.recover(&id)?;
            let sim = rerun.play.game().sim();
            tracing::info!(tick = sim.tick(), hash = %format_args!("{:016x}", sim.hash()), "resumed");
            Some((Room::resume(rerun.roll, rerun.play, &config).ok()?, log, rerun.ticks))
        })??;
        (self.log, self.ticks_to_snapshot) = (Some(self.disk.keep_flushed(log)), SNAPSHOT_TICKS.saturating_sub(ticks));
        Some(room)
    }

    /// Call it after each of the room's ticks. It does not block.
    pub fn serve(&mut self, room: &mut Room) {
        room.take_drafts().into_iter().for_each(|draft| self.save(draft));
        self.receipts.try_iter().for_each(|(occasion, result)| room.report_save(occasion, result));
        self.note(room);
        match (room.is_running(), &self.disk.vault, &self.log) {
            (true, Some(vault), None) => self.log = Some(self.disk.keep_flushed(vault.begin())),
            (false, _, Some(_)) => self.end_journal(Ending::Closed),
            _ => {}
        }
        let Some(log) = &self.log else { return };
        room.report_journal(log.failure());
        if self.ticks_to_snapshot == 0 || (log.is_adrift() && Instant::now() >= self.retry_at) {
            self.snapshot(room);
        }
    }

    /// Adds to the match's replay. The chunk is durable before any later snapshot is, so give those of a tick before
    /// [`Scribe::serve`].
    pub fn extend(&self, chunk: Chunk) {
        if self.growing.add(chunk) {
            let growing = Arc::clone(&self.growing);
            self.lane.push(move || growing.write());
        }
    }

    /// For any other work on the disk. It is done after all that was given before.
    pub fn then(&self, job: impl FnOnce() + Send + 'static) {
        let growing = Arc::clone(&self.growing);
        self.lane.push(move || {
            growing.make_durable();
            job();
        });
    }

    /// Blocks until all is written.
    pub fn finish(mut self, room: &mut Room, ending: Ending) {
        self.note(room);
        match self.log.clone() {
            Some(log) if ending == Ending::Suspended => {
                log.flush_now();
                // With no entries after the snapshot, any later release can go on from it.
                self.lane.wait_for(|| ());
                self.snapshot(room);
            }
            _ => self.end_journal(ending),
        }
        self.then(|| ());
        self.lane.wait_for(|| ());
    }

    fn note(&mut self, room: &mut Room) {
        let entries = room.take_entries();
        let Some(log) = &self.log else { return };
        log.add(&entries);
        let ticks = entries.iter().filter(|entry| matches!(entry, Entry::Tick)).count();
        self.ticks_to_snapshot = self.ticks_to_snapshot.saturating_sub(ticks as Tick);
    }

    fn snapshot(&mut self, room: &mut Room) {
        let Some(log) = self.log.clone().filter(|log| log.begin_renewal()) else { return };
        let Some(snapshot) = room.snapshot() else { return };
        if self.ticks_to_snapshot == 0 {
            self.ticks_to_snapshot = SNAPSHOT_TICKS;
        }
        self.retry_at = Instant::now() + RETRY_EVERY;
        self.then(move || log.renew(snapshot));
    }

    fn end_journal(&mut self, ending: Ending) {
        let Some((log, vault)) = self.log.take().zip(self.disk.vault.clone()) else { return };
        self.then(move || if ending == Ending::Panicked { vault.report_crash(&log) } else { vault.discard(&log) });
    }

    /// The room limits how many wait.
    fn save(&self, draft: Draft) {
        let (store, written) = (Arc::clone(&self.disk.saves), self.written.clone());
        self.lane.push(move || {
            let (occasion, name) = (draft.header.occasion, draft.header.summary.name.clone());
            let result = store.write(draft, now_ms());
            match &result {
                Ok(save) => tracing::info!(?name, tick = save.tick, is_autosave = save.is_autosave, "saved"),
                Err(refusal) => tracing::info!(?name, "not saved: {refusal}"),
            }
            let _ = written.send((occasion, result));
        });
    }
}
