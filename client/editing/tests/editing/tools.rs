//! What each tool does.

use independencia_editing::{Brush, Draft, Effect, Layers, Region, Stroke, Thing, mission, props};
use independencia_engine::glam::{Vec2, ivec2, vec2};
use independencia_server::playable::{Fault, Landmark, faults};
use independencia_world::{Ground, Map, Mode, Scenario, Side};

use crate::{plain, rules};

fn stroke(draft: &mut Draft, effect: Effect, size: u32, [from, to]: [Vec2; 2]) {
    Stroke::new(effect, Brush { size, strength: 1.0, softness: 0.0 }, from, 1).go(draft, &[to], 0.1);
    draft.commit();
}

fn faults_of(draft: &Draft) -> Vec<Fault> {
    faults(&Scenario::new(draft.map().clone(), rules(), Mode::Conquest))
}

#[test]
fn the_smallest_brush_takes_one_corner_or_one_tile_on_a_map_of_any_size() {
    for side in [64, 1024] {
        let mut draft = Draft::new(Map::flat("Llano", side, side));
        stroke(&mut draft, Effect::Raise, 1, [vec2(10.4, 12.6); 2]);
        stroke(&mut draft, Effect::Paint(Ground::Clay), 1, [vec2(10.4, 12.6); 2]);
        let near = Region::round(vec2(10.0, 12.0), 9.0).cells();
        assert_eq!(Vec::from_iter(near.clone().filter(|&it| draft.height_cm(it) != 0)), [ivec2(10, 13)]);
        assert_eq!(Vec::from_iter(near.filter(|&it| draft.ground(it) == Ground::Clay)), [ivec2(10, 12)]);
        assert_eq!(
            (draft.height_cm(ivec2(10, 13)), draft.take_stale()),
            (150, vec![Region::of_square(ivec2(1, 1), 8)])
        );
    }
}

#[test]
fn a_ramp_is_an_even_slope_and_smoothing_wears_a_spike_down() {
    let mut draft = plain();
    stroke(&mut draft, Effect::Grade([0, 1000]), 5, [vec2(10.0, 10.0), vec2(20.0, 10.0)]);
    assert_eq!([10, 13, 20].map(|x| draft.height_cm(ivec2(x, 11))), [0, 300, 1000]);
    draft.set_height_cm(ivec2(30, 30), 900);
    stroke(&mut draft, Effect::Smooth, 5, [vec2(30.0, 30.0); 2]);
    assert_eq!([30, 31, 32].map(|x| draft.height_cm(ivec2(x, 30))), [100, 100, 0]);
}

#[test]
fn a_river_parts_the_sides_until_a_road_bridges_it_or_a_ford_is_made() {
    let mut draft = Draft::new(Map::flat("Llano", 64, 32));
    stroke(&mut draft, Effect::River, 5, [vec2(32.0, -2.0), vec2(32.0, 34.0)]);
    assert_eq!(faults_of(&draft), [Fault::CutOff(Landmark::Start(Side::Spanish))]);
    for (effect, ground) in [(Effect::Road(Ground::Road), Ground::Bridge), (Effect::Ford, Ground::Ford)] {
        stroke(&mut draft, effect, 3, [vec2(26.0, 16.0), vec2(38.0, 16.0)]);
        assert_eq!((faults_of(&draft), draft.ground(ivec2(32, 16))), (vec![], ground));
        draft.undo();
    }
    draft.move_thing(&Thing::Start(Side::Spanish), vec2(32.0, 5.0));
    assert_eq!(faults_of(&draft), [Fault::Blocked(Landmark::Start(Side::Spanish))]);
    stroke(&mut draft, Effect::Grade([0; 2]), 20, [vec2(32.0, 5.0); 2]);
    assert_eq!((faults_of(&draft), draft.ground(ivec2(32, 5))), (vec![Fault::NoRoom(Side::Comuneros)], Ground::Sand));
}

#[test]
fn a_hill_moves_under_other_paint_and_four_turns_bring_a_clip_back() {
    let (mut draft, hill) = (plain(), Region::round(vec2(10.0, 10.0), 4.0));
    stroke(&mut draft, Effect::Grade([400; 2]), 5, [vec2(10.0, 10.0); 2]);
    stroke(&mut draft, Effect::Paint(Ground::Woods), 5, [vec2(30.0, 20.0); 2]);
    draft.add_prop(props::at(&props::of_kind("house"), vec2(9.0, 10.0)));
    let (clip, before) = (draft.copy(hill), draft.map().clone());
    assert_eq!(clip.turned().turned().turned().turned(), clip);
    let heights = Layers { heights: true, ground: false, props: false };
    draft.clear(hill, heights);
    draft.paste(&clip, vec2(30.5, 20.5), heights, true);
    assert_eq!([ivec2(10, 10), ivec2(30, 20)].map(|corner| draft.height_cm(corner)), [0, 400]);
    assert!(before.tiles().all(|it| draft.map().ground(it) == before.ground(it)) && draft.map().props == before.props);
}

#[test]
fn what_is_pasted_is_true_to_the_water() {
    let mut draft = plain();
    stroke(&mut draft, Effect::River, 9, [vec2(10.0, 10.0); 2]);
    let [pond, land] = [10.0, 30.0].map(|x| draft.copy(Region::round(vec2(x, 10.0), 2.0)));
    let (heights, cell) = (Layers { heights: true, ground: false, props: false }, ivec2(30, 30));
    draft.paste(&pond, cell.as_vec2(), heights, false);
    assert_eq!(draft.ground(cell), Ground::Water);
    draft.paste(&land, cell.as_vec2(), heights, false);
    assert_eq!(draft.ground(cell), Ground::Sand);
}

#[test]
fn placed_units_are_lines_of_a_script_that_runs() {
    let mut draft = plain();
    let texts = mission::TEXT_KEYS.map(|key| (key.to_owned(), key.to_uppercase()));
    mission::begin(&mut draft, Side::Comuneros, &rules(), [("es".to_owned(), texts.into())].into());
    let post = mission::add_troop(&mut draft, vec2(30.0, 9.0), "rifle", 7, Side::Spanish).unwrap();
    assert!(!mission::rename_area(&mut draft, &post, "camp") && mission::rename_area(&mut draft, &post, "loma"));
    let source = &draft.map().mission.as_ref().unwrap().script.source;
    assert_eq!(source.lines().nth(2), Some(r#"enlist("enemies", "rifle", 7, "loma");"#));
    assert_eq!((mission::troops(&draft).len(), faults_of(&draft)), (3, vec![]));
    draft.remove_thing(&Thing::Area("loma".into()));
    assert_eq!((mission::troops(&draft).len(), faults_of(&draft)), (2, vec![]));
    draft.amend(|affairs| affairs.mission.as_mut().unwrap().script.areas.clear());
    assert_eq!(faults_of(&draft), [Fault::Script(":1: \"camp\" is no area or town".into())]);
}
