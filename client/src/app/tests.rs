//! The whole game with no window, driven as a player would drive it.

mod online;
mod replays;
mod trials;
mod watching;

use std::time::Duration;

use independencia_engine::{Key, Quality};

use super::*;
use crate::proof::{Sitting, Subject};
use crate::screens::settings::Tab;
use crate::settings::{Palette, Percent};

impl Subject for App {
    fn set_language(&mut self, language: Language) {
        self.speak(language);
    }
}

fn app(data: &tempfile::TempDir) -> App {
    App::new(data.path().into(), Some(Language::En), &GraphicsOptions::default(), Instant::now())
}

/// Past the splash.
fn at_title(data: &tempfile::TempDir, paints: bool) -> Sitting<App> {
    let mut game = Sitting::new(app(data), paints);
    game.press([Key::Space]);
    game
}

fn saved(data: &tempfile::TempDir) -> Settings {
    Kept::<Settings>::open(data.path()).0.value
}

fn wait(game: &mut Sitting<App>, seconds: u64) {
    game.window.frame(Duration::from_secs(seconds));
    game.settle();
}

fn wait_for_the_field(game: &mut Sitting<App>) {
    game.until(|game| game.subject().stage.playing().is_some_and(|(_, field)| field.view().is_some()));
}

#[test]
fn every_page_of_the_title_can_be_read_and_escape_leads_back() {
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, true);
    game.until(|game| game.subject().stage.scene().is_some());
    game.proofread("title");
    let settings_tabs = Tab::ALL.map(|(_, key)| key);
    let pages: [(&str, &[&str]); 10] = [
        ("title-tools", &[]),
        ("title-replays", &[]),
        ("title-campaign", &[]),
        ("title-skirmish", &[]),
        ("title-multiplayer", &[]),
        ("title-records", &[]),
        ("title-credits", &[]),
        ("title-instructions", &["guide-armies", "help-controls"]),
        ("title-history", &[]),
        ("title-settings", &settings_tabs[1..]),
    ];
    for (entry, tabs) in pages {
        for key in [entry].iter().chain(tabs) {
            game.click(&Text::new(Language::En).get(key));
            game.proofread(key);
        }
        game.press([Key::Escape]);
        assert!(game.says("Independencia") && game.says("Quit"), "{entry}");
    }
    game.click("Load a save");
    game.until(|game| game.says("You have no saves"));
    game.proofread("saves empty");
}

#[test]
fn the_splash_ends_by_itself() {
    let data = tempfile::tempdir().unwrap();
    let mut game = Sitting::new(app(&data), false);
    assert!(!game.says("Quit"));
    (0..4).for_each(|_| game.settle());
    assert!(game.says("Quit"));
}

#[test]
fn a_skirmish_is_played_paused_and_saved_with_the_settings_opened_over_it() {
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, true);
    game.click("Skirmish");
    game.click("To battle");
    wait_for_the_field(&mut game);
    let field = game.subject().stage.playing().unwrap().1;
    assert!(Skirmish::default().scenario().as_ref() == Some(&field.land.scenario), "or the field is built twice");
    game.press([Key::F2]);
    game.proofread("conquest army");
    game.press([Key::F5]);
    game.proofread("conquest town");
    game.press([Key::Escape]);
    game.click("Surrender");
    game.proofread("pause");
    game.click("Save");

    game.click("Settings");
    assert!(!game.says("Paused"));
    game.click("Interface");
    game.click("Red–green");
    game.click("Show frames a second");
    game.press([Key::Escape]);
    assert!(game.says("Paused") && game.says(" fps") && Palette::in_use() == Palette::RedGreen);
    game.press([Key::Escape]);
    game.proofread("conquest in other colours");

    game.press([Key::Escape]);
    game.click("Surrender");
    game.click("Yes, lay down our arms");
    game.until(|game| game.says("Defeat"));
    game.proofread("result");
    game.subject().leave_match(Exit::Load);
    game.until(|game| game.says("Delete"));
    game.proofread("saves");
}

#[test]
fn a_mission_and_a_battle_can_be_read() {
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, false);
    let battle = Skirmish { mode: Mode::Battle, side: independencia_world::Side::Spanish, ..Skirmish::default() };
    let mission = Solo::Mission("la-marcha".into(), independencia_world::Level::Normal);
    for (name, solo) in [("battle", Solo::Skirmish(battle)), ("mission", mission)] {
        game.subject().start_solo(solo);
        wait_for_the_field(&mut game);
        game.press([Key::F1]);
        game.proofread(name);
    }
    game.press([Key::Escape]);
    game.click("Briefing");
    game.proofread("pause briefing");

    // As for a spectator, whose match has begun and whose first view is still to come.
    game.until(|game| game.subject().session.as_ref().unwrap().pace().is_paused);
    game.subject().stage.playing().unwrap().1.reset(None);
    game.subject().session.as_mut().unwrap().ticks_left = Some(2400);
    game.proofread("waiting");
    assert!(game.says("2:00"));
}

#[test]
fn the_keyboard_alone_changes_a_setting_and_it_is_saved() {
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, false);
    game.press([Key::ArrowDown; 4].into_iter().chain([Key::Tab, Key::Tab, Key::Enter]));
    game.press([Key::ArrowDown, Key::ArrowRight, Key::Enter]);
    assert!(game.says("Master"), "{:?}", game.words());
    game.press([Key::ArrowDown, Key::ArrowDown, Key::ArrowLeft, Key::ArrowLeft]);
    wait(&mut game, 1);
    let settings = saved(&data);
    assert_eq!((settings.volume.master, settings.volume.music), (Percent(100), Percent(60)));
    assert_eq!(settings.language, None, "the command line's language is only for this run");
}

#[test]
fn a_new_screen_is_undone_unless_it_is_confirmed_and_is_saved_only_then() {
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, false);
    let is_full = |game: &mut Sitting<App>| (game.subject().video().full_screen, saved(&data).video.full_screen);
    game.click("Settings");
    game.click("Medium");
    game.click("Full screen");
    assert_eq!((is_full(&mut game), game.subject().video().quality), ((false, false), Some(Quality::Medium)));
    game.click("Apply");
    game.proofread("settings confirm");
    assert_eq!(is_full(&mut game), (true, false));
    wait(&mut game, 15);
    assert_eq!(is_full(&mut game), (false, false));

    game.click("Full screen");
    game.click("Apply");
    game.click("Keep it");
    assert_eq!((is_full(&mut game), saved(&data).video.quality), ((true, true), Some(Quality::Medium)));
}

#[test]
fn safe_mode_leaves_out_the_saved_video_and_a_missing_adapter_is_only_reported() {
    let data = tempfile::tempdir().unwrap();
    let text = "version = 1\n[video]\nadapter = \"Abacus\"\nfull_screen = true\nquality = \"low\"";
    std::fs::write(data.path().join("settings.toml"), text).unwrap();
    let safe = GraphicsOptions { safe_mode: true, ..GraphicsOptions::default() };
    assert_eq!(App::new(data.path().into(), None, &safe, Instant::now()).video(), Video::default());
    assert!(Sitting::new(app(&data), true).says("“Abacus” cannot be used"));
}

#[test]
fn a_gamepad_goes_through_the_menus_and_back() {
    use independencia_engine::{Gesture, PadButton, PadSignal};
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, false);
    let mut tap = |buttons: &[PadButton]| {
        for &button in buttons {
            [true, false]
                .into_iter()
                .for_each(|is_down| game.window.send(Gesture::Pad(PadSignal::Button(button, is_down))));
            game.settle();
        }
        game.words().join(" ")
    };
    assert!(tap(&[PadButton::Down, PadButton::Down, PadButton::South]).contains("Five towns and one bridge"));
    assert!(tap(&[PadButton::RightBumper, PadButton::Right]).contains("A quick duel"));
    assert!(tap(&[PadButton::East]).contains("Quit"));
}

#[test]
fn the_instructions_name_the_keys_that_the_player_has_chosen() {
    let data = tempfile::tempdir().unwrap();
    let mut game = at_title(&data, false);
    let keys = &mut game.subject().settings.value.keys;
    let leader = keys.bindings().iter().position(|binding| binding.name == "leader").unwrap();
    keys.bind(leader, 0, crate::play::keymap::Chord::new(Key::F12, Default::default()));
    for words in ["Instructions", "Controls"] {
        game.click(words);
    }
    assert!(game.says("F12 leader"), "{:?}", game.words());
}

#[test]
fn a_broken_settings_file_is_reported_on_the_title() {
    let data = tempfile::tempdir().unwrap();
    std::fs::write(data.path().join("settings.toml"), "version = 1\n[volume]\nmusic = \"loud\"").unwrap();
    let mut game = Sitting::new(app(&data), false);
    assert!(game.says("volume.music") && game.says("settings.broken-1.toml"), "{:?}", game.words());
    game.press([Key::Space]);
    game.proofread("title with a notice");
}
