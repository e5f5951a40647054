//! The real server is stopped, killed, starved of disk and given a match that panics.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use independencia_server::journal::{Entry, Journal};
use independencia_server::saves::container::encode;
use independencia_tests::{Bot, PATIENCE, Server, binary, edit_journal, journals_in, run};
use independencia_world::{Order, Side};
use serde_json::{Value, json};

fn play(server: &Server, name: &str) -> Bot {
    let mut bot =
        Bot::start(server.address, &format!("--match {name} --create puente-real --side comuneros --against easy"));
    bot.until(|view| view["tick"].as_u64() > Some(10));
    bot
}

fn trial(arguments: &str) -> Value {
    run(Command::new(env!("CARGO_BIN_EXE_trial")).args(arguments.split(' '))).json()
}

fn rerun(journal: &Path) -> independencia_tests::Ending {
    run(binary("independencia-server").arg("rerun").arg(journal).arg("--json"))
}

#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_done() {
        assert!(Instant::now() < deadline);
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn journal_of(data: &Path, name: &str) -> PathBuf {
    let is_it = |path: &PathBuf| Journal::open(path).unwrap().preface.roll.summary.name == name;
    journals_in(data, "journal").into_iter().find(is_it).unwrap()
}

fn allows_namespaces() -> bool {
    let probe = run(Command::new("unshare").args(["--map-root-user", "--net", "--mount", "true"]));
    if !probe.succeeded {
        eprintln!("skipped, since this system allows no namespaces: {}", probe.stderr);
    }
    probe.succeeded
}

#[test]
fn sigterm_loses_nothing_even_across_an_upgrade() {
    let data = tempfile::tempdir().unwrap();
    let server = Server::start_at("127.0.0.1:0", data.path(), &[]);
    let (address, mut bot) = (server.address.to_string(), play(&server, "m"));
    run(binary("independencia-server").args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path()))
        .assert_failed_with(&["another server is using this folder"]);
    let seen = bot.next("view")["tick"].as_u64();
    server.stop();
    let journal = journal_of(data.path(), "m");
    edit_journal(&journal, |journal| journal.preface.simulation += 1);
    let stopped = rerun(&journal).json();
    assert!(stopped["tick"].as_u64() >= seen && stopped["ticks_run"] == 0 && stopped["stopped_early"].is_null());

    let server = Server::start_at(&address, data.path(), &[]);
    bot.until(|view| view["tick"].as_u64() > stopped["tick"].as_u64());
    assert!(server.process.stderr().contains(stopped["hash"].as_str().unwrap()));
    bot.send(json!({"type": "surrender"}));
    bot.next("ended");
    wait_until(|| data.path().join("journals").read_dir().unwrap().next().is_none());
    assert!(!data.path().join("incidents").exists());
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "only a debug build can be made to panic")]
fn a_panic_ends_only_its_match_and_leaves_a_file_that_reproduces_it() {
    const FATAL_ORDER: u32 = 1781;
    let data = tempfile::tempdir().unwrap();
    let server = Server::start_at("127.0.0.1:0", data.path(), &["--spectator-delay", "1"]);
    let (address, mut sound) = (server.address.to_string(), play(&server, "sound"));
    let [(in_play, _one), (on_resume, _other)] = ["in-play", "on-resume"].map(|name| {
        let mut host = Bot::start(server.address, &format!("--match {name} --create puente-real --side comuneros"));
        let guest = Bot::start(server.address, &format!("--match {name} --side spanish"));
        host.until(|view| view["tick"].as_u64() > Some(30));
        (host, guest)
    });
    server.stop();
    for name in ["in-play", "on-resume"] {
        // The match panics in the tick after the order.
        let fatal = Entry::Order { seat: Side::Spanish.seat(0), number: FATAL_ORDER, order: Order::Surrender };
        let entries = [fatal].into_iter().chain((name == "on-resume").then_some(Entry::Tick));
        edit_journal(&journal_of(data.path(), name), |journal| {
            journal.entries = entries.flat_map(|it| encode(&it)).collect()
        });
    }

    let doomed = || {
        let mut command = binary("independencia-server");
        command.env("PANIC_AT_ORDER", FATAL_ORDER.to_string());
        command
    };
    let server = Server::start_with(&mut doomed(), &address, data.path());
    in_play.process.finish().assert_failed_with(&["the match failed on the server"]);
    on_resume.process.finish().assert_failed_with(&["cannot return to the match"]);
    sound.send(json!({"type": "save", "name": "still here"}));
    sound.next("saved");
    let log = server.stop();
    let crashes: Vec<_> = data.path().join("incidents").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    assert_eq!((crashes.len(), journals_in(data.path(), "journal").len()), (2, 1));
    let place = log.lines().find_map(|line| line.split_once("panicked at ")).unwrap().1;
    crashes.iter().for_each(|crash| run(doomed().arg("rerun").arg(crash)).assert_failed_with(&[place]));
}

#[test]
fn a_full_disk_gives_one_warning_and_the_journal_recovers() {
    if !allows_namespaces() {
        return;
    }
    let (data, mut command) = (tempfile::tempdir().unwrap(), Command::new("unshare"));
    command.args(["--map-root-user", "--mount", "sh", "-c", r#"mount -t tmpfs -o size=2m none "$0" && exec "$@""#]);
    command.arg(data.path()).arg(binary("independencia-server").get_program());
    let server = Server::start_with(&mut command, "127.0.0.1:0", data.path());
    let inside = PathBuf::from(format!("/proc/{}/root{}", server.process.id(), data.path().display()));
    let mut bot = play(&server, "m");
    bot.send(json!({"type": "pace", "speed": 400}));
    wait_until(|| !journals_in(&inside, "journal").is_empty());

    fs::write(inside.join("filler"), vec![1; 2 << 20]).unwrap_err();
    assert!(bot.next("refused")["reason"].as_str().unwrap().contains("could not be saved"));
    // Long enough for another snapshot to fail.
    let warned_at = bot.next("view")["tick"].as_u64().unwrap();
    bot.until(|line| {
        assert_ne!(line["type"], "refused");
        line["tick"].as_u64() > Some(warned_at + 600)
    });
    fs::remove_file(inside.join("filler")).unwrap();
    wait_until(|| server.process.stderr().contains("the journal is written again"));
    assert_eq!(server.process.stderr().matches("the journal cannot be written").count(), 1);
    assert!(rerun(&journal_of(&inside, "m")).json()["tick"].as_u64() > Some(warned_at + 600));
}

#[test]
fn matches_outlast_kills() {
    let report = trial("kills --kills 4 --matches 2 --longest-play-ms 1500 --longest-down-ms 200");
    assert!(report["matches_going_on"] == 2 && report["views_compared"].as_u64() > Some(0), "{report}");
}

#[test]
fn no_parser_panics() {
    let report = trial("fuzz --inputs 1500");
    for parser in ["messages", "views", "maps", "rules", "saves", "journals", "replays"] {
        assert!((30..1470).contains(&report[parser]["accepted"].as_u64().unwrap()), "{report}");
    }
}

#[test]
fn a_player_returns_to_a_long_match() {
    assert!(trial("rejoin --minutes 10 --returns 1")["tick"].as_u64() > Some(12_000));
}

#[test]
fn the_trials_of_neighbours_and_of_links_run() {
    let report = trial("neighbours --seconds 1 --army-size 500");
    assert!(report["ordinary_beside_heavy"]["ticks_per_second"].as_f64() > Some(0.0), "{report}");
    if allows_namespaces() {
        assert!(trial("links --seconds 2 --moves 0")["far_view_age_ms"]["p50"].as_f64() > Some(0.0));
    }
}
