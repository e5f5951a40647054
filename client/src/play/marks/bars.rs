//! Health bars. The engine leaves out any that would touch an earlier one, so the worst hurt are given first.

use independencia_engine::glam::{Vec2, Vec3};
use independencia_engine::{Scene, Shape, Sprite};

use super::HOSTILE;
use crate::art::palette::{GOLD, rgb};

pub struct Bar {
    pub above: Vec3,
    pub filled: f32,
    pub half_points: Vec2,
    /// It is drawn before any other, as a leader's is.
    pub is_first: bool,
}

pub fn health_colour(share: f32) -> Vec3 {
    if share > 0.6 {
        rgb(0x6cd04c)
    } else if share > 0.3 {
        GOLD
    } else {
        HOSTILE
    }
}

pub fn draw(mut bars: Vec<Bar>, scene: &mut Scene) {
    let lens = *scene.lens();
    // By thirds, so that two bars do not swap with every blow.
    bars.sort_by_key(|bar| (!bar.is_first, (bar.filled * 3.0) as u8));
    for Bar { above, filled, half_points, .. } in bars {
        let (half, colour) = (half_points / lens.scale_at(above), health_colour(filled).extend(0.95));
        scene.add_sprite(Sprite::facing(&lens, Shape::Bar { filled }, above, half, colour));
    }
}
