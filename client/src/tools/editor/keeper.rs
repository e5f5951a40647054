//! Copies unsaved work to where it outlasts a crash, in the background and not too often.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use independencia_editing::{Document, Locker};
use independencia_world::Scenario;

use crate::tools::job::Job;

/// A copy writes the whole map, so changes gather for this long first. One that fails is tried again as often.
const SHORTEST_UNKEPT: Duration = Duration::from_secs(3);
/// Someone who never rests has their work kept this often.
const LONGEST_UNKEPT: Duration = Duration::from_secs(20);

/// Dropping it waits for the copy that is being made.
pub struct Keeper {
    locker: Arc<Locker>,
    job: Option<Job<Result<()>>>,
    /// What the locker holds once the job is done.
    held: Held,
    /// When it was last up to date, or a copy was last begun.
    since: Instant,
    is_failing: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Held {
    Nothing,
    Revision(u64),
    /// Whatever a copy that failed has left.
    Unknown,
}

impl Keeper {
    pub fn new(locker: Locker, held: Held) -> Self {
        Self { locker: Arc::new(locker), job: None, held, since: Instant::now(), is_failing: false }
    }

    pub fn holds(&self, wanted: Held) -> bool {
        self.held == wanted
    }

    /// Notes how a copy has ended. Of a run of failures only the first is given.
    pub fn collect(&mut self, wanted: Held, now: Instant) -> Result<()> {
        if self.holds(wanted) && !self.is_failing {
            self.since = now;
        }
        let Some(kept) = self.job.take_if(|job| job.is_done()).map(Job::finish) else { return Ok(()) };
        match kept {
            Ok(()) => tracing::debug!(is_latest = self.holds(wanted), "unsaved work kept"),
            Err(_) => self.held = Held::Unknown,
        }
        if std::mem::replace(&mut self.is_failing, kept.is_err()) { Ok(()) } else { kept }
    }

    pub fn is_due(&self, now: Instant, has_rested: bool) -> bool {
        self.job.is_none() && now >= self.since + if has_rested { SHORTEST_UNKEPT } else { LONGEST_UNKEPT }
    }

    pub fn keep(&mut self, revision: u64, document: Document, scenario: Arc<Scenario>, now: Instant) {
        (self.held, self.since) = (Held::Revision(revision), now);
        self.queue(move |locker| locker.keep(&document, &scenario.map));
    }

    pub fn empty(&mut self) {
        self.held = Held::Nothing;
        self.locker.empty();
        // The copy that is being made would fill it again.
        if self.job.is_some() {
            self.queue(|locker| {
                locker.empty();
                Ok(())
            });
        }
    }

    /// The new job waits for the one before, so the window never does. Only its own end matters then.
    fn queue(&mut self, work: impl FnOnce(&Locker) -> Result<()> + Send + 'static) {
        let (earlier, locker) = (self.job.take(), self.locker.clone());
        self.job = Some(Job::start(move || {
            drop(earlier.map(Job::finish));
            work(&locker)
        }));
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.job.take().map(Job::finish) {
            tracing::error!("unsaved work could not be kept: {error:#}");
        }
    }
}

#[cfg(test)]
mod tests {
    use independencia_server::catalogue::load_rules;
    use independencia_world::{Map, Mode};

    use super::*;

    fn keep(keeper: &mut Keeper, revision: u64, now: Instant) {
        let map = Map::flat(&format!("Llano {revision}"), 8, 8);
        let scenario = Scenario::new(map, load_rules(None).unwrap(), Mode::Conquest);
        keeper.keep(revision, Document::default(), scenario.into(), now);
    }

    fn end_of_job(keeper: &mut Keeper, now: Instant) -> Result<()> {
        while !keeper.job.as_ref().unwrap().is_done() {
            std::thread::sleep(Duration::from_millis(2));
        }
        keeper.collect(Held::Revision(1), now)
    }

    #[test]
    fn a_copy_that_fails_is_told_of_once_and_tried_again_after_a_while() {
        let (data, mut now) = (tempfile::tempdir().unwrap(), Instant::now());
        let locker = Locker::new(data.path()).unwrap();
        let work = locker.folder().join("unsaved.toml");
        std::fs::create_dir(&work).unwrap();
        let mut keeper = Keeper::new(locker, Held::Nothing);
        for is_told in [true, false] {
            keep(&mut keeper, 1, now);
            assert_eq!(end_of_job(&mut keeper, now).is_err(), is_told);
            assert!(!keeper.holds(Held::Revision(1)) && !keeper.is_due(now + SHORTEST_UNKEPT / 2, true));
            now += SHORTEST_UNKEPT;
            assert!(keeper.is_due(now, true) && !keeper.is_due(now, false));
        }
        std::fs::remove_dir(&work).unwrap();
        keep(&mut keeper, 1, now);
        assert!(end_of_job(&mut keeper, now).is_ok() && keeper.holds(Held::Revision(1)) && work.is_file());
    }

    #[test]
    fn nothing_waits_for_a_copy_that_is_being_made_and_the_last_wish_wins() {
        for is_emptied in [false, true] {
            let data = tempfile::tempdir().unwrap();
            let mut keeper = Keeper::new(Locker::new(data.path()).unwrap(), Held::Nothing);
            let (go_on, held_up) = std::sync::mpsc::channel::<()>();
            keeper.queue(move |_| Ok(held_up.recv()?));
            (1..=3).for_each(|revision| keep(&mut keeper, revision, Instant::now()));
            if is_emptied {
                keeper.empty();
            }
            go_on.send(()).unwrap();
            drop(keeper);
            let left = Locker::orphans(data.path()).pop().map(|orphan| orphan.unwrap().map.name);
            assert_eq!(left.as_deref(), (!is_emptied).then_some("Llano 3"));
        }
    }
}
