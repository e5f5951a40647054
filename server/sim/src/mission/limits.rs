//! What a script may use. Each is several times what the built-in missions need.

use independencia_world::{TICKS_PER_SECOND, Tick};

/// Triggers are looked at this often.
pub const BEAT_TICKS: Tick = TICKS_PER_SECOND / 4;
/// For all that a script does in one beat.
pub const MAX_STEPS: u64 = 100_000;
/// A change to the field may search for a route or rebuild a part of the router, so it counts as many steps.
pub const DEED_STEPS: u64 = 200;
/// The ground for a structure is looked for about 20 tiles round.
pub const SITES_TRIED: usize = 1200;
/// Looking at this many units counts as one step.
pub const UNITS_PER_STEP: usize = 8;

/// These two keep the interpreter well within a thread's stack.
pub const MAX_CALL_DEPTH: usize = 12;
pub const MAX_NESTING: usize = 32;

/// These bound the memory of one beat.
pub const MAX_STRING_BYTES: usize = 1024;
pub const MAX_ARRAY_ITEMS: usize = 64;
pub const MAX_VARIABLES: usize = 128;

/// These bound a snapshot. The first is for triggers, notes and groups, each.
pub const MAX_KEPT: usize = 128;
pub const MAX_OBJECTIVES: usize = 32;
/// The latest lines of dialogue, which clients show one after another.
pub const MAX_LINES: usize = 8;
/// Units on the map, of both sides, past which a script can add none.
pub const MAX_UNITS: i64 = 1000;
/// A day, and a fortune: far from any overflow.
pub const MAX_SECONDS: i64 = 86_400;
pub const MAX_REALES: i64 = 100_000;
