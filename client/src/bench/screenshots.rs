//! `screenshots`: staged scenes, drawn by the game.

use std::path::{Path, PathBuf};

use anyhow::Context;
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use independencia_engine::glam::{UVec2, Vec2, Vec3, uvec2, vec2};
use independencia_engine::{Camera, GraphicsOptions, Image, Lens, Quality};
use independencia_world::{
    Account, Event, Handle, Kind, Mode, PerSide, Product, Progress, Scenario, Side, StructureKind, StructureView, Tick,
    Tile, View, Volunteers,
};

use super::drill::{Drill, GRITO_TICKS};
use super::show::{self, Show};
use crate::text::Language;

const SIZE: UVec2 = uvec2(1600, 900);
/// Small enough for a page to load at once.
const MAX_BYTES: usize = 390_000;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The folder to write in
    #[arg(value_name = "DIR", default_value = "docs/images")]
    folder: PathBuf,
}

#[derive(Clone, Copy)]
struct Shot {
    name: &'static str,
    map: &'static str,
    mode: Mode,
    /// Where the armies meet, and how many they are.
    armies: (Vec2, usize),
    /// How far from there the rebels see.
    sight: f32,
    dress: fn(&mut View, &Scenario),
    ticks: Tick,
    /// The place that the camera looks at, and its distance, yaw and pitch.
    camera: (Vec2, [f32; 3]),
    /// With a field of view of its own, the picture has no interface.
    field_of_view: Option<f32>,
}

const BATTLE: Shot = Shot {
    name: "battle",
    map: "puente-real",
    mode: Mode::Battle,
    armies: (vec2(72.0, 52.0), 170),
    sight: 200.0,
    dress: |_, _| {},
    ticks: GRITO_TICKS + 10,
    camera: (vec2(71.3, 50.2), [28.0, 0.0, 0.68]),
    field_of_view: None,
};

const SHOTS: [Shot; 3] = [
    BATTLE,
    Shot {
        name: "conquest",
        mode: Mode::Conquest,
        armies: (vec2(22.5, 52.0), 130),
        sight: 24.0,
        dress: siege,
        ticks: 190,
        camera: (vec2(20.0, 49.0), [33.0, -0.15, 0.72]),
        ..BATTLE
    },
    Shot {
        name: "valley",
        ticks: 186,
        camera: (vec2(71.5, 50.0), [17.5, -0.1, 0.15]),
        field_of_view: Some(0.72),
        ..BATTLE
    },
];

/// The rebels' home town, with what they have built there.
fn siege(view: &mut View, Scenario { rules, .. }: &Scenario) {
    let (seat, fighter) = (Side::Comuneros.seat(0), rules.kind("machete").unwrap_or(Kind(0)));
    let wall = (48..53).map(|y| ("barricade", 22, y, 100));
    let works = [("weapons-centre", 17, 42, 100), ("watchtower", 19, 47, 20)].into_iter().chain(wall);
    for (id, (name, x, y, percent)) in (view.units.len() as u32..).map(Handle).zip(works) {
        let Some((kind, rules)) = (0..).zip(&rules.structures).find(|(_, rules)| rules.id == name) else { continue };
        let (kind, corner, hp) = (StructureKind(kind), Tile::new(x, y), rules.hp / 100 * percent);
        let (progress, queue) = (Progress::Finished, Vec::new());
        view.structures.push(StructureView { id, kind, seat, corner, hp, progress, queue, done_at: None, rally: None });
    }
    view.towns.iter_mut().step_by(2).for_each(|town| town.owner = Some(Side::Spanish));
    view.units.retain(|unit| view.structures.iter().all(|structure| structure.corner != unit.pos.tile()));
    view.resolve = PerSide { comuneros: rules.conquest.resolve * 4 / 5, spanish: rules.conquest.resolve * 2 / 3 };
    view.events.extend(
        (view.tick.is_multiple_of(GRITO_TICKS)).then_some(Event::Produced { seat, product: Product::Unit(fighter) }),
    );
    view.accounts.push(Account {
        seat,
        reales: 240,
        income_per_minute: 310,
        army_tenths: view.units.iter().filter(|unit| unit.seat == seat).count() as u32 * 10,
        army_cap_tenths: 720,
        volunteers: Volunteers::Arm(vec![fighter]),
        leader_returns_at: None,
    });
}

pub fn run(arguments: &Arguments, graphics: &GraphicsOptions, language: Language) -> anyhow::Result<()> {
    let graphics = GraphicsOptions { quality: graphics.quality.or(Some(Quality::High)), ..graphics.clone() };
    for shot in SHOTS {
        let path = arguments.folder.join(format!("{}.jpg", shot.name));
        write_jpeg(&shot.take(SIZE, &graphics, language)?, &path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        println!("{}", path.display());
    }
    Ok(())
}

impl Shot {
    fn take(&self, size: UVec2, graphics: &GraphicsOptions, language: Language) -> anyhow::Result<Image> {
        let (field, (front, count), (place, [distance, yaw, pitch])) =
            (show::field(self.map, self.mode)?, self.armies, self.camera);
        let camera = Camera { focus: field.land.surface(place) + Vec3::Y, distance, yaw, pitch };
        let mut drill = Drill::new(&field.land, front, count);
        drill.reveal(&field.land, |place| place.distance(front) < self.sight);
        let mut offscreen = Show::open((field, drill), size, graphics, language)?;
        let Lens { eye, forward, screen, .. } = camera.lens(size.as_vec2());
        let show = &mut offscreen.game;
        show.dress = self.dress;
        show.play.iter_mut().for_each(|play| play.hold_camera(camera));
        if let Some(field_of_view) = self.field_of_view {
            (show.bare_lens, show.field.eyes) =
                (Some(Lens::new(eye, forward, field_of_view, screen).focused_at(distance.max(25.0))), None);
        }
        show::skip(&mut offscreen, self.ticks);
        Ok(offscreen.picture()?)
    }
}

/// At the best quality that fits.
fn write_jpeg(picture: &Image, path: &Path) -> anyhow::Result<()> {
    let colours: Vec<u8> = picture.texels.iter().flat_map(|texel| &texel[..3]).copied().collect();
    let mut bytes = Vec::new();
    for quality in (50..=92).rev().step_by(3) {
        bytes.clear();
        JpegEncoder::new_with_quality(&mut bytes, quality).encode(
            &colours,
            picture.size.x,
            picture.size.y,
            ExtendedColorType::Rgb8,
        )?;
        if bytes.len() <= MAX_BYTES {
            break;
        }
    }
    Ok(std::fs::write(path, bytes)?)
}
