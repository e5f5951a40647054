//! The server: lobby and match logic without I/O (`lobby`, `play`), inside a thin tokio shell (`net`).
//! `saves` and `journal` keep matches on disk, through the threads of `disk`.

pub mod catalogue;
pub mod config;
pub mod disk;
pub mod journal;
pub mod lab;
pub mod lobby;
pub mod ops;
pub mod play;
pub mod playable;
pub mod replays;
pub mod saves;

mod certificate;
mod embedded;
mod net;

pub use certificate::Certificate;
pub use embedded::Embedded;
pub use net::{Operator, Server, reachable_addresses};
