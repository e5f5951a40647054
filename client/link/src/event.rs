//! What a link tells its owner.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use independencia_protocol::replay::Statistics;
use independencia_protocol::{
    Bulletin, ChatLine, Fingerprint, MatchSummary, Refusal, RoomState, SaveList, SaveSummary,
};
use independencia_world::{Scenario, Seat, Tick, View};

use crate::LinkError;
use crate::errands::Courier;
use crate::playback::tape::Deck;

/// An owner who stops asking, such as a minimised window, finds the last two seconds of views when it returns.
const MAX_WAITING_VIEWS: usize = 40;
/// Hours of chat. Past it the oldest lines and lists go; what changes the link's state is always kept.
const MAX_WAITING_EVENTS: usize = 10_000;

#[derive(Clone, Debug)]
pub enum Event {
    /// Comes again after each reconnection.
    Connected {
        name: String,
        fingerprint: Fingerprint,
        maps: Vec<String>,
    },
    Matches(Vec<MatchSummary>),
    /// Comes again whenever anything in it changes, the pace included.
    Room(RoomState),
    /// A save or an autosave of this match is safely stored.
    Saved(SaveSummary),
    /// The answer to `ListSaves` and `DeleteSave`.
    Saves(SaveList),
    Chat(ChatLine),
    Team(independencia_protocol::TeamNews),
    Bulletin(Bulletin),
    Refused(Refusal),
    /// The map and rules are on their way.
    Downloading {
        received_bytes: usize,
        total_bytes: usize,
    },
    /// Views follow. It comes again after each reconnection, and handles stay valid across that.
    /// If the server has restarted, the next view may be a little older than the last, and replaces it.
    Started(Arc<Setup>),
    /// The delayed match has not reached its first tick.
    Waiting {
        ticks_left: Tick,
    },
    /// One for each tick, with gaps after a stall. The last of a match has an outcome.
    View {
        view: Arc<View>,
        arrived: Instant,
    },
    /// For a player, once the match is over: how both sides stood all through it.
    Statistics(Arc<Statistics>),
    Reconnecting,
    /// The last event.
    Failed(LinkError),
}

#[derive(Debug)]
pub struct Setup {
    pub scenario: Scenario,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    /// How far spectators run behind.
    pub delay_ticks: Tick,
}

#[derive(Default)]
pub(crate) struct Mailbox {
    contents: Mutex<Contents>,
    has_events: Condvar,
    pub courier: Courier,
    pub deck: Deck,
}

#[derive(Default)]
struct Contents {
    events: VecDeque<Event>,
    views: usize,
    round_trip: Duration,
}

impl Event {
    fn is_view(&self) -> bool {
        matches!(self, Event::View { .. })
    }
}

impl Mailbox {
    pub fn push(&self, event: Event) {
        if let Event::Room(room) = &event {
            self.deck.note_room(room);
        }
        let mut contents = self.lock();
        contents.views += usize::from(event.is_view());
        contents.events.push_back(event);
        if contents.views > MAX_WAITING_VIEWS {
            contents.drop_oldest(Event::is_view);
            contents.views -= 1;
        }
        if contents.events.len() > MAX_WAITING_EVENTS {
            contents.drop_oldest(|event| !event.is_view() && !matches!(event, Event::Started(_) | Event::Failed(_)));
        }
        self.has_events.notify_one();
    }

    pub fn pop(&self, patience: Duration) -> Option<Event> {
        let waited = self.has_events.wait_timeout_while(self.lock(), patience, |contents| contents.events.is_empty());
        let (mut contents, _) = waited.unwrap_or_else(PoisonError::into_inner);
        let event = contents.events.pop_front()?;
        contents.views -= usize::from(event.is_view());
        Some(event)
    }

    pub fn round_trip(&self) -> Duration {
        self.lock().round_trip
    }

    pub fn set_round_trip(&self, round_trip: Duration) {
        self.lock().round_trip = round_trip;
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn drop_oldest(&mut self, matches: impl Fn(&Event) -> bool) {
        if let Some(oldest) = self.events.iter().position(matches) {
            self.events.remove(oldest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_owner_who_was_away_finds_the_newest_views_and_all_else() {
        let mailbox = Mailbox::default();
        mailbox.push(Event::Reconnecting);
        for tick in 0..1000 {
            mailbox.push(Event::View { view: Arc::new(View { tick, ..View::default() }), arrived: Instant::now() });
        }
        let events: Vec<_> = std::iter::from_fn(|| mailbox.pop(Duration::ZERO)).collect();
        assert_eq!(events.len(), 1 + MAX_WAITING_VIEWS);
        assert!(matches!(&events[..], [Event::Reconnecting, .., Event::View { view, .. }] if view.tick == 999));
    }
}
