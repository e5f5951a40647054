//! Choosing a target, getting into range, and what blows do.

mod blows;
mod engagement;
mod targets;

pub use blows::Blow;
pub use engagement::is_on_guard;
pub use targets::Targets;
