//! Making, turning and placing a prop so that what it blocks stays under its model.

use independencia_engine::glam::{Vec2, vec2};
use independencia_world::{Angle, Pos, Prop};

use crate::region::STEPS_PER_TILE;
use crate::{Region, pos_of};

/// Each built-in kind, and the tiles that it blocks when it faces east.
pub const KINDS: [(&str, [u8; 2]); 9] = [
    ("house", [2, 3]),
    ("church", [6, 4]),
    ("town-hall", [6, 4]),
    ("well", [1, 1]),
    ("fountain", [2, 2]),
    ("stall", [1, 1]),
    ("edict-post", [0, 0]),
    ("tree", [0, 0]),
    ("boulder", [1, 1]),
];
const QUARTER_TURN: u8 = 64;
const SMALL_TURN: u8 = 16;
const SCALE_STEP_PERCENT: i16 = 10;

/// It faces south, towards the camera.
pub fn of_kind(kind: &str) -> Prop {
    let blocks = KINDS.iter().find(|(known, _)| *known == kind).map_or([1, 1], |&(_, blocks)| blocks);
    let prop = Prop { kind: kind.to_owned(), at: Pos::default(), facing: Angle(0), scale_percent: 100, blocks };
    facing(&prop, Angle(QUARTER_TURN))
}

/// The least turn that it makes, in the steps of an [`Angle`]. What blocks several tiles stays square to the grid.
pub fn turn_step(prop: &Prop) -> u8 {
    if prop.blocks[0].max(prop.blocks[1]) > 1 { QUARTER_TURN } else { SMALL_TURN }
}

/// As near to that way as it can face.
pub fn facing(prop: &Prop, facing: Angle) -> Prop {
    let (step, [across, down]) = (turn_step(prop), prop.blocks);
    let facing = Angle(facing.0.wrapping_add(step / 2) / step * step);
    let is_upright = |angle: Angle| angle.0.wrapping_add(QUARTER_TURN / 2) / QUARTER_TURN % 2 == 1;
    let blocks = if is_upright(facing) == is_upright(prop.facing) { [across, down] } else { [down, across] };
    Prop { facing, blocks, ..prop.clone() }
}

/// As near to that place as it can stand.
pub fn at(prop: &Prop, place: Vec2) -> Prop {
    let half = half_size(prop);
    let place = if half.min_element() > 0.0 { (place - half).round() + half } else { place };
    Prop { at: pos_of(place), ..prop.clone() }
}

/// As near to that place as it can stand without leaving a region.
pub fn within(prop: &Prop, place: Vec2, region: Region) -> Prop {
    let half = half_size(prop).min(region.size().as_vec2() / 2.0);
    // The far edges belong to the tiles beyond.
    let last = region.end.as_vec2() - half.max(Vec2::splat(1.0 / STEPS_PER_TILE));
    at(prop, place.max(region.first.as_vec2() + half).min(last))
}

fn half_size(prop: &Prop) -> Vec2 {
    vec2(prop.blocks[0].into(), prop.blocks[1].into()) / 2.0
}

/// To the right by so many of its least turns, or to the left.
pub fn turned(prop: &Prop, steps: i8) -> Prop {
    facing(prop, prop.facing.turned(turn_step(prop).cast_signed().wrapping_mul(steps)))
}

/// Drawn larger by so many steps, or smaller.
pub fn grown(prop: &Prop, steps: i8) -> Prop {
    let (least, most) = Prop::SCALES_PERCENT.into_inner();
    let scale_percent = prop.scale_percent.saturating_add_signed(SCALE_STEP_PERCENT * i16::from(steps));
    Prop { scale_percent: scale_percent.clamp(least, most), ..prop.clone() }
}
