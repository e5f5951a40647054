//! The `route` command.

use independencia_tests::{Ending, binary, run};
use serde_json::{Value, json};

/// A wall with a gap at its south end, and a walled-in tile in the east.
const MAP: &str = "type octile\r\nheight 3\r\nwidth 7\r\nmap\r\n..@..@.\r\n..@..@@\r\n.....@@";

fn route(map_text: &str, queries: &[&str], arguments: &str) -> Ending {
    let folder = tempfile::tempdir().unwrap();
    let lines: String = queries.iter().map(|ends| format!("0 any.map 7 3 {ends} 0\n")).collect();
    std::fs::write(folder.path().join("a.map"), map_text).unwrap();
    std::fs::write(folder.path().join("a.scen"), format!("version 1\n{lines}")).unwrap();
    let mut command = binary("independencia-server");
    run(command.current_dir(folder.path()).args(["route", "--scen", "a.scen"]).args(arguments.split(' ')))
}

fn points(ending: &Ending) -> Vec<Value> {
    let report = ending.json();
    let routes = report["routes"].as_array().unwrap();
    assert!(report["prepare_ms"].is_number() && routes.iter().all(|route| route["micros"].is_number()));
    routes.iter().map(|route| route["points"].clone()).collect()
}

#[test]
fn each_line_gets_a_route_or_none() {
    let queries = ["1 0 3 0", "0 0 6 0", "2 0 0 0", "0 0 2 0", "4 2 4 2"];
    let round_the_wall = json!([[1.5, 0.5], [1.5, 2.5], [3.5, 2.5], [3.5, 0.5]]);
    let found = points(&route(MAP, &queries, "a.map --json"));
    assert_eq!(found, [round_the_wall, json!([]), json!([]), json!([]), json!([[4.5, 2.5]])]);

    let exact = points(&route(MAP, &queries, "a.map --json --exact"));
    assert_eq!(exact[0], json!([[1.5, 0.5], [1.5, 1.5], [1.5, 2.5], [2.5, 2.5], [3.5, 2.5], [3.5, 1.5], [3.5, 0.5]]));
    assert_eq!(exact[1..], found[1..]);

    let summary = route(MAP, &queries, "a.map").stdout;
    assert!(summary.contains("queries: 5\n") && summary.contains("routes_found: 2\n"), "{summary}");
}

#[test]
fn a_game_map_is_taken_by_name_or_from_a_file() {
    let (name, text) = independencia_assets::MAPS[0];
    let across: Vec<String> = (20..80).map(|y| format!("20 {y} 100 {y}")).collect();
    let across: Vec<&str> = across.iter().map(String::as_str).collect();
    let found = points(&route("", &across, &format!("{name} --json")));
    assert!(found.iter().any(|points| points.as_array().unwrap().len() > 2));
    assert_eq!(points(&route(text, &across, "a.map --json")), found);
}

#[test]
fn a_fault_names_its_file_and_line() {
    route(&MAP.replace("..@..@@", "..@.x@@"), &[], "a.map").assert_failed_with(&["a.map", "line 6", "'x'"]);
    route(MAP, &["0 0 1 1", "0 0 7 0"], "a.map").assert_failed_with(&["a.scen", "line 3", "outside"]);
    route(MAP, &[], "b.map").assert_failed_with(&["b.map", "no such map"]);
}
