//! Everything that is drawn in 3D, as plain data.

mod atmosphere;
mod placement;
mod queue;
mod stars;
mod sun;
mod terrain;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use atmosphere::{Atmosphere, Veil};
use glam::{Vec2, Vec3};
pub(crate) use placement::Instance;
pub use placement::{Placement, Style};
pub(crate) use queue::{Run, Sorted};
pub use terrain::{LAYERS, Paint, Surfaces, Terrain, Water, grid};

use self::queue::Queue;
use self::sun::SunBox;
use crate::model::BakedModel;
use crate::{Bounds, Camera, Image, Lens, Model, Sprite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelId(usize);

pub struct Scene {
    pub atmosphere: Atmosphere,
    pub terrain: Option<Terrain>,
    /// By default it has no size, and hides nothing.
    pub veil: Veil,
    pub(crate) models: Vec<BakedModel>,
    pub(crate) queue: Queue,
    pub(crate) sprites: Vec<Sprite>,
    pub(crate) lens: Lens,
    pub(crate) sun: SunBox,
    pub(crate) seconds: f32,
    pub(crate) bars: Vec<Sprite>,
    detail: f32,
}

/// Never the same twice, so that a renderer can tell what it has uploaded from anything else, in any scene.
pub(crate) fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Scene {
    pub fn new(atmosphere: Atmosphere) -> Self {
        let lens = Camera { focus: Vec3::ZERO, distance: 1.0, yaw: 0.0, pitch: 1.0 }.lens(Vec2::ONE);
        Self {
            atmosphere,
            terrain: None,
            veil: Veil::new(glam::UVec2::ZERO),
            models: Vec::new(),
            queue: Queue::default(),
            sprites: Vec::new(),
            sun: SunBox::new(&lens, atmosphere.towards_sun, None),
            lens,
            seconds: 0.0,
            bars: Vec::new(),
            detail: 1.0,
        }
    }

    pub fn add_model(&mut self, model: &Model) -> ModelId {
        self.models.push(BakedModel::new(model));
        ModelId(self.models.len() - 1)
    }

    /// Frees the old one. Call it before placing the model in a frame.
    pub fn replace_model(&mut self, id: ModelId, model: BakedModel) {
        self.models[id.0] = model;
    }

    /// Replaces the picture of a material that has a texture. It is cheap enough for every frame of a video.
    pub fn set_texture(&mut self, id: ModelId, material: u16, image: Arc<Image>) {
        let replacements = &mut self.models[id.0].replacements;
        if replacements.get(&material).is_none_or(|(_, shown)| !Arc::ptr_eq(shown, &image)) {
            replacements.insert(material, (next_revision(), image));
        }
    }

    /// How far a model reaches from its origin, in any pose.
    pub fn radius_of(&self, id: ModelId) -> f32 {
        self.models[id.0].radius
    }

    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    /// Forgets the last frame's placements and sprites. `detail` is [`crate::Frame::detail`].
    pub fn begin(&mut self, lens: Lens, seconds: f32, detail: f32) {
        (self.lens, self.seconds, self.detail) = (lens, seconds, detail);
        self.sun = SunBox::new(&lens, self.atmosphere.towards_sun, self.terrain.as_ref());
        self.queue.clear();
        self.sprites.clear();
        self.bars.clear();
    }

    /// Whether anything in a box could be seen in this frame, or cast a shadow that is.
    pub fn could_show(&self, bounds: &Bounds) -> bool {
        self.lens.sees(bounds) || self.sun.holds(bounds)
    }

    /// The pixels to a unit of length by which levels of detail are chosen at a place.
    #[inline]
    pub fn detail_at(&self, point: Vec3) -> f32 {
        // By distance and not by depth, so that turning the lens changes no model.
        self.lens.focal_length * self.detail / point.distance(self.lens.eye).max(f32::EPSILON)
    }

    /// Draws a model in this frame if it or its shadow is in view, in the detail that its size on the screen calls for.
    pub fn place(&mut self, id: ModelId, placement: &Placement) {
        let (model, position) = (&self.models[id.0], placement.position);
        let radius = model.radius * placement.scale;
        let style = self.lens.sees_sphere(position, radius).then_some(placement.style);
        if style.is_none() && !(placement.style.casts_shadow() && self.sun.holds_sphere(position, radius)) {
            return;
        }
        let pixels = self.detail_at(position) * placement.scale;
        if let Some(level) = model.levels.iter().position(|level| pixels >= level.min_pixels_per_unit) {
            let distance = self.lens.depth_of(position) / self.lens.focus_distance;
            self.queue.push(id.0, level, style, distance, Instance::new(placement, model));
        }
    }

    /// Sprites are drawn in the order in which they are added, after all models. Bars come last.
    #[inline]
    pub fn add_sprite(&mut self, sprite: Sprite) {
        if sprite.is_seen_by(&self.lens) {
            if sprite.is_bar() { &mut self.bars } else { &mut self.sprites }.push(sprite);
        }
    }
}
