//! What saves and journals are made of: a mark, the format's version, and sections.
//! A section is its length, its checksum and its bytes. Numbers are little-endian.

use std::cmp::Ordering;
use std::io::{self, Read};

use independencia_protocol::{SaveFault, framing};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::play::Match;

/// Raise it when an earlier release could no longer read what this one writes, and keep reading the golden files.
const VERSION: u32 = 1;
/// Room for 100,000 units, with the frames that are held for spectators.
pub const MAX_PACKED_BYTES: usize = 128 << 20;
/// The same before packing. It bounds the memory that a small file can ask for.
const MAX_SNAPSHOT_BYTES: usize = 512 << 20;
/// Far deeper than a match's state, and too shallow to overflow a thread's stack.
const MAX_NESTING: usize = 128;
/// The fastest level; repeated field names pack well at any.
const PACKING_LEVEL: i32 = 1;

pub fn assemble(mark: &[u8; 8], header: &impl Serialize, packed: &[u8]) -> Vec<u8> {
    [&mark[..], &VERSION.to_le_bytes(), &section(&encode(header)), &section(packed)].concat()
}

pub fn section(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes()[..], &xxh3_64(bytes).to_le_bytes(), bytes].concat()
}

pub fn read_header<T: DeserializeOwned>(
    file: &mut impl Read,
    mark: &[u8; 8],
    limit_bytes: usize,
) -> Result<T, SaveFault> {
    if read_array(file)? != *mark {
        return Err(SaveFault::Damaged);
    }
    let version = u32::from_le_bytes(read_array(file)?);
    match version.cmp(&VERSION) {
        Ordering::Equal => decode(&read_section(file, limit_bytes)?),
        Ordering::Greater => Err(SaveFault::Newer(version)),
        Ordering::Less => Err(SaveFault::Older(version)),
    }
}

pub fn read_section(file: &mut impl Read, limit_bytes: usize) -> Result<Vec<u8>, SaveFault> {
    let (size, checksum) = (u32::from_le_bytes(read_array(file)?) as usize, u64::from_le_bytes(read_array(file)?));
    if size > limit_bytes {
        return Err(SaveFault::Oversized);
    }
    let mut section = Vec::new();
    if file.take(size as u64).read_to_end(&mut section).map_err(fault)? < size {
        return Err(SaveFault::Truncated);
    }
    (xxh3_64(&section) == checksum).then_some(section).ok_or(SaveFault::Damaged)
}

pub fn pack(snapshot: &[u8]) -> io::Result<Vec<u8>> {
    let packed = zstd::bulk::compress(snapshot, PACKING_LEVEL)?;
    let fits = snapshot.len() <= MAX_SNAPSHOT_BYTES && packed.len() <= MAX_PACKED_BYTES;
    fits.then_some(packed).ok_or_else(|| io::Error::other(SaveFault::Oversized))
}

pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, SaveFault> {
    let size = zstd::zstd_safe::get_frame_content_size(packed).ok().flatten().ok_or(SaveFault::Damaged)?;
    if size > MAX_SNAPSHOT_BYTES as u64 {
        return Err(SaveFault::Oversized);
    }
    framing::unpack(packed, size as usize).map_err(|_| SaveFault::Damaged)
}

pub fn restore(packed: &[u8]) -> Result<Match, SaveFault> {
    Some(decode(&unpack(packed)?)?).filter(Match::is_sound).ok_or(SaveFault::Damaged)
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("MessagePack can hold all that is stored")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveFault> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MAX_NESTING);
    T::deserialize(&mut decoder).map_err(|_| SaveFault::Damaged)
}

/// Takes one value off the front.
pub fn decode_next<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, SaveFault> {
    let mut decoder = rmp_serde::Deserializer::new(bytes);
    decoder.set_max_depth(MAX_NESTING);
    T::deserialize(&mut decoder).map_err(|_| SaveFault::Damaged)
}

pub fn fault(error: io::Error) -> SaveFault {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => SaveFault::Truncated,
        _ => SaveFault::Unreadable(error.to_string()),
    }
}

fn read_array<const N: usize>(file: &mut impl Read) -> Result<[u8; N], SaveFault> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes).map_err(fault)
}
