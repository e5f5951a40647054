//! How people move.

use std::f32::consts::{PI, TAU};

use independencia_engine::glam::{FloatExt, Quat, vec3};
use independencia_engine::{Channel, Clip, Track};

use super::body::{LEFT_ARM, LEFT_LEG, RIGHT_ARM, RIGHT_LEG, ROOT, TOOL, TORSO};
use crate::art::noise::ramp;

const KEYS: u8 = 16;

/// The clips of every person's model, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Idle,
    Walk,
    /// Facing an enemy, between blows.
    Ready,
    Attack,
    Cheer,
    Die,
    Build,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Blade,
    GreatSword,
    Musket,
    Sling,
    Tool,
}

impl Action {
    pub const ALL: [Action; 7] =
        [Self::Idle, Self::Walk, Self::Ready, Self::Attack, Self::Cheer, Self::Die, Self::Build];

    pub fn seconds(self) -> f32 {
        match self {
            Self::Idle => 2.2,
            Self::Walk => 0.6,
            Self::Ready | Self::Die | Self::Build => 0.8,
            Self::Attack => 0.55,
            Self::Cheer => 1.1,
        }
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::Idle | Self::Walk | Self::Ready | Self::Build)
    }
}

/// Angles are radians. Arms and legs swing forward from hanging, and the tool rises from pointing ahead.
#[derive(Clone, Copy, Default)]
struct Pose {
    hop: f32,
    lunge: f32,
    fall: f32,
    lean: f32,
    twist: f32,
    stride: f32,
    left: f32,
    right: f32,
    tool: f32,
    /// How far the arms are brought together, to hold something in both hands.
    clasp: f32,
}

fn at_ease(style: Style) -> Pose {
    let (left, right, tool, clasp) = match style {
        Style::Blade => (0.6, 0.7, 0.9, 0.0),
        Style::GreatSword => (0.9, 0.9, 1.35, 0.45),
        Style::Musket => (0.1, 0.6, 1.7, 0.0),
        Style::Sling => (0.1, 0.7, -1.4, 0.0),
        Style::Tool => (0.1, 1.1, 2.3, 0.0),
    };
    Pose { left, right, tool, clasp, ..Pose::default() }
}

fn on_guard(style: Style, t: f32) -> Pose {
    let (left, right, tool, clasp) = match style {
        Style::Blade | Style::Tool => (1.0, 1.9, 1.5, 0.0),
        Style::GreatSword => (1.9, 1.9, 1.6, 0.5),
        Style::Musket => (1.45, 1.25, 0.1, 0.45),
        Style::Sling => (1.2, 2.8, t * TAU * 2.0, 0.0),
    };
    Pose { left, right, tool, clasp, stride: 0.3, lean: 0.08 + 0.03 * (t * TAU).sin(), ..Pose::default() }
}

/// The blow has been struck by the time it is seen, so it falls at once and the recovery takes the time.
fn attack(style: Style, t: f32) -> Pose {
    let (guard, blow) = (on_guard(style, 0.0), ramp(0.0, 0.22, t) * ramp(1.0, 0.4, t));
    if style == Style::Musket {
        return Pose { lean: guard.lean - 0.3 * blow, lunge: -0.08 * blow, tool: guard.tool + 0.15 * blow, ..guard };
    }
    let right = guard.right.lerp(0.8, blow);
    Pose {
        right,
        left: if style == Style::GreatSword { right } else { guard.left },
        tool: guard.tool.lerp(-0.2, blow),
        lean: guard.lean + 0.3 * blow,
        twist: 0.5 * blow,
        lunge: 0.14 * blow,
        stride: guard.stride + 0.25 * blow,
        ..guard
    }
}

fn pose(style: Style, action: Action, t: f32) -> Pose {
    let (ease, wave) = (at_ease(style), (t * TAU).sin());
    match action {
        Action::Idle => {
            Pose { twist: 0.12 * wave, lean: 0.02 * (t * TAU * 2.0).sin(), right: ease.right + 0.05 * wave, ..ease }
        }
        Action::Walk => {
            let swing = if ease.clasp > 0.0 { 0.0 } else { wave };
            let (left, right) = (ease.left - 0.45 * swing, ease.right + 0.2 * swing);
            Pose {
                stride: 0.7 * wave,
                hop: 0.05 * (1.0 - wave.abs()),
                lean: 0.12,
                twist: 0.1 * wave,
                left,
                right,
                ..ease
            }
        }
        Action::Ready => on_guard(style, t),
        Action::Attack => attack(style, t),
        Action::Build => {
            let down = ramp(0.45, 0.62, t) * ramp(1.0, 0.7, t);
            let (arms, tool) = (2.3.lerp(0.9, down), 1.9.lerp(-0.3, down));
            Pose { left: arms, right: arms, tool, clasp: 0.45, lean: 0.1 + 0.5 * down, stride: 0.3, ..ease }
        }
        Action::Cheer => {
            let up = ramp(0.0, 0.2, t) * ramp(1.0, 0.8, t);
            let (left, right, tool) = (ease.left.lerp(2.6, up), ease.right.lerp(2.9, up), ease.tool.lerp(1.6, up));
            Pose { left, right, tool, hop: 0.16 * wave.abs(), lean: -0.15 * up, ..Pose::default() }
        }
        Action::Die => {
            let down = (t / 0.75).min(1.0).powi(2);
            let (left, right, tool) =
                (ease.left.lerp(2.7, down), ease.right.lerp(0.2, down), ease.tool.lerp(1.6, down));
            let hop = 0.1 * down + 0.08 * (t * PI).sin();
            Pose {
                fall: 1.52 * down,
                hop,
                lunge: 0.3 * down,
                stride: 0.12,
                clasp: -0.7 * down,
                left,
                right,
                tool,
                ..ease
            }
        }
    }
}

pub fn clip(style: Style, action: Action) -> Clip {
    let seconds = action.seconds();
    let poses =
        || (0..=KEYS).map(|key| f32::from(key) / f32::from(KEYS)).map(|t| (t * seconds, pose(style, action, t)));
    let turn = |joint, rotation: fn(Pose) -> Quat| Channel {
        joint,
        track: Track::Rotation(poses().map(|(time, pose)| (time, rotation(pose))).collect()),
    };
    let travel = poses().map(|(time, pose)| (time, vec3(pose.lunge, pose.hop, 0.0)));
    let channels = vec![
        Channel { joint: ROOT, track: Track::Translation(travel.collect()) },
        turn(ROOT, |pose| Quat::from_rotation_z(pose.fall)),
        turn(TORSO, |pose| Quat::from_rotation_z(-pose.lean) * Quat::from_rotation_y(pose.twist)),
        turn(LEFT_LEG, |pose| Quat::from_rotation_z(pose.stride)),
        turn(RIGHT_LEG, |pose| Quat::from_rotation_z(-pose.stride)),
        turn(LEFT_ARM, |pose| Quat::from_rotation_z(pose.left) * Quat::from_rotation_x(-pose.clasp * 1.5)),
        turn(RIGHT_ARM, |pose| Quat::from_rotation_z(pose.right) * Quat::from_rotation_x(pose.clasp)),
        turn(TOOL, |pose| Quat::from_rotation_x(-pose.clasp) * Quat::from_rotation_z(pose.tool - pose.right)),
    ];
    Clip { name: format!("{action:?}").to_lowercase(), seconds, channels }
}
