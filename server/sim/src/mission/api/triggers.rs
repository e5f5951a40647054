//! When a script's functions run, and what they remember in between.

use independencia_world::{TICKS_PER_SECOND, Tick, Timer};
use rhai::FnPtr;

use crate::mission::limits::MAX_SECONDS;
use crate::mission::stage::{Answer, Stage, room_for_one_more, within};
use crate::mission::story::{Condition, Trigger};

impl Stage {
    pub(super) fn after(&mut self, seconds: i64, action: FnPtr) -> Answer {
        self.set(Condition::Time { at: self.census.tick + ticks(seconds)?, again_ticks: None }, &action)
    }

    pub(super) fn every(&mut self, seconds: i64, action: FnPtr) -> Answer {
        let ticks = ticks(seconds)?;
        self.set(Condition::Time { at: self.census.tick + ticks, again_ticks: Some(ticks) }, &action)
    }

    pub(super) fn on_enter(&mut self, who: &str, area: &str, action: FnPtr) -> Answer {
        self.set(Condition::Enters(self.who(who)?, self.area(area)?), &action)
    }

    pub(super) fn on_count(&mut self, who: &str, least: i64, action: FnPtr) -> Answer {
        self.set(Condition::AtLeast(self.who(who)?, least), &action)
    }

    pub(super) fn on_death(&mut self, who: &str, action: FnPtr) -> Answer {
        self.set(Condition::NoneLeft(self.who(who)?), &action)
    }

    pub(super) fn on_capture(&mut self, town: &str, side: &str, action: FnPtr) -> Answer {
        self.set(Condition::Holds { town: self.town(town)?, side: self.side(side)? }, &action)
    }

    pub(super) fn on_research(&mut self, research: &str, action: FnPtr) -> Answer {
        self.set(Condition::Researched(self.research(research)?), &action)
    }

    pub(super) fn when(&mut self, test: FnPtr, action: FnPtr) -> Answer {
        self.set(Condition::Test(self.function(&test)?), &action)
    }

    pub(super) fn timer(&mut self, text: &str, seconds: i64, action: FnPtr) -> Answer {
        self.stop_timer()?;
        self.story.shown.timer = Some(Timer { text: self.text(text)?, ends_at: self.census.tick + ticks(seconds)? });
        self.set(Condition::TimerEnds, &action)
    }

    pub(super) fn stop_timer(&mut self) -> Answer {
        self.story.shown.timer = None;
        self.story.triggers.retain(|trigger| !matches!(trigger.condition, Condition::TimerEnds));
        Ok(())
    }

    pub(super) fn cancel(&mut self, action: FnPtr) -> Answer {
        let action = self.function(&action)?;
        self.story.triggers.retain(|trigger| trigger.action != action);
        Ok(())
    }

    pub(super) fn remember(&mut self, name: &str, value: i64) -> Answer {
        if !self.story.notes.contains_key(name) {
            room_for_one_more("remembered numbers", self.story.notes.len())?;
        }
        self.story.notes.insert(name.to_owned(), value);
        Ok(())
    }

    pub(super) fn recall(&mut self, name: &str) -> Answer<i64> {
        Ok(self.story.notes.get(name).copied().unwrap_or(0))
    }

    fn set(&mut self, condition: Condition, action: &FnPtr) -> Answer {
        room_for_one_more("triggers", self.story.triggers.len())?;
        let action = self.function(action)?;
        self.story.triggers_set = self.story.triggers_set.wrapping_add(1);
        self.story.triggers.push(Trigger { number: self.story.triggers_set, condition, action });
        Ok(())
    }

    fn function(&self, pointer: &FnPtr) -> Answer<String> {
        let name = pointer.fn_name();
        let found = self.functions.iter().find(|known| *known == name);
        found.cloned().ok_or_else(|| format!("the script has no function {name}() without arguments"))
    }
}

fn ticks(seconds: i64) -> Answer<Tick> {
    Ok(within("seconds", seconds, 0..=MAX_SECONDS)? * TICKS_PER_SECOND)
}
