//! What server and clients say to each other, and how. It knows nothing of the simulation.

pub mod codec;
pub mod echo;
pub mod framing;
pub mod limits;
pub mod quic;
pub mod replay;
pub mod stored;

mod address;
mod connection_ids;
mod lobby;
mod message;
mod password;
mod random;
mod refusal;
mod saves;
mod team;
mod text;
mod window;

pub use address::{Address, AddressError, DEFAULT_PORT, Fingerprint, LAN_SERVICE};
pub use lobby::{
    ChatLine, ChatScope, MatchSettings, MatchSummary, Occupant, Pace, Pause, Phase, Request, Role, RoomState,
};
pub use message::{
    Bulletin, ClientMessage, Dismissal, Greeting, Hello, Opening, PlayerSecret, ServerMessage, ServerStatus,
};
pub use password::Password;
pub use random::random_bytes;
pub use refusal::Refusal;
pub use saves::{BadSave, SaveFault, SaveId, SaveList, SaveSummary};
pub use team::{SurrenderVote, TeamNews};
pub use text::{clean_chat, clean_name, clean_player_name, outline, same_name};
