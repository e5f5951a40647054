//! The editor in the whole game with no window, driven as a map maker would drive it.

use std::path::Path;
use std::time::{Duration, Instant};

use independencia_engine::glam::{Vec2, vec2};
use independencia_engine::{Button, Game, Gesture, Key, Modifiers};
use independencia_server::catalogue::load_map;
use independencia_world::{Ground, Map, Tile};

use crate::app::App;
use crate::cli::Launch;
use crate::proof::Sitting;
use crate::text::Language;

/// The camera opens on the middle of the map, which is here in the scene and on the chart.
const MIDDLE: Vec2 = vec2(640.0, 360.0);
const CHART_MIDDLE: Vec2 = vec2(1100.8, 284.0);
const CONTROL: Modifiers = Modifiers { control: true, shift: false, alt: false };

fn editor(data: &Path, file: Option<&Path>) -> Sitting<App> {
    let mut app = App::new(data.into(), Some(Language::En), &Default::default(), Instant::now());
    app.launch(Launch::Editor { file: file.map(Path::to_owned) }).unwrap();
    Sitting::new(app, false)
}

/// On a flat map of 64 tiles a side, in the folder of the player's maps.
fn on_plain(data: &Path) -> (Sitting<App>, std::path::PathBuf) {
    let file = data.join("maps/llano.map.toml");
    independencia_protocol::stored::publish(&file, Map::flat("Llano", 64, 64).to_toml().as_bytes()).unwrap();
    let mut game = editor(data, Some(&file));
    game.until(|game| game.says("It can be played."));
    (game, file)
}

fn with(game: &mut Sitting<App>, modifiers: Modifiers, act: impl FnOnce(&mut Sitting<App>)) {
    game.window.send(Gesture::Modifiers(modifiers));
    act(game);
    game.window.send(Gesture::Modifiers(Modifiers::default()));
}

fn control(game: &mut Sitting<App>, key: Key) {
    with(game, CONTROL, |game| game.press([key]));
}

fn drag(game: &mut Sitting<App>, from: Vec2, to: Vec2) {
    for gesture in
        [Gesture::Move(from), Gesture::ButtonDown(Button::Left), Gesture::Move(to), Gesture::ButtonUp(Button::Left)]
    {
        game.window.send(gesture);
        game.window.frame(Duration::from_millis(100));
    }
    game.settle();
}

/// The point of the chart that shows a place on a map of 64 tiles.
fn charted(x: f32, y: f32) -> Vec2 {
    CHART_MIDDLE + (vec2(x, y) - 32.0) * 10.0
}

fn save(game: &mut Sitting<App>, file: &Path) -> Map {
    control(game, Key::KeyS);
    game.until(|game| game.words().contains(&"Saved"));
    load_map(file).unwrap()
}

#[test]
fn every_tool_and_page_can_be_read() {
    let data = tempfile::tempdir().unwrap();
    let mut game = editor(data.path(), None);
    game.until(|game| !game.words().contains(&"?"));
    game.proofread("editor new");
    game.click("Create");
    game.until(|game| game.says("It can be played."));
    use Key::*;
    let tools = [Digit1, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, KeyT, KeyY, KeyU, KeyO, KeyV, KeyB];
    for (tool, overlay) in
        tools.into_iter().zip([KeyN, KeyG, KeyG, KeyJ, KeyK, KeyL, KeyL, KeyH, KeyH].into_iter().chain([KeyN; 9]))
    {
        game.press([overlay, tool]);
        let at = MIDDLE + vec2(if tool == KeyU { 120.0 } else { 0.0 }, 0.0);
        if [KeyT, KeyU, KeyV, KeyB].contains(&tool) {
            drag(&mut game, at, at + vec2(90.0, 60.0) * f32::from(tool == KeyB));
        }
        game.window.send(Gesture::Move(MIDDLE + vec2(-150.0, 150.0)));
        game.proofread(&format!("editor {tool:?}"));
    }
    for page in [F1, F2, F3] {
        game.press([page]);
        game.proofread(&format!("editor {page:?}"));
        game.press([Escape]);
    }
    with(&mut game, Modifiers { shift: true, ..Default::default() }, |game| game.press([F5]));
    game.proofread("editor trial");
    game.press([Escape]);
    control(&mut game, KeyQ);
    game.proofread("editor unsaved");
    game.click("Discard");
    assert!(game.says("Path lab") && std::fs::read_dir(data.path().join("editor")).unwrap().next().is_none());
}

#[test]
fn both_views_edit_the_same_map_and_a_stroke_that_loses_the_window_comes_to_nothing() {
    let data = tempfile::tempdir().unwrap();
    let (mut game, file) = on_plain(data.path());
    drag(&mut game, MIDDLE, MIDDLE);
    game.press([Key::Digit7]);
    drag(&mut game, charted(20.5, 20.5), charted(40.5, 20.5));
    game.press([Key::Digit9, Key::KeyR, Key::BracketRight]);
    drag(&mut game, charted(24.0, 40.5), charted(24.0, 40.5));
    game.press([Key::Digit8]);
    for gesture in [
        Gesture::ButtonDown(Button::Left),
        Gesture::Focus(false),
        Gesture::ButtonUp(Button::Left),
        Gesture::Focus(true),
    ] {
        game.window.send(gesture);
        game.settle();
    }
    let map = save(&mut game, &file);
    assert!(map.corner_height_cm(Tile::new(32, 32)) > 50 && map.tiles().all(|tile| !map.ground(tile).is_wet()));
    assert_eq!([18, 19, 21, 22].map(|y| map.ground(Tile::new(30, y)) == Ground::Road), [false, true, true, false]);
    let house = &map.props[0];
    assert_eq!(
        (house.at.to_tiles(), house.facing.0, house.scale_percent, house.blocks),
        ([24.0, 40.5], 128, 110, [2, 3])
    );

    (0..3).for_each(|_| control(&mut game, Key::KeyZ));
    assert!(game.says("Unsaved changes") && save(&mut game, &file) == Map::flat("Llano", 64, 64));
}

#[test]
fn a_fault_is_named_and_keeps_the_map_from_play_and_from_a_hosted_game_until_it_is_mended() {
    let data = tempfile::tempdir().unwrap();
    let (mut game, file) = on_plain(data.path());
    game.press([Key::Digit8, Key::KeyL]);
    with(&mut game, CONTROL, |game| drag(game, charted(32.0, 32.0), charted(32.0, -9.0)));
    with(&mut game, CONTROL, |game| drag(game, charted(32.0, 32.0), charted(32.0, 70.0)));
    let fault = "The Crown's start: the comuneros have no way to walk there.";
    game.until(|game| game.says(fault));
    game.proofread("editor fault");
    save(&mut game, &file);
    assert!(crate::own_maps::offerable(data.path()).unwrap().left_out[0].contains("starts.spanish.at"));
    game.press([Key::Digit7]);
    drag(&mut game, charted(25.0, 32.0), charted(39.0, 32.0));
    game.until(|game| game.says("It can be played."));
    save(&mut game, &file);
    assert_eq!(crate::own_maps::offerable(data.path()).unwrap().maps, [file]);

    control(&mut game, Key::KeyQ);
    game.press([Key::Escape]);
    game.click("Skirmish");
    let heading = game.place_of("Map").unwrap();
    game.window.click(Button::Left, vec2(heading.x, heading.y + 36.0));
    game.settle();
    assert!(game.words().contains(&"llano") && game.says("A map of your own."));
    game.proofread("skirmish own");
}

#[test]
fn an_unsaved_map_is_played_as_its_mission_and_leaving_comes_back_to_it() {
    let data = tempfile::tempdir().unwrap();
    let (mut game, file) = on_plain(data.path());
    game.press([Key::KeyU]);
    drag(&mut game, charted(20.0, 32.0), charted(20.0, 32.0));
    game.press([Key::F5]);
    game.until(|game| game.says("Defeat every enemy"));
    game.proofread("editor playing");
    game.press([Key::Escape]);
    game.click("Leave the match");
    assert!(game.says("Unsaved changes") && load_map(&file).unwrap().mission.is_none());
    control(&mut game, Key::KeyZ);
    assert!(game.words().contains(&"Saved"));
}

#[test]
fn nothing_is_lost_to_a_changed_file_a_failed_save_or_a_closed_window() {
    let data = tempfile::tempdir().unwrap();
    let (mut game, file) = on_plain(data.path());
    assert!(game.subject().may_close());
    drag(&mut game, MIDDLE, MIDDLE);
    std::fs::write(&file, "# Someone else's.").unwrap();
    control(&mut game, Key::KeyS);
    game.until(|game| game.says("The file has changed"));
    std::fs::remove_file(&file).and_then(|()| std::fs::create_dir(&file)).unwrap();
    game.click("Replace");
    game.until(|game| game.says("Your map is still open") && game.says("llano.map.toml"));
    game.proofread("editor failure");
    std::fs::remove_dir(&file).unwrap();
    assert!(!game.subject().may_close());
    game.settle();
    assert!(game.says("Llano has changes") && game.subject().may_close());
    drop(game);

    let mut game = editor(data.path(), None);
    game.proofread("editor recovery");
    game.click("Recover");
    game.until(|game| game.says("Unsaved changes"));
    assert!(save(&mut game, &file).corner_height_cm(Tile::new(32, 32)) > 50);
    drop(game);
    assert!(editor(data.path(), None).says("New map"));
}

#[test]
fn the_water_floods_only_what_lies_below_it_when_its_field_is_let_go() {
    let data = tempfile::tempdir().unwrap();
    let (mut game, file) = on_plain(data.path());
    let water = |game: &mut Sitting<App>| {
        game.subject().scene().unwrap().terrain.as_ref().unwrap().water.as_ref().unwrap().level
    };
    let flat = Map::flat("Llano", 64, 64);
    game.press([Key::Digit8]);
    for (back, ground) in [(290.0, Ground::Grass), (0.0, Ground::Water)] {
        let level = game.words().into_iter().find(|words| words.contains('.') && words.len() < 9).unwrap().to_owned();
        let at = game.place_of(&level).map(|at| vec2(at.x, at.y)).unwrap();
        let mut send = |gesture| {
            game.window.send(gesture);
            game.settle();
            water(&mut game)
        };
        let levels = [
            Gesture::Move(at),
            Gesture::ButtonDown(Button::Left),
            Gesture::Move(at + vec2(300.0, 0.0)),
            Gesture::Move(at + vec2(300.0 - back, 0.0)),
            Gesture::ButtonUp(Button::Left),
            Gesture::Leave,
        ]
        .map(&mut send);
        assert!(levels[0] < 0.0 && levels[2] > 0.0 && levels[3] == levels[5], "{levels:?}");
        let map = save(&mut game, &file);
        assert!(map.water_level_cm > flat.water_level_cm && map.tiles().all(|tile| map.ground(tile) == ground));
    }
}

#[test]
fn a_map_is_saved_from_its_pages_and_from_a_field_that_is_being_typed_in() {
    let data = tempfile::tempdir().unwrap();
    let (mut game, file) = on_plain(data.path());
    game.press([Key::F2]);
    game.click("Llano");
    for (typed, name) in [(" Alto", "Llano Alto"), ("s", "Llano Altos")] {
        game.press([Key::End]);
        game.window.send(Gesture::Type(typed.into()));
        game.settle();
        assert_eq!(save(&mut game, &file).name, name);
    }
    game.click("Back");
    game.press([Key::KeyU]);
    drag(&mut game, charted(20.0, 32.0), charted(20.0, 32.0));
    game.press([Key::F3]);
    assert!(save(&mut game, &file).mission.is_some() && game.says("on_death"));
}

#[test]
fn without_a_data_folder_a_map_is_still_opened_played_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("llano.map.toml");
    std::fs::write(&file, Map::flat("Llano", 64, 64).to_toml()).unwrap();
    // Nobody can make a folder inside a file.
    let mut game = Sitting::of_tool(super::Editor::open(Some(&file), &file.join("data")).unwrap());
    let mut was_told = false;
    game.until(|game| {
        was_told |= game.says("would not outlast a crash");
        was_told && game.says("It can be played.")
    });
    game.window.click(Button::Left, MIDDLE);
    game.settle();
    game.press([Key::F5]);
    game.until(|game| matches!(game.subject().asks[..], [crate::tools::Ask::Play(..)]));
    game.window.send(Gesture::Modifiers(CONTROL));
    game.press([Key::KeyS]);
    game.until(|_| load_map(&file).unwrap().corner_height_cm(Tile::new(32, 32)) > 0);
}

#[test]
fn a_heightmap_is_cropped_and_made_into_a_map() {
    let data = tempfile::tempdir().unwrap();
    let (grid, file) = (data.path().join("loma.txt"), data.path().join("maps/loma.map.toml"));
    let row = |y: i32| (0..200).map(|x| format!("{} ", (x - 100) * (x - 100) / 40 + y % 30)).collect::<String>() + "\n";
    std::fs::write(&grid, (0..120).map(row).collect::<String>()).unwrap();
    let mut game = editor(data.path(), Some(&grid));
    game.until(|game| game.says("199 × 119 tiles"));
    drag(&mut game, vec2(395.0, 200.0), vec2(0.0, 700.0));
    game.until(|game| game.says("99 × "));
    game.until(|game| !game.says("199 × "));
    game.proofread("editor import");
    game.click("Create");
    game.until(|game| game.says("Not in a file yet"));
    control(&mut game, Key::KeyS);
    game.click("Save");
    game.until(|game| game.words().contains(&"Saved"));
    let map = load_map(&file).unwrap();
    assert!(map.width() == 99 && map.corner_height_cm(Tile::new(0, 9)) > map.corner_height_cm(Tile::new(99, 9)));
}

#[test]
fn a_dropped_file_is_opened_or_refused_by_name_and_the_open_map_stays() {
    let data = tempfile::tempdir().unwrap();
    let [good, bad] = ["BUENO.MAP.TOML", "malo.map.toml"].map(|name| data.path().join(name));
    std::fs::write(&good, format!("\u{feff}{}", Map::flat("Llano", 8, 8).to_toml().replace('\n', "\r\n"))).unwrap();
    std::fs::write(&bad, "version = 2").unwrap();
    let mut bench = Sitting::of_tool(super::Editor::open(None, data.path()).unwrap());
    for (file, answer) in [(good, "Llano"), (bad, "malo.map.toml: it has format version 2")] {
        bench.subject().dropped.push(file);
        bench.until(|bench| bench.says(answer));
    }
    assert!(bench.says("Your map is still open") && bench.words().contains(&"Llano"));
}
