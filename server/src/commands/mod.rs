//! The command line, with one module for each command.

mod admin;
mod bench;
mod check;
mod import;
mod logs;
mod replays;
mod rerun;
mod route;
mod serve;
mod settings;
mod simulate;
mod tourney;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use independencia_server::config::{Config, LogFormat};

/// The dedicated server of Independencia. With no command, it serves.
#[derive(clap::Parser)]
#[command(version)]
pub struct CommandLine {
    /// Where the server keeps what it stores [default: the platform's data folder]
    #[arg(long, global = true, env = "INDEPENDENCIA_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    settings: settings::Settings,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Gives a command to the server that is running on this data folder
    Admin(admin::Arguments),
    /// Measures the simulation
    #[command(subcommand)]
    Bench(bench::Bench),
    /// Validates maps, rules files and configs
    Check(check::Arguments),
    /// Prints a config file with every key explained
    Config,
    /// Makes a map from a heightmap or a Moving AI map
    Import(import::Arguments),
    /// Runs a match's journal again, and so reproduces a crash
    Rerun(rerun::Arguments),
    /// Finds and times the routes of a Moving AI scenario
    Route(route::Arguments),
    /// Plays computer against computer at full speed
    Simulate(simulate::Arguments),
    /// Plays many such games and sums them up
    Tourney(tourney::Arguments),
    /// Prints a replay's players, result and statistics
    Stats(replays::Arguments),
    /// Re-runs a replay's orders, and names the first tick that differs
    Verify(replays::Arguments),
}

impl CommandLine {
    pub fn run(self) -> Result<()> {
        if self.command.is_some() {
            logs::start(LogFormat::Text);
        }
        match self.command {
            None => serve::run(self.settings.config()?, self.data),
            Some(Command::Admin(arguments)) => admin::run(&arguments, self.data),
            Some(Command::Bench(bench)) => bench::run(&bench),
            Some(Command::Check(arguments)) => check::run(&arguments),
            Some(Command::Import(arguments)) => import::run(&arguments),
            Some(Command::Config) => Ok(std::io::stdout().write_all(Config::commented_default().as_bytes())?),
            Some(Command::Rerun(arguments)) => rerun::run(&arguments),
            Some(Command::Route(arguments)) => route::run(&arguments),
            Some(Command::Stats(arguments)) => replays::stats(&arguments),
            Some(Command::Verify(arguments)) => replays::verify(&arguments),
            Some(Command::Tourney(arguments)) => tourney::run(&arguments),
            Some(Command::Simulate(arguments)) => simulate::run(&arguments),
        }
    }
}

/// Prints one JSON object, or else a line for each of its fields.
fn report(result: &impl serde::Serialize, as_json: bool) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match serde_json::to_value(result)? {
        serde_json::Value::Object(fields) if !as_json => {
            for (name, value) in fields {
                writeln!(out, "{name}: {}", value.as_str().map_or_else(|| value.to_string(), str::to_owned))?;
            }
        }
        value => writeln!(out, "{value}")?,
    }
    Ok(())
}
