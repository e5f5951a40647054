//! Small picture files, for the reader's tests and as the fuzzer's seeds. Each is red at its top left.

/// `format` is the header's words from its flags to its alpha mask.
fn dds([width, height]: [u32; 2], format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let header = [&[124, 0x1007, height, width][..], &[0; 14], &[32], &format, &[0; 5]].concat();
    [&b"DDS "[..], &bytes_of(&header), data].concat()
}

fn coded(code: &[u8; 4], data: &[u8]) -> Vec<u8> {
    dds([2, 1], [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0], data)
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Two texels side by side, of which the second is clear: as TGA, BMP, WebP, BC2 and BC3 under both of their headers,
/// BC1, and DDS of 32 and of 16 bits.
pub fn with_a_hole() -> [Vec<u8>; 10] {
    let bc2 = [0x0f, 0, 0, 0, 0, 0, 0, 0, 0, 0xf8, 0, 0, 0b0100, 0, 0, 0];
    let bc3 = [255, 0, 0b1000, 0, 0, 0, 0, 0, 0, 0xf8, 0, 0, 0b0100, 0, 0, 0];
    let later = |format: u32, block: &[u8]| coded(b"DX10", &[&bytes_of(&[format, 3, 0, 1, 0]), block].concat());
    let bmp = [130, 0, 122, 108, 2, 1, 0x20_0001, 3, 8, 0, 0, 0, 0, 0xff_0000, 0xff00, 0xff, 0xff00_0000];
    [
        vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 0x28, 0, 0, 255, 255, 0, 0, 0, 0],
        [&b"BM"[..], &bytes_of(&bmp), &[0; 52], &[0, 0, 255, 255, 0, 0, 0, 0]].concat(),
        [&b"RIFF\x18\0\0\0WEBPVP8L\x0c\0\0\0"[..], &[47, 1, 0, 0, 16, 40, 192, 252, 199, 252, 199, 0]].concat(),
        coded(b"DXT3", &bc2),
        coded(b"DXT5", &bc3),
        later(74, &bc2),
        later(77, &bc3),
        coded(b"DXT1", &[0, 0xf8, 0xff, 0xff, 0b1100, 0, 0, 0]),
        dds([2, 1], [0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &[0, 0, 255, 255, 0, 0, 0, 0]),
        dds([2, 1], [0x41, 0, 16, 0x7c00, 0x3e0, 0x1f, 0x8000], &[0, 0xfc, 0, 0]),
    ]
}
