//! `independencia-server`: the dedicated server and its tools.

mod commands;

use std::process::ExitCode;

fn main() -> ExitCode {
    match independencia_usage::parse::<commands::CommandLine>().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
