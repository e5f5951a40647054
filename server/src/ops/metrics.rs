//! Figures for Prometheus. No label holds anything that a player chose.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use independencia_protocol::Phase;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::Operator;

pub const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// What is counted as it happens. The rest is read when it is asked for.
pub struct Tally {
    tick_seconds: Histogram,
    late_ticks: Counter,
    pub failed_matches: Counter,
    pub failed_writes: Counter,
    pub connections_opened: Counter,
    pub connections_refused: Counter,
}

pub static TALLY: LazyLock<Tally> = LazyLock::new(|| Tally {
    tick_seconds: Histogram::new(exponential_buckets(0.0001, 2.0, 12)),
    late_ticks: Counter::default(),
    failed_matches: Counter::default(),
    failed_writes: Counter::default(),
    connections_opened: Counter::default(),
    connections_refused: Counter::default(),
});

impl Tally {
    pub fn tick(&self, took: Duration, is_late: bool) {
        self.tick_seconds.observe(took.as_secs_f64());
        self.late_ticks.inc_by(is_late.into());
    }
}

pub fn report(operator: &Operator) -> String {
    let mut registry = Registry::default();
    let ours = registry.sub_registry_with_prefix("independencia");
    let (matches, by_phase) = (operator.matches(), Family::<[(&str, &str); 1], Gauge<u64, AtomicU64>>::default());
    for (phase, label) in [(Phase::Gathering, "gathering"), (Phase::Playing, "playing"), (Phase::Finished, "finished")]
    {
        let count = matches.iter().filter(|summary| summary.phase == phase).count();
        by_phase.get_or_create(&[("phase", label)]).set(count as u64);
    }
    ours.register("matches", "Open matches", by_phase);
    for (name, help, value) in [
        ("clients", "Connected clients", operator.client_count() as i64),
        ("spectators", "Clients who watch a match", matches.iter().map(|summary| i64::from(summary.spectators)).sum()),
        ("draining", "1 while no new match is taken", operator.is_draining().into()),
    ] {
        ours.register(name, help, ConstGauge::new(value));
    }
    ours.register("tick_seconds", "How long a tick took", TALLY.tick_seconds.clone());
    for (name, help, counter) in [
        ("late_ticks", "Ticks that ended after the next was due", &TALLY.late_ticks),
        ("failed_matches", "Matches that a panic ended", &TALLY.failed_matches),
        ("failed_writes", "Writes to the data folder that failed", &TALLY.failed_writes),
        ("connections_opened", "Clients let in", &TALLY.connections_opened),
        ("connections_refused", "Connections that were refused or dropped for a fault", &TALLY.connections_refused),
    ] {
        ours.register(name, help, counter.clone());
    }
    let cpu = cpu_time::ProcessTime::now().as_duration().as_secs_f64();
    registry.register("process_cpu_seconds", "CPU time of all threads", ConstCounter::new(cpu));
    if let Some(memory) = memory_stats::memory_stats() {
        registry.register(
            "process_resident_memory_bytes",
            "Memory in use",
            ConstGauge::new(memory.physical_mem as i64),
        );
    }
    let mut text = String::new();
    encode(&mut text, &registry).expect("a string takes whatever is written to it");
    text
}
