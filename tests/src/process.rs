//! A child process that ends with its test.

use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Only a test that has failed waits this long.
pub const PATIENCE: Duration = Duration::from_secs(240);

pub struct Process {
    child: Child,
    lines: Receiver<String>,
    log: tempfile::NamedTempFile,
}

pub struct Ending {
    pub succeeded: bool,
    /// What had not yet been read.
    pub stdout: String,
    pub stderr: String,
}

/// One of the workspace's binaries, of the same profile as the test or trial.
/// It cannot find the developer's sound server.
pub fn binary(name: &str) -> Command {
    let this = std::env::current_exe().expect("a program knows where it is");
    let folder = this.ancestors().skip(1).find(|folder| !folder.ends_with("deps")).expect("it is in a folder");
    let path = folder.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{} is missing: run `tests/run`, or `cargo build --workspace` first", path.display());
    let mut command = Command::new(path);
    command.env_remove("PULSE_SERVER").env_remove("PULSE_RUNTIME_PATH").env_remove("XDG_RUNTIME_DIR");
    command
}

pub fn run(command: &mut Command) -> Ending {
    Process::start(command).finish()
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let (stdout, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines, log }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn write_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().expect("its input is open"), "{line}").unwrap();
    }

    pub fn close_input(&mut self) {
        self.child.stdin = None;
    }

    /// Reads standard output until `find` gives something.
    pub fn until<T>(&mut self, mut find: impl FnMut(&str) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.next_line(deadline).unwrap_or_else(|| panic!("it ended first:\n{}", self.stderr()));
            if let Some(found) = find(&line) {
                return found;
            }
        }
    }

    pub fn finish(mut self) -> Ending {
        let deadline = Instant::now() + PATIENCE;
        let stdout = std::iter::from_fn(|| self.next_line(deadline)).map(|line| line + "\n").collect();
        Ending { succeeded: self.child.wait().unwrap().success(), stdout, stderr: self.stderr() }
    }

    /// All of it so far.
    pub fn stderr(&self) -> String {
        let (mut file, mut text) = (self.log.as_file(), String::new());
        file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
        text
    }

    fn next_line(&self, deadline: Instant) -> Option<String> {
        let left = deadline.checked_duration_since(Instant::now());
        match left.map_or(Err(RecvTimeoutError::Timeout), |left| self.lines.recv_timeout(left)) {
            Err(RecvTimeoutError::Timeout) => panic!("it took too long:\n{}", self.stderr()),
            line => line.ok(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Ending {
    #[track_caller]
    pub fn assert_failed_with(&self, words: &[&str]) {
        assert!(!self.succeeded, "it succeeded:\n{}", self.stdout);
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{words:?} are not all in:\n{}", self.stderr);
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        assert!(self.succeeded, "it failed:\n{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}
