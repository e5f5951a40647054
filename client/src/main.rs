//! Independencia's window: screens, the interface of a match, and the battlefield.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod app;
mod art;
mod battlefield;
mod bench;
mod cli;
mod console;
mod hud;
mod kept;
mod own_maps;
mod play;
#[cfg(test)]
mod proof;
mod record;
mod screens;
mod servers;
mod session;
mod settings;
mod solo;
mod sound;
mod stage;
mod text;
mod tools;
mod ui;
mod watch;

use std::io::IsTerminal;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{anyhow, bail};
use independencia_engine::StartError;
use independencia_protocol::stored;
use tracing_subscriber::EnvFilter;

use crate::app::App;
use crate::cli::{Cli, Command, Launch};
use crate::console::Console;

/// Graphics libraries warn of every driver that they try and pass over.
const DEFAULT_LOG: &str = "error,independencia=info,independencia_server=warn";

fn main() -> ExitCode {
    let launched = Instant::now();
    let console = Console::attach();
    let cli: Cli = independencia_usage::parse();
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(DEFAULT_LOG));
    let in_terminal = std::io::stderr().is_terminal();
    tracing_subscriber::fmt().with_env_filter(filter).with_ansi(in_terminal).with_writer(std::io::stderr).init();
    match run(cli, launched) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            console.report(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli, launched: Instant) -> anyhow::Result<()> {
    if let Some(Command::Launch(Launch::Viewer(viewer))) = &cli.command
        && viewer.needs_no_window()
    {
        return viewer.run();
    }
    let graphics = cli.graphics();
    let data = stored::data_folder(cli.data)?;
    independencia_art::use_folder(cli.assets.unwrap_or_else(|| data.join("assets")));
    let language = cli.language.unwrap_or(text::Language::En);
    let launch = match cli.command {
        Some(Command::Bench(bench)) => return bench.run(&graphics, language),
        Some(Command::Screenshots(arguments)) => return bench::screenshots::run(&arguments, &graphics, language),
        Some(Command::Launch(launch)) => Some(launch),
        None => cli.invite.map(Launch::Invited),
    };
    let mut app = App::new(data, cli.language, &graphics, launched);
    app.open_sound();
    // The connection is made while the window opens.
    if let Some(launch) = launch {
        app.launch(launch)?;
    }
    independencia_engine::run("Independencia", graphics, &mut app)
        .map_err(|error| anyhow!("{error}{}", advice(&error)))?;
    app.save_settings();
    if let Some(failure) = app.launch_failure {
        bail!(failure);
    }
    Ok(())
}

fn advice(error: &StartError) -> &'static str {
    match error {
        StartError::NoDisplay(_) | StartError::NoGraphics(_) => {
            "\nThe game needs a display and a graphics driver; --safe-mode or --adapter NAME may help with the driver.\n\
             A server needs neither. To host from this machine, run independencia-server."
        }
        StartError::GraphicsLost(_) => "\nStart the game again to return to your match; --safe-mode may help.",
        StartError::NoSuchAdapter { .. } | StartError::BadSize { .. } => "",
    }
}
