//! What each crate must not know, checked against what it really links.

use std::collections::BTreeSet;
use std::process::Command;

const GRAPHICS: &[&str] =
    &["independencia-art", "independencia-engine", "wgpu", "winit", "egui", "glam", "kira", "cpal"];
const NETWORK: &[&str] = &["independencia-protocol", "tokio", "quinn", "socket2"];
const SIMULATION: &[&str] = &["independencia-sim", "independencia-nav", "independencia-server"];

fn dependencies(package: &str, depth: &str) -> BTreeSet<String> {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--offline", "--edges", "normal", "--prefix", "none", "--depth", depth, "--package", package]);
    let ending = independencia_tests::run(&mut tree);
    assert!(ending.succeeded, "{}", ending.stderr);
    ending.stdout.lines().skip(1).filter_map(|line| Some(line.split_once(' ')?.0.to_owned())).collect()
}

#[test]
fn no_crate_links_what_it_must_not_know() {
    for (package, forbidden) in [
        ("independencia-world", [GRAPHICS, NETWORK, SIMULATION].concat()),
        ("independencia-protocol", [GRAPHICS, SIMULATION].concat()),
        ("independencia-nav", [GRAPHICS, NETWORK, SIMULATION].concat()),
        ("independencia-sim", [GRAPHICS, NETWORK].concat()),
        ("independencia-ai", [GRAPHICS, NETWORK, SIMULATION].concat()),
        ("independencia-server", GRAPHICS.to_vec()),
        ("independencia-link", [GRAPHICS, SIMULATION].concat()),
    ] {
        let linked = dependencies(package, "99");
        assert!(linked.contains("serde"), "{package}: {linked:?}");
        let found: Vec<_> = forbidden.iter().filter(|name| linked.contains(**name)).collect();
        assert!(found.is_empty(), "{package} links {found:?}");
    }
}

#[test]
fn the_engine_knows_nothing_of_the_game() {
    let linked = dependencies("independencia-engine", "99");
    assert!(linked.contains("wgpu") && !linked.iter().any(|name| name.starts_with("independencia")), "{linked:?}");
}

#[test]
fn the_client_reaches_the_simulation_only_through_its_embedded_server() {
    let named = dependencies("independencia", "1");
    assert!(named.contains("independencia-link"));
    assert!(!named.contains("independencia-sim"), "{named:?}");
}
