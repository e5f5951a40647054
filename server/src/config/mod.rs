//! What a host can set. A key is declared once, below: its comment, default and range there also make the printed
//! config, its `INDEPENDENCIA_*` variable and its flag.

mod key;
mod sources;

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use independencia_protocol::{Address, DEFAULT_PORT, Password};
use independencia_world::BattleRules;

pub use self::key::{Flag, Key};
use crate::catalogue::{Catalogue, load_rules, rules_in};
use crate::saves::{Access, Store};

key::settings! {
    /// The IP address and UDP port to listen on. [::] takes IPv4 too.
    listen: SocketAddr = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(), flag "listen" "ADDR";
    /// What players see in their list of servers.
    name: String = "Independencia".into(), flag "name" "NAME", check independencia_protocol::clean_name;
    /// The host, or host:port, at which players reach this server. It goes in the invite link.
    public_address: Option<Address> = None, flag "public-address" "HOST", example "\"play.example.org\"";
    /// Announce the server on the local network, by mDNS.
    lan: bool = false, flag "lan";

    /// Players need it to connect. To keep it out of this file, use its variable or `password_file`.
    password: Option<Password> = None, example "\"a few plain words\"";
    /// A file that holds the server's password.
    password_file: Option<PathBuf> = None, flag "password-file" "FILE", example "\"password.txt\"";

    /// A folder of your own maps and missions, named NAME.map.toml. A rules.toml in it replaces the built-in rules.
    content: Option<PathBuf> = None, flag "content" "DIR", example "\"content\"";
    /// More map and mission files to offer.
    maps: Vec<PathBuf> = Vec::new();
    /// A rules file to use in place of the built-in one or the content folder's.
    rules: Option<PathBuf> = None, example "\"my-rules.toml\"";

    /// How far spectators run behind a match that begins with people on both sides.
    // The frames of the delay are held in memory.
    spectator_delay_seconds: u32 = 120, within 0..=3600, flag "spectator-delay" "SECONDS";
    /// How often each player may pause a match that has several people in it.
    pauses_per_seat: u8 = 3, within 0..=100;
    /// Such a pause ends by itself after this long.
    max_pause_seconds: u32 = 120, within 1..=3600;

    /// Players and spectators together. Someone who holds a seat can always come back.
    max_connections: usize = 2048, within 1..=1_000_000;
    /// From one IPv4 address or IPv6 /64, which may be a whole LAN party or campus. Such an address may also
    /// connect and join matches at a rate in proportion to this.
    max_connections_per_address: usize = 256, within 1..=1_000_000;
    /// Connections that have not yet said who they are. Past it the oldest is dropped. One address may have a quarter.
    max_handshakes: usize = 1024, within 16..=1_000_000;
    /// Matches that are gathering or under way.
    max_matches: usize = 256, within 1..=10_000;
    /// Of those, the ones opened from one address.
    max_matches_per_address: usize = 64, within 1..=10_000;
    /// Of those, the ones opened by one player. A match counts until it closes, even if they have left it.
    max_matches_per_player: usize = 8, within 1..=10_000;
    /// In one match.
    max_spectators: usize = 1024, within 0..=10_000;
    /// Each army of a battle, counted in rebels.
    max_army_size: u32 = *BattleRules::ARMY_SIZES.end(), within BattleRules::ARMY_SIZES;
    /// The armies of all battles together. In other modes the rules cap the armies.
    max_units: u32 = 200_000, within 40..=100_000_000;
    /// For each player, in bursts of four seconds' worth. A fast player gives 6.
    orders_per_second: u32 = 60, within 1..=10_000;
    /// For each player, in bursts of 8.
    chat_lines_per_minute: u32 = 60, within 1..=6000;

    /// For all saves together.
    max_save_megabytes: usize = 2048, within 1..=1_000_000;
    /// For all replays together: some thousands of matches. Past it the oldest are deleted.
    max_replay_megabytes: usize = 4096, within 1..=1_000_000;
    /// For the journals that are kept after a match has panicked or a file was damaged. The oldest go first.
    max_incident_megabytes: usize = 256, within 0..=1_000_000;

    /// "text", or "json" for one object a line.
    log_format: LogFormat = LogFormat::Text, flag "log-format" "FORMAT";
    /// Serve Prometheus metrics and a health check, over HTTP.
    metrics: bool = false, flag "metrics";
    /// Where they are served. Anyone who can reach it can read them.
    metrics_listen: SocketAddr = (Ipv4Addr::LOCALHOST, DEFAULT_PORT + 1).into(), flag "metrics-listen" "ADDR";
    /// Report to the Agones sidecar. SIGTERM then drains the server.
    agones: bool = false, flag "agones";
    /// A certificate and its key to use in place of the data folder's, such as the one that a fleet shares.
    certificate: Option<PathBuf> = None, example "\"server-certificate.pem\"";
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    Text,
    Json,
}

impl Config {
    pub fn saves(&self, data: &Path, access: Access) -> Store {
        Store::new(data, access, (self.max_save_megabytes as u64) << 20)
    }

    pub fn catalogue(&self) -> Result<Catalogue> {
        let in_content = self.content.as_deref().map(rules_in).transpose()?.flatten();
        let rules = load_rules(self.rules.as_deref().or(in_content.as_deref()))?;
        let mut catalogue = Catalogue::built_in(&rules)?;
        if let Some(folder) = &self.content {
            catalogue.add_folder(folder, &rules)?;
        }
        for map in &self.maps {
            catalogue.add(map, &rules)?;
        }
        Ok(catalogue)
    }

    pub fn server_password(&self) -> Result<Option<Password>> {
        match (&self.password, &self.password_file) {
            (Some(_), Some(_)) => bail!("`password` and `password_file` are both set; keep one"),
            (_, Some(file)) => Ok(Some(Password::read(file)?)),
            (password, None) => Ok(password.clone()),
        }
    }
}
