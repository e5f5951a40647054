//! Summing up measurements.

use serde_json::{Value, json};

/// The median, the 99th percentile and the greatest, to a tenth.
pub fn spread(mut values: Vec<f64>) -> Value {
    values.sort_by(f64::total_cmp);
    let at = |percent: usize| Some((values.get(values.len().saturating_sub(1) * percent / 100)? * 10.0).round() / 10.0);
    json!({"p50": at(50), "p99": at(99), "max": at(100)})
}

/// Between one view's arrival and the next's.
pub fn gaps_ms(arrivals: &[(u32, std::time::Instant)]) -> Vec<f64> {
    arrivals.windows(2).map(|pair| (pair[1].1 - pair[0].1).as_secs_f64() * 1000.0).collect()
}
