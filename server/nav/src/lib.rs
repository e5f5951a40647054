//! Routes and reachability on a grid of walking costs. It knows nothing of units or players.

#![deny(clippy::float_arithmetic, clippy::iter_over_hash_type, clippy::disallowed_types)]

mod bitboard;
mod exact;
mod grid;
mod router;

pub use exact::{ExactSearch, Visit};
pub use grid::{BASE_COST, BLOCKED, Cost, Grid, MAX_SIDE};
pub use router::{Route, Router};
