//! Chance is keyed by unit and tick, not drawn from one stream, so a hidden fight cannot change a visible one.

pub fn roll(seed: u64, key: u32, tick: u32) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&(u64::from(key) << 32 | u64::from(tick)).to_le_bytes(), seed)
}
