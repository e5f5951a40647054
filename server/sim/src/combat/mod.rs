//! Choosing a target, getting into range, and what blows do.

mod abilities;
mod blows;
mod engagement;
mod targets;

pub use blows::Blow;
pub use engagement::{Reach, is_on_guard};
pub use targets::Targets;
