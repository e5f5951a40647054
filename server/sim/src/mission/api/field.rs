//! What a script asks about the field, and does to it.

use independencia_world::{Destination, Kind, Level, Pos, Seat, Side, TICKS_PER_SECOND, TILE, Task};
use rhai::Dynamic;

use crate::mission::deeds::Deed;
use crate::mission::limits::{MAX_REALES, MAX_UNITS};
use crate::mission::stage::{Answer, Stage, room_for_one_more, within};
use crate::mission::story::Who;

impl Stage {
    pub(super) fn by_level(&mut self, easy: Dynamic, normal: Dynamic, hard: Dynamic) -> Answer<Dynamic> {
        Ok(match self.level {
            Level::Easy => easy,
            Level::Normal => normal,
            Level::Hard => hard,
        })
    }

    pub(super) fn players(&mut self) -> Answer<i64> {
        Ok(self.story.players.into())
    }

    pub(super) fn seconds(&mut self) -> Answer<i64> {
        Ok((self.census.tick / TICKS_PER_SECOND).into())
    }

    pub(super) fn count(&mut self, who: &str) -> Answer<i64> {
        Ok(self.positions(&self.who(who)?).len() as i64)
    }

    pub(super) fn count_in(&mut self, who: &str, area: &str) -> Answer<i64> {
        Ok(self.count_within(&self.who(who)?, self.area(area)?) as i64)
    }

    pub(super) fn holds(&mut self, side: &str, town: &str) -> Answer<bool> {
        Ok(self.census.owners[self.town(town)?] == Some(self.side(side)?))
    }

    pub(super) fn leaders(&mut self, kind: &str, area: &str) -> Answer {
        let (side, leader, at) = (self.mission.side, self.kind(kind)?, self.area(area)?.at);
        if self.scenario.rules.unit(leader).side != side {
            return Err(format!("{kind:?} is not of the players' side"));
        }
        let captain = self.scenario.rules.battle.captains[side];
        self.add_units("leader", leader, vec![side.seat(0)], at)?;
        self.add_units("captains", captain, self.seats().skip(1).collect(), at)
    }

    pub(super) fn enlist(&mut self, group: &str, kind: &str, count: i64, area: &str) -> Answer {
        let (kind, count, at) = (self.kind(kind)?, within("units", count, 0..=MAX_UNITS)?, self.area(area)?.at);
        let side = self.scenario.rules.unit(kind).side;
        let seats = (0..count).map(|_| self.deal(side)).collect();
        self.add_units(group, kind, seats, at)
    }

    pub(super) fn dismiss(&mut self, who: &str) -> Answer {
        self.ask_of(who, Deed::Dismiss)
    }

    pub(super) fn build(&mut self, side: &str, structure: &str, area: &str) -> Answer {
        let (seat, kind, at) = (self.side(side)?.seat(0), self.structure(structure)?, self.area(area)?.at);
        self.ask(Deed::Build { seat, kind, near: at });
        Ok(())
    }

    pub(super) fn build_for_each(&mut self, structure: &str, area: &str) -> Answer {
        let (kind, at) = (self.structure(structure)?, self.area(area)?.at);
        self.seats().for_each(|seat| self.ask(Deed::Build { seat, kind, near: at }));
        Ok(())
    }

    pub(super) fn build_line(&mut self, side: &str, structure: &str, from: &str, to: &str) -> Answer {
        let (seat, kind) = (self.side(side)?.seat(0), self.structure(structure)?);
        let (from, to) = (self.area(from)?.at, self.area(to)?.at);
        let gaps = (to - from).x.abs().max((to - from).y.abs()) / TILE;
        for gap in 0..=gaps {
            let at = from + (to - from).scaled(gap, gaps.max(1));
            self.ask(Deed::BuildAt { seat, kind, at });
        }
        Ok(())
    }

    pub(super) fn forbid(&mut self, structure: &str) -> Answer {
        self.story.shown.forbidden.insert(self.structure(structure)?);
        Ok(())
    }

    pub(super) fn allow(&mut self, structure: &str) -> Answer {
        self.story.shown.forbidden.remove(&self.structure(structure)?);
        Ok(())
    }

    pub(super) fn walk(&mut self, who: &str, place: &str) -> Answer {
        self.send(who, place, |to| Task::Move(Destination::Point(to)), false)
    }

    pub(super) fn march(&mut self, who: &str, place: &str) -> Answer {
        self.send(who, place, |to| Task::AttackMove(Destination::Point(to)), false)
    }

    pub(super) fn then_march(&mut self, who: &str, place: &str) -> Answer {
        self.send(who, place, |to| Task::AttackMove(Destination::Point(to)), true)
    }

    pub(super) fn patrol(&mut self, who: &str, place: &str) -> Answer {
        self.send(who, place, Task::Patrol, false)
    }

    pub(super) fn hold(&mut self, who: &str) -> Answer {
        self.ask_of(who, |units| Deed::Order { units, task: Task::Hold, queue: false })
    }

    pub(super) fn use_ability(&mut self, who: &str) -> Answer {
        self.ask_of(who, Deed::UseAbility)
    }

    pub(super) fn teach(&mut self, side: &str, research: &str) -> Answer {
        self.ask(Deed::Teach(self.side(side)?, self.research(research)?));
        Ok(())
    }

    pub(super) fn set_reales(&mut self, reales: i64) -> Answer {
        self.share_reales(reales, Deed::SetReales)
    }

    pub(super) fn pay(&mut self, reales: i64) -> Answer {
        self.share_reales(reales, Deed::Pay)
    }

    fn share_reales(&mut self, reales: i64, deed: fn(Seat, u32) -> Deed) -> Answer {
        let share = within("reales", reales, 0..=MAX_REALES)?.div_ceil(self.story.players.into());
        self.seats().for_each(|seat| self.ask(deed(seat, share)));
        Ok(())
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        let side = self.mission.side;
        (0..self.story.players).map(move |index| side.seat(index))
    }

    /// The players get units in turn. The script's side has one seat.
    fn deal(&mut self, side: Side) -> Seat {
        if side != self.mission.side {
            return side.seat(0);
        }
        self.story.dealt = (self.story.dealt + 1) % self.story.players;
        side.seat(self.story.dealt)
    }

    fn add_units(&mut self, group: &str, kind: Kind, seats: Vec<Seat>, at: Pos) -> Answer {
        if !self.story.groups.contains_key(group) {
            if self.who(group).is_ok() || self.area(group).is_ok() {
                return Err(format!("a group cannot be named {group:?}, which means something else"));
            }
            room_for_one_more("groups", self.story.groups.len())?;
            self.story.groups.insert(group.to_owned(), Vec::new());
        }
        self.ask(Deed::Enlist { group: group.to_owned(), kind, seats, at });
        Ok(())
    }

    fn send(&mut self, who: &str, place: &str, task: fn(Pos) -> Task, queue: bool) -> Answer {
        let Some(to) = self.place(place)? else { return self.who(who).map(drop) };
        self.ask_of(who, |units| Deed::Order { units, task: task(to), queue })
    }

    fn ask_of(&mut self, who: &str, deed: impl FnOnce(Who) -> Deed) -> Answer {
        self.ask(deed(self.who(who)?));
        Ok(())
    }
}
