//! A bridge, in pieces of one tile whose origin is the middle of the deck.

use independencia_engine::Model;
use independencia_engine::glam::vec3;

use super::models;

pub fn deck() -> Model {
    piece("bridge/deck")
}

/// On the edge of the tile that lies along x. Where people can step off, it has no parapet.
pub fn side(has_parapet: bool) -> Model {
    piece(if has_parapet { "bridge/parapet" } else { "bridge/side" })
}

fn piece(name: &str) -> Model {
    models::load_or_placeholder(name, vec3(1.0, 0.1, 1.0))
}
