//! The server: lobby and match logic without I/O (`lobby`, `play`), inside a thin tokio shell (`net`).
//! `saves` keeps matches on disk.

pub mod catalogue;
pub mod config;
pub mod lobby;
pub mod play;
pub mod replays;
pub mod saves;

mod certificate;
mod embedded;
mod net;

pub use certificate::Certificate;
pub use embedded::Embedded;
pub use net::{Server, reachable_addresses};
