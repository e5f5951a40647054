//! What a script tells its players.

use independencia_world::{Objective, ObjectiveState, Speech};

use crate::mission::limits::{MAX_LINES, MAX_OBJECTIVES};
use crate::mission::stage::{Answer, Stage};

impl Stage {
    pub(super) fn objective(&mut self, text: &str) -> Answer {
        self.add_objective(text, true)
    }

    pub(super) fn optional_objective(&mut self, text: &str) -> Answer {
        self.add_objective(text, false)
    }

    pub(super) fn mark(&mut self, objective: &str, place: &str) -> Answer {
        let at = self.place(place)?;
        self.change(objective, |objective| objective.at = at)
    }

    pub(super) fn progress(&mut self, objective: &str, count: i64, of: i64) -> Answer {
        let of = of.clamp(0, u32::MAX.into());
        self.change(objective, |objective| objective.count = Some((count.clamp(0, of) as u32, of as u32)))
    }

    pub(super) fn complete(&mut self, objective: &str) -> Answer {
        self.change(objective, |objective| (objective.state, objective.at) = (ObjectiveState::Done, None))
    }

    pub(super) fn fail(&mut self, objective: &str) -> Answer {
        self.change(objective, |objective| (objective.state, objective.at) = (ObjectiveState::Failed, None))
    }

    pub(super) fn is_complete(&mut self, objective: &str) -> Answer<bool> {
        Ok(self.find_objective(objective)?.state == ObjectiveState::Done)
    }

    pub(super) fn say(&mut self, speaker: &str, text: &str) -> Answer {
        let (speaker, text) = (self.text(speaker)?, self.text(text)?);
        self.story.lines_said = self.story.lines_said.saturating_add(1);
        let said = &mut self.story.shown.dialogue;
        said.push(Speech { number: self.story.lines_said, said_at: self.census.tick, speaker, text });
        said.drain(..said.len().saturating_sub(MAX_LINES));
        Ok(())
    }

    pub(super) fn hush(&mut self) -> Answer {
        self.story.shown.dialogue.clear();
        Ok(())
    }

    pub(super) fn look(&mut self, place: &str) -> Answer {
        if let Some(at) = self.place(place)? {
            let moves = self.story.shown.camera.map_or(0, |(moves, _)| moves);
            self.story.shown.camera = Some((moves.wrapping_add(1), at));
        }
        Ok(())
    }

    pub(super) fn win(&mut self, text: &str) -> Answer {
        self.end(text, true)
    }

    pub(super) fn lose(&mut self, text: &str) -> Answer {
        self.end(text, false)
    }

    pub(super) fn text(&self, key: &str) -> Answer<String> {
        let is_known = self.scenario.map.texts.values().any(|texts| texts.contains_key(key));
        is_known.then(|| key.to_owned()).ok_or_else(|| format!("no [text] table has the key {key:?}"))
    }

    fn end(&mut self, text: &str, has_won: bool) -> Answer {
        let verdict = self.text(text)?;
        self.story.shown.verdict.get_or_insert(verdict);
        self.story.has_won.get_or_insert(has_won);
        Ok(())
    }

    fn add_objective(&mut self, text: &str, is_required: bool) -> Answer {
        if self.find_objective(text).is_ok() {
            return Err(format!("{text:?} is an objective already"));
        }
        if self.story.shown.objectives.len() >= MAX_OBJECTIVES {
            return Err(format!("a script can have at most {MAX_OBJECTIVES} objectives"));
        }
        let text = self.text(text)?;
        let objective = Objective { text, is_required, state: ObjectiveState::Open, count: None, at: None };
        self.story.shown.objectives.push(objective);
        Ok(())
    }

    /// One that is done or failed stays as it is.
    fn change(&mut self, text: &str, change: impl FnOnce(&mut Objective)) -> Answer {
        let objective = self.find_objective(text)?;
        if objective.state == ObjectiveState::Open {
            change(objective);
        }
        Ok(())
    }

    fn find_objective(&mut self, text: &str) -> Answer<&mut Objective> {
        let found = self.story.shown.objectives.iter_mut().find(|objective| objective.text == text);
        found.ok_or_else(|| format!("{text:?} is not an objective yet"))
    }
}
