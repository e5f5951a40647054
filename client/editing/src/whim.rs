//! Edits chosen by chance, in and out of bounds, for the tests of all that must follow a draft.

use std::collections::BTreeMap;

use fastrand::Rng;
use independencia_engine::glam::{Vec2, vec2};
use independencia_world::{Angle, Ground, Prop, Rules, Side};

use crate::{Brush, Draft, Effect, Half, Layers, Mirror, Region, Stroke, mission, props};

const WORDS: [&str; 7] =
    ["Oiba", " Muñoz ", "", "a\nb\r\n", "'''\"\"\"\\", "# [x]", "\u{0}İİİİİİİİİİİİİİİİİİİİİİİİİİİİİİİİİİİİ"];

fn place(draft: &Draft, rng: &mut Rng) -> Vec2 {
    vec2(rng.f32(), rng.f32()) * (draft.whole().end.as_vec2() + 8.0) - 4.0
}

fn region(draft: &Draft, rng: &mut Rng) -> Region {
    let region = Region::between(place(draft, rng), place(draft, rng)).within(draft.whole());
    if region.is_empty() { draft.whole() } else { region }
}

fn prop(rng: &mut Rng) -> Prop {
    let prop = props::facing(&props::of_kind(props::KINDS[rng.usize(..props::KINDS.len())].0), Angle(rng.u8(..)));
    Prop { scale_percent: rng.u16(..1200), ..prop }
}

pub fn mirror(rng: &mut Rng) -> Mirror {
    Mirror { kept: Half::ALL[rng.usize(..4)], is_turned: rng.bool() }
}

fn stroke(draft: &mut Draft, rng: &mut Rng, ground: Ground) {
    let effect = match rng.u8(..11) {
        0 => Effect::Raise,
        1 => Effect::Lower,
        2 => Effect::Smooth,
        3 => Effect::Grade([rng.i32(-300..900), rng.i32(-300..900)]),
        4 => Effect::Grade([rng.i32(-600_000..600_000); 2]),
        5 => Effect::Paint(ground),
        6 => Effect::Road(Ground::Road),
        7 => Effect::River,
        8 => Effect::Ford,
        9 => Effect::Scatter(prop(rng)),
        _ => Effect::ClearProps,
    };
    let brush = Brush { size: rng.u32(1..14), strength: rng.f32(), softness: rng.f32() };
    let mut stroke = Stroke::new(effect, brush, place(draft, rng), rng.u32(..));
    (0..2).for_each(|_| stroke.go(draft, &[place(draft, rng)], 0.1));
}

/// Makes one edit of any kind, and does not commit it.
pub fn edit(draft: &mut Draft, rules: &Rules, rng: &mut Rng) {
    let (at, part, words) = (place(draft, rng), region(draft, rng), WORDS[rng.usize(..WORDS.len())]);
    let ground = Ground::all().nth(rng.usize(..Ground::COUNT)).unwrap_or(Ground::Field);
    let layers = Layers { heights: rng.bool(), ground: rng.bool(), props: rng.bool() };
    let props = (0..draft.map().props.len()).map(crate::Thing::Prop).take(8);
    let things: Vec<_> = draft.landmarks().chain(props).collect();
    let thing = &things[rng.usize(..things.len())];
    match rng.u8(..26) {
        0 => _ = draft.add_prop(Prop { at: crate::pos_of(at), blocks: [rng.u8(..5), rng.u8(..40)], ..prop(rng) }),
        1 => _ = draft.add_prop(Prop { kind: words.into(), ..props::at(&prop(rng), at) }),
        2 => _ = draft.found_town(at, rng.choice(Side::ALL), rng.bool()),
        3 => draft.move_thing(thing, at),
        4 => draft.turn_thing(thing, rng.i8(..)),
        5 => draft.grow_thing(thing, rng.i8(..)),
        6 => draft.remove_thing(thing),
        7 => draft.paste(&draft.copy(part), at, layers, rng.bool()),
        8 => draft.paste(&draft.copy(part).turned(), at, layers, rng.bool()),
        9 => draft.clear(part, layers),
        10 => draft.replace_ground(part, Ground::Grass, ground),
        11 => draft.mirror(if rng.bool() { part } else { draft.whole() }, mirror(rng)),
        12 => draft.set_water_level_cm(rng.i32(-200..100)),
        13 => _ = draft.amend(|affairs| affairs.name = words.repeat(rng.usize(..30))),
        14 => _ = draft.amend(|affairs| affairs.set_text("es", "description", words)),
        15 => mission::begin(draft, Side::ALL[rng.usize(..2)], rules, BTreeMap::new()),
        16 => _ = mission::add_troop(draft, at, "rifle", rng.u32(1..30), Side::Spanish),
        17 => _ = mission::add_area(draft, at).map(|name| mission::rename_area(draft, &name, words)),
        18 => _ = draft.amend(|affairs| affairs.mission.iter_mut().for_each(|it| it.script.source += words)),
        19 => draft.symmetry = rng.bool().then(|| mirror(rng)),
        _ => stroke(draft, rng, ground),
    }
}
