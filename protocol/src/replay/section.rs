//! The sections of a replay: a head of fixed size, and then its bytes. Numbers are little-endian.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use bytes::{Buf, BufMut};
use independencia_world::Tick;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{MAX_REPLAY_BYTES, ReplayFault, VERSION, damaged};
use crate::framing;
use crate::limits::{MAX_SCENARIO_BYTES, MAX_SERVER_FRAME_BYTES};

const MARK: &[u8; 8] = b"INDEPLAY";
const HEAD_BYTES: usize = 25;
/// The end is never packed and always this long, so a list finds it without walking the file.
pub(super) const END_BYTES: usize = 16;
/// Most of the gain of the higher levels, at a cost that a tick can bear.
const PACKING_LEVEL: i32 = 3;

/// In the order of the file. `Views`, `Notes` and `Orders` come once for each chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Title,
    /// Whom the server may give the replay to. Like `Start` and `Orders` it is only bytes to this format.
    Custody,
    Scenario,
    /// The simulation as it was at the first tick.
    Start,
    Views,
    Notes,
    /// With the hashes that they led to.
    Orders,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    pub part: Part,
    pub first: Tick,
    pub last: Tick,
    /// Of the head in its file.
    pub offset: u64,
    size_bytes: u32,
    checksum: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    pub part: Part,
    pub first: Tick,
    pub last: Tick,
    pub packed: bytes::Bytes,
}

/// Walks the sections of a file, and checks that each follows from the one before.
pub struct Sections {
    file: File,
    size_bytes: u64,
    previous: Option<Head>,
}

impl Part {
    const ALL: [Part; 8] =
        [Part::Title, Part::Custody, Part::Scenario, Part::Start, Part::Views, Part::Notes, Part::Orders, Part::End];

    /// Packed or not. It bounds the memory that a small file can ask for.
    fn max_bytes(self) -> usize {
        match self {
            // Eight seats with the longest names take a tenth of it.
            Part::Title | Part::Custody => 32 << 10,
            Part::Scenario => MAX_SCENARIO_BYTES,
            // The state of 100,000 units on the largest map.
            Part::Start => 256 << 20,
            Part::Views | Part::Orders => MAX_SERVER_FRAME_BYTES,
            // Eight players who change the largest selection at every chance.
            Part::Notes => 2 << 20,
            Part::End => END_BYTES,
        }
    }
}

impl Head {
    fn parse(bytes: [u8; HEAD_BYTES], offset: u64) -> Option<Self> {
        let mut rest = &bytes[..];
        let part = *Part::ALL.get(usize::from(rest.get_u8()))?;
        let (first, last, size_bytes) = (rest.get_u32_le(), rest.get_u32_le(), rest.get_u32_le());
        let head = Self { part, first, last, offset, size_bytes, checksum: rest.get_u64_le() };
        (rest.get_u32_le() == xxh3_64(&bytes[..HEAD_BYTES - 4]) as u32 && first <= last).then_some(head)
    }

    fn end(&self) -> u64 {
        self.offset + HEAD_BYTES as u64 + u64::from(self.size_bytes)
    }

    fn follows(&self, previous: Option<Head>) -> bool {
        let Some(previous) = previous else { return self.part == Part::Title && self.first == self.last };
        match (previous.part, self.part) {
            (Part::Start | Part::Orders, Part::Views) => self.first == previous.last,
            (Part::Orders, Part::End) => (self.first, self.last) == (previous.last, previous.last),
            (before, part) => {
                part as u8 == before as u8 + 1 && (self.first, self.last) == (previous.first, previous.last)
            }
        }
    }
}

impl Section {
    pub fn pack(part: Part, first: Tick, last: Tick, bytes: &[u8]) -> Self {
        let packed = zstd::bulk::compress(bytes, PACKING_LEVEL).expect("compressing in memory does not fail");
        Self { part, first, last, packed: packed.into() }
    }

    pub fn unpack(&self) -> Result<Vec<u8>, ReplayFault> {
        let size = zstd::zstd_safe::get_frame_content_size(&self.packed).ok().flatten();
        let size = size.ok_or_else(|| self.damaged("does not state its size"))?;
        if size > self.part.max_bytes() as u64 {
            return Err(ReplayFault::Oversized);
        }
        framing::unpack(&self.packed, size as usize).map_err(|_| self.damaged("cannot be unpacked"))
    }

    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, ReplayFault> {
        framing::decode(&self.unpack()?).map_err(|_| self.damaged("cannot be decoded"))
    }

    pub(super) fn damaged(&self, how: &str) -> ReplayFault {
        damaged(format!("the {:?} section at tick {} {how}", self.part, self.first))
    }

    pub fn append_to(&self, file: &mut Vec<u8>) {
        if self.part == Part::Title {
            file.put_slice(MARK);
            file.put_u32_le(VERSION);
        }
        let start = file.len();
        file.put_u8(self.part as u8);
        [self.first, self.last, self.packed.len() as u32].into_iter().for_each(|number| file.put_u32_le(number));
        file.put_u64_le(xxh3_64(&self.packed));
        file.put_u32_le(xxh3_64(&file[start..]) as u32);
        file.put_slice(&self.packed);
    }
}

impl Sections {
    const FIRST_OFFSET: u64 = MARK.len() as u64 + 4;

    pub fn open(path: &Path) -> Result<Self, ReplayFault> {
        // Opening a pipe would wait for ever.
        if !std::fs::metadata(path)?.is_file() {
            return Err(ReplayFault::NotAReplay);
        }
        let mut file = File::open(path)?;
        let (size_bytes, mut start) = (file.metadata()?.len(), Vec::new());
        (&mut file).take(Self::FIRST_OFFSET).read_to_end(&mut start)?;
        if start.is_empty() || !start.iter().zip(MARK).all(|(byte, wanted)| byte == wanted) {
            return Err(ReplayFault::NotAReplay);
        }
        match start.get(MARK.len()..).and_then(|mut rest| rest.try_get_u32_le().ok()).ok_or(ReplayFault::Empty)? {
            VERSION if size_bytes > MAX_REPLAY_BYTES => Err(ReplayFault::Oversized),
            VERSION => Ok(Self { file, size_bytes, previous: None }),
            newer if newer > VERSION => Err(ReplayFault::Newer(newer)),
            _ => Err(damaged("it has no format version")),
        }
    }

    pub fn size_bytes(&self) -> u64 {
        self.size_bytes
    }

    /// `None` at the end of the file, or where it is cut.
    pub fn next_head(&mut self) -> Result<Option<Head>, ReplayFault> {
        let offset = self.previous.map_or(Self::FIRST_OFFSET, |previous| previous.end());
        if offset < self.size_bytes && self.previous.is_some_and(|previous| previous.part == Part::End) {
            return Err(damaged(format!("it goes on after its end, at byte {offset}")));
        }
        if offset + HEAD_BYTES as u64 > self.size_bytes {
            return Ok(None);
        }
        let head = self.head_at(offset)?.filter(|head| head.follows(self.previous));
        let head = head.ok_or_else(|| damaged(format!("no section that belongs there begins at byte {offset}")))?;
        if head.size_bytes as usize > head.part.max_bytes() {
            return Err(ReplayFault::Oversized);
        }
        if head.end() > self.size_bytes {
            return Ok(None);
        }
        self.previous = Some(head);
        Ok(Some(head))
    }

    /// For the sections that come before the first view.
    pub(super) fn next_of_opening(&mut self) -> Result<Section, ReplayFault> {
        let head = self.next_head()?.ok_or(ReplayFault::Empty)?;
        self.read(&head)
    }

    /// The head of the end, if the file has one.
    pub(super) fn last_head(&mut self) -> Result<Option<Head>, ReplayFault> {
        let Some(offset) = self.size_bytes.checked_sub((HEAD_BYTES + END_BYTES) as u64) else { return Ok(None) };
        Ok(self.head_at(offset)?.filter(|head| head.part == Part::End && head.end() == self.size_bytes))
    }

    pub fn read(&mut self, head: &Head) -> Result<Section, ReplayFault> {
        let Head { part, first, last, offset, size_bytes, checksum } = *head;
        let mut packed = vec![0; size_bytes as usize];
        self.file.seek(SeekFrom::Start(offset + HEAD_BYTES as u64))?;
        self.file.read_exact(&mut packed)?;
        let section = Section { part, first, last, packed: packed.into() };
        if xxh3_64(&section.packed) != checksum {
            return Err(section.damaged(&format!("and byte {offset} fails its checksum")));
        }
        Ok(section)
    }

    fn head_at(&mut self, offset: u64) -> Result<Option<Head>, ReplayFault> {
        let mut bytes = [0; HEAD_BYTES];
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(&mut bytes)?;
        Ok(Head::parse(bytes, offset))
    }
}
