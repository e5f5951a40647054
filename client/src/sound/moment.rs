//! What the sound is told of a match in each frame.

use std::sync::Arc;

use independencia_engine::audio::Listener;
use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use independencia_world::{Event, Rules, Seat, Side, View};

use crate::battlefield::Battlefield;

/// As shares of the camera's distance. The middle of the screen is heard in full, and something of a screen beyond it.
const NEAR: f32 = 0.4;
const FAR: f32 = 1.5;
/// Beyond this distance the ears rise with the camera, so that a battle is fainter from high above.
const CLOSE_TILES: f32 = 20.0;
const RISE: f32 = 0.7;
/// A camera that looks down by less than this sine hears what is just ahead of it, and not the horizon.
const LEVEL: f32 = 0.25;
const EARSHOT_TILES: f32 = 12.0;

pub struct Moment<'a> {
    pub view: &'a Arc<View>,
    /// Since the last frame.
    pub events: &'a [Event],
    pub rules: &'a Rules,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    /// Whose fog is shown.
    pub eyes: Option<Side>,
    /// Seconds of the match to one of the clock.
    pub pace: f32,
    pub listener: Listener,
}

impl<'a> Moment<'a> {
    pub fn of(field: &'a Battlefield, seat: Option<Seat>) -> Option<Self> {
        let (view, lens) = (field.view()?, field.scene.lens());
        let is_level = -lens.forward.y < LEVEL;
        let near = || (lens.eye + lens.forward * EARSHOT_TILES).xz();
        let focus = if is_level { near() } else { field.land.hit(lens.ray(lens.screen / 2.0)) };
        let listener = listener(focus, lens.eye.distance(field.land.surface(focus)), lens.right.xz());
        let (events, rules) = (&field.news, &field.land.scenario.rules);
        Some(Self { view, events, rules, seat, eyes: field.eyes, pace: field.pace, listener })
    }
}

/// For the ear the land is flat.
pub fn on_the_flat(place: Vec2) -> Vec3 {
    vec3(place.x, 0.0, place.y)
}

/// The ears are over the middle of the screen, since from the camera itself all that is in view is equally far.
pub fn listener(focus: Vec2, camera_distance: f32, right: Vec2) -> Listener {
    Listener {
        position: on_the_flat(focus) + Vec3::Y * (camera_distance - CLOSE_TILES).max(0.0) * RISE,
        right: on_the_flat(right),
        near: camera_distance * NEAR,
        far: camera_distance * FAR,
    }
}
