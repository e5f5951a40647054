//! The ways to a replay, and a live match from its countdown to its download.

use independencia_protocol::replay::{FOLDER, Glance, Viewpoint, paths_in};
use independencia_protocol::{ChatScope, MatchSettings};
use independencia_server::Embedded;
use independencia_server::config::Config;
use independencia_world::{Angle, Distance, Level, Order, Side, Tick, Tile};

use super::online::{enter, guest, wait_for};
use super::watching::{field, record, tick, watch};
use super::*;
use crate::battlefield::place_of;
use crate::proof::LONG_NAME;

fn surrender(game: &mut Sitting<App>) {
    game.until(|game| tick(game) > 45);
    game.subject().session.as_ref().unwrap().link.order(Order::Surrender);
    wait_for(game, "Watch the replay");
    game.until(|game| game.subject().session.as_ref().unwrap().statistics.is_some());
}

fn server(data: &tempfile::TempDir) -> Embedded {
    let (listen, password) = ("127.0.0.1:0".parse().unwrap(), "sal".parse().ok());
    Embedded::host(Config { listen, password, spectator_delay_seconds: 4, ..Config::default() }, data.path()).unwrap()
}

fn visit(game: &mut Sitting<App>, server: &Embedded, role: Role) {
    let address = Address { match_name: Some("Socorro".into()), ..server.address.clone() };
    game.subject().visit(
        address,
        role,
        independencia_link::Passwords { of_server: "sal".parse().ok(), of_match: None },
    );
}

fn open_a_battle() -> [Request; 2] {
    let settings =
        MatchSettings { mode: Mode::Battle, army_size: Some(24), ..MatchSettings::duel("Socorro", "barichara") };
    [Request::Create { settings, role: Role::Player(Some(Side::Spanish)) }, Request::SetReady(true)]
}

#[test]
fn the_browser_plays_and_deletes_and_names_what_it_cannot_read() {
    let (data, whole) = (tempfile::tempdir().unwrap(), record(Mode::Battle, Tick::MAX));
    let folder = data.path().join(FOLDER);
    std::fs::create_dir(&folder).unwrap();
    let mut damaged = record(Mode::Conquest, 500);
    let middle = damaged.len() - 200;
    damaged[middle] ^= 1;
    for (name, bytes) in
        [("whole", &whole[..]), ("damaged", &damaged), ("notes", b"Viva el rey y muera el mal gobierno")]
    {
        std::fs::write(folder.join(name).with_extension("replay"), bytes).unwrap();
    }
    let mut game = at_title(&data, false);
    game.click("Replays");
    assert!(
        game.says("“notes.replay” cannot be played: it is not a replay") && game.says(" win"),
        "{:?}",
        game.words()
    );
    game.proofread("replays");
    game.click("Hide results and lengths");
    assert!(!game.says(" win") && !game.says("Unfinished") && saved(&data).hide_spoilers);
    game.click("Watch");
    assert!(game.says("“damaged.replay” cannot be played: it is damaged"), "{:?}", game.words());
    game.click("Delete");
    assert_eq!(paths_in(&folder).count(), 3);
    game.click("Yes, delete it");
    assert!(paths_in(&folder).count() == 2 && folder.join("whole.replay").exists());

    game.click("Watch");
    wait_for_the_field(&mut game);
    assert!(watch(&mut game).hides_length());
    game.press([Key::End]);
    game.proofread("result of a battle");
    game.click("Continue");
    assert!(game.says("Hide results and lengths"));
}

#[test]
fn a_missions_result_has_its_figures_and_leads_to_its_replay() {
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, false);
    game.subject().start_solo(Solo::Mission("la-marcha".into(), Level::Normal));
    wait_for_the_field(&mut game);
    surrender(&mut game);
    assert!(game.says("Fight again") && !game.words().contains(&"–"), "{:?}", game.words());
    game.proofread("result of a mission");
    game.click("Watch the replay");
    wait_for(&mut game, "Spoilers");
    game.proofread("watch mission");
}

#[test]
fn a_players_result_on_a_server_leads_to_its_replay() {
    let [data, hosted] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (server, mut game) = (server(&hosted), at_title(&data, false));
    let rival = guest(&server.address, "Osorio", open_a_battle());
    game.until(|_| matches!(rival.try_next(), Some(independencia_link::Event::Room(_))));
    visit(&mut game, &server, Role::Player(Some(Side::Comuneros)));
    wait_for_the_field(&mut game);
    surrender(&mut game);
    assert!(game.says("Rematch"));
    game.click("Watch the replay");
    wait_for(&mut game, "Spoilers");
    assert!(watch(&mut game).is_replay() && game.says("Osorio"));
}

#[test]
fn a_spectator_waits_follows_a_player_chats_and_downloads_the_match() {
    let [data, hosted] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (server, mut game) = (server(&hosted), at_title(&data, false));
    let crown = guest(&server.address, LONG_NAME, open_a_battle());
    game.until(|_| matches!(crown.try_next(), Some(independencia_link::Event::Room(_))));
    visit(&mut game, &server, Role::Spectator);
    wait_for(&mut game, LONG_NAME);
    let join = |role| Request::join("Socorro", role);
    let rebel = guest(&server.address, "Galán", [join(Role::Player(None)), Request::SetReady(true)]);
    wait_for(&mut game, "0:04 behind the players");
    assert!(watch(&mut game).playback.is_live());

    let focus = Tile::new(20, 14).centre();
    let viewpoint = Viewpoint { focus, distance: Distance::tiles(25), yaw: Angle(20), pitch: Angle(32) };
    rebel.glance(Glance { viewpoint, ..Glance::default() });
    game.until(|game| {
        watch(game).players().next().is_some() && {
            let now = tick(game);
            watch(game).playback.annals().viewpoint(Side::Comuneros.seat(0), now).is_some()
        }
    });
    game.press([Key::KeyF]);
    let (lens, eyes) = (*field(&mut game).scene.lens(), field(&mut game).eyes);
    // The test's clock outruns the server's, so the screen may have a silent connection to tell of first.
    let App { stage, session, text, .. } = game.subject();
    let banner = stage.playing().and_then(|(play, field)| play.banner(field, session.as_ref(), text));
    assert_eq!((banner.as_deref(), eyes), (Some("Following Galán"), Some(Side::Comuneros)));
    assert!(field(&mut game).land.hit(lens.ray(lens.screen / 2.0)).distance(place_of(focus)) < 1.0);

    let other = guest(&server.address, "Manuela", [join(Role::Spectator)]);
    other.request(Request::Chat { scope: ChatScope::All, text: "¡Qué partida!".into() });
    game.press([Key::Enter]);
    assert!(game.says("To the other spectators"));
    enter(&mut game, "Van por el puente");
    game.until(|game| game.says("Van por el puente") && game.says("¡Qué partida!"));
    game.proofread("watch live");

    crown.order(Order::Surrender);
    wait_for(&mut game, "The Comuneros win");
    game.click("Watch from the start");
    game.until(|game| tick(game) < 100 && !game.says("The Comuneros win"));
    game.click("Live");
    wait_for(&mut game, "The Comuneros win");
    game.click("Continue");
    wait_for(&mut game, "Replays");
    game.click("Replays");
    wait_for(&mut game, "Download");
    game.proofread("replays offered");
    game.click("Download");
    game.until(|game| game.place_of("Watch").is_some());
    game.click("Watch");
    wait_for(&mut game, "Spoilers");
    game.subject().fail("The server has gone.".into());
    game.settle();
    assert!(watch(&mut game).is_replay() && paths_in(&data.path().join(FOLDER)).count() == 1);
}
