//! `bench stroke`: drives the editor itself, with a pointer and keys.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use independencia_engine::glam::{UVec2, Vec2, uvec2, vec2};
use independencia_engine::{Button, Game, Gesture, GraphicsOptions, Key, Modifiers, Offscreen};
use independencia_server::catalogue::load_map;
use independencia_world::Map;

use crate::app::App;
use crate::cli::Launch;
use crate::text::Language;

const SIDES: [u32; 2] = [64, independencia_mapping::MAX_IMPORTED_SIDE];
/// The interface is laid out as at 1280 by 720. Fewer pixels only spare a software renderer, which is not measured.
const SIZE: UVec2 = uvec2(640, 360);
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// The brush goes round the middle of the map, this many points from it.
const MIDDLE: Vec2 = vec2(640.0, 360.0);
const RADIUS: f32 = 150.0;
/// The tools that raise land and that paint woods.
const TOOLS: [Key; 2] = [Key::Digit1, Key::Digit6];
/// Waiting for a map to open or to be saved ends after this many tenths of a second.
const PATIENCE: u32 = 3000;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// How many frames each stroke lasts
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u16).range(2..))]
    frames: u16,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The CPU time of the game's thread in milliseconds, until the frame is handed to the driver.
fn frame(window: &mut Offscreen<App>, elapsed: Duration) -> Result<f64> {
    let time = ThreadTime::now();
    window.frame(elapsed);
    window.start_drawing();
    let spent = time.elapsed();
    window.finish_drawing()?;
    Ok(spent.as_secs_f64() * 1e3)
}

fn wait(window: &mut Offscreen<App>, mut is_over: impl FnMut(&App) -> bool) -> Result<()> {
    let is_over = |_| {
        std::thread::sleep(Duration::from_millis(100));
        window.frame(FRAME);
        is_over(&window.game)
    };
    ensure!((0..PATIENCE).any(is_over), "the editor did not answer");
    Ok(())
}

fn press_with_control(window: &mut Offscreen<App>, key: Key) {
    window.send(Gesture::Modifiers(Modifiers { control: true, ..Modifiers::default() }));
    window.press(key);
    window.send(Gesture::Modifiers(Modifiers::default()));
}

fn measure(side: u32, frames: u16, graphics: &GraphicsOptions, language: Language) -> Result<serde_json::Value> {
    let (data, flat) = (tempfile::tempdir()?, Map::flat("Llano", side, side));
    let (file, text) = (data.path().join("llano.map.toml"), flat.to_toml());
    std::fs::write(&file, &text)?;
    let mut app = App::new(data.path().into(), Some(language), graphics, std::time::Instant::now());
    app.launch(Launch::Editor { file: Some(file.clone()) })?;
    let window = &mut Offscreen::new(app, SIZE, 1.0, graphics)?;
    wait(window, |app| app.scene().is_some())?;
    // The camera comes to rest, and the first frames compile shaders and upload models.
    window.send(Gesture::Move(MIDDLE));
    (0..8).try_for_each(|_| frame(window, Duration::from_secs(1)).map(drop))?;
    let idle = (0..frames).map(|_| frame(window, FRAME)).collect::<Result<Vec<_>>>()?;

    let (mut stroking, mut undoing) = (Vec::new(), Vec::new());
    for tool in TOOLS {
        window.press(tool);
        for step in 0..frames {
            let turn = f32::from(step) / f32::from(frames) * std::f32::consts::TAU;
            window.send(Gesture::Move(MIDDLE + Vec2::from_angle(turn) * RADIUS));
            (step == 0).then(|| window.send(Gesture::ButtonDown(Button::Left)));
            stroking.push(frame(window, FRAME)?);
        }
        window.send(Gesture::ButtonUp(Button::Left));
        for key in [Key::KeyZ, Key::KeyY] {
            press_with_control(window, key);
            undoing.push(frame(window, FRAME)?);
        }
    }
    // Once the hand rests, the map is copied for the threads that check it and keep it.
    let resting = (0..4).map(|_| frame(window, Duration::from_millis(300))).collect::<Result<Vec<_>>>()?;
    press_with_control(window, Key::KeyS);
    wait(window, |_| std::fs::metadata(&file).is_ok_and(|saved| saved.len() != text.len() as u64))?;
    let saved = load_map(&file)?;
    let changed = flat.tiles().filter(|&it| (saved.ground(it), saved.corner_height_cm(it)) != (flat.ground(it), 0));

    let rounded = |ms: f64| (ms * 100.0).round() / 100.0;
    let mean = |costs: &[f64]| rounded(costs.iter().sum::<f64>() / costs.len() as f64);
    let worst = |costs: &[f64]| rounded(costs.iter().copied().fold(0.0, f64::max));
    Ok(serde_json::json!({
        "side": side,
        "tiles_changed": changed.count(),
        "idle_ms_mean": mean(&idle),
        "stroke_ms_mean": mean(&stroking),
        "stroke_ms_worst": worst(&stroking),
        "undo_ms_mean": mean(&undoing),
        "resting_ms_worst": worst(&resting),
    }))
}

pub fn run(arguments: &Arguments, graphics: &GraphicsOptions, language: Language) -> Result<()> {
    let maps = SIDES.iter().map(|&side| measure(side, arguments.frames, graphics, language));
    let report = serde_json::json!({ "maps": maps.collect::<Result<Vec<_>>>()? });
    let text = if arguments.json { report.to_string() } else { toml::to_string(&report)? };
    Ok(writeln!(std::io::stdout(), "{}", text.trim_end())?)
}
