//! The field in the terms of the engine's cameras: where the action is, who is filmed, and what is in the way.

use std::collections::BTreeMap;

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use independencia_engine::shots::{Interest, Subject, Surroundings};
use independencia_world::{Activity, Handle};

use crate::battlefield::{Battlefield, Figure};

/// In tiles. People are counted by squares of this side.
const SQUARE: f32 = 12.0;
/// A blow is still news after this long.
const FRESH_SECONDS: f32 = 2.0;
/// Of houses and trees, in tiles.
const CLUTTER_HEIGHT: f32 = 3.6;
/// Free flight goes this far beyond the map's edge, and this high above its water.
const FLIGHT_MARGIN: f32 = 12.0;
const CEILING: f32 = 130.0;

/// A few who fight outweigh a column on the march, and that an army at rest.
fn weight_of(figure: &Figure) -> f32 {
    match figure.unit.activity {
        _ if figure.since_hurt < FRESH_SECONDS => 12.0,
        Activity::Attacking => 12.0,
        Activity::Walking => 1.0,
        Activity::Building => 0.5,
        Activity::Watching | Activity::Holding => 0.05,
    }
}

/// One for each square with people in it, shown by the busiest of them, and of those the least likely to fall.
pub fn interests(field: &Battlefield) -> Vec<Interest> {
    let mut squares = BTreeMap::<[i32; 2], (f32, &Figure)>::new();
    let rank = |figure: &Figure| (weight_of(figure), figure.unit.hp);
    for figure in field.troops.in_sight() {
        let (weight, star) = squares.entry((figure.position.xz() / SQUARE).as_ivec2().into()).or_insert((0.0, figure));
        *weight += weight_of(figure);
        if rank(figure) > rank(star) {
            *star = figure;
        }
    }
    let interest =
        |(weight, star): (f32, &Figure)| Interest { subject: star.unit.id.0.into(), place: star.position, weight };
    squares.into_values().map(interest).collect()
}

pub fn subject(field: &Battlefield, id: u64) -> Option<Subject> {
    let figure = field.troops.get(Handle(id.try_into().ok()?))?;
    let heading = vec3(figure.heading.x, 0.0, figure.heading.y);
    Some(Subject { id, position: figure.position, heading, height: field.troops.height_of(figure) })
}

impl Surroundings for Battlefield {
    fn ground(&self, place: Vec2) -> f32 {
        self.land.surface(place).y
    }

    fn clutter(&self, place: Vec2) -> f32 {
        if self.shelter().contains(self.land.pos_at(place).tile()) { CLUTTER_HEIGHT } else { 0.0 }
    }

    fn confine(&self, eye: Vec3) -> Vec3 {
        let place = eye.xz().clamp(Vec2::splat(-FLIGHT_MARGIN), self.land.size() + FLIGHT_MARGIN);
        vec3(place.x, eye.y.min(self.land.water_level + CEILING), place.y)
    }
}
