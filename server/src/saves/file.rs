//! The bytes of a save: two sections, the header and the packed snapshot.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use independencia_protocol::{Occupant, SaveFault, clean_name};
use independencia_world::{BattleRules, SEATS_PER_SIDE, Side};

use super::Header;
use super::container::{self, MAX_PACKED_BYTES, fault};
use crate::play::Match;

const MARK: &[u8; 8] = b"INDESAVE";
/// Eight seats with the longest names take a tenth of it.
const MAX_HEADER_BYTES: usize = 64 << 10;

pub fn assemble(header: &Header, packed: &[u8]) -> Vec<u8> {
    container::assemble(MARK, header, packed)
}

/// A save that has been read as far as the end of its header.
pub struct Opened<R> {
    pub header: Header,
    file: R,
}

impl Opened<File> {
    pub fn open(path: &Path) -> Result<Self, SaveFault> {
        Self::read(File::open(path).map_err(fault)?)
    }
}

impl<R: Read> Opened<R> {
    pub fn read(mut file: R) -> Result<Self, SaveFault> {
        let header = container::read_header(&mut file, MARK, MAX_HEADER_BYTES)?;
        if is_sound(&header) { Ok(Self { header, file }) } else { Err(SaveFault::Damaged) }
    }

    pub fn read_packed(&mut self) -> Result<Vec<u8>, SaveFault> {
        let packed = container::read_section(&mut self.file, MAX_PACKED_BYTES)?;
        if self.file.read(&mut [0]).map_err(fault)? == 0 { Ok(packed) } else { Err(SaveFault::Damaged) }
    }

    pub fn read_match(&mut self) -> Result<Match, SaveFault> {
        let play = container::restore(&self.read_packed()?)?;
        let (sim, summary) = (play.game().sim(), &self.header.summary);
        let is_as_listed = sim.tick() == summary.tick && sim.scenario().mode == summary.mode && !play.is_over();
        is_as_listed.then_some(play).ok_or(SaveFault::Damaged)
    }
}

/// Whether a lobby can be made of it, and its text shown.
fn is_sound(Header { summary, holders, army_size, .. }: &Header) -> bool {
    let mut names = vec![&summary.name, &summary.map];
    let mut people = Vec::new();
    for side in Side::ALL {
        for (occupant, index) in summary.seats[side].iter().zip(0..=SEATS_PER_SIDE) {
            match occupant {
                _ if index == SEATS_PER_SIDE => return false,
                Occupant::Person { name, .. } => {
                    names.push(name);
                    people.push(side.seat(index));
                }
                Occupant::Computer(_) => {}
                Occupant::Free | Occupant::Awaited { .. } => return false,
            }
        }
    }
    !people.is_empty()
        && BattleRules::ARMY_SIZES.contains(army_size)
        && holders.iter().map(|(seat, _)| seat).eq(&people)
        && names.into_iter().all(|name| clean_name(name).as_ref() == Ok(name))
}
