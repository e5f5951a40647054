//! What a host runs a server with: admin commands, bans, metrics, a health check and Agones.

pub mod admin;
pub mod agones;
pub mod bans;
pub mod metrics;
pub mod monitor;
