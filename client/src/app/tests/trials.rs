//! A match that the editor starts.

use independencia_engine::glam::vec2;
use independencia_engine::{Button, Gesture};
use independencia_world::{Map, Order, Outcome, Side};

use super::online::wait_for;
use super::*;

fn with_unsaved_map(data: &tempfile::TempDir) -> Sitting<App> {
    let (file, mut app) = (data.path().join("llano.map.toml"), app(data));
    std::fs::write(&file, Map::flat("Llano", 64, 64).to_toml()).unwrap();
    app.launch(Launch::Editor { file: Some(file) }).unwrap();
    let mut game = Sitting::new(app, false);
    wait_for(&mut game, "It can be played.");
    game.press([Key::KeyT]);
    game.window.click(Button::Left, vec2(640.0, 360.0));
    game.window.send(Gesture::Leave);
    wait_for(&mut game, "Unsaved changes");
    game
}

#[test]
fn a_trial_has_its_replay_but_earns_nothing_and_leaves_nothing_behind() {
    let data = tempfile::tempdir().unwrap();
    let mut game = with_unsaved_map(&data);
    let files = || std::fs::read_dir(data.path()).unwrap().count();
    let files_before = files();
    game.press([Key::F5]);
    wait_for_the_field(&mut game);
    let scratch = game.subject().solo_folder().to_owned();
    game.subject().session.as_ref().unwrap().link.request(Request::Save { name: "Prueba".into() });
    game.until(|game| super::watching::tick(game) > 45);
    game.subject().session.as_ref().unwrap().link.order(Order::Surrender);
    wait_for(&mut game, "Watch the replay");

    let mut won = View::clone(game.subject().stage.playing().unwrap().1.view().unwrap());
    won.outcome = won.outcome.map(|outcome| Outcome { winner: Some(Side::Comuneros), ..outcome });
    won.towns[0].owner = Some(Side::Comuneros);
    game.subject().note_victory(&won);
    assert_eq!(game.subject().record.value, Record::default());

    game.click("Watch the replay");
    wait_for_the_field(&mut game);
    assert!(game.subject().stage.replay().is_some() && !game.says("Unsaved changes"));
    game.subject().leave_match(Exit::Leave);
    wait_for(&mut game, "Unsaved changes");
    assert!(files() == files_before && !scratch.exists());
}

#[test]
fn closing_the_window_over_a_trial_or_the_settings_asks_about_unsaved_work() {
    let data = tempfile::tempdir().unwrap();
    let mut game = with_unsaved_map(&data);
    for key in [Key::F10, Key::F5] {
        game.press([key]);
        game.until(|game| game.subject().preferences.page.is_some() || game.subject().stage.playing().is_some());
        assert!(!game.subject().may_close());
        wait_for(&mut game, "Llano has changes");
        game.click("Cancel");
    }
}
