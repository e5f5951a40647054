//! Keyboards, screens and window systems that have tripped other games.

use std::process::Command;
use std::time::{Duration, Instant};

use independencia_tests::{Bot, PATIENCE, Process, Server, run};
use independencia_world::{Map, TICKS_PER_SECOND};

use super::{Screen, Window};

/// Longer than a silent connection lasts.
const BLOCKED: Duration = Duration::from_secs(15);

impl Screen {
    fn with_layout(layout: &str) -> Self {
        let screen = Self::new();
        assert!(run(Command::new("setxkbmap").arg(layout).env("DISPLAY", &screen.display)).succeeded);
        screen
    }

    /// The command for a small battle on open ground, in which the armies take minutes to meet.
    fn quiet_battle(&self) -> Command {
        let map = self.data.path().join("llano.map.toml");
        std::fs::write(&map, Map::flat("Llano", 400, 96).to_toml()).unwrap();
        self.game(&format!("skirmish --map {} --army 20 --ai easy", map.display()))
    }
}

impl Window {
    /// Does something, and returns what follows these words in the next line of the log that has them.
    fn next_logged(&self, script: &str, words: &str) -> String {
        let (before, deadline) = (self.game.stderr().len(), Instant::now() + PATIENCE);
        self.screen.xdotool(script);
        loop {
            let log = self.game.stderr();
            if let Some((rest, _)) = log[before..].split_once(words).and_then(|(_, rest)| rest.split_once('\n')) {
                return rest.to_owned();
            }
            assert!(Instant::now() < deadline, "{words:?} never came after {script:?}:\n{log}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Where on the map a right-click at this pixel sends the selection.
    fn ground_at(&self, pixel: &str) -> [i32; 2] {
        let order = self.next_logged(&format!("mousemove {pixel} click 3"), "task=Move");
        let mut numbers = order.split(|letter: char| !letter.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        [(); 2].map(|()| numbers.next().unwrap())
    }
}

/// A battle on a server, with a bot on the other side.
fn against_a_bot(screen: Screen) -> (Server, Bot, Window) {
    let server = Server::start(&[]);
    let terms = "--match m --create sabana-de-zipaquira --mode battle --army-size 20 --side spanish";
    let mut bot = Bot::start(server.address, terms);
    bot.next("joined");
    let mut game = screen.game(&format!("join {} --match m --side comuneros", server.address));
    (server, bot, Window::on(game.env("LC_ALL", "C.UTF-8"), screen))
}

fn signal(process: &Process, name: &str) {
    assert!(run(Command::new("sh").arg("-c").arg(format!("kill -s {name} {}", process.id()))).succeeded);
}

#[test]
fn on_azerty_keys_keep_their_places_and_have_their_own_names_before_any_is_pressed() {
    let screen = Screen::with_layout("fr");
    let window = Window::on(&mut screen.quiet_battle(), screen);
    assert_eq!(window.logged("keyboard top_row="), "\"AZERTY\"");
    // A number is a key's code: 10 is the first of the digit row, which types & here, and 38 is QWERTY's A.
    let army = window.next_logged("key F2", "selected units=");
    assert_eq!(window.next_logged("key ctrl+10 key F1", "selected units="), "1");
    assert_eq!(window.next_logged("key 10", "selected units="), army);
    assert_eq!(window.next_logged("key 38", "aiming aim="), "Attack");
}

#[test]
fn dead_keys_write_accents_in_the_chat_and_give_no_command() {
    let (_server, mut bot, window) = against_a_bot(Screen::with_layout("latam"));
    window.next_logged("key F2", "selected units=");
    window.next_logged("key Return", "typing=true");
    // By their codes on this layout: 34 is the dead acute, and with Shift the dead diaeresis.
    window.screen.xdotool("key --delay 40 21 shift+24 30 34 26 59 65 33 31 57 42 shift+34 30 31 57 32 shift+20 Return");
    assert_eq!(bot.next("chat")["text"], "¿Qué, pingüino?");
    let log = window.game.stderr();
    assert!(!log.contains("ordered") && !log.contains("aiming"), "{log}");
}

#[test]
fn every_edge_pans_and_a_unit_is_picked_at_any_scale() {
    for (scale, width, height) in [("1.25", 1600, 900), ("2", 2560, 1440)] {
        let screen = Screen::of_size(width, height);
        let window = Window::on(screen.quiet_battle().env("WINIT_X11_SCALE_FACTOR", scale), screen);
        let (x, y) = (width / 2, height / 2);
        let middle = format!("{x} {y}");
        // Twice, to bring the leader to the middle of the screen.
        window.next_logged(&format!("mousemove {middle} key F1 key F1 key F2"), "selected units=2");
        assert_eq!(window.next_logged(&format!("mousemove {x} {} click 1", y - height / 60), "selected units="), "1");

        for (edge, axis, way) in [([width - 1, y], 0, 1), ([x, height - 1], 1, 1), ([0, y], 0, -1), ([x, 0], 1, -1)] {
            let before = window.ground_at(&middle)[axis];
            let has_panned = |_| {
                // The key's line in the log shows that a frame has seen the pointer there.
                window.next_logged(&format!("mousemove {} {} key a", edge[0], edge[1]), "aiming");
                window.screen.xdotool("key Escape");
                (window.ground_at(&middle)[axis] - before) * way > independencia_world::TILE
            };
            assert!((0..60).any(has_panned), "{edge:?} at {scale}");
        }
    }
}

#[test]
fn a_pointer_that_another_program_holds_does_no_harm() {
    let screen = Screen::new();
    let holder = Window::on(&mut screen.quiet_battle(), screen);
    holder.logged("the pointer is confined");
    signal(&holder.game, "STOP");
    let mut game = holder.screen.quiet_battle();
    let Window { game: _holder, id: holders_id, screen } = holder;
    screen.xdotool(&format!("set_window --name Other {holders_id}"));
    let window = Window::on(&mut game, screen);
    window.logged("the pointer is left free");
    assert_eq!(window.next_logged("key F1", "selected units="), "1");
}

#[test]
fn losing_the_focus_in_a_pan_and_a_drag_stops_the_camera_and_gives_no_order() {
    let screen = Screen::new();
    let window = Window::on(&mut screen.quiet_battle(), screen);
    let root = window.screen.xdotool("search --maxdepth 0 --name .*").trim().to_owned();
    window.next_logged("key F2", "selected units=");
    window.screen.xdotool("keydown Right mousemove 500 300 mousedown 3 mousemove 700 400");
    window.screen.xdotool(&format!("windowfocus {root} sleep 0.2 keyup Right mouseup 3 windowfocus {}", window.id));
    window.next_logged("key F1", "selected units=");
    assert!(!window.game.stderr().contains("ordered"), "{}", window.game.stderr());

    let before = window.ground_at("640 360");
    window.screen.xdotool("sleep 1");
    assert_eq!(window.ground_at("640 360"), before);
}

#[test]
fn a_game_that_cannot_draw_stays_connected_and_is_current_when_it_can() {
    let (_server, mut bot, window) = against_a_bot(Screen::new());
    window.screen.xdotool(&format!("windowunmap --sync {}", window.id));
    signal(&window.screen.server, "STOP");
    let tick_of = |line: &serde_json::Value| line["tick"].as_u64().filter(|_| line["type"] == "view").unwrap_or(0);
    let first = tick_of(&bot.next("view"));
    let later = first + BLOCKED.as_secs() * u64::from(TICKS_PER_SECOND);
    bot.until(|line| tick_of(line) > later);
    signal(&window.screen.server, "CONT");
    window.screen.xdotool(&format!("windowmap --sync {0} windowfocus --sync {0}", window.id));

    assert_eq!(window.next_logged("key F1", "selected units="), "1");
    let shown = window.next_logged("mousemove 640 200 click 3", "ordered");
    let tick: u64 = shown.rsplit_once("tick=").unwrap().1.parse().unwrap();
    assert!(tick + u64::from(TICKS_PER_SECOND) > later, "{tick} is long before {later}");
    assert!(!window.game.stderr().contains("reconnecting"), "{}", window.game.stderr());
}

#[test]
fn saved_video_settings_that_cannot_be_had_lock_nobody_out() {
    for video in ["window_size = [0, 4000000000]", "full_screen = true\nfull_screen_size = [7, 7]"] {
        let screen = Screen::new();
        let settings = format!("version = 1\n[video]\nadapter = \"Abacus\"\nvsync = false\n{video}");
        std::fs::write(screen.data.path().join("settings.toml"), settings).unwrap();
        let window = Window::on(&mut screen.quiet_battle(), screen);
        window.logged("“Abacus” cannot be used");
        assert_eq!(window.next_logged("key F1", "selected units="), "1");
    }
}
