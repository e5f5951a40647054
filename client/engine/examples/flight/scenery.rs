//! The models, and the drawing of all that is in the world.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use independencia_engine::film::{Film, Projector};
use independencia_engine::glam::{Affine3A, Quat, Vec3, ivec2, vec2, vec3};
use independencia_engine::noise::chance;
use independencia_engine::{
    Mesh, MeshBuilder, Model, ModelId, Particle, Particles, Placement, Scene, Shape, Sprite, Style, Terrain, rgb,
};

use crate::island::{self, SCREEN};
use crate::sortie::Sortie;

const RED: Vec3 = rgb(0xe03a30);
const CREAM: Vec3 = rgb(0xfff1d0);
const DARK: Vec3 = rgb(0x3a3430);
const BALLOON_COLOURS: [Vec3; 4] = [rgb(0xff5040), rgb(0xffb400), rgb(0xd04cff), rgb(0xff5fa2)];

pub struct Scenery {
    pub projector: Projector,
    pub particles: Particles,
    plane: ModelId,
    balloon: ModelId,
    tree: ModelId,
    screen: ModelId,
    hoarding: ModelId,
    trees: Vec<Vec3>,
    billboard: Placement,
}

impl Scenery {
    pub fn new(scene: &mut Scene, terrain: &Terrain, film: &Film) -> Self {
        let mut projector = Projector::new(film);
        projector.loops = true;
        Self {
            projector,
            particles: Particles::default(),
            plane: scene.add_model(&biplane().into()),
            balloon: scene.add_model(&balloon().into()),
            tree: scene.add_model(&tree().into()),
            screen: scene.add_model(&Model::screen(SCREEN, film.first_picture().clone())),
            hoarding: scene.add_model(&hoarding().into()),
            trees: island::trees(terrain),
            billboard: island::billboard(terrain),
        }
    }

    pub fn draw(&self, scene: &mut Scene, sortie: &Sortie, shows_plane: bool) {
        for &place in &self.trees {
            scene.place(self.tree, &Placement { scale: 0.8 + place.x.fract().abs() * 0.6, ..Placement::at(place) });
        }
        for &(number, balloon) in &sortie.balloons {
            let tint = BALLOON_COLOURS[number % BALLOON_COLOURS.len()];
            scene.place(self.balloon, &Placement { scale: balloon.radius, tint, ..Placement::at(balloon.centre) });
        }
        self.projector.show_on(scene, self.screen, 0);
        scene.place(self.screen, &Placement { is_lit: false, style: Style::Shadowless, ..self.billboard });
        scene.place(self.hoarding, &self.billboard);
        if shows_plane && sortie.wreck_seconds <= 0.0 {
            let (position, rotation) = (sortie.plane.position, sortie.plane.rotation());
            scene.place(self.plane, &Placement { rotation, ..Placement::at(position) });
            let [nose, across, up] = [Vec3::X * 1.12, Vec3::Z * 0.5, Vec3::Y * 0.5].map(|axis| rotation * axis);
            scene.add_sprite(Sprite::new(
                Shape::Disc { softness: 0.15 },
                position + nose,
                across,
                up,
                CREAM.extend(0.3),
            ));
        }
        for bullet in &sortie.bullets {
            let (tail, head) = (bullet.position + bullet.velocity * 0.02, bullet.position + bullet.velocity * 0.06);
            let below = Vec3::Y * -0.15;
            scene.add_sprite(Sprite::line(scene.lens(), tail + below, head + below, 3.5, rgb(0xffe060).extend(1.0)));
        }
        self.particles.draw(scene);
    }

    pub fn explode(&mut self, centre: Vec3) {
        self.particles.add(Particle::new(Shape::Flash { seed: 0.3 }, centre, 7.0, rgb(0xff9030).extend(1.0), 0.4));
        for piece in 0..48 {
            let [x, y, z, seed] = [0, 1, 2, 3].map(|salt| chance(ivec2(piece, centre.x as i32), salt));
            let (thrown, colour) = ((vec3(x, y, z) - 0.5) * 12.0, BALLOON_COLOURS[piece as usize % 4].extend(1.0));
            self.particles.add(if piece < 5 {
                Particle {
                    thrown: thrown * 0.3,
                    ..Particle::new(Shape::Smoke { seed }, centre, 2.4, CREAM.extend(0.8), 1.2)
                }
            } else {
                Particle {
                    thrown,
                    gravity: 4.0,
                    ..Particle::new(Shape::Disc { softness: 0.1 }, centre, 0.22, colour, 2.0)
                }
            });
        }
    }
}

fn biplane() -> Mesh {
    let mut builder = MeshBuilder::default();
    builder.within(Affine3A::from_quat(Quat::from_rotation_z(-FRAC_PI_2)), |builder| {
        builder.colour(RED).lathe(Vec3::ZERO, 10, &[(0.0, -1.5), (0.08, -1.4), (0.24, -0.1), (0.27, 0.75)]);
        builder.colour(CREAM).lathe(Vec3::ZERO, 10, &[(0.27, 0.75), (0.25, 1.0), (0.08, 1.06), (0.0, 1.22)]);
    });
    builder.colour(DARK).ball(vec3(-0.2, 0.28, 0.0), 0.12, 8);
    builder.colour(RED).cuboid(vec3(-1.5, 0.0, -0.62), vec3(-1.15, 0.04, 0.62));
    builder.colour(CREAM).cuboid(vec3(-1.55, 0.0, -0.025), vec3(-1.2, 0.5, 0.025));
    for (height, span) in [(-0.2, 1.45), (0.48, 1.7)] {
        for (from, to, colour) in [(-1.0, -0.78, CREAM), (-0.78, 0.78, RED), (0.78, 1.0, CREAM)] {
            builder.colour(colour).cuboid(vec3(0.0, height, from * span), vec3(0.62, height + 0.06, to * span));
        }
    }
    for side in [-1.0, 1.0] {
        builder.colour(DARK).rod((vec3(0.3, -0.2, side * 1.05), 0.03), (vec3(0.3, 0.5, side * 1.15), 0.03), 4);
        builder.rod((vec3(0.45, -0.2, side * 0.2), 0.025), (vec3(0.55, -0.5, side * 0.36), 0.025), 4);
        builder.ball(vec3(0.55, -0.52, side * 0.36), 0.12, 8);
    }
    builder.finish()
}

/// Its envelope has a radius of 1.
fn balloon() -> Mesh {
    let mut builder = MeshBuilder::default();
    for gore in 0..12 {
        if gore % 2 == 0 { builder.tinted(Vec3::ONE) } else { builder.colour(CREAM) }.grid(
            (9, 2),
            false,
            |row, edge| {
                let (down, round) = (PI * 0.93 * (1.0 - row as f32 / 8.0), -TAU * (gore + edge) as f32 / 12.0);
                let taper = (-down.cos()).max(0.0).powi(2) * 0.3;
                (vec3(round.cos() * down.sin(), down.cos() - taper, round.sin() * down.sin()), Vec3::ONE)
            },
        );
    }
    builder.colour(rgb(0x8a5a30)).cuboid(vec3(-0.16, -1.75, -0.16), vec3(0.16, -1.52, 0.16));
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)].map(|corner| corner * 0.15) {
        builder.rod((vec3(corner.x, -1.55, corner.y), 0.015), (vec3(corner.x, -1.2, corner.y), 0.015), 3);
    }
    builder.finish()
}

fn tree() -> Mesh {
    MeshBuilder::default().colour(rgb(0x2f6e38)).lathe(Vec3::ZERO, 5, &[(0.2, -0.3), (0.85, 0.4), (0.0, 2.8)]).finish()
}

/// The frame and the legs behind the screen.
fn hoarding() -> Mesh {
    let (mut builder, half) = (MeshBuilder::default(), SCREEN / 2.0 + 0.6);
    builder.colour(CREAM).cuboid(vec3(-0.8, -half.y, -half.x), vec3(-0.1, half.y, half.x));
    for z in [-8.0, 8.0] {
        builder.colour(RED).rod((vec3(-0.6, -25.0, z), 0.5), (vec3(-0.6, -half.y, z), 0.5), 6);
    }
    builder.finish()
}
