//! What players build, at each step from the stakes that mark it out to its rubble.

use independencia_engine::glam::{Affine3A, Vec2, Vec3, vec3};
use independencia_engine::{Camera, Image, Model, portrait};

use super::models;

const PORTRAIT_PIXELS: f32 = 192.0;
pub const RISING_STEPS: u8 = 3;
const DAMAGE_STAGES: u8 = 4;
/// Flags and chimneys stand above what is thought of as a structure's height.
const HEIGHT_SHARE: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Planned,
    Rising { step: u8 },
    Standing { damage: u8 },
    Rubble,
}

pub struct Design {
    name: String,
    whole: Model,
    stretch: Vec2,
    pub height: f32,
}

impl State {
    pub fn all() -> impl Iterator<Item = State> {
        let rising = (0..RISING_STEPS).map(|step| State::Rising { step });
        let standing = (0..DAMAGE_STAGES).map(|damage| State::Standing { damage });
        [State::Planned, State::Rubble].into_iter().chain(rising).chain(standing)
    }
}

impl Design {
    /// `kind` is a structure's id in the rules, and `size` the side of its square.
    pub fn of(kind: &str, size: i32) -> Self {
        let (name, side) = (format!("structures/{kind}"), size as f32);
        let mut whole = models::load_or_placeholder(&name, vec3(side, 1.0, side));
        let stretch = models::stretch(&whole, Vec2::splat(side));
        models::fit(&mut whole, stretch);
        Self { name, height: whole.still().bounds().1.y * HEIGHT_SHARE, whole, stretch }
    }

    /// A state that has no file of its own is shown by the whole structure, lower or darker.
    pub fn model(&self, state: State) -> Model {
        let (suffix, height, brightness) = match state {
            State::Standing { damage: 0 } => return self.whole.clone(),
            State::Standing { damage } => (format!("damaged-{damage}"), 1.0, 1.0 - 0.2 * f32::from(damage)),
            State::Rising { step } => {
                (format!("rising-{}", step + 1), f32::from(step + 1) / f32::from(RISING_STEPS + 1), 1.0)
            }
            State::Planned => ("planned".into(), 0.04, 1.0),
            State::Rubble => ("rubble".into(), 0.08, 0.35),
        };
        if let Some(mut model) = models::load(&format!("{}-{suffix}", self.name)) {
            models::fit(&mut model, self.stretch);
            return model;
        }
        let mut model = self.whole.clone();
        model.transform(Affine3A::from_scale(vec3(1.0, height, 1.0)));
        model
            .levels
            .iter_mut()
            .flat_map(|level| &mut level.mesh.vertices)
            .for_each(|vertex| vertex.colour *= brightness);
        model
    }

    pub fn portrait(&self, tint: Vec3) -> Image {
        let mesh = self.whole.still().above_ground();
        let (min, max) = mesh.bounds();
        let camera =
            Camera { focus: Vec3::Y * max.y * 0.42, distance: min.distance(max) * 1.45, yaw: -1.1, pitch: 0.4 };
        portrait(&self.whole, &mesh, tint, &camera, Vec2::splat(PORTRAIT_PIXELS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn looks(design: &Design) -> Vec<Vec<(Vec3, Vec3)>> {
        let look = |state| design.model(state).still().vertices.iter().map(|v| (v.position, v.colour)).collect();
        let looks: Vec<_> = State::all().map(look).collect();
        assert!(looks.iter().enumerate().all(|(index, look)| !looks[..index].contains(look)), "{}", design.name);
        looks
    }

    #[test]
    fn every_built_in_structure_fits_its_square_and_has_a_model_for_every_state() {
        for structure in crate::battlefield::fixtures::rules().structures {
            let design = Design::of(&structure.id, structure.size);
            assert_eq!(design.whole.still().bounds(), models::load(&design.name).unwrap().still().bounds());
            let whole = design.whole.still().vertices.len();
            assert_eq!(looks(&design).iter().filter(|look| look.len() == whole).count(), 1, "{}", structure.id);
        }
    }

    #[test]
    fn an_unknown_structure_stands_out_and_still_shows_its_states() {
        let design = Design::of("windmill", 2);
        assert!(models::is_placeholder(&design.whole) && looks(&design).len() == 9);
    }
}
