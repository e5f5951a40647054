//! The bytes of a save: a mark, the format's version, and two sections, the header and the packed snapshot.
//! A section is its length, its checksum and its bytes. Numbers are little-endian.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use independencia_protocol::{Occupant, SaveFault, clean_name};
use independencia_world::{SEATS_PER_SIDE, Side};
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::Header;
use crate::play::Match;

const MARK: &[u8; 8] = b"INDESAVE";
/// Raise it with any change to the header or to what a match serialises.
const VERSION: u32 = 1;
/// Eight seats with the longest names take a tenth of it.
const MAX_HEADER_BYTES: usize = 64 << 10;
/// Room for 100,000 units, with the frames that are held for spectators.
const MAX_PACKED_BYTES: usize = 128 << 20;
/// The same before packing. It bounds the memory that a small file can ask for.
const MAX_SNAPSHOT_BYTES: usize = 512 << 20;
/// Far deeper than a match's state, and too shallow to overflow a thread's stack.
const MAX_NESTING: usize = 128;
/// The fastest level; repeated field names pack well at any.
const PACKING_LEVEL: i32 = 1;

pub fn pack(snapshot: &[u8]) -> io::Result<Vec<u8>> {
    let packed = zstd::bulk::compress(snapshot, PACKING_LEVEL)?;
    let fits = snapshot.len() <= MAX_SNAPSHOT_BYTES && packed.len() <= MAX_PACKED_BYTES;
    fits.then_some(packed).ok_or_else(|| io::Error::other(SaveFault::Oversized))
}

pub fn assemble(header: &Header, packed: &[u8]) -> Vec<u8> {
    let mut bytes = [&MARK[..], &VERSION.to_le_bytes()].concat();
    for section in [&rmp_serde::to_vec_named(header).expect("MessagePack can hold a header"), packed] {
        bytes.extend((section.len() as u32).to_le_bytes());
        bytes.extend(xxh3_64(section).to_le_bytes());
        bytes.extend(section);
    }
    bytes
}

/// A save that has been read as far as the end of its header.
pub struct Opened {
    pub header: Header,
    file: File,
}

impl Opened {
    pub fn open(path: &Path) -> Result<Self, SaveFault> {
        let mut file = File::open(path).map_err(fault)?;
        if read_array(&mut file)? != *MARK {
            return Err(SaveFault::Damaged);
        }
        match u32::from_le_bytes(read_array(&mut file)?) {
            VERSION => {}
            newer if newer > VERSION => return Err(SaveFault::Newer(newer)),
            _ => return Err(SaveFault::Damaged),
        }
        let header = decode(&read_section(&mut file, MAX_HEADER_BYTES)?)?;
        if is_sound(&header) { Ok(Self { header, file }) } else { Err(SaveFault::Damaged) }
    }

    pub fn read_packed(&mut self) -> Result<Vec<u8>, SaveFault> {
        let packed = read_section(&mut self.file, MAX_PACKED_BYTES)?;
        if self.file.read(&mut [0]).map_err(fault)? == 0 { Ok(packed) } else { Err(SaveFault::Damaged) }
    }

    pub fn read_match(&mut self) -> Result<Match, SaveFault> {
        let packed = self.read_packed()?;
        let size = zstd::zstd_safe::get_frame_content_size(&packed).ok().flatten().ok_or(SaveFault::Damaged)?;
        if size > MAX_SNAPSHOT_BYTES as u64 {
            return Err(SaveFault::Oversized);
        }
        let snapshot = zstd::bulk::decompress(&packed, size as usize).map_err(|_| SaveFault::Damaged)?;
        // Restoring a match rebuilds its indexes, which trust the state that they are built from.
        let play: Match = std::panic::catch_unwind(|| decode(&snapshot)).unwrap_or(Err(SaveFault::Damaged))?;
        let (sim, summary) = (play.game().sim(), &self.header.summary);
        let is_as_listed = sim.tick() == summary.tick && sim.scenario().mode == summary.mode && !play.is_over();
        is_as_listed.then_some(play).ok_or(SaveFault::Damaged)
    }
}

/// Whether a lobby can be made of it, and its text shown.
fn is_sound(Header { summary, holders, .. }: &Header) -> bool {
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
        && holders.iter().map(|(seat, _)| seat).eq(&people)
        && names.into_iter().all(|name| clean_name(name).as_ref() == Ok(name))
}

fn read_section(file: &mut File, limit_bytes: usize) -> Result<Vec<u8>, SaveFault> {
    let (size, checksum) = (u32::from_le_bytes(read_array(file)?) as usize, u64::from_le_bytes(read_array(file)?));
    if size > limit_bytes {
        return Err(SaveFault::Oversized);
    }
    let mut section = vec![0; size];
    file.read_exact(&mut section).map_err(fault)?;
    (xxh3_64(&section) == checksum).then_some(section).ok_or(SaveFault::Damaged)
}

fn read_array<const N: usize>(file: &mut File) -> Result<[u8; N], SaveFault> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(fault)
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveFault> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MAX_NESTING);
    T::deserialize(&mut decoder).map_err(|_| SaveFault::Damaged)
}

fn fault(error: io::Error) -> SaveFault {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => SaveFault::Truncated,
        _ => SaveFault::Unreadable(error.to_string()),
    }
}
