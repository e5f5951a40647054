//! Saving, loading and the pace, with the real binaries.

use independencia_tests::{Bot, Server, binary, run};
use serde_json::json;

const HOST: &str = "--match m --create puente-real --side comuneros";

#[test]
fn a_duel_is_saved_and_goes_on_in_a_new_server() {
    let [data, one, other] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let mut rebels = Bot::start_in(one.path(), server.address, HOST);
    let crown = Bot::start_in(other.path(), server.address, "--match m --side spanish");
    rebels.until(|view| view["tick"].as_u64() > Some(10));
    rebels.send(json!({"type": "pace", "speed": 200}));
    assert!(rebels.next("refused")["reason"].as_str().unwrap().contains("one person"));
    rebels.send(json!({"type": "save", "name": "../bridge"}));
    let saved = rebels.next("saved");

    drop(rebels);
    let load = "--match again --load ../BRIDGE --side comuneros";
    Bot::start_in(one.path(), server.address, load).process.finish().assert_failed_with(&["still open"]);
    Bot::start(server.address, load).process.finish().assert_failed_with(&["no such save"]);

    drop((crown, server));
    std::fs::remove_dir_all(data.path().join("journals")).unwrap();
    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let mut crown = Bot::start_in(other.path(), server.address, "--match again --load ../bridge --side spanish");
    crown.next("joined");
    let mut rebels = Bot::start_in(one.path(), server.address, "--match again --side comuneros");
    assert_eq!([&crown.next("started")["side"], &rebels.next("started")["side"]], ["spanish", "comuneros"]);
    assert_eq!(rebels.next("view")["tick"], saved["tick"]);
    rebels.send(json!({"type": "surrender"}));
    assert_eq!(crown.next("ended")["winner"], "spanish");
}

#[cfg(unix)]
#[test]
fn a_server_that_is_stopped_saves_a_paused_match() {
    let [data, player] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let mut bot = Bot::start_in(player.path(), server.address, &format!("{HOST} --against hard"));
    bot.send(json!({"type": "pace", "speed": 400}));
    bot.until(|view| view["tick"].as_u64() > Some(40));
    bot.send(json!({"type": "pace", "paused": true}));
    assert_eq!(bot.next("pace"), json!({"type": "pace", "paused": true, "speed": 100}));
    bot.send(json!({"type": "save", "name": "by hand"}));
    let saved = bot.next("saved");

    assert!(run(std::process::Command::new("kill").arg(server.process.id().to_string())).succeeded);
    assert!(server.process.finish().succeeded);
    drop(bot);
    std::fs::remove_dir_all(data.path().join("journals")).unwrap();
    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let mut bot = Bot::start_in(player.path(), server.address, "--match m --load m --side comuneros");
    assert_eq!(bot.next("view")["tick"], saved["tick"]);
}

#[test]
fn play_goes_on_when_a_save_cannot_be_written() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("server-saves"), "in the way").unwrap();
    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let mut bot = Bot::start(server.address, &format!("{HOST} --against easy"));
    bot.send(json!({"type": "save", "name": "lost"}));
    assert!(bot.next("refused")["reason"].as_str().unwrap().contains("could not be saved"));
    bot.next("view");
    assert!(server.process.stderr().contains("server-saves"));
}

#[test]
fn the_benchmark_saves_a_battle_in_progress() {
    let report = run(binary("independencia-server").args(["bench", "save", "--units", "200", "--json"])).json();
    assert!((180..220).contains(&report["units"].as_u64().unwrap()), "{report}");
    assert!(report["load_ms"].as_f64() > Some(0.0) && report["tick"].as_u64() > Some(0), "{report}");
}
