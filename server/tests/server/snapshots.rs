//! A match that is saved with searches pending, and restored in a new process, goes on exactly as if it had not been.

use std::sync::Arc;

use independencia_server::play::{Game, Match, Player};
use independencia_world::*;
use xxhash_rust::xxh3::Xxh3;

use crate::views::puente_real;

const TEST: &str = "snapshots::the_next_ten_thousand_ticks_are_the_same_in_a_new_process";
const SNAPSHOT_VARIABLE: &str = "INDEPENDENCIA_TEST_SNAPSHOT";
const PERSON: Seat = Seat { side: Side::Comuneros, index: 1 };

/// Sends each of the person's units its own way.
fn scatter(play: &mut Match) {
    let view = play.game().sim().view(Audience::Side(PERSON.side));
    for unit in view.units.iter().filter(|unit| unit.seat == PERSON) {
        let n = (unit.id.0 + view.tick) as i32;
        let to = Destination::Point(Tile::new(20 + n * 7 % 120, 5 + n * 13 % 95).centre());
        play.submit(PERSON, play.last_order(PERSON) + 1, Order::now(vec![unit.id], Task::AttackMove(to)));
    }
}

/// A digest of the state's hashes and of all that is sent.
fn play_on(mut play: Match) -> String {
    let mut digest = Xxh3::new();
    for tick in 0..10_000 {
        if tick % 1000 == 500 {
            scatter(&mut play);
        }
        let dispatches = play.tick(&[PERSON]);
        Audience::ALL.iter().filter_map(|&audience| dispatches.frame(audience)).for_each(|frame| digest.update(frame));
        if tick % 20 == 0 {
            digest.update(&play.game().sim().hash().to_le_bytes());
        }
    }
    assert!(!play.is_over());
    format!("digest {:x} at tick {}", digest.digest(), play.game().sim().tick())
}

#[test]
fn the_next_ten_thousand_ticks_are_the_same_in_a_new_process() {
    if let Some(file) = std::env::var_os(SNAPSHOT_VARIABLE) {
        return println!("{}", play_on(rmp_serde::from_slice(&std::fs::read(file).unwrap()).unwrap()));
    }
    // Leaders who cannot be hurt and deep resolve keep the match going to the last tick.
    let lasting = independencia_assets::RULES
        .replace("least_damage_percent = 30", "least_damage_percent = 1")
        .replace("hp = 700\narmour = ", "hp = 30000\narmour = 100")
        .replace("resolve = 180", "resolve = 9000");
    let scenario =
        Scenario::new(puente_real(Mode::Battle).map.clone(), Rules::from_toml(&lasting).unwrap(), Mode::Battle);
    let lineup = PerSide {
        comuneros: vec![Player::computer(Level::Hard), Player::default()],
        spanish: vec![Player::computer(Level::Normal)],
    };
    let mut play = Match::new(Game::new(Arc::new(scenario), 11, 700, &lineup).unwrap(), 200);
    (0..500).for_each(|_| drop(play.tick(&[PERSON])));
    scatter(&mut play);
    play.tick(&[PERSON]);
    assert!(play.game().sim().has_pending_searches(PERSON.side));
    play.submit(PERSON, play.last_order(PERSON) + 1, Order::now((1..700).step_by(9).map(Handle).collect(), Task::Hold));

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, rmp_serde::to_vec_named(&play).unwrap()).unwrap();
    let mut elsewhere = std::process::Command::new(std::env::current_exe().unwrap());
    let output = elsewhere.args(["--exact", TEST, "--nocapture"]).env(SNAPSHOT_VARIABLE, file.path()).output().unwrap();
    let (restored, unbroken) = (String::from_utf8_lossy(&output.stdout), play_on(play));
    assert!(restored.contains(&unbroken), "{unbroken} is not in {restored}{}", String::from_utf8_lossy(&output.stderr));
}
