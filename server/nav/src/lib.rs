//! Routes and reachability on a grid of walking costs. It knows nothing of units or players.

#![deny(clippy::float_arithmetic, clippy::iter_over_hash_type, clippy::disallowed_types)]

mod bitboard;
mod exact;
mod graph;
mod grid;
mod landmarks;
pub mod movingai;
mod patch;
mod reach;
mod router;
mod search;
mod sector;
mod straighten;

pub use exact::{ExactSearch, Visit};
pub use grid::{BASE_COST, BLOCKED, Cost, Grid, MAX_SIDE};
pub use router::{Route, Router};
