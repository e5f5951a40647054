//! How people move.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use independencia_engine::glam::{Vec3, vec3};
use independencia_engine::noise::ramp;
use independencia_engine::{Channel, Clip, Skeleton, Track};

use super::rig::{HIPS, JOINTS, Pose};
use crate::models::shapes::share;

const KEYS: usize = 20;
/// The share of a stride for which a foot is on the ground, and how far it reaches either way.
const STANCE: f32 = 0.38;
const STEP: f32 = 0.25;
const BRACED: [Vec3; 2] = [vec3(0.15, 0.0, -0.04), vec3(-0.15, 0.0, 0.05)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Blade,
    SwordAndShield,
    GreatSword,
    Musket,
    Sling,
    Hoe,
}

type Motion = fn(Style, f32) -> Pose;

const CLIPS: [(&str, f32, Motion); 7] = [
    ("idle", 2.2, idle),
    ("walk", 0.6, walk),
    ("ready", 0.8, ready),
    ("attack", 0.55, attack),
    ("cheer", 1.1, cheer),
    ("die", 0.8, die),
    ("build", 0.8, build),
];

fn holding(left: Vec3, right: Vec3, pitch: f32, yaw: f32) -> Pose {
    Pose { hands: [left, right], pitch, yaw, ..Pose::default() }
}

/// Eases from each pose to the next.
fn through(keys: &[(f32, Pose)], t: f32) -> Pose {
    keys.windows(2).fold(keys[0].1, |pose, pair| pose.towards(pair[1].1, ramp(pair[0].0, pair[1].0, t)))
}

fn at_ease(style: Style) -> Pose {
    let hanging = vec3(0.03, 0.53, -0.23);
    let pose = match style {
        Style::Blade => holding(hanging, vec3(0.17, 0.62, 0.26), 0.85, -0.85),
        Style::SwordAndShield => holding(vec3(0.17, 0.65, -0.19), vec3(0.14, 0.6, 0.26), 1.1, -0.8),
        Style::GreatSword => holding(vec3(0.02, 0.6, -0.19), vec3(0.2, 0.74, 0.2), 2.1, 0.45),
        Style::Musket => holding(hanging, vec3(0.15, 0.64, 0.2), 1.78, 0.5),
        Style::Sling => holding(vec3(0.1, 0.6, -0.19), vec3(0.1, 0.62, 0.28), -1.35, 0.0),
        Style::Hoe => holding(hanging, vec3(0.2, 0.76, 0.18), 2.55, 0.3),
    };
    Pose { feet: [vec3(0.04, 0.0, -0.025), vec3(-0.04, 0.0, 0.025)], body: Vec3::Y * -0.008, nod: -0.1, ..pose }
}

fn idle(style: Style, t: f32) -> Pose {
    let (mut pose, (sin, cos)) = (at_ease(style), (t * TAU).sin_cos());
    pose.body += vec3(0.0, 0.005 * (t * TAU * 2.0).sin(), 0.016 * sin);
    pose.glance = 0.55 * ramp(0.05, 0.2, t) * ramp(0.5, 0.38, t) - 0.4 * ramp(0.5, 0.62, t) * ramp(0.95, 0.8, t);
    pose.pitch += if style == Style::Sling { 0.3 } else { 0.06 } * cos;
    Pose { twist: 0.1 * sin, lean: 0.02 * cos, flutter: 0.04 + 0.04 * cos, ..pose }
}

fn foot(t: f32) -> Vec3 {
    let lifted = (t - STANCE) / (1.0 - STANCE);
    match t < STANCE {
        true => Vec3::X * STEP * (1.0 - 2.0 * t / STANCE),
        false => vec3(-STEP * (lifted * PI).cos() - 0.08 * (lifted * TAU).sin(), 0.17 * (lifted * PI).sin(), 0.0),
    }
}

fn walk(style: Style, t: f32) -> Pose {
    let (mut pose, swing) = (at_ease(style), (t * TAU).cos());
    let bounce = (t * TAU * 2.0 - STANCE * TAU).cos();
    pose.hands[0] += vec3(-0.16 * swing, 0.08, 0.0) * if style == Style::SwordAndShield { 0.25 } else { 1.0 };
    pose.hands[1] += vec3(0.04 + 0.1 * swing * f32::from(pose.pitch < 1.5), 0.02, 0.0);
    Pose {
        body: vec3(0.02, -0.035 - 0.025 * bounce, 0.0),
        feet: [foot(t.fract()), foot((t + 0.5).fract())],
        lean: 0.16,
        twist: 0.2 * swing,
        pitch: pose.pitch + 0.07 * bounce,
        flutter: 0.16 + 0.09 * bounce,
        ..pose
    }
}

/// Wound up for a blow.
fn on_guard(style: Style, t: f32) -> Pose {
    let (warding, raised) = (vec3(0.24, 0.78, -0.14), vec3(-0.04, 1.02, 0.33));
    let pose = match style {
        Style::Blade | Style::Hoe | Style::SwordAndShield => holding(warding, raised, 1.9, 0.3),
        Style::GreatSword => holding(warding, vec3(0.14, 0.96, 0.17), 1.9, 0.4).two_handed(-0.09),
        Style::Musket => {
            Pose { twist: -0.3, nod: 0.12, ..holding(warding, vec3(0.15, 0.9, 0.11), 0.03, 0.06).two_handed(0.19) }
        }
        Style::Sling => {
            let (sin, cos) = (t * TAU * 2.0).sin_cos();
            holding(vec3(0.32, 0.9, -0.12), vec3(-0.04 + 0.04 * cos, 1.2, 0.26 - 0.04 * sin), 0.3, t * TAU * 2.0)
        }
    };
    Pose { feet: BRACED, body: Vec3::Y * -0.05, lean: 0.08, twist: pose.twist - 0.45, ..pose }
}

fn ready(style: Style, t: f32) -> Pose {
    let (mut pose, sway) = (on_guard(style, t), (t * TAU).sin() * if style == Style::Musket { 0.2 } else { 1.0 });
    pose.body += vec3(0.02, 0.015, 0.0) * sway;
    Pose { pitch: pose.pitch + 0.08 * sway, ..pose }
}

/// The blow has been struck by the time it is seen, so it falls at once and the recovery takes the time.
fn attack(style: Style, t: f32) -> Pose {
    let guard = on_guard(style, 0.0);
    let lunge = |pose: Pose| {
        let feet = [BRACED[0] + Vec3::X * 0.12, BRACED[1]];
        Pose { feet, body: vec3(0.12, -0.1, 0.0), lean: 0.4, twist: 0.55, nod: 0.15, flutter: 0.2, ..pose }
    };
    let (back, ahead) = (vec3(-0.02, 0.66, -0.3), vec3(0.46, 0.86, 0.1));
    let (strike, follow) = match style {
        Style::Musket => {
            let kick = Pose { body: vec3(-0.07, -0.04, 0.0), lean: -0.18, pitch: 0.28, nod: -0.1, ..guard };
            (kick.two_handed(0.17), kick.towards(guard, 0.4))
        }
        Style::GreatSword => {
            let swung = |hand, pitch| lunge(holding(back, hand, pitch, 0.1).two_handed(-0.09));
            (swung(vec3(0.42, 0.9, 0.04), 0.5), swung(vec3(0.34, 0.6, 0.0), -0.45))
        }
        Style::SwordAndShield => {
            (lunge(holding(back, ahead, 0.2, 0.1)), lunge(holding(back, vec3(0.52, 0.74, 0.05), -0.1, 0.15)))
        }
        _ => (lunge(holding(back, ahead, 0.5, 0.15)), lunge(holding(back, vec3(0.34, 0.56, -0.06), -0.5, 0.8))),
    };
    through(&[(0.0, guard), (0.14, strike), (0.32, follow), (0.45, follow), (1.0, guard)], t)
}

fn cheer(style: Style, t: f32) -> Pose {
    let (ease, hop) = (at_ease(style), (t * TAU).sin().abs());
    let high = holding(vec3(0.05, 1.05 + 0.12 * hop, -0.32), vec3(0.06, 1.08 + 0.12 * hop, 0.32), 1.3, -1.2);
    let feet = ease.feet.map(|foot| foot + Vec3::Y * (0.16 * hop - 0.04).max(0.0));
    let high = Pose { feet, body: Vec3::Y * (0.18 * hop - 0.06), lean: -0.15, nod: -0.45, flutter: 0.2 * hop, ..high };
    through(&[(0.0, ease), (0.18, high), (0.85, high), (1.0, ease)], t)
}

fn die(style: Style, t: f32) -> Pose {
    let backward = if matches!(style, Style::Sling | Style::Hoe | Style::Musket) { -1.0 } else { 1.0 };
    let flung = holding(vec3(0.1, 0.95, -0.42), vec3(0.1, 0.9, 0.45), 1.0, -1.0);
    let hit = Pose { lean: -0.4, nod: -0.6, twist: 0.3, body: vec3(-0.05, -0.03, 0.0), ..flung };
    let buckled = Pose { lean: -0.25 * backward, nod: 0.3, body: Vec3::Y * -0.17, ..flung };
    let sprawled = holding(vec3(-0.04 * backward, 1.1, -0.36), vec3(-0.04 * backward, 0.72, 0.48), 0.7, -FRAC_PI_2);
    let lying = Pose { feet: [vec3(0.0, 0.12, -0.1), vec3(0.0, 0.0, 0.1)], glance: 0.7, flutter: -0.1, ..sprawled };
    let tipped = ((t - 0.22) / 0.56).clamp(0.0, 1.0).powi(2) - 0.07 * ramp(0.78, 0.88, t) * ramp(1.0, 0.88, t);
    let pose = through(&[(0.0, at_ease(style)), (0.14, hit), (0.45, buckled), (0.85, lying)], t);
    Pose { fall: 1.53 * tipped * backward, ..pose }
}

fn build(_: Style, t: f32) -> Pose {
    let stand = |hand, pitch, lean: f32| {
        let body = vec3(-0.05, -0.1, 0.0) * lean.max(0.2);
        Pose { feet: BRACED, body, lean, nod: lean, ..holding(Vec3::ZERO, hand, pitch, 0.0) }
    };
    let (raised, struck) = (stand(vec3(0.18, 1.04, 0.14), 1.9, -0.12), stand(vec3(0.34, 0.56, 0.04), -0.45, 0.7));
    through(&[(0.0, struck), (0.55, raised), (0.62, raised), (0.82, struck)], t).two_handed(-0.1)
}

pub fn clips(style: Style, skeleton: &Skeleton) -> Vec<Clip> {
    let clip = |(name, seconds, motion): (&str, f32, Motion)| {
        let moments = (0..=KEYS).map(|key| share(key, KEYS));
        let keys: Vec<_> = moments.map(|t| (t * seconds, motion(style, t).joints(skeleton))).collect();
        let turns = (0..JOINTS).map(|joint| Channel {
            joint,
            track: Track::Rotation(keys.iter().map(|(time, joints)| (*time, joints[joint].1)).collect()),
        });
        let moves = (0..=HIPS).map(|joint| Channel {
            joint,
            track: Track::Translation(keys.iter().map(|(time, joints)| (*time, joints[joint].0)).collect()),
        });
        Clip { name: name.into(), seconds, channels: turns.chain(moves).collect() }
    };
    CLIPS.map(clip).into()
}
