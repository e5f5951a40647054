//! The lab with no window, driven as a user would drive it.

use std::time::Duration;

use independencia_engine::glam::{Vec2, vec2};
use independencia_engine::{Button, Gesture};
use independencia_server::lab::{Outcome, Race, Stage};
use independencia_world::Tile;

use super::film::Flood;
use super::legend::OPEN;
use super::telling::{figure, nodes_by, steps_of, tell};
use super::timeline::Timeline;
use super::*;
use crate::proof::{Bench, Sitting};
use crate::text::Language;

impl Sitting<Bench<PathLab>> {
    fn at_lab(file: Option<&Path>) -> Self {
        let mut sitting = Self::of_tool(PathLab::open(file).unwrap());
        sitting.race();
        sitting
    }

    fn study(&mut self) -> &mut Study {
        self.subject().tool.study.as_mut().unwrap()
    }

    fn race(&mut self) -> &Race {
        self.until(|it| !it.subject().tool.opening.is_busy() && !it.study().is_searching());
        &self.study().heat.as_ref().unwrap().race
    }

    /// Where a tile is in the left pane.
    fn over(&mut self, x: i32, y: i32) -> Vec2 {
        let pane = self.window.context().read_response(egui::Id::unique(("pane", 0_u8))).unwrap().rect;
        let at = self.study().lens.to_screen(pane) * lens::point_of(Tile::new(x, y).centre());
        vec2(at.x, at.y)
    }

    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        let (from, to) = (self.over(from.0, from.1), self.over(to.0, to.1));
        let (down, up) = (Gesture::ButtonDown(Button::Left), Gesture::ButtonUp(Button::Left));
        for gesture in [Gesture::Move(from), down, Gesture::Move(to), up] {
            self.window.send(gesture);
            self.window.frame(Duration::from_millis(50));
        }
    }
}

/// 80 tiles by 40, with a wall down the middle that leaves a gap in the south.
fn walled(scenario: &str) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let row = |y| format!("{0}{1}{0}\n", ".".repeat(39), if y < 30 { "@@" } else { ".." });
    let (file, rows) = (folder.path().join("walled.map"), String::from_iter((0..40).map(row)));
    std::fs::write(&file, format!("type octile\nheight 40\nwidth 80\nmap\n{rows}")).unwrap();
    std::fs::write(file.with_added_extension("scen"), scenario).unwrap();
    (folder, file)
}

const TWO_LINES: &str = "version 1\n0 walled.map 80 40 36 27 44 27 11\n9 walled.map 80 40 5 5 70 5 90\n";

#[test]
fn a_built_in_map_can_be_read_in_every_state() {
    let mut lab = Sitting::at_lab(None);
    assert_eq!(lab.race().outcome, Outcome::Reached);
    lab.proofread("path lab");
    lab.press([Key::Home]);
    lab.proofread("path lab first step");
    lab.press([Key::ArrowRight; 6]);
    assert!(lab.says("Step 6") && lab.says("Closes the portal") && lab.says("Closes the tile"));
    lab.proofread("path lab stepping");
    lab.click("Other map…");
    lab.proofread("path lab maps");
    lab.click("Barichara");
    lab.race();
    assert!(lab.study().name == "barichara" && lab.subject().asks.is_empty());
    lab.press([Key::Escape]);
    assert!(matches!(lab.subject().asks[..], [Ask::Leave]));
}

#[test]
fn flags_are_planted_and_dragged_and_obstacles_cut_the_goal_off() {
    let (_folder, file) = walled(TWO_LINES);
    let mut lab = Sitting::at_lab(Some(&file));
    for (button, x, y) in [(Button::Left, 60, 20), (Button::Right, 10, 12)] {
        let at = lab.over(x, y);
        lab.window.click(button, at);
        lab.settle();
    }
    lab.drag((60, 20), (66, 8));
    let query = lab.race().query;
    assert_eq!((query.start, query.goal), (Tile::new(10, 12), Tile::new(66, 8)));

    let corner = lab.over(2, 2);
    [Gesture::Move(corner), Gesture::Scroll(3.0)].into_iter().for_each(|gesture| lab.window.send(gesture));
    lab.settle();
    let far = lab.over(60, 2);
    assert!(lab.over(2, 2).distance(corner) < 1.0, "the wheel zooms about the pointer");
    lab.click("Whole map");
    assert!(lab.over(60, 2).x < far.x - 50.0 && !lab.says("Whole map") && lab.study().query() == query);

    lab.click("Draw");
    lab.drag((40, 28), (40, 39));
    assert_eq!(lab.race().outcome, Outcome::CutOff);
    assert!(lab.says("The goal cannot be reached"));
    lab.subject().tool.crowd.pace = 64;
    lab.until(|lab| lab.says("Stopped after"));
    assert!(lab.subject().tool.crowd.places().all(|place| place.x < 39.0));
    lab.proofread("path lab cut off");

    lab.press([Key::Digit4]);
    lab.drag((30, 10), (50, 10));
    assert_eq!(lab.race().outcome, Outcome::CutOff, "the map's own wall stays");
    lab.drag((30, 35), (50, 35));
    assert_eq!(lab.race().outcome, Outcome::Reached);
    lab.click("Erase all");
    assert!(!lab.study().has_obstacles());
    lab.press([Key::KeyR]);
    lab.until(|lab| lab.says("Stopped after"));
    assert!(lab.subject().tool.crowd.places().all(|place| place.distance(egui::pos2(66.5, 8.5)) < 10.0));
}

#[test]
fn a_scenario_is_stepped_through_and_a_search_plays_to_its_end() {
    let (_folder, file) = walled(TWO_LINES);
    let mut lab = Sitting::at_lab(None);
    lab.subject().dropped.push(file.with_added_extension("scen"));
    lab.settle();
    lab.race();
    assert!(lab.says("line 2 of 2"));
    lab.press([Key::PageUp]);
    assert_eq!(lab.race().query.start, Tile::new(36, 27));
    lab.proofread("path lab scenario");
    let (text, race) = (Text::new(Language::En), lab.race());
    let mut told = (0..=steps_of(&race.router)).map(|step| tell(&text, Contender::Router, race, step));
    for words in ["beforehand", "straight line", "the portal", "corners", "taut", "tile by tile", "taut", "any angle"] {
        assert!(told.any(|it| it.contains(words)), "{words}");
    }
    lab.press([Key::Space]);
    let timeline = &lab.study().timeline;
    assert!(timeline.is_playing() && timeline.step() < timeline.last());
    lab.window.frame(Duration::from_secs(60));
    let timeline = &lab.study().timeline;
    assert!(!timeline.is_playing() && timeline.step() == timeline.last());
}

#[test]
fn bad_files_are_refused_by_name() {
    let (folder, file) = walled("version 1\n0 walled.map 80 40 1 1 99 1 0\n");
    let mut lab = Sitting::at_lab(Some(&file));
    assert!(lab.says("walled.map.scen: line 2") && lab.says("Plain A*"));
    lab.subject().dropped.push(folder.path().join("gone.map"));
    lab.until(|lab| lab.says("gone.map"));
    assert!(lab.study().name == "walled.map" && lab.subject().asks.is_empty());
    std::fs::write(&file, "type octile\nheight 2\nwidth 2\nmap\n..\n").unwrap();
    std::fs::write(folder.path().join("empty.map"), "\u{feff}\r\n").unwrap();
    for (name, cause) in [
        ("walled.map", "ends before row 2"),
        ("empty.map", "it holds nothing"),
        ("lone.scen", "no map"),
        ("gone.map", "no such map"),
    ] {
        let error = format!("{:#}", PathLab::open(Some(&folder.path().join(name))).err().unwrap());
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
}

#[test]
fn no_frame_reads_a_map_and_opening_can_be_cancelled() {
    let (folder, file) = walled(TWO_LINES);
    let mut lab = Sitting::at_lab(Some(&file));
    let held = lab.subject().tool.opening.hold(Err(anyhow::anyhow!("gone")));
    lab.subject().dropped.push(folder.path().join("gone.map"));
    lab.settle();
    assert!(lab.says("Preparing the map") && !lab.says("gone"));
    lab.click("Cancel");
    drop(held);
    lab.until(|lab| lab.subject().tool.opening.is_idle());
    assert!(!lab.says("gone") && lab.study().name == "walled.map" && lab.subject().asks.is_empty());
}

#[test]
fn a_map_of_one_tile_opens_whether_or_not_it_is_blocked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("dot.map");
    for (tile, outcome) in [('.', Outcome::Reached), ('@', Outcome::StartBlocked)] {
        std::fs::write(&file, format!("type octile\nheight 1\nwidth 1\nmap\n{tile}\n")).unwrap();
        let mut lab = Sitting::at_lab(Some(&file));
        assert!(lab.race().outcome == outcome && lab.says("no room"));
        lab.press([Key::Home, Key::ArrowRight, Key::Space]);
    }
}

#[test]
fn the_picture_of_a_search_matches_its_counts_whichever_way_it_is_scrubbed() {
    let (_folder, file) = walled(TWO_LINES);
    let mut lab = Sitting::at_lab(Some(&file));
    let run = &lab.race().plain;
    let (Stage::Tiles(search), mut flood) = (&run.stages[0], Flood::of(run).unwrap()) else { panic!() };
    for step in [300, 0, 1, 900, 899, steps_of(run) - 1] {
        flood.move_to(search, step);
        let colours = Vec::from_iter(search.opened.iter().map(|found| flood.film.get(found.tile)));
        let [seen, open] = [|it: &egui::Color32| it.a() > 0, |it: &egui::Color32| *it == OPEN]
            .map(|is_counted| colours.iter().filter(|it| is_counted(it)).count());
        assert_eq!(([seen - open, open], flood.frontier.len()), (nodes_by(run, step), open));
    }
}

#[test]
fn every_step_has_its_own_place_on_the_track() {
    for ends in [[1, 1], [7, 7], [3, 9], [400_000, 60]] {
        let mut timeline = Timeline::new(ends);
        for step in (0..=timeline.last()).filter(|step| *step < 100 || step % 1000 == 0) {
            timeline.scrub(timeline.share_of(step));
            assert_eq!(timeline.step(), step);
        }
        assert!(timeline.share_of(ends[0].min(ends[1])) >= 0.35);
    }
}

#[test]
fn figures_are_written_as_each_language_writes_them() {
    let written = |language| [0.04, 999.0, 1_234_567.89].map(|value| figure(&Text::new(language), value, 1));
    assert_eq!(written(Language::En), ["0.0", "999.0", "1,234,567.9"]);
    assert_eq!(written(Language::Es), ["0,0", "999,0", "1.234.567,9"]);
}
