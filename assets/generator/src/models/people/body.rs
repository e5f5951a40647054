//! The body under the clothes.

use independencia_engine::glam::{FloatExt, Vec3, vec3};
use independencia_engine::noise::ramp;
use independencia_engine::{MeshBuilder, Vertex};

use super::rig::{ARM, ARMS, CHEST, HEAD, HIPS, LEG, LEGS, NECK, SIDES};
use crate::models::paint::{BLACK, LEATHER, LINEN, rgb};
use crate::models::shapes::{Detail, Shapes, share, spoke};

pub const SKULL: Vec3 = vec3(0.012, 1.055, 0.0);
const SKULL_RADII: Vec3 = vec3(0.108, 0.126, 0.102);
/// Heights on the trunk, each with half its depth and half its width.
const TRUNK: [(f32, f32, f32); 5] =
    [(0.46, 0.1, 0.135), (0.61, 0.092, 0.118), (0.78, 0.112, 0.145), (0.885, 0.085, 0.155), (0.94, 0.04, 0.05)];

/// A colour, or the colour of the player's seat.
pub type Cloth = Option<Vec3>;
pub const TEAM: Cloth = None;

#[derive(Clone, Copy, PartialEq)]
pub enum Footwear {
    Sandals,
    Gaiters,
    Boots,
}

/// Dresses a figure.
pub struct Tailor<'a> {
    pub builder: &'a mut MeshBuilder,
    pub detail: Detail,
    pub skin: Vec3,
    pub hair: Vec3,
}

/// A point on the trunk, a share of a turn to the left of its front, and standing out from it.
pub fn on_trunk(turn: f32, y: f32, out: f32) -> Vec3 {
    let above = TRUNK.iter().position(|ring| ring.0 > y).unwrap_or(TRUNK.len() - 1).max(1);
    let (low, high) = (TRUNK[above - 1], TRUNK[above]);
    let along = f32::inverse_lerp(low.0, high.0, y).clamp(0.0, 1.0);
    (spoke(turn) * vec3(low.1.lerp(high.1, along) + out, 0.0, low.2.lerp(high.2, along) + out)).with_y(y)
}

impl Tailor<'_> {
    /// How many sides the trunk and hats have.
    pub fn round(&self) -> usize {
        self.detail.pick([4, 5, 8, 12])
    }

    /// How many sides limbs and shafts have.
    pub fn thin(&self) -> usize {
        self.detail.pick([3, 3, 4, 7])
    }

    pub fn on(&mut self, joint: usize, cloth: Cloth) -> &mut MeshBuilder {
        match cloth {
            Some(colour) => self.builder.joint(joint).colour(colour),
            None => self.builder.joint(joint).tinted(Vec3::ONE),
        }
    }

    /// Adds what follows the first joint above a height and the second below it. Only the nearest level blends them.
    pub fn between(
        &mut self,
        joints: [usize; 2],
        (y, ease): (f32, f32),
        cloth: Cloth,
        add: impl FnOnce(&mut MeshBuilder),
    ) -> &mut Self {
        let is_blended = self.detail == Detail::Near;
        self.on(joints[0], cloth).edited(add, |vertex: &mut Vertex| {
            let upper = ramp(y - ease, y + ease, vertex.position.y);
            let upper = if is_blended { upper } else { f32::from(upper > 0.45) };
            (vertex.joints, vertex.weights) =
                ([joints[0] as u16, joints[1] as u16, 0, 0], [upper, 1.0 - upper, 0.0, 0.0]);
        });
        self
    }

    pub fn on_body(&mut self, cloth: Cloth, add: impl FnOnce(&mut MeshBuilder)) -> &mut Self {
        self.between([CHEST, HIPS], (0.63, 0.08), cloth, add)
    }

    /// Something worn round the trunk, through these heights.
    pub fn wrap(&mut self, cloth: Cloth, heights: &[f32], out: f32) -> &mut Self {
        let sides = self.round();
        self.on_body(cloth, |builder| {
            builder.grid((heights.len(), sides), true, |row, side| {
                (on_trunk(share(side, sides), heights[row], out), Vec3::ONE)
            });
        })
    }

    pub fn trunk(&mut self, cloth: Cloth) -> &mut Self {
        match self.detail {
            Detail::Far => self
                .on_body(cloth, |builder| _ = builder.lathe(Vec3::ZERO, 4, &[(0.15, 0.38), (0.23, 0.9), (0.0, 1.0)])),
            Detail::Low => self.wrap(cloth, &[0.46, 0.87, 0.96], 0.02),
            _ => self.wrap(cloth, &TRUNK.map(|ring| ring.0), 0.0),
        }
    }

    pub fn legs(&mut self, cloth: Vec3, footwear: Footwear) -> &mut Self {
        let (sides, detail) = (self.thin(), self.detail);
        for (first, mirror) in LEGS.into_iter().zip(SIDES) {
            let [hip, knee, ankle] = LEG.map(|at| at * mirror);
            let hem = if footwear == Footwear::Sandals { 0.15 } else { 0.26 };
            let path: &[_] = match detail {
                Detail::Far => &[(ankle.with_y(0.0), 0.0), (hip, 0.11)],
                Detail::Low => &[(ankle.with_y(0.0), 0.05), (hip, 0.09)],
                _ => &[(knee.with_y(hem), 0.056), (knee + Vec3::Y * 0.01, 0.06), (hip, 0.076)],
            };
            let bend = if detail == Detail::Far { -1.0 } else { knee.y };
            self.between([first, first + 1], (bend, 0.06), Some(cloth), |builder| _ = builder.tube(path, sides));
            if detail < Detail::Middle {
                continue;
            }
            let (shin, shoe, top) = match footwear {
                Footwear::Sandals => (self.skin, self.skin, (0.17, 0.04)),
                Footwear::Gaiters => (BLACK * 1.3, BLACK, (0.27, 0.056)),
                Footwear::Boots => (LEATHER * 0.65, LEATHER * 0.55, (0.3, 0.072)),
            };
            self.on(first + 1, Some(shin)).tube(&[(ankle.with_y(0.03), 0.036), (ankle.with_y(top.0), top.1)], sides);
            let (middle, shape) = (ankle + vec3(0.035, -0.03, 0.0), detail.pick([(1, 4), (1, 4), (1, 4), (2, 6)]));
            self.on(first + 2, Some(shoe)).blob(middle, vec3(0.095, 0.04, 0.052), shape, 0.0, 0);
            if detail == Detail::Near && footwear == Footwear::Sandals {
                self.builder.colour(LINEN * 0.85).blob(
                    middle + Vec3::X * 0.035,
                    vec3(0.045, 0.04, 0.056),
                    (1, 6),
                    0.0,
                    0,
                );
                self.builder.colour(LEATHER).blob(middle.with_y(0.01), vec3(0.105, 0.014, 0.06), (1, 6), 0.0, 0);
            }
        }
        self
    }

    /// With no cuff, the sleeves are rolled up.
    pub fn arms(&mut self, sleeve: Cloth, cuff: Option<Vec3>) -> &mut Self {
        let (sides, detail, skin) = (self.thin(), self.detail, self.skin);
        for (first, mirror) in ARMS.into_iter().zip(SIDES).filter(|_| detail > Detail::Far) {
            let [shoulder, elbow, hand] = ARM.map(|at| at * mirror);
            let (end, cap) = (
                elbow.lerp(hand, if cuff.is_some() { 0.55 } else { 0.2 }),
                shoulder + vec3(0.0, 0.055, -0.03) * mirror,
            );
            let path: &[_] = match detail {
                Detail::Low => &[(hand, 0.045), (shoulder, 0.07)],
                _ => &[(end, 0.05), (elbow, 0.052), (shoulder, 0.06), (cap, 0.0)],
            };
            self.between([first, first + 1], (elbow.y, 0.05), sleeve, |builder| _ = builder.tube(path, sides));
            if detail > Detail::Low {
                let (wrist, width) = (elbow.lerp(hand, 0.85), if cuff.is_some() { 0.056 } else { 0.038 });
                self.on(first + 1, Some(cuff.unwrap_or(skin)))
                    .tube(&[(wrist, width * 0.9), (end.lerp(elbow, 0.2), width)], sides);
                self.builder.colour(skin).blob(
                    hand,
                    Vec3::splat(0.05),
                    detail.pick([(1, 4), (1, 4), (1, 4), (2, 6)]),
                    0.0,
                    0,
                );
            }
        }
        self
    }

    pub fn head(&mut self) -> &mut Self {
        if self.detail == Detail::Far {
            return self;
        }
        let (skin, hair, is_near) = (self.skin, self.hair, self.detail == Detail::Near);
        let shape = self.detail.pick([(1, 4), (1, 4), (3, 6), (5, 10)]);
        let grown = self.detail.pick([1.0, 1.25, 1.04, 1.0]);
        self.on(HEAD, Some(skin)).edited(
            |builder| _ = builder.blob(SKULL, SKULL_RADII * grown, shape, 0.0, 0),
            |vertex| {
                let at = vertex.position - SKULL;
                vertex.position.x += 0.02 * ramp(0.0, -0.12, at.y);
                // Faces are lifted towards the light, since a hat always shades them.
                vertex.normal = (vertex.normal + Vec3::Y * 0.5).normalize();
                if !is_near && at.x < -0.02 {
                    vertex.colour = hair;
                }
            },
        );
        if is_near {
            self.builder.tube(&[(NECK - Vec3::Y * 0.03, 0.046), (NECK + Vec3::Y * 0.04, 0.044)], 6);
            self.builder.colour(hair).blob(SKULL + vec3(-0.03, 0.018, 0.0), vec3(0.102, 0.112, 0.11), (3, 8), 0.0, 0);
            self.features();
        }
        self
    }

    fn features(&mut self) {
        let nose = |x, y, z| SKULL + vec3(x, y, z);
        for mirror in SIDES {
            let (bridge, tip, wing) =
                (nose(0.104, 0.02, 0.0), nose(0.142, -0.03, 0.0), nose(0.102, -0.036, 0.024 * mirror.z));
            let slope = if mirror.z > 0.0 { [bridge, wing, tip] } else { [bridge, tip, wing] };
            self.builder.colour(self.skin * vec3(1.0, 0.92, 0.9)).face(&slope);
            self.builder.blob(SKULL + vec3(0.005, -0.01, 0.104) * mirror, vec3(0.02, 0.03, 0.016), (1, 4), 0.0, 0);
            self.mark(LINEN, mirror, 0.001, &[(0.022, 0.006), (0.044, -0.006), (0.066, 0.008), (0.044, 0.021)]);
            self.mark(
                rgb(0x20140e),
                mirror,
                0.003,
                &[(0.033, -0.004), (0.053, -0.004), (0.053, 0.019), (0.033, 0.019)],
            );
            self.mark(self.hair, mirror, 0.004, &[(0.016, 0.024), (0.07, 0.034), (0.066, 0.046), (0.018, 0.038)]);
            self.mark(rgb(0x8a3c30), mirror, 0.008, &[(0.0, -0.074), (0.028, -0.066), (0.0, -0.063)]);
        }
    }

    /// A flat shape on one side of the face, through points given as (across, up).
    fn mark(&mut self, colour: Vec3, mirror: Vec3, out: f32, points: &[(f32, f32)]) {
        let place = |&(z, y): &(f32, f32)| {
            let depth = (1.0 - (z / SKULL_RADII.z).powi(2) - (y / SKULL_RADII.y).powi(2)).max(0.0).sqrt();
            SKULL + vec3(depth * SKULL_RADII.x + out, y, z) * mirror
        };
        let mut corners: Vec<Vec3> = points.iter().map(place).collect();
        if mirror.z > 0.0 {
            corners.reverse();
        }
        self.on(HEAD, Some(colour)).face(&corners);
    }

    pub fn moustache(&mut self) -> &mut Self {
        for mirror in SIDES.into_iter().filter(|_| self.detail == Detail::Near).collect::<Vec<_>>() {
            self.mark(self.hair, mirror, 0.014, &[(0.0, -0.056), (0.058, -0.072), (0.036, -0.042), (0.0, -0.038)]);
        }
        self
    }

    pub fn beard(&mut self) -> &mut Self {
        if self.detail >= Detail::Middle {
            let hair = Some(self.hair);
            self.on(HEAD, hair).blob(SKULL + vec3(0.06, -0.108, 0.0), vec3(0.055, 0.055, 0.06), (2, 5), 0.0, 0);
        }
        self.moustache()
    }

    /// Hair that hangs from these places on the head to those on the body.
    pub fn plaits(&mut self, ends: &[(Vec3, Vec3)]) -> &mut Self {
        for &(root, tip) in ends.iter().filter(|_| self.detail >= Detail::Middle).collect::<Vec<_>>() {
            let (hair, path) =
                (Some(self.hair), [(tip, 0.012), (tip.lerp(SKULL + root, 0.4), 0.03), (SKULL + root, 0.034)]);
            self.between([HEAD, CHEST], (0.95, 0.05), hair, |builder| _ = builder.tube(&path, 4));
        }
        self
    }
}
