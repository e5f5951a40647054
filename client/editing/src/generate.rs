//! New maps: a plain, or a country grown from a seed. Both can be played as they are.

use independencia_engine::glam::{IVec2, Vec2, vec2};
use independencia_engine::noise::{chance, layered, ramp, smooth};
use independencia_mapping::{natural_ground, settle};
use independencia_world::{Angle, Ground, LandRules, Map, Prop, Side, Start};

use crate::{Brush, Draft, Effect, Half, Mirror, Region, Stroke, pos_of, props, tile_of};

const HALF_TURN: Mirror = Mirror { kept: Half::West, is_turned: true };
const HILLS_CM: f32 = 1100.0;
const MESAS_CM: f32 = 520.0;
const LAKES_CM: f32 = 420.0;
/// Roads and towns lie at height 0, in valleys this wide, so every town can be walked to.
const VALLEY: Brush = Brush { size: 26, strength: 1.0, softness: 0.8 };
const ROAD: Brush = Brush { size: 3, strength: 1.0, softness: 0.0 };
const RIVER: Brush = Brush { size: 6, ..ROAD };
const FORD: Brush = Brush { size: 7, ..ROAD };
/// From these sides up, a map has room for two rivers, and for a pair of towns on the flanks and then another.
const ROOM_FOR_RIVERS: f32 = 120.0;
const ROOM_FOR_FLANKS: [f32; 2] = [120.0, 240.0];
/// Roads and rivers bend every so many tiles.
const BEND_TILES: f32 = 4.0;
/// A road leaves a town this far east of the middle to pass its church, and is past its houses this far out.
const NORTH_GATE: f32 = 1.5;
const OUTSKIRTS: f32 = 13.0;

pub fn flat(name: &str, side: u32, land: &LandRules) -> Map {
    let mut map = Map::flat(name, side, side);
    settle(&mut map, land);
    let mut draft = Draft::new(map);
    draft.mirror(draft.whole(), Mirror { is_turned: false, ..HALF_TURN });
    draft.into_map()
}

/// It is the same for both sides after a half turn. `side` is 64 tiles or more.
pub fn generate(name: &str, side: u32, seed: u32, land: &LandRules) -> Map {
    // Each use of chance has a salt of its own near this one, so neighbouring seeds must lie far apart.
    let (salt, size) = (seed.wrapping_mul(0x9e37_79b1) >> 1, side as f32);
    let mut draft = Draft::new(relief(Map::flat(name, side, side), salt));
    draft.symmetry = Some(HALF_TURN);
    let roll = |index: i32| chance(IVec2::splat(index), salt) * 2.0 - 1.0;
    let (middle, home) = (Vec2::splat(size / 2.0), vec2((size * 0.1).max(10.0), size * (0.5 + 0.14 * roll(0))).round());
    let flanks = [vec2(0.38, 0.18), vec2(0.16, 0.85)].into_iter().zip(ROOM_FOR_FLANKS).zip(1..);
    let flanks = flanks.filter(|((_, room), _)| size >= *room).map(|((at, _), index)| (at + 0.02 * roll(index)) * size);
    let flanks: Vec<Vec2> = flanks.map(Vec2::round).collect();

    // The highway crosses the river squarely, as a bridge must.
    let crossing = vec2(size * 0.28, (home.y + middle.y) / 2.0).round();
    let [near_bank, far_bank] = [-1.0, 1.0].map(|way| crossing + Vec2::X * way * size.min(200.0) / 20.0);
    let highway = [winding(home, near_bank, salt), winding(far_bank, middle, salt)].concat();
    let byways = flanks.iter().flat_map(|&town| [home, middle].map(|end| byway(end, town, salt)));
    let byways: Vec<Vec<Vec2>> = byways.collect();
    let river = [winding(vec2(size * 0.24, 0.0), crossing, salt), winding(crossing, vec2(size * 0.32, size), salt)];
    let river = if size >= ROOM_FOR_RIVERS { river.concat() } else { Vec::new() };

    let roads = || byways.iter().chain([&highway]);
    roads().chain([&river]).for_each(|way| follow(&mut draft, Effect::Grade([0; 2]), VALLEY, way));
    clothe(&mut draft, salt, land);
    draft.found_lone_town(middle, None, true);
    draft.found_lone_town(home, Some(Side::Comuneros), true);
    draft.found_lone_town(size - home, Some(Side::Spanish), false);
    flanks.iter().for_each(|&town| _ = draft.found_lone_town(town, None, true));
    follow(&mut draft, Effect::River, RIVER, &river);
    for &place in byways.iter().flatten().filter(|place| river.iter().any(|water| water.distance(**place) < 5.0)) {
        follow(&mut draft, Effect::Ford, FORD, &[place]);
    }
    roads().for_each(|way| pave(&mut draft, way, *way == highway));
    plant(&mut draft, salt);
    draft.amend(|affairs| affairs.starts.comuneros = Start { at: pos_of(home + 0.5), facing: Angle(0) });
    draft.mirror(draft.whole(), HALF_TURN);
    draft.into_map()
}

/// Noise that is the same at a place and at its twin, with no seam between the halves.
fn even_noise(whole: Region, place: Vec2, per_tile: f32, salt: u32) -> f32 {
    let [here, there] = [place, whole.end.as_vec2() - place].map(|at| layered(at * per_tile, 1 << 12, 3, salt) - 0.5);
    0.5 + (here + there) * std::f32::consts::FRAC_1_SQRT_2
}

fn relief(mut map: Map, salt: u32) -> Map {
    let whole = Region::of(&map);
    for corner in whole.corners().cells() {
        let [swell, mesa] =
            [(0.021, 10), (0.03, 20)].map(|(scale, more)| even_noise(whole, corner.as_vec2(), scale, salt + more));
        let hills_cm = ramp(0.3, 1.1, swell) * HILLS_CM + ramp(0.68, 0.73, mesa) * MESAS_CM;
        map.set_corner_height_cm(tile_of(corner), (hills_cm - ramp(0.3, 0.05, swell) * LAKES_CM) as i32);
    }
    map
}

fn clothe(draft: &mut Draft, salt: u32, land: &LandRules) {
    let whole = draft.whole();
    for cell in whole.cells() {
        let noise = |per_tile, more: u32| even_noise(whole, cell.as_vec2() + 0.5, per_tile, salt + more);
        let plot = (cell + IVec2::X * (cell.y / 7 * 3)) / IVec2::new(9, 7);
        let is_field = chance(plot, salt) < 0.16 && draft.height_cm(cell).abs() < 40;
        let ground = match natural_ground(draft.map(), tile_of(cell), land) {
            Ground::Grass if noise(0.055, 30) > 0.66 => Ground::Woods,
            Ground::Grass if is_field && cell.x < whole.end.x / 2 => Ground::Field,
            Ground::Grass if noise(0.08, 40) > 0.76 => Ground::Clay,
            ground => ground,
        };
        if cell.x <= whole.end.x / 2 {
            draft.set_ground(cell, ground);
        }
    }
}

/// The places along a way that wanders, but leaves and arrives straight.
fn winding(from: Vec2, to: Vec2, salt: u32) -> Vec<Vec2> {
    let (length, aside) = (from.distance(to), (to - from).normalize_or_zero().perp());
    let steps = (length / BEND_TILES).ceil().max(1.0);
    let place = |step: u32| {
        let along = step as f32 / steps;
        let (straight, freedom) = (from.lerp(to, along), ramp(6.0, 22.0, along.min(1.0 - along) * length));
        straight + aside * (smooth(straight * 0.045, salt + 50) - 0.5) * 14.0 * freedom
    };
    (0..=steps as u32).map(place).collect()
}

/// From one town to another, by the gaps between their houses.
fn byway(from: Vec2, to: Vec2, salt: u32) -> Vec<Vec2> {
    let gate = |town: Vec2, towards: Vec2| {
        let inner = town + if towards.y < town.y { Vec2::X * NORTH_GATE } else { Vec2::ZERO };
        [inner, inner + Vec2::Y * OUTSKIRTS.copysign(towards.y - town.y)]
    };
    let ([from, out], [to, back]) = (gate(from, to), gate(to, from));
    [winding(from, out, salt), winding(out, back, salt), winding(back, to, salt)].concat()
}

fn follow(draft: &mut Draft, effect: Effect, brush: Brush, way: &[Vec2]) {
    let Some(&first) = way.first() else { return };
    let mut stroke = Stroke::new(effect, brush, first, 0);
    way.iter().for_each(|&place| stroke.go(draft, &[place], 0.0));
}

/// It goes round plazas, and whatever stands in its way is pulled down.
fn pave(draft: &mut Draft, way: &[Vec2], has_bridge: bool) {
    let near = way.iter().flat_map(|&place| Region::round(place, BEND_TILES).cells());
    let plazas: Vec<IVec2> = near.filter(|&cell| draft.ground(cell) == Ground::Cobbles).collect();
    follow(draft, if has_bridge { Effect::Road(Ground::Road) } else { Effect::Paint(Ground::Road) }, ROAD, way);
    plazas.into_iter().for_each(|cell| draft.set_ground(cell, Ground::Cobbles));
    let is_in_way = |prop: &Prop| prop.blocked_tiles().any(|it| draft.map().ground(it) == Ground::Road);
    draft.remove_props(draft.props_in(draft.whole()).filter(|(_, prop)| is_in_way(prop)).map(|it| it.0).collect());
}

fn plant(draft: &mut Draft, salt: u32) {
    let brush = Brush { size: 2 * draft.map().width(), strength: 0.008, softness: 0.0 };
    Stroke::new(Effect::Scatter(props::of_kind("tree")), brush, draft.whole().end.as_vec2() / 2.0, salt).go(
        draft,
        &[],
        0.0,
    );
}
