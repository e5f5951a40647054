//! Rooms and matches in virtual time, with no sockets.

mod audience;
mod club;
mod commanders;
mod conduct;
mod golden;
mod golden_texts;
mod journal;
mod journal_files;
mod lab;
mod lobby;
mod missions;
mod modding;
mod pace;
mod replays;
mod save_files;
mod saves;
mod secrecy;
mod snapshots;
mod soundness;
mod team;
mod tree;
mod views;
mod watching;
