//! The people of both armies, and the clips that the game plays on them.

use std::f32::consts::FRAC_PI_2;

use independencia_engine::glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec3};
use independencia_engine::{Camera, Channel, Clip, Image, Model, Track, portrait};
use independencia_world::Side;

use super::{models, palette};

/// From the feet to the top of the hat, before a look's own scale.
pub const HEIGHT: f32 = 1.25;
/// A figure is measured within this distance of its upright, so that a flag or a pike does not count.
const HEAD_RADIUS: f32 = 0.1;
const PORTRAIT_PIXELS: f32 = 192.0;

/// The clips of every look's model, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Idle,
    Walk,
    /// Facing an enemy, between blows.
    Ready,
    Attack,
    Cheer,
    Die,
    Build,
}

pub struct Look {
    pub model: Model,
    pub scale: f32,
}

impl Action {
    pub const ALL: [Action; 7] =
        [Self::Idle, Self::Walk, Self::Ready, Self::Attack, Self::Cheer, Self::Die, Self::Build];

    /// A clip is played in this time, however long it is.
    pub fn seconds(self) -> f32 {
        match self {
            Self::Idle => 2.2,
            Self::Walk => 0.6,
            Self::Ready | Self::Die | Self::Build => 0.8,
            Self::Attack => 0.55,
            Self::Cheer => 1.1,
        }
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::Idle | Self::Walk | Self::Ready | Self::Build)
    }

    /// The names of the clips that will do for it, best first.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["idle"],
            Self::Walk => &["walk", "run", "idle"],
            Self::Ready => &["ready", "idle"],
            Self::Attack => &["attack", "ready", "idle"],
            Self::Cheer => &["cheer", "idle"],
            Self::Die => &["die", "death"],
            Self::Build => &["build", "attack", "idle"],
        }
    }

    /// A name may be one word of a clip's, as in `Armature|Walk.001`.
    fn clip_among(self, clips: &[Clip]) -> Option<&Clip> {
        self.names().iter().find_map(|name| {
            let has_it =
                |clip: &&Clip| clip.name.split(|c: char| !c.is_alphabetic()).any(|w| w.eq_ignore_ascii_case(name));
            clips.iter().filter(has_it).min_by_key(|clip| clip.name.len())
        })
    }
}

impl Look {
    /// `kind` is a unit's id in the rules, or the part that a mission casts it in.
    pub fn of(kind: &str) -> Self {
        Self::from_model(models::load_or_placeholder(&format!("units/{kind}"), vec3(0.5, HEIGHT, 0.5)))
    }

    fn from_model(mut model: Model) -> Self {
        if Action::Die.clip_among(&model.clips).is_none() {
            add_fall(&mut model);
        }
        model.clips = Action::ALL.map(|action| action.clip_among(&model.clips).cloned().unwrap_or_default()).into();
        let still = model.still();
        let over_feet = still.vertices.iter().filter(|vertex| vertex.position.xz().length() < HEAD_RADIUS);
        let (head, top) = (over_feet.fold(0.0, |head, vertex| vertex.position.y.max(head)), still.bounds().1.y);
        let scale = (if head > top / 2.0 { head } else { top } / HEIGHT).max(0.1);
        model.transform(Affine3A::from_scale(Vec3::splat(1.0 / scale)));
        Self { model, scale }
    }

    pub fn portrait(&self, side: Side) -> Image {
        let camera = Camera { focus: vec3(0.0, 0.86, 0.0), distance: 1.9, yaw: -1.1, pitch: 0.1 };
        portrait(&self.model, &self.model.still(), palette::of_side(side), &camera, Vec2::splat(PORTRAIT_PIXELS))
    }
}

/// Tips over a model that has no death of its own, so that the fallen do not stand.
fn add_fall(model: &mut Model) {
    let joint = model.add_root_joint();
    let track = Track::Rotation(vec![(0.0, Quat::IDENTITY), (1.0, Quat::from_rotation_z(FRAC_PI_2))]);
    model.clips.push(Clip { name: "die".into(), seconds: 1.0, channels: vec![Channel { joint, track }] });
}

#[cfg(test)]
mod tests {
    use independencia_world::{Map, Rules};

    use super::*;
    use crate::art::pictures;

    fn height_when_dead(look: &Look) -> f32 {
        let clip = &look.model.clips[Action::Die as usize];
        look.model.levels[0].mesh.posed(&look.model.pose(clip, clip.seconds)).bounds().1.y
    }

    #[test]
    fn every_built_in_kind_has_a_portrait_its_own_clips_and_a_level_that_is_cheap_from_afar() {
        let missions =
            independencia_assets::MISSIONS.iter().filter_map(|(_, text)| Map::from_toml(text).unwrap().mission);
        let units = Rules::from_toml(independencia_assets::RULES).unwrap().units.into_iter().map(|unit| unit.id);
        for kind in units.chain(missions.flat_map(|mission| mission.cast.into_values())) {
            let look = Look::of(&kind);
            for (clip, action) in look.model.clips.iter().zip(Action::ALL) {
                assert_eq!((&*clip.name, clip.seconds), (action.names()[0], action.seconds()), "{kind}");
            }
            let triangles: Vec<usize> = look.model.levels.iter().map(|level| level.mesh.triangles().count()).collect();
            assert!(triangles.is_sorted_by(|near, far| near > far), "{kind}: {triangles:?}");
            let is_leader = !look.model.materials.iter().all(|material| material.texture.is_none());
            assert!(is_leader || triangles[3] <= 36, "{kind}: {triangles:?}");
            assert!(if is_leader { 1.2..1.6 } else { 0.88..1.12 }.contains(&look.scale), "{kind}: {}", look.scale);
            assert!(height_when_dead(&look) < HEIGHT * 0.55, "{kind}");
            assert!(pictures::image(&format!("portraits/{kind}")).is_some(), "{kind}");
        }
    }

    #[test]
    fn an_unknown_kind_stands_out_and_falls_like_any_model_without_clips() {
        let look = Look::of("dragoon");
        assert!(models::is_placeholder(&look.model) && (look.scale - 1.0).abs() < 1e-3);
        assert!((height_when_dead(&look) - 0.25).abs() < 1e-3);
    }

    #[test]
    fn clips_are_found_by_the_names_that_exporters_give_them() {
        let mut model = models::load("units/rifle").unwrap();
        let standing = model.still().bounds();
        model.clips.truncate(3);
        for (clip, name) in model.clips.iter_mut().zip(["Armature|IDLE", "run.001", "Idle_long"]) {
            clip.name = name.into();
        }
        let look = Look::from_model(model);
        let names: Vec<&str> = look.model.clips.iter().map(|clip| &*clip.name).collect();
        assert_eq!(names, ["Idle_long", "run.001", "Idle_long", "Idle_long", "Idle_long", "die", "Idle_long"]);
        assert!((look.model.still().bounds().0.y - standing.0.y).abs() < 0.02);
    }
}
