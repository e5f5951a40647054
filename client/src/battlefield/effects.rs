//! Stones, smoke, dust and the waves of the leaders' calls. They are for the eye and decide nothing.

use std::f32::consts::TAU;

use independencia_engine::glam::{FloatExt, Vec2, Vec3, vec3};
use independencia_engine::{Scene, Shape, Sprite};
use independencia_world::{Effect, Missile, TICKS_PER_SECOND};

use super::figure::Figure;
use super::land::Land;
use crate::art::palette::{GOLD, LINEN, rgb};

/// Beyond this many, more smoke would only hide the battle and slow it.
const MAX_PUFFS: usize = 3000;
const WIND: Vec3 = vec3(0.3, 0.25, 0.15);
const CHEST: Vec3 = vec3(0.0, 0.75, 0.0);
const DUST: Vec3 = rgb(0xc9b083);
const WAVE_SECONDS: f32 = 1.3;
/// A shot at someone out of sight is shown flying this far.
const BLIND_SHOT_TILES: f32 = 6.0;

#[derive(Default)]
pub struct Effects {
    puffs: Vec<Timed<Puff>>,
    stones: Vec<Timed<Stone>>,
    waves: Vec<Timed<Wave>>,
}

/// Something that lasts a while.
struct Timed<T> {
    what: T,
    seconds: f32,
    /// From 0 to 1.
    age: f32,
}

struct Puff {
    from: Vec3,
    /// How far it is thrown before only the wind moves it.
    thrown: Vec3,
    radius: f32,
    colour: Vec3,
    opacity: f32,
}

struct Stone {
    from: Vec3,
    to: Vec3,
}

struct Wave {
    centre: Vec2,
    radius: f32,
    /// From the last ring to the first.
    colours: [Vec3; 3],
}

fn timed<T>(seconds: f32, what: T) -> Timed<T> {
    Timed { what, seconds, age: 0.0 }
}

/// Things go only after they have been old for a frame, so that even the briefest is seen at a low frame rate.
fn grow_older<T>(things: &mut Vec<Timed<T>>, seconds: f32) {
    things.retain(|thing| thing.age < 1.0);
    things.iter_mut().for_each(|thing| thing.age = (thing.age + seconds / thing.seconds).min(1.0));
}

impl Effects {
    fn puff(&mut self, seconds: f32, puff: Puff) {
        if self.puffs.len() < MAX_PUFFS {
            self.puffs.push(timed(seconds, puff));
        }
    }

    pub fn dust(&mut self, from: Vec3) {
        self.puff(
            0.7,
            Puff { from: from + Vec3::Y * 0.2, thrown: Vec3::ZERO, radius: 0.45, colour: DUST, opacity: 0.6 },
        );
    }

    pub fn collapse(&mut self, from: Vec3, half: f32) {
        for way in (0..8).map(|step| Vec2::from_angle(step as f32 * TAU / 8.0)) {
            let thrown = vec3(way.x, 0.6, way.y) * half;
            self.puff(2.2, Puff { from, thrown, radius: half * 1.1, colour: DUST, opacity: 0.8 });
        }
    }

    pub fn burn(&mut self, from: Vec3, has_flames: bool) {
        self.puff(2.6, Puff { from, thrown: Vec3::Y * 1.6, radius: 0.8, colour: rgb(0x3c3632), opacity: 0.6 });
        if has_flames {
            self.puff(0.8, Puff { from, thrown: Vec3::Y * 0.4, radius: 0.6, colour: rgb(0xff8c28), opacity: 1.0 });
        }
    }

    pub fn shoot(&mut self, shooter: &Figure, target: Option<Vec3>, missile: &Missile) {
        let ahead = vec3(shooter.heading.x, 0.0, shooter.heading.y);
        let from = shooter.position + CHEST;
        if missile.arcs {
            let to = target.map_or(from + ahead * BLIND_SHOT_TILES, |target| target + CHEST);
            let speed = missile.speed.to_tiles() as f32 * TICKS_PER_SECOND as f32;
            self.stones.push(timed((from.distance(to) / speed).max(0.1), Stone { from: from + Vec3::Y * 0.5, to }));
            return;
        }
        let from = from + ahead * 1.1;
        for (reach, radius, seconds) in [(0.4, 0.5, 1.7), (1.3, 0.75, 2.4)] {
            let thrown = ahead * (reach + shooter.quirk() * 0.4);
            self.puff(seconds, Puff { from, thrown, radius, colour: rgb(0xf2f0ea), opacity: 0.7 });
        }
        self.puff(0.14, Puff { from, thrown: ahead * 0.3, radius: 0.55, colour: rgb(0xffc850), opacity: 1.0 });
    }

    pub fn wave(&mut self, centre: Vec2, radius: f32, effect: Effect) {
        let colours = match effect {
            Effect::Inspire => [rgb(0xe03a28), GOLD, rgb(0xfff2c0)],
            Effect::Volley => [rgb(0x2a56d0), rgb(0x9cc0ff), LINEN],
        };
        self.waves.push(timed(WAVE_SECONDS, Wave { centre, radius, colours }));
    }

    pub fn animate(&mut self, seconds: f32) {
        grow_older(&mut self.puffs, seconds);
        grow_older(&mut self.stones, seconds);
        grow_older(&mut self.waves, seconds);
    }

    pub fn draw(&self, land: &Land, scene: &mut Scene) {
        let lens = *scene.lens();
        let mut disc = |softness, centre, radius, colour: Vec3, opacity| {
            let shape = Shape::Disc { softness };
            scene.add_sprite(Sprite::facing(&lens, shape, centre, Vec2::splat(radius), colour.extend(opacity)));
        };
        for &Timed { what: Stone { from, to }, age, .. } in &self.stones {
            let at = |age: f32| from.lerp(to, age) + Vec3::Y * age * (1.0 - age) * from.distance(to) * 0.9;
            for (behind, radius, opacity) in [(0.06, 0.05, 0.3), (0.03, 0.07, 0.5)] {
                disc(0.5, at((age - behind).max(0.0)), radius, LINEN, opacity);
            }
            disc(0.0, at(age), 0.09, rgb(0x4a443e), 1.0);
        }
        for &Timed { what: ref puff, age, seconds } in &self.puffs {
            let spread = 1.0 - (1.0 - age).powi(4);
            let centre = puff.from + puff.thrown * spread + WIND * age * seconds;
            disc(0.8, centre, puff.radius * 0.35.lerp(1.0, spread), puff.colour, puff.opacity * (1.0 - age));
        }
        for &Timed { what: Wave { centre, radius, colours }, age, .. } in &self.waves {
            for (lag, colour) in [0.3, 0.15, 0.0].into_iter().zip(colours) {
                let reach = radius * (1.0 - (1.0 - (age - lag).max(0.0) / (1.0 - lag)).powi(2));
                let count = (reach * TAU / 0.4).ceil();
                for step in 0..count as u32 {
                    let place = centre + Vec2::from_angle(step as f32 / count * TAU) * reach;
                    disc(1.0, land.surface(place) + Vec3::Y * 0.5, 0.6, colour, 0.6 * (1.0 - age * age));
                }
            }
        }
    }
}
