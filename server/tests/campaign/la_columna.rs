use independencia_world::*;

use crate::player::{Player, tile};

const SOLDIERS: &[&str] = &["barrera", "espada", "rifle"];
const COLUMN: &[&str] = &["barrera", "teniente", "espada", "rifle"];

fn bring_the_muskets(level: Level, seats: usize) -> Player {
    let mut player = Player::new("la-columna", level, seats);
    for town in ["Saboyá", "Puente Real"] {
        player.until(|player| {
            if player.seconds().is_multiple_of(10) {
                player.attack(COLUMN, player.plaza(town));
            }
            player.is_done(if town == "Saboyá" { "goal-saboya" } else { "goal-muskets" })
        });
        println!("{town}: {}", player.report());
    }
    player
}

#[test]
fn standing_in_the_plaza_and_training_soldiers_wins() {
    for (level, seats) in [(Level::Easy, 1), (Level::Normal, 1), (Level::Hard, 1), (Level::Normal, 2)] {
        let mut player = bring_the_muskets(level, seats);
        player.until(|player| {
            player.use_ability();
            if player.seconds().is_multiple_of(5) {
                let is_short_of_swords = player.own(&["espada"]).len() <= player.own(&["rifle"]).len();
                player.produce(player.research("descarga"));
                player.produce(Product::Unit(player.kind(if is_short_of_swords { "espada" } else { "rifle" })));
            }
            if player.seconds().is_multiple_of(10) {
                player.attack(COLUMN, player.plaza("Puente Real"));
            }
            false
        });
        player.assert_ends(Side::Spanish, "won");
        assert!(player.mission().objectives.iter().all(|objective| objective.state == ObjectiveState::Done));
    }
}

/// Sends one man to and fro among the rebels of Saboyá.
fn send_alone(kind: &str) -> Player {
    let mut player = Player::new("la-columna", Level::Hard, 1);
    player.until(|player| {
        player.walk(&[kind], tile(44 + 4 * (player.seconds() % 2) as i32, 96));
        false
    });
    player
}

#[test]
fn it_is_lost_when_barrera_falls() {
    send_alone("barrera").assert_ends(Side::Comuneros, "lost-barrera");
}

#[test]
fn it_is_lost_with_the_muskets() {
    send_alone("teniente").assert_ends(Side::Comuneros, "lost-muskets");
}

#[test]
fn it_is_lost_by_staying_on_the_road() {
    Player::new("la-columna", Level::Normal, 1).assert_ends(Side::Comuneros, "lost-time");
}

#[test]
fn it_is_lost_when_the_town_is_given_up() {
    let mut player = bring_the_muskets(Level::Normal, 1);
    player.walk(SOLDIERS, player.plaza("Saboyá"));
    player.assert_ends(Side::Comuneros, "lost-town");
}
