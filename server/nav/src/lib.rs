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
mod trace;

pub use exact::ExactSearch;
pub use grid::{BASE_COST, BLOCKED, Cost, Grid, MAX_SIDE};
pub use patch::SPAN as SECTOR_TILES;
pub use router::{Route, Router};
pub use trace::{Closed, Found, Search, Stage};
