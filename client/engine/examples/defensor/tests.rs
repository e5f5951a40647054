use std::time::{Duration, Instant};

use independencia_engine::audio::{Levels, Mixer};
use independencia_engine::glam::uvec2;
use independencia_engine::{Gesture, Offscreen, PadAxis, PadSignal};

use super::battle::EARTH_HEALTH;
use super::*;

type Script = Offscreen<Defensor>;

fn start(paints: bool) -> (Script, Mixer) {
    let (audio, mixer) = Audio::offline(Volumes::FULL);
    let (game, size) = (Defensor::new(audio).unwrap(), uvec2(640, 360));
    let script = if paints {
        Offscreen::new(game, size, 1.0, &Default::default()).unwrap()
    } else {
        Offscreen::without_painting(game, size, 1.0)
    };
    (script, mixer)
}

fn press(script: &mut Script, keys: &[Key]) {
    for &key in keys {
        script.press(key);
        script.play_for(0.05);
    }
}

fn battle(script: &Script) -> &Battle {
    let Stage::Battle { battle, .. } = &script.game.stage else { panic!("there is no battle:\n{}", script.words()) };
    battle
}

fn on_screen(script: &Script, place: Vec3) -> Vec2 {
    script.game.space.scene.lens().project(place).unwrap()
}

/// Films and music are decoded on threads of their own.
fn play_until_heard(script: &mut Script, mixer: &mut Mixer) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while Levels::of(&mixer.render(Duration::from_millis(16))).peak < -30.0 {
        assert!(Instant::now() < deadline, "nothing was heard");
        script.play_for(0.01);
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn after_the_film_a_ship_is_picked_and_it_destroys_the_asteroid_under_the_pointer() {
    let (mut script, mut mixer) = start(true);
    play_until_heard(&mut script, &mut mixer);
    press(&mut script, &[Key::Enter]);
    assert!(script.words().contains("Choose your ship"));
    mixer.render(Duration::from_millis(200));
    play_until_heard(&mut script, &mut mixer);

    script.click(Button::Left, on_screen(&script, berth(2).centre));
    script.play_for(7.0);
    assert_eq!((SHIPS[battle(&script).choice].name, battle(&script).score), ("Armadillo", 0));
    let earth = on_screen(&script, EARTH.centre) / script.game.space.scene.lens().screen * Vec2::new(640.0, 360.0);
    assert!(script.picture().unwrap().get(earth.as_uvec2()).truncate().max_element() > 0.3);

    let (ship, foes) = (battle(&script).body.centre, &battle(&script).foes);
    let rock = foes.iter().filter(|foe| !foe.is_invader).min_by_key(|foe| foe.body.centre.distance(ship) as u32);
    let number = rock.unwrap().number;
    script.send(Gesture::ButtonDown(Button::Left));
    while let Some(rock) = battle(&script).foes.iter().find(|foe| foe.number == number) {
        assert_eq!(battle(&script).ending(), None);
        script.send(Gesture::Move(on_screen(&script, rock.body.centre)));
        script.play_for(0.01);
    }
    assert!(battle(&script).score >= 50 && battle(&script).earth == EARTH_HEALTH);
}

#[test]
fn an_idle_player_loses_and_a_busy_one_can_win_in_any_ship() {
    let (mut script, _mixer) = start(false);
    press(&mut script, &[Key::Enter, Key::Enter, Key::Escape]);
    script.play_for(5.0);
    assert!(script.words().contains("Paused") && battle(&script).foes.is_empty());
    press(&mut script, &[Key::Escape]);
    (0..700).for_each(|_| script.frame(Duration::from_millis(100)));
    assert!(battle(&script).ending().is_some() && !script.words().contains("saved"), "{}", script.words());

    for choice in [2, 0, 1] {
        press(&mut script, &[Key::Enter, Key::ArrowRight, Key::Enter]);
        assert_eq!((battle(&script).choice, battle(&script).score), (choice, 0));
        script.send(Gesture::KeyDown(Key::Space, None));
        while battle(&script).ending().is_none() {
            // It stands between the Earth and the foe that is nearest to it.
            let threat = battle(&script).foes.iter().map(|foe| foe.body.centre).min_by_key(|at| at.length() as u32);
            let ship = battle(&script).body.centre;
            let way = ship.rotate_towards(threat.unwrap_or(Vec3::Z).with_y(0.0), 0.7).normalize() * 8.0 - ship;
            for (axis, lean) in [(PadAxis::LeftX, way.x), (PadAxis::LeftY, way.z)] {
                script.send(Gesture::Pad(PadSignal::Axis(axis, lean.clamp(-1.0, 1.0))));
            }
            script.frame(Duration::from_millis(50));
        }
        assert!(script.words().contains("The Earth is saved"), "{}", script.words());
    }
}
