use independencia_tests::{Bot, Server, metric};
use serde_json::Value;

use crate::{ALONE, admin};

#[test]
fn metrics_and_health_are_served_on_loopback_when_asked_for() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Server::start_at("127.0.0.1:0", data.path(), &["--metrics", "--metrics-listen", "127.0.0.1:0"]);
    let monitor = server.monitor();
    let mut player = Bot::start(server.address, &format!("{ALONE} --name Zipaquirá"));
    player.until(|view| view["tick"].as_u64() > Some(5));
    let (status, metrics) = monitor.get("metrics");
    assert_eq!(status, 200);
    assert!(!metrics.contains("Zipaquirá") && metrics.ends_with("# EOF\n"), "{metrics}");
    let value = |name| metric(&metrics, name);
    assert_eq!([value("independencia_matches{phase=\"playing\"}"), value("independencia_clients")], [1.0; 2]);
    assert!(value("independencia_tick_seconds_count") >= 5.0 && value("process_resident_memory_bytes") > 1e6);

    assert_eq!(["healthz", "readyz", "admin"].map(|path| monitor.get(path).0), [200, 200, 404]);
    assert_eq!(admin(data.path(), &["health"]).json()["done"], "ok");
    admin(data.path(), &["drain"]).json();
    assert_eq!(["healthz", "readyz"].map(|path| monitor.get(path).0), [200, 503]);
    admin(data.path(), &["drain", "--cancel"]).json();
    assert_eq!(monitor.get("readyz").0, 200);
}

#[cfg(target_os = "linux")]
#[test]
fn by_default_nothing_listens_on_tcp() {
    let server = Server::start(&[]);
    let sockets = independencia_tests::run(std::process::Command::new("ss").arg("-Hlntup")).stdout;
    let ours = sockets.lines().filter(|line| line.contains(&format!("pid={},", server.process.id())));
    assert_eq!(ours.map(|line| &line[..3]).collect::<Vec<_>>(), ["udp"]);
}

#[test]
fn json_logs_keep_a_name_as_text() {
    let server = Server::start(&["--log-format", "json"]);
    Bot::start(server.address, &format!("{ALONE} --name a\",\"level\":\"x")).next("view");
    let logs = server.process.stderr();
    let lines: Vec<Value> = logs
        .split_inclusive('\n')
        .filter(|line| line.ends_with('\n'))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let line = lines.iter().find(|line| line["message"] == "connected").expect("the client is logged");
    assert_eq!(line["level"], "INFO");
    assert!(line["name"].as_str().unwrap().contains("level"), "{line}");
}

#[test]
fn the_load_trial_keeps_its_matches_going() {
    let arguments = ["load", "--matches", "3", "--army", "40", "--seconds", "1"];
    let report = independencia_tests::run(independencia_tests::binary("trial").args(arguments)).json();
    assert!(report["mean_units"].as_u64() > Some(50) && report["orders"].as_u64() > Some(30), "{report}");
}
