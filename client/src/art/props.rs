//! The models that a map can name.

use independencia_engine::Model;
use independencia_engine::glam::{Vec2, vec3};

use super::models;

/// A variant will do for some ground if it is stretched no more than this many times as much as the best.
const AS_GOOD_A_FIT: f32 = 1.17;

/// `footprint` is the prop's depth and width in tiles, or zero if it blocks none.
pub fn model(kind: &str, footprint: Vec2, variant: usize) -> Model {
    let (name, ground) = (format!("props/{kind}"), footprint.max(Vec2::ONE));
    // What stands on one tile, such as a tree, may spread as far as it was made to.
    let stretch = |model| if ground == Vec2::ONE { Vec2::ONE } else { models::stretch(model, ground + 0.3) };
    let variants = models::variants(&name);
    let misfits: Vec<f32> = variants.iter().map(stretch).map(|by| by.max(by.recip()).element_product()).collect();
    let least = misfits.iter().copied().fold(f32::INFINITY, f32::min);
    let fitting: Vec<_> = variants.iter().zip(misfits).filter(|(_, misfit)| *misfit <= least * AS_GOOD_A_FIT).collect();
    let Some(&(chosen, _)) = fitting.get(variant % fitting.len().max(1)) else {
        return models::placeholder(&name, vec3(ground.x, 1.0, ground.y));
    };
    let mut model = chosen.clone();
    models::fit(&mut model, stretch(chosen));
    model
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use independencia_assets::{MAPS, MISSIONS};
    use independencia_engine::glam::vec2;

    use super::*;

    #[test]
    fn built_in_maps_have_every_model_and_an_unknown_prop_stands_out() {
        let maps = MAPS.iter().chain(MISSIONS).map(|(_, text)| independencia_world::Map::from_toml(text).unwrap());
        for kind in BTreeSet::from_iter(maps.flat_map(|map| map.props).map(|prop| prop.kind)) {
            assert!(!models::is_placeholder(&model(&kind.to_uppercase(), Vec2::ZERO, 0)), "{kind}");
        }
        assert!(models::is_placeholder(&model("windmill", Vec2::ZERO, 0)));
    }

    #[test]
    fn a_building_covers_its_ground_and_houses_of_each_size_come_in_four_styles() {
        for (kind, ground, styles) in [
            ("house", vec2(2.0, 3.0), 4),
            ("house", vec2(2.0, 4.0), 4),
            ("town-hall", vec2(6.0, 4.0), 1),
            ("church", vec2(6.0, 4.0), 1),
            ("church", vec2(3.0, 9.0), 1),
        ] {
            let meshes: Vec<_> = (0..8).map(|variant| model(kind, ground, variant).still()).collect();
            assert_eq!(BTreeSet::from_iter(meshes.iter().map(|mesh| mesh.vertices.len())).len(), styles, "{kind}");
            for (min, max) in meshes.iter().map(|mesh| mesh.bounds()) {
                assert!(vec2(max.x - min.x, max.z - min.z).abs_diff_eq(ground + 0.3, 0.4), "{kind}: {min} {max}");
            }
        }
    }
}
