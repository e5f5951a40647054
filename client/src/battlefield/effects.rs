//! Stones, smoke, dust, fire and the waves of the leaders' calls. They are for the eye and decide nothing.

use std::f32::consts::TAU;

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, Vec4, ivec2, vec3};
use independencia_engine::noise::chance;
use independencia_engine::{Particle, Particles, Scene, Shape, Sprite};
use independencia_world::{Effect, Missile, TICKS_PER_SECOND};

use super::figure::Figure;
use super::land::{Land, circle};
use crate::art::palette::{GOLD, LINEN, rgb};

/// Smoke thins out as the air fills, and none is made beyond this many: more would only hide the battle and slow it.
const MAX_PARTICLES: usize = 4000;
const WIND: Vec3 = vec3(0.3, 0.2, 0.18);
const CHEST: Vec3 = vec3(0.0, 0.78, 0.0);
const DUST: Vec3 = rgb(0xdcc49a);
const SOOT: Vec3 = rgb(0x48403c);
const FIRE: Vec3 = rgb(0xff6a1c);
const PEBBLE: Vec3 = rgb(0x4a443e);
const GRAVITY: f32 = 7.0;
const WAVE_SECONDS: f32 = 1.5;
/// A shot at someone out of sight is shown flying this far.
const BLIND_SHOT_TILES: f32 = 6.0;

#[derive(Default)]
pub struct Effects {
    particles: Particles,
    stones: Vec<Stone>,
    waves: Vec<Wave>,
    throws: i32,
}

/// Ages run from 0 to 1.
struct Stone {
    from: Vec3,
    to: Vec3,
    seconds: f32,
    age: f32,
}

struct Wave {
    centre: Vec2,
    radius: f32,
    /// From the last ring to the first.
    colours: [Vec3; 3],
    age: f32,
}

impl Effects {
    /// Another number from 0 to 1 each time.
    fn chance(&mut self) -> f32 {
        self.throws = self.throws.wrapping_add(1);
        chance(ivec2(self.throws, 0), 40)
    }

    /// Anywhere in a cube that reaches one unit each way.
    fn scatter(&mut self) -> Vec3 {
        vec3(self.chance(), self.chance(), self.chance()) * 2.0 - 1.0
    }

    fn add(&mut self, particle: Particle) {
        if self.chance() * 0.75 + 0.25 > self.particles.count() as f32 / MAX_PARTICLES as f32 {
            self.particles.add(particle);
        }
    }

    fn billow(&mut self, from: Vec3, thrown: Vec3, radius: f32, colour: Vec4, seconds: f32) {
        let (shape, seconds) = (Shape::Smoke { seed: self.chance() }, seconds * (0.75 + self.chance() * 0.5));
        let (velocity, radii) = (WIND + self.scatter() * 0.1, [radius * 0.3, radius * (0.85 + self.chance() * 0.4)]);
        self.add(Particle { thrown, velocity, radii, ..Particle::new(shape, from, radius, colour, seconds) });
    }

    /// Something small that is flung and falls.
    fn chip(&mut self, from: Vec3, speed: f32, radius: f32, colour: Vec3) {
        let (velocity, colour) = ((self.scatter() * 0.6 + Vec3::Y) * speed, colour.extend(1.0));
        let chip = Particle::new(Shape::Disc { softness: 0.0 }, from, radius, colour, speed * 2.2 / GRAVITY);
        self.add(Particle { velocity, gravity: GRAVITY, colours: [colour; 2], ..chip });
    }

    fn flash(&mut self, at: Vec3, radius: f32, colour: Vec3, seconds: f32) {
        let shape = Shape::Flash { seed: self.chance() };
        self.add(Particle::new(shape, at, radius, colour.extend(1.0), seconds));
    }

    pub fn dust(&mut self, from: Vec3) {
        self.billow(from + Vec3::Y * 0.15, Vec3::ZERO, 0.6, DUST.extend(0.7), 1.0);
    }

    /// What marching feet raise from dry ground.
    pub fn scuff(&mut self, from: Vec3) {
        self.billow(from + Vec3::Y * 0.08, Vec3::ZERO, 0.42, DUST.extend(0.45), 1.1);
    }

    pub fn strike(&mut self, attacker: &Figure) {
        let at = attacker.position + CHEST + vec3(attacker.heading.x, 0.0, attacker.heading.y) * 0.5;
        if self.chance() < 0.4 {
            self.flash(at, 0.24, rgb(0xffe6a0), 0.16);
        } else {
            self.scuff(at - CHEST);
        }
    }

    pub fn collapse(&mut self, from: Vec3, half: f32) {
        for way in (0..10).map(|step| Vec2::from_angle(step as f32 * TAU / 10.0)) {
            let thrown = vec3(way.x, 0.3 + self.chance(), way.y) * half * 1.1;
            self.billow(from, thrown, half * 1.2, DUST.extend(0.95), 2.8);
            self.chip(from + thrown * 0.5, 3.5, 0.07, rgb(0x7a5a3c));
        }
    }

    pub fn burn(&mut self, from: Vec3, has_flames: bool) {
        let (shape, drift) = (Shape::Smoke { seed: self.chance() }, self.scatter() * 0.12);
        let soot = if has_flames { SOOT } else { SOOT.lerp(LINEN, 0.4) }.extend(0.85);
        let smoke = Particle::new(shape, from + Vec3::Y * 0.4, 1.0, soot, 3.6);
        self.add(Particle { velocity: WIND + Vec3::Y * 0.8 + drift, radii: [0.2, 1.25], ..smoke });
        if has_flames {
            let (shape, fire) = (Shape::Flame { seed: self.chance() }, FIRE.extend(1.0));
            let flame = Particle::new(shape, from + Vec3::Y * 0.3, 0.8, fire, 1.1);
            self.add(Particle {
                thrown: Vec3::Y * 0.3,
                radii: [0.35, 0.95],
                colours: [fire, fire.with_w(0.3)],
                ..flame
            });
            let ember = Particle::new(Shape::Flash { seed: 0.5 }, from, 0.09, GOLD.extend(1.0), 1.4);
            self.add(Particle { velocity: WIND + Vec3::Y * 1.6 + drift * 5.0, ..ember });
        }
    }

    pub fn shoot(&mut self, shooter: &Figure, target: Option<Vec3>, missile: &Missile) {
        let ahead = vec3(shooter.heading.x, 0.0, shooter.heading.y);
        let from = shooter.position + CHEST;
        if missile.arcs {
            let to = target.map_or(from + ahead * BLIND_SHOT_TILES, |target| target + CHEST);
            let speed = missile.speed.to_tiles() as f32 * TICKS_PER_SECOND as f32;
            let seconds = (from.distance(to) / speed).max(0.1);
            self.stones.push(Stone { from: from + Vec3::Y * 0.5, to, seconds, age: 0.0 });
            return;
        }
        let muzzle = from + ahead * 1.05;
        for (reach, radius, seconds) in [(0.4, 0.45, 1.5), (1.4, 0.85, 2.8)] {
            let thrown = ahead * reach + self.scatter() * 0.15;
            self.billow(muzzle, thrown, radius, rgb(0xfaf8f2).extend(0.9), seconds);
        }
        self.flash(muzzle + ahead * 0.15, 0.42, rgb(0xff9020), 0.17);
    }

    pub fn wave(&mut self, centre: Vec2, radius: f32, effect: Effect) {
        let colours = match effect {
            Effect::Inspire => [rgb(0xe03a28), GOLD, rgb(0xfff2c0)],
            Effect::Volley => [rgb(0x2a56d0), rgb(0x9cc0ff), LINEN],
        };
        self.waves.push(Wave { centre, radius, colours, age: 0.0 });
    }

    pub fn animate(&mut self, seconds: f32) {
        self.particles.animate(seconds);
        self.waves.iter_mut().for_each(|wave| wave.age += seconds / WAVE_SECONDS);
        self.waves.retain(|wave| wave.age < 1.0);
        self.stones.iter_mut().for_each(|stone| stone.age += seconds / stone.seconds);
        for stone in self.stones.extract_if(.., |stone| stone.age >= 1.0).collect::<Vec<_>>() {
            self.billow(stone.to, Vec3::ZERO, 0.28, DUST.extend(0.8), 0.45);
            self.chip(stone.to, 1.6, 0.05, PEBBLE);
        }
    }

    pub fn draw(&self, land: &Land, scene: &mut Scene) {
        let lens = *scene.lens();
        self.waves.iter().for_each(|wave| wave.draw(land, scene));
        for &Stone { from, to, age, seconds } in &self.stones {
            let at = |age: f32| from.lerp(to, age) + Vec3::Y * age * (1.0 - age) * from.distance(to) * 0.9;
            let (head, tail) = (at(age), at((age - 0.11 / seconds).max(0.0)));
            let side = (head - tail).cross(lens.forward).normalize_or_zero() * 0.06;
            scene.add_sprite(Sprite::band(0.8, [tail; 2], [head - side, head + side], LINEN.extend(0.7)));
            scene.add_sprite(Sprite::facing(
                &lens,
                Shape::Disc { softness: 0.0 },
                head,
                Vec2::splat(0.075),
                PEBBLE.extend(1.0),
            ));
        }
        self.particles.draw(scene);
    }
}

impl Wave {
    /// Rings that run out over the ground, each with a wall of light on it.
    fn draw(&self, land: &Land, scene: &mut Scene) {
        for (lag, colour) in [0.28, 0.14, 0.0].into_iter().zip(self.colours).filter(|&(lag, _)| self.age > lag) {
            let age = (self.age - lag) / (1.0 - lag);
            let (reach, opacity) = (self.radius * (1.0 - (1.0 - age).powi(2)), 1.0 - age.powi(3));
            let points: Vec<Vec3> = circle(self.centre, reach, 1.0).map(|place| land.surface(place)).collect();
            for pair in points.windows(2) {
                let [from, to] = [pair[0], pair[1]].map(|point| {
                    let rise = Vec3::Y * 0.8 + (self.centre - point.xz()).extend(0.0).xzy() * (0.7 / reach.max(1.0));
                    [point - rise, point + rise]
                });
                scene.add_sprite(Sprite::band(1.0, from, to, colour.extend(opacity * 0.65)));
            }
            land.ribbon(scene, circle(self.centre, reach, 1.0), 0.12, colour.lerp(LINEN, 0.4).extend(opacity));
        }
    }
}
