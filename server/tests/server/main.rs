//! Rooms and matches in virtual time, with no sockets; and the embedded server.

mod audience;
mod club;
mod commanders;
mod conduct;
mod golden;
mod journal;
mod journal_files;
mod lobby;
mod missions;
mod pace;
mod replays;
mod save_files;
mod saves;
mod secrecy;
mod single_player;
mod snapshots;
mod soundness;
mod team;
mod views;
mod watching;
