//! The vocabulary that server and clients share. It knows nothing of I/O, async or graphics.

mod file_error;
mod geometry;
mod map;
mod mission;
mod order;
mod players;
mod realm;
mod rules;
mod scenario;
mod site;
mod texts;
mod tile_set;
mod view;

pub use file_error::FileError;
pub use geometry::{Angle, Distance, Offset, Pos, TILE, Tile, UNIT_RADIUS, parse_size};
pub use map::{
    Area, Ground, MAX_AREA_RADIUS_TILES, MAX_AREAS, MAX_HEIGHT_CM, MAX_MAP_SIDE, MAX_NAME_CHARS, MAX_PROP_SIDE,
    MAX_PROPS, MAX_SCRIPT_BYTES, MAX_TOWNS, Map, Mission, Origin, Prop, Script, Start, Town,
};
pub use mission::{MissionView, Objective, ObjectiveState, Speech, Timer};
pub use order::{Destination, MAX_QUEUED_PRODUCTS, MAX_QUEUED_TASKS, MAX_STRUCTURES, Order, OrderRefusal, Task};
pub use players::{Level, PerSide, SEATS_PER_SIDE, Seat, Side};
pub use realm::{Account, Learning, Ledger, Product, Progress, StructureView, Tax, Volunteers, damage_stage};
pub use rules::{Ability, BattleRules, Kind, LandRules, MAX_SIGHT_TILES, Missile, Rules, UnitRules, Weapon};
pub use rules::{
    ConquestRules, CrownRules, Effect, Price, RebelRules, ResearchId, ResearchRules, StructureKind, StructureRules,
};
pub use scenario::{Mode, Scenario};
pub use site::Survey;
pub use tile_set::TileSet;
pub use view::{Activity, Audience, Cooldown, Defeat, Event, Fog, Handle, Outcome, TownView, UnitView, View};

/// Counts steps of the simulation from the start of a match.
pub type Tick = u32;

pub const TICKS_PER_SECOND: Tick = 20;
