//! Small changes to a valid input. Most go to its numbers, since a changed name is refused before anything is reached.

use std::ops::Range;

use fastrand::Rng;

const EDGES: [i64; 16] = [
    0,
    1,
    -1,
    2,
    4,
    63,
    64,
    255,
    1024,
    65_535,
    1 << 20,
    (1 << 30) - 1,
    (1 << 31) - 1,
    -(1 << 31),
    (1 << 32) - 1,
    i64::MAX,
];
const ODD_NUMBERS: [&str; 7] = ["nan", "inf", "-inf", "1e308", "1e-9", "-0.0", "0.5"];

#[derive(Clone, Copy)]
pub enum Encoding {
    Postcard,
    MessagePack,
    Text,
    /// Any two bytes may begin a number of 32 bits, with the least first.
    Words,
}

pub struct Seed {
    pub bytes: Vec<u8>,
    encoding: Encoding,
    numbers: Vec<Range<usize>>,
}

impl Seed {
    pub fn new(encoding: Encoding, bytes: impl AsRef<[u8]>) -> Self {
        let (bytes, mut numbers, mut at) = (bytes.as_ref().to_vec(), Vec::new(), 0);
        while at < bytes.len() {
            let (length, is_number) = encoding.token(&bytes[at..]);
            numbers.extend(is_number.then_some(at..bytes.len().min(at + length)));
            at += if matches!(encoding, Encoding::Words) { 2 } else { length };
        }
        Self { bytes, encoding, numbers }
    }

    /// It differs from the seed.
    pub fn mutate(&self, random: &mut Rng) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        while bytes == self.bytes {
            let count = if self.numbers.is_empty() { 0 } else { random.usize(..4) };
            let mut places: Vec<_> = (0..count).map(|_| random.usize(..self.numbers.len())).collect();
            places.sort_unstable();
            places.dedup();
            for place in places.into_iter().rev() {
                bytes.splice(self.numbers[place].clone(), self.encoding.number(random));
            }
            if count == 0 {
                (0..random.usize(1..4)).for_each(|_| scramble(&mut bytes, random));
            }
        }
        bytes
    }
}

/// One change that knows nothing of the format.
pub fn scramble(bytes: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..=bytes.len());
    let span = start..bytes.len().min(start + random.usize(1..24));
    match (random.u8(..8), bytes.get_mut(start)) {
        (0..=1, Some(byte)) => *byte ^= 1 << random.u8(..8),
        (2..=3, Some(byte)) => *byte = random.u8(..),
        (4, _) => drop(bytes.drain(span)),
        (5, _) => {
            let (copy, to) = (bytes[span].to_vec(), random.usize(..=bytes.len()));
            bytes.splice(to..to, copy);
        }
        (6, _) => bytes.truncate(start),
        _ => bytes.insert(start, random.u8(..)),
    }
}

impl Encoding {
    /// The length of what the bytes begin with, and whether it is a number.
    fn token(self, bytes: &[u8]) -> (usize, bool) {
        let length_in =
            |width: usize| 1 + width + bytes[1..=width].iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
        match (self, bytes[0]) {
            (Self::Postcard, _) => (1 + bytes.iter().take_while(|&&byte| byte >= 0x80).count(), true),
            (Self::Text, b'0'..=b'9') => {
                (bytes.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count(), true)
            }
            (Self::Text, _) => (1, false),
            (Self::Words, _) => (4, bytes.len() >= 4),
            // Nil is among the numbers, so that what is optional comes and goes.
            (_, 0..=0x7f | 0xc0 | 0xe0..) => (1, true),
            (_, marker @ 0xcc..=0xd3) => (1 + (1 << (marker & 3)), true),
            (_, marker @ 0xa0..=0xbf) => (1 + usize::from(marker & 0x1f), false),
            (_, 0xc4 | 0xd9) => (length_in(1), false),
            (_, 0xc5 | 0xda) => (length_in(2), false),
            (_, 0xc6 | 0xdb) => (length_in(4), false),
            (_, 0xdc | 0xde) => (3, false),
            _ => (1, false),
        }
    }

    fn number(self, random: &mut Rng) -> Vec<u8> {
        let bits = random.u32(1..32);
        let number = if random.bool() { EDGES[random.usize(..EDGES.len())] } else { random.i64(..) >> (63 - bits) };
        let number = if random.u8(..4) == 0 { number } else { number.saturating_abs() };
        match self {
            Self::Postcard => independencia_protocol::framing::encode(&number.unsigned_abs()).into(),
            Self::MessagePack => independencia_server::saves::container::encode(&number),
            Self::Words => (number as u32).to_le_bytes().into(),
            Self::Text if random.u8(..6) == 0 => ODD_NUMBERS[random.usize(..ODD_NUMBERS.len())].into(),
            Self::Text => number.to_string().into(),
        }
    }
}
