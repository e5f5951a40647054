//! What a host meets when something is wrong, and how players reach a server.

use std::net::UdpSocket;
use std::path::Path;
use std::process::Command;

use independencia_link::{LanSearch, StatusQuery};
use independencia_tests::{Bot, Ending, PATIENCE, Process, Server, binary, run};

const CREATE: &str = "--match m --create puente-real --side comuneros";

fn serve_with(folder: &Path, config: &str) -> Ending {
    std::fs::write(folder.join("server.toml"), config).unwrap();
    let arguments = ["--config", "server.toml", "--data", "data", "--listen", "127.0.0.1:0"];
    run(binary("independencia-server").current_dir(folder).args(arguments))
}

/// Runs the calling test again in a network namespace of its own, after `setup`. True once inside.
fn is_in_own_network(test: &str, setup: &str) -> bool {
    const MARKER: &str = "INDEPENDENCIA_TEST_NAMESPACE";
    if std::env::var_os(MARKER).is_some() {
        return true;
    }
    let script = format!("PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && {setup} && exec \"$0\" --exact {test}");
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-root-user", "--net", "sh", "-c", &script]).arg(std::env::current_exe().unwrap());
    let ending = run(unshare.env(MARKER, "1"));
    if ending.stderr.starts_with("unshare:") {
        eprintln!("skipped, since this system allows no network namespaces: {}", ending.stderr);
    } else {
        assert!(ending.succeeded && ending.stdout.contains("1 passed"), "{}{}", ending.stdout, ending.stderr);
    }
    false
}

fn assert_default_server_is_reached_at(hosts: &[&str]) {
    let data = tempfile::tempdir().unwrap();
    let mut server = Process::start(binary("independencia-server").arg("--data").arg(data.path()));
    server.until(|line| line.contains("Open UDP port 17810").then_some(()));
    for (host, number) in hosts.iter().zip(0..) {
        let joined = Bot::start(host, &format!("--match m{number} --create puente-real --side spanish")).next("joined");
        assert_eq!(joined["match"], format!("m{number}"));
    }
}

#[test]
fn ipv4_ipv6_and_names_reach_one_listener() {
    // With this setting an IPv6 socket misses IPv4 unless it asks for it.
    if is_in_own_network("ipv4_ipv6_and_names_reach_one_listener", "echo 1 >/proc/sys/net/ipv6/bindv6only") {
        assert_default_server_is_reached_at(&["127.0.0.1", "::1", "[::1]:17810", "localhost"]);
    }
}

#[test]
fn it_serves_with_ipv6_switched_off() {
    if is_in_own_network("it_serves_with_ipv6_switched_off", "echo 1 >/proc/sys/net/ipv6/conf/all/disable_ipv6") {
        assert_default_server_is_reached_at(&["127.0.0.1", "localhost"]);
    }
}

#[test]
fn an_unknown_host_is_named() {
    // In a namespace, so that the look-up asks nobody.
    if is_in_own_network("an_unknown_host_is_named", "true") {
        Bot::start("nowhere.invalid", CREATE)
            .process
            .finish()
            .assert_failed_with(&["cannot find the host nowhere.invalid"]);
    }
}

#[test]
fn a_broken_config_stops_the_server_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let map = independencia_assets::MAPS[0].1;
    std::fs::write(folder.path().join("short.map.toml"), map.replacen("bbbbbbbb", "bbb", 1)).unwrap();
    std::fs::write(folder.path().join("wet.map.toml"), map.replacen("bbbbbbbb", "~~~~~~~~", 4)).unwrap();
    for (config, words) in [
        ("\nspectator_dealy_seconds = 5", &["server.toml", "line 2", "spectator_dealy_seconds"][..]),
        ("listen = 'everywhere'", &["server.toml", "line 1", "socket address"]),
        ("max_matches = 0", &["server.toml", "`max_matches`: 0"]),
        ("maps = ['missing.map.toml']", &["missing.map.toml", "no such map file"]),
        ("maps = ['short.map.toml']", &["short.map.toml", "`ground`", "row 51"]),
        ("maps = ['wet.map.toml']", &["wet.map.toml", "`towns[0].plaza`", "nobody can stand there"]),
        ("rules = 'missing.toml'", &["missing.toml", "No such file"]),
    ] {
        serve_with(folder.path(), config).assert_failed_with(words);
        run(binary("independencia-server").current_dir(&folder).args(["check", "server.toml"]))
            .assert_failed_with(words);
    }
}

#[test]
fn check_tells_maps_rules_and_configs_apart() {
    let folder = tempfile::tempdir().unwrap();
    let as_windows_saves = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = [
        ("a.txt", independencia_assets::MAPS[0].1),
        ("b.toml", independencia_assets::RULES),
        ("c.toml", "rules = 'b.toml'\n"),
    ];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), as_windows_saves(text)).unwrap();
    }
    let ending = run(binary("independencia-server").current_dir(&folder).arg("check").args(files.map(|file| file.0)));
    assert!(ending.succeeded, "{}", ending.stderr);
    for words in ["a.txt: a playable map of 144 by 104", "b.toml: sound rules with 9 kinds", "c.toml: a sound config"] {
        assert!(ending.stdout.contains(words), "{}", ending.stdout);
    }
    std::fs::write(folder.path().join("b.toml"), "").unwrap();
    run(binary("independencia-server").current_dir(&folder).args(["check", "b.toml"]))
        .assert_failed_with(&["holds nothing"]);
}

#[test]
fn a_busy_port_is_named() {
    let (taken, data) = (UdpSocket::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let address = taken.local_addr().unwrap();
    run(binary("independencia-server").args(["--listen", &address.to_string(), "--data"]).arg(data.path()))
        .assert_failed_with(&[&format!("UDP port {} is in use", address.port())]);
}

#[test]
fn silence_names_udp_and_the_port() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    Bot::start(address, CREATE)
        .process
        .finish()
        .assert_failed_with(&["no answer", &format!("UDP port {}", address.port())]);
    Bot::start("127.0.0.1:99999", CREATE).process.finish().assert_failed_with(&["\"99999\" is not a port"]);
}

#[test]
fn a_changed_certificate_is_refused_until_an_invite_vouches_for_it() {
    let [old, new, player] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let join = |address: &str| Bot::start_in(player.path(), address, CREATE);
    let server = Server::start_at("127.0.0.1:0", old.path(), &[]);
    let (address, old_invite) = (server.address.to_string(), server.invite.clone());
    join(&address).next("joined");
    drop(server);

    let restarted = Server::start_at(&address, old.path(), &[]);
    join(&address).next("joined");
    drop(restarted);

    let other = Server::start_at(&address, new.path(), &[]);
    join(&address).process.finish().assert_failed_with(&[
        "certificate",
        "has changed",
        player.path().to_str().unwrap(),
    ]);
    join(&old_invite).process.finish().assert_failed_with(&["not the one in the invite link"]);
    let mut invited = join(&other.invite);
    invited.next("joined");
    Bot::start_in(player.path(), &address, "--match m --side spanish").next("view");
}

#[test]
fn a_damaged_certificate_is_reported_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("data/server-certificate.pem");
    std::fs::create_dir(file.parent().unwrap()).unwrap();
    std::fs::write(&file, "torn").unwrap();
    serve_with(folder.path(), "").assert_failed_with(&["server-certificate.pem", "no certificate"]);
    assert_eq!(std::fs::read_to_string(file).unwrap(), "torn");
}

#[test]
fn a_flag_overrides_a_variable_and_a_variable_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let printed = run(binary("independencia-server").arg("config")).stdout;
    let config = printed.replace("#name = \"Independencia\"", "name = 'file'\npublic_address = 'example.org'");
    std::fs::write(folder.path().join("server.toml"), config).unwrap();
    for (variable, flags, name) in
        [("", &[][..], "file"), ("variable", &[], "variable"), ("variable", &["--name", "flag"], "flag")]
    {
        let mut command = binary("independencia-server");
        command.current_dir(&folder).args(["--config", "server.toml", "--data", "data"]).args(flags);
        let mut server =
            Process::start(command.envs([("INDEPENDENCIA_LISTEN", "127.0.0.1:0"), ("INDEPENDENCIA_NAME", variable)]));
        let address: independencia_protocol::Address =
            server.until(|line| line.strip_prefix("Listening on UDP ")?.parse().ok());
        server.until(|line| line.contains(&format!("independencia://example.org:{}#", address.port)).then_some(()));
        assert_eq!(StatusQuery::start(address).answer_within(PATIENCE).unwrap().unwrap().status.name, name);
    }
    run(binary("independencia-server").args(["--listen", "127.0.0.1:0", "--spectator-delay", "9999"]))
        .assert_failed_with(&["--spectator-delay", "9999 is not between 0 and 3600"]);
}

#[test]
fn only_a_server_that_is_asked_to_is_found_on_its_network() {
    let network = "ip link add one type veth peer name two && ip address add 192.0.2.1/24 dev one \
                   && ip link set one up && ip link set two up";
    if !is_in_own_network("only_a_server_that_is_asked_to_is_found_on_its_network", network) {
        return;
    }
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let _quiet = Server::start_at("[::]:4000", folders[0].path(), &[]);
    let announced = Server::start_at("[::]:4001", folders[1].path(), &["--lan", "--name", "El Común"]);
    assert!(announced.invite.starts_with("independencia://192.0.2.1:4001#"), "{}", announced.invite);
    let (mut search, expected) = (LanSearch::start().unwrap(), ["192.0.2.1:4001".parse().unwrap()]);
    let deadline = std::time::Instant::now() + PATIENCE;
    while search.found() != expected {
        assert!(std::time::Instant::now() < deadline, "{:?}", search.found());
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    let report = StatusQuery::start(search.found().remove(0)).answer_within(PATIENCE).unwrap().unwrap();
    assert_eq!((&*report.status.name, report.status.players), ("El Común", 0));
}
