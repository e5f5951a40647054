//! Whole matches between real binaries, over real QUIC.

use independencia_tests::{Bot, Server, binary, run, units_of};
use serde_json::{Value, json};

fn duel(server: &Server, name: &str) -> (Bot, Bot) {
    let host = format!("--match {name} --create puente-real --mode battle --army-size 20 --side comuneros");
    (Bot::start(server.address, &host), Bot::start(server.address, &format!("--match {name} --side spanish")))
}

fn ids(units: &[&Value]) -> Vec<Value> {
    units.iter().map(|unit| unit["id"].clone()).collect()
}

#[test]
fn two_bots_fight_to_the_end_while_a_spectator_watches() {
    // Frail leaders and little resolve keep the match to about a minute.
    let folder = tempfile::tempdir().unwrap();
    let rules = independencia_assets::RULES.replace("hp = 700", "hp = 100").replace("resolve = 180", "resolve = 10");
    std::fs::write(folder.path().join("short.toml"), rules).unwrap();
    let config = folder.path().join("server.toml");
    std::fs::write(&config, "rules = 'short.toml'\nspectator_delay_seconds = 2").unwrap();
    let server = Server::start(&["--config", config.to_str().unwrap()]);

    let mut rebels = Bot::start(
        server.address,
        "--match m --create puente-real --mode battle --army-size 40 --side comuneros --ai hard",
    );
    let mut crown = Bot::start(&server.invite, "--match M --side spanish --ai hard");
    rebels.process.close_input();
    let opening = rebels.next("view");
    assert!(units_of(&opening, "comuneros").len() > 40 && units_of(&opening, "spanish").is_empty());

    let mut spectator = Bot::start(server.address, "--match m --spectate");
    let everyone = spectator.next("view");
    assert!(!units_of(&everyone, "comuneros").is_empty() && !units_of(&everyone, "spanish").is_empty());
    spectator.until(|view| {
        view["units"].as_array().is_some_and(|units| units.len() < everyone["units"].as_array().unwrap().len())
    });

    let ended = rebels.next("ended");
    assert!(ended["winner"] == "comuneros" || ended["winner"] == "spanish", "{ended}");
    assert_eq!([crown.next("ended"), spectator.next("ended")], [ended.clone(), ended]);
    assert!([rebels, crown, spectator].into_iter().all(|bot| bot.process.finish().succeeded));
}

#[test]
fn matches_share_a_server_and_end_apart() {
    let server = Server::start(&[]);
    let ((mut quitter, mut winner), (mut other, _opponent)) = (duel(&server, "one"), duel(&server, "two"));
    quitter.send(json!({"type": "surrender"}));
    assert_eq!(winner.next("ended"), json!({"type": "ended", "winner": "spanish", "cause": "surrendered"}));
    other.until(|line| line["tick"].as_u64() > Some(40));

    let mut spectator = Bot::start(server.address, "--match two --spectate");
    assert_eq!(spectator.next("started")["delay_seconds"], 120);
    assert!(spectator.until(|line| line["type"] != "started")["seconds"].as_u64() > Some(0));
}

#[test]
fn orders_are_obeyed_or_refused_with_a_reason() {
    let server = Server::start(&[]);
    let (mut rebels, mut crown) = duel(&server, "m");
    let view = rebels.next("view");
    let own = ids(&units_of(&view, "comuneros"));
    for (order, reason) in [
        (json!("move"), "not an order"),
        (json!({"type": "move", "units": own, "x": 1e300, "y": 5}), "outside the map"),
        (json!({"type": "move", "units": [9999], "x": 5, "y": 5}), "none of those units is alive and yours"),
        (json!({"type": "attack", "units": own, "target": 9999}), "no such target is in sight"),
        (json!({"type": "attack", "units": own, "target": own[0]}), "on your side"),
    ] {
        rebels.send(order);
        let refused = rebels.next("refused");
        assert!(refused["reason"].as_str().unwrap().contains(reason), "{refused}");
    }

    rebels.send(json!({"type": "move", "units": [9999, own[0]], "x": 20, "y": 50}));
    let is_at_goal =
        |unit: &Value| (unit["x"].as_f64().unwrap() - 20.0).hypot(unit["y"].as_f64().unwrap() - 50.0) < 0.2;
    rebels.until(|view| units_of(view, "comuneros").into_iter().any(|unit| unit["id"] == own[0] && is_at_goal(unit)));

    rebels.send(json!({"type": "chat", "text": "secret plan", "team": true}));
    rebels.send(json!({"type": "chat", "text": "¡Viva el rey!"}));
    assert_eq!(crown.next("chat")["text"], "¡Viva el rey!");
}

#[test]
fn a_seat_waits_for_its_own_player_only() {
    let (server, data) = (Server::start(&[]), tempfile::tempdir().unwrap());
    let start = |arguments| Bot::start_in(data.path(), server.address, arguments);
    let mut first = start("--match m --create puente-real --side spanish --against easy --name Ana");
    let before = ids(&units_of(&first.next("view"), "spanish"));

    start("--match m --side spanish --name Ana").process.finish().assert_failed_with(&["the match has begun"]);
    drop(first);
    let mut returned = start("--match m --side spanish --name Ana");
    assert_eq!(ids(&units_of(&returned.next("view"), "spanish")), before);
}

#[test]
fn the_same_seed_gives_the_same_match_in_another_process() {
    let simulate = |seed| {
        let arguments = "simulate --map puente-real --comuneros hard --spanish normal --json --seed".split(' ');
        run(binary("independencia-server").args(arguments).arg(seed)).json()
    };
    let first = simulate("7");
    assert!(first["winner"].is_string() && first["ticks"].as_u64() > Some(400), "{first}");
    assert_eq!(first, simulate("7"));
    assert_ne!(first["hash"], simulate("8")["hash"]);
}
