//! The game's art, from its files. Lengths are in tiles, and a model faces along x with its right hand towards z.

pub mod bridge;
pub mod flags;
pub mod ground;
mod models;
pub mod palette;
pub mod people;
pub mod pictures;
pub mod plants;
pub mod props;
pub mod works;

pub use independencia_engine::noise;
pub use models::METRES_PER_TILE;
