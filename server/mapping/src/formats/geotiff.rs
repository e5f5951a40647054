//! TIFF and GeoTIFF. The first band of the first picture holds the heights.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, ensure};
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

use super::check_claim;
use crate::heightmap::{Heightmap, check_memory, check_size};

/// Both byte orders, of TIFF and of BigTIFF.
pub const MAGICS: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];
const BIG_TIFF: usize = 43;

type File<'a> = Decoder<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8]) -> Result<Heightmap> {
    check_tags(bytes)?;
    let mut file = Decoder::new(Cursor::new(bytes))?;
    let (width, height) = file.dimensions().map(|(width, height)| (width as usize, height as usize))?;
    check_size(width, height)?;
    check_claim(file.image_buffer_layout()?.len, bytes.len())?;
    // A tile may be far wider than the picture, and a row of it is unpacked whole.
    let bands: u16 = file.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1);
    check_claim(
        (file.chunk_dimensions().0 as usize).saturating_mul(usize::from(bands) * size_of::<f64>()),
        bytes.len(),
    )?;
    let no_data: f64 = match file.find_tag(Tag::GdalNodata)? {
        Some(value) => value.into_string()?.trim().parse().context("its no-data value is not a number")?,
        None => f64::NAN,
    };
    macro_rules! first_band {
        ($samples:ident, $no_data:expr, $widen:expr) => {{
            let values = $samples.iter().step_by(($samples.len() / (width * height)).max(1)).copied().map($widen);
            Heightmap::new(width, height, values.map(|value| if value == $no_data { f64::NAN } else { value }))?
        }};
    }
    let samples = file.read_image().map_err(|error| match error {
        tiff::TiffError::IoError(cause) => anyhow!("its samples are damaged or cut short: {cause}"),
        other => anyhow!("{other}"),
    });
    let heights = match samples? {
        DecodingResult::U8(samples) => first_band!(samples, no_data, f64::from),
        DecodingResult::U16(samples) => first_band!(samples, no_data, f64::from),
        DecodingResult::U32(samples) => first_band!(samples, no_data, f64::from),
        DecodingResult::U64(samples) => first_band!(samples, no_data, |value| value as f64),
        DecodingResult::I8(samples) => first_band!(samples, no_data, f64::from),
        DecodingResult::I16(samples) => first_band!(samples, no_data, f64::from),
        DecodingResult::I32(samples) => first_band!(samples, no_data, f64::from),
        DecodingResult::I64(samples) => first_band!(samples, no_data, |value| value as f64),
        DecodingResult::F16(samples) => first_band!(samples, no_data, f64::from),
        // The tag is text, with more digits than the samples have.
        DecodingResult::F32(samples) => first_band!(samples, f64::from(no_data as f32), f64::from),
        DecodingResult::F64(samples) => first_band!(samples, no_data, f64::from),
    };
    north_up(heights, &mut file)
}

/// The decoder makes room for as many values as a tag claims, before it looks for them.
fn check_tags(bytes: &[u8]) -> Result<()> {
    let number = |at: usize, width: usize| {
        let digits = bytes.get(at..).and_then(|rest| rest.get(..width)).context("it is cut short")?;
        let add = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        anyhow::Ok(if bytes[0] == b'M' { digits.iter().fold(0, add) } else { digits.iter().rfold(0, add) } as usize)
    };
    // The widths of an offset or a count of values, and of a count of tags.
    let (word, tags_width) = if number(2, 2)? == BIG_TIFF { (8, 8) } else { (4, 2) };
    let (directory, mut most) = (number(word, word)?, 0);
    for index in 0..number(directory, tags_width)? {
        let entry = directory + tags_width + index * (4 + 2 * word);
        let (tag, count) = (number(entry, 2)?, number(entry + 4, word)?);
        ensure!(count <= bytes.len(), "it is too short to hold the {count} values of its tag {tag}");
        most = most.max(count);
    }
    check_memory(most.saturating_mul(2 * size_of::<tiff::decoder::ifd::Value>()))
}

/// Where the file says how it lies on the earth that counts, and otherwise its orientation as a picture.
fn north_up(heights: Heightmap, file: &mut File) -> Result<Heightmap> {
    let mut numbers = |tag| Ok::<_, tiff::TiffError>(file.find_tag(tag)?.and_then(|value| value.into_f64_vec().ok()));
    let (matrix, scale) = (numbers(Tag::ModelTransformationTag)?, numbers(Tag::ModelPixelScaleTag)?);
    let (is_transposed, runs_west, runs_north) = match (matrix.as_deref(), scale.as_deref()) {
        (Some(&[east_by_column, east_by_row, _, _, north_by_column, north_by_row, ..]), _) => {
            if east_by_row.abs() > east_by_column.abs() {
                (true, east_by_row < 0.0, north_by_column > 0.0)
            } else {
                (false, east_by_column < 0.0, north_by_row > 0.0)
            }
        }
        (_, Some(&[east, south, ..])) => (false, east < 0.0, south < 0.0),
        _ => {
            let orientation: u16 = file.find_tag_unsigned(Tag::Orientation)?.unwrap_or(1);
            (matches!(orientation, 5..=8), matches!(orientation, 2 | 3 | 6 | 7), matches!(orientation, 3 | 4 | 7 | 8))
        }
    };
    Ok(if is_transposed { heights.transposed() } else { heights }.mirrored(runs_west, runs_north))
}
