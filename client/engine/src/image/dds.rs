//! DirectDraw surfaces, of which the largest mipmap is read. The `image` crate drops the holes in DXT1, which leaves
//! and fences depend on, and reads no uncompressed ones.

use glam::UVec2;

pub const MAGIC: &[u8] = b"DDS ";
const HEADER_BYTES: usize = 128;
/// With the part that Direct3D 10 added.
const LONG_HEADER_BYTES: usize = 148;
const HAS_ALPHA: u32 = 0x1;
const HAS_CODE: u32 = 0x4;
const IS_GREY: u32 = 0x2_0000;
const CUT_SHORT: &str = "it is cut short";

type Result<T> = std::result::Result<T, &'static str>;

fn word(bytes: &[u8], at: usize) -> Result<u32> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map(|&word| u32::from_le_bytes(word)).ok_or(CUT_SHORT)
}

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    Ok(UVec2::new(word(bytes, 16)?, word(bytes, 12)?))
}

pub fn texels(bytes: &[u8], size: UVec2) -> Result<Vec<[u8; 4]>> {
    let (data, flags) = (bytes.get(HEADER_BYTES..).ok_or(CUT_SHORT)?, word(bytes, 80)?);
    if flags & HAS_CODE == 0 {
        let [red, green, blue, alpha] = [92, 96, 100, 104].map(|at| word(bytes, at).unwrap_or(0));
        let (green, blue) = if flags & IS_GREY == 0 { (green, blue) } else { (red, red) };
        return masked(data, size, word(bytes, 88)?, [red, green, blue, alpha * (flags & HAS_ALPHA)]);
    }
    let later = bytes.get(LONG_HEADER_BYTES..).unwrap_or_default();
    match (&bytes[84..88], word(bytes, HEADER_BYTES)?) {
        (b"DXT1", _) => blocks(data, size, 8, bcdec_rs::bc1),
        (b"DXT2" | b"DXT3", _) => blocks(data, size, 16, bcdec_rs::bc2),
        (b"DXT4" | b"DXT5", _) => blocks(data, size, 16, bcdec_rs::bc3),
        (b"DX10", 27..=29) => masked(later, size, 32, [0xff, 0xff00, 0xff_0000, 0xff00_0000]),
        (b"DX10", 70..=72) => blocks(later, size, 8, bcdec_rs::bc1),
        (b"DX10", 73..=75) => blocks(later, size, 16, bcdec_rs::bc2),
        (b"DX10", 76..=78) => blocks(later, size, 16, bcdec_rs::bc3),
        (b"DX10", 87 | 90 | 91) => masked(later, size, 32, [0xff_0000, 0xff00, 0xff, 0xff00_0000]),
        (b"DX10", 97..=99) => blocks(later, size, 16, bcdec_rs::bc7),
        _ => Err("its DDS encoding is not BC1, BC2, BC3, BC7 or plain colour"),
    }
}

/// Each mask picks a channel's bits. A channel without any is full.
fn masked(data: &[u8], size: UVec2, bits: u32, masks: [u32; 4]) -> Result<Vec<[u8; 4]>> {
    if !matches!(bits, 8 | 16 | 24 | 32) {
        return Err("its texels are not of 8, 16, 24 or 32 bits");
    }
    let texel_bytes = bits as usize / 8;
    let data = data.get(..size.element_product() as usize * texel_bytes).ok_or(CUT_SHORT)?;
    let texels = data.chunks_exact(texel_bytes).map(|texel| {
        let value = texel.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte));
        masks.map(u64::from).map(|mask| ((value & mask) * 255).checked_div(mask).unwrap_or(255) as u8)
    });
    Ok(texels.collect())
}

/// Squares of four texels a side, which may reach over the picture's edges.
fn blocks(data: &[u8], size: UVec2, bytes: usize, unpack: fn(&[u8], &mut [u8], usize)) -> Result<Vec<[u8; 4]>> {
    let [width, height] = size.to_array().map(|side| side as usize);
    let (across, down) = (width.div_ceil(4), height.div_ceil(4));
    let data = data.get(..across * down * bytes).ok_or(CUT_SHORT)?;
    let (mut texels, mut strip) = (Vec::with_capacity(width * down * 4), vec![[0; 4]; across * 16]);
    for row in data.chunks_exact(across * bytes) {
        for (column, block) in row.chunks_exact(bytes).enumerate() {
            unpack(block, strip[column * 4..].as_flattened_mut(), across * 16);
        }
        texels.extend(strip.chunks_exact(across * 4).flat_map(|line| &line[..width]));
    }
    texels.truncate(width * height);
    Ok(texels)
}
