//! Waiting on the game's own client.

use std::time::Instant;

use independencia_link::{Event, Link};

use crate::PATIENCE;

#[track_caller]
pub fn until<T>(link: &Link, mut find: impl FnMut(Event) -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let event = link.next_within(deadline.saturating_duration_since(Instant::now())).expect("it never came");
        assert!(!matches!(event, Event::Failed(_)), "{event:?}");
        if let Some(found) = find(event) {
            return found;
        }
    }
}
