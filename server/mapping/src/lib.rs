//! Makes playable maps from other people's formats: heightmaps, and Moving AI maps.

mod formats;
mod heightmap;
mod landscape;
mod settlement;
mod source;

pub use heightmap::{Crop, Heightmap};
pub use landscape::{MAX_IMPORTED_SIDE, MAX_RELIEF_METRES, Shaping, landscape, natural_ground, water_on};
pub use settlement::{reach, settle};
pub use source::{Source, from_moving_ai};
