//! Each town's flags, and the ring within which it is taken.

use independencia_engine::glam::{Vec2, Vec3, vec2};
use independencia_engine::{Lens, ModelId, Placement, Playback, Scene};
use independencia_world::{Map, PerSide, Prop, Town, TownView};

use super::land::{Land, circle, place_of};
use crate::art::flags::{WAVE_SECONDS, flagpole};
use crate::art::palette::{self, LINEN};

/// A town's name hangs this high over its plaza, and a click this many points from it finds it.
const PLATE_HEIGHT: f32 = 3.2;
pub const PLATE_REACH: Vec2 = vec2(55.0, 14.0);

pub struct Towns {
    bare_pole: ModelId,
    flags: PerSide<ModelId>,
    /// For each town, where its flagpoles stand.
    poles: Vec<Vec<Vec2>>,
}

/// Beside each edict post, or in the middle of a plaza that has none.
fn poles_of<'a>(props: impl Iterator<Item = &'a Prop>, town: &Town) -> Vec<Vec2> {
    let posts = props.filter(|prop| prop.kind == "edict-post" && prop.at.is_within(town.radius, town.plaza));
    let poles: Vec<Vec2> = posts.map(|post| place_of(post.at) + vec2(0.0, -0.6)).collect();
    if poles.is_empty() { vec![place_of(town.plaza)] } else { poles }
}

/// Where on the screen the town's name is.
pub fn plate_of(land: &Land, town: &Town, lens: &Lens) -> Option<Vec2> {
    lens.project(land.surface(place_of(town.plaza)) + Vec3::Y * PLATE_HEIGHT)
}

impl Towns {
    pub fn new(map: &Map, scene: &mut Scene) -> Self {
        Self {
            bare_pole: scene.add_model(&flagpole(None)),
            flags: PerSide::from_fn(|side| scene.add_model(&flagpole(Some(side)))),
            poles: map.towns.iter().map(|town| poles_of(map.props.iter(), town)).collect(),
        }
    }

    /// Moves the flags to other towns, each of which comes with the props that are near it.
    pub fn follow<'a>(&mut self, towns: impl Iterator<Item = (&'a Town, impl Iterator<Item = &'a Prop>)>) {
        self.poles = towns.map(|(town, props)| poles_of(props, town)).collect();
    }

    pub fn draw(&self, land: &Land, views: &[TownView], seconds: f32, scene: &mut Scene) {
        for ((town, poles), view) in land.map().towns.iter().zip(&self.poles).zip(views) {
            let model = view.owner.map_or(self.bare_pole, |side| self.flags[side]);
            let playback = Playback { clip: 0, progress: (seconds / WAVE_SECONDS).fract() };
            for &pole in poles {
                scene.place(model, &Placement { playback, heading: -Vec2::X, ..Placement::at(land.footing(pole)) });
            }
            let radius = town.radius.to_tiles() as f32;
            let (plaza, colour) = (place_of(town.plaza), view.owner.map_or(LINEN, palette::of_side));
            if !scene.lens().sees_sphere(land.surface(plaza), radius * 1.5) {
                continue;
            }
            for dash in circle(plaza, radius, 1.0).collect::<Vec<_>>().chunks(2) {
                land.ribbon(scene, dash.iter().copied(), 0.12, colour.extend(0.6));
            }
            if let Some((side, percent)) = view.capture {
                let taken = circle(plaza, radius, f32::from(percent) / 100.0);
                land.ribbon(scene, taken.clone(), 0.46, LINEN.extend(0.85));
                land.ribbon(scene, taken, 0.3, palette::of_side(side).extend(0.95));
            }
        }
    }
}
