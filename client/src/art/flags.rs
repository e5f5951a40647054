//! The flag that shows who holds a town.

use independencia_engine::Model;
use independencia_engine::glam::vec3;
use independencia_world::Side;

use super::models;

pub const WAVE_SECONDS: f32 = 1.6;

/// It is bare while nobody holds the town. Its first clip waves the flag.
pub fn flagpole(owner: Option<Side>) -> Model {
    let name = owner.map_or("flags/none".into(), |side| format!("flags/{side}"));
    models::load_or_placeholder(&name, vec3(0.2, 3.0, 0.2))
}
