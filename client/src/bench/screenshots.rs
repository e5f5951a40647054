//! `screenshots`: staged scenes, drawn by the game.

use std::path::{Path, PathBuf};

use anyhow::Context;
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use independencia_engine::glam::{UVec2, Vec2, Vec3, uvec2, vec2};
use independencia_engine::{Camera, GraphicsOptions, Image, Lens, Quality};
use independencia_world::{Mode, Scenario, Tick, View};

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

const SHOTS: [Shot; 1] = [Shot {
    name: "battle",
    map: "puente-real",
    mode: Mode::Battle,
    armies: (vec2(72.0, 52.0), 170),
    sight: 60.0,
    dress: |_, _| {},
    ticks: GRITO_TICKS + 10,
    camera: (vec2(71.0, 50.5), [32.0, 0.0, 0.8]),
    field_of_view: None,
}];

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
