//! A map is made in the editor, and played where nobody else has it.

use independencia_tests::{Bot, Process, Server, units_of};
use independencia_world::{Distance, Ground, Map, Pos, Tile};

use super::{Screen, Window};

impl Window {
    fn editing(arguments: &str, screen: Screen) -> Self {
        let mut window = Self { game: Process::start(&mut screen.game(arguments)), id: String::new(), screen };
        window.logged("graphics chosen");
        window.id = window.screen.xdotool("search --sync --onlyvisible --name Independencia").trim().to_owned();
        window.screen.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    /// Does something, and gives the rest of the line that it puts in the log.
    fn act(&self, script: &str, effect: &str) -> String {
        let before = self.game.stderr().len();
        self.screen.xdotool(script);
        self.logged_after(before, effect)
    }

    /// As `kill -9` would.
    fn crash(self) -> Screen {
        self.screen
    }
}

#[test]
fn a_map_is_made_undone_recovered_saved_reopened_and_played_by_someone_who_lacks_it() {
    let window = Window::editing("editor", Screen::new());
    let file = window.screen.data.path().join("maps/tierra-nueva.map.toml");
    window.press_button("432 212", "land=Flat");
    window.press_button("335 251", "side=64");
    window.press_button("1140 592", "map opened");

    // The chart has the middle of the map at (1101, 284), and ten points to a tile.
    window.act("mousemove 640 200 click 1", "edited tool=Raise");
    window.act("key 7 mousemove 1000 409 mousedown 1 mousemove 1200 409 mouseup 1", "edited tool=Road");
    window.act("key 8 mousemove 1101 100 mousedown 1 mousemove 1101 500 mouseup 1", "edited tool=Water");
    assert_eq!(window.act("key ctrl+z", "history version="), "2");
    window.logged_after(window.game.stderr().find("history version=").unwrap(), "unsaved work kept is_latest=true");
    assert!(!file.exists());

    let window = Window::editing("editor", window.crash());
    window.press_button("895 410", "map opened");
    window.screen.xdotool("key ctrl+s");
    window.press_button("925 610", "map saved");
    let saved = std::fs::read_to_string(&file).unwrap();
    let map = Map::from_toml(&saved).unwrap();
    assert!(map.ground(Tile::new(32, 44)) == Ground::Road && map.tiles().all(|tile| !map.ground(tile).is_wet()));
    assert!(map.tiles().any(|tile| map.corner_height_cm(tile) > 0));

    let window = Window::editing(&format!("editor {}", file.display()), window.crash());
    window.logged("map opened name=\"Tierra Nueva\"");
    window.act("key y mousemove 940 409 click 1", "edited tool=Start");
    window.act("key ctrl+s", "map saved");
    let moved = Map::from_toml(&std::fs::read_to_string(&file).unwrap()).unwrap().starts;
    assert!(moved.comuneros.at.tile().y == 44 && moved.spanish == map.starts.spanish);
    let _maker = window.crash();

    let server = Server::start(&["--content", file.parent().unwrap().to_str().unwrap()]);
    let mut crown = Bot::start(server.address, "--match m --create tierra-nueva --side spanish");
    crown.next("joined");
    let player = Window::playing(&format!("join {} --match m --side comuneros", server.address));
    assert!(!player.screen.data.path().join("maps").exists());
    assert!(!units_of(&crown.next("view"), "spanish").is_empty());
    // The camera opens on the army, so a click near the middle of the screen tells where this client has the start.
    player.act("key F1", "selected units=1");
    let order = player.act("mousemove 740 360 click 3", "ordered units=1 task=Move");
    let numbers = order.split(|letter: char| !letter.is_ascii_digit()).filter_map(|number| number.parse().ok());
    let [x, y, ..] = numbers.collect::<Vec<i32>>()[..] else { panic!("{order}") };
    assert!(Pos::new(x, y).is_within(Distance::tiles(7), moved.comuneros.at), "{order}");
    player.logged("first movement");
}
