//! Pictures in memory.

mod dds;

use std::io::Cursor;

use ::image::codecs::png::{CompressionType, FilterType, PngEncoder};
use ::image::{ExtendedColorType, ImageEncoder, ImageFormat, ImageReader};
use glam::{UVec2, Vec3, Vec4, uvec2};

/// The largest texture that all but the oldest adapters take.
const MAX_SIDE: u32 = 8192;
const BLOCK: [UVec2; 4] = [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)];

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("the picture is more than {MAX_SIDE} pixels on a side")]
    TooLarge,
    #[error("not a readable picture: {0}")]
    Unreadable(String),
}

/// Rows of sRGB texels with straight alpha.
#[derive(Clone, Debug)]
pub struct Image {
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

/// A colour from its usual six hex digits.
pub const fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// From channels between 0 and 1.
pub(crate) fn to_bytes(colour: Vec4) -> [u8; 4] {
    (colour * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}

fn unreadable(error: impl ToString) -> ImageError {
    ImageError::Unreadable(error.to_string())
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, ImageError> {
    // TGA is the one format that does not begin with a mark.
    ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga).with_guessed_format().map_err(unreadable)
}

impl Image {
    /// From the bytes of a PNG, JPEG, BMP, TGA, DDS, GIF or WebP file.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        let size = Self::measure(bytes)?;
        if bytes.starts_with(dds::MAGIC) {
            return Ok(Self { size, texels: dds::texels(bytes, size).map_err(unreadable)? });
        }
        let picture = reader(bytes)?.decode().map_err(unreadable)?.into_rgba8();
        Ok(Self { size: picture.dimensions().into(), texels: picture.as_chunks().0.to_vec() })
    }

    /// The size of the picture that [`Self::decode`] would give, from the file's header.
    pub(crate) fn measure(bytes: &[u8]) -> Result<UVec2, ImageError> {
        let size = match bytes.starts_with(dds::MAGIC) {
            true => dds::size(bytes).map_err(unreadable)?,
            false => reader(bytes)?.into_dimensions().map_err(unreadable)?.into(),
        };
        match size {
            _ if size.max_element() > MAX_SIDE => Err(ImageError::TooLarge),
            _ if size.min_element() == 0 => Err(unreadable("it has no size")),
            _ => Ok(size),
        }
    }

    /// A check of magenta and black, for a picture that is missing.
    pub fn placeholder() -> Self {
        Self::paint(UVec2::splat(64), |at| {
            if (at / 8).element_sum() % 2 == 0 { Vec4::new(1.0, 0.0, 1.0, 1.0) } else { Vec4::W }
        })
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive)
            .write_image(self.texels.as_flattened(), self.size.x, self.size.y, ExtendedColorType::Rgba8)
            .expect("a picture has a size, and memory can be written");
        bytes
    }

    /// Asks for the colour of each texel, row by row, with channels between 0 and 1.
    pub fn paint(size: UVec2, mut colour: impl FnMut(UVec2) -> Vec4) -> Self {
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            texels.extend((0..size.x).map(|x| to_bytes(colour(uvec2(x, y)))));
        }
        Self { size, texels }
    }

    /// Texels beyond the edge repeat the nearest one.
    pub fn get(&self, at: UVec2) -> Vec4 {
        let at = at.min(self.size - 1);
        Vec4::from_array(self.texels[(at.y * self.size.x + at.x) as usize].map(f32::from)) / 255.0
    }

    /// The next smaller mipmap.
    pub fn halved(&self) -> Self {
        Self::paint((self.size / 2).max(UVec2::ONE), |at| {
            BLOCK.iter().map(|&step| self.get(at * 2 + step)).sum::<Vec4>() / 4.0
        })
    }

    /// As [`Self::halved`], for a picture whose clear texels must not lend their colour.
    pub fn shrunk(&self) -> Self {
        Self::paint((self.size / 2).max(UVec2::ONE), |at| {
            let texels = BLOCK.iter().map(|&step| self.get(at * 2 + step));
            let sum: Vec4 = texels.map(|texel| texel.with_w(1.0) * texel.w).sum();
            (sum / sum.w.max(f32::EPSILON)).with_w(sum.w / 4.0)
        })
    }

    pub fn to_egui(&self) -> egui::ColorImage {
        let size = [self.size.x as usize, self.size.y as usize];
        egui::ColorImage::from_rgba_unmultiplied(size, self.texels.as_flattened())
    }
}
