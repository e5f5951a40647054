//! Roofs of clay tiles, laid in ribs that run down to the eaves.

use independencia_engine::MeshBuilder;
use independencia_engine::glam::{FloatExt, Vec2, Vec3, vec3};
use independencia_engine::noise::ramp;

use super::walls::{bays, each_wall, panel, slab};
use crate::models::paint::{CHARRED, CLAY_TILE, DARK_WOOD, FRESH_WOOD, blotch, rgb, roll, swing};
use crate::models::shapes::{Detail, Shapes, share};

/// Rise for each unit of run.
pub const PITCH: f32 = 0.52;
const OVERHANG: f32 = 0.17;
/// Across a rib: a share of its width, a height and a shade. Ribs meet in dark gutters.
const ROUND_RIB: [(f32, f32, f32); 4] = [(0.0, 0.0, 0.68), (0.3, 0.055, 1.06), (0.7, 0.055, 1.06), (1.0, 0.0, 0.68)];
const SHARP_RIB: [(f32, f32, f32); 3] = [(0.0, 0.0, 0.76), (0.5, 0.05, 1.08), (1.0, 0.0, 0.76)];

#[derive(Clone, Copy)]
pub struct Roof {
    /// Half the depth and width of the walls.
    pub half: Vec2,
    /// The height of the walls.
    pub eaves: f32,
    /// The colour of its gables. With none it is hipped, and with them its ridge runs along z.
    pub gables: Option<Vec3>,
    /// The share of its tiles that are gone.
    pub holes: f32,
    /// How black it is round them, from 0 to 1.
    pub soot: f32,
}

/// One slope, with its eave along z at the origin, climbing towards -x.
struct Slope {
    half_width: f32,
    run: f32,
    is_hipped: bool,
    holes: f32,
    soot: f32,
    seed: usize,
}

impl Roof {
    pub fn hipped(half: Vec2, eaves: f32) -> Self {
        Self { half, eaves, gables: None, holes: 0.0, soot: 1.0 }
    }

    pub fn lay(self, builder: &mut MeshBuilder, detail: Detail) {
        let (half, is_hipped) = (self.half + OVERHANG, self.gables.is_none());
        let (run, foot) = (if is_hipped { half.min_element() } else { half.x }, self.eaves - OVERHANG * PITCH + 0.04);
        if self.soot > 0.0 {
            slab(builder.colour(CHARRED), self.half - 0.02, self.eaves - 0.05, self.eaves - 0.01);
        }
        each_wall(builder, half, |builder, wall, half_width| {
            builder.at(Vec3::Y * foot, |builder| match self.gables {
                Some(colour) if wall % 2 == 1 => {
                    let (y, end) = (self.eaves - foot, self.half.x);
                    builder.colour(colour).face(&[
                        vec3(-OVERHANG, y, end),
                        vec3(-OVERHANG, y, -end),
                        vec3(-OVERHANG, run * PITCH, 0.0),
                    ]);
                }
                _ => Slope { half_width, run, is_hipped, holes: self.holes, soot: self.soot, seed: wall }
                    .lay(builder, detail),
            });
        });
        if detail > Detail::Far {
            self.ridges(builder, detail, foot, run);
        }
    }

    fn ridges(self, builder: &mut MeshBuilder, detail: Detail, foot: f32, run: f32) {
        let half = self.half + OVERHANG;
        let reach = if self.gables.is_some() { Vec2::Y * half.y } else { half - run };
        let end = |x: f32, z: f32| vec3(reach.x * x, foot + run * PITCH + 0.03, reach.y * z);
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let hips = corners.map(|(x, z)| (vec3(half.x * x, foot + 0.04, half.y * z), end(x, z)));
        for (from, to) in hips.into_iter().chain([(end(-1.0, -1.0), end(1.0, 1.0))]).filter(|(from, to)| from != to) {
            if self.holes > 0.4 {
                builder.colour(FRESH_WOOD.lerp(DARK_WOOD, self.soot)).beam(from, to, 0.05);
                continue;
            }
            let caps = if detail == Detail::Near { (from.distance(to) / 0.45).ceil() as usize } else { 1 };
            for cap in 0..caps {
                let [low, high] = [cap, cap + 1].map(|at| from.lerp(to, share(at, caps)));
                builder.colour(rgb(0xc8825a) * (1.0 + 0.08 * swing(cap, caps))).rod((low, 0.085), (high, 0.066), 4);
            }
        }
    }
}

/// A single slope that leans on a wall at x = 0, from a height there.
pub fn lean_to(builder: &mut MeshBuilder, detail: Detail, half_width: f32, run: f32, head: f32) {
    let slope = Slope { half_width, run, is_hipped: false, holes: 0.0, soot: 0.0, seed: 9 };
    builder.at(vec3(run, head - run * PITCH, 0.0), |builder| slope.lay(builder, detail));
}

impl Slope {
    fn limit(&self, z: f32) -> f32 {
        if self.is_hipped { self.run.min(self.half_width - z.abs()) } else { self.run }
    }

    fn point(&self, climb: f32, z: f32, lift: f32) -> Vec3 {
        let climb = climb.min(self.limit(z));
        vec3(-climb, climb * PITCH + lift, z)
    }

    fn lay(&self, builder: &mut MeshBuilder, detail: Detail) {
        if self.holes > 0.0 && detail > Detail::Far {
            for z in bays(self.half_width, 0.42) {
                builder.colour(FRESH_WOOD.lerp(DARK_WOOD, self.soot * 0.8)).beam(
                    self.point(0.05, z, -0.05),
                    self.point(self.run, z, -0.05),
                    0.038,
                );
            }
        }
        if detail == Detail::Far {
            let ridge = if self.is_hipped { self.half_width - self.run } else { self.half_width };
            let corners = [(0.0, self.half_width), (0.0, -self.half_width), (self.run, -ridge), (self.run, ridge)];
            let colour = CLAY_TILE.lerp(CHARRED, self.holes * self.soot) * 0.92;
            builder.colour(colour).face(&corners.map(|(climb, z)| self.point(climb, z, 0.03)));
            return;
        }
        panel(builder.colour(DARK_WOOD), -0.03, 0.0, self.half_width - 0.03, (-0.05, 0.05));
        let is_near = detail == Detail::Near;
        let ribs = (self.half_width * if is_near { 8.5 } else { 6.0 }).round() as usize;
        let courses = if is_near || self.holes > 0.0 { (self.run / 0.4).round().max(1.0) as usize } else { 1 };
        for (rib, course) in (0..ribs).flat_map(|rib| (0..courses).map(move |course| (rib, course))) {
            let z = |across: f32| self.half_width * (1.0 - 2.0 * (rib as f32 + across) / ribs as f32);
            let climbs = [course, course + 1].map(|at| self.run * share(at, courses));
            let middle = self.point(climbs[0], z(0.5), 0.0) + self.seed as f32 * 3.1;
            let soundness = blotch(middle * 1.25) * 0.5 + 0.5 - self.holes;
            if climbs[0] >= self.limit(z(0.0)).max(self.limit(z(1.0))) || (self.holes > 0.0 && soundness < 0.0) {
                continue;
            }
            let (seed, soot) = (
                self.seed * 100 + rib,
                if self.holes > 0.0 { 0.7 * self.soot * ramp(0.2, 0.0, soundness) } else { 0.0 },
            );
            let fired =
                CLAY_TILE.lerp(rgb(0xd49464), roll(seed, course).powi(3) * 0.7) * (1.0 + 0.07 * swing(course, seed));
            let weathered = fired.lerp(rgb(0x8c5a40), ramp(0.1, 0.9, blotch(middle * 0.9)) * 0.6);
            let section: &[_] = if is_near { &ROUND_RIB } else { &SHARP_RIB };
            builder.colour(weathered.lerp(CHARRED, soot)).grid((2, section.len()), false, |row, column| {
                // Each tile laps over the one below, and is darker where the next laps over it.
                let (across, height, shade) = section[column];
                let (lap, light) =
                    if is_near { [(1.3, 1.05), (0.8, 0.9)][row] } else { (1.0, 1.0.lerp(0.96, row as f32)) };
                (self.point(climbs[row] - 0.04 * (1 - row) as f32, z(across), height * lap), Vec3::splat(shade * light))
            });
        }
    }
}
