//! The rules: what moves, what collides, and when it is over.

use std::f32::consts::TAU;

use independencia_engine::glam::{Vec2, Vec3, ivec2, vec3};
use independencia_engine::noise::chance;
use independencia_engine::{Sphere, rgb};

pub const EARTH: Sphere = Sphere { centre: Vec3::ZERO, radius: 4.6 };
pub const EARTH_HEALTH: f32 = 20.0;
pub const WAVES: u32 = 5;
pub const RANGE: f32 = 21.0;
const BOLT_SPEED: f32 = 44.0;
const PLASMA_SPEED: f32 = 10.0;
/// The ship stays in view.
const CORNERS: [Vec3; 2] = [vec3(-25.0, 0.0, -21.0), vec3(25.0, 0.0, 15.0)];
const INVADERS_ORBIT: f32 = 15.0;
/// A rock larger than this breaks in two.
const BRITTLE_RADIUS: f32 = 1.4;
const SECONDS_BETWEEN_WAVES: f32 = 3.0;

pub struct Ship {
    pub name: &'static str,
    pub colour: Vec3,
    pub speed: f32,
    pub hull: f32,
    pub damage: f32,
    pub reload_seconds: f32,
}

pub static SHIPS: [Ship; 3] = [
    Ship { name: "Colibrí", colour: rgb(0x3ee6a8), speed: 24.0, hull: 7.0, damage: 1.0, reload_seconds: 0.09 },
    Ship { name: "Cóndor", colour: rgb(0x58b7ff), speed: 17.0, hull: 10.0, damage: 2.0, reload_seconds: 0.19 },
    Ship { name: "Armadillo", colour: rgb(0xffa640), speed: 11.0, hull: 14.0, damage: 4.0, reload_seconds: 0.38 },
];

#[derive(Clone, Copy)]
pub struct Foe {
    pub number: i32,
    pub is_invader: bool,
    pub body: Sphere,
    velocity: Vec3,
    health: f32,
    seconds_to_fire: f32,
}

pub struct Bolt {
    pub body: Sphere,
    pub velocity: Vec3,
    pub is_hostile: bool,
    seconds_left: f32,
}

#[derive(Clone, Copy)]
pub enum Event {
    Fired,
    InvaderFired,
    Hit,
    Destroyed,
    Harmed,
    NewWave,
}

pub struct Battle {
    pub choice: usize,
    pub body: Sphere,
    pub velocity: Vec3,
    pub facing: Vec3,
    pub hull: f32,
    pub earth: f32,
    pub score: u32,
    pub wave: u32,
    /// It is negative during the lull before the wave.
    pub wave_seconds: f32,
    pub foes: Vec<Foe>,
    pub bolts: Vec<Bolt>,
    /// What has happened and where, for the game to show and to sound.
    pub events: Vec<(Event, Sphere)>,
    sent_in_wave: u32,
    foes_made: i32,
    seconds_to_fire: f32,
}

impl Foe {
    /// Where a bolt from a place would meet it.
    pub fn lead_from(&self, place: Vec3) -> Vec3 {
        self.body.centre + self.velocity * self.body.centre.distance(place) / BOLT_SPEED
    }
}

impl Bolt {
    fn new(from: Vec3, to: Vec3, is_hostile: bool) -> Self {
        let speed = if is_hostile { PLASMA_SPEED } else { BOLT_SPEED };
        let (body, velocity) = (Sphere { centre: from, radius: 0.35 }, (to - from).normalize_or(Vec3::X) * speed);
        Self { body, velocity, is_hostile, seconds_left: RANGE / speed }
    }
}

impl Battle {
    pub fn new(choice: usize) -> Self {
        Self {
            choice,
            body: Sphere { centre: vec3(-3.0, 0.0, 10.0), radius: 1.3 },
            velocity: Vec3::ZERO,
            facing: Vec3::X,
            hull: SHIPS[choice].hull,
            earth: EARTH_HEALTH,
            score: 0,
            wave: 1,
            wave_seconds: -1.5,
            foes: Vec::new(),
            bolts: Vec::new(),
            events: Vec::new(),
            sent_in_wave: 0,
            foes_made: 0,
            seconds_to_fire: 0.0,
        }
    }

    pub fn ending(&self) -> Option<&'static str> {
        let endings = [
            (self.earth <= 0.0, "The Earth has fallen"),
            (self.hull <= 0.0, "Your ship is lost"),
            (self.wave > WAVES, "The Earth is saved"),
        ];
        endings.into_iter().find(|&(has_come, _)| has_come).map(|(_, words)| words)
    }

    pub fn advance(&mut self, seconds: f32, thrust: Vec2, aim: Vec3, fires: bool) {
        self.fly(seconds, thrust, aim, fires);
        self.send_wave(seconds);
        self.move_bolts(seconds);
        for foe in std::mem::take(&mut self.foes) {
            self.move_foe(foe, seconds);
        }
    }

    fn fly(&mut self, seconds: f32, thrust: Vec2, aim: Vec3, fires: bool) {
        let (ship, place) = (&SHIPS[self.choice], self.body.centre);
        let wanted = vec3(thrust.x, 0.0, thrust.y).clamp_length_max(1.0) * ship.speed;
        self.velocity = self.velocity.lerp(wanted, 1.0 - (-5.0 * seconds).exp());
        let moved = (place + self.velocity * seconds).clamp(CORNERS[0], CORNERS[1]);
        self.body.centre = moved.clamp_length_min(EARTH.radius + self.body.radius);
        self.facing = (aim - place).with_y(0.0).normalize_or(self.facing);
        self.seconds_to_fire -= seconds;
        if fires && self.seconds_to_fire <= 0.0 {
            self.seconds_to_fire = ship.reload_seconds;
            self.bolts.push(Bolt::new(place, aim, false));
            self.events.push((Event::Fired, self.body));
        }
    }

    fn send_wave(&mut self, seconds: f32) {
        self.wave_seconds += seconds;
        if self.sent_in_wave == 5 + 4 * self.wave {
            if self.foes.is_empty() {
                self.score += 10 * self.earth as u32;
                (self.wave, self.wave_seconds, self.sent_in_wave) = (self.wave + 1, -SECONDS_BETWEEN_WAVES, 0);
                self.earth = (self.earth + 2.0).min(EARTH_HEALTH);
                self.hull = (self.hull + 2.0).min(SHIPS[self.choice].hull);
                self.events.push((Event::NewWave, EARTH));
            }
        } else if self.wave_seconds > self.sent_in_wave as f32 * (1.25 - 0.1 * self.wave as f32) {
            self.sent_in_wave += 1;
            let [angle, height, size] = [0, 1, 2].map(|salt| chance(ivec2(self.foes_made, 0), salt));
            let is_invader = self.sent_in_wave.is_multiple_of((7 - self.wave).max(4));
            let way = Vec2::from_angle(angle * TAU);
            let centre = vec3(way.x * 40.0, height * 8.0 - 4.0, way.y * 32.0 - 4.0);
            let body = Sphere { centre, radius: if is_invader { 1.6 } else { 0.9 + size * 1.3 } };
            self.add_foe(is_invader, body, -centre.normalize() * (4.2 + 0.35 * self.wave as f32 - body.radius * 0.7));
        }
    }

    fn add_foe(&mut self, is_invader: bool, body: Sphere, velocity: Vec3) {
        let health = if is_invader { 7.0 } else { (body.radius * 1.7).round() };
        self.foes.push(Foe { number: self.foes_made, is_invader, body, velocity, health, seconds_to_fire: 2.0 });
        self.foes_made += 1;
    }

    fn move_bolts(&mut self, seconds: f32) {
        self.bolts.retain_mut(|bolt| {
            let (from, step) = (bolt.body, bolt.velocity * seconds);
            (bolt.body.centre, bolt.seconds_left) = (from.centre + step, bolt.seconds_left - seconds);
            if !bolt.is_hostile
                && let Some(foe) = self.foes.iter_mut().find(|foe| from.meets(step, foe.body))
            {
                foe.health -= SHIPS[self.choice].damage;
                self.events.push((Event::Hit, bolt.body));
                return false;
            }
            let victims = [(self.body, &mut self.hull), (EARTH, &mut self.earth)];
            let Some((_, health)) = victims.into_iter().find(|&(body, _)| bolt.is_hostile && from.meets(step, body))
            else {
                return bolt.seconds_left > 0.0 && !from.meets(step, EARTH);
            };
            *health -= 1.0;
            self.events.push((Event::Harmed, bolt.body));
            false
        });
    }

    /// Puts it back among the foes if it lives.
    fn move_foe(&mut self, mut foe: Foe, seconds: f32) {
        let (place, radius) = (foe.body.centre, foe.body.radius);
        let sideways = place.cross(Vec3::Y).normalize();
        if foe.is_invader {
            let to_orbit = place.with_y(0.0).normalize() * INVADERS_ORBIT - place;
            foe.velocity = to_orbit.clamp_length_max(6.0) + sideways * 3.5;
            foe.seconds_to_fire -= if to_orbit.length() < 4.0 { seconds } else { 0.0 };
        }
        if foe.seconds_to_fire < 0.0 {
            foe.seconds_to_fire = 2.6;
            let target = if place.distance(self.body.centre) < INVADERS_ORBIT { self.body } else { EARTH };
            self.bolts.push(Bolt::new(place, target.centre, true));
            self.events.push((Event::InvaderFired, foe.body));
        }
        foe.body.centre += foe.velocity * seconds;
        let victims = [(self.body, &mut self.hull), (EARTH, &mut self.earth)];
        if let Some((_, health)) = victims.into_iter().find(|&(body, _)| foe.body.touches(body)) {
            *health -= radius.round();
            self.events.push((Event::Harmed, foe.body));
        } else if foe.health > 0.0 {
            self.foes.push(foe);
        } else {
            self.score += if foe.is_invader { 250 } else { 50 };
            self.events.push((Event::Destroyed, foe.body));
            for side in [-1.0, 1.0].into_iter().filter(|_| !foe.is_invader && radius > BRITTLE_RADIUS) {
                let centre = place + sideways * side * radius;
                let velocity = -centre.normalize() * foe.velocity.length() * (1.1 + side * 0.15);
                self.add_foe(false, Sphere { centre, radius: radius * 0.5 }, velocity);
            }
        }
    }
}
