//! What each tool does.

use independencia_editing::{
    Brush, Draft, Effect, Half, Layers, Mirror, Region, Stroke, Thing, cell_of, mission, props,
};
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
fn the_ground_is_as_wet_as_the_land_is_deep_whatever_is_cut_pasted_or_mirrored() {
    for seed in 0..150 {
        let (mut draft, mut rng) = (plain(), fastrand::Rng::with_seed(seed));
        stroke(&mut draft, Effect::Grade([-400; 2]), 20, [vec2(12.0, 12.0); 2]);
        stroke(&mut draft, Effect::Grade([500; 2]), 14, [vec2(36.0, 28.0); 2]);
        stroke(&mut draft, Effect::River, 3, [vec2(30.0, 0.0), vec2(10.0, 40.0)]);
        let layers = Layers { heights: rng.bool(), ground: rng.bool(), props: false };
        let [one, other, place] = [(); 3].map(|()| vec2(rng.f32() * 47.0, rng.f32() * 39.0));
        let (region, mirror) = (Region::between(one, other), independencia_editing::whim::mirror(&mut rng));
        match seed % 5 {
            0 => draft.clear(region, layers),
            1 => draft.mirror(region, mirror),
            2 => {
                draft.symmetry = Some(mirror);
                stroke(&mut draft, Effect::Grade([-300, 300]), 5, [one, other]);
            }
            _ => draft.paste(&draft.copy(region).turned(), place, layers, rng.bool()),
        }
        let is_untrue = |&cell: &_| Some(draft.ground(cell)).filter(|it| it.is_wet()) != draft.water_on(cell);
        assert_eq!(draft.whole().cells().find(is_untrue), None, "seed {seed}");
    }
}

#[test]
fn while_strokes_are_mirrored_a_town_has_a_twin_unless_it_is_in_the_middle() {
    let (mut draft, mirror) = (Draft::new(Map::flat("Llano", 64, 64)), Mirror { kept: Half::West, is_turned: true });
    draft.symmetry = Some(mirror);
    assert_eq!(draft.found_town(vec2(14.2, 15.0), Some(Side::Comuneros), true), Some(0));
    let whole = draft.whole();
    assert!(draft.map().props.len() > 2);
    assert!(whole.cells().all(|cell| draft.is_built_on(cell) == draft.is_built_on(mirror.twin_cell(whole, cell))));
    draft.found_town(vec2(29.0, 33.0), None, true);
    assert_eq!(
        Vec::from_iter(draft.map().towns.iter().map(|town| (town.plaza.to_tiles(), town.owner))),
        [([14.0, 15.0], Some(Side::Comuneros)), ([50.0, 49.0], Some(Side::Spanish)), ([32.0, 32.0], None)]
    );
    assert_eq!(whole.cells().filter(|&cell| draft.ground(cell) == Ground::Cobbles).count(), 3 * 100);
}

#[test]
fn any_prop_can_be_put_down_at_any_edge_and_stands_inside_it() {
    let mut draft = plain();
    let whole = draft.whole();
    for (kind, _) in props::KINDS {
        for place in [vec2(0.0, 0.0), vec2(47.99, 0.0), vec2(0.0, 39.99), vec2(47.99, 39.99)] {
            let prop = props::within(&props::of_kind(kind), place, whole);
            assert!(prop.blocked_tiles().all(|tile| whole.contains(cell_of(tile))), "{kind} at {place}");
            assert!(draft.add_prop(prop).is_some(), "{kind} at {place}");
        }
    }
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
