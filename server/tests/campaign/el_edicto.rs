use independencia_world::*;

use crate::player::{Player, tile};

const ARMY: &[&str] = &["capitan", "machete", "honda"];

/// Does what each objective says, up to the alarm.
fn follow_the_lessons(level: Level, seats: usize) -> Player {
    let mut player = Player::new("el-edicto", level, seats);
    for goal in ["goal-walk", "goal-camera", "goal-gather"] {
        player.walk(&["capitan", "campesino"], player.mark(goal));
        player.until(|player| player.is_done(goal));
    }
    player.attack(ARMY, player.mark("goal-guards"));
    player.until(|player| player.is_done("goal-capture"));
    let (kind, corner) = (player.structure("weapons-centre"), Tile::new(53, 38));
    player.tell(&player.own(&["campesino"]), Task::Build { kind, corner });
    player.until(|player| player.is_done("goal-build"));
    player.until(|player| {
        let arms = if player.is_done("goal-hondas") { "machete" } else { "honda" };
        if player.seconds().is_multiple_of(4) {
            player.produce(Product::Unit(player.kind(arms)));
        }
        player.objective("goal-defend").is_some()
    });
    player
}

#[test]
fn following_the_lessons_wins() {
    for (level, seats) in [(Level::Easy, 1), (Level::Normal, 1), (Level::Hard, 1), (Level::Normal, 4)] {
        let mut player = follow_the_lessons(level, seats);
        assert_eq!(player.mission().camera, Some((1, player.plaza("El Socorro"))));
        player.attack(ARMY, player.mark("goal-defend"));
        player.until(|player| {
            player.produce(Product::Unit(player.kind("machete")));
            false
        });
        player.assert_ends(Side::Comuneros, "won");
        assert!(player.mission().objectives.iter().all(|objective| objective.state == ObjectiveState::Done));
    }
}

#[test]
fn it_is_lost_when_manuela_falls() {
    let mut player = Player::new("el-edicto", Level::Hard, 1);
    // Someone who is walking does not fight back.
    player.until(|player| {
        player.walk(ARMY, tile(56 + 4 * (player.seconds() % 2) as i32, 42));
        false
    });
    player.assert_ends(Side::Spanish, "lost-manuela");
}

#[test]
fn it_is_lost_when_the_plaza_is_given_up() {
    let mut player = follow_the_lessons(Level::Easy, 1);
    player.walk(&["capitan", "machete", "honda", "campesino"], tile(95, 67));
    player.assert_ends(Side::Spanish, "lost-plaza");
}
