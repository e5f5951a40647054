//! What is written and drawn over the scene.

use independencia_engine::glam::{Vec2, Vec3, vec2};
use independencia_engine::{Canvas, Lens, Sphere, rgb};

use crate::battle::{Battle, EARTH_HEALTH, RANGE, SHIPS, WAVES};

const GOLD: Vec3 = rgb(0xffd166);
const PALE: Vec3 = rgb(0xb4c2e0);

pub fn hint(canvas: &Canvas, words: &str) {
    canvas.label(canvas.size * vec2(0.5, 1.0) - Vec2::Y * 22.0, 16.0, words, PALE);
}

/// `places` are the ships', on the screen.
pub fn hangar(canvas: &Canvas, places: [Vec2; 3], choice: usize) {
    canvas.text(canvas.size * vec2(0.5, 0.1), 64.0, "DEFENSOR", GOLD);
    canvas.text(
        canvas.size * vec2(0.5, 0.1) + Vec2::Y * 56.0,
        21.0,
        "Choose your ship, and hold off five waves.",
        PALE,
    );
    for (index, (ship, place)) in SHIPS.iter().zip(places).enumerate() {
        let (top, is_chosen) = (place + Vec2::Y * 150.0, index == choice);
        if is_chosen {
            canvas.rectangle(top + Vec2::Y * 48.0, vec2(266.0, 166.0), 14.0, ship.colour);
        }
        canvas.rectangle(top + Vec2::Y * 48.0, vec2(260.0, 160.0), 12.0, rgb(0x111a33));
        canvas.text(top, 28.0, ship.name, if is_chosen { ship.colour } else { PALE });
        let figures = [("Speed", ship.speed / 25.0), ("Hull ", ship.hull / 14.0), ("Gun  ", ship.damage / 4.4)];
        for (row, (name, share)) in figures.into_iter().enumerate() {
            let line = top + Vec2::Y * (44.0 + 28.0 * row as f32);
            canvas.text(line - Vec2::X * 82.0, 16.0, name, PALE);
            canvas.bar(line + Vec2::X * 34.0, vec2(146.0, 10.0), share, ship.colour);
        }
    }
    hint(canvas, "Click a ship, or choose with the arrows and Enter.   Esc quits.");
}

pub fn battle(canvas: &Canvas, battle: &Battle, is_paused: bool) {
    let ship = &SHIPS[battle.choice];
    let gauges =
        [("Earth", battle.earth / EARTH_HEALTH, rgb(0x6fdc6f)), ("Hull ", battle.hull / ship.hull, ship.colour)];
    for ((name, share, colour), y) in gauges.into_iter().zip([34.0, 64.0]) {
        canvas.text(vec2(56.0, y), 19.0, name, PALE);
        canvas.bar(vec2(210.0, y), vec2(220.0, 14.0), share, if share < 0.3 { rgb(0xff5555) } else { colour });
    }
    let wave = format!("Wave {} of {WAVES}", battle.wave.min(WAVES));
    canvas.text(vec2(canvas.size.x - 100.0, 38.0), 36.0, format!("{:06}", battle.score), GOLD);
    canvas.text(vec2(canvas.size.x - 100.0, 72.0), 19.0, &wave, PALE);
    if let Some(ending) = battle.ending() {
        let lines = [&format!("Score {}", battle.score), "Enter plays again."];
        return canvas.card(canvas.size * vec2(0.5, 0.8), ending, &lines, GOLD);
    }
    if is_paused {
        return canvas.card(canvas.size / 2.0, "Paused", &["Esc goes on.", "Enter gives up."], GOLD);
    }
    if battle.wave_seconds < 0.0 {
        canvas.text(canvas.size * vec2(0.5, 0.22), 48.0, wave, GOLD);
    }
    hint(canvas, "WASD flies.   Point and hold the mouse button to fire.   Space fires at the nearest.   Esc pauses.");
}

/// Marks a foe that is aimed at. It is grey while the foe is out of range.
pub fn sight(canvas: &Canvas, lens: &Lens, foe: Sphere, from: Vec3) {
    let Some(centre) = lens.project(foe.centre) else { return };
    let reach = foe.radius * lens.scale_at(foe.centre) + 10.0;
    let colour = if foe.centre.distance(from) < RANGE + foe.radius { GOLD } else { PALE * 0.6 };
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        canvas.line(
            [vec2(0.5, 1.0), Vec2::ONE, vec2(1.0, 0.5)].map(|bend| centre + corner * bend * reach),
            2.5,
            colour,
        );
    }
}
