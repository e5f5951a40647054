//! Runs a mission's script. What happens in a mission is all in the script; this only carries it out.

mod api;
mod deeds;
mod host;
mod limits;
mod stage;
mod story;

use independencia_world::{Audience, Defeat, MissionView, Outcome, PerSide, StructureKind};

use self::host::Fault;
pub use self::host::Host;
use self::limits::{BEAT_TICKS, MAX_STEPS};
use self::stage::{Census, Head, Stage};
pub use self::story::Story;
use self::story::{Condition, Trigger};
use crate::Sim;

impl Sim {
    /// Starts the script for the seats of its side. It does nothing in a match that is not a mission.
    pub fn begin_mission(&mut self, seats: PerSide<u8>) {
        let Some(side) = self.host.as_ref().map(|host| host.stage().mission.side) else { return };
        let players = seats[side].max(1);
        (0..players).for_each(|index| _ = self.purse(side.seat(index)));
        self.state.story = Some(Story { players, ..Story::default() });
        self.beat(|sim, host| host.start().and_then(|()| sim.perform_deeds(host)));
        self.lift_fog(side);
        self.lift_fog(side.enemy());
        self.update_rosters();
    }

    pub(crate) fn run_mission(&mut self) {
        if self.state.tick.is_multiple_of(BEAT_TICKS) {
            self.beat(Self::fire_triggers);
        }
    }

    pub(crate) fn show_mission(&self, audience: Audience) -> Option<MissionView> {
        let side = self.scenario.map.mission.as_ref()?.side;
        self.state.story.as_ref().filter(|_| audience.is_with(side)).map(|story| story.shown.clone())
    }

    pub(crate) fn is_forbidden(&self, kind: StructureKind) -> bool {
        self.state.story.as_ref().is_some_and(|story| story.shown.forbidden.contains(&kind))
    }

    /// Lends the story to the script, lets it run, and takes the story back.
    fn beat(&mut self, run: impl FnOnce(&mut Self, &Host) -> Result<(), Fault>) {
        let Some(host) = self.host.clone() else { return };
        let Some(story) = self.state.story.take() else { return };
        {
            let mut stage = host.stage();
            (stage.census, stage.steps) = (self.census(&story), 0);
            stage.story = story;
        }
        let result = run(self, &host);
        let mut stage = host.stage();
        let mut story = std::mem::take(&mut stage.story);
        if let Err(Fault { line, cause }) = result {
            let origin = &stage.mission.script.origin;
            story.shown.error = Some(format!("{}:{}: {cause}", origin.file, origin.first_line as usize + line - 1));
        }
        if story.is_over() {
            let side = stage.mission.side;
            let winner = story.has_won.filter(|_| story.shown.error.is_none());
            let winner = winner.map(|has_won| if has_won { side } else { side.enemy() });
            self.state.outcome = Some(Outcome { winner, cause: Defeat::Mission, fallen: self.state.fallen });
        }
        self.state.story = Some(story);
    }

    /// A trigger that is set in this beat waits for the next, so that triggers cannot loop.
    fn fire_triggers(&mut self, host: &Host) -> Result<(), Fault> {
        let numbers: Vec<_> = host.stage().story.triggers.iter().map(|trigger| trigger.number).collect();
        for number in numbers {
            let Some(Trigger { condition, action, .. }) = host.stage().story.trigger(number) else { continue };
            let is_met = match &condition {
                Condition::Test(function) => host.call(function)?,
                _ => host.stage().is_met(&condition),
            };
            if is_met {
                host.stage().story.spend_trigger(number, self.state.tick);
                host.call(&action)?;
            }
            self.perform_deeds(host)?;
        }
        Ok(())
    }

    fn perform_deeds(&mut self, host: &Host) -> Result<(), Fault> {
        let stage = &mut *host.stage();
        let deeds = std::mem::take(&mut stage.deeds);
        if deeds.is_empty() {
            return Ok(());
        }
        for (deed, line) in deeds {
            stage.steps += deed.further_steps(self.state.units.living.len()) as u64;
            if stage.steps > MAX_STEPS {
                return Err(Fault::too_many_steps(line));
            }
            self.perform(deed, stage).map_err(|cause| Fault { line, cause })?;
        }
        stage.census = self.census(&stage.story);
        Ok(())
    }

    fn census(&self, story: &Story) -> Census {
        let (state, rules) = (&self.state, &self.scenario.rules);
        let head = |slot| Head { kind: state.units.bodies[slot].kind, pos: state.units.bodies[slot].pos };
        let groups = story.groups.iter().map(|(name, members)| {
            (name.clone(), members.iter().filter_map(|&id| state.units.slot(id)).map(head).collect())
        });
        let side = self.scenario.map.mission.as_ref().map(|mission| mission.side);
        let structures = state.structures.values().filter(|it| Some(it.seat.side) == side && it.is_finished(rules));
        Census {
            tick: state.tick,
            units: state.units.living.iter().copied().map(head).collect(),
            groups: groups.collect(),
            structures: structures.map(|it| (it.kind, rules.structure(it.kind).centre(it.corner))).collect(),
            owners: state.towns.iter().map(|town| town.owner).collect(),
            learning: state.learning,
        }
    }
}

impl Stage {
    fn is_met(&mut self, condition: &Condition) -> bool {
        let now = self.census.tick;
        match condition {
            Condition::Time { at, .. } => now >= *at,
            Condition::TimerEnds => self.story.shown.timer.as_ref().is_some_and(|timer| now >= timer.ends_at),
            Condition::Enters(who, area) => self.count_within(who, *area) > 0,
            Condition::AtLeast(who, least) => self.positions(who).len() as i64 >= *least,
            Condition::NoneLeft(who) => self.positions(who).is_empty(),
            Condition::Holds { town, side } => self.census.owners[*town] == Some(*side),
            Condition::Researched(research) => self.census.learning[self.mission.side].has(*research),
            Condition::Test(_) => false,
        }
    }
}
