//! The bytes of a journal: a preface and a packed snapshot, like a save, and then sections of entries.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use independencia_protocol::{Occupant, Pace, SaveFault, clean_name};
use independencia_world::{BattleRules, SEATS_PER_SIDE, Side};
use serde::{Deserialize, Serialize};

use super::{Roll, Snapshot};
use crate::play::SIMULATION_VERSION;
use crate::saves::container::{self, MAX_PACKED_BYTES};

const MARK: &[u8; 8] = b"INDEJRNL";
/// Room for the longest names and thousands of kicks.
const MAX_PREFACE_BYTES: usize = 1 << 20;
/// After one snapshot: about what eight people can send before the next, at the limit on orders.
pub const MAX_ENTRY_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Preface {
    /// Only this version of the simulation re-runs the entries.
    pub simulation: u32,
    pub roll: Roll,
}

pub struct Journal {
    pub preface: Preface,
    pub packed: Vec<u8>,
    /// Those of all the sound sections, still encoded.
    pub entries: Vec<u8>,
    /// What is wrong with the section after them, if the file goes on.
    pub tear: Option<SaveFault>,
}

/// A journal with no entries yet.
pub fn assemble(Snapshot { roll, bytes }: Snapshot) -> io::Result<Vec<u8>> {
    Ok(container::assemble(MARK, &Preface { simulation: SIMULATION_VERSION, roll }, &container::pack(&bytes)?))
}

impl Preface {
    pub fn open(path: &Path) -> Result<Self, SaveFault> {
        Self::read(&mut open(path)?)
    }

    fn read(file: &mut impl BufRead) -> Result<Self, SaveFault> {
        let preface: Self = container::read_header(file, MARK, MAX_PREFACE_BYTES)?;
        preface.roll.is_sound().then_some(preface).ok_or(SaveFault::Damaged)
    }
}

impl Journal {
    pub fn open(path: &Path) -> Result<Self, SaveFault> {
        Self::read(open(path)?)
    }

    pub fn read(mut file: impl BufRead) -> Result<Self, SaveFault> {
        let preface = Preface::read(&mut file)?;
        let packed = container::read_section(&mut file, MAX_PACKED_BYTES)?;
        let (mut entries, mut tear) = (Vec::new(), None);
        while tear.is_none() && !file.fill_buf().map_err(container::fault)?.is_empty() {
            match container::read_section(&mut file, MAX_ENTRY_BYTES - entries.len()) {
                Ok(section) => entries.extend(section),
                Err(fault) => tear = Some(fault),
            }
        }
        Ok(Self { preface, packed, entries, tear })
    }

    /// As a file, without what is torn.
    pub fn to_bytes(&self) -> Vec<u8> {
        [container::assemble(MARK, &self.preface, &self.packed), container::section(&self.entries)].concat()
    }
}

impl Roll {
    /// Whether a room can be made of it, and its text shown.
    pub(super) fn is_sound(&self) -> bool {
        let Self { summary, holders, pace, .. } = self;
        let is_name = |name: &String| clean_name(name).as_ref() == Ok(name);
        let is_occupant = |occupant: &Occupant| match occupant {
            Occupant::Person { name, .. } | Occupant::Awaited { name } => is_name(name),
            Occupant::Free | Occupant::Computer(_) => true,
        };
        let are_seats = |seats: &[Occupant]| seats.len() <= SEATS_PER_SIDE.into() && seats.iter().all(is_occupant);
        [&summary.name, &summary.map].into_iter().all(is_name)
            && Side::ALL.into_iter().all(|side| are_seats(&summary.seats[side]))
            && holders.iter().all(|(seat, _)| summary.occupant(*seat).is_some())
            && BattleRules::ARMY_SIZES.contains(&summary.army_size)
            && Pace::SPEEDS.contains(&pace.speed_percent)
    }
}

fn open(path: &Path) -> Result<BufReader<File>, SaveFault> {
    File::open(path).map(BufReader::new).map_err(container::fault)
}
