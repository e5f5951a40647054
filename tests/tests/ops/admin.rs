use std::os::unix::fs::PermissionsExt;

use independencia_tests::{Bot, Server};
use serde_json::json;

use crate::{ALONE, admin, wait_for};

#[test]
fn a_host_lists_speaks_kicks_and_bans() {
    let [data, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (data, home) = (data.path(), home.path());
    admin(data, &["list"]).assert_failed_with(&["no server runs on the data folder"]);
    let server = Server::start_at("127.0.0.1:0", data, &[]);
    assert_eq!(data.join("admin").metadata().unwrap().permissions().mode() & 0o777, 0o700);
    let mut player = Bot::start_in(home, server.address, &format!("{ALONE} --name Muñoz"));
    player.next("view");
    let list = admin(data, &["list"]).json();
    assert_eq!(
        [&list["matches"][0]["name"], &list["clients"][0]["match"], &list["clients"][0]["name"]],
        ["m", "m", "Muñoz"]
    );

    admin(data, &["say", "¡Viva", "el\u{1b} rey!"]).json();
    assert_eq!(player.next("announcement")["text"], "¡Viva el rey!");

    admin(data, &["kick", "nobody"]).assert_failed_with(&["no connected client"]);
    admin(data, &["kick", &list["clients"][0]["number"].to_string()]).json();
    player.process.finish().assert_failed_with(&["has disconnected you"]);
    let again = "--match m --side comuneros --name Muñoz";
    let mut player = Bot::start_in(home, server.address, again);
    player.next("view");

    admin(data, &["ban", "MUÑOZ", "--hours", "2"]).json();
    player.process.finish().assert_failed_with(&["banned"]);
    let address = server.address.to_string();
    drop(server);
    let server = Server::start_at(&address, data, &[]);
    Bot::start_in(home, server.address, again).process.finish().assert_failed_with(&["banned"]);
    Bot::start(server.address, "--match m --spectate").next("joined");
    admin(data, &["unban", &admin(data, &["list"]).json()["bans"][0]["number"].to_string()]).json();
    Bot::start_in(home, server.address, again).next("view");
}

#[test]
fn an_ended_match_does_not_come_back() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let mut player = Bot::start(server.address, ALONE);
    player.next("view");
    admin(data.path(), &["end", "other"]).assert_failed_with(&["no match of that name"]);
    admin(data.path(), &["end", "M"]).json();
    player.process.finish().assert_failed_with(&["has ended the match"]);
    wait_for(|| admin(data.path(), &["list"]).json()["matches"] == json!([]));
    drop(server);
    let _server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    assert_eq!(admin(data.path(), &["list"]).json()["matches"], json!([]));
}

#[test]
fn a_draining_server_closes_its_lobbies_and_stops_after_its_last_match() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let (mut player, lobby) = (Bot::start(server.address, ALONE), "--match lobby --create puente-real --side spanish");
    let mut waiting = Bot::start(server.address, lobby);
    player.next("view");
    waiting.next("joined");
    admin(data.path(), &["drain"]).json();
    waiting.process.finish().assert_failed_with(&["takes no new matches"]);
    Bot::start(server.address, lobby).process.finish().assert_failed_with(&["takes no new matches"]);
    Bot::start(server.address, "--match m --spectate").next("view");

    player.send(json!({"type": "surrender"}));
    assert_eq!(player.next("ended")["winner"], "spanish");
    drop(player);
    assert!(server.process.finish().succeeded);
}
