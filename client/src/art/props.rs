//! The models that a map can name.

use independencia_engine::Model;
use independencia_engine::glam::{Vec2, Vec3};

use super::palette::PLACEHOLDER;
use super::plants::{self, Plant};
use super::{buildings, mesh};

/// `footprint` is the prop's depth and width in tiles.
pub fn model(kind: &str, footprint: Vec2, variant: usize) -> Model {
    let half = footprint.max(Vec2::ONE) / 2.0;
    let mesh = match kind.to_lowercase().as_str() {
        "tree" => return Plant::Tree.model(),
        "house" => mesh(|builder| buildings::house(builder, half, variant)),
        "town-hall" => mesh(|builder| buildings::town_hall(builder, half)),
        "church" => mesh(|builder| buildings::church(builder, half)),
        "well" => mesh(buildings::well),
        "edict-post" => mesh(buildings::edict_post),
        "boulder" => mesh(|builder| plants::boulder(builder, half.min_element() * 1.3)),
        _ => {
            tracing::warn!(?kind, "this prop has no model");
            mesh(|builder| {
                let corner = Vec3::new(half.x, 1.0, half.y);
                builder.colour(PLACEHOLDER).cuboid(-corner, corner);
            })
        }
    };
    mesh.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_placeholder(kind: &str) -> bool {
        model(kind, Vec2::splat(3.0), 0).levels[0].mesh.vertices.iter().any(|vertex| vertex.colour == PLACEHOLDER)
    }

    #[test]
    fn built_in_maps_have_every_model_and_an_unknown_prop_stands_out() {
        for (_, text) in independencia_assets::MAPS {
            for prop in independencia_world::Map::from_toml(text).unwrap().props {
                assert!(!is_placeholder(&prop.kind), "{}", prop.kind);
            }
        }
        assert!(is_placeholder("windmill"));
    }
}
