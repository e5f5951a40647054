//! The textures of the ground. They are quiet, so that people stand out against them.

mod canvas;

use std::f32::consts::TAU;

use independencia_engine::glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use independencia_engine::noise::ramp;

use self::canvas::{Canvas, SIDE, TOWARDS_LIGHT, mottle, rgb, stone_at};
use crate::output::Output;

type Painting = (&'static str, fn() -> Canvas);

const ALL: [Painting; 9] = [
    ("grass", grass),
    ("woods", woods),
    ("clay", clay),
    ("field", field),
    ("road", road),
    ("cobbles", cobbles),
    ("rock", rock),
    ("sand", sand),
    ("cliff", cliff),
];
/// Two to a tile, as the game sows them.
const FURROWS: f32 = 16.0;

pub fn write(output: &Output) -> anyhow::Result<()> {
    let files = ALL.map(|(name, paint)| (format!("ground/{name}.png"), paint));
    let mut wanted = files.iter().filter(|(name, _)| output.wants(name));
    wanted.try_for_each(|(name, paint)| output.write(name, &paint().finish().to_png()))
}

fn wash(from: u32, to: u32, across: i32, salt: u32) -> Canvas {
    Canvas::new(|at| rgb(from).lerp(rgb(to), mottle(at, across, salt)))
}

/// Fans of blades, each with shade at its foot.
fn tufts(canvas: &mut Canvas, count: u32, height: f32) {
    for _ in 0..count {
        let (foot, size) = (canvas.anywhere(), canvas.between(0.6, 1.0) * height);
        let ground = canvas.colour_at(foot);
        canvas.dab(foot + vec2(1.5, 0.0), Vec2::X * size * 0.7, size * 0.3, ground * Vec3::new(0.78, 0.86, 0.9), 0.55);
        for blade in -2..=2 {
            let way = Vec2::from_angle(blade as f32 * 0.36 + canvas.between(-0.2, 0.2) - TAU / 4.0);
            let colour = ground * Vec3::new(1.04, 1.0, 0.96) * canvas.between(0.96, 1.17);
            canvas.dab(foot + way * size * 0.55 + Vec2::X * blade as f32, way * size * 0.55, 0.95, colour, 0.75);
        }
    }
}

fn grass() -> Canvas {
    let mut canvas = wash(0x6c8c40, 0x7a9746, 16, 1);
    canvas.brush(2600, 17.0, 0.035, Some(Vec2::X));
    tufts(&mut canvas, 1500, 9.0);
    canvas
}

fn woods() -> Canvas {
    let mut canvas = wash(0x527038, 0x66763c, 16, 5);
    canvas.brush(2400, 14.0, 0.06, None);
    tufts(&mut canvas, 500, 11.0);
    for _ in 0..1300 {
        let (at, way) = (canvas.anywhere(), canvas.any_way());
        let leaf = rgb(0x6c5a30).lerp(rgb(0x968c44), canvas.between(0.0, 1.0));
        canvas.dab(at, way * 3.2, 1.6, leaf, 0.7);
    }
    canvas
}

fn clay() -> Canvas {
    let mut canvas = wash(0xb48a58, 0xc09a66, 16, 9);
    canvas.brush(3000, 16.0, 0.028, Some(Vec2::X));
    canvas.brush(5000, 4.0, 0.05, None);
    canvas.pebbles(260, 4.0, [rgb(0xb89870), rgb(0xd2b88e)]);
    canvas
}

fn field() -> Canvas {
    let mut canvas = Canvas::new(|at| {
        let phase = ((at.y + mottle(at, 16, 13) * 4.0 - 2.0) / SIDE as f32 * FURROWS) * TAU;
        let ridge = ramp(-1.0, 0.4, -phase.cos());
        rgb(0x6a4830).lerp(rgb(0x966c42), ridge) * (0.95 + 0.1 * mottle(at, 8, 17)) * (1.0 - phase.sin() * 0.06)
    });
    canvas.brush(7000, 5.0, 0.07, Some(Vec2::X));
    canvas.pebbles(300, 3.0, [rgb(0x845e3a), rgb(0xa47c50)]);
    // Shoots along the ridges keep a field green from afar, where its plants are left out.
    for _ in 0..3200 {
        let (at, way, wander) = (canvas.anywhere(), canvas.any_way(), canvas.between(-6.0, 6.0));
        let (gap, leaf) = (SIDE as f32 / FURROWS, rgb(0x62843a).lerp(rgb(0x90a84c), canvas.between(0.0, 1.0)));
        canvas.dab(at.with_y(((at.y / gap).floor() + 0.5) * gap + wander), way * 5.0, 2.2, leaf, 0.9);
    }
    canvas
}

/// Stones with bevelled edges. `joint` says how wide the earth between them is, in texels.
fn paving(counts: IVec2, disorder: f32, [dark, light, earth]: [u32; 3], joint: impl Fn(Vec2, f32) -> f32) -> Canvas {
    Canvas::new(|at| {
        let stone = stone_at(at + (vec2(mottle(at, 32, 21), mottle(at, 32, 25)) - 0.5) * 2.5, counts, disorder, 29);
        let inside = stone.inside - joint(at, stone.quirks.y);
        let (lit, warmth) = (stone.outward.dot(TOWARDS_LIGHT), (stone.quirks.y - 0.5) * 0.06);
        let face = rgb(dark).lerp(rgb(light), stone.quirks.x * 0.7 + mottle(at, 4, 33) * 0.3)
            * (Vec3::new(warmth, 0.0, -warmth) + 0.97 + mottle(at, 64, 37) * 0.06)
            * (1.0 + (lit * 0.11 - 0.03) * ramp(3.5, 0.5, inside));
        let gap =
            rgb(earth) * (0.94 + mottle(at, 16, 41) * 0.14) * (1.0 + (lit - 1.0) * 0.07 * ramp(-3.0, 0.0, inside));
        gap.lerp(face, ramp(-0.6, 0.6, inside))
    })
}

/// A royal road: broad flags, some sunk in the earth.
fn road() -> Canvas {
    let joint = |at, quirk: f32| 0.4 + ramp(0.5, 1.0, mottle(at, 8, 45)) * 2.2 + ramp(0.9, 0.93, quirk) * 30.0;
    let mut canvas = paving(ivec2(17, 18), 0.75, [0xb8a480, 0xd2c098, 0xac8e60], joint);
    canvas.pebbles(200, 3.0, [rgb(0xb09c78), rgb(0xd0c0a0)]);
    canvas
}

fn cobbles() -> Canvas {
    paving(ivec2(26, 32), 0.5, [0xb0a084, 0xcebe9e, 0x9a8868], |_, _| 0.15)
}

/// Slabs that break through stony earth.
fn rock() -> Canvas {
    let joint = |at, quirk: f32| 0.5 + mottle(at, 8, 49) * 5.0 + ramp(0.45, 0.9, quirk) * 20.0;
    let mut canvas = paving(ivec2(9, 12), 0.95, [0xa08868, 0xbca27c, 0x98845a], joint);
    canvas.brush(2500, 6.0, 0.04, None);
    canvas.pebbles(520, 5.5, [rgb(0x948064), rgb(0xc0aa88)]);
    canvas
}

fn sand() -> Canvas {
    let mut canvas = wash(0xc0ac80, 0xcebb90, 8, 53);
    canvas.brush(3000, 13.0, 0.02, Some(Vec2::X));
    canvas.pebbles(520, 4.5, [rgb(0xa49a82), rgb(0xd4c8ae)]);
    canvas
}

/// Beds of sandstone, seen from the side: each ledge is bright on top and shaded beneath.
fn cliff() -> Canvas {
    let mut canvas = Canvas::new(|at| {
        let bent = at + vec2(mottle(at, 16, 57) * 14.0, mottle(at, 4, 61) * 22.0 + mottle(at, 16, 62) * 6.0);
        let [slab, shard] =
            [(ivec2(4, 8), 65), (ivec2(17, 10), 67)].map(|(counts, salt)| stone_at(bent, counts, 1.0, salt));
        let bed = mottle(vec2(0.0, bent.y), 8, 69);
        let colour = rgb(0xa47a58).lerp(rgb(0xc4a078), bed * 0.5 + slab.quirks.x * 0.25 + shard.quirks.x * 0.25);
        let ledge = 1.0 - (slab.outward.y * 0.2 + 0.04) * ramp(14.0, 0.0, slab.inside);
        let facet = 1.0 + shard.outward.dot(TOWARDS_LIGHT) * 0.07 * ramp(12.0, 2.0, shard.inside);
        let crack =
            ramp(1.5, -0.8, slab.inside) * mottle(at, 8, 73) + ramp(1.0, -0.8, shard.inside) * mottle(at, 8, 77) * 0.4;
        (colour * ledge * facet).lerp(rgb(0x5c4638), crack.min(1.0) * 0.7)
    });
    canvas.brush(2200, 7.0, 0.04, Some(Vec2::X));
    canvas
}
