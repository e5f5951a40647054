//! Small picture files, for the reader's tests and as the fuzzer's seeds. Each is red at its top left.

/// `format` is the header's words from its flags to its alpha mask.
fn dds([width, height]: [u32; 2], format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let header = [&[124, 0x1007, height, width][..], &[0; 14], &[32], &format, &[0; 5]].concat();
    [&b"DDS "[..], &Vec::from_iter(header.into_iter().flat_map(u32::to_le_bytes)), data].concat()
}

/// Two texels side by side, of which the second is clear: as TGA, DXT1, and DDS of 32 and of 16 bits.
pub fn with_a_hole() -> [Vec<u8>; 4] {
    [
        vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 32, 0x28, 0, 0, 255, 255, 0, 0, 0, 0],
        dds([2, 1], [4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &[0, 0xf8, 0xff, 0xff, 0b1100, 0, 0, 0]),
        dds([2, 1], [0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &[0, 0, 255, 255, 0, 0, 0, 0]),
        dds([2, 1], [0x41, 0, 16, 0x7c00, 0x3e0, 0x1f, 0x8000], &[0, 0xfc, 0, 0]),
    ]
}
