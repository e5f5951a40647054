//! Everything that is drawn in 3D, as plain data.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Vec2, Vec3};

use crate::image::to_bytes;
use crate::model::BakedModel;
use crate::{Camera, Heightfield, Image, Lens, Model, Playback, Sprite};

pub struct Terrain {
    pub heights: Arc<Heightfield>,
    /// Stretched over the whole land. Its alpha moves the fine pattern from the first channel of `detail` to the second.
    pub colours: Image,
    /// Tiling patterns about mid grey: two for the ground, and one for ripples on the water.
    pub detail: Image,
    /// The length of ground after which `detail` repeats.
    pub detail_span: f32,
    pub water: Water,
}

/// Covers all land that is below its level.
#[derive(Clone, Copy, Debug)]
pub struct Water {
    pub level: f32,
    pub shallow: Vec3,
    pub deep: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Atmosphere {
    pub towards_sun: Vec3,
    pub sunlight: Vec3,
    /// Light from above, which is all that shadows get.
    pub skylight: Vec3,
    /// Light from below.
    pub bounce: Vec3,
    pub haze: Vec3,
    /// What shows where nothing is drawn.
    pub background: Vec3,
    /// The one colour in which land under the full veil is drawn.
    pub veiled: Vec3,
}

/// Fog of war. One value for each square of the terrain: 0 hides its colours, 128 dims it and 255 shows it.
pub struct Veil {
    values: Vec<u8>,
    pub(crate) revision: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelId(usize);

/// One copy of a model, for one frame.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub position: Vec3,
    /// The unit direction, as (x, z), in which the model faces.
    pub heading: Vec2,
    pub scale: f32,
    pub tint: Vec3,
    /// Towards 1 the model is washed with white, and towards -1 with dull grey.
    pub wash: f32,
    pub playback: Playback,
    /// The clip that the model is leaving, and how much of it still shows.
    pub fading: Option<(Playback, f32)>,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Instance {
    position: Vec3,
    scale: f32,
    heading: Vec2,
    blend: f32,
    sway: f32,
    /// Where two frames start in the pose texture.
    frames: [u32; 2],
    tint: [u8; 4],
}

pub(crate) struct Batch {
    pub model: BakedModel,
    /// The copies to draw at each level of detail.
    pub instances: Vec<Vec<Instance>>,
}

pub struct Scene {
    pub atmosphere: Atmosphere,
    pub veil: Veil,
    /// Tells the renderer when what it has uploaded belongs to another scene.
    pub(crate) id: u64,
    pub(crate) terrain: Terrain,
    pub(crate) batches: Vec<Batch>,
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) lens: Lens,
    pub(crate) seconds: f32,
    detail: f32,
}

impl Atmosphere {
    /// The shaders light a surface in the same way.
    pub fn light_on(&self, normal: Vec3) -> Vec3 {
        self.bounce.lerp(self.skylight, normal.y * 0.5 + 0.5) + self.sunlight * normal.dot(self.towards_sun).max(0.0)
    }
}

impl Veil {
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [u8] {
        self.revision += 1;
        &mut self.values
    }
}

impl Placement {
    pub fn at(position: Vec3) -> Self {
        let playback = Playback::default();
        Self { position, heading: Vec2::X, scale: 1.0, tint: Vec3::ONE, wash: 0.0, playback, fading: None }
    }
}

impl Scene {
    pub fn new(terrain: Terrain, atmosphere: Atmosphere) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            atmosphere,
            veil: Veil { values: vec![u8::MAX; terrain.heights.size().element_product() as usize], revision: 1 },
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            terrain,
            batches: Vec::new(),
            sprites: Vec::new(),
            lens: Camera { focus: Vec3::ZERO, distance: 1.0, yaw: 0.0, pitch: 1.0 }.lens(Vec2::ONE),
            seconds: 0.0,
            detail: 1.0,
        }
    }

    pub fn add_model(&mut self, model: &Model) -> ModelId {
        let model = BakedModel::new(model);
        self.batches.push(Batch { instances: vec![Vec::new(); model.levels.len()], model });
        ModelId(self.batches.len() - 1)
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// Forgets the last frame's placements and sprites. `detail` is [`crate::Frame::detail`].
    pub fn begin(&mut self, lens: Lens, seconds: f32, detail: f32) {
        (self.lens, self.seconds, self.detail) = (lens, seconds, detail);
        self.batches.iter_mut().flat_map(|batch| &mut batch.instances).for_each(Vec::clear);
        self.sprites.clear();
    }

    /// Draws a model in this frame if it is in view, at the level of detail that its size on the screen calls for.
    pub fn place(&mut self, id: ModelId, placement: &Placement) {
        let Batch { model, instances } = &mut self.batches[id.0];
        let radius = model.radius * placement.scale;
        if !self.lens.sees_sphere(placement.position, radius) {
            return;
        }
        let pixels = self.lens.scale_at(placement.position) * self.detail * placement.scale;
        let Some(level) = model.levels.iter().position(|level| pixels >= level.min_pixels_per_unit) else { return };
        let frame = model.frame(placement.playback);
        let (frames, blend) = match placement.fading {
            Some((before, share)) => ([frame.round(), model.frame(before).round()], share),
            None => ([frame.floor(), frame.ceil()], frame.fract()),
        };
        instances[level].push(Instance {
            position: placement.position,
            scale: radius,
            heading: placement.heading,
            blend,
            sway: model.sway,
            frames: frames.map(|frame| frame as u32 * model.levels[level].colours.len() as u32),
            tint: to_bytes(placement.tint.extend(placement.wash * 0.5 + 0.5)),
        });
    }

    /// Sprites are drawn in the order in which they are added, after everything solid.
    pub fn add_sprite(&mut self, sprite: Sprite) {
        if sprite.is_seen_by(&self.lens) {
            self.sprites.push(sprite);
        }
    }
}
