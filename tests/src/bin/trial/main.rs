//! `trial`: puts the real server through what hosts fear, and prints one JSON object. Each trial is a module.

mod abuse;
mod figures;
mod fuzz;
mod kills;
mod links;
mod load;
mod neighbours;
mod player;
mod rejoin;
mod relay;
mod seek;
mod spectators;

use anyhow::Result;
use clap::Parser;
use serde_json::Value;

/// Trials of the server. They run the binaries that lie beside this one, and send traffic only within this machine.
#[derive(Parser)]
enum Trial {
    /// Sets clients that flood, stall, pose as others or never finish connecting on honest players
    Abuse(abuse::Arguments),
    /// Kills the server at random moments, and checks that every match goes on
    Kills(kills::Arguments),
    /// Records a long battle, and times opening its replay at random places
    Seek(seek::Arguments),
    /// Has a crowd watch one match, while one spectator stops reading and another keeps seeking
    Spectators(spectators::Arguments),
    /// Keeps many matches going on one server, and reports its CPU, memory and late ticks
    Load(load::Arguments),
    /// Feeds each parser mutated inputs, under a memory cap
    Fuzz(fuzz::Arguments),
    /// Plays over a slow link that loses packets, between two network namespaces
    Links(links::Arguments),
    /// Times an ordinary match beside one that is overloaded
    Neighbours(neighbours::Arguments),
    /// Times a player's return to a long match
    Rejoin(rejoin::Arguments),
}

/// A trial that has run gives its figures and a verdict, `passed`. Times are reported and never judged, since they
/// depend on the machine.
fn main() -> Result<()> {
    let report: Value = match Trial::parse() {
        Trial::Abuse(arguments) => abuse::run(&arguments)?,
        Trial::Kills(arguments) => kills::run(&arguments)?,
        Trial::Seek(arguments) => seek::run(&arguments)?,
        Trial::Spectators(arguments) => spectators::run(&arguments)?,
        Trial::Load(arguments) => load::run(&arguments)?,
        Trial::Fuzz(arguments) => fuzz::run(&arguments)?,
        Trial::Links(arguments) => links::run(&arguments)?,
        Trial::Neighbours(arguments) => neighbours::run(&arguments)?,
        Trial::Rejoin(arguments) => rejoin::run(&arguments)?,
    };
    println!("{report}");
    anyhow::ensure!(report["passed"] != false, "the trial failed");
    Ok(())
}
