//! What server and clients say to each other, and how. It knows nothing of the simulation.

pub mod codec;
pub mod framing;
pub mod limits;
pub mod quic;
pub mod stored;

mod address;
mod lobby;
mod message;
mod refusal;
mod saves;
mod text;

pub use address::{Address, AddressError, DEFAULT_PORT, Fingerprint};
pub use lobby::{ChatLine, ChatScope, MatchSettings, MatchSummary, Occupant, Pace, Phase, Request, Role, RoomState};
pub use message::{ClientMessage, Dismissal, Greeting, Hello, Opening, PlayerSecret, ServerMessage};
pub use refusal::Refusal;
pub use saves::{BadSave, SaveFault, SaveId, SaveList, SaveSummary};
pub use text::{clean_chat, clean_name, same_name};
