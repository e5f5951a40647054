//! The vocabulary that server and clients share. It knows nothing of I/O, async or graphics.

mod geometry;

pub use geometry::{Angle, Distance, Offset, Pos, TILE, Tile, UNIT_RADIUS};
