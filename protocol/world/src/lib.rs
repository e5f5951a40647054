//! The vocabulary that server and clients share. It knows nothing of I/O, async or graphics.

mod file_error;
mod geometry;
mod map;
mod order;
mod players;
mod rules;
mod scenario;
mod tile_set;
mod view;

pub use file_error::FileError;
pub use geometry::{Angle, Distance, Offset, Pos, TILE, Tile, UNIT_RADIUS};
pub use map::{Ground, MAX_MAP_SIDE, Map, Prop, Start, Town};
pub use order::{Destination, MAX_QUEUED_TASKS, Order, OrderRefusal, Task};
pub use players::{Level, PerSide, SEATS_PER_SIDE, Seat, Side};
pub use rules::{Ability, BattleRules, Kind, LandRules, MAX_SIGHT_TILES, Missile, Rules, UnitRules, Weapon};
pub use scenario::Scenario;
pub use tile_set::TileSet;
pub use view::{Activity, Audience, Cooldown, Defeat, Event, Fog, Handle, Outcome, TownView, UnitView, View};

/// Counts steps of the simulation from the start of a match.
pub type Tick = u32;

pub const TICKS_PER_SECOND: Tick = 20;
