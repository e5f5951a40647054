//! Missions in virtual time: the script host, and the campaign as a scripted player meets it.

mod el_edicto;
mod files;
mod la_columna;
mod la_marcha;
mod player;
mod scripts;
