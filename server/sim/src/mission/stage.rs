//! What a script works on: the story, a census of the field, and the changes that it has asked for.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use independencia_world::{
    Area, Kind, Learning, Level, Mission, Mode, PerSide, Pos, ResearchId, Scenario, Side, StructureKind, Tick,
};

use super::deeds::Deed;
use super::limits::{DEED_STEPS, MAX_KEPT, UNITS_PER_STEP};
use super::story::{Story, Who};

/// The error is a sentence for the script's author.
pub type Answer<T = ()> = Result<T, String>;

pub struct Stage {
    pub scenario: Arc<Scenario>,
    pub mission: Mission,
    pub level: Level,
    /// The script's functions that take no arguments.
    pub functions: Vec<String>,
    pub story: Story,
    pub census: Census,
    /// Each with the line of the script that asked for it.
    pub deeds: Vec<(Deed, usize)>,
    /// Of the call being answered.
    pub line: usize,
    /// Of this beat.
    pub steps: u64,
}

#[derive(Default)]
pub struct Census {
    pub tick: Tick,
    pub units: Vec<Head>,
    pub groups: BTreeMap<String, Vec<Head>>,
    /// The players' finished ones.
    pub structures: Vec<(StructureKind, Pos)>,
    pub owners: Vec<Option<Side>>,
    pub learning: PerSide<Learning>,
}

#[derive(Clone, Copy)]
pub struct Head {
    pub kind: Kind,
    pub pos: Pos,
}

impl Stage {
    /// `None` if the match is not a mission.
    pub fn new(scenario: &Arc<Scenario>) -> Option<Self> {
        let Mode::Mission(level) = scenario.mode else { return None };
        Some(Self {
            mission: scenario.map.mission.clone()?,
            scenario: Arc::clone(scenario),
            level,
            functions: Vec::new(),
            story: Story::default(),
            census: Census::default(),
            deeds: Vec::new(),
            line: 1,
            steps: 0,
        })
    }

    pub fn ask(&mut self, deed: Deed) {
        self.steps += DEED_STEPS;
        self.deeds.push((deed, self.line));
    }

    /// Whether a unit is picked out by its kind alone.
    pub fn is_among(&self, who: &Who, kind: Kind) -> bool {
        match *who {
            Who::Side(side) => self.scenario.rules.unit(kind).side == side,
            Who::Kind(wanted) => kind == wanted,
            Who::Group(_) | Who::Structures(_) => false,
        }
    }

    pub fn positions(&mut self, who: &Who) -> Vec<Pos> {
        let Census { units, groups, structures, .. } = &self.census;
        self.steps += ((units.len() + structures.len()) / UNITS_PER_STEP) as u64;
        match who {
            Who::Group(name) => groups.get(name).into_iter().flatten().map(|head| head.pos).collect(),
            Who::Structures(wanted) => structures.iter().filter(|it| it.0 == *wanted).map(|it| it.1).collect(),
            _ => units.iter().filter(|head| self.is_among(who, head.kind)).map(|head| head.pos).collect(),
        }
    }

    pub fn count_within(&mut self, who: &Who, area: Area) -> usize {
        self.positions(who).into_iter().filter(|pos| pos.is_within(area.radius, area.at)).count()
    }

    pub fn who(&self, name: &str) -> Answer<Who> {
        (self.story.groups.contains_key(name).then(|| Who::Group(name.to_owned())))
            .or(self.side(name).ok().map(Who::Side))
            .or(self.kind(name).ok().map(Who::Kind))
            .or(self.structure(name).ok().map(Who::Structures))
            .ok_or_else(|| format!("{name:?} is no group, side, unit or structure"))
    }

    /// One of the map's areas, or a town's plaza.
    pub fn area(&self, name: &str) -> Answer<Area> {
        let plaza = self.town(name).ok().map(|index| &self.scenario.map.towns[index]);
        (self.mission.script.areas.get(name).copied())
            .or(plaza.map(|town| Area { at: town.plaza, radius: town.radius }))
            .ok_or_else(|| format!("{name:?} is no area or town"))
    }

    /// An area's centre, or where the first of some units stands. `None` if they are all gone.
    pub fn place(&mut self, name: &str) -> Answer<Option<Pos>> {
        match (self.area(name), self.who(name)) {
            (Ok(area), _) => Ok(Some(area.at)),
            (_, Ok(who)) => Ok(self.positions(&who).first().copied()),
            _ => Err(format!("{name:?} is no area, town, group, side, unit or structure")),
        }
    }

    pub fn side(&self, name: &str) -> Answer<Side> {
        name.parse().map_err(|_| format!("{name:?} is no side"))
    }

    pub fn town(&self, name: &str) -> Answer<usize> {
        find("town", name, self.scenario.map.towns.iter().map(|town| &town.name))
    }

    pub fn kind(&self, name: &str) -> Answer<Kind> {
        find("unit", name, self.scenario.rules.units.iter().map(|unit| &unit.id)).map(|index| Kind(index as u8))
    }

    pub fn structure(&self, name: &str) -> Answer<StructureKind> {
        let ids = self.scenario.rules.structures.iter().map(|structure| &structure.id);
        find("structure", name, ids).map(|index| StructureKind(index as u8))
    }

    pub fn research(&self, name: &str) -> Answer<ResearchId> {
        let ids = self.scenario.rules.research.iter().map(|research| &research.id);
        find("research", name, ids).map(|index| ResearchId(index as u8))
    }
}

fn find<'a>(what: &str, name: &str, mut names: impl Iterator<Item = &'a String>) -> Answer<usize> {
    names.position(|known| known == name).ok_or_else(|| format!("{name:?} is no {what}"))
}

pub fn within(what: &str, value: i64, range: RangeInclusive<i64>) -> Answer<u32> {
    let fault = || format!("{value} {what} is not between {} and {}", range.start(), range.end());
    range.contains(&value).then_some(value as u32).ok_or_else(fault)
}

pub fn room_for_one_more(what: &str, kept: usize) -> Answer {
    if kept < MAX_KEPT { Ok(()) } else { Err(format!("a script can have at most {MAX_KEPT} {what}")) }
}
