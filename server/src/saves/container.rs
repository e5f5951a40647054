//! What saves and journals are made of: a mark, the format's version, and sections.
//! A section is its length, its checksum and its bytes. Numbers are little-endian.

use std::io::{self, Read};

use independencia_protocol::{SaveFault, clean_chat, framing};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::play::Match;

/// Raise it with each field that is added, so that an earlier release refuses the file and does not drop the field.
/// Every version from 1 is read.
pub const VERSION: u32 = 1;
/// Room for 100,000 units, with the frames that are held for spectators.
pub const MAX_PACKED_BYTES: usize = 128 << 20;
/// The same before packing. It bounds the memory that a small file can ask for.
const MAX_SNAPSHOT_BYTES: usize = 512 << 20;
/// Far deeper than a match's state, and too shallow to overflow a thread's stack.
const MAX_NESTING: usize = 128;
/// Of what is said to be wrong, which may quote the file.
const MAX_CAUSE_CHARS: usize = 200;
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
    match version {
        0 => Err(SaveFault::Older(version)),
        _ if version > VERSION => Err(SaveFault::Newer(version)),
        _ => decode(&read_section(file, limit_bytes)?),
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
    let mut play: Match = decode(&unpack(packed)?)?;
    play.drop_outdated_frames();
    play.check().map_err(|cause| unsound(&cause.to_string()))?;
    Ok(play)
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("MessagePack can hold all that is stored")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveFault> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MAX_NESTING);
    T::deserialize(&mut decoder).map_err(undecodable)
}

/// Takes one value off the front.
pub fn decode_next<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, SaveFault> {
    let mut decoder = rmp_serde::Deserializer::new(bytes);
    decoder.set_max_depth(MAX_NESTING);
    T::deserialize(&mut decoder).map_err(undecodable)
}

fn undecodable(error: rmp_serde::decode::Error) -> SaveFault {
    match error {
        // What a type says of its own contents.
        rmp_serde::decode::Error::Syntax(cause) => unsound(&cause),
        _ => SaveFault::Damaged,
    }
}

fn unsound(cause: &str) -> SaveFault {
    let beginning: String = cause.chars().take(MAX_CAUSE_CHARS).collect();
    clean_chat(&beginning).map_or(SaveFault::Damaged, SaveFault::Unsound)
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
