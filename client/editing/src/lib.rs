//! What the map editor does to a map, without its interface. Places are in tiles, and a cell names a tile or its
//! north-west corner.

mod brush;
mod clip;
mod document;
mod draft;
mod generate;
mod layout;
mod mirror;
pub mod mission;
mod path;
pub mod props;
mod recovery;
mod region;
mod shore;
mod things;
mod town;
pub mod whim;

pub use brush::{Brush, Effect, Stroke};
pub use clip::{Clip, Layers};
pub use document::{Document, SaveError};
pub use draft::{Affairs, Draft};
pub use generate::{flat, generate};
pub use mirror::{Half, Mirror};
pub use recovery::{Locker, Orphan};
pub use region::{Region, cell_of, place_of, pos_of, tile_of};
pub use things::Thing;
