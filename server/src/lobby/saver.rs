//! When a room's match is saved.

use std::collections::BTreeMap;
use std::io::ErrorKind;

use independencia_protocol::{MatchSummary, Refusal, SaveId, SaveSummary, ServerMessage};
use independencia_world::{Seat, TICKS_PER_SECOND, Tick};

use super::seats::Seats;
use super::{Allowance, Guard};
use crate::play::Match;
use crate::saves::{Draft, Header, Lineage, Occasion};

/// Of game time. In single-player, which has no journal, it is the most that a crash can lose.
pub const AUTOSAVE_TICKS: Tick = 2 * 60 * TICKS_PER_SECOND;
/// Each holds a snapshot in memory until the disk has taken it.
const MAX_UNWRITTEN: usize = 4;

pub struct Saver {
    pub lineage: Lineage,
    /// The save that the match was loaded from, and its tick.
    pub origin: Option<(SaveId, Tick)>,
    pub drafts: Vec<Draft>,
    unwritten: usize,
    /// By seat, so that coming back does not renew it. `None` is for those who leave.
    allowances: BTreeMap<Option<Seat>, Allowance>,
    autosaved_at: Tick,
    /// Whether anyone has played since. What an army suffers with nobody to lead it is not worth keeping.
    has_news: bool,
    are_autosaves_failing: bool,
    is_journal_failing: bool,
}

impl Saver {
    pub fn new(lineage: Lineage, origin: Option<(SaveId, Tick)>) -> Self {
        Self {
            lineage,
            origin,
            drafts: Vec::new(),
            unwritten: 0,
            allowances: BTreeMap::new(),
            autosaved_at: origin.map_or(0, |(_, tick)| tick),
            has_news: false,
            are_autosaves_failing: false,
            is_journal_failing: false,
        }
    }

    pub fn resumed(lineage: Lineage, origin: Option<(SaveId, Tick)>, tick: Tick, has_news: bool) -> Self {
        Self { autosaved_at: tick - tick % AUTOSAVE_TICKS, has_news, ..Self::new(lineage, origin) }
    }

    pub fn admit(&mut self, asker: Option<Seat>, clock: Tick) -> Result<(), Refusal> {
        if self.unwritten >= MAX_UNWRITTEN {
            return Err(Refusal::TooFast);
        }
        self.allowances.entry(asker).or_insert(Allowance::SAVES).spend(Allowance::SAVE_COST, clock)
    }

    pub fn note_play(&mut self) {
        self.has_news = true;
    }

    pub fn has_news(&self) -> bool {
        self.has_news
    }

    pub fn autosave_due(&mut self, play: &Match, has_players: bool, clock: Tick) -> Option<Occasion> {
        if !self.has_news || play.is_over() {
            None
        } else if has_players {
            let is_due = play.game().sim().tick() - self.autosaved_at >= AUTOSAVE_TICKS;
            (is_due && self.unwritten < MAX_UNWRITTEN).then_some(Occasion::Interval)
        } else {
            self.admit(None, clock).ok().map(|()| Occasion::Parting)
        }
    }

    /// The save takes the name in `room`.
    pub fn save(&mut self, occasion: Occasion, room: MatchSummary, (seats, guard): (&Seats, &Guard), play: &Match) {
        let MatchSummary { name, map, mode, army_size, seats: occupants, .. } = room;
        let (tick, is_autosave) = (play.game().sim().tick(), !matches!(occasion, Occasion::AskedBy(_)));
        if is_autosave {
            (self.autosaved_at, self.has_news) = (tick, false);
        }
        let summary = SaveSummary { name, is_autosave, map, mode, tick, saved_at_ms: 0, seats: occupants };
        let header = Header {
            summary,
            occasion,
            lineage: self.lineage,
            holders: seats.holders(),
            army_size,
            guard: guard.clone(),
        };
        self.drafts.push(Draft::new(header, play, self.origin.map(|(id, _)| id)));
        self.unwritten += 1;
    }

    /// A disk that fails both the journal and the autosaves gives one warning.
    pub fn report_journal(&mut self, failure: Option<ErrorKind>) -> Option<ServerMessage> {
        let had_warned =
            std::mem::replace(&mut self.is_journal_failing, failure.is_some()) || self.are_autosaves_failing;
        failure.filter(|_| !had_warned).map(|cause| ServerMessage::Refused(Refusal::SaveFailed(cause.to_string())))
    }

    /// What to tell of a write. Autosaves that go on failing give one warning.
    pub fn report(&mut self, occasion: Occasion, result: Result<SaveSummary, Refusal>) -> Option<ServerMessage> {
        self.unwritten = self.unwritten.saturating_sub(1);
        let is_autosave = !matches!(occasion, Occasion::AskedBy(_));
        let had_warned = is_autosave
            && (std::mem::replace(&mut self.are_autosaves_failing, result.is_err()) || self.is_journal_failing);
        match result {
            Ok(save) => Some(ServerMessage::Saved(save)),
            Err(refusal) => (!had_warned).then_some(ServerMessage::Refused(refusal)),
        }
    }
}
