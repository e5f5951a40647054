//! Pictures in memory.

use glam::{UVec2, Vec4, uvec2};

/// Rows of sRGB texels with straight alpha.
#[derive(Clone, Debug)]
pub struct Image {
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

/// From channels between 0 and 1.
pub(crate) fn to_bytes(colour: Vec4) -> [u8; 4] {
    (colour * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}

impl Image {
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
        let block = [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)];
        Self::paint((self.size / 2).max(UVec2::ONE), |at| {
            block.iter().map(|&step| self.get(at * 2 + step)).sum::<Vec4>() / 4.0
        })
    }

    pub fn to_egui(&self) -> egui::ColorImage {
        let size = [self.size.x as usize, self.size.y as usize];
        egui::ColorImage::from_rgba_unmultiplied(size, self.texels.as_flattened())
    }
}
