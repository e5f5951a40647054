//! What holds after any edits at all.

use fastrand::Rng;
use independencia_editing::{Document, Draft, Region, cell_of, tile_of, whim};
use independencia_server::playable::faults;
use independencia_world::{Map, Mode, Scenario, Side};

use crate::{country, plain, rules};

fn edited(seed: u64, edits: usize) -> (Draft, Rng) {
    let (mut draft, mut rng) =
        (if seed.is_multiple_of(2) { plain() } else { country(seed as u32) }, Rng::with_seed(seed));
    let rules = rules();
    (0..edits).for_each(|_| whim::edit(&mut draft, &rules, &mut rng));
    draft.commit();
    (draft, rng)
}

#[test]
fn undoing_gives_back_each_earlier_map_and_redoing_each_later_one() {
    let rules = rules();
    for seed in 0..30 {
        let (mut draft, mut rng) = edited(seed, 0);
        let mut past = vec![(draft.version(), draft.map().clone())];
        for _ in 0..30 {
            (0..rng.u8(1..4)).for_each(|_| whim::edit(&mut draft, &rules, &mut rng));
            if rng.u8(..5) == 0 {
                draft.cancel()
            } else {
                draft.commit()
            }
            match past.last().unwrap() {
                (version, map) if *version == draft.version() => assert!(draft.map() == map, "seed {seed}"),
                _ => past.push((draft.version(), draft.map().clone())),
            }
        }
        for (version, map) in past.iter().rev().skip(1) {
            draft.undo();
            assert!((draft.version(), draft.map()) == (*version, map), "seed {seed}");
        }
        assert!(!draft.can_undo());
        for (version, map) in &past[1..] {
            draft.redo();
            assert!((draft.version(), draft.map()) == (*version, map), "seed {seed}");
        }
        let (built_on, part) = (draft.map().built_on(), Region::round([20.0, 20.0].into(), 9.0));
        assert!(draft.whole().cells().all(|cell| draft.is_built_on(cell) == built_on.contains(tile_of(cell))));
        let within = draft.map().props.iter().filter(|prop| part.contains(cell_of(prop.at.tile())));
        assert_eq!(draft.props_in(part).count(), within.count(), "seed {seed}");
    }
}

#[test]
fn whatever_is_made_is_read_back_the_same_in_any_layout_of_the_file() {
    let rules = rules();
    for seed in 0..40 {
        let (mut draft, mut rng) = edited(seed, 12);
        let plain = Document::default().write(draft.map()).unwrap();
        let layout = [plain.clone(), draft.map().to_toml(), format!("\u{feff}{plain}")][seed as usize % 3].clone();
        let (document, _) = Document::read(&layout, None).unwrap();
        (0..12).for_each(|_| whim::edit(&mut draft, &rules, &mut rng));
        let text = document.write(draft.map()).unwrap_or_else(|error| panic!("seed {seed}: {error:#}"));
        assert!(Draft::new(Map::from_toml(&text).unwrap()).map() == draft.map(), "seed {seed}");
    }
}

#[test]
fn a_mirrored_map_is_the_same_for_both_sides() {
    let land = rules().land;
    for seed in 0..60 {
        let (mut draft, mut rng) = edited(seed, 20);
        let (mirror, whole) = (whim::mirror(&mut rng), draft.whole());
        draft.mirror(whole, mirror);
        let (map, obstructed) = (draft.map(), draft.map().obstructed(&land));
        let tile = |cell| (draft.ground(cell), obstructed.contains(tile_of(cell)));
        assert!(whole.cells().all(|cell| tile(cell) == tile(mirror.twin_cell(whole, cell))), "seed {seed}");
        assert!(
            whole.corners().cells().all(|it| draft.height_cm(it) == draft.height_cm(mirror.twin_corner(whole, it)))
        );
        // The twin of a place on the map's edge is moved just inside.
        let are_twins = |one, other| mirror.twin_pos(whole, one).distance(other).0 <= 2;
        assert!(are_twins(map.starts.comuneros.at, map.starts.spanish.at), "seed {seed}");
        for town in &map.towns {
            let twin = (town.owner.map(Side::enemy), town.radius);
            assert!(map.towns.iter().any(|it| are_twins(town.plaza, it.plaza) && (it.owner, it.radius) == twin));
        }
    }
}

#[test]
fn every_new_map_can_be_played_and_each_seed_gives_its_own() {
    let rules = rules();
    let generated = |side, seed| independencia_editing::generate("Comarca", side, seed, &rules.land);
    let sizes = (0..12).map(|seed| (64, seed)).chain((0..8).map(|seed| (128, seed))).chain([(256, 1), (256, u32::MAX)]);
    for (side, seed) in sizes {
        let map = generated(side, seed);
        assert!(map.towns.len() % 2 == 1 && map.towns.iter().filter(|town| town.owner.is_some()).count() == 2);
        assert_eq!(faults(&Scenario::new(map, rules.clone(), Mode::Conquest)), [], "{side} tiles, seed {seed}");
    }
    assert!(generated(64, 7) == generated(64, 7) && generated(64, 7) != generated(64, 8));
    let flat = independencia_editing::flat("Llano", 64, &rules.land);
    assert_eq!((flat.towns.len(), faults(&Scenario::new(flat, rules.clone(), Mode::Conquest))), (3, vec![]));
}
