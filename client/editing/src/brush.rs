//! Brushes, and what a stroke of each does along its path.

use std::collections::HashMap;

use independencia_engine::glam::{FloatExt, IVec2, Vec2};
use independencia_engine::noise::{chance, chance_point, ramp};
use independencia_world::{Angle, Ground, Prop};

use crate::path::{Touch, touches};
use crate::{Draft, Region, cell_of, props};

/// At full strength.
const RISE_CM_PER_SECOND: f32 = 1500.0;
const SMOOTHINGS_PER_SECOND: f32 = 30.0;
/// At full strength, this share of the tiles get a prop.
const THICKEST_SCATTER: f32 = 0.5;
/// A scattered prop is up to this share larger or smaller.
const SCATTERED_SCALES: f32 = 0.25;
const RIVER_DEPTH_CM: i32 = 110;
const FORD_DEPTH_CM: i32 = 30;
/// Banks are cut back this many tiles, to a slope that can be walked on whichever way it faces.
const BANK_TILES: f32 = 6.0;
const BANK_CM_PER_TILE: f32 = 85.0;
/// A bridge reaches this many tiles over a bank that is lower than this above the water.
const ABUTMENT_TILES: i32 = 2;
const ABUTMENT_CM: i32 = 70;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// Across, in tiles. At 1 it takes one corner, or one tile.
    pub size: u32,
    /// From 0 to 1: how fast it works, or how thickly it covers.
    pub strength: f32,
    /// From 0 to 1: the share of its radius over which it fades.
    pub softness: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Raise,
    Lower,
    Smooth,
    /// To an even slope, from the height where each stretch begins to that where it ends. Two alike flatten.
    Grade([i32; 2]),
    Paint(Ground),
    /// Over water it is a bridge.
    Road(Ground),
    River,
    Ford,
    Scatter(Prop),
    ClearProps,
}

pub struct Stroke {
    effect: Effect,
    brush: Brush,
    /// Chance is the same all through a stroke, so that going over a place again adds nothing.
    salt: u32,
    last: Vec2,
    dabs: u32,
    /// For each corner that has been graded, the height that it had and the most weight that it has been given.
    graded: HashMap<IVec2, (i32, f32)>,
}

impl Brush {
    pub const SIZES: std::ops::RangeInclusive<u32> = 1..=64;

    pub fn radius(self) -> f32 {
        self.size as f32 / 2.0
    }

    fn weight(self, distance: f32) -> f32 {
        let softness = if self.size == 1 { 0.0 } else { self.softness };
        ramp(self.radius() + 0.01, self.radius() * (1.0 - softness), distance)
    }

    /// Where it really works when it is held at a place. A small one keeps to the grid, so that its mark is always alike.
    pub fn snap(self, effect: &Effect, place: Vec2) -> Vec2 {
        match (self.size, effect.is_for_corners()) {
            (1 | 3, true) | (2 | 4, false) => place.round(),
            (1 | 3, false) | (2 | 4, true) => place.floor() + 0.5,
            _ => place,
        }
    }
}

impl Effect {
    pub fn is_for_corners(&self) -> bool {
        matches!(self, Self::Raise | Self::Lower | Self::Smooth | Self::Grade(_))
    }

    /// Whether it goes on working while the brush is held still.
    pub fn builds_up(&self) -> bool {
        matches!(self, Self::Raise | Self::Lower | Self::Smooth)
    }
}

impl Stroke {
    pub fn new(effect: Effect, brush: Brush, from: Vec2, salt: u32) -> Self {
        Self { last: brush.snap(&effect, from), effect, brush, salt, dabs: 0, graded: HashMap::new() }
    }

    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// Takes the brush on through some places, or holds it still, for this long.
    pub fn go(&mut self, draft: &mut Draft, through: &[Vec2], seconds: f32) {
        let mut path = vec![self.last, self.last];
        path.extend(through.iter().map(|&place| self.brush.snap(&self.effect, place)));
        (self.last, self.dabs) = (path[path.len() - 1], self.dabs + 1);
        let (brush, salt, work) = (self.brush, self.salt, self.brush.strength * seconds);
        let corners = |reach| touches(&path, reach, draft.whole().corners(), 0.0);
        let tiles = || touches(&path, brush.radius(), draft.whole(), 0.5);
        let is_covered = |touch: &Touch, share: f32| chance(touch.cell, salt) < brush.weight(touch.distance) * share;
        match self.effect {
            Effect::Raise | Effect::Lower => {
                let rise_cm = RISE_CM_PER_SECOND * if self.effect == Effect::Raise { work } else { -work };
                let heights = corners(brush.radius()).into_iter().map(|touch| self.nudged(draft, &touch, rise_cm));
                draft.reshape(heights.collect());
            }
            Effect::Smooth => {
                let share = (SMOOTHINGS_PER_SECOND * work).min(1.0);
                let smoothed = |touch: Touch| self.nudged(draft, &touch, unevenness_cm(draft, touch.cell) * share);
                draft.reshape(corners(brush.radius()).into_iter().map(smoothed).collect());
            }
            Effect::Grade([from_cm, to_cm]) => {
                let heights = corners(brush.radius()).into_iter().map(|Touch { cell, distance, along }| {
                    let (before_cm, weight) = self.graded.entry(cell).or_insert((draft.height_cm(cell), 0.0));
                    *weight = weight.max(brush.weight(distance));
                    let wanted_cm = (from_cm as f32).lerp(to_cm as f32, along);
                    (cell, (*before_cm as f32).lerp(wanted_cm, *weight).round() as i32)
                });
                let heights = heights.collect();
                draft.reshape(heights);
            }
            Effect::Paint(ground) => {
                for Touch { cell, .. } in tiles().into_iter().filter(|touch| is_covered(touch, brush.strength)) {
                    if ground == Ground::Crag || draft.water_on(cell).is_none() {
                        draft.set_ground(cell, ground);
                    }
                }
            }
            Effect::Road(paving) => {
                for Touch { cell, .. } in tiles() {
                    draft.set_ground(cell, if needs_bridge(draft, cell) { Ground::Bridge } else { paving });
                }
            }
            Effect::River | Effect::Ford => {
                let (corners, tiles) = (corners(brush.radius() + BANK_TILES), tiles());
                self.dig(draft, corners, tiles);
            }
            Effect::Scatter(ref model) => {
                let sown = tiles().into_iter().filter(|touch| is_covered(touch, brush.strength * THICKEST_SCATTER));
                sown.for_each(|touch| scatter(draft, model, touch.cell, salt));
            }
            Effect::ClearProps => {
                let props = tiles().into_iter().flat_map(|touch| draft.props_in(Region::of_square(touch.cell, 1)));
                draft.remove_props(props.map(|(index, _)| index).collect());
            }
        }
    }

    /// Chance rounds it, so that the least change adds up over many frames.
    fn nudged(&self, draft: &Draft, touch: &Touch, by_cm: f32) -> (IVec2, i32) {
        let by_cm = by_cm * self.brush.weight(touch.distance) + chance(touch.cell, self.dabs);
        (touch.cell, draft.height_cm(touch.cell) + by_cm.floor() as i32)
    }

    fn dig(&self, draft: &mut Draft, corners: Vec<Touch>, tiles: Vec<Touch>) {
        let (is_ford, level_cm) = (self.effect == Effect::Ford, draft.map().water_level_cm);
        // A river's banks begin under water, so that the water is as wide as the brush.
        let (depth_cm, bed_radius) = match is_ford {
            true => (FORD_DEPTH_CM, self.brush.radius() + 0.5),
            false => (RIVER_DEPTH_CM, (self.brush.radius() - 0.7).max(0.75)),
        };
        let dug = |Touch { cell, distance, .. }: Touch| {
            let (beyond_bed, before_cm) = ((distance - bed_radius).max(0.0), draft.height_cm(cell));
            let [lowest_cm, highest_cm] =
                [-1.0, 1.0].map(|way| level_cm - depth_cm + (way * beyond_bed * BANK_CM_PER_TILE) as i32);
            (cell, if is_ford { before_cm.clamp(lowest_cm, highest_cm) } else { before_cm.min(highest_cm) })
        };
        draft.reshape(corners.into_iter().map(dug).collect());
        for Touch { cell, .. } in tiles {
            draft.set_ground(cell, draft.water_on(cell).unwrap_or(Ground::Sand));
        }
    }
}

/// How far the land round a corner lies above it.
fn unevenness_cm(draft: &Draft, corner: IVec2) -> f32 {
    let round = Region::of_square(corner, 1).widened(1).cells();
    round.map(|near| draft.height_cm(near) - draft.height_cm(corner)).sum::<i32>() as f32 / 9.0
}

fn needs_bridge(draft: &Draft, cell: IVec2) -> bool {
    let tile = Region::of_square(cell, 1);
    let is_low =
        tile.corners().cells().any(|corner| draft.height_cm(corner) < draft.map().water_level_cm + ABUTMENT_CM);
    is_low && tile.widened(ABUTMENT_TILES).cells().any(|near| draft.water_on(near).is_some())
}

/// Ways, fields, water and other props are left clear.
fn scatter(draft: &mut Draft, model: &Prop, cell: IVec2, salt: u32) {
    let scale = 1.0 + (chance(cell, salt ^ 1) * 2.0 - 1.0) * SCATTERED_SCALES;
    let prop = props::facing(model, Angle((chance(cell, salt ^ 2) * 16.0) as u8 * 16));
    let prop = Prop { scale_percent: (f32::from(model.scale_percent) * scale) as u16, ..prop };
    let prop = props::at(&prop, cell.as_vec2() + 0.25 + chance_point(cell, salt ^ 3) * 0.5);
    let is_free = |cell: IVec2| {
        let ground = draft.ground(cell);
        let is_kept_clear = ground.is_wet() || matches!(ground, Ground::Road | Ground::Cobbles | Ground::Field);
        !is_kept_clear && !draft.is_built_on(cell) && draft.props_in(Region::of_square(cell, 1)).next().is_none()
    };
    if prop.blocked_tiles().map(cell_of).chain([cell]).all(is_free) {
        draft.add_prop(prop);
    }
}
