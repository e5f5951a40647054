//! The simulation, through the orders and views that players have.

mod choices;
mod combat;
mod crowds;
mod field;
mod fog;
mod formations;
mod orders;
mod realm;
mod snapshots;
