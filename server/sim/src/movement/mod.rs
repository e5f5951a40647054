//! From an order to a step: a formation gives each unit a place, a trail leads its company there, the unit keeps to
//! its lane beside the trail, and steering gets it past other units.

mod band;
mod block;
mod course;
mod crowd;
mod files;
mod formation;
mod giving_way;
mod muster;
mod slipping;
mod steering;
mod trails;

pub use band::Lane;
pub use block::Block;
pub use course::{Course, Progress};
pub use crowd::Crowd;
pub use files::{File, Files};
pub use formation::Rank;
pub use giving_way::Stance;
pub use muster::Musters;
pub use steering::Gait;
pub use trails::Trails;
