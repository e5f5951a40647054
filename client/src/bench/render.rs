//! `bench render`.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use cpu_time::{ProcessTime, ThreadTime};
use independencia_engine::glam::{UVec2, Vec2, Vec3, uvec2};
use independencia_engine::{Camera, GraphicsOptions, Key, Offscreen, Workload};
use independencia_world::{Mode, parse_size};

use super::drill::Drill;
use super::show::{self, Show};
use crate::battlefield::{Land, place_of};
use crate::text::Language;

/// Ten times the largest battle that can be played.
const MAX_UNITS: i64 = 200_000;
/// More than this stand on the largest map, and fewer on the usual one.
const CROWD: u32 = 4000;
/// The interface fits in no fewer pixels.
const SMALLEST: UVec2 = uvec2(320, 180);
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The battle runs this long before it is measured, so that smoke hangs in the air and some have fallen.
const OPENING_TICKS: u32 = 60;
/// A new view, and so a change to it, reaches the screen within this many frames.
const FRAMES_TO_SHOW: usize = 8;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// In both armies together
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(..=MAX_UNITS))]
    units: u32,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    /// How many frames to measure. The player's whole army is selected for the second half of them
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u16).range(2..))]
    frames: u16,
    /// Write the picture that is drawn just before the army is selected
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// One frame, in milliseconds.
struct Cost {
    /// Until the adapter has finished it.
    wall: f64,
    process: f64,
    /// On the game's thread, until the frame is handed to the driver.
    client: f64,
    workload: Workload,
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let sides = parse_size(text).ok().map(UVec2::from);
    sides
        .filter(|size| size.cmpge(SMALLEST).all())
        .ok_or("it is a width and a height from 320x180 up, such as 1280x720")
}

fn is_in_view(camera: &Camera, screen: Vec2, land: &Land, drill: &Drill) -> bool {
    let lens = camera.lens(screen);
    drill.soldiers.iter().all(|soldier| lens.sees_sphere(land.footing(soldier.place) + Vec3::Y * 0.6, -1.0))
}

fn measure(offscreen: &mut Offscreen<Show>, frames: usize) -> anyhow::Result<Vec<Cost>> {
    let frame = |_| {
        offscreen.game.feed(FRAME);
        let (wall, process, thread) = (Instant::now(), ProcessTime::now(), ThreadTime::now());
        offscreen.frame(FRAME);
        let (workload, client) = (offscreen.start_drawing(), thread.elapsed());
        offscreen.finish_drawing()?;
        let [wall, process, client] = [wall.elapsed(), process.elapsed(), client].map(|time| time.as_secs_f64() * 1e3);
        Ok(Cost { wall, process, client, workload })
    };
    (0..frames).map(frame).collect()
}

pub fn run(arguments: &Arguments, graphics: &GraphicsOptions, language: Language) -> anyhow::Result<()> {
    let &Arguments { units, size, frames, .. } = arguments;
    let field = show::field(if units > CROWD { "sabana-de-zipaquira" } else { "puente-real" }, Mode::Battle)?;
    let front = place_of(field.land.map().towns[0].plaza);
    let mut drill = Drill::new(&field.land, front, units as usize);
    let mut camera = Camera { focus: field.land.surface(front), distance: 30.0, yaw: 0.0, pitch: 0.9 };
    while !is_in_view(&camera, size.as_vec2(), &field.land, &drill) {
        (camera.distance, camera.pitch) = (camera.distance * 1.03, (camera.pitch + 0.005).min(1.1));
    }
    drill.reveal(&field.land, |place| place.x < front.x);
    let mut offscreen = Show::open((field, drill), size, graphics, language)?;
    offscreen.game.play.iter_mut().for_each(|play| play.hold_camera(camera));

    // The first frames compile shaders and upload models, as a match's do while it loads.
    show::skip(&mut offscreen, 2);
    measure(&mut offscreen, 2)?;
    offscreen.game.drill.are_enemies_seen = false;
    show::skip(&mut offscreen, 4);
    let Show { drill, field, .. } = &mut offscreen.game;
    drill.are_enemies_seen = true;
    drill.reveal(&field.land, |_| true);
    let revealing = measure(&mut offscreen, FRAMES_TO_SHOW)?;
    show::skip(&mut offscreen, OPENING_TICKS);
    measure(&mut offscreen, 1)?;

    let mut costs = measure(&mut offscreen, usize::from(frames / 2))?;
    if let Some(path) = &arguments.screenshot {
        std::fs::write(path, offscreen.picture()?.to_png())
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    offscreen.press(Key::F2);
    let selecting = costs.len();
    costs.extend(measure(&mut offscreen, usize::from(frames.div_ceil(2)))?);

    let mut walls: Vec<f64> = costs.iter().map(|cost| cost.wall).collect();
    walls.sort_by(f64::total_cmp);
    let rounded = |ms: f64| (ms * 100.0).round() / 100.0;
    let percentile = |percent: usize| rounded(walls[(walls.len() * percent).div_ceil(100) - 1]);
    let mean = |part: fn(&Cost) -> f64| rounded(costs.iter().map(part).sum::<f64>() / costs.len() as f64);
    let worst = |costs: &[Cost]| rounded(costs.iter().map(|cost| cost.client).fold(0.0, f64::max));
    let Show { field, play, .. } = &offscreen.game;
    let report = serde_json::json!({
        "adapter": offscreen.display().adapter,
        "quality": offscreen.display().quality,
        "frames": costs.len(),
        "units_in_view": field.troops.in_sight().filter(|it| field.scene.lens().sees_sphere(it.position, 0.0)).count(),
        "units_selected": play.as_ref().map(crate::play::Play::selected),
        "frame_ms_p50": percentile(50),
        "frame_ms_p99": percentile(99),
        "cpu_ms_per_frame": mean(|cost| cost.process),
        "client_ms_mean": mean(|cost| cost.client),
        "client_ms_worst": worst(&costs).max(worst(&revealing)),
        "client_ms_revealing": worst(&revealing),
        "client_ms_selecting": rounded(costs[selecting].client),
        "triangles": costs.iter().map(|cost| cost.workload.triangles).max(),
        "draw_calls": costs.iter().map(|cost| cost.workload.draw_calls).max(),
    });
    let text = if arguments.json { report.to_string() } else { toml::to_string(&report)? };
    Ok(writeln!(std::io::stdout(), "{}", text.trim_end())?)
}
