//! The script host, tried on the manual's example with other scripts put in it.

use independencia_server::catalogue::{load_rules, load_scenario};
use independencia_world::*;
use tempfile::TempDir;

use crate::player::{Player, tile};

const MANUAL: &str = include_str!("../../../docs/missions.md");
/// The line of the example's file on which its script begins.
const FIRST_LINE: usize = 27;

fn example() -> &'static str {
    MANUAL.split("```").nth(1).unwrap().trim_start_matches("toml").trim_start()
}

fn with_script(script: &str) -> String {
    let parts: Vec<_> = example().split("'''").collect();
    format!("{}'''\n{script}\n'''{}", parts[0], parts[2])
}

fn with_file<T>(text: &str, read: impl FnOnce(&std::path::Path) -> T) -> T {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("toll.map.toml");
    std::fs::write(&file, text).unwrap();
    read(&file)
}

fn start(text: &str, seats: usize) -> Player {
    with_file(text, |file| Player::new(file, Level::Normal, seats))
}

fn error_of(mut player: Player) -> String {
    player.until(|player| player.seconds() >= 30);
    let outcome = player.view.outcome.expect("an error ends the mission");
    assert_eq!((outcome.winner, outcome.cause), (None, Defeat::Mission));
    player.mission().error.clone().unwrap()
}

#[track_caller]
fn assert_fails(script: &str, line: usize, cause: &str) {
    let error = error_of(start(&with_script(script), 1));
    assert!(error.starts_with(&format!("toll.map.toml:{}: ", FIRST_LINE + line - 1)), "{script}: {error}");
    assert!(error.contains(cause), "{script}: {error}");
}

#[test]
fn the_example_of_the_manual_can_be_won_and_lost() {
    let mut player = start(example(), 1);
    player.attack(&["procer", "machete"], player.mark("take-oiba"));
    player.assert_ends(Side::Comuneros, "won");
    assert_eq!(player.known.map.text("es", &player.mission().dialogue[0].text), "Halt, and pay!");
    start(example(), 1).assert_ends(Side::Spanish, "lost");
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    assert_fails("let a = 1;\nlet b = ;", 2, "Unexpected ';'");
    assert_fails("after(3, f);\nfn f() { g() }\nfn g() {\n  1 / 0\n}", 4, "Division by zero");
    assert_fails("after(1, f);\nfn f() {\n  enlist(\"a\", \"dragon\", 1, \"camp\");\n}", 3, "\"dragon\" is no unit");
    assert_fails("\nlook(\"nowhere\");", 2, "\"nowhere\" is no area");
    assert_fails("say(\"guard\", \"hello\");", 1, "no [text] table has the key \"hello\"");
    assert_fails("complete(\"won\");", 1, "is not an objective yet");
    assert_fails("after(-1, f);\nfn f() {}", 1, "-1 seconds is not between");
    assert_fails("after(1, f);\nfn f(x) {}", 1, "no function f() without arguments");
    assert_fails("after(1, missing);", 1, "missing");
    assert_fails("enlist(\"Oiba\", \"honda\", 1, \"camp\");", 1, "means something else");
    assert_fails("\n\nthrow \"on purpose\";", 3, "on purpose");
}

#[test]
fn the_line_is_the_same_in_a_windows_file_and_after_a_save() {
    let text = with_script("after(2, f);\nfn f() { throw \"late\"; }");
    let expected = format!("toll.map.toml:{}: late", FIRST_LINE + 1);
    assert_eq!(error_of(start(&format!("\u{feff}{}", text.replace('\n', "\r\n")), 1)), expected);
    let mut player = start(&text, 1);
    player.restore();
    assert_eq!(error_of(player), expected);
}

#[test]
fn loading_a_map_runs_its_opening_at_every_level() {
    let load = |text: &str| with_file(text, |file| load_scenario(file, &load_rules(None).unwrap()));
    assert!(load(example()).is_ok());
    let error = load(&example().replace("by_level(1, 2, 3)", "by_level(1, 2, -3)")).unwrap_err();
    assert!(format!("{error:#}").contains("toll.map.toml:29: -3 units"), "{error:#}");
}

#[test]
fn a_greedy_script_is_stopped() {
    let nested_recursion = format!("fn f() {{ {}f(){} }} f();", "if true { ".repeat(6), " }".repeat(6));
    for (script, cause) in [
        ("loop {}", "more than 100000 steps"),
        ("after(1, f); fn f() { for i in 0..9000000000 { count(\"honda\"); } }", "steps"),
        ("for i in 0..100 { after(1, f); } fn f() { for i in 0..5000 {} }", "steps"),
        ("loop { pay(1); }", "steps"),
        ("enlist(\"a\", \"honda\", 1000, \"camp\");", "steps"),
        ("enlist(\"a\", \"honda\", 9000000000, \"camp\");", "is not between 0 and 1000"),
        (&nested_recursion, "Stack overflow"),
        (&format!("{}1{}", "(".repeat(5000), ")".repeat(5000)), "complexity"),
        (&format!("1{}", " + 1".repeat(5000)), "complexity"),
        (&format!("if false {{}}{}", " else if false {}".repeat(5000)), "complexity"),
        ("let s = \"ab\"; loop { s += s; }", "Length of string"),
        ("let a = [1]; loop { a = [a, a]; }", "Size of array"),
        ("let a = [1, 2]; loop { a[0] = a; a[1] = a; }", "Size of array"),
        ("f(); fn f() { after(0, f); after(0, f); }", "at most 128 triggers"),
        ("for i in 0..200 { remember(`${i}`, i); }", "at most 128 remembered"),
        ("for i in 0..200 { enlist(`${i}`, \"honda\", 0, \"camp\"); }", "at most 128 groups"),
    ] {
        assert_fails(script, 1, cause);
    }
}

#[test]
fn a_script_reaches_nothing_outside_the_match() {
    for (script, cause) in [
        ("import \"other\" as other;", "import"),
        ("eval(\"1\");", "eval"),
        ("sleep(1);", "Function not found: sleep"),
        ("timestamp();", "Function not found: timestamp"),
        ("try { loop {} } catch {}", "try"),
        ("curry(Fn(\"f\"), 1);", "curry"),
    ] {
        assert_fails(script, 1, cause);
    }
}

#[test]
fn friends_get_a_captain_a_workshop_and_a_share_of_units_and_money() {
    let script = r#"leaders("procer", "camp"); enlist("a", "honda", 6, "camp"); set_reales(60); pay(30);
        build_for_each("weapons-centre", "road");"#;
    let player = start(&with_script(script), 3);
    let seats = |kind| player.own(&[kind]).iter().map(|unit| unit.seat.index).collect::<Vec<_>>();
    assert_eq!((seats("procer"), seats("capitan"), seats("honda")), (vec![0], vec![1, 2], vec![1, 2, 0, 1, 2, 0]));
    assert_eq!(player.view.accounts.iter().map(|account| account.reales).collect::<Vec<_>>(), [30; 3]);
    let built: Vec<_> = player.view.structures.iter().map(|it| (it.seat.index, it.progress)).collect();
    assert_eq!(built, [0, 1, 2].map(|seat| (seat, Progress::Finished)));
}

#[test]
fn a_script_orders_units_builds_walls_and_takes_units_away() {
    let script = r#"enlist("a", "honda", 1, "camp"); build_line("comuneros", "barricade", "Oiba", "Oiba");
        walk("a", "road"); on_enter("a", "road", back); timer("dusk", 20, late);
        fn back() { stop_timer(); patrol("a", "camp"); on_enter("a", "camp", home); }
        fn home() { dismiss("a"); on_death("a", gone); }
        fn gone() { after(30, done); }
        fn done() { win("won"); }
        fn late() { lose("lost"); }"#;
    let mut player = start(&with_script(script), 1);
    player.assert_ends(Side::Comuneros, "won");
    assert!(player.view.units.is_empty());
    assert_eq!(player.view.structures.iter().map(|it| it.corner.centre()).collect::<Vec<_>>(), [tile(30, 4)]);
}

#[test]
fn what_a_script_remembers_is_in_the_hash() {
    let hash = |number: u32| start(&with_script(&format!("remember(\"a\", {number});")), 1).game.sim().hash();
    assert_eq!(hash(1), hash(1));
    assert_ne!(hash(1), hash(2));
}
