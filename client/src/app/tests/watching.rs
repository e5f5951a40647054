//! The spectator's interface, on a replay.

use std::sync::{Arc, LazyLock};

use independencia_engine::glam::{Vec3Swizzles, vec2};
use independencia_engine::{Button, Gesture, Modifiers, PadAxis, PadButton, PadSignal, Program};
use independencia_protocol::replay::{Moment, Participant, Title};
use independencia_server::catalogue::load_scenario;
use independencia_server::play::{Game as Simulation, Match, Player};
use independencia_server::replays::record_to;
use independencia_world::{Level, PerSide, Scenario, Side, Tick};

use super::*;
use crate::battlefield::fixtures::rules;
use crate::battlefield::{Battlefield, place_of};
use crate::proof::LONG_NAME;
use crate::watch::Watch;
use crate::watch::cameras::Vantage;
use crate::watch::measure::Measure;

/// A whole match, which the Comuneros win.
pub static CONQUEST: LazyLock<Vec<u8>> = LazyLock::new(|| record(Mode::Conquest, Tick::MAX));
const TRACK_Y: f32 = 667.0;

pub fn record(mode: Mode, most_ticks: Tick) -> Vec<u8> {
    let scenario = Scenario { mode, ..load_scenario("puente-real".as_ref(), &rules()).unwrap() };
    let levels = PerSide { comuneros: Level::Hard, spanish: Level::Easy };
    let lineup = PerSide::from_fn(|side| vec![Player::computer(levels[side])]);
    let mut play = Match::new(Simulation::new(Arc::new(scenario), 1, 60, &lineup).unwrap(), 0);
    let seats = PerSide {
        comuneros: vec![Participant::Person(LONG_NAME.into())],
        spanish: vec![Participant::Computer(Level::Easy)],
    };
    let title = Title::new("Socorro", "puente-real", mode, seats, 1_800_000_000_000 + u64::from(most_ticks));
    let file = tempfile::NamedTempFile::new().unwrap();
    record_to(file.path(), &mut play, &title, |play| play.game().sim().tick() < most_ticks).unwrap();
    std::fs::read(file.path()).unwrap()
}

fn watching(data: &tempfile::TempDir, replay: &[u8]) -> Sitting<App> {
    let (file, mut app) = (data.path().join("a.replay"), app(data));
    std::fs::write(&file, replay).unwrap();
    app.launch(Launch::Replay { file }).unwrap();
    let mut game = Sitting::new(app, false);
    wait_for_the_field(&mut game);
    game
}

pub fn watch(game: &mut Sitting<App>) -> &mut Watch {
    game.subject().stage.playing().unwrap().0.watch.as_mut().unwrap()
}

pub fn field(game: &mut Sitting<App>) -> &Battlefield {
    game.subject().stage.playing().unwrap().1
}

pub fn tick(game: &mut Sitting<App>) -> Tick {
    field(game).view().unwrap().tick
}

fn pad(game: &mut Sitting<App>, signals: impl IntoIterator<Item = PadSignal>) {
    signals.into_iter().for_each(|signal| game.window.send(Gesture::Pad(signal)));
    game.settle();
}

fn tap(game: &mut Sitting<App>, button: PadButton) {
    pad(game, [true, false].map(|is_down| PadSignal::Button(button, is_down)));
}

/// Paused, a little way into the battle in which most fell.
fn go_to_the_battle(game: &mut Sitting<App>) {
    let size = |moment| if let Moment::Battle { fallen, .. } = moment { fallen.comuneros + fallen.spanish } else { 0 };
    let mark = watch(game).marks().max_by_key(|mark| size(mark.moment)).unwrap();
    watch(game).playback.seek(mark.tick - 120);
    game.press([Key::KeyN]);
    (0..12).for_each(|_| game.settle());
    game.press([Key::Space]);
}

#[test]
fn the_timeline_is_worked_by_keys_clicks_and_drags_and_its_end_can_be_left() {
    let data = tempfile::tempdir().unwrap();
    let mut game = watching(&data, &CONQUEST);
    let last = watch(&mut game).span().1;
    game.press([Key::Space, Key::Backspace, Key::KeyX, Key::KeyX, Key::KeyZ, Key::KeyV, Key::KeyV, Key::KeyC]);
    assert_eq!(tick(&mut game), 201);
    game.press([Key::Equal; 5]);
    assert!(game.says("16×"));
    game.press([Key::Minus; 7]);
    assert!(game.says("0.25×"));

    game.window.click(Button::Left, vec2(754.0, TRACK_Y));
    game.settle();
    assert!(tick(&mut game).abs_diff(last / 2) < last / 50, "{} of {last}", tick(&mut game));
    game.window.send(Gesture::ButtonDown(Button::Left));
    for (x, wanted) in [(500.0, 0.21), (1275.0, 1.0), (100.0, 0.0)] {
        game.settle();
        game.window.send(Gesture::Move(vec2(x, 500.0)));
        game.settle();
        assert!((tick(&mut game) as f32 / last as f32 - wanted).abs() < 0.02 && !game.says("Continue"));
    }
    game.window.send(Gesture::ButtonUp(Button::Left));

    let mark = *watch(&mut game)
        .playback
        .annals()
        .marks()
        .iter()
        .find(|it| matches!(it.moment, Moment::Capture { .. }))
        .unwrap();
    game.window.click(Button::Left, vec2(313.0 + 882.0 * mark.tick as f32 / last as f32, 648.0));
    game.settle();
    let lens = *field(&mut game).scene.lens();
    assert_eq!(tick(&mut game), mark.tick - 100);
    assert!(field(&mut game).land.hit(lens.ray(lens.screen / 2.0)).distance(place_of(mark.at)) < 3.0);
    assert!(!game.says("have taken"), "a seek is no news");

    game.press([Key::End]);
    assert!(game.says("The Comuneros win"));
    game.proofread("result of a replay");
    game.click("Losses");
    assert!(game.says("own fallen"));
    game.press([Key::KeyZ]);
    assert!(!game.says("The Comuneros win") && tick(&mut game) < last);
    game.press([Key::End, Key::Escape, Key::KeyZ, Key::End]);
    game.click("Watch from the start");
    assert!((1..200).contains(&tick(&mut game)));
    game.press([Key::Escape]);
    game.proofread("watch menu");
    game.click("Leave the match");
    assert!(game.says("Quit"));
}

#[test]
fn every_panel_can_be_read_and_spoilers_can_be_hidden() {
    let data = tempfile::tempdir().unwrap();
    let mut game = watching(&data, &CONQUEST);
    go_to_the_battle(&mut game);
    game.proofread("watch");
    let keys = [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4, Key::Digit5, Key::Digit6, Key::Digit7, Key::Digit8];
    for (key, measure) in keys.into_iter().zip(Measure::ALL) {
        game.press([key]);
        assert_eq!(watch(&mut game).measure, Some(measure));
        game.proofread(&format!("watch {measure:?}"));
    }

    let (now, length) = (tick(&mut game), crate::text::clock(watch(&mut game).span().1));
    let is_spoilt = |game: &mut Sitting<App>| {
        let has_marks = watch(game).marks().any(|mark| mark.until() > now);
        [game.words().contains(&length.as_str()), has_marks, watch(game).samples().last().unwrap().tick > now]
    };
    assert_eq!(is_spoilt(&mut game), [true; 3]);
    game.click("Spoilers");
    assert_eq!((is_spoilt(&mut game), saved(&data).hide_spoilers), ([false; 3], true));

    game.press([Key::Digit3, Key::Digit0, Key::F3]);
    tap(&mut game, PadButton::East);
    game.window.send(Gesture::Leave);
    game.press([Key::KeyJ]);
    assert!(field(&mut game).eyes == Some(Side::Spanish) && field(&mut game).scene.veil.values().contains(&0));
    game.proofread("watch large in fog without spoilers");
    game.press([Key::KeyU]);
    assert!(game.words().is_empty() && game.window.shapes().is_empty());
    game.press([Key::Escape]);
    assert!(game.says("Spoilers") && !game.says("Leave the match"));
}

#[test]
fn each_camera_films_the_action_or_whoever_is_selected() {
    let data = tempfile::tempdir().unwrap();
    let mut game = watching(&data, &CONQUEST);
    go_to_the_battle(&mut game);
    game.press([Key::Digit9]);
    game.window.send(Gesture::Modifiers(Modifiers { shift: true, ..Modifiers::default() }));
    for (key, program) in [Key::Digit3, Key::Digit4, Key::Digit5, Key::Digit6, Key::Digit2].into_iter().zip([
        Program::Chase,
        Program::Orbit,
        Program::Post,
        Program::Eyes,
        Program::Free,
    ]) {
        game.press([key]);
        game.window.send(Gesture::KeyDown(if program == Program::Free { Key::KeyE } else { Key::KeyJ }, None));
        game.settle();
        game.window.send(Gesture::KeyUp(Key::KeyE));
        assert_eq!(watch(&mut game).cameras.vantage(), Vantage::Program(program));
        game.proofread(&format!("camera {program:?}"));
        let before = field(&mut game).scene.lens().forward;
        game.press([Key::KeyC]);
        assert!(field(&mut game).scene.lens().forward.angle_between(before) < 0.3, "a step keeps the shot");
        let field = field(&mut game);
        let eye = field.scene.lens().eye;
        let nearest = field.troops.in_sight().map(|it| it.position.distance(eye)).fold(f32::MAX, f32::min);
        assert!(nearest < 20.0 && eye.y > field.land.surface(eye.xz()).y, "{program:?}");
    }
    game.window.send(Gesture::Modifiers(Modifiers::default()));

    game.press([Key::KeyR]);
    tap(&mut game, PadButton::East);
    game.click("Eyes");
    game.settle();
    let eye = field(&mut game).scene.lens().eye;
    let (play, field) = game.subject().stage.playing().unwrap();
    assert!(play.selected() == 1 && field.troops.in_sight().any(|it| it.position.xz().distance(eye.xz()) < 0.5));
    game.window.click(Button::Left, vec2(60.0, 600.0));
    game.settle();
    assert_eq!(watch(&mut game).cameras.vantage(), Vantage::Overhead, "a click on the minimap goes there");

    game.press([Key::KeyG, Key::Space]);
    tap(&mut game, PadButton::East);
    game.press([Key::KeyJ]);
    for shot in 0..3 {
        game.proofread(&format!("camera director {shot}"));
        let field = self::field(&mut game);
        assert!(field.troops.in_sight().any(|it| field.scene.lens().sees_sphere(it.position, 1.0)), "shot {shot}");
        (0..8).for_each(|_| game.settle());
    }
}

#[test]
fn a_pad_works_the_timeline_the_cameras_and_the_panels() {
    let data = tempfile::tempdir().unwrap();
    let mut game = watching(&data, &record(Mode::Battle, 1000));
    for button in [PadButton::South, PadButton::Up, PadButton::RightBumper, PadButton::LeftStick, PadButton::West] {
        tap(&mut game, button);
    }
    let Watch { playback, measure, eyes, cameras, .. } = watch(&mut game);
    assert_eq!(
        (playback.is_paused(), playback.speed(), *measure, *eyes, cameras.vantage()),
        (true, 2.0, Some(Measure::Army), Some(Side::Comuneros), Vantage::Program(Program::Free))
    );
    let (before, eye) = (tick(&mut game), field(&mut game).scene.lens().eye);
    pad(&mut game, [PadSignal::Axis(PadAxis::LeftX, 1.0), PadSignal::Axis(PadAxis::RightTrigger, 1.0)]);
    pad(&mut game, [PadSignal::Axis(PadAxis::LeftX, 0.0), PadSignal::Axis(PadAxis::RightTrigger, 0.0)]);
    tap(&mut game, PadButton::Right);
    let flown = field(&mut game).scene.lens().eye - eye;
    assert!(flown.x > 2.0 && flown.y > 2.0 && tick(&mut game) == before + 200, "{flown}");
    game.proofread("watch pad");
    pad(&mut game, [PadSignal::Button(PadButton::LeftBumper, true)]);
    tap(&mut game, PadButton::Up);
    assert!(game.says("The replay ends here") && tick(&mut game) == 1000);
    game.proofread("watch pad more");
    pad(&mut game, [PadSignal::Button(PadButton::LeftBumper, false)]);
    tap(&mut game, PadButton::South);
    assert!((1..100).contains(&tick(&mut game)));
}
