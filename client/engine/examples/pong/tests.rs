use independencia_engine::glam::uvec2;
use independencia_engine::{Gesture, Offscreen};

use super::*;

/// Plays until the game ends. `choose` gives the key to hold.
fn play(pong: &mut Offscreen<Pong>, choose: impl Fn(&Pong) -> Key) {
    pong.press(Key::Space);
    for _ in 0..60 * 600 {
        let key = choose(&pong.game);
        pong.send(Gesture::KeyDown(key, None));
        pong.play_for(0.01);
        pong.send(Gesture::KeyUp(key));
        if !pong.game.is_playing {
            return;
        }
    }
    panic!("the game never ended: {:?}", pong.game.scores);
}

#[test]
fn a_player_who_hides_in_a_corner_loses_and_one_who_follows_the_ball_wins() {
    let mut pong = Offscreen::without_painting(Pong::new(), uvec2(1280, 720), 1.0);
    pong.play_for(3.0);
    assert!(pong.words().contains("Space starts") && pong.game.ball == Vec2::ZERO);

    play(&mut pong, |_| Key::ArrowUp);
    assert!(pong.words().contains("You lose"), "{:?}", pong.game.scores);
    assert_eq!(pong.game.bats[0].y, (BAT.y - COURT.y) / 2.0);

    // The end of the bat sends the ball off at a slant.
    play(&mut pong, |pong| if pong.ball.y < pong.bats[0].y + 35.0 { Key::KeyW } else { Key::KeyS });
    assert!(pong.words().contains("You win"), "{:?}", pong.game.scores);
}

#[test]
fn the_court_keeps_its_shape_in_a_tall_window() {
    let mut pong = Offscreen::new(Pong::new(), uvec2(320, 400), 1.0, &Default::default()).unwrap();
    pong.play_for(0.1);
    let picture = pong.picture().unwrap();
    let [bat, above] = [uvec2(15, 200), uvec2(15, 100)].map(|at| picture.get(at).truncate());
    assert!(bat.abs_diff_eq(COLOURS[0], 0.02) && above == Vec3::ZERO, "{bat} {above}");
}
