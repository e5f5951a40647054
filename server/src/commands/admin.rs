//! `admin`: gives a command to the server that runs on this data folder.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use independencia_protocol::stored;
use independencia_server::ops::admin::{Answer, Command, ask};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Prints one JSON object
    #[arg(long, global = true)]
    json: bool,
}

pub fn run(Arguments { command, json }: &Arguments, data: Option<PathBuf>) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match ask(&stored::data_folder(data)?, command)? {
        answer if *json => super::report(&answer, true)?,
        Answer::Done { done } => writeln!(out, "{done}")?,
        Answer::List { draining, matches, clients, bans } => {
            writeln!(out, "Matches: {}{}", matches.len(), if draining { " (draining)" } else { "" })?;
            for summary in matches {
                let phase = format!("{:?}", summary.phase).to_lowercase();
                writeln!(out, "  {:?} on {}, {phase}, {} watching", summary.name, summary.map, summary.spectators)?;
            }
            writeln!(out, "Clients: {}", clients.len())?;
            for client in clients {
                let place = client.match_name.map(|name| format!(", in {name:?}")).unwrap_or_default();
                let (number, name, address) = (client.number, client.name, client.address);
                writeln!(out, "  {number} {name:?} from {address}, {} ms{place}", client.round_trip_ms)?;
            }
            writeln!(out, "Bans: {}", bans.len())?;
            for ban in bans {
                let address = ban.address.map(|address| format!(" and {address}")).unwrap_or_default();
                let left = ban.hours_left().map(|hours| format!(", {hours} h left")).unwrap_or_default();
                writeln!(out, "  {} {:?}{address}{left}", ban.number, ban.name)?;
            }
        }
    }
    Ok(())
}
