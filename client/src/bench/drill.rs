//! A staged battle: two armies that keep their places and their numbers, and the views that a server would send of it.

use std::f32::consts::TAU;

use independencia_engine::glam::{IVec2, Vec2, ivec2, vec2};
use independencia_engine::grid;
use independencia_engine::noise::{chance, chance_point};
use independencia_world::{
    Activity, Angle, Event, Fog, Handle, Kind, Offset, PerSide, Pos, Side, Tick, TownView, UnitView, View,
};

use crate::battlefield::Land;

/// Tiles between neighbours, where the map has room.
const SPACING: f32 = 0.92;
/// Each company has this many ranks and files, with a lane round it.
const COMPANY: IVec2 = ivec2(7, 10);
/// How much wider than deep the armies stand, so that they fill a screen.
const SPREAD: f32 = 1.4;
/// Those this near to the front fight hand to hand, and those this near shoot.
const MELEE_TILES: f32 = 1.5;
const SHOOTING_TILES: f32 = 13.0;
/// The ticks between one fighter's blows, a shooter's shots, a fighter's falls, and the leader's calls.
const BLOW_TICKS: Tick = 22;
const SHOT_TICKS: Tick = 70;
const FALL_TICKS: Tick = 400;
pub const GRITO_TICKS: Tick = 200;
/// Those behind the front press forward and back in this time.
const SURGE_TICKS: f32 = 90.0;

pub struct Drill {
    /// In order of their handles, which are their indices.
    pub soldiers: Vec<Soldier>,
    front: Vec2,
    /// All of the map that the rebels see.
    pub sight: Fog,
    pub are_enemies_seen: bool,
}

pub struct Soldier {
    pub place: Vec2,
    pub side: Side,
    kind: Kind,
    target: Handle,
}

fn pos_of(place: Vec2) -> Pos {
    Pos::from_tiles(place.to_array().map(f64::from))
}

/// `count` places on open ground, nearest to the front first, and closer together if the map is too small.
fn places(land: &Land, front: Vec2, count: usize, spacing: f32) -> Vec<(IVec2, Vec2)> {
    let reach = (land.size() / spacing).as_ivec2();
    let is_in_lane = |cell: &IVec2| ((cell.abs() + COMPANY / 2) % (COMPANY + 1)).cmpeq(COMPANY).any();
    let is_open = |&(_, place): &(IVec2, Vec2)| {
        let corners = [-0.3, 0.3].map(|step| pos_of(place + step).tile());
        corners.iter().all(|&tile| land.map().contains(tile) && !land.obstructed.contains(tile))
    };
    let cells = grid(-reach, reach).filter(|cell| !is_in_lane(cell));
    let mut places: Vec<_> =
        cells.map(|cell| (cell, front + (cell.as_vec2() + 0.5) * spacing)).filter(is_open).collect();
    if places.len() < count && spacing > SPACING / 16.0 {
        return self::places(land, front, count, spacing * 0.8);
    }
    let distance = |place: Vec2| ((place - front) / vec2(SPREAD, 1.0)).powf(4.0).element_sum();
    places.sort_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
    places.truncate(count);
    places
}

impl Drill {
    /// The rebels stand to the west of `front`, and the Crown to the east.
    pub fn new(land: &Land, front: Vec2, count: usize) -> Self {
        let rules = &land.scenario.rules;
        let kind_of = |side: Side, shoots: bool| {
            let kinds = || rules.battle.shares[side].iter().map(|&(kind, _)| kind);
            let fits = |&kind: &Kind| rules.unit(kind).weapon.is_some_and(|weapon| weapon.missile.is_some() == shoots);
            kinds().find(fits).unwrap_or(rules.battle.leaders[side])
        };
        let soldier = |(cell, place): (IVec2, Vec2)| {
            let side = if place.x < front.x { Side::Comuneros } else { Side::Spanish };
            let disorder = (chance_point(cell, 1) - 0.5) * if side == Side::Comuneros { 0.55 } else { 0.1 };
            let company = (cell.x.abs() + COMPANY.x / 2) / (COMPANY.x + 1);
            // The rebels are a crowd, in which slings and machetes mix.
            let kind = kind_of(side, company % 2 == 1 && (side == Side::Spanish || chance(cell, 3) < 0.5));
            Soldier { place: place + disorder, side, kind, target: Handle(0) }
        };
        let mut soldiers: Vec<Soldier> = places(land, front, count, SPACING).into_iter().map(soldier).collect();
        for (side, way) in [(Side::Comuneros, -1.0), (Side::Spanish, 1.0)] {
            let miss = |soldier: &&mut Soldier| (soldier.place.distance(front + Vec2::X * way * 5.5) * 100.0) as u32;
            if let Some(leader) = soldiers.iter_mut().filter(|soldier| soldier.side == side).min_by_key(miss) {
                leader.kind = rules.battle.leaders[side];
            }
            let is_mark =
                |soldier: &Soldier| soldier.side != side && (soldier.place.x - front.x).abs() < MELEE_TILES * 2.0;
            let marks: Vec<_> =
                (0..).zip(&soldiers).filter(|(_, it)| is_mark(it)).map(|(id, it)| (id, it.place)).collect();
            let is_engaged = |it: &&mut Soldier| it.side == side && (it.place.x - front.x).abs() < SHOOTING_TILES;
            for soldier in soldiers.iter_mut().filter(is_engaged) {
                let nearest = marks.iter().min_by_key(|(_, place)| (place.distance(soldier.place) * 100.0) as u32);
                soldier.target = Handle(nearest.map_or(0, |&(id, _)| id));
            }
        }
        let sight = Fog::new(land.map().width(), land.map().height());
        Self { soldiers, front, sight, are_enemies_seen: true }
    }

    /// Lets the rebels see the tiles that pass a test.
    pub fn reveal(&mut self, land: &Land, is_seen: impl Fn(Vec2) -> bool) {
        for tile in land.map().tiles().filter(|tile| is_seen(ivec2(tile.x, tile.y).as_vec2())) {
            self.sight.visible.insert(tile);
            self.sight.explored.insert(tile);
        }
    }

    pub fn view(&self, land: &Land, tick: Tick) -> View {
        let (rules, mut units, mut events) = (&land.scenario.rules, Vec::new(), Vec::new());
        let is_shown = |(_, soldier): &(u32, &Soldier)| self.are_enemies_seen || soldier.side == Side::Comuneros;
        for (index, &Soldier { place, side, kind, target }) in (0..).zip(&self.soldiers).filter(is_shown) {
            let (id, quirk, unit) = (Handle(index), chance(ivec2(index as i32, 0), 2), rules.unit(kind));
            // Muskets fire by ranks, in a ripple.
            let is_musket = side == Side::Spanish && unit.weapon.is_some_and(|weapon| weapon.missile.is_some());
            let lead = if is_musket { (place.x / SPACING).round() * 23.0 + quirk * 9.0 } else { quirk * 2800.0 };
            let own_tick = tick + lead as Tick;
            let (from_front, shoots) =
                ((place.x - self.front.x).abs(), unit.weapon.is_some_and(|it| it.missile.is_some()));
            let is_fighting = self.are_enemies_seen && from_front < if shoots { SHOOTING_TILES } else { MELEE_TILES };
            events.extend(match (is_fighting, shoots) {
                (true, true) if own_tick.is_multiple_of(SHOT_TICKS) => Some(Event::Shot { attacker: id, target }),
                (true, false) if own_tick.is_multiple_of(FALL_TICKS) => Some(Event::Died { unit: id }),
                (true, false) if own_tick.is_multiple_of(BLOW_TICKS) => Some(Event::Struck { attacker: id, target }),
                _ if kind == rules.battle.leaders[Side::Comuneros] && tick == GRITO_TICKS => {
                    Some(Event::UsedAbility { unit: id })
                }
                _ => None,
            });
            let surge =
                |tick: Tick| pos_of(place + Vec2::X * (tick as f32 / SURGE_TICKS * TAU + place.x * 0.3).sin() * 0.2);
            let ahead = if side == Side::Comuneros { Vec2::X } else { Vec2::NEG_X };
            let aim = if is_fighting { self.soldiers[target.0 as usize].place - place } else { ahead };
            let wounds = if is_fighting && !shoots { own_tick % FALL_TICKS / BLOW_TICKS * BLOW_TICKS } else { 0 };
            units.push(UnitView {
                id,
                kind,
                seat: side.seat(0),
                pos: if is_fighting { pos_of(place) } else { surge(tick) },
                velocity: if is_fighting { Offset::ZERO } else { surge(tick + 1) - surge(tick) },
                facing: Angle((aim.to_angle() / TAU * 256.0) as i32 as u8),
                hp: unit.hp - (u32::from(unit.hp) * wounds / FALL_TICKS) as u16,
                activity: if is_fighting { Activity::Attacking } else { Activity::Walking },
                inspired: false,
            });
        }
        let town = TownView { owner: Some(Side::Comuneros), ..TownView::default() };
        View {
            // The armies have long since deployed.
            tick: tick + rules.battle.deploy_ticks * 19,
            units,
            events,
            fog: PerSide { comuneros: Some(self.sight.clone()), spanish: None },
            towns: vec![town; land.map().towns.len()],
            resolve: PerSide { comuneros: rules.battle.resolve, spanish: rules.battle.resolve * 3 / 4 },
            ..View::default()
        }
    }
}
