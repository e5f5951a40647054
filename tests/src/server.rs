//! A real `independencia-server`.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use crate::{Monitor, Process, binary};

pub struct Server {
    pub process: Process,
    pub address: SocketAddr,
    pub invite: String,
    _data: Option<tempfile::TempDir>,
}

impl Server {
    /// On a free loopback port, with a data folder of its own.
    pub fn start(arguments: &[&str]) -> Self {
        let data = tempfile::tempdir().unwrap();
        let server = Self::start_at("127.0.0.1:0", data.path(), arguments);
        Self { _data: Some(data), ..server }
    }

    pub fn start_at(listen: &str, data: &Path, arguments: &[&str]) -> Self {
        Self::start_with(binary("independencia-server").args(arguments), listen, data)
    }

    pub fn start_with(command: &mut Command, listen: &str, data: &Path) -> Self {
        let mut process = Process::start(command.args(["--listen", listen]).arg("--data").arg(data));
        let address = process.until(|line| line.strip_prefix("Listening on UDP ")?.parse().ok());
        let invite = process.until(|line| Some(line.strip_prefix("Invite link: ")?.to_owned()));
        Self { process, address, invite, _data: None }
    }

    /// Call it once, on a server that was started with `--metrics`.
    pub fn monitor(&mut self) -> Monitor {
        let address = |line: &str| Some(line.strip_prefix("Metrics at http://")?.strip_suffix("/metrics")?.to_owned());
        Monitor { address: self.process.until(address) }
    }

    /// By SIGTERM. Returns its log.
    pub fn stop(self) -> String {
        assert!(crate::run(Command::new("kill").arg(self.process.id().to_string())).succeeded);
        let ending = self.process.finish();
        assert!(ending.succeeded, "{}", ending.stderr);
        ending.stderr
    }
}
