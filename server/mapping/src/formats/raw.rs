//! Files of 16-bit samples with no header.

use anyhow::{Result, ensure};

use crate::Heightmap;

const SRTM_VOID: i16 = i16::MIN;

/// Unsigned and little-endian, as terrain tools write it. It is square unless a width is given.
pub fn read_r16(bytes: &[u8], width: Option<usize>) -> Result<Heightmap> {
    read(bytes, width, |pair| u16::from_le_bytes(pair).into())
}

/// Metres, signed and big-endian.
pub fn read_srtm(bytes: &[u8], width: Option<usize>) -> Result<Heightmap> {
    read(bytes, width, |pair| match i16::from_be_bytes(pair) {
        SRTM_VOID => f64::NAN,
        metres => metres.into(),
    })
}

fn read(bytes: &[u8], width: Option<usize>, value: impl Fn([u8; 2]) -> f64) -> Result<Heightmap> {
    let (pairs, rest) = bytes.as_chunks();
    let side = pairs.len().isqrt();
    ensure!(
        width.is_some() || (rest.is_empty() && side * side == pairs.len()),
        "its {} bytes are not a square of 16-bit samples: it is cut short, or its width must be given",
        bytes.len()
    );
    let width = width.unwrap_or(side).max(1);
    ensure!(
        rest.is_empty() && pairs.len().is_multiple_of(width),
        "its {} bytes are not whole rows of {width} 16-bit samples",
        bytes.len()
    );
    Heightmap::new(width, pairs.len() / width, pairs.iter().copied().map(value))
}
