//! The rules: how the plane flies, what it hits, and when it is over.

use std::f32::consts::TAU;

use independencia_engine::glam::{EulerRot, FloatExt, Quat, Vec2, Vec3, Vec3Swizzles, vec2};
use independencia_engine::{Sphere, Terrain};

use crate::island::{self, RADIUS};

pub const BALLOONS: usize = 12;
pub const SPEEDS: [f32; 2] = [13.0, 27.0];
pub const CEILING: f32 = 80.0;
const SECONDS: f32 = 180.0;
const BULLET_SPEED: f32 = 110.0;
/// A bullet grows to this radius as it flies, which forgives a distant aim.
const BULLET_SPREAD: f32 = 2.2;
const RELOAD_SECONDS: f32 = 0.11;
/// After a crash the wreck is watched for this long.
const WRECK_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// To the right, and pulled back.
    pub stick: Vec2,
    pub boosts: bool,
    pub fires: bool,
}

/// Angles are in radians: clockwise from east, up, and with the right wing down.
#[derive(Clone, Copy)]
pub struct Plane {
    pub position: Vec3,
    pub heading: f32,
    pub pitch: f32,
    pub bank: f32,
    pub speed: f32,
}

pub struct Bullet {
    pub position: Vec3,
    pub velocity: Vec3,
    age: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Fired,
    Burst,
    Crashed,
}

pub struct Sortie {
    pub plane: Plane,
    pub planes_left: u32,
    /// While it is positive the plane is a wreck.
    pub wreck_seconds: f32,
    pub seconds_left: f32,
    pub score: u32,
    /// Each has its number.
    pub balloons: Vec<(usize, Sphere)>,
    pub bullets: Vec<Bullet>,
    /// What has happened and where, for the game to show and to sound.
    pub events: Vec<(Event, Vec3)>,
    seconds_to_fire: f32,
}

impl Plane {
    fn arriving(terrain: &Terrain) -> Self {
        let position = island::above(terrain, vec2(0.0, RADIUS as f32 * 1.15), 20.0);
        Self { position, heading: -TAU / 4.0, pitch: 0.0, bank: 0.0, speed: SPEEDS[0] }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YZX, -self.heading, self.pitch, self.bank)
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::X
    }

    pub fn is_astray(&self) -> bool {
        self.position.xz().length() > RADIUS as f32 * 1.35
    }

    /// The stick sets the bank and the climb, and the bank turns it. Let go, it levels itself.
    fn fly(&mut self, seconds: f32, Controls { mut stick, boosts, .. }: Controls) {
        if self.is_astray() {
            stick.x = self.forward().xz().angle_to(-self.position.xz()).clamp(-1.0, 1.0);
        }
        let ease = |rate: f32| 1.0 - (-rate * seconds).exp();
        self.bank = self.bank.lerp(stick.x * 0.95, ease(4.0));
        self.pitch = self.pitch.lerp((stick.y * 0.75).min((CEILING - self.position.y) * 0.05), ease(1.3));
        self.speed = self.speed.lerp(SPEEDS[usize::from(boosts)] - self.pitch * 5.0, ease(1.2));
        self.heading += self.bank * 1.05 * seconds;
        self.position += self.forward() * self.speed * seconds;
    }
}

impl Sortie {
    pub fn new(terrain: &Terrain) -> Self {
        // A spiral, from the plane's way in towards the middle.
        let balloon = |number: usize| {
            let way = Vec2::from_angle(TAU / 4.0 - 0.06 - number as f32 * 0.62);
            let place = way * RADIUS as f32 * (0.74 - 0.042 * number as f32);
            let centre = island::above(terrain, place, 14.0);
            (number, Sphere { centre: centre.with_y(centre.y.max(20.0)), radius: 2.8 })
        };
        Self {
            plane: Plane::arriving(terrain),
            planes_left: 3,
            wreck_seconds: 0.0,
            seconds_left: SECONDS,
            score: 0,
            balloons: (0..BALLOONS).map(balloon).collect(),
            bullets: Vec::new(),
            events: Vec::new(),
            seconds_to_fire: 0.0,
        }
    }

    pub fn ending(&self) -> Option<&'static str> {
        match self {
            _ if self.balloons.is_empty() => Some("The sky is clear"),
            Self { planes_left: 0, .. } => Some("No planes left"),
            _ => (self.seconds_left <= 0.0).then_some("Out of time"),
        }
    }

    pub fn nearest_balloon(&self) -> Option<Vec3> {
        let centres = self.balloons.iter().map(|(_, balloon)| balloon.centre);
        centres.min_by_key(|centre| centre.distance_squared(self.plane.position) as u32)
    }

    pub fn advance(&mut self, seconds: f32, controls: Controls, terrain: &Terrain) {
        self.seconds_left -= seconds;
        self.move_bullets(seconds, terrain);
        if self.wreck_seconds > 0.0 {
            self.wreck_seconds -= seconds;
            if self.wreck_seconds <= 0.0 {
                self.plane = Plane::arriving(terrain);
            }
            return;
        }
        self.plane.fly(seconds, controls);
        let position = self.plane.position;
        self.burst(Sphere { centre: position, radius: 1.0 }, Vec3::ZERO);
        if island::is_solid(terrain, position) {
            (self.planes_left, self.wreck_seconds) = (self.planes_left - 1, WRECK_SECONDS);
            self.events.push((Event::Crashed, position));
        }
        self.seconds_to_fire -= seconds;
        if controls.fires && self.seconds_to_fire <= 0.0 {
            self.seconds_to_fire = RELOAD_SECONDS;
            self.bullets.push(Bullet { position, velocity: self.plane.forward() * BULLET_SPEED, age: 0.0 });
            self.events.push((Event::Fired, position));
        }
    }

    fn move_bullets(&mut self, seconds: f32, terrain: &Terrain) {
        for Bullet { position, velocity, age } in std::mem::take(&mut self.bullets) {
            let (body, step) = (Sphere { centre: position, radius: age * BULLET_SPREAD }, velocity * seconds);
            if !self.burst(body, step) && age < 0.7 && !island::is_solid(terrain, position) {
                self.bullets.push(Bullet { position: position + step, velocity, age: age + seconds });
            }
        }
    }

    /// Returns whether a body meets a balloon along its step.
    fn burst(&mut self, body: Sphere, step: Vec3) -> bool {
        let Some(index) = self.balloons.iter().position(|&(_, balloon)| body.meets(step, balloon)) else {
            return false;
        };
        self.events.push((Event::Burst, self.balloons.remove(index).1.centre));
        self.score += 100 + if self.balloons.is_empty() { 10 * self.seconds_left as u32 } else { 0 };
        true
    }
}
