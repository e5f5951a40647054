//! A ship of your choice defends the Earth: an opening film, models, ray picking, sphere collisions, music and effects.

mod battle;
mod models;
mod opening;
mod panels;
mod sounds;
mod space;
#[cfg(test)]
mod tests;

use std::error::Error;

use independencia_engine::audio::{Audio, Listener, Stream, Streaming, Voicing, Volumes};
use independencia_engine::film::{Film, FilmError, Projector};
use independencia_engine::glam::{Vec2, Vec3, vec3};
use independencia_engine::{
    Button, Camera, Canvas, Frame, Game, Input, InputEvent, Key, Lens, PadButton, Scene, Sphere, egui, run,
};

use self::battle::{Battle, EARTH, Event, Foe, SHIPS};
use self::sounds::Sounds;
use self::space::Space;

const OVERHEAD: Camera = Camera { focus: Vec3::ZERO, distance: 62.0, yaw: 0.0, pitch: 0.95 };
/// The pointer need only be this near a foe to pick it.
const AIM_MARGIN: f32 = 1.2;

enum Stage {
    Opening(Box<Projector>),
    Hangar { choice: usize },
    Battle { battle: Battle, is_paused: bool },
}

struct Defensor {
    stage: Stage,
    space: Space,
    audio: Audio,
    sounds: Sounds,
    /// It plays for as long as it is kept.
    music: Option<Stream>,
}

fn berth(choice: usize) -> Sphere {
    Sphere { centre: vec3(choice as f32 * 7.0 - 7.0, 0.0, 0.0), radius: 2.9 }
}

fn confirms(input: &Input) -> bool {
    input.was_pressed(Key::Enter) || input.pad.was_pressed(PadButton::Start)
}

impl Defensor {
    fn new(mut audio: Audio) -> Result<Self, FilmError> {
        let film = Film::from_bytes("opening.webp", &include_bytes!("opening.webp")[..])?;
        let sound = sounds::opening(film.duration().as_secs_f32());
        audio.listener = Listener { near: 25.0, far: 150.0, ..Listener::default() };
        let stage = Stage::Opening(Box::new(Projector::new(&film.with_sound(sound))));
        Ok(Self { stage, space: Space::new(), audio, sounds: Sounds::new(), music: None })
    }
}

/// Returns whether a ship has been taken.
fn choose(choice: &mut usize, space: &mut Space, frame: &Frame, canvas: &Canvas) -> bool {
    let (input, lens) = (frame.input, Lens::new(vec3(0.0, 11.0, 20.0), vec3(0.0, -11.7, -20.0), 0.6, frame.screen));
    let berths = [0, 1, 2].map(berth);
    // A ship's panel, beneath it, picks it too.
    let pointed = input.pointer().and_then(|pointer| {
        let ray_at = |rise: f32| lens.ray(pointer - Vec2::Y * rise).pick(berths.into_iter().enumerate());
        ray_at(0.0).or(ray_at(190.0))
    });
    let has_pointed = input.events().iter().any(|event| !matches!(event, InputEvent::Key { .. }));
    *choice = pointed.filter(|_| has_pointed).unwrap_or(*choice);
    for (key, button, step) in [(Key::ArrowLeft, PadButton::Left, 2), (Key::ArrowRight, PadButton::Right, 1)] {
        if input.was_pressed(key) || input.pad.was_pressed(button) {
            *choice = (*choice + step) % SHIPS.len();
        }
    }
    space.begin(lens.focused_at(60.0), frame);
    space.earth(Sphere { centre: vec3(0.0, -72.0, -52.0), radius: 27.0 });
    for (index, berth) in berths.into_iter().enumerate() {
        let (radius, turn) = if index == *choice { (1.4, space.seconds * 0.8) } else { (1.05, 0.0) };
        space.ship(index, Sphere { radius, ..berth }, Vec2::from_angle(0.7 + turn), 0.0);
    }
    panels::hangar(canvas, berths.map(|berth| lens.project(berth.centre).unwrap_or_default()), *choice);
    confirms(input) || (pointed.is_some() && input.was_clicked(Button::Left))
}

fn fight(battle: &mut Battle, frame: &Frame, lens: &Lens, canvas: &Canvas) {
    let (input, ship) = (frame.input, battle.body.centre);
    let ray = input.pointer().map(|pointer| lens.ray(pointer));
    let aims_itself = input.is_held(Key::Space) || input.pad.is_held(PadButton::South);
    let target = if aims_itself {
        let is_in_sight = |foe: &&Foe| !Sphere { centre: ship, radius: 0.4 }.meets(foe.body.centre - ship, EARTH);
        battle.foes.iter().filter(is_in_sight).min_by_key(|foe| foe.body.centre.distance_squared(ship) as u32)
    } else {
        let widened = |foe: &Foe| Sphere { radius: foe.body.radius + AIM_MARGIN, ..foe.body };
        ray.and_then(|ray| ray.pick(battle.foes.iter().map(|foe| (foe, widened(foe)))))
    };
    target.inspect(|foe| panels::sight(canvas, lens, foe.body, ship));
    let aim = target.map(|foe| foe.lead_from(ship)).or(ray.map(|ray| ray.at_height(0.0)));
    let fires = aims_itself || input.is_button_held(Button::Left) || input.was_clicked(Button::Left);
    battle.advance(frame.elapsed.min(0.1), input.direction(), aim.unwrap_or(ship + battle.facing), fires);
}

impl Game for Defensor {
    fn frame(&mut self, frame: &mut Frame, ui: &mut egui::Ui) {
        let Self { stage, space, audio, sounds, music } = self;
        let (input, canvas) = (frame.input, Canvas::new(ui, frame.screen));
        let escapes = input.was_pressed(Key::Escape);
        match stage {
            Stage::Opening(projector) => {
                if escapes || confirms(input) || input.was_clicked(Button::Left) {
                    projector.skip();
                } else if input.was_pressed(Key::Space) {
                    if projector.is_paused() { projector.play() } else { projector.pause() }
                }
                projector.advance(frame.elapsed, audio);
                projector.fill_screen(ui);
                panels::hint(&canvas, "Space pauses.   Enter skips.");
                if projector.is_over() {
                    *music = Some(audio.stream(&sounds.music, Streaming { loops: true, ..Streaming::default() }));
                    *stage = Stage::Hangar { choice: 1 };
                }
            }
            Stage::Hangar { choice } => {
                frame.window.quit = escapes;
                if choose(choice, space, frame, &canvas) {
                    *stage = Stage::Battle { battle: Battle::new(*choice), is_paused: false };
                }
            }
            Stage::Battle { battle, is_paused } => {
                let lens = OVERHEAD.lens(frame.screen);
                space.begin(lens, frame);
                *is_paused ^= escapes;
                let is_still = *is_paused || battle.ending().is_some();
                if !is_still {
                    fight(battle, frame, &lens, &canvas);
                }
                for (event, body) in battle.events.drain(..) {
                    audio.play(sounds.of(event), Voicing { place: Some(body.centre), ..Voicing::default() });
                    match event {
                        Event::Hit | Event::Destroyed => space.explode(body),
                        Event::Harmed => space.explode(Sphere { radius: body.radius + 0.7, ..body }),
                        Event::Fired | Event::InvaderFired | Event::NewWave => {}
                    }
                }
                space.battle(battle);
                panels::battle(&canvas, battle, *is_paused);
                if is_still && confirms(input) {
                    *stage = Stage::Hangar { choice: battle.choice };
                }
            }
        }
    }

    fn scene(&self) -> Option<&Scene> {
        (!matches!(self.stage, Stage::Opening(_))).then_some(&self.space.scene)
    }
}

fn play() -> Result<(), Box<dyn Error>> {
    match &std::env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => Ok(run("Defensor", Default::default(), &mut Defensor::new(Audio::open("Defensor", Volumes::FULL))?)?),
        [flag, folder] if flag == "--shoot-opening" => opening::shoot(folder.as_ref()),
        _ => Err("usage: defensor [--shoot-opening FOLDER]".into()),
    }
}

fn main() {
    if let Err(error) = play() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
