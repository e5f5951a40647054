//! What the player has achieved: the missions won, their best times, and a few feats.

use std::collections::{BTreeMap, BTreeSet};

use independencia_assets::MISSIONS;
use independencia_world::{Level, Mode, ObjectiveState, Side, TICKS_PER_SECOND, Tick, View};
use serde::{Deserialize, Serialize};

use crate::kept::Keepsake;

pub const ACHIEVEMENTS: [&str; 5] = ["campaign", "thorough", "veteran", "shepherd", "sweep"];
/// The most that a careful leader loses on the march. The achievement's text names the number.
const FEW_FALLEN: u32 = 40;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub achievements: BTreeSet<String>,
    /// By mission, and then by difficulty.
    best_seconds: BTreeMap<String, BTreeMap<String, u32>>,
}

/// A match that the player has won.
pub struct Victory<'a> {
    pub map: &'a str,
    pub mode: Mode,
    pub side: Side,
    pub last_view: &'a View,
}

impl Keepsake for Record {
    const FILE_NAME: &str = "campaign.toml";
    const VERSION: u32 = 1;
}

impl Record {
    pub fn best_time(&self, mission: &str, level: Level) -> Option<Tick> {
        self.best_seconds.get(mission)?.get(&level.to_string()).map(|seconds| seconds.saturating_mul(TICKS_PER_SECOND))
    }

    pub fn has_won(&self, mission: &str) -> bool {
        Level::ALL.into_iter().any(|level| self.best_time(mission, level).is_some())
    }

    /// The first that has not been won.
    pub fn next_mission(&self) -> Option<&'static str> {
        MISSIONS.iter().map(|&(name, _)| name).find(|name| !self.has_won(name))
    }

    /// Returns the achievements that are new.
    pub fn note(&mut self, &Victory { map, mode, side, last_view: view }: &Victory) -> Vec<&'static str> {
        let level = match mode {
            Mode::Mission(level) if MISSIONS.iter().any(|&(name, _)| name == map) => Some(level),
            _ => None,
        };
        if let Some(level) = level {
            let best =
                self.best_seconds.entry(map.to_owned()).or_default().entry(level.to_string()).or_insert(u32::MAX);
            *best = (view.tick / TICKS_PER_SECOND).min(*best);
        }
        let optional = || view.mission.iter().flat_map(|mission| &mission.objectives).filter(|goal| !goal.is_required);
        let is_the_march = level.is_some() && map == "la-marcha";
        let earned = [
            self.next_mission().is_none(),
            is_the_march && optional().next().is_some() && optional().all(|goal| goal.state == ObjectiveState::Done),
            level == Some(Level::Hard),
            is_the_march && view.outcome.is_some_and(|outcome| outcome.fallen[side] <= FEW_FALLEN),
            mode == Mode::Conquest && !view.towns.is_empty() && view.towns.iter().all(|town| town.owner == Some(side)),
        ];
        let earned = ACHIEVEMENTS.into_iter().zip(earned).filter_map(|(name, is_earned)| is_earned.then_some(name));
        earned.filter(|&name| self.achievements.insert(name.to_owned())).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::kept::Kept;

    fn win(record: &mut Record, map: &str, level: Level, seconds: u32) -> Vec<&'static str> {
        let last_view = &View { tick: seconds * TICKS_PER_SECOND, ..View::default() };
        record.note(&Victory { map, mode: Mode::Mission(level), side: Side::Comuneros, last_view })
    }

    #[test]
    fn only_a_better_time_is_kept_and_an_achievement_comes_once() {
        let mut record = Record::default();
        assert!(win(&mut record, "someone-elses", Level::Hard, 9).is_empty());
        assert_eq!(win(&mut record, "el-edicto", Level::Hard, 200), ["veteran"]);
        assert!(win(&mut record, "el-edicto", Level::Hard, 300).is_empty());
        assert_eq!(
            (record.best_time("el-edicto", Level::Hard), record.next_mission()),
            (Some(4000), Some("la-marcha"))
        );
        win(&mut record, "la-marcha", Level::Easy, 1);
        assert_eq!(win(&mut record, "la-columna", Level::Easy, 1), ["campaign"]);
    }

    #[test]
    fn version_one_is_read_and_two_windows_keep_each_others_victories() {
        let data = tempfile::tempdir().unwrap();
        let text = include_str!("../../tests/golden/campaign-1.toml");
        fs::write(data.path().join(Record::FILE_NAME), text).unwrap();
        let open = || Kept::<Record>::open(data.path()).0;
        let (mut one, mut other) = (open(), open());
        one.change(|record| _ = win(record, "la-marcha", Level::Easy, 1)).unwrap();
        other.change(|record| _ = win(record, "la-columna", Level::Easy, 1)).unwrap();
        let record = open().value;
        assert_eq!(record.best_time("el-edicto", Level::Normal), Some(3020));
        assert_eq!(Vec::from_iter(record.achievements), ["campaign", "sweep"]);
    }
}
