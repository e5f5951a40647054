//! Runs a minute of a match as a server would, and measures it.

use std::time::Duration;

use cpu_time::ProcessTime;
use independencia_server::play::Broadcast;
use independencia_sim::Sim;
use independencia_world::{Audience, Order, PerSide, Seat, Side, TICKS_PER_SECOND, Tick};
use serde::Serialize;

const SECONDS: usize = 60;
const WINDOW_SECONDS: usize = 10;
const WINDOW_TICKS: usize = WINDOW_SECONDS * TICKS_PER_SECOND as usize;
/// The length in front of each frame.
const FRAMING_BYTES: usize = 4;

#[derive(Serialize)]
pub struct Report {
    units: usize,
    died: usize,
    cpu_ms_per_second: f64,
    worst_10s_cpu_ms_per_second: f64,
    tick_ms_p99: f64,
    /// The most that a tick took, over the mean of its 10 seconds.
    worst_tick_over_mean: f64,
    worst_10s_bytes_per_second: usize,
    searches: u64,
    hash: String,
}

/// Times the simulation, fog and the encoding of both sides' views, on this thread.
pub fn measure(mut sim: Sim, mut orders_at: impl FnMut(Tick) -> Vec<(Seat, Order)>) -> Report {
    let living = |sim: &Sim| sim.view(Audience::Spectators).units.len();
    let units = living(&sim);
    let mut broadcasts = PerSide::from_fn(|side| Broadcast::new(&sim, Audience::Side(side)));
    let (mut times, mut sizes) = (Vec::new(), PerSide::<Vec<usize>>::default());
    for tick in 0..SECONDS as Tick * TICKS_PER_SECOND {
        let orders = orders_at(tick);
        let began = ProcessTime::now();
        sim.step(&orders);
        for side in Side::ALL {
            sizes[side].push(broadcasts[side].encode(&sim).len() + FRAMING_BYTES);
        }
        times.push(began.elapsed());
    }
    let total = |ticks: &[Duration]| ticks.iter().sum::<Duration>();
    let spike = |ticks: &[Duration]| Some(ticks.iter().max()?.div_duration_f64(total(ticks) / WINDOW_TICKS as u32));
    let bytes =
        Side::ALL.iter().flat_map(|&side| sizes[side].windows(WINDOW_TICKS)).map(|sizes| sizes.iter().sum::<usize>());
    let rounded = |value: f64| (value * 1000.0).round() / 1000.0;
    let milliseconds = |time: Duration| rounded(time.as_secs_f64() * 1000.0);
    let mut sorted = times.clone();
    sorted.sort_unstable();
    Report {
        units,
        died: units - living(&sim),
        cpu_ms_per_second: milliseconds(total(&times) / SECONDS as u32),
        worst_10s_cpu_ms_per_second: milliseconds(
            times.windows(WINDOW_TICKS).map(total).max().unwrap_or_default() / WINDOW_SECONDS as u32,
        ),
        tick_ms_p99: milliseconds(sorted[sorted.len() * 99 / 100]),
        worst_tick_over_mean: rounded(times.chunks(WINDOW_TICKS).filter_map(spike).fold(0.0, f64::max)),
        worst_10s_bytes_per_second: bytes.max().unwrap_or_default() / WINDOW_SECONDS,
        searches: Side::ALL.iter().map(|&side| sim.searches(side)).sum(),
        hash: format!("{:016x}", sim.hash()),
    }
}
