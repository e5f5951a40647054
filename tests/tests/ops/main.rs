//! Running a server: admin commands, logs, metrics and Agones.
#![cfg(unix)]

mod admin;
mod agones;
mod monitoring;
mod swagger;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use independencia_tests::{Ending, PATIENCE, Process, binary, run};

const ALONE: &str = "--match m --create puente-real --side comuneros --against easy";

fn admin(data: &Path, arguments: &[&str]) -> Ending {
    run(binary("independencia-server").arg("--data").arg(data).arg("admin").arg("--json").args(arguments))
}

fn terminate(process: &Process) {
    assert!(run(Command::new("kill").arg(process.id().to_string())).succeeded);
}

#[track_caller]
fn wait_for(mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_so() {
        assert!(Instant::now() < deadline, "it never came about");
        std::thread::sleep(Duration::from_millis(50));
    }
}
