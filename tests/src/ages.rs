//! How old a player's view is.

use std::time::{Duration, Instant};

use independencia_world::Tick;

/// The age of the newest view that had arrived, at every hundredth of a second, in order of size. It counts from when
/// a client beside the server got the same tick. Both lists hold ticks and their arrivals.
pub fn view_ages_ms(beside_server: &[(Tick, Instant)], far: &[(Tick, Instant)]) -> Vec<f64> {
    let mut ages = Vec::new();
    let Some(&(_, mut now)) = far.first() else { return ages };
    for (&(tick, _), &(_, replaced)) in far.iter().zip(&far[1..]) {
        let made = beside_server.binary_search_by_key(&tick, |(tick, _)| *tick).ok().map(|at| beside_server[at].1);
        while now < replaced {
            ages.extend(made.map(|made| now.saturating_duration_since(made).as_secs_f64() * 1000.0));
            now += Duration::from_millis(10);
        }
    }
    ages.sort_by(f64::total_cmp);
    ages
}
