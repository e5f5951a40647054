//! The cockpit display: the gunsight, the instruments and the score.

use std::f32::consts::TAU;

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use independencia_engine::{Canvas, Lens, rgb};

use crate::sortie::{BALLOONS, CEILING, Plane, SPEEDS, Sortie};

pub const GOLD: Vec3 = rgb(0xffd166);
const PANEL: Vec3 = rgb(0x141a26);
const DIAL: f32 = 50.0;
const RADAR_RANGE: f32 = 150.0;

pub fn score(canvas: &Canvas, sortie: &Sortie) {
    let (burst, seconds) = (BALLOONS - sortie.balloons.len(), sortie.seconds_left.ceil() as u32);
    let (planes, score, clock) = (sortie.planes_left, sortie.score, format!("{}:{:02}", seconds / 60, seconds % 60));
    let words = format!("Balloons {burst}/{BALLOONS}   Planes {planes}   Score {score}   {clock}");
    canvas.label(vec2(canvas.size.x / 2.0, 32.0), 21.0, &words, GOLD);
}

/// The gunsight, and a mark on the nearest balloon or an arrow towards it.
pub fn sights(canvas: &Canvas, lens: &Lens, sortie: &Sortie) {
    if let Some(aim) = lens.project(sortie.plane.position + sortie.plane.forward() * 55.0) {
        for (width, colour) in [(4.5, PANEL.extend(0.5)), (2.0, Vec3::ONE.extend(1.0))] {
            canvas.ring(aim, 17.0 - width / 2.0, width, colour);
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                canvas.line([aim + way * 10.0, aim + way * 26.0], width, colour);
            }
        }
    }
    let Some(balloon) = sortie.nearest_balloon() else { return };
    let (tip, way) = match lens.project(balloon).filter(|_| lens.sees_sphere(balloon, 0.0)) {
        Some(seen) => (seen - Vec2::Y * (lens.scale_at(balloon) * 3.0 + 6.0), Vec2::Y),
        None => {
            let way =
                vec2((balloon - lens.eye).dot(lens.right), (lens.eye - balloon).dot(lens.up)).normalize_or(Vec2::X);
            (canvas.size / 2.0 + way * 190.0, way)
        }
    };
    for (tip, size, colour) in [(tip + way * 4.0, 26.0, PANEL), (tip, 20.0, GOLD)] {
        canvas.polygon([tip, tip + (way.perp() * 0.6 - way) * size, tip - (way.perp() * 0.6 + way) * size], colour);
    }
}

/// From the pilot's seat they are set in a dashboard. From outside they keep to the corners.
pub fn instruments(canvas: &Canvas, sortie: &Sortie, clearance: f32, is_inside: bool) {
    let (plane, foot) = (&sortie.plane, canvas.size * vec2(0.5, 1.0));
    if is_inside {
        for (grown, colour) in [(16.0, rgb(0xc8322a)), (0.0, rgb(0x4a3426))] {
            let rim = (0..=32).map(|step| Vec2::from_angle(TAU * (0.5 + step as f32 / 64.0)));
            canvas.polygon(rim.map(|way| foot + way * (vec2(520.0, 185.0) + grown)), colour);
        }
    }
    let inner = if is_inside { 66.0 } else { foot.x - 204.0 };
    let [speed, attitude, height, radar] =
        [-inner - 132.0, -inner, inner, inner + 132.0].map(|x| foot + vec2(x, -88.0));
    for centre in [speed, attitude, height, radar] {
        canvas.disc(centre, DIAL + 7.0, PANEL);
        canvas.ring(centre, DIAL + 5.0, 3.0, rgb(0xb8a070));
    }
    dial(canvas, speed, plane.speed / (SPEEDS[1] + 5.0), "SPEED", plane.speed * 10.0);
    dial(canvas, height, clearance / CEILING, "HEIGHT", clearance * 10.0);
    horizon(canvas, attitude, plane);
    canvas.ring(radar, DIAL / 2.0, 1.0, rgb(0x3f7f5f));
    canvas.polygon([vec2(0.0, -7.0), vec2(5.0, 5.0), vec2(-5.0, 5.0)].map(|corner| radar + corner), Vec3::ONE);
    for (_, balloon) in &sortie.balloons {
        let way = Vec2::from_angle(-plane.heading - TAU / 4.0).rotate((balloon.centre - plane.position).xz());
        canvas.disc(radar + (way / RADAR_RANGE).clamp_length_max(1.0) * (DIAL - 2.0), 3.0, GOLD);
    }
    if plane.is_astray() || clearance < 4.0 {
        let warning = if plane.is_astray() { "Turning back" } else { "Pull up" };
        canvas.label(vec2(foot.x, 130.0), 26.0, warning, rgb(0xff7060));
    }
}

fn dial(canvas: &Canvas, centre: Vec2, share: f32, name: &str, figure: f32) {
    let way = |share: f32| Vec2::from_angle(TAU * (0.42 + 0.66 * share.clamp(0.0, 1.0))) * DIAL;
    for tick in (0..=10).map(|tick| way(tick as f32 / 10.0)) {
        canvas.line([centre + tick * 0.84, centre + tick], 2.0, Vec3::ONE);
    }
    canvas.text(centre + Vec2::Y * 19.0, 17.0, figure.max(0.0).round(), Vec3::ONE);
    canvas.text(centre + Vec2::Y * 36.0, 11.0, name, GOLD);
    canvas.line([centre, centre + way(share) * 0.8], 3.0, rgb(0xff7060));
    canvas.disc(centre, 4.0, Vec3::ONE);
}

fn horizon(canvas: &Canvas, centre: Vec2, plane: &Plane) {
    let half_arc = plane.pitch.clamp(-1.0, 1.0).acos();
    let ground = (-12..=12).map(|step| Vec2::from_angle(TAU / 4.0 - plane.bank + half_arc * step as f32 / 12.0));
    canvas.disc(centre, DIAL, rgb(0x4a9be8));
    canvas.polygon(ground.map(|way| centre + way * DIAL), rgb(0x8a5a30));
    let wings = [vec2(-30.0, 0.0), vec2(-9.0, 0.0), vec2(0.0, 8.0), vec2(9.0, 0.0), vec2(30.0, 0.0)];
    canvas.line(wings.map(|point| centre + point), 3.0, GOLD);
}
