//! An arcade plane over a heightmap: terrain, the five cameras, a cockpit display, a gamepad and a film on a billboard.
//!
//! `flight PICTURE` takes the island's heights from a picture, in which white is high.

mod cockpit;
mod island;
mod scenery;
mod sortie;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use independencia_engine::audio::{Audio, Bus, Note, Recording, Sound, Stream, Streaming, Voicing, Volumes, Wave};
use independencia_engine::film::{Film, FilmError};
use independencia_engine::glam::{Vec3, Vec3Swizzles, vec2, vec3};
use independencia_engine::shots::{Framing, Operator, Steering, Subject, Surroundings};
use independencia_engine::{
    Atmosphere, Canvas, Frame, Game, Heightfield, Image, Input, Key, Lens, PadButton, Program, Rumble, Scene, egui, run,
};

use self::cockpit::GOLD;
use self::scenery::Scenery;
use self::sortie::{Controls, Event, SPEEDS, Sortie};

const CAMERAS: [(Program, Key, &str); 5] = [
    (Program::Chase, Key::Digit1, "Chase"),
    (Program::Eyes, Key::Digit2, "Cockpit"),
    (Program::Orbit, Key::Digit3, "Orbit"),
    (Program::Post, Key::Digit4, "Fly-by"),
    (Program::Free, Key::Digit5, "Free, paused"),
];
const BRIEFING: [&str; 9] = [
    "Burst 12 balloons in 3 minutes.",
    "",
    "Turn    Left/Right  Left stick ",
    "Climb   Down        Stick back ",
    "Fire    Space       A          ",
    "Boost   Shift       R. trigger ",
    "Camera  1 to 5      Y          ",
    "Begin   Enter       Start      ",
    "Quit    Esc                    ",
];

struct Flight {
    sortie: Sortie,
    has_begun: bool,
    scene: Scene,
    scenery: Scenery,
    seconds: f32,
    /// Which of [`CAMERAS`].
    camera: usize,
    operator: Operator,
    audio: Audio,
    motor: Stream,
    /// In the order of [`Event`].
    effects: [Sound; 3],
}

fn controls(input: &Input) -> Controls {
    Controls {
        stick: input.direction(),
        boosts: input.modifiers().shift || input.pad.is_held(PadButton::RightTrigger),
        fires: input.is_held(Key::Space) || input.was_pressed(Key::Space) || input.pad.is_held(PadButton::South),
    }
}

impl Flight {
    fn new(mut audio: Audio, shape: Option<&Heightfield>) -> Result<Self, FilmError> {
        let film = Film::from_bytes("trailer.webp", &include_bytes!("trailer.webp")[..])?;
        let (mut scene, terrain) = (Scene::new(Atmosphere::DAY), island::terrain(shape));
        let (scenery, sortie) = (Scenery::new(&mut scene, &terrain, &film), Sortie::new(&terrain));
        scene.terrain = Some(terrain);
        let strokes = (0..28).map(|stroke| Note::new(Wave::Saw, 38, 0.12, 0.2).at(stroke as f32 / 28.0));
        let idling = Streaming { bus: Bus::Effects, gain: 0.0, loops: true, ..Streaming::default() };
        let motor = audio.stream(&Recording::of_notes(1.0, strokes), idling);
        let effects = [
            Sound::of_notes([Note::new(Wave::Noise, 100, 0.09, 0.3).sliding_to(70)]),
            Sound::of_notes([Note::new(Wave::Noise, 108, 0.3, 0.6), Note::new(Wave::Triangle, 84, 0.6, 0.3).at(0.08)]),
            Sound::of_notes([Note::new(Wave::Noise, 84, 1.6, 0.9).sliding_to(36)]),
        ];
        let operator = Operator::for_pilot();
        let mut flight =
            Self { sortie, has_begun: false, scene, scenery, seconds: 0.0, camera: 0, operator, audio, motor, effects };
        flight.take_camera(0);
        flight.operator.jump();
        Ok(flight)
    }

    fn take_camera(&mut self, camera: usize) {
        self.camera = camera;
        self.operator.start(CAMERAS[camera].0, Framing::of(self.scene.lens()));
    }

    fn read_buttons(&mut self, input: &Input) {
        let next = input.pad.was_pressed(PadButton::North).then_some((self.camera + 1) % CAMERAS.len());
        if let Some(camera) = CAMERAS.iter().position(|&(_, key, _)| input.was_pressed(key)).or(next) {
            self.take_camera(camera);
        }
        let starts = input.was_pressed(Key::Enter) || input.pad.was_pressed(PadButton::Start);
        if let Some(terrain) = self.scene.terrain.as_ref().filter(|_| starts && !self.is_under_way()) {
            (self.sortie, self.has_begun) = (Sortie::new(terrain), true);
            self.take_camera(0);
            self.operator.jump();
        }
    }

    fn is_under_way(&self) -> bool {
        self.has_begun && self.sortie.ending().is_none()
    }

    fn show_events(&mut self, input: &Input) {
        for (event, place) in self.sortie.events.drain(..) {
            self.audio.play(&self.effects[event as usize], Voicing::default());
            if event != Event::Fired {
                self.scenery.explode(place);
                let heavy = if event == Event::Crashed { 1.0 } else { 0.3 };
                input.pad.rumble(Rumble { heavy, light: 0.6, length: Duration::from_millis(250) });
            }
        }
    }

    fn write(&self, canvas: &Canvas, lens: &Lens, clearance: f32, input: &Input) {
        let (program, _, camera) = CAMERAS[self.camera];
        if !self.has_begun {
            return canvas.card(vec2(canvas.size.x - 235.0, canvas.size.y / 2.0), "FLIGHT", &BRIEFING, GOLD);
        }
        cockpit::score(canvas, &self.sortie);
        if let Some(ending) = self.sortie.ending() {
            let lines = [&format!("Score {}", self.sortie.score), "Enter or Start flies again."];
            return canvas.card(canvas.size * vec2(0.5, 0.3), ending, &lines, GOLD);
        }
        if self.sortie.wreck_seconds <= 0.0 && program != Program::Free {
            if matches!(program, Program::Chase | Program::Eyes) {
                cockpit::sights(canvas, lens, &self.sortie);
            }
            cockpit::instruments(canvas, &self.sortie, clearance, program == Program::Eyes);
        }
        let help = match (program, input.pad.is_in_use()) {
            (Program::Free, false) => "Arrows look   Space moves   1-5 camera",
            (Program::Free, true) => "Stick looks   A moves   Y camera",
            (_, false) => "Arrows steer   Space fires   Shift boosts   1-5 camera",
            (_, true) => "Stick steers   A fires   Right trigger boosts   Y camera",
        };
        canvas.label(vec2(canvas.size.x / 2.0, canvas.size.y - 15.0), 14.0, &format!("{help}: {camera}"), Vec3::ONE);
    }
}

impl Game for Flight {
    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        let (input, controls, seconds) = (frame.input, controls(frame.input), frame.elapsed.min(0.1));
        frame.window.quit = input.was_pressed(Key::Escape);
        self.read_buttons(input);
        let (program, Some(terrain)) = (CAMERAS[self.camera].0, &self.scene.terrain) else { return };
        let is_flying = self.is_under_way() && program != Program::Free;
        if is_flying {
            self.sortie.advance(seconds, controls, terrain);
        }

        // Each new plane is a new subject, to which the camera cuts. A wreck is none, and the camera stays on the place.
        let (plane, is_whole) = (self.sortie.plane, self.sortie.wreck_seconds <= 0.0);
        let (id, position) = (self.sortie.planes_left.into(), plane.position - Vec3::Y * 0.5);
        let subject = is_whole.then_some(Subject { id, position, heading: plane.forward(), height: 1.2 });
        let roaming =
            Steering { travel: vec3(0.0, 0.0, controls.fires.into()), turn: controls.stick * seconds, zoom: 0.0 };
        let steering = if program == Program::Free { roaming } else { Steering::default() };
        let is_inside = program == Program::Eyes && is_whole;
        let lens = self.operator.advance(seconds, subject, steering, terrain).lens(frame.screen).focused_at(60.0);
        let lens = lens.rolled(if is_inside { plane.bank } else { 0.0 });
        let clearance = plane.position.y - terrain.ground(plane.position.xz());

        self.seconds += seconds;
        self.motor.set_gain(if is_flying && is_whole { 0.6 * plane.speed / SPEEDS[1] } else { 0.0 });
        self.scenery.projector.advance(frame.elapsed, &mut self.audio);
        self.scenery.particles.animate(seconds);
        self.show_events(input);
        self.scene.begin(lens, self.seconds, frame.detail);
        self.scenery.draw(&mut self.scene, &self.sortie, !is_inside);
        self.write(&Canvas::new(ui, frame.screen), &lens, clearance, input);
    }

    fn scene(&self) -> Option<&Scene> {
        Some(&self.scene)
    }
}

fn read_heightmap(path: &Path) -> Result<Heightfield, String> {
    let named = |error: &dyn Error| format!("{}: {error}", path.display());
    let bytes = std::fs::read(path).map_err(|error| named(&error))?;
    Ok(Heightfield::of_picture(&Image::decode(&bytes).map_err(|error| named(&error))?))
}

fn play() -> Result<(), Box<dyn Error>> {
    let shape = std::env::args_os().nth(1).map(|path| read_heightmap(path.as_ref())).transpose()?;
    let mut flight = Flight::new(Audio::open("Flight", Volumes::FULL), shape.as_ref())?;
    Ok(run("Flight", Default::default(), &mut flight)?)
}

fn main() {
    if let Err(error) = play() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
