//! Health bars. In a crowd only those that have room are drawn, the worst hurt first, so they never run together.

use independencia_engine::glam::{IVec2, Vec2, Vec3, vec2};
use independencia_engine::{Scene, Shape, Sprite};

use super::HOSTILE;
use crate::art::palette::{GOLD, rgb};

/// The screen is shared out in cells of this many points.
const CELL: Vec2 = vec2(4.0, 3.0);
/// The points that are kept clear on each side of a bar.
const CLEARANCE: Vec2 = vec2(2.0, 2.5);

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

/// Which parts of the screen have a bar already.
struct Room {
    size: IVec2,
    is_taken: Vec<bool>,
}

impl Room {
    fn new(screen: Vec2) -> Self {
        let size = (screen / CELL).ceil().as_ivec2().max(IVec2::ONE);
        Self { size, is_taken: vec![false; size.element_product() as usize] }
    }

    fn claim(&mut self, centre: Vec2, half: Vec2) -> bool {
        let cell = |at: Vec2| (at / CELL).as_ivec2().clamp(IVec2::ZERO, self.size - 1);
        let (least, most, width) = (cell(centre - half - CLEARANCE), cell(centre + half + CLEARANCE), self.size.x);
        let rows = (least.y..=most.y).map(|y| (y * width + least.x) as usize..=(y * width + most.x) as usize);
        let is_free = !rows.clone().any(|row| self.is_taken[row].contains(&true));
        if is_free {
            rows.for_each(|row| self.is_taken[row].fill(true));
        }
        is_free
    }
}

pub fn draw(mut bars: Vec<Bar>, scene: &mut Scene) {
    let lens = *scene.lens();
    let mut room = Room::new(lens.screen);
    // By thirds, so that two bars do not swap with every blow.
    bars.sort_by_key(|bar| (!bar.is_first, (bar.filled * 3.0) as u8));
    for Bar { above, filled, half_points, .. } in bars {
        if lens.project(above).is_some_and(|at| room.claim(at, half_points)) {
            let (half, colour) = (half_points / lens.scale_at(above), health_colour(filled).extend(0.95));
            scene.add_sprite(Sprite::facing(&lens, Shape::Bar { filled }, above, half, colour));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_in_a_packed_crowd_never_touch() {
        let (mut room, half) = (Room::new(vec2(400.0, 300.0)), vec2(9.0, 2.0));
        let crowd = (0..2000).map(|unit| vec2(20.0 + (unit * 37 % 360) as f32, 20.0 + (unit * 11 % 257) as f32));
        let drawn: Vec<Vec2> = crowd.filter(|&at| room.claim(at, half)).collect();
        assert!(drawn.len() > 100);
        for (index, &one) in drawn.iter().enumerate() {
            assert!(drawn[..index].iter().all(|&other| (one - other).abs().cmpge((half + CLEARANCE) * 2.0).any()));
        }
    }
}
