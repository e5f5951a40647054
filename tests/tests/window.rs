//! The real game in a real window, each on a screen of its own, driven by a real pointer and keyboard.
#![cfg(target_os = "linux")]

#[path = "window/devices.rs"]
mod devices;
#[path = "window/editor.rs"]
mod editor;
#[path = "window/sound.rs"]
mod sound;
#[path = "window/timeline.rs"]
mod timeline;

use std::net::UdpSocket;
use std::process::Command;
use std::time::{Duration, Instant};

use independencia_tests::{Bot, PATIENCE, Process, Server, binary, run, units_of};
use independencia_world::{Distance, Map, Side, Tile, Town};
use serde_json::{Value, json};

struct Screen {
    display: String,
    data: tempfile::TempDir,
    server: Process,
}

/// The game, which tells what it does in its log.
struct Window {
    game: Process,
    id: String,
    screen: Screen,
}

impl Screen {
    fn new() -> Self {
        Self::of_size(1280, 720)
    }

    fn of_size(width: u32, height: u32) -> Self {
        let arguments = format!("-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset");
        let mut server = Process::start(Command::new("Xvfb").args(arguments.split(' ')));
        let display = server.until(|number| Some(format!(":{number}")));
        Self { display, data: tempfile::tempdir().unwrap(), server }
    }

    /// `arguments` are split at spaces.
    fn game(&self, arguments: &str) -> Command {
        let mut command = binary("independencia");
        command.args(arguments.split(' ')).args(["--language", "en", "--data"]).arg(self.data.path());
        command.env("DISPLAY", &self.display).env("RUST_LOG", "error,independencia=debug");
        command.env("WINIT_X11_SCALE_FACTOR", "1").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn xdotool(&self, script: &str) -> String {
        let ending = run(Command::new("xdotool").args(script.split(' ')).env("DISPLAY", &self.display));
        assert!(ending.succeeded, "xdotool {script}: {}", ending.stderr);
        ending.stdout
    }
}

impl Window {
    /// Returns once the first frame of a match is on the screen.
    fn playing(arguments: &str) -> Self {
        let screen = Screen::new();
        Self::on(&mut screen.game(arguments), screen)
    }

    fn on(game: &mut Command, screen: Screen) -> Self {
        let mut window = Self { game: Process::start(game), id: String::new(), screen };
        window.logged("playable");
        window.id = window.screen.xdotool("search --onlyvisible --name Independencia").trim().to_owned();
        window.screen.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    /// A panel takes some frames to settle, so this clicks until the log shows the effect.
    fn press_button(&self, place: &str, effect: &str) {
        let is_done = |_| {
            self.screen.xdotool(&format!("mousemove {place} sleep 0.5 click 1 sleep 1"));
            self.game.stderr().contains(effect)
        };
        assert!((0..10).any(is_done), "{effect:?} never came:\n{}", self.game.stderr());
    }

    /// Waits for a line of the log with these words, and returns what follows them.
    fn logged(&self, words: &str) -> String {
        self.logged_after(0, words)
    }

    /// The same, past the log's first bytes.
    fn logged_after(&self, bytes: usize, words: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let log = self.game.stderr();
            assert!(!log.contains(" ERROR independencia") && !log.contains("panicked"), "{log}");
            if let Some((_, rest)) = log[bytes..].split_once(words)
                && let Some((rest, _)) = rest.split_once('\n')
            {
                return rest.to_owned();
            }
            assert!(Instant::now() < deadline, "{words:?} never came:\n{log}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

/// The built-in rules, but everyone sees far and nobody reaches far, so armies can watch each other without a fight.
fn truce() -> String {
    let line = |line: &'static str| match line.split_once(" = ") {
        Some(("sight", _)) => "sight = 15",
        Some(("chase", _)) => "chase = 1",
        Some(("range", _)) => "range = 2",
        _ => line,
    };
    independencia_assets::RULES.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn units_that_are_boxed_and_right_clicked_arrive_before_the_other_sides_eyes() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("server.toml");
    std::fs::write(folder.path().join("llano.map.toml"), Map::flat("Llano", 54, 32).to_toml()).unwrap();
    std::fs::write(folder.path().join("truce.toml"), truce()).unwrap();
    std::fs::write(&config, "rules = 'truce.toml'\nmaps = ['llano.map.toml']").unwrap();
    let server = Server::start(&["--config", config.to_str().unwrap()]);

    let mut crown = Bot::start(server.address, "--match m --create llano --mode battle --army-size 20 --side spanish");
    crown.next("joined");
    let window = Window::playing(&format!("join {} --match m --side comuneros", server.address));
    let opening = crown.next("view");
    assert_eq!(units_of(&opening, "comuneros").len(), 0);
    let lookouts: Vec<&Value> = units_of(&opening, "spanish").iter().map(|unit| &unit["id"]).collect();
    crown.send(json!({"type": "move", "units": lookouts, "x": 35, "y": 16.5}));

    // The camera opens on the army. The box takes its northern half, and the click is sixteen tiles to the east.
    window.screen.xdotool("mousemove 300 120 mousedown 1 mousemove 500 200 mousemove 900 335 mouseup 1");
    let boxed: usize = window.logged("selected units=").parse().unwrap();
    assert!((5..=15).contains(&boxed), "{boxed} of 21");
    window.screen.xdotool("mousemove 1188 360 click 3");
    let order = window.logged("ordered units=");
    assert!(order.starts_with(&format!("{boxed} task=Move")), "{order}");

    let has_arrived =
        |unit: &&Value| (unit["x"].as_f64().unwrap() - 24.5).hypot(unit["y"].as_f64().unwrap() - 16.5) < 3.5;
    let view = crown.until(|view| units_of(view, "comuneros").into_iter().filter(has_arrived).count() >= boxed);
    assert_eq!(units_of(&view, "comuneros").len(), boxed, "the rest stay out of sight");
}

#[test]
fn a_skirmish_plays_in_either_quality_and_outlives_a_window_of_one_pixel() {
    for quality in ["low", "high"] {
        let window =
            Window::playing(&format!("skirmish --mode battle --side spanish --ai easy --army 20 --quality {quality}"));
        window.screen.xdotool(&format!("windowsize --sync {} 1 1 key F1", window.id));
        window.logged("selected units=1");
        window.screen.xdotool(&format!("windowsize --sync {} 800 450 key F2 mousemove 250 200 click 3", window.id));
        window.logged("first movement");
    }
}

#[test]
fn a_barracks_is_built_and_trains_a_musketeer_through_the_hud() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut map) = (folder.path().join("llano.map.toml"), Map::flat("Llano", 96, 32));
    for (x, owner) in [(12, Some(Side::Comuneros)), (48, None), (84, Some(Side::Spanish))] {
        let plaza = Tile::new(x, 16).centre();
        map.towns.push(Town { name: format!("Pueblo {x}"), plaza, radius: Distance::tiles(4), owner });
    }
    std::fs::write(&file, map.to_toml()).unwrap();
    let window = Window::playing(&format!("skirmish --map {} --side spanish --ai easy", file.display()));
    window.screen.xdotool("key equal key equal key equal key shift+F3");
    window.logged("selected units=");

    // The grid's first button, and then the ground to the west of the army.
    window.press_button("994 640", "aiming aim=Build");
    window.screen.xdotool("mousemove 400 360 click 1");
    assert_eq!(window.logged("built kind="), "\"barracks\"");
    window.screen.xdotool("click 1");
    window.logged("selected spot=Structure");
    window.press_button("1045 640", "ordered order=Produce");
    assert_eq!(window.logged("trained kind="), "\"rifle\"");
}

#[test]
fn without_a_display_or_a_driver_the_game_names_the_server() {
    let screen = Screen::new();
    run(screen.game("skirmish").env_remove("DISPLAY")).assert_failed_with(&["no display", "independencia-server"]);
    let mut game = screen.game("skirmish");
    game.env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", screen.data.path().join("no-driver.json"));
    run(game.env_remove("VK_DRIVER_FILES")).assert_failed_with(&["no usable graphics adapter", "independencia-server"]);
    run(&mut screen.game("skirmish --adapter abacus")).assert_failed_with(&["\"abacus\"", "there are: "]);
}

#[test]
fn a_command_that_cannot_begin_ends_with_the_cause() {
    let (screen, server) = (Screen::new(), Server::start(&[]));
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let silent_port = silent.local_addr().unwrap().port();
    let broken_map = screen.data.path().join("broken.map.toml");
    std::fs::write(&broken_map, "version = 1\nname = 3").unwrap();
    for (arguments, words) in [
        (format!("skirmish --map {}", broken_map.display()), ["broken.map.toml", "line 2"]),
        ("skirmish --army 3".to_owned(), ["size is between", "10000"]),
        ("skirmish --mode conquest --army 30".to_owned(), ["--army", "--mode battle"]),
        ("join 127.0.0.1:99999".to_owned(), ["99999", "not a port"]),
        (format!("join 127.0.0.1:{silent_port}"), ["No answer", &format!("UDP port {silent_port}")]),
        (format!("spectate {} --match nowhere", server.address), ["error: ", "no match of that name"]),
    ] {
        run(&mut screen.game(&arguments)).assert_failed_with(&words);
    }
}
