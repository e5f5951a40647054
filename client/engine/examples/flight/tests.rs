use independencia_engine::glam::{UVec2, Vec2, uvec2};
use independencia_engine::{Gesture, Offscreen, PadAxis, PadSignal};

use super::*;

type Script = Offscreen<Flight>;

fn game(shape: Option<&Heightfield>) -> Flight {
    Flight::new(Audio::offline(Volumes::FULL).0, shape).unwrap()
}

fn tap(script: &mut Script, button: PadButton) {
    [true, false].into_iter().for_each(|is_down| script.send(Gesture::Pad(PadSignal::Button(button, is_down))));
    script.play_for(0.01);
}

fn lean(script: &mut Script, stick: Vec2) {
    script.send(Gesture::Pad(PadSignal::Axis(PadAxis::LeftX, stick.x.clamp(-1.0, 1.0))));
    script.send(Gesture::Pad(PadSignal::Axis(PadAxis::LeftY, stick.y.clamp(-1.0, 1.0))));
}

#[test]
fn a_gamepad_steers_the_plane_and_shoots_down_every_balloon() {
    let mut script = Offscreen::without_painting(game(None), uvec2(1280, 720), 1.0);
    tap(&mut script, PadButton::Start);
    let before = script.game.sortie.plane.position;
    lean(&mut script, vec2(0.7, 0.7));
    script.play_for(1.5);
    let moved = script.game.sortie.plane.position - before;
    assert!(moved.x > 3.0 && moved.y > 3.0 && moved.z < -3.0, "right and up from north: {moved}");

    script.send(Gesture::Pad(PadSignal::Button(PadButton::South, true)));
    while script.game.is_under_way() {
        let Sortie { plane, balloons, .. } = &script.game.sortie;
        let way = balloons[0].1.centre - plane.position;
        let stick = vec2(plane.forward().xz().angle_to(way.xz()), way.normalize().y) * 3.0;
        let terrain = script.game.scene.terrain.as_ref().unwrap();
        let nears_land = (1..20)
            .any(|ahead| island::is_solid(terrain, plane.position + plane.forward() * ahead as f32 - Vec3::Y * 4.0));
        lean(&mut script, if nears_land { stick.with_y(1.0) } else { stick });
        script.frame(Duration::from_millis(50));
    }
    assert!(script.words().contains("The sky is clear") && script.game.sortie.score > 1200, "{}", script.words());
}

#[test]
fn three_dives_into_the_sea_end_the_game_and_enter_starts_another() {
    let mut script = Offscreen::without_painting(game(None), uvec2(1280, 720), 1.0);
    script.press(Key::Enter);
    script.send(Gesture::KeyDown(Key::ArrowUp, None));
    script.play_for(16.0);
    assert!(script.words().contains("No planes left"), "{}", script.words());
    script.press(Key::Enter);
    script.play_for(0.1);
    assert!(script.words().contains("Planes 3") && script.words().contains("3:00"), "{}", script.words());
}

#[test]
fn each_camera_has_its_own_view_and_the_free_one_holds_the_plane_still() {
    let mut script = Offscreen::new(game(None), uvec2(320, 180), 1.0, &Default::default()).unwrap();
    tap(&mut script, PadButton::Start);
    let [chase, cockpit, orbit, post] = [(); 4].map(|()| {
        script.play_for(1.0);
        let (lens, plane) = (*script.game.scene.lens(), script.game.sortie.plane);
        tap(&mut script, PadButton::North);
        (lens.eye.distance(plane.position), lens.forward.dot(plane.forward()), lens.sees_sphere(plane.position, 0.0))
    });
    assert!(
        matches!(chase, (5.0..12.0, 0.9.., true)) && matches!(cockpit, (..1.0, 0.99.., false)),
        "{chase:?} {cockpit:?}"
    );
    assert!(matches!(orbit, (9.0.., _, true)) && matches!(post, (_, ..0.5, true)), "{orbit:?} {post:?}");

    let (eye, plane) = (script.game.scene.lens().eye, script.game.sortie.plane.position);
    script.send(Gesture::KeyDown(Key::Space, None));
    script.play_for(1.0);
    assert!(script.game.scene.lens().eye.distance(eye) > 3.0 && script.game.sortie.plane.position == plane);

    script.press(Key::Digit1);
    script.play_for(1.0);
    let picture = script.picture().unwrap();
    let is_red = |texel: &&[u8; 4]| texel[0] > 150 && texel[1] < 90;
    assert!(picture.texels[320 * 90..320 * 130].iter().filter(is_red).count() > 50, "the plane is in the picture");
}

#[test]
fn a_picture_gives_the_island_its_heights() {
    let bright_in_the_east = Image::paint(UVec2::splat(16), |at| Vec3::splat(0.2 + at.x as f32 / 30.0).extend(1.0));
    let terrain = game(Some(&Heightfield::of_picture(&bright_in_the_east))).scene.terrain.unwrap();
    let [west, middle, east] = [-85.0, 0.0, 85.0].map(|x| terrain.height(vec2(x, 0.0)).round());
    assert_eq!([west, middle, east], [9.0, 20.0, 31.0]);
    assert!(read_heightmap(Path::new("no such.png")).unwrap_err().starts_with("no such.png: "));
}
