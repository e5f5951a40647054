//! The server: lobby and match logic without I/O (`lobby`, `play`), inside a thin tokio shell (`net`).

pub mod catalogue;
pub mod config;
pub mod lobby;
pub mod play;

mod certificate;
mod embedded;
mod net;

pub use certificate::Certificate;
pub use embedded::Embedded;
pub use net::Server;
