//! Short-lived sprites that move by themselves.

use glam::{FloatExt, Vec2, Vec3, Vec4};

use crate::{Scene, Shape, Sprite};

/// Each pair is a value at the start of its life and at the end.
#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub shape: Shape,
    pub seconds: f32,
    pub from: Vec3,
    /// How far it is thrown: quickly at first, until the air stops it.
    pub thrown: Vec3,
    /// What it keeps moving by, each second.
    pub velocity: Vec3,
    /// The downward speed that it gains each second.
    pub gravity: f32,
    pub radii: [f32; 2],
    pub colours: [Vec4; 2],
}

#[derive(Default)]
pub struct Particles {
    /// Each with its age, from 0 to 1.
    living: Vec<(Particle, f32)>,
}

impl Particle {
    /// One that stays as it is, and fades.
    pub fn new(shape: Shape, from: Vec3, radius: f32, colour: Vec4, seconds: f32) -> Self {
        let (radii, colours) = ([radius; 2], [colour, colour.with_w(0.0)]);
        Self { shape, seconds, from, thrown: Vec3::ZERO, velocity: Vec3::ZERO, gravity: 0.0, radii, colours }
    }
}

impl Particles {
    pub fn count(&self) -> usize {
        self.living.len()
    }

    pub fn add(&mut self, particle: Particle) {
        self.living.push((particle, 0.0));
    }

    /// Call it before adding a frame's new ones, so that even the briefest is seen at a low frame rate.
    pub fn animate(&mut self, seconds: f32) {
        self.living.retain_mut(|(particle, age)| {
            *age += seconds / particle.seconds;
            *age < 1.0
        });
    }

    pub fn draw(&self, scene: &mut Scene) {
        let lens = *scene.lens();
        for &(Particle { shape, seconds, from, thrown, velocity, gravity, radii, colours }, age) in &self.living {
            let (lived, spread) = (age * seconds, 1.0 - (1.0 - age).powi(6));
            let centre = from + thrown * spread + velocity * lived - Vec3::Y * (gravity * lived * lived / 2.0);
            let radius = radii[0].lerp(radii[1], spread * 0.7 + age * 0.3);
            let sprite = Sprite::facing(&lens, shape, centre, Vec2::splat(radius), colours[0].lerp(colours[1], age));
            scene.add_sprite(sprite.lifted(radius * 0.7));
        }
    }
}
