//! The scene behind the menus: two armies that face each other across the town, under a drifting camera.

use std::sync::Arc;

use independencia_engine::glam::{Vec3, ivec2, vec2};
use independencia_engine::{Camera, Frame};
use independencia_world::{
    Activity, Angle, Handle, Map, Mode, Offset, Pos, Rules, Scenario, Side, TownView, UnitView, View,
};

use crate::art::noise::chance_point;
use crate::battlefield::{Battlefield, place_of};

const RANKS: i32 = 5;
const FILES: i32 = 4;
const RANKS_OF_A_KIND: usize = 2;

#[derive(Default)]
pub struct Backdrop {
    seconds: f32,
}

pub fn scenario() -> Scenario {
    let map = Map::from_toml(independencia_assets::MAPS[0].1).expect("the built-in map is valid");
    Scenario::new(
        map,
        Rules::from_toml(independencia_assets::RULES).expect("the built-in rules are valid"),
        Mode::Battle,
    )
}

fn tableau(Scenario { map, rules, .. }: &Scenario) -> View {
    let mut units = Vec::new();
    for (side, way, facing) in [(Side::Comuneros, -1.0, Angle(0)), (Side::Spanish, 1.0, Angle(128))] {
        let mut kinds = rules.battle.shares[side].clone();
        kinds.sort_by_key(|&(_, share)| std::cmp::Reverse(share));
        let ranks = (0..RANKS * FILES).map(|index| {
            let cell = ivec2(index / FILES, index % FILES);
            let disorder =
                if side == Side::Comuneros { chance_point(cell, 1) * 0.5 - 0.25 } else { Default::default() };
            let kind = kinds[(cell.x as usize / RANKS_OF_A_KIND).min(kinds.len() - 1)].0;
            (kind, cell.as_vec2() * 0.95 + disorder + vec2(3.2, -1.4))
        });
        for (kind, offset) in ranks.chain([(rules.battle.leaders[side], [1.7, 0.0].into())]) {
            let place = place_of(map.towns[0].plaza) + offset.with_x(offset.x * way);
            units.push(UnitView {
                id: Handle(units.len() as u32),
                kind,
                seat: side.seat(0),
                pos: Pos::from_tiles(place.to_array().map(f64::from)),
                velocity: Offset::ZERO,
                facing,
                hp: 1,
                activity: Activity::Watching,
                inspired: false,
            });
        }
    }
    View { units, towns: vec![TownView { owner: Some(Side::Comuneros), ..TownView::default() }], ..View::default() }
}

impl Backdrop {
    /// `field` must show the built-in [`scenario`].
    pub fn new(field: &mut Battlefield) -> Self {
        field.reset(None);
        field.receive(Arc::new(tableau(&field.land.scenario)));
        Self::default()
    }

    pub fn frame(&mut self, frame: &Frame, field: &mut Battlefield) {
        self.seconds += frame.elapsed;
        let focus = field.land.surface(place_of(field.land.map().towns[0].plaza)) + Vec3::new(-6.5, 1.0, -3.0);
        let camera = Camera { focus, distance: 30.0, yaw: -0.3 + 0.12 * (self.seconds * 0.1).sin(), pitch: 0.54 };
        field.animate(frame.elapsed);
        field.draw(camera.lens(frame.screen), frame.detail, |_, _, _, _| {});
    }
}
