//! Draws what is in space.

use independencia_engine::glam::{Quat, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};
use independencia_engine::noise::{chance, chance_point};
use independencia_engine::{
    Atmosphere, Frame, Lens, Particle, Particles, Placement, Scene, Shape, Sphere, Sprite, Style, rgb,
};

use crate::battle::{Battle, EARTH, EARTH_HEALTH, SHIPS};
use crate::models::Models;

const FIRE: Vec3 = rgb(0xff8a30);
/// The direction, the half size and the colour of each.
const NEBULAE: [(Vec3, Vec2, u32); 3] = [
    (vec3(-0.42, -0.72, -0.7), vec2(420.0, 300.0), 0x6a2fa0),
    (vec3(0.45, -0.9, -0.5), vec2(400.0, 280.0), 0x15639a),
    (vec3(-0.35, 0.05, -1.0), vec2(480.0, 260.0), 0x6a2fa0),
];

pub struct Space {
    pub scene: Scene,
    pub seconds: f32,
    models: Models,
    particles: Particles,
}

impl Space {
    pub fn new() -> Self {
        let mut scene = Scene::new(Atmosphere::SPACE);
        Self { models: Models::add_to(&mut scene), scene, particles: Particles::default(), seconds: 0.0 }
    }

    pub fn begin(&mut self, lens: Lens, frame: &Frame) {
        self.seconds += frame.elapsed;
        self.particles.animate(frame.elapsed);
        self.scene.begin(lens, self.seconds, frame.detail);
        self.scene.add_stars(7000);
        for (way, size, colour) in NEBULAE {
            let (place, colour) = (lens.eye + way.normalize() * 1000.0, rgb(colour).extend(0.3));
            self.scene.add_sprite(Sprite::facing(&lens, Shape::Disc { softness: 1.0 }, place, size, colour));
        }
    }

    pub fn earth(&mut self, Sphere { centre, radius }: Sphere) {
        // Its equator leans towards the eye.
        let lean = Quat::from_rotation_x((centre - self.scene.lens().eye).normalize().y.asin() * 0.8);
        let turned = |scale, speed: f32, style| {
            let rotation = lean * Quat::from_rotation_y(self.seconds * speed - 0.8);
            Placement { scale, rotation, style, ..Placement::at(centre) }
        };
        self.scene.place(self.models.earth, &turned(radius, 0.07, Style::Shadowless));
        self.scene.place(self.models.clouds, &turned(radius * 1.015, 0.1, Style::SeeThrough));
        let to_eye = (self.scene.lens().eye - centre).normalize();
        let (across, along) = to_eye.any_orthonormal_pair();
        let (glow, colour) = (Shape::Disc { softness: 0.3 }, rgb(0x4aa0ff).extend(0.7));
        self.scene.add_sprite(Sprite::new(glow, centre, across * radius * 1.22, along * radius * 1.22, colour));
    }

    pub fn ship(&mut self, choice: usize, body: Sphere, heading: Vec2, bank: f32) {
        let rotation = Quat::from_rotation_x(bank);
        let placement = Placement { heading, rotation, scale: body.radius * 1.25, ..Placement::at(body.centre) };
        self.scene.place(self.models.ships[choice], &placement);
        let back = vec3(heading.x, 0.0, heading.y) * -placement.scale;
        for puff in [0.0, 1.0, 2.0, 3.0] {
            let flicker = 1.0 + 0.12 * (self.seconds * 40.0 + puff).sin();
            let centre = body.centre + back * (1.15 + puff * 0.2 * flicker);
            let radius = body.radius * (0.5 - puff * 0.09);
            self.glow(Sphere { centre, radius }, SHIPS[choice].colour.lerp(Vec3::ONE, 0.7 - puff * 0.2));
        }
    }

    pub fn foe(&mut self, number: i32, is_invader: bool, body: Sphere) {
        let tumble = Vec3::from([3, 4, 5].map(|salt| chance(ivec2(number, 0), salt) - 0.5)) * 2.0;
        let rock = self.models.rocks[number as usize % self.models.rocks.len()];
        let (model, spin) = if is_invader { (self.models.invader, Vec3::Y * 2.0) } else { (rock, tumble) };
        let (scale, rotation) = (body.radius, Quat::from_scaled_axis(spin * self.seconds));
        self.scene.place(model, &Placement { scale, rotation, style: Style::Shadowless, ..Placement::at(body.centre) });
    }

    pub fn battle(&mut self, battle: &Battle) {
        self.earth(EARTH);
        // It burns as it is harmed.
        for fire in 0..((EARTH_HEALTH - battle.earth) / 2.0) as i32 {
            let (lens, spot) = (self.scene.lens(), chance_point(ivec2(fire, 1), 8) * 2.0 - 1.0);
            let place = (lens.right * spot.x + lens.up * spot.y - lens.forward * 0.7).normalize() * EARTH.radius;
            let (flame, size) = (Shape::Flame { seed: spot.x.abs() }, Vec2::splat(1.1));
            self.scene.add_sprite(Sprite::facing(lens, flame, place, size, FIRE.extend(1.0)).lifted(2.0));
        }
        if battle.hull > 0.0 {
            let bank = battle.velocity.dot(battle.facing.cross(Vec3::Y)) * 0.035;
            self.ship(battle.choice, battle.body, battle.facing.xz(), bank);
        }
        battle.foes.iter().for_each(|foe| self.foe(foe.number, foe.is_invader, foe.body));
        for bolt in &battle.bolts {
            let (head, ship) = (bolt.body.centre, &SHIPS[battle.choice]);
            let (colour, power) = if bolt.is_hostile { (rgb(0xff4fd0), 4.0) } else { (ship.colour, ship.damage) };
            let tail = head - bolt.velocity * 0.045;
            self.scene.add_sprite(Sprite::line(self.scene.lens(), tail, head, 3.0 + power, colour.extend(0.9)));
            self.glow(Sphere { centre: head, radius: 0.5 + power * 0.1 }, colour);
            self.glow(Sphere { centre: head, radius: 0.3 }, Vec3::ONE);
        }
        self.particles.draw(&mut self.scene);
    }

    pub fn explode(&mut self, Sphere { centre, radius }: Sphere) {
        let grown = |shape, colour: Vec3, seconds, growth: f32| Particle {
            radii: [radius * 0.6, radius * growth],
            ..Particle::new(shape, centre, radius, colour.extend(0.95), seconds)
        };
        self.particles.add(grown(Shape::Smoke { seed: self.seconds.fract() }, FIRE, 0.8, 2.2));
        self.particles.add(grown(Shape::Flash { seed: self.seconds.fract() }, FIRE, 0.45, 3.4));
        for _ in 0..(radius * 14.0) as u32 {
            let cell = ivec2(self.particles.count() as i32, (self.seconds * 60.0) as i32);
            let thrown = (Vec3::from([0, 1, 2].map(|salt| chance(cell, salt))) - 0.5) * radius * 6.0;
            let spark = Particle::new(Shape::Disc { softness: 0.7 }, centre, 0.2, rgb(0xffd890).extend(1.0), 1.1);
            self.particles.add(Particle { thrown, velocity: thrown * 0.4, ..spark });
        }
    }

    fn glow(&mut self, Sphere { centre, radius }: Sphere, colour: Vec3) {
        let (lens, shape) = (self.scene.lens(), Shape::Disc { softness: 1.0 });
        self.scene.add_sprite(Sprite::facing(lens, shape, centre, Vec2::splat(radius), colour.extend(0.9)));
    }
}
