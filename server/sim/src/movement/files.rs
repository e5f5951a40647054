//! A narrow place shuffles a block. So the places of a file go to its units in the order in which they arrive,
//! the farthest first, and nobody has to push through those who came before.

use std::collections::{BTreeMap, BTreeSet};

use independencia_world::{Distance, Pos, Side, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

use crate::Sim;
use crate::units::Job;

const FORGET_EVERY_TICKS: Tick = 8 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub number: u32,
    /// How far before its trail's end a unit claims its place.
    pub claim_distance: Distance,
}

/// For each group, the places of each file that are not yet claimed, the farthest last.
#[derive(Default, Serialize, Deserialize)]
pub struct Files(BTreeMap<u32, Vec<Vec<Pos>>>);

impl Files {
    /// `places` go from the front to the rear. Returns the file's number.
    pub fn add(&mut self, group: u32, places: impl DoubleEndedIterator<Item = Pos>) -> u32 {
        let files = self.0.entry(group).or_default();
        files.push(places.rev().collect());
        files.len() as u32 - 1
    }

    pub fn claim(&mut self, group: u32, file: File) -> Option<Pos> {
        self.0.get_mut(&group)?.get_mut(file.number as usize)?.pop()
    }
}

impl Sim {
    pub(crate) fn forget_old_files(&mut self) {
        for side in Side::ALL {
            let Files(by_group) = &mut self.state.files[side];
            if by_group.is_empty() || !(self.state.tick + side as Tick).is_multiple_of(FORGET_EVERY_TICKS) {
                continue;
            }
            let (mut in_use, mut last) = (BTreeSet::new(), None);
            for mind in self.state.rosters[side].friends().iter().map(|&slot| &self.state.units.minds[slot]) {
                for job in std::iter::once(&mind.job).chain(&mind.queue) {
                    if let Job::March(march) = job
                        && march.file.is_some()
                        && last.replace(march.group) != Some(march.group)
                    {
                        in_use.insert(march.group);
                    }
                }
            }
            by_group.retain(|group, _| in_use.contains(group));
        }
    }
}
