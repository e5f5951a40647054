//! What sets one commander apart from another. Levels differ in skill only; none gets money or sight that a person
//! would not.

use independencia_world::{Level, Seat, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Style {
    pub think_ticks: Tick,
    /// The army stays at home until then.
    pub sets_out_at: Tick,
    /// The part of its fighters that shoot.
    pub ranged_percent: u32,
    /// It raises troops until its army fills this part of its cap.
    pub army_percent: u32,
    /// The part of each minute in which it remembers to raise troops, and how many it orders at a time.
    pub diligence_percent: u32,
    pub recruits_at_once: usize,
    /// The odds that it wants before it attacks, against those that are usual.
    pub caution_percent: u32,
    pub raiding_parties: usize,
    /// Whether it scouts, researches, retreats, guards its leader and uses abilities.
    pub is_skilled: bool,
    pub expands: bool,
    pub tax: TaxPolicy,
    /// Gives it a liking for some towns over others.
    pub dice: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TaxPolicy {
    AlwaysLow,
    AlwaysHigh,
    /// High until a town's unrest reaches this per cent, then low until it has cooled.
    UpTo(u8),
}

impl Style {
    pub fn new(seat: Seat, level: Level, seed: u64) -> Self {
        let dice = xxhash_rust::xxh3::xxh3_64_with_seed(&[seat.side as u8, seat.index], seed);
        let after = |seconds: Tick, spread: Tick| (seconds + (dice >> 8) as Tick % spread) * TICKS_PER_SECOND;
        let hard = Self {
            think_ticks: 10,
            sets_out_at: after(0, 30),
            ranged_percent: 40 + (dice % 36) as u32,
            army_percent: 100,
            diligence_percent: 100,
            recruits_at_once: 8,
            caution_percent: 75 + (dice >> 40) as u32 % 70,
            raiding_parties: 1 + (dice >> 48) as usize % 2,
            is_skilled: true,
            expands: true,
            tax: TaxPolicy::UpTo(60),
            dice,
        };
        match level {
            Level::Hard => hard,
            Level::Normal => Self {
                think_ticks: 40,
                sets_out_at: after(30, 30),
                army_percent: 70,
                diligence_percent: 75,
                recruits_at_once: 1,
                raiding_parties: 1,
                tax: TaxPolicy::UpTo(30),
                ..hard
            },
            Level::Easy => Self {
                think_ticks: 80,
                sets_out_at: after(70, 30),
                army_percent: 40,
                diligence_percent: 40,
                recruits_at_once: 1,
                raiding_parties: 0,
                is_skilled: false,
                tax: TaxPolicy::AlwaysLow,
                ..hard
            },
        }
    }
}
