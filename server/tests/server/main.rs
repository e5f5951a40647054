//! Rooms and matches in virtual time, with no sockets.

mod audience;
mod club;
mod lobby;
mod secrecy;
mod snapshots;
mod views;
