//! A map that is open: its draft and its file, the copy that outlasts a crash, and whether it can be played.

use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_editing::{Document, Draft, Locker, place_of};
use independencia_engine::glam::Vec2;
use independencia_server::playable::{self, Fault, Landmark};
use independencia_world::{Map, Mode, PerSide, Rules, Scenario, TileSet};

use crate::text::Text;
use crate::tools::job::{Job, Latest};

/// The map is checked and kept once the hand has rested this long, so that neither slows a run of strokes.
const REST: Duration = Duration::from_millis(400);
/// Someone who never rests has their work kept this often.
const LONGEST_UNKEPT: Duration = Duration::from_secs(20);

pub struct Project {
    pub draft: Draft,
    pub document: Document,
    pub rules: Arc<Rules>,
    pub locker: Arc<Locker>,
    /// The draft's version that needs no saving.
    pub saved: Option<u64>,
    verdicts: Latest<u64, Verdict>,
    keeping: Option<Job<anyhow::Result<()>>>,
    /// The revision that the locker holds.
    kept: Option<u64>,
    kept_at: Instant,
    /// The latest revision, and when it was first seen.
    changed: (u64, Instant),
}

pub struct Verdict {
    pub flaws: Vec<Flaw>,
    /// Where each side can walk from its start.
    pub reach: PerSide<TileSet>,
}

/// A fault with what it is about, which stays true as the map goes on changing.
pub struct Flaw {
    pub fault: Fault,
    pub place: Option<Vec2>,
    town: String,
}

impl Verdict {
    pub fn of(scenario: &Scenario) -> Self {
        let (map, obstructed) = (&scenario.map, scenario.map.obstructed(&scenario.rules.land));
        let flaw = |fault: Fault| Flaw {
            place: fault.landmark().map(|landmark| place_of(landmark.place(map))),
            town: if let Some(Landmark::Town(index)) = fault.landmark() {
                map.towns[index].name.clone()
            } else {
                String::new()
            },
            fault,
        };
        Self {
            flaws: playable::faults(scenario).into_iter().map(flaw).collect(),
            reach: PerSide::from_fn(|side| independencia_mapping::reach(map, &obstructed, map.starts[side].at.tile())),
        }
    }
}

impl Flaw {
    pub fn words(&self, text: &Text) -> String {
        let place = match self.fault.landmark() {
            Some(Landmark::Start(side)) => text.get(&format!("editor-start-{side}")),
            _ => self.town.clone(),
        };
        let (key, what) = match &self.fault {
            Fault::Blocked(_) => ("editor-fault-blocked", place),
            Fault::CutOff(_) => ("editor-fault-cut-off", place),
            Fault::NoRoom(_) => ("editor-fault-no-room", place),
            Fault::Script(error) => ("editor-fault-script", error.trim_start_matches(':').to_owned()),
        };
        text.with(key, &[("what", what.into())])
    }
}

impl Project {
    /// One that `is_recovered` has never been saved, and is in the locker already.
    pub fn new(map: Map, document: Document, rules: Arc<Rules>, locker: Locker, is_recovered: bool) -> Self {
        let (draft, now) = (Draft::new(map), Instant::now());
        Self {
            saved: (!is_recovered).then(|| draft.version()),
            kept: is_recovered.then(|| draft.revision()),
            kept_at: now,
            changed: (draft.revision(), now),
            draft,
            document,
            rules,
            locker: Arc::new(locker),
            verdicts: Latest::default(),
            keeping: None,
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.draft.version())
    }

    /// It has been saved as it is, or its maker has given its changes up.
    pub fn let_go(&mut self) {
        self.draft.commit();
        self.saved = Some(self.draft.version());
    }

    /// It may be about the map of a moment ago.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdicts.last()
    }

    pub fn is_checked(&self) -> bool {
        self.verdicts.answered.as_ref().is_some_and(|(revision, _)| *revision == self.draft.revision())
    }

    /// Starts and collects the work that is done on the whole map. An error says that unsaved work could not be kept.
    pub fn mind(&mut self, now: Instant, is_hand_busy: bool) -> anyhow::Result<()> {
        let revision = self.draft.revision();
        if self.changed.0 != revision {
            self.changed = (revision, now);
        }
        let has_rested = !is_hand_busy && now.saturating_duration_since(self.changed.1) >= REST;
        if has_rested {
            self.verdicts.ask(revision, || {
                let scenario = Scenario::new(self.draft.map().clone(), Rules::clone(&self.rules), Mode::Conquest);
                move || Verdict::of(&scenario)
            });
        }
        if let Some(job) = self.keeping.take_if(|job| job.is_done()) {
            job.finish()?;
            tracing::debug!(is_latest = self.kept == Some(revision), "unsaved work kept");
        }
        let is_overdue = !is_hand_busy && now >= self.kept_at + LONGEST_UNKEPT;
        if self.keeping.is_none() && (has_rested || is_overdue) {
            self.keep(now);
        }
        Ok(())
    }

    /// For when it will not be minded for a while.
    pub fn keep_now(&mut self) {
        self.wait_for_keeping();
        self.keep(Instant::now());
    }

    fn keep(&mut self, now: Instant) {
        let revision = self.draft.revision();
        self.kept_at = now;
        if !self.is_unsaved() {
            self.kept.take().inspect(|_| self.locker.empty());
        } else if self.kept != Some(revision) {
            let (locker, document, map) = (self.locker.clone(), self.document.clone(), self.draft.map().clone());
            (self.keeping, self.kept) = (Some(Job::start(move || locker.keep(&document, &map))), Some(revision));
        }
    }

    fn wait_for_keeping(&mut self) {
        if let Some(Err(error)) = self.keeping.take().map(Job::finish) {
            tracing::error!("unsaved work could not be kept: {error:#}");
        }
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        self.keep_now();
        self.wait_for_keeping();
    }
}
