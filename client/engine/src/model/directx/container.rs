//! The header of a `.x` file, and its compression.

use std::borrow::Cow;

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

use super::{Budget, Result, fail};

const MAGIC: &[u8] = b"xof ";
const HEADER_BYTES: usize = 16;
/// A model of a million triangles, as text.
const MAX_BODY_BYTES: usize = 256 << 20;

#[derive(Clone, Copy)]
pub enum Encoding {
    Text,
    Binary { has_doubles: bool },
}

pub fn open<'a>(bytes: &'a [u8], budget: &Budget) -> Result<(Encoding, Cow<'a, [u8]>)> {
    let Some((header, body)) = without_mark(bytes).split_first_chunk::<HEADER_BYTES>() else {
        return fail("it is cut short, within its header");
    };
    let binary = Encoding::Binary { has_doubles: &header[12..] == b"0064" };
    match &header[8..12].to_ascii_lowercase()[..] {
        _ if body.len() > MAX_BODY_BYTES => too_large(),
        b"txt " => Ok((Encoding::Text, body.into())),
        b"bin " => Ok((binary, body.into())),
        b"tzip" => Ok((Encoding::Text, unzip(body, budget)?.into())),
        b"bzip" => Ok((binary, unzip(body, budget)?.into())),
        other => fail(format!("its format is \"{}\", and not txt, bin, tzip or bzip", other.escape_ascii())),
    }
}

pub fn is_directx(bytes: &[u8]) -> bool {
    without_mark(bytes).get(..MAGIC.len()).is_some_and(|first| first.eq_ignore_ascii_case(MAGIC))
}

/// An editor may have put a byte order mark before a text file.
fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// MSZIP: the whole size, and then blocks of deflate, each of which can refer to those before it.
fn unzip(body: &[u8], budget: &Budget) -> Result<Vec<u8>> {
    let damaged = || fail("its compressed data is damaged or cut short");
    let Some((&whole, blocks)) = body.split_first_chunk() else { return damaged() };
    let size: usize = self::blocks(blocks).map(|(size, _)| size).sum();
    if size > MAX_BODY_BYTES {
        return too_large();
    }
    // The whole size counts the header too.
    if size + HEADER_BYTES < u32::from_le_bytes(whole) as usize {
        return damaged();
    }
    budget.spend::<u8>(size)?;
    let (mut plain, mut state) = (Vec::with_capacity(size), DecompressorOxide::new());
    for (size, packed) in self::blocks(blocks) {
        let (start, flags) = (plain.len(), TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF);
        plain.resize(start + size, 0);
        state.init();
        let (status, _, written) = decompress(&mut state, packed, &mut plain, start, flags);
        if status != TINFLStatus::Done || written != size {
            return damaged();
        }
    }
    Ok(plain)
}

/// Each one's size when unpacked, and its bytes, as far as they are whole.
fn blocks(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let &[size_low, size_high, packed_low, packed_high] = rest.split_off(..4)? else { return None };
        let packed = rest.split_off(..usize::from(u16::from_le_bytes([packed_low, packed_high])))?;
        Some((u16::from_le_bytes([size_low, size_high]).into(), packed.strip_prefix(b"CK")?))
    })
}

fn too_large<T>() -> Result<T> {
    fail(format!("it holds more than the limit of {MAX_BODY_BYTES} bytes"))
}
