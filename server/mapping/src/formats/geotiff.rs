//! TIFF and GeoTIFF. The first band of the first picture holds the heights.

use std::io::Cursor;

use anyhow::{Context, Result};
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

use super::check_claim;
use crate::heightmap::{Heightmap, check_size};

/// Both byte orders, of TIFF and of BigTIFF.
pub const MAGICS: [&[u8]; 4] = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"];

type File<'a> = Decoder<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8]) -> Result<Heightmap> {
    let mut file = Decoder::new(Cursor::new(bytes))?;
    let (width, height) = file.dimensions().map(|(width, height)| (width as usize, height as usize))?;
    check_size(width, height)?;
    check_claim(file.image_buffer_layout()?.len, bytes.len())?;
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
    let heights = match file.read_image()? {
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
