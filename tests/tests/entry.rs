//! Who gets into a server and its matches, and what those who do not are told.

use std::path::Path;

use independencia_link::{Event, Link, Options};
use independencia_protocol::{MatchSettings, Request, Role};
use independencia_tests::{Bot, PATIENCE, Server};
use independencia_world::{Level, Side};

const CREATE: &str = "--match m --create puente-real --side comuneros";

fn write(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

fn assert_refused(server: &Server, arguments: &str, words: &str) {
    Bot::start(&server.invite, arguments).process.finish().assert_failed_with(&[words]);
}

fn text_under(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) => String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned(),
    }
}

#[test]
fn passwords_keep_strangers_out_and_never_a_player() {
    let [files, data, player] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let [outer, inner, wrong] = ["outer secret", "inner secret", "wrong secret"]
        .map(|password| write(files.path(), &password[..5], &format!("{password}\r\n")));
    let server = Server::start_at("127.0.0.1:0", data.path(), &["--password-file", &outer]);
    let keys = |server: &str, game: &str| format!("--password-file {server} --match-password-file {game}");
    let mut host = Bot::start_in(player.path(), &server.invite, &format!("{CREATE} {}", keys(&outer, &inner)));
    host.next("joined");

    let join = "--match m --side spanish";
    assert_refused(&server, join, "this server needs a password");
    assert_refused(&server, &format!("{join} {}", keys(&wrong, &inner)), "not this server's password");
    assert_refused(&server, &format!("{join} --password-file {outer}"), "this match needs a password");
    assert_refused(&server, &format!("--match m --spectate {}", keys(&outer, &wrong)), "not this match's password");
    let mut guest = Bot::start(server.invite.replace('#', "/m#"), &format!("--side spanish {}", keys(&outer, &inner)));
    guest.next("view");
    guest.send(serde_json::json!({"type": "save", "name": "locked"}));
    guest.next("saved");

    let guess = || Bot::start(&server.invite, &format!("{join} {}", keys(&wrong, &wrong))).process.finish().stderr;
    assert!((0..40).any(|_| guess().contains("too many wrong passwords")));
    drop(host);
    Bot::start_in(player.path(), &server.invite, "--match m --side comuneros").next("view");
    let elsewhere = Bot::start_in(player.path(), &server.invite, "--match other --create puente-real --side comuneros");
    elsewhere.process.finish().assert_failed_with(&["needs a password"]);
    let written = [server.process.stderr(), text_under(data.path()), text_under(player.path())].concat();
    assert!(["outer", "inner", "wrong"].iter().all(|word| !written.contains(&format!("{word} secret"))));
}

#[test]
fn a_client_is_told_which_limit_it_has_met() {
    let folder = tempfile::tempdir().unwrap();
    let limits = "max_connections_per_address = 3\nmax_matches_per_address = 2\nmax_spectators = 0\nmax_units = 300";
    let server = Server::start(&["--config", &write(folder.path(), "server.toml", limits)]);
    let battle = |name: &str, size: u32| {
        format!("--match {name} --create puente-real --side spanish --mode battle --army-size {size}")
    };
    let mut first = Bot::start(&server.invite, &battle("a", 100));
    first.next("joined");
    assert_refused(&server, &battle("b", 100), "armies of at most 50");
    assert_refused(&server, "--match a --spectate", "all the spectators");
    assert_refused(&server, "--match a --side comuneros --name [Servidor]", "the game's own labels");
    let mut second = Bot::start(&server.invite, &battle("b", 50));
    second.next("joined");
    assert_refused(&server, CREATE, "opened all the matches");
    let server = Server::start(&["--config", &write(folder.path(), "server.toml", "max_connections_per_address = 1")]);
    let mut only = Bot::start(&server.invite, CREATE);
    only.next("joined");
    assert_refused(&server, "--match m --side spanish", "no more connections from your address");
}

#[test]
fn a_folder_of_maps_and_rules_reaches_a_client_with_its_progress() {
    let folder = tempfile::tempdir().unwrap();
    let rules = independencia_assets::RULES.replace("army_size = ", "army_size = 1");
    write(folder.path(), "Rules.toml", &rules);
    write(folder.path(), "Mi Valle.MAP.toml", independencia_assets::MAPS[4].1);
    ["._mi valle.map.toml", "notes.txt"].iter().for_each(|name| _ = write(folder.path(), name, "\0"));
    let server = Server::start(&["--content", folder.path().to_str().unwrap()]);

    let address = server.invite.parse().unwrap();
    let link = Link::connect(Options { address, name: "Muñoz".into(), data: None, password: None });
    let role = Role::Player(Some(Side::Comuneros));
    link.request(Request::Create { settings: MatchSettings::duel("m", "mi valle"), role });
    link.request(Request::AddComputer(Side::Spanish, Level::Easy));
    link.request(Request::SetReady(true));
    let mut shares = Vec::new();
    let setup = loop {
        match link.next_within(PATIENCE).unwrap() {
            Event::Downloading { received_bytes, total_bytes } => shares.push(100 * received_bytes / total_bytes),
            Event::Started(setup) => break setup,
            event => assert!(!matches!(event, Event::Refused(_) | Event::Failed(_)), "{event:?}"),
        }
    };
    assert!(shares.is_sorted() && (1..100).contains(&shares[0]), "{shares:?}");
    assert_eq!(setup.scenario.rules, independencia_world::Rules::from_toml(&rules).unwrap());
}
