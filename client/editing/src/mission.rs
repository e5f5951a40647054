//! A mission's areas and units. Units are lines of its script, so what the editor places can be changed by hand, and
//! what is written by hand shows in the editor.

use std::collections::BTreeMap;

use independencia_engine::glam::Vec2;
use independencia_world::{Area, Distance, MAX_NAME_CHARS, Mission, Origin, Rules, Script, Side};

use crate::{Draft, pos_of};

/// The keys of the texts that a new mission shows.
pub const TEXT_KEYS: [&str; 5] = ["title", "briefing", "goal", "won", "lost"];
const CAMP_RADIUS: Distance = Distance::tiles(2);
const AREA_RADIUS: Distance = Distance::tiles(3);

/// Units that a line at the script's left margin places, which it does at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Troop {
    /// Counted from 0.
    pub line: usize,
    /// `None` for the players' leaders.
    pub group: Option<String>,
    pub kind: String,
    /// As it is written: a number, or any expression.
    pub count: String,
    pub area: String,
}

impl Troop {
    fn read(line: usize, words: &str) -> Option<Self> {
        let parts: Vec<&str> = words.trim_end().split('"').collect();
        let (group, kind, count, area) = match parts[..] {
            ["enlist(", group, _, kind, count, area, ");"] => (Some(group), kind, count.trim_matches([',', ' ']), area),
            ["leaders(", kind, _, area, ");"] => (None, kind, "1", area),
            _ => return None,
        };
        Some(Self { line, group: group.map(String::from), kind: kind.into(), count: count.into(), area: area.into() })
    }

    fn write(&self) -> String {
        let Self { kind, count, area, .. } = self;
        match &self.group {
            Some(group) => format!("enlist(\"{group}\", \"{kind}\", {count}, \"{area}\");\n"),
            None => format!("leaders(\"{kind}\", \"{area}\");\n"),
        }
    }
}

pub fn troops(draft: &Draft) -> Vec<Troop> {
    let lines = draft.map().mission.iter().flat_map(|mission| mission.script.source.lines());
    lines.enumerate().filter_map(|(line, words)| Troop::read(line, words)).collect()
}

/// Makes the map a mission that can be won: each side's leader stands at its start, and the players must beat all
/// their enemies. `texts` are by language and then by the [`TEXT_KEYS`]; one that the map has already is kept.
pub fn begin(draft: &mut Draft, side: Side, rules: &Rules, texts: BTreeMap<String, BTreeMap<String, String>>) {
    let enemy = side.enemy();
    let [leader, foe] = [side, enemy].map(|side| &rules.unit(rules.battle.leaders[side]).id);
    let source = format!(
        r#"leaders("{leader}", "camp");
enlist("commander", "{foe}", 1, "enemy-camp");

objective("goal");
on_death("{enemy}", victory);
on_death("leader", defeat);

fn victory() {{
    complete("goal");
    win("won");
}}

fn defeat() {{
    lose("lost");
}}
"#
    );
    draft.amend(|affairs| {
        let camp = |side: Side| Area { at: affairs.starts[side].at, radius: CAMP_RADIUS };
        let areas = [("camp".into(), camp(side)), ("enemy-camp".into(), camp(enemy))].into();
        let script = Script { source, areas, origin: Origin { first_line: 1, file: String::new() } };
        let (title, briefing) = ("title".into(), "briefing".into());
        affairs.mission = Some(Mission { side, title, briefing, cast: BTreeMap::new(), script });
        for (language, mut texts) in texts {
            texts.extend(affairs.texts.remove(&language).unwrap_or_default());
            affairs.texts.insert(language, texts);
        }
    });
}

/// Says whether the change was made.
fn amend(draft: &mut Draft, change: impl FnOnce(&mut Script)) -> bool {
    draft.map().mission.is_some() && draft.amend(|it| it.mission.as_mut().map_or((), |it| change(&mut it.script)))
}

/// Whether a name means nothing yet, and can be written in a script.
fn is_free(draft: &Draft, name: &str) -> bool {
    let map = draft.map();
    let is_taken = |script: &Script| script.areas.contains_key(name) || script.source.contains(&format!("\"{name}\""));
    is_plain(name)
        && !map.mission.as_ref().is_some_and(|mission| is_taken(&mission.script))
        && map.towns.iter().all(|town| town.name != name)
        && map.texts.values().all(|texts| !texts.contains_key(name))
}

pub fn is_plain(name: &str) -> bool {
    (1..=MAX_NAME_CHARS).contains(&name.chars().count())
        && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '-' | '_'))
}

fn unused_name(draft: &Draft, stem: &str) -> String {
    (1..).map(|number| format!("{stem}-{number}")).find(|name| is_free(draft, name)).expect("numbers never run out")
}

/// Gives its name, unless the mission is full or there is none.
pub fn add_area(draft: &mut Draft, place: Vec2) -> Option<String> {
    let name = unused_name(draft, "area");
    let area = Area { at: pos_of(place), radius: AREA_RADIUS };
    amend(draft, |script| _ = script.areas.insert(name.clone(), area)).then_some(name)
}

/// In an area of their own, whose name it gives. They join the group `friends` or `enemies`.
pub fn add_troop(draft: &mut Draft, place: Vec2, kind: &str, count: u32, side: Side) -> Option<String> {
    let group = if draft.map().mission.as_ref()?.side == side { "friends" } else { "enemies" };
    let (area, line) = (unused_name(draft, "post"), troops(draft).last().map_or(0, |troop| troop.line + 1));
    let troop = Troop { line, group: Some(group.into()), kind: kind.into(), count: count.to_string(), area };
    let post = Area { at: pos_of(place), radius: Distance::tiles(count.isqrt() as i32 / 2 + 1) };
    let add = |script: &mut Script| {
        script.areas.insert(troop.area.clone(), post);
        splice(&mut script.source, line..line, &troop.write());
    };
    amend(draft, add).then_some(troop.area)
}

/// Writes it over its line.
pub fn set_troop(draft: &mut Draft, troop: &Troop) {
    amend(draft, |script| splice(&mut script.source, troop.line..troop.line + 1, &troop.write()));
}

pub fn remove_troop(draft: &mut Draft, troop: &Troop) {
    amend(draft, |script| splice(&mut script.source, troop.line..troop.line + 1, ""));
}

pub fn change_area(draft: &mut Draft, name: &str, change: impl FnOnce(&mut Area)) {
    amend(draft, |script| script.areas.get_mut(name).map_or((), change));
}

/// With the units that stand in it.
pub fn remove_area(draft: &mut Draft, name: &str) {
    troops(draft).iter().rev().filter(|troop| troop.area == name).for_each(|troop| remove_troop(draft, troop));
    amend(draft, |script| _ = script.areas.remove(name));
}

/// In the script too. Says whether it could be: neither name may mean anything else.
pub fn rename_area(draft: &mut Draft, old: &str, new: &str) -> bool {
    let rename = |script: &mut Script| {
        script.source = script.source.replace(&format!("\"{old}\""), &format!("\"{new}\""));
        let area = script.areas.remove(old);
        script.areas.extend(area.map(|area| (new.to_owned(), area)));
    };
    is_free(draft, new) && draft.map().texts.values().all(|texts| !texts.contains_key(old)) && amend(draft, rename)
}

fn splice(source: &mut String, lines: std::ops::Range<usize>, new: &str) {
    if !source.is_empty() && !source.ends_with('\n') {
        source.push('\n');
    }
    let start_of = |line: usize| source.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
    source.replace_range(start_of(lines.start)..start_of(lines.end), new);
}
