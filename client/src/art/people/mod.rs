//! The people of both armies. Hats and weapons are large, because they are what tells a kind from above.

mod body;
mod gear;
mod motion;

use independencia_engine::glam::{Vec2, Vec3, vec3};
use independencia_engine::{Camera, Image, Model, portrait};
use independencia_world::Side;
pub use motion::Action;

use self::body::{Detail, Tailor};
use self::motion::Style;
use super::level;
use super::palette::{self, BLACK, DAYLIGHT, GOLD, LEATHER, LINEN, PLACEHOLDER, STEEL, STRAW, rgb};

/// From the feet to the top of the hat, before a look's own scale.
pub const HEIGHT: f32 = 1.25;
const LEADER_SCALE: f32 = 1.4;
const CAPTAIN_SCALE: f32 = 1.25;
const PORTRAIT_PIXELS: f32 = 128.0;

pub struct Look {
    pub model: Model,
    pub scale: f32,
}

type Dress = fn(&mut Tailor);

fn dress_of(kind: &str) -> Option<(Dress, Style, f32)> {
    Some(match kind.to_lowercase().as_str() {
        "procer" => (procer, Style::Blade, LEADER_SCALE),
        "capitan" => (capitan, Style::Blade, CAPTAIN_SCALE),
        "manuela" => (manuela, Style::Blade, CAPTAIN_SCALE),
        "teniente" => (teniente, Style::Blade, CAPTAIN_SCALE),
        "honda" => (honda, Style::Sling, 0.97),
        "machete" => (machete, Style::Blade, 1.0),
        "campesino" => (campesino, Style::Tool, 0.94),
        "barrera" => (barrera, Style::GreatSword, LEADER_SCALE),
        "rifle" => (rifle, Style::Musket, 1.05),
        "espada" => (espada, Style::Blade, 1.05),
        _ => return None,
    })
}

impl Look {
    /// `kind` is a unit's id in the rules.
    pub fn of(kind: &str) -> Self {
        let (dress, style, scale) = dress_of(kind).unwrap_or_else(|| {
            tracing::warn!(?kind, "this kind of unit has no model");
            (placeholder, Style::Blade, 1.0)
        });
        let levels = [(Detail::Near, 42.0), (Detail::Middle, 15.0), (Detail::Far, 0.0)]
            .map(|(detail, pixels)| level(pixels, |builder| dress(&mut Tailor { builder, detail })));
        let clips = Action::ALL.map(|action| motion::clip(style, action));
        Self {
            model: Model { levels: levels.into(), skeleton: body::skeleton(), clips: clips.into(), ..Model::default() },
            scale,
        }
    }

    pub fn portrait(&self, side: Side) -> Image {
        let Model { levels, clips, .. } = &self.model;
        let standing = levels[0].mesh.posed(&self.model.pose(&clips[Action::Idle as usize], 0.0));
        let camera = Camera { focus: vec3(0.0, 0.86, 0.0), distance: 1.9, yaw: -1.1, pitch: 0.1 };
        let light = independencia_engine::Atmosphere { towards_sun: vec3(0.75, 0.55, 0.35), ..DAYLIGHT };
        portrait(&standing, palette::of_side(side), &camera.lens(Vec2::splat(PORTRAIT_PIXELS * 2.0)), &light)
    }
}

fn campesino(tailor: &mut Tailor) {
    tailor.body(Some(LINEN), LINEN, LEATHER).ruana(Some(rgb(0x8a6a48)), 0.26).sash();
    tailor.conical_hat(STRAW * 0.85).hoe().bundle();
}

fn machete(tailor: &mut Tailor) {
    tailor.body(Some(LINEN), LINEN, LEATHER).ruana(None, 0.38).brimmed_hat(STRAW, 0.25).blade(0.5, 0.055);
}

fn honda(tailor: &mut Tailor) {
    tailor.body(Some(LINEN), rgb(0x9a7a50), LEATHER).sash().headscarf().sling();
}

fn procer(tailor: &mut Tailor) {
    tailor.body(Some(rgb(0x4a2a22)), LINEN, BLACK).coat_tails(Some(rgb(0x4a2a22))).sash().cape();
    tailor.brimmed_hat(BLACK, 0.26).plume(palette::of_side(Side::Comuneros)).blade(0.62, 0.03).banner(Side::Comuneros);
}

fn capitan(tailor: &mut Tailor) {
    tailor.body(Some(LINEN), rgb(0x4a2a22), BLACK).ruana(None, 0.3);
    tailor.brimmed_hat(LEATHER, 0.27).plume(LINEN).blade(0.6, 0.04).banner(Side::Comuneros);
}

fn manuela(tailor: &mut Tailor) {
    tailor.body(Some(LINEN), LINEN, LEATHER).skirt(rgb(0x2c3050)).ruana(None, 0.55).braids();
    tailor.brimmed_hat(STRAW, 0.22).blade(0.5, 0.05).banner(Side::Comuneros);
}

fn teniente(tailor: &mut Tailor) {
    tailor.body(None, LINEN, BLACK).coat_tails(None).cuirass(STEEL);
    tailor.tricorne(BLACK, LINEN).plume(GOLD).blade(0.66, 0.03).banner(Side::Spanish);
}

fn rifle(tailor: &mut Tailor) {
    tailor.body(None, LINEN, BLACK).coat_tails(None).cross_belts().tricorne(BLACK, LINEN).musket();
}

fn espada(tailor: &mut Tailor) {
    tailor.body(None, LINEN, BLACK).coat_tails(None).cuirass(STEEL);
    tailor.tricorne(rgb(0x5f8fe8), GOLD).blade(0.56, 0.028).shield();
}

fn barrera(tailor: &mut Tailor) {
    tailor.body(None, LINEN, BLACK).coat_tails(None).cuirass(GOLD).cape();
    tailor.tricorne(BLACK, GOLD).plume(LINEN).blade(0.9, 0.05).banner(Side::Spanish);
}

fn placeholder(tailor: &mut Tailor) {
    tailor.body(Some(PLACEHOLDER), PLACEHOLDER, PLACEHOLDER).sash();
    tailor.builder.colour(PLACEHOLDER).cuboid(vec3(-0.2, 0.85, -0.2), Vec3::new(0.2, HEIGHT, 0.2));
}

#[cfg(test)]
mod tests {
    use independencia_world::Rules;

    use super::*;

    #[test]
    fn every_built_in_kind_has_its_own_look_that_is_cheap_from_afar() {
        for unit in Rules::from_toml(independencia_assets::RULES).unwrap().units {
            assert!(dress_of(&unit.id).is_some(), "{}", unit.id);
            let Look { model, scale } = Look::of(&unit.id);
            let triangles: Vec<usize> = model.levels.iter().map(|level| level.mesh.triangles().count()).collect();
            assert!(triangles.is_sorted_by(|near, far| near > far), "{}: {triangles:?}", unit.id);
            assert!(scale >= CAPTAIN_SCALE || triangles[2] <= 50, "{}: {triangles:?}", unit.id);
        }
    }

    #[test]
    fn an_unknown_kind_stands_out() {
        let look = Look::of("dragoon");
        assert!(look.model.levels.iter().all(|level| level.mesh.vertices.iter().any(|v| v.colour == PLACEHOLDER)));
    }
}
