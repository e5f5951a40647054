//! The simulation, through the orders and views that players have.

mod combat;
mod crowds;
mod field;
mod fog;
mod formations;
mod orders;
mod snapshots;
