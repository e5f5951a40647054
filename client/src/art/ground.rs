//! Paints the land, square by square, with the ground's textures.

use std::sync::{Arc, LazyLock};

use independencia_engine::glam::{IVec2, UVec2, Vec2, Vec3, vec3};
use independencia_engine::noise::{chance, ramp, smooth};
use independencia_engine::{Image, LAYERS, Paint, Surfaces, grid};
use independencia_world::Ground;

use super::palette::PLACEHOLDER;

/// The files in `ground/`, in the order of [`layer_of`].
const TEXTURES: [&str; LAYERS] = ["grass", "woods", "clay", "field", "road", "cobbles", "rock", "sand"];
/// A texture repeats after this many tiles.
const SPAN: f32 = 8.0;
const LUSH: Vec3 = vec3(0.84, 0.96, 0.98);
const PARCHED: Vec3 = vec3(1.36, 1.12, 1.12);

pub static SURFACES: LazyLock<Arc<Surfaces>> =
    LazyLock::new(|| Arc::new(Surfaces::new(TEXTURES.map(texture), texture("cliff"), SPAN)));

/// What the painter must know of a square.
pub struct Square {
    pub cell: IVec2,
    /// It and its neighbours, row by row.
    pub grounds: [Ground; 9],
    /// The share of those that buildings stand on.
    pub built_on: f32,
    pub above_water: f32,
    /// How far it lies above the land round it.
    pub prominence: f32,
}

fn texture(name: &str) -> Image {
    independencia_art::load(&format!("ground/{name}"), independencia_art::PICTURE, |file| Image::decode(&file.bytes))
        .unwrap_or_else(|| Image::paint(UVec2::ONE, |_| PLACEHOLDER.extend(1.0)))
}

fn layer_of(ground: Ground) -> usize {
    match ground {
        Ground::Grass => 0,
        Ground::Woods => 1,
        Ground::Clay => 2,
        Ground::Field => 3,
        Ground::Road | Ground::Ford => 4,
        Ground::Cobbles => 5,
        Ground::Rock | Ground::Crag => 6,
        Ground::Sand | Ground::Water | Ground::Bridge => 7,
    }
}

/// The cells of [`Square::grounds`].
pub fn neighbourhood(cell: IVec2) -> impl Iterator<Item = IVec2> {
    grid(cell - 1, cell + 2)
}

/// What multiplies the green of grass at a place: it is lush by the water, and dry in patches and on the heights.
pub fn grass_tint(place: Vec2, above_water: f32) -> Vec3 {
    let patches = smooth(place * 0.07, 2) * 0.65 + smooth(place * 0.23, 3) * 0.35;
    LUSH.lerp(
        PARCHED,
        ramp(0.25, 1.0, patches + ramp(0.0, 6.0, above_water) * 0.32 - ramp(0.6, 0.1, above_water) * 0.2),
    )
}

pub fn paint(&Square { cell, grounds, built_on, above_water, prominence }: &Square) -> Paint {
    // Neighbours have a say, which rounds off the grid's steps, and chance frays what is left of them.
    const SAY: [f32; 9] = [1.0, 2.0, 1.0, 2.0, 5.0, 2.0, 1.0, 2.0, 1.0];
    let (place, mut shares) = (cell.as_vec2(), [0.0; LAYERS]);
    for (ground, say) in grounds.into_iter().zip(SAY) {
        let (layer, is_laid_out) = (layer_of(ground), matches!(ground, Ground::Cobbles | Ground::Field));
        shares[layer] += say * if is_laid_out { 1.2 } else { 0.7 + 0.6 * chance(cell, layer as u32) };
    }
    // Grass is worn through in places, and creeps over bare earth in others.
    let (wear, [grass, clay, rock]) =
        (smooth(place * 0.31, 4), [Ground::Grass, Ground::Clay, Ground::Rock].map(layer_of));
    let worn = shares[grass] * ramp(0.74, 0.98, wear) * ramp(0.4, 0.7, smooth(place * 0.06, 5)) * 0.5;
    let overgrown = [shares[clay] * ramp(0.4, 0.05, wear) * 0.47, shares[rock] * ramp(0.6, 0.1, wear) * 0.5];
    shares[grass] += overgrown[0] + overgrown[1] - worn;
    shares[clay] += worn - overgrown[0];
    shares[rock] -= overgrown[1];
    let total: f32 = shares.iter().sum();
    let shares = shares.map(|share| share / total);

    let greenness = shares[grass] + shares[layer_of(Ground::Woods)] * 0.5;
    let light = (0.95 + 0.1 * smooth(place * 0.4, 6)) * (1.0 + (prominence * 0.22).clamp(-0.12, 0.1));
    let tint = Vec3::ONE.lerp(grass_tint(place, above_water), greenness) * light;
    let crags = grounds.iter().filter(|&&ground| ground == Ground::Crag).count();
    Paint { shares, tint: tint * Vec3::ONE.lerp(vec3(0.5, 0.52, 0.58), built_on), bareness: crags as f32 / 12.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ground_has_its_texture_and_keeps_its_own_square() {
        for ground in Ground::all() {
            let square =
                Square { cell: IVec2::ONE, grounds: [ground; 9], built_on: 0.0, above_water: 1.0, prominence: 0.0 };
            let paint = paint(&square);
            assert!(paint.shares[layer_of(ground)] >= 0.5, "{ground:?}");
            assert!(SURFACES.colour(&paint).distance(PLACEHOLDER) > 0.5, "{ground:?}");
        }
    }
}
