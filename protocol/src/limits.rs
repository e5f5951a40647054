//! Every limit of the protocol, with its reason.

use std::time::Duration;

use independencia_world::{TICKS_PER_SECOND, Tick};

/// Room for an order to 50,000 units.
pub const MAX_CLIENT_FRAME_BYTES: usize = 256 << 10;
/// A greeting or a hello holds a few short fields; strangers get no more room than that.
pub const MAX_GREETING_BYTES: usize = 1 << 10;
/// Room for the largest map, or a whole view of 100,000 units.
pub const MAX_SERVER_FRAME_BYTES: usize = 32 << 20;
/// The text of the largest map with its rules, and the most that is read of any map, rules or config file.
pub const MAX_SCENARIO_BYTES: usize = 64 << 20;

/// Fits on a lobby's seat.
pub const MAX_NAME_CHARS: usize = 32;
pub const MAX_CHAT_CHARS: usize = 300;
/// Room for a sentence, or for what a password manager makes.
pub const MAX_PASSWORD_CHARS: usize = 128;

/// Twice as long as people's worst Wi-Fi stalls.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// A client that hears nothing speaks this often, which is how a server learns of its new address, and how it learns
/// of a restart. In play it speaks more often anyway.
pub const KEEP_ALIVE: Duration = Duration::from_millis(400);
/// For the QUIC handshake and the greetings together.
pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(6);

/// A client confirms a frame this often, which costs it next to nothing.
pub const CONFIRM_EVERY_TICKS: Tick = 5;
/// A client this far behind gets nothing more until it has caught up, and then one whole view.
pub const MAX_LAG_TICKS: Tick = 2 * TICKS_PER_SECOND;
