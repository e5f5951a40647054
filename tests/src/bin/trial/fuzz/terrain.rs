//! Heightmaps, and Moving AI maps and scenarios. Now and then one that is accepted is made a map.

use std::io::Cursor;

use anyhow::Result;
use fastrand::Rng;
use independencia_mapping::{Shaping, Source};
use independencia_nav::movingai;
use independencia_world::Rules;
use tiff::encoder::{Compression, TiffEncoder, colortype};
use tiff::tags::Tag;

use super::mutation::{Encoding, Seed};
use super::{Target, pick};

/// Making a map takes a thousand times as long as reading one of these files.
const READS_PER_MAP: u32 = 1000;
const GRIDS: [&str; 4] = [
    "ncols 3\nnrows 2\nxllcorner 0.5\nyllcorner 4\ncellsize 30\nNODATA_value -1\n10 20.5 -1\n30 40 50\n",
    "1 2 3\n4 5.5 6\n7 8 9\n",
    "\u{feff}1,5;2;\r\n;4;\r\n\"5\";6;\r\n",
    "# heights\n1,2\n,4\n",
];
const MAZE: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.TG.\nSW..\n";
const SCENARIO: &str = "version 1\n0\ta b.map\t4\t3\t0\t0\t3\t2\t3.83\n1\ta.map\t4\t3\t3\t0\t0\t2\t4\n";

/// `file` makes an input, and gives its extension and the width that its user gives.
fn importing(mut file: impl FnMut(&mut Rng) -> (Vec<u8>, &'static str, Option<usize>) + 'static) -> Target {
    let rules = Rules::from_toml(independencia_assets::RULES).expect("the built-in rules are valid");
    Box::new(move |random| {
        let (bytes, extension, width) = file(random);
        let Ok(source) = Source::read(&bytes, extension, width) else { return false };
        if random.u32(..READS_PER_MAP) == 0 {
            drop(source.to_map("m", &Shaping::default(), &rules));
        }
        true
    })
}

fn importing_any(seeds: Vec<Seed>) -> Target {
    importing(move |random| (pick(&seeds, random).mutate(random), "", None))
}

/// Each file is made anew from a header and rows that have been changed, so that its checksums hold.
pub fn png() -> Target {
    let seed = |header: [u8; 5], row_bytes: u8| {
        let rows = Vec::from_iter((0..3).flat_map(|filter| [filter].into_iter().chain(1..=row_bytes)));
        [[&[0, 0, 0, 4, 0, 0, 0, 3][..], &header].concat(), rows].map(|bytes| Seed::new(Encoding::Words, bytes))
    };
    let seeds =
        [seed([8, 0, 0, 0, 0], 4), seed([16, 0, 0, 0, 0], 8), seed([8, 6, 0, 0, 0], 16), seed([2, 3, 0, 0, 0], 1)];
    importing(move |random| {
        let (changed, parts) = (random.usize(..3), pick(&seeds, random));
        let [header, rows] =
            [0, 1].map(|part| if part == changed { parts[part].mutate(random) } else { parts[part].bytes.clone() });
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&rows, 0);
        let mut bytes = b"\x89PNG\r\n\x1a\n".to_vec();
        for (kind, data) in [(b"IHDR", &header[..]), (b"PLTE", &[9; 12]), (b"IDAT", &packed), (b"IEND", &[])] {
            let chunk = [kind, data].concat();
            bytes.extend(
                [&(data.len() as u32).to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat(),
            );
        }
        (if changed == 2 { Seed::new(Encoding::Words, bytes).mutate(random) } else { bytes }, "png", None)
    })
}

pub fn tiff() -> Result<Target> {
    let mut seeds = Vec::new();
    for compression in [Compression::Uncompressed, Compression::Lzw, Compression::Deflate(Default::default())] {
        let mut files = [(); 2].map(|()| Cursor::new(Vec::new()));
        let mut encoder = TiffEncoder::new(&mut files[0])?.with_compression(compression);
        let mut image = encoder.new_image::<colortype::GrayI16>(3, 2)?;
        image.encoder().write_tag(Tag::GdalNodata, "-1")?;
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &[30.0, -30.0, 0.0][..])?;
        image.write_data(&[1, 2, -1, 4, 5, 6])?;
        let mut encoder = TiffEncoder::new_big(&mut files[1])?.with_compression(compression);
        let mut image = encoder.new_image::<colortype::RGB32Float>(2, 2)?;
        image.encoder().write_tag(Tag::Orientation, 6u16)?;
        image.write_data(&[0.5; 12])?;
        seeds.extend(files.map(|file| Seed::new(Encoding::Words, file.into_inner())));
    }
    Ok(importing_any(seeds))
}

pub fn raw() -> Target {
    let seed = Seed::new(Encoding::Words, [[0x80, 0, 1, 2]; 8].as_flattened());
    importing(move |random| {
        let width = *pick(&[None, None, Some(0), Some(2), Some(5), Some(usize::MAX)], random);
        (seed.mutate(random), *pick(&["r16", "hgt"], random), width)
    })
}

pub fn grids() -> Target {
    importing_any(GRIDS.map(|text| Seed::new(Encoding::Text, text)).into())
}

pub fn moving_ai() -> Target {
    let [maze, scenario] = [MAZE, SCENARIO].map(|text| Seed::new(Encoding::Text, text));
    let (grid, mut maps) = (movingai::parse_map(MAZE).expect("the seed is valid"), importing_any(vec![maze]));
    Box::new(move |random| match random.bool() {
        true => maps(random),
        false => movingai::parse_scenario(&String::from_utf8_lossy(&scenario.mutate(random)), &grid).is_ok(),
    })
}
