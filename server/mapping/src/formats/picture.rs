//! PNG, where brighter is higher and fully transparent is no data.

use std::io::Cursor;

use anyhow::{Context, Result};

use super::check_claim;
use crate::heightmap::{Heightmap, check_memory, check_size};

pub const MAGIC: &[u8] = b"\x89PNG";

pub fn read(bytes: &[u8]) -> Result<Heightmap> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::EXPAND);
    let header = decoder.read_header_info()?;
    let (width, height) = (header.width as usize, header.height as usize);
    check_size(width, height)?;
    check_claim(header.raw_bytes(), bytes.len())?;
    let mut reader = decoder.read_info()?;
    // A palette or a small depth makes it larger than it is stored.
    let unpacked_bytes = reader.output_buffer_size().context("the picture is too large")?;
    check_memory(unpacked_bytes)?;
    let mut pixels = vec![0; unpacked_bytes];
    let frame = reader.next_frame(&mut pixels)?;
    let (channels, channel_bytes) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
    let values = pixels[..frame.buffer_size()].chunks(channels * channel_bytes).map(|pixel| {
        let channel = |index: usize| {
            pixel[index * channel_bytes..][..channel_bytes].iter().fold(0.0, |sum, &byte| sum * 256.0 + f64::from(byte))
        };
        match channels {
            2 | 4 if channel(channels - 1) == 0.0 => f64::NAN,
            1 | 2 => channel(0),
            _ => (299.0 * channel(0) + 587.0 * channel(1) + 114.0 * channel(2)) / 1000.0,
        }
    });
    Heightmap::new(width, height, values)
}
