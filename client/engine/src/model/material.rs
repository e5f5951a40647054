//! What a surface is made of.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use crate::Image;

/// What a texture shows beyond its edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Debug)]
pub struct Texture {
    pub image: Arc<Image>,
    /// Across and down.
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Debug)]
pub struct Material {
    /// Multiplies the colour of each vertex, as the texture does.
    pub base_colour: Vec3,
    pub texture: Option<Texture>,
    /// The surface has holes where its texture's alpha is below this. Above 1 it is all hole, with or without one.
    pub alpha_cutoff: Option<f32>,
    /// Whether it is also seen from behind.
    pub double_sided: bool,
}

impl Material {
    pub const PLAIN: Self = Self { base_colour: Vec3::ONE, texture: None, alpha_cutoff: None, double_sided: false };

    pub fn is_invisible(&self) -> bool {
        self.alpha_cutoff.is_some_and(|cutoff| cutoff > 1.0)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Texture {
    /// The nearest texel.
    pub fn at(&self, uv: Vec2) -> Vec4 {
        let wrapped = [0, 1].map(|axis| match self.wrap[axis] {
            Wrap::Repeat => uv[axis].rem_euclid(1.0),
            Wrap::Mirror => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            Wrap::Clamp => uv[axis],
        });
        self.image.get((Vec2::from(wrapped) * self.image.size.as_vec2()).as_uvec2())
    }
}
