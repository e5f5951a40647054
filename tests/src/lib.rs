//! Starts the real binaries for tests. `tests/run` builds them first.

mod ages;
mod bot;
mod journals;
mod link;
mod monitor;
mod process;
mod server;

pub use ages::view_ages_ms;
pub use bot::{Bot, units_of};
pub use journals::{edit_journal, journals_in};
pub use link::until;
pub use monitor::{Monitor, metric};
pub use process::{Ending, PATIENCE, Process, binary, run};
pub use server::Server;
