//! The header of a `.x` file, and its compression.

use std::borrow::Cow;

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

use super::{Result, fail};

pub const MAGIC: &[u8] = b"xof ";
/// A model of a million triangles, as text.
const MAX_BODY_BYTES: usize = 256 << 20;

#[derive(Clone, Copy)]
pub enum Encoding {
    Text,
    Binary { has_doubles: bool },
}

pub fn open(bytes: &[u8]) -> Result<(Encoding, Cow<'_, [u8]>)> {
    let Some((header, body)) =
        without_mark(bytes).split_first_chunk::<16>().filter(|(header, _)| header.starts_with(MAGIC))
    else {
        return fail("it does not begin as a DirectX .x file does");
    };
    let binary = Encoding::Binary { has_doubles: &header[12..] == b"0064" };
    match &header[8..12] {
        _ if body.len() > MAX_BODY_BYTES => too_large(),
        b"txt " => Ok((Encoding::Text, body.into())),
        b"bin " => Ok((binary, body.into())),
        b"tzip" => Ok((Encoding::Text, unzip(body)?.into())),
        b"bzip" => Ok((binary, unzip(body)?.into())),
        other => fail(format!("its format is \"{}\", and not txt, bin, tzip or bzip", other.escape_ascii())),
    }
}

/// An editor may have put a byte order mark before a text file.
pub fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// MSZIP: the whole size, and then blocks of deflate, each of which can refer to those before it.
fn unzip(body: &[u8]) -> Result<Vec<u8>> {
    let (mut blocks, mut plain) = (body.get(4..).unwrap_or_default(), Vec::new());
    while !blocks.is_empty() {
        let Some((&[size_low, size_high, packed_low, packed_high], rest)) = blocks.split_first_chunk() else { break };
        let Some(([b'C', b'K', packed @ ..], rest)) =
            rest.split_at_checked(u16::from_le_bytes([packed_low, packed_high]).into())
        else {
            break;
        };
        let (start, size) = (plain.len(), usize::from(u16::from_le_bytes([size_low, size_high])));
        if start + size > MAX_BODY_BYTES {
            return too_large();
        }
        plain.resize(start + size, 0);
        let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        let (status, _, written) = decompress(&mut DecompressorOxide::new(), packed, &mut plain, start, flags);
        if status != TINFLStatus::Done || written != size {
            break;
        }
        blocks = rest;
    }
    if blocks.is_empty() { Ok(plain) } else { fail("its compressed data is damaged or cut short") }
}

fn too_large<T>() -> Result<T> {
    fail(format!("it holds more than the limit of {MAX_BODY_BYTES} bytes"))
}
