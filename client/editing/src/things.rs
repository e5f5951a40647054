//! What can be picked up on a map, and what can then be done to it.

use independencia_engine::glam::{Vec2, vec2};
use independencia_world::{Distance, MAX_PROP_SIDE, Prop, Side};

use crate::{Draft, Region, mission, place_of, pos_of, props};

/// However small a thing is, a click this many tiles from its middle finds it.
const LEAST_REACH: f32 = 0.8;
const START_REACH: f32 = 1.5;
const START_TURN: i8 = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thing {
    Prop(usize),
    Town(usize),
    Start(Side),
    Area(String),
}

impl Draft {
    /// Its middle, and how far it reaches to the east and south. `None` if it is no more.
    pub fn extent(&self, thing: &Thing) -> Option<(Vec2, Vec2)> {
        let map = self.map();
        let round = |at, radius: Distance| (place_of(at), Vec2::splat((radius.to_tiles() as f32).max(LEAST_REACH)));
        match thing {
            Thing::Prop(index) => map.props.get(*index).map(|Prop { at, blocks: [across, down], .. }| {
                (place_of(*at), (vec2((*across).into(), (*down).into()) / 2.0).max(Vec2::splat(LEAST_REACH)))
            }),
            Thing::Town(index) => map.towns.get(*index).map(|town| round(town.plaza, town.radius)),
            Thing::Start(side) => Some((place_of(map.starts[*side].at), Vec2::splat(START_REACH))),
            Thing::Area(name) => map.mission.as_ref()?.script.areas.get(name).map(|area| round(area.at, area.radius)),
        }
    }

    /// The starts, the towns and the areas.
    pub fn landmarks(&self) -> impl Iterator<Item = Thing> {
        let areas = self.map().mission.iter().flat_map(|mission| mission.script.areas.keys().cloned().map(Thing::Area));
        Side::ALL.map(Thing::Start).into_iter().chain((0..self.map().towns.len()).map(Thing::Town)).chain(areas)
    }

    /// Of the wanted things at a place the smallest, and of those the nearest.
    pub fn thing_at(&self, place: Vec2, is_wanted: impl Fn(&Thing) -> bool) -> Option<Thing> {
        let near = self.props_in(Region::round(place, f32::from(MAX_PROP_SIDE) / 2.0));
        let things = near.map(|(index, _)| Thing::Prop(index)).chain(self.landmarks()).filter(is_wanted);
        let hits = things.filter_map(|thing| {
            let (middle, reach) = self.extent(&thing)?;
            let off = (place - middle).abs() / reach;
            let off = if matches!(thing, Thing::Prop(_)) { off.max_element() } else { off.length() };
            (off <= 1.0).then_some((reach.max_element() + off / 2.0, thing))
        });
        hits.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, thing)| thing)
    }

    pub fn move_thing(&mut self, thing: &Thing, to: Vec2) {
        let pos = pos_of(to);
        match thing {
            Thing::Prop(index) => self.set_prop(*index, props::within(&self.map().props[*index], to, self.whole())),
            Thing::Town(index) => _ = self.amend(|affairs| affairs.towns[*index].plaza = pos),
            Thing::Start(side) => _ = self.amend(|affairs| affairs.starts[*side].at = pos),
            Thing::Area(name) => mission::change_area(self, name, |area| area.at = pos),
        }
    }

    /// To the right by so many steps, or to the left.
    pub fn turn_thing(&mut self, thing: &Thing, steps: i8) {
        match *thing {
            Thing::Prop(index) => {
                let prop = &self.map().props[index];
                self.set_prop(index, props::within(&props::turned(prop, steps), place_of(prop.at), self.whole()));
            }
            Thing::Start(side) => {
                let facing = self.map().starts[side].facing.turned(START_TURN.wrapping_mul(steps));
                self.amend(|affairs| affairs.starts[side].facing = facing);
            }
            Thing::Town(_) | Thing::Area(_) => {}
        }
    }

    /// By so many steps, or smaller.
    pub fn grow_thing(&mut self, thing: &Thing, steps: i8) {
        let more = Distance::tiles(steps.into());
        match thing {
            Thing::Prop(index) => self.set_prop(*index, props::grown(&self.map().props[*index], steps)),
            Thing::Town(index) => _ = self.amend(|it| it.towns[*index].radius = it.towns[*index].radius + more),
            Thing::Area(name) => mission::change_area(self, name, |area| area.radius = area.radius + more),
            Thing::Start(_) => {}
        }
    }

    /// A start cannot be removed.
    pub fn remove_thing(&mut self, thing: &Thing) {
        match thing {
            Thing::Prop(index) => self.remove_props(vec![*index]),
            Thing::Town(index) => _ = self.amend(|affairs| _ = affairs.towns.remove(*index)),
            Thing::Area(name) => mission::remove_area(self, name),
            Thing::Start(_) => {}
        }
    }
}
