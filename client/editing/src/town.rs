//! Founds a town: a level, paved plaza with a church and houses round it.

use independencia_engine::glam::{Vec2, vec2};
use independencia_world::{Angle, Distance, Ground, MAX_TOWNS, Prop, Side, Town};

use crate::{Brush, Draft, Effect, Region, Stroke, cell_of, place_of, pos_of, props};

const PLAZA_RADIUS: i32 = 5;
/// Level under its buildings, and easing into the land beyond.
const LEVELLING: Brush = Brush { size: 30, strength: 1.0, softness: 0.3 };
/// A plaza lies at least this far above the water.
const FREEBOARD_CM: i32 = 40;
/// Each one's kind, its place from the middle of the plaza, and its facing. Every side has a way in.
const BUILDINGS: [(&str, Vec2, u8); 9] = [
    ("church", vec2(-2.0, -8.0), 64),
    ("house", vec2(4.5, -6.0), 64),
    ("house", vec2(-3.5, 6.0), 192),
    ("house", vec2(3.5, 6.0), 192),
    ("house", vec2(-6.0, -3.5), 0),
    ("house", vec2(-6.0, 3.5), 0),
    ("house", vec2(6.0, -3.5), 128),
    ("house", vec2(6.0, 3.5), 128),
    ("edict-post", vec2(0.0, -2.0), 64),
];
const NAMES: [&str; 16] = [
    "Puente Real",
    "El Socorro",
    "Santafé",
    "Oiba",
    "Vélez",
    "San Gil",
    "Charalá",
    "Simacota",
    "Mogotes",
    "Barichara",
    "Guane",
    "Chima",
    "Pinchote",
    "Moniquirá",
    "Saboyá",
    "Zipaquirá",
];

pub(crate) fn unused_name<'a>(towns: impl Iterator<Item = &'a Town> + Clone) -> String {
    let mut names = NAMES.map(String::from).into_iter().chain((1..).map(|number| format!("Pueblo {number}")));
    names.find(|name| towns.clone().all(|town| town.name != *name)).expect("the names never run out")
}

impl Draft {
    /// Gives its place in the list, unless the map has all the towns that it may. While strokes are mirrored it has a
    /// twin, for the other side; a plaza that would touch its twin becomes one town between the halves.
    pub fn found_town(&mut self, place: Vec2, owner: Option<Side>, has_buildings: bool) -> Option<usize> {
        let Some(mirror) = self.symmetry else { return self.found_lone_town(place, owner, has_buildings) };
        let (whole, middle, earlier_props) = (self.whole(), place.round(), self.map().props.len());
        let twin = place_of(mirror.twin_pos(whole, pos_of(middle)));
        if (twin - middle).abs().max_element() <= 2.0 * PLAZA_RADIUS as f32 {
            return self.found_lone_town(middle.midpoint(twin), owner, has_buildings);
        }
        (self.map().towns.len() + 2 <= MAX_TOWNS).then_some(())?;
        let index = self.found_lone_town(middle, owner, has_buildings)?;
        self.found_lone_town(twin, owner.map(Side::enemy), false);
        let buildings: Vec<_> =
            self.map().props[earlier_props..].iter().map(|it| mirror.twin_prop(whole, it)).collect();
        buildings.into_iter().for_each(|building| self.build(building));
        Some(index)
    }

    /// Only its land is mirrored.
    pub(crate) fn found_lone_town(&mut self, place: Vec2, owner: Option<Side>, has_buildings: bool) -> Option<usize> {
        let (middle, name) = (place.round(), unused_name(self.map().towns.iter()));
        let town = Town { name, plaza: pos_of(middle), radius: Distance::tiles(PLAZA_RADIUS), owner };
        self.amend(|affairs| affairs.towns.push(town)).then_some(())?;
        if has_buildings {
            let height_cm = self.height_cm(middle.as_ivec2()).max(self.map().water_level_cm + FREEBOARD_CM);
            Stroke::new(Effect::Grade([height_cm; 2]), LEVELLING, middle, 0).go(self, &[], 0.0);
            let plaza = Region { first: middle.as_ivec2(), end: middle.as_ivec2() }.widened(PLAZA_RADIUS);
            plaza.cells().for_each(|cell| self.set_ground(cell, Ground::Cobbles));
            for (kind, offset, facing) in BUILDINGS {
                self.build(props::at(&props::facing(&props::of_kind(kind), Angle(facing)), middle + offset));
            }
        }
        Some(self.map().towns.len() - 1)
    }

    /// Unless something is in its way.
    fn build(&mut self, prop: Prop) {
        let is_free = |cell| self.whole().contains(cell) && !self.is_built_on(cell) && !is_way(self.ground(cell));
        if prop.blocked_tiles().map(cell_of).all(is_free) {
            self.add_prop(prop);
        }
    }
}

fn is_way(ground: Ground) -> bool {
    ground == Ground::Road || ground.is_wet()
}
