//! Playing with others, on a server that listens on loopback.

use independencia_engine::Gesture;
use independencia_link::{Link, LinkError, Options};
use independencia_protocol::{ChatScope, MatchSettings, Password};
use independencia_server::Embedded;
use independencia_server::config::Config;
use independencia_world::{Level, Side};

use super::*;
use crate::proof::LONG_NAME;
use crate::session::HostingPlan;

fn password(text: &str) -> Option<Password> {
    text.parse().ok()
}

pub fn guest(address: &Address, name: &str, requests: impl IntoIterator<Item = Request>) -> Link {
    let link =
        Link::connect(Options { address: address.clone(), name: name.into(), data: None, password: password("sal") });
    requests.into_iter().for_each(|request| link.request(request));
    link
}

pub fn wait_for(game: &mut Sitting<App>, words: &str) {
    game.until(|game| game.says(words));
}

pub fn enter(game: &mut Sitting<App>, words: &str) {
    game.window.send(Gesture::Type(words.into()));
    game.settle();
    game.press([Key::Enter]);
}

#[test]
fn a_link_leads_through_both_passwords_to_a_lobby_and_the_server_is_remembered() {
    let [data, hosted] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let listen = "127.0.0.1:0".parse().unwrap();
    let config = Config { listen, name: LONG_NAME.into(), password: password("sal"), ..Config::default() };
    let server = Embedded::host(config, hosted.path()).unwrap();
    let settings = MatchSettings { password: password("tabaco"), ..MatchSettings::duel(LONG_NAME, "barichara") };
    let host = guest(&server.address, LONG_NAME, [Request::Create { settings, role: Role::Player(None) }]);

    let mut game = at_title(&data, false);
    game.click("Multiplayer");
    enter(&mut game, &Address { match_name: Some(LONG_NAME.into()), ..server.address.clone() }.to_string());
    for (asker, right) in [("The server", "sal"), ("The match", "tabaco")] {
        wait_for(&mut game, asker);
        enter(&mut game, "alcabala");
        wait_for(&mut game, "That is not the password");
        game.proofread(&format!("password {right}"));
        enter(&mut game, right);
    }
    wait_for(&mut game, "Player (you)");
    game.proofread("lobby guest");

    host.request(Request::Kick("Player".into()));
    game.until(|game| game.says("sent you away") && game.says("1 of 2 seats"));
    wait(&mut game, 30);
    game.proofread("matches");
    game.click("Disconnect");
    wait_for(&mut game, "1 player · 1 match");
    assert!(game.says("Recent") && game.says(LONG_NAME));
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    game.subject().servers.value.save(&address.to_string());
    let error = LinkError::NoAnswer { address: address.to_string(), port: address.port() };
    game.subject().connect.failure = Some(Text::new(Language::Es).link_error(&error));
    game.subject().connect.lookout.reports.insert(address.to_string(), Err(error));
    game.subject().connect.lookout.nearby = Some(Vec::new());
    game.proofread("servers");
    let stored = std::fs::read_to_string(data.path().join("servers.toml")).unwrap();
    assert!(stored.contains(&server.address.host_and_port()) && !stored.contains('#'), "{stored}");
}

#[test]
fn a_host_gathers_friends_by_link_and_sends_one_away() {
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, false);
    game.click("Multiplayer");
    game.click("Host a game");
    game.proofread("host");
    let (name, listen) = ("El Socorro".into(), "127.0.0.1:0".parse().unwrap());
    let plan = HostingPlan { name, listen, password: password("sal"), is_announced: false, public_address: None };
    game.subject().session = Some(Session::host(plan, "Manuela".into(), data.path()).unwrap());
    wait_for(&mut game, "forwarded to this computer");
    game.proofread("matches hosted");
    for words in ["New match", "Battle", "4"] {
        game.click(words);
    }
    game.proofread("new match");
    game.click("Open the match");
    wait_for(&mut game, "Manuela (you)");

    let session = game.subject().session.as_ref().unwrap();
    session.link.request(Request::AddComputer(Side::Spanish, Level::Normal));
    let invite: Address = session.invite().to_string().parse().unwrap();
    let join = |role| Request::join(invite.match_name.as_ref().unwrap(), role);
    let greeting = Request::Chat { scope: ChatScope::All, text: "¡Viva el rey y muera el mal gobierno!".into() };
    let _friends = [
        guest(&invite, LONG_NAME, [join(Role::Player(None)), greeting]),
        guest(&invite, "Galán", [join(Role::Player(None)), Request::SetReady(true)]),
        guest(&invite, "Osorio", [join(Role::Spectator)]),
    ];
    game.until(|game| ["gobierno", "Ready", "Osorio", "Computer"].iter().all(|words| game.says(words)));
    game.proofread("lobby host");
    game.click("Copy link");
    assert!(game.says("Copied"));
    game.click("×");
    game.click("Send Osorio away for good");
    game.until(|game| !game.says("Osorio"));

    game.click("Leave");
    wait_for(&mut game, "Gathering");
    game.click("Stop hosting");
    assert!(game.subject().session.is_some());
    game.click("Stop, and close every match");
    assert!(game.subject().session.is_none());
}
