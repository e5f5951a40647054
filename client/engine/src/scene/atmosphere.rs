//! The light and the air, and the veil that hides what is not known.

use glam::{UVec2, Vec3, vec3};

use crate::rgb;

#[derive(Clone, Copy, Debug)]
pub struct Atmosphere {
    pub towards_sun: Vec3,
    pub sunlight: Vec3,
    /// Light from above, which is all that shadows get.
    pub skylight: Vec3,
    /// Light from below.
    pub bounce: Vec3,
    /// The colour of the distance, and of the sky at the horizon.
    pub haze: Vec3,
    /// The sky overhead. If it equals `haze` the sky is one plain colour, with no clouds.
    pub background: Vec3,
    /// The one colour in which land under the full veil is drawn.
    pub veiled: Vec3,
}

/// Fog of war. One value for each unit square from the origin: 0 hides its colours, 128 dims it and 255 shows it.
pub struct Veil {
    /// The value for all that lies outside. A line on the ground marks where that begins.
    pub beyond: u8,
    size: UVec2,
    values: Vec<u8>,
    pub(crate) revision: u64,
}

impl Atmosphere {
    /// A fair afternoon.
    pub const DAY: Self = Self {
        towards_sun: vec3(-0.6, 0.64, 0.48),
        sunlight: vec3(0.7, 0.62, 0.44),
        skylight: vec3(0.55, 0.6, 0.7),
        bounce: vec3(0.55, 0.54, 0.5),
        haze: rgb(0xcfe2ee),
        background: rgb(0x4a8fd8),
        veiled: rgb(0x404858),
    };
    /// Hard sunlight under a black sky, for [`crate::Scene::add_stars`] to fill.
    pub const SPACE: Self = Self {
        sunlight: vec3(0.95, 0.9, 0.8),
        skylight: vec3(0.27, 0.3, 0.42),
        bounce: vec3(0.16, 0.17, 0.27),
        haze: rgb(0x060917),
        background: rgb(0x060917),
        ..Self::DAY
    };

    /// The shaders light a surface in the same way.
    pub fn light_on(&self, normal: Vec3) -> Vec3 {
        self.bounce.lerp(self.skylight, normal.y * 0.5 + 0.5) + self.sunlight * normal.dot(self.towards_sun).max(0.0)
    }
}

impl Veil {
    /// It starts by hiding nothing.
    pub fn new(size: UVec2) -> Self {
        let values = vec![u8::MAX; size.element_product() as usize];
        Self { beyond: u8::MAX, size, values, revision: super::next_revision() }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn values(&self) -> &[u8] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [u8] {
        self.revision = super::next_revision();
        &mut self.values
    }
}
