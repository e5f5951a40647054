//! One skeleton for everyone, and how it reaches a pose.

use independencia_engine::Skeleton;
use independencia_engine::glam::{Affine3A, FloatExt, Quat, Vec3, vec3};

pub const ROOT: usize = 0;
pub const HIPS: usize = 1;
pub const CHEST: usize = 2;
pub const HEAD: usize = 3;
/// The tail of a cape, a coat or a ruana.
pub const CLOTH: usize = 4;
/// Each limb has three joints from these, left then right: thigh, shin and foot; upper arm, forearm and hand.
pub const LEGS: [usize; 2] = [5, 8];
pub const ARMS: [usize; 2] = [11, 14];
/// What the hands hold. At rest it points forward.
pub const SHIELD: usize = ARMS[0] + 2;
pub const TOOL: usize = ARMS[1] + 2;
pub const JOINTS: usize = 17;

pub const SIDES: [Vec3; 2] = [vec3(1.0, 1.0, -1.0), Vec3::ONE];
pub const LEG: [Vec3; 3] = [vec3(0.0, 0.52, 0.07), vec3(0.0, 0.29, 0.07), vec3(0.0, 0.06, 0.07)];
pub const ARM: [Vec3; 3] = [vec3(0.0, 0.86, 0.15), vec3(0.0, 0.69, 0.225), HAND];
pub const HAND: Vec3 = vec3(0.0, 0.52, 0.3);
pub const NECK: Vec3 = vec3(0.0, 0.94, 0.0);
const WAIST: Vec3 = vec3(0.0, 0.62, 0.0);

/// Angles are radians. Hands are placed as if the body had not moved, and follow it.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub body: Vec3,
    /// Forward.
    pub lean: f32,
    /// To the left, which brings the right shoulder forward.
    pub twist: f32,
    pub nod: f32,
    pub glance: f32,
    pub feet: [Vec3; 2],
    pub hands: [Vec3; 2],
    /// The tool rises from pointing ahead, and then turns left.
    pub pitch: f32,
    pub yaw: f32,
    pub flutter: f32,
    /// The whole figure tips backward.
    pub fall: f32,
}

impl Pose {
    pub fn towards(self, to: Self, share: f32) -> Self {
        let pair = |from: [Vec3; 2], to: [Vec3; 2]| [0, 1].map(|side| from[side].lerp(to[side], share));
        Self {
            body: self.body.lerp(to.body, share),
            lean: self.lean.lerp(to.lean, share),
            twist: self.twist.lerp(to.twist, share),
            nod: self.nod.lerp(to.nod, share),
            glance: self.glance.lerp(to.glance, share),
            feet: pair(self.feet, to.feet),
            hands: pair(self.hands, to.hands),
            pitch: self.pitch.lerp(to.pitch, share),
            yaw: self.yaw.lerp(to.yaw, share),
            flutter: self.flutter.lerp(to.flutter, share),
            fall: self.fall.lerp(to.fall, share),
        }
    }

    /// With the left hand on the tool too, this far ahead of the right.
    pub fn two_handed(self, ahead: f32) -> Self {
        Self { hands: [self.hands[1] + self.aim() * Vec3::X * ahead, self.hands[1]], ..self }
    }

    fn aim(&self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_z(self.pitch)
    }

    /// Each joint's place and turn, relative to its parent.
    pub fn joints(&self, skeleton: &Skeleton) -> Vec<(Vec3, Quat)> {
        let bent = |share: f32| Quat::from_rotation_z(-self.lean * share) * Quat::from_rotation_y(self.twist * share);
        let mut placed = [Affine3A::IDENTITY; JOINTS];
        let hang = |placed: &mut [Affine3A; JOINTS], joint: usize, turn: Quat| {
            let rest = skeleton.joints[joint];
            let place = placed[rest.parent.unwrap_or(ROOT)].transform_point3(rest.translation);
            placed[joint] = Affine3A::from_rotation_translation(turn, place);
        };
        placed[HIPS] = Affine3A::from_rotation_translation(bent(0.4), LEG[0].with_z(0.0) + self.body);
        hang(&mut placed, CHEST, bent(1.0));
        hang(&mut placed, HEAD, Quat::from_rotation_y(self.glance) * Quat::from_rotation_z(-self.nod));
        hang(&mut placed, CLOTH, Quat::from_rotation_y(self.twist) * Quat::from_rotation_z(-self.flutter - self.lean));
        for (side, mirror) in SIDES.into_iter().enumerate() {
            let toe = Quat::from_rotation_y(-0.2 * mirror.z) * Quat::from_rotation_z(-self.feet[side].y * 4.0);
            let held = [Quat::from_rotation_y(0.35) * Quat::from_rotation_z(0.3), self.aim()][side];
            let limbs = [
                (LEGS[side], LEG, self.feet[side] + LEG[2] * mirror, vec3(1.0, 0.0, 0.15), toe),
                (ARMS[side], ARM, self.hands[side] + self.body, vec3(-0.5, -0.6, 0.7), held),
            ];
            for (first, rest, goal, bend, last) in limbs {
                hang(&mut placed, first, Quat::IDENTITY);
                let turns =
                    reach(rest.map(|at| at * mirror), goal - Vec3::from(placed[first].translation), bend * mirror);
                (first..).zip([turns[0], turns[1], last]).for_each(|(joint, turn)| hang(&mut placed, joint, turn));
            }
        }
        let tipped = self.fall.sin();
        let root = (vec3(0.45 * tipped, 0.11 * tipped.abs(), 0.0), Quat::from_rotation_z(self.fall));
        let relative = (1..JOINTS).map(|joint| {
            let local = placed[skeleton.joints[joint].parent.unwrap_or(ROOT)].inverse() * placed[joint];
            (local.translation.into(), Quat::from_mat3a(&local.matrix3).normalize())
        });
        [root].into_iter().chain(relative).collect()
    }
}

/// The turns of two bones of equal length whose end is to be at `goal` from their start, bending towards `bend`.
fn reach(rest: [Vec3; 3], goal: Vec3, bend: Vec3) -> [Quat; 2] {
    let bone = rest[0].distance(rest[1]);
    let goal = goal.clamp_length_max(bone * 1.995);
    let middle = goal / 2.0 + bend.reject_from(goal).normalize() * (bone * bone - goal.length_squared() / 4.0).sqrt();
    let upper = Quat::from_rotation_arc((rest[1] - rest[0]).normalize(), middle.normalize());
    [upper, Quat::from_rotation_arc(middle.normalize(), (goal - middle).normalize()) * upper]
}

pub fn skeleton() -> Skeleton {
    let mut skeleton = Skeleton::default();
    skeleton.add_pivot(None, Vec3::ZERO);
    for (parent, pivot) in [(ROOT, LEG[0].with_z(0.0)), (HIPS, WAIST), (CHEST, NECK), (CHEST, vec3(-0.08, 0.86, 0.0))] {
        skeleton.add_pivot(Some(parent), pivot);
    }
    for (parent, limb) in [(HIPS, LEG), (CHEST, ARM)] {
        for mirror in SIDES {
            limb.into_iter().fold(parent, |parent, pivot| skeleton.add_pivot(Some(parent), pivot * mirror));
        }
    }
    skeleton
}
