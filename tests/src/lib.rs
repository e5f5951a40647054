//! Starts the real binaries for tests. `tests/run` builds them first.

mod bot;
mod monitor;
mod process;
mod server;

pub use bot::{Bot, units_of};
pub use monitor::{Monitor, metric};
pub use process::{Ending, PATIENCE, Process, binary, run};
pub use server::Server;
