//! Recording, verifying and watching, with the real binaries.

use std::ffi::OsStr;
use std::path::Path;

use independencia_protocol::replay::paths_in;
use independencia_tests::{Bot, Ending, Server, binary, run};
use serde_json::json;

fn server(arguments: &str, file: &Path) -> Ending {
    run(binary("independencia-server").args(arguments.split(' ').map(OsStr::new).chain([file.as_os_str()])))
}

#[test]
fn a_simulated_match_is_small_verifies_and_tells_its_story() {
    let folder = tempfile::tempdir().unwrap();
    let (file, simulate) = (folder.path().join("a.replay"), "simulate --comuneros hard --spanish hard --json");
    let result = server(&format!("{simulate} --record"), &file).json();
    assert_eq!(result, run(binary("independencia-server").args(simulate.split(' '))).json());
    let (verified, stats) = (server("verify --json", &file).json(), server("stats --json", &file).json());
    assert_eq!(
        ["hash", "ticks", "winner"].map(|field| &verified[field]),
        ["hash", "ticks", "winner"].map(|field| &result[field])
    );
    assert_eq!(
        (&stats["winner"], &stats["final"]["spanish"]["losses"]),
        (&result["winner"], &result["fallen"]["spanish"])
    );
    let (ticks, bytes) = (result["ticks"].as_u64().unwrap(), stats["bytes"].as_u64().unwrap());
    assert!(bytes * 15 * 60 * 20 / ticks < 3_000_000, "{bytes} bytes for {ticks} ticks");
    assert_eq!(stats["samples"].as_array().unwrap().len() as u64, ticks.div_ceil(20) + 1);
    for kind in ["battle", "capture"] {
        assert!(stats["marks"].as_array().unwrap().iter().any(|mark| mark["type"] == kind));
    }

    let mut damaged = std::fs::read(&file).unwrap();
    damaged[bytes as usize / 2] ^= 0x10;
    std::fs::write(&file, damaged).unwrap();
    for command in ["verify", "stats"] {
        server(command, &file).assert_failed_with(&["a.replay", "damaged"]);
    }
    server("verify", &folder.path().join("b.replay")).assert_failed_with(&["b.replay", "cannot be read"]);
    server("simulate --record", folder.path()).assert_failed_with(&["not a file"]);
    server("simulate --record", &file.join("c.replay")).assert_failed_with(&["c.replay", "cannot be written"]);
}

#[test]
fn a_replay_stays_whole_when_its_server_is_killed() {
    let data = tempfile::tempdir().unwrap();
    let mut host = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let (address, file) = (host.address, || paths_in(&data.path().join("server-replays")).next().unwrap());
    let mut bot = Bot::start(address, "--match m --create puente-real --side comuneros --against hard --ai normal");
    bot.send(json!({"type": "pace", "speed": 400}));
    for tick in [260, 470] {
        bot.until(|view| view["tick"].as_u64() > Some(tick));
        drop(host);
        host = Server::start_at(&address.to_string(), data.path(), &[]);
    }
    bot.until(|view| view["tick"].as_u64() > Some(620));
    bot.send(json!({"type": "surrender"}));
    assert_eq!(bot.next("ended")["winner"], "spanish");
    let deadline = std::time::Instant::now() + independencia_tests::PATIENCE;
    while server("stats --json", &file()).json()["cut_short"] == true {
        assert!(std::time::Instant::now() < deadline, "the replay never got its end");
    }
    assert_eq!(server("verify --json", &file()).json()["winner"], "spanish");
    assert_eq!(paths_in(&data.path().join("server-replays")).count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_spectator_who_stops_reading_and_one_who_keeps_seeking_hold_up_nobody() {
    let report = run(binary("trial").args(["spectators", "--spectators", "30", "--seconds", "4"])).json();
    assert_eq!(report["passed"], true, "{report}");
}
