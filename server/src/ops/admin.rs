//! Commands from the host's own machine. They come through a socket in the data folder that only its owner can open.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::SocketAddr;
#[cfg(unix)]
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use independencia_protocol::MatchSummary;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
#[cfg(windows)]
use uds_windows::{UnixListener, UnixStream};

use super::bans::Ban;
use crate::Operator;

const PATIENCE: Duration = Duration::from_secs(10);
/// The list of the fullest server is a small part of this.
const MAX_LINE_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug, Serialize, Deserialize, clap::Subcommand)]
pub enum Command {
    /// Shows the matches, the connected clients and the bans
    List,
    /// Succeeds if the server answers
    Health,
    /// Shows a line to everyone who is connected
    Say {
        #[arg(required = true)]
        words: Vec<String>,
    },
    /// Disconnects a client. They can come back
    Kick {
        /// A name, or a number from `list`
        who: String,
    },
    /// Disconnects a client, and keeps their identity and address out
    Ban {
        /// A name, or a number from `list`
        who: String,
        /// [default: for good]
        #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
        hours: Option<u32>,
        /// Spares others at their address, such as a campus or a proxy
        #[arg(long)]
        identity_only: bool,
    },
    /// Lifts a ban
    Unban {
        /// Its number in `list`
        number: u64,
    },
    /// Ends a match with no winner
    End {
        #[arg(value_name = "MATCH")]
        name: String,
    },
    /// Takes no new matches, closes the lobbies, and stops the server when the last match is over
    Drain {
        /// Takes matches again
        #[arg(long)]
        cancel: bool,
    },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    List { draining: bool, matches: Vec<MatchSummary>, clients: Vec<Visitor>, bans: Vec<Ban> },
    Done { done: String },
}

/// A connected client.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Visitor {
    pub number: u64,
    pub name: String,
    pub identity: String,
    pub address: SocketAddr,
    pub round_trip_ms: u64,
    #[serde(rename = "match")]
    pub match_name: Option<String>,
}

/// Answers commands on a thread of its own. The caller must hold the data folder, since an old socket is replaced.
pub fn serve(data: &Path, operator: Operator) -> Result<()> {
    let path = socket_path(data);
    let listener = listen(&path).with_context(|| path.display().to_string())?;
    thread::Builder::new().name("admin".into()).spawn(move || {
        for stream in listener.incoming().flatten() {
            let answer = receive(&stream).and_then(|command| obey(command, &operator));
            if let Err(error) = send(&stream, &answer.map_err(|error| format!("{error:#}"))) {
                tracing::warn!("an admin command got no answer: {error:#}");
            }
        }
    })?;
    Ok(())
}

/// Gives a command to the server that runs on this data folder.
pub fn ask(data: &Path, command: &Command) -> Result<Answer> {
    let path = socket_path(data);
    let stream = UnixStream::connect(&path).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::ConnectionRefused => {
            anyhow!("no server runs on the data folder {}. Give the same --data as the server has", data.display())
        }
        ErrorKind::PermissionDenied => anyhow!("{}: run this as the user who runs the server", path.display()),
        _ => anyhow!("{}: {error}", path.display()),
    })?;
    send(&stream, command)?;
    receive::<Result<Answer, String>>(&stream).context("the server did not answer")?.map_err(anyhow::Error::msg)
}

fn obey(command: Command, operator: &Operator) -> Result<Answer> {
    let done = match command {
        Command::List => {
            let (matches, clients, bans) = (operator.matches(), operator.clients(), operator.bans());
            return Ok(Answer::List { draining: operator.is_draining(), matches, clients, bans });
        }
        Command::Health => {
            ensure!(operator.is_responsive(), "the server is not responding");
            return Ok(Answer::Done { done: "ok".into() });
        }
        Command::Say { words } => format!("told {} clients", operator.say(&words.join(" "))?),
        Command::Kick { who } => format!("kicked {:?}", operator.kick(&who)?.name),
        Command::Ban { who, hours, identity_only } => {
            let ban = operator.ban(&who, hours.map(|hours| Duration::from_hours(hours.into())), identity_only)?;
            format!("banned {:?}; `unban {}` lifts it", ban.name, ban.number)
        }
        Command::Unban { number } => format!("lifted the ban on {:?}", operator.unban(number)?.name),
        Command::End { name } => operator.end(&name).map(|()| format!("ended {name:?}"))?,
        Command::Drain { cancel } => {
            operator.set_draining(!cancel);
            if cancel { "taking matches again" } else { "draining: the server stops after its last match" }.into()
        }
    };
    tracing::info!("admin: {done}");
    Ok(Answer::Done { done })
}

fn socket_path(data: &Path) -> PathBuf {
    data.join("admin").join("socket")
}

fn listen(path: &Path) -> std::io::Result<UnixListener> {
    let folder = path.parent().expect("the socket has a folder of its own");
    fs::create_dir_all(folder)?;
    // A socket's own mode can only be set once it is already open to all.
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => UnixListener::bind(path),
    }
}

fn send(mut stream: &UnixStream, message: &impl Serialize) -> Result<()> {
    stream.set_write_timeout(Some(PATIENCE))?;
    Ok(stream.write_all((serde_json::to_string(message)? + "\n").as_bytes())?)
}

fn receive<T: DeserializeOwned>(stream: &UnixStream) -> Result<T> {
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut line = String::new();
    BufReader::new(stream.take(MAX_LINE_BYTES)).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
