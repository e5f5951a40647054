//! One body and one skeleton for everyone, and the clothes that go on them.

use independencia_engine::glam::{Vec3, vec3};
use independencia_engine::{MeshBuilder, Skeleton};

use crate::art::palette::{BLACK, DARK_WOOD, LEATHER, LINEN, rgb};

pub const ROOT: usize = 0;
pub const TORSO: usize = 1;
pub const LEFT_LEG: usize = 2;
pub const RIGHT_LEG: usize = 3;
pub const LEFT_ARM: usize = 4;
pub const RIGHT_ARM: usize = 5;
/// What the right hand holds. At rest it points forward.
pub const TOOL: usize = 6;

const HIP: Vec3 = vec3(0.0, 0.44, 0.075);
const SHOULDER: Vec3 = vec3(0.0, 0.78, 0.17);
pub const HAND: Vec3 = vec3(0.0, 0.47, 0.23);
pub const HEAD: Vec3 = vec3(0.01, 0.96, 0.0);
const LIP: Vec3 = vec3(HEAD.x + 0.115, HEAD.y - 0.05, 0.0);
const HAIR: Vec3 = rgb(0x33241c);
const SKIN: Vec3 = rgb(0xd09a6c);
pub const TO_LEFT: Vec3 = vec3(1.0, 1.0, -1.0);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Far,
    Middle,
    Near,
}

/// Dresses a figure. A colour of `None` is the colour of the player's seat.
pub struct Tailor<'a> {
    pub builder: &'a mut MeshBuilder,
    pub detail: Detail,
}

pub fn skeleton() -> Skeleton {
    let mut skeleton = Skeleton::default();
    let root = Some(skeleton.add_pivot(None, Vec3::ZERO));
    let torso = Some(skeleton.add_pivot(root, HIP.with_z(0.0)));
    for (parent, pivot) in [(root, HIP * TO_LEFT), (root, HIP), (torso, SHOULDER * TO_LEFT), (torso, SHOULDER)] {
        skeleton.add_pivot(parent, pivot);
    }
    skeleton.add_pivot(Some(RIGHT_ARM), HAND);
    skeleton
}

impl Tailor<'_> {
    /// How many sides the trunk and hats have.
    pub fn round(&self) -> u32 {
        [4, 6, 10][self.detail as usize]
    }

    /// How many sides limbs and shafts have.
    pub fn thin(&self) -> u32 {
        [3, 3, 6][self.detail as usize]
    }

    pub fn on(&mut self, joint: usize, colour: Option<Vec3>) -> &mut MeshBuilder {
        match colour {
            Some(colour) => self.builder.joint(joint).colour(colour),
            None => self.builder.joint(joint).tinted(Vec3::ONE),
        }
    }

    /// Something turned about the trunk.
    pub fn wrap(&mut self, colour: Option<Vec3>, outline: &[(f32, f32)]) -> &mut Self {
        let sides = self.round();
        self.on(TORSO, colour).lathe(Vec3::ZERO, sides, outline);
        self
    }

    pub fn body(&mut self, shirt: Option<Vec3>, breeches: Vec3, shoes: Vec3) -> &mut Self {
        if self.detail == Detail::Far {
            return self.wrap(shirt, &[(0.13, 0.0), (0.23, 0.72), (0.0, 1.0)]);
        }
        self.wrap(shirt, &[(0.145, 0.4), (0.16, 0.77), (0.04, 0.87)]);
        let (round, thin, near) = (self.round(), self.thin(), self.detail == Detail::Near);
        self.on(TORSO, Some(SKIN)).ball(HEAD, 0.135, round - 1);
        for (leg, arm, side) in [(LEFT_LEG, LEFT_ARM, TO_LEFT), (RIGHT_LEG, RIGHT_ARM, Vec3::ONE)] {
            let (hip, foot) = (HIP * side, (HIP * side).with_y(0.0));
            self.on(leg, Some(breeches)).rod((foot, 0.055), (hip, 0.085), thin);
            self.on(arm, shirt).rod((HAND * side, 0.05), (SHOULDER * side, 0.068), thin);
            if near {
                self.on(arm, shirt).ball(SHOULDER * side, 0.072, thin);
                self.on(arm, Some(SKIN)).ball(HAND * side, 0.058, 5);
                self.on(leg, Some(shoes)).cuboid(foot - vec3(0.06, 0.0, 0.055), foot + vec3(0.12, 0.07, 0.055));
                let eye = HEAD + vec3(0.112, 0.01, 0.048) * side;
                self.on(TORSO, Some(BLACK)).cuboid(eye - 0.013, eye + 0.013);
            }
        }
        if near {
            self.on(TORSO, Some(HAIR)).ball(HEAD + vec3(-0.035, 0.015, 0.0), 0.135, 7);
            self.builder.cuboid(LIP - vec3(0.012, 0.009, 0.045), LIP + vec3(0.012, 0.009, 0.045));
            self.wrap(Some(LEATHER), &[(0.162, 0.44), (0.166, 0.5)]);
        }
        self
    }

    /// The woollen poncho of the highlands: a square that hangs to a point, at `hem`, before and behind.
    pub fn ruana(&mut self, colour: Option<Vec3>, hem: f32) -> &mut Self {
        if self.detail == Detail::Far {
            return self.wrap(colour, &[(0.33, hem), (0.13, 0.92)]);
        }
        let (neck, near) = (Vec3::Y * 0.93, self.detail == Detail::Near);
        for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            let [point, chest, shoulder, elbow] =
                [vec3(0.3, hem, 0.0), vec3(0.22, 0.8, 0.0), vec3(0.0, 0.86, 0.27), vec3(0.0, hem + 0.2, 0.37)]
                    .map(|corner| corner * vec3(x, 1.0, z));
            let mut cloth = |colour, mut corners: Vec<Vec3>| {
                if x * z < 0.0 {
                    corners.reverse();
                }
                self.on(TORSO, colour).face(&corners);
            };
            let along = |share| (point.lerp(chest, share), elbow.lerp(shoulder, share));
            let stripes = [(0.0, 0.12, colour), (0.12, 0.26, Some(DARK_WOOD)), (0.26, 1.0, colour)];
            let plain = [(0.0, 1.0, colour)];
            for &(from, to, colour) in if near { &stripes[..] } else { &plain } {
                cloth(colour, vec![along(from).1, along(from).0, along(to).0, along(to).1]);
            }
            cloth(colour, vec![shoulder, chest, neck]);
        }
        self
    }

    pub fn sash(&mut self) -> &mut Self {
        let out = if self.detail == Detail::Far { 0.06 } else { 0.0 };
        self.wrap(None, &[(0.165 + out, 0.43), (0.17 + out, 0.55 + out * 2.0)]);
        self.belt(None, 1.0, 0.05)
    }

    pub fn cross_belts(&mut self) -> &mut Self {
        self.belt(Some(LINEN), 1.0, 0.03).belt(Some(LINEN), -1.0, 0.03)
    }

    /// A band over one shoulder, to the other hip.
    fn belt(&mut self, colour: Option<Vec3>, side: f32, half_width: f32) -> &mut Self {
        for x in [-0.165, 0.165].into_iter().filter(|_| self.detail > Detail::Far).collect::<Vec<_>>() {
            let (low, high, across) = (vec3(x, 0.48, -0.1 * side), vec3(x, 0.8, 0.1 * side), Vec3::Z * half_width);
            self.on(TORSO, colour).sheet(&[low - across, low + across, high + across, high - across]);
        }
        self
    }

    pub fn coat_tails(&mut self, colour: Option<Vec3>) -> &mut Self {
        if self.detail == Detail::Far { self } else { self.wrap(colour, &[(0.22, 0.25), (0.155, 0.47)]) }
    }

    pub fn skirt(&mut self, colour: Vec3) -> &mut Self {
        self.wrap(None, &[(0.32, 0.06), (0.3, 0.14)]).wrap(Some(colour), &[(0.3, 0.14), (0.16, 0.52)])
    }

    /// They frame a face with no moustache.
    pub fn braids(&mut self) -> &mut Self {
        for side in [Vec3::ONE, TO_LEFT] {
            let [ear, tip] = [HEAD + vec3(0.02, 0.02, 0.13), vec3(0.25, 0.66, 0.12)].map(|end| end * side);
            self.on(TORSO, Some(HAIR)).rod((tip, 0.025), (ear, 0.05), 4);
        }
        let lip = vec3(0.015, 0.012, 0.048);
        self.on(TORSO, Some(SKIN)).cuboid(LIP - lip, LIP + lip);
        self
    }

    pub fn cuirass(&mut self, metal: Vec3) -> &mut Self {
        match self.detail {
            Detail::Far => self.wrap(Some(metal), &[(0.24, 0.55), (0.22, 0.8)]),
            _ => self.wrap(Some(metal), &[(0.17, 0.48), (0.2, 0.75), (0.07, 0.88)]),
        }
    }

    pub fn cape(&mut self) -> &mut Self {
        for side in [Vec3::ONE, TO_LEFT] {
            let corners =
                [vec3(-0.12, 0.87, 0.0), vec3(-0.04, 0.86, 0.23), vec3(-0.26, 0.16, 0.3), vec3(-0.4, 0.16, 0.0)];
            self.on(TORSO, None).sheet(&corners.map(|corner| corner * side));
        }
        self
    }
}
