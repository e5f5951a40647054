//! What keeps a crowd of spectators cheap: whatever one of them does would otherwise be told to each of the others.

use independencia_protocol::Refusal;
use independencia_world::{TICKS_PER_SECOND, Tick};

use super::Room;
use crate::lobby::Allowance;

/// How long the number of spectators that a crowd is shown may be out of date.
const RECOUNT_TICKS: Tick = 2 * TICKS_PER_SECOND;
/// For the whole crowd. Nobody can read more.
const CHAT_LINES: Allowance = Allowance::new(4, 20);

pub struct Gallery {
    recount_at: Option<Tick>,
    chat: Allowance,
}

impl Gallery {
    pub const NEW: Self = Self { recount_at: None, chat: CHAT_LINES };
}

impl Room {
    pub(super) fn note_coming_or_going(&mut self, is_only_watching: bool) {
        if is_only_watching && self.members.is_crowd() {
            self.gallery.recount_at.get_or_insert(self.pacer.clock() + RECOUNT_TICKS);
        } else {
            self.has_changed = true;
        }
    }

    pub(super) fn take_recount(&mut self) -> bool {
        self.gallery.recount_at.take_if(|due| *due <= self.pacer.clock()).is_some()
    }

    pub(super) fn admit_crowd_chat(&mut self, index: usize) -> Result<(), Refusal> {
        let is_of_crowd = self.members.list[index].is_spectator && self.members.is_crowd();
        if is_of_crowd { self.gallery.chat.spend(1, self.pacer.clock()) } else { Ok(()) }
    }
}
