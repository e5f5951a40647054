//! Why a replay cannot be had.

use independencia_link::FetchError;
use independencia_protocol::clean_chat;
use independencia_protocol::replay::{BadReplay, ReplayFault};

use super::Text;

impl Text {
    pub fn replay_fault(&self, fault: &ReplayFault) -> String {
        match fault {
            ReplayFault::NotAReplay => self.get("replays-not-a-replay"),
            ReplayFault::Newer(version) => self.with("saves-newer", &[("version", version.into())]),
            ReplayFault::Damaged(cause) => self.with("replays-damaged", &[("cause", cause.into())]),
            ReplayFault::Empty => self.get("replays-no-view"),
            ReplayFault::Oversized => self.get("replays-oversized"),
            ReplayFault::Unreadable(cause) => self.with("saves-unreadable", &[("cause", cause.into())]),
        }
    }

    pub fn bad_replay(&self, BadReplay { path, fault }: &BadReplay) -> String {
        let name = clean_chat(&path.file_name().unwrap_or_default().to_string_lossy()).unwrap_or_default();
        self.with("replays-bad", &[("name", name.into()), ("fault", self.replay_fault(fault).into())])
    }

    pub fn fetch_error(&self, error: &FetchError) -> String {
        match error {
            FetchError::NotOffered => self.get("replays-not-offered"),
            FetchError::Interrupted => self.get("replays-interrupted"),
            FetchError::BadServer => self.get("replays-bad-server"),
            FetchError::Store(error) => self.with("failed-store", &[("cause", error.to_string().into())]),
        }
    }
}
