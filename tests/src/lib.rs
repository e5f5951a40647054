//! Starts the real binaries for tests. `tests/run` builds them first.

mod bot;
mod process;
mod server;

pub use bot::{Bot, units_of};
pub use process::{Ending, PATIENCE, Process, binary, run};
pub use server::Server;
