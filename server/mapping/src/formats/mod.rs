//! The heightmap formats.

pub mod geotiff;
pub mod picture;
pub mod raw;
pub mod text;

use anyhow::{Result, ensure};

/// More than deflate or LZW can shrink anything by.
const MAX_COMPRESSION: usize = 4096;
/// Eight bytes for each of the most samples.
const MAX_UNPACKED_BYTES: usize = 8 * crate::heightmap::MAX_SAMPLES;

/// A small file must not get to claim a great deal of memory.
fn check_claim(unpacked_bytes: usize, file_bytes: usize) -> Result<()> {
    ensure!(unpacked_bytes <= MAX_UNPACKED_BYTES, "it unpacks to more than the limit of {MAX_UNPACKED_BYTES} bytes");
    ensure!(unpacked_bytes / MAX_COMPRESSION <= file_bytes, "it is too short to hold the picture that it describes");
    // A decoder may hold as much again.
    crate::heightmap::check_memory(unpacked_bytes * 2)
}
