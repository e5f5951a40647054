//! A map that is open: its draft and its file, the copy that outlasts a crash, and whether it can be played.

use std::sync::Arc;
use std::time::{Duration, Instant};

use independencia_editing::{Document, Draft, Locker, place_of};
use independencia_engine::glam::Vec2;
use independencia_server::playable::{self, Fault, Landmark};
use independencia_world::{Map, Mode, PerSide, Rules, Scenario, TileSet};

use super::keeper::{Held, Keeper};
use crate::text::Text;
use crate::tools::job::Latest;

/// The map is checked and kept once the hand has rested this long, so that neither slows a run of strokes.
const REST: Duration = Duration::from_millis(400);

pub struct Project {
    pub draft: Draft,
    pub document: Document,
    pub rules: Arc<Rules>,
    /// The draft's version that needs no saving.
    saved: Option<u64>,
    snapshot: Snapshot,
    verdicts: Latest<u64, Verdict>,
    /// `None` where no copy can be kept.
    keeper: Option<Keeper>,
    /// The latest revision, and when it was first seen.
    changed: (u64, Instant),
}

/// The latest copy of the map, with its revision. All the threads that read that revision share it.
#[derive(Default)]
struct Snapshot(Option<(u64, Arc<Scenario>)>);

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

impl Snapshot {
    fn of(&mut self, draft: &Draft, rules: &Rules) -> Arc<Scenario> {
        self.0.take_if(|(revision, _)| *revision != draft.revision());
        let copy = || (draft.revision(), Scenario::new(draft.map().clone(), rules.clone(), Mode::Conquest).into());
        self.0.get_or_insert_with(copy).1.clone()
    }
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
    pub fn new(map: Map, document: Document, rules: Arc<Rules>, locker: Option<Locker>, is_recovered: bool) -> Self {
        let draft = Draft::new(map);
        let held = if is_recovered { Held::Revision(draft.revision()) } else { Held::Nothing };
        Self {
            saved: (!is_recovered).then(|| draft.version()),
            changed: (draft.revision(), Instant::now()),
            draft,
            document,
            rules,
            snapshot: Snapshot::default(),
            verdicts: Latest::default(),
            keeper: locker.map(|locker| Keeper::new(locker, held)),
        }
    }

    /// The map as it is now, for another thread.
    pub fn snapshot(&mut self) -> Arc<Scenario> {
        self.snapshot.of(&self.draft, &self.rules)
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.draft.version())
    }

    /// The map may have changed again since that version.
    pub fn note_saved(&mut self, document: Document, version: u64) {
        (self.document, self.saved) = (document, Some(version));
        // A copy that knows only the earlier file would have the save taken for someone else's.
        self.keeper.iter_mut().for_each(Keeper::empty);
        self.keep_now();
    }

    /// Its maker has given its changes up.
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
                let scenario = self.snapshot.of(&self.draft, &self.rules);
                move || Verdict::of(&scenario)
            });
        }
        let wanted = self.to_be_held();
        let Some(keeper) = &mut self.keeper else { return Ok(()) };
        keeper.collect(wanted, now)?;
        if !is_hand_busy && (wanted == Held::Nothing || keeper.is_due(now, has_rested)) {
            self.keep(now);
        }
        Ok(())
    }

    /// For when it will not be minded for a while. It does not wait for the copy.
    pub fn keep_now(&mut self) {
        self.keep(Instant::now());
    }

    fn to_be_held(&self) -> Held {
        if self.is_unsaved() { Held::Revision(self.draft.revision()) } else { Held::Nothing }
    }

    fn keep(&mut self, now: Instant) {
        let wanted = self.to_be_held();
        let Some(keeper) = self.keeper.as_mut().filter(|keeper| !keeper.holds(wanted)) else { return };
        match wanted {
            Held::Revision(revision) => {
                keeper.keep(revision, self.document.clone(), self.snapshot.of(&self.draft, &self.rules), now)
            }
            _ => keeper.empty(),
        }
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        self.keep_now();
    }
}

#[cfg(test)]
mod tests {
    use independencia_engine::glam::IVec2;
    use independencia_server::catalogue::load_rules;

    use super::*;

    #[test]
    fn the_map_is_copied_once_for_each_revision_and_a_change_during_a_save_is_still_unsaved() {
        let rules = Arc::new(load_rules(None).unwrap());
        let mut project = Project::new(Map::flat("Llano", 8, 8), Document::default(), rules, None, false);
        let (snapshot, version) = (project.snapshot(), project.draft.version());
        assert!(Arc::ptr_eq(&snapshot, &project.snapshot()));
        project.draft.set_height_cm(IVec2::ONE, 50);
        project.note_saved(Document::default(), version);
        assert!(project.is_unsaved() && project.snapshot().map == *project.draft.map());
    }
}
