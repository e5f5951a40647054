//! What a host can set.

use std::net::{Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use independencia_protocol::DEFAULT_PORT;
use serde::Deserialize;

use crate::catalogue::{Catalogue, load_rules, read_text};
use crate::saves::{Access, Store};

/// The frames of the delay are held in memory.
pub const MAX_SPECTATOR_DELAY_SECONDS: u32 = 3600;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub listen: SocketAddr,
    /// It applies to matches that begin with people on both sides.
    pub spectator_delay_seconds: u32,
    pub max_matches: usize,
    pub max_connections: usize,
    /// For all saves together.
    pub max_save_megabytes: usize,
    /// Map files to offer beside the built-in ones.
    pub maps: Vec<PathBuf>,
    /// A file to use in place of the built-in rules.
    pub rules: Option<PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            listen: (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            spectator_delay_seconds: 120,
            max_matches: 256,
            max_connections: 2048,
            max_save_megabytes: 2048,
            maps: Vec::new(),
            rules: None,
        }
    }
}

impl Config {
    /// Paths in the file count from its folder.
    pub fn load(path: &Path) -> Result<Self> {
        let mut config: Config = toml::from_str(&read_text(path)?).with_context(|| path.display().to_string())?;
        for (key, value, least, most) in [
            (
                "spectator_delay_seconds",
                config.spectator_delay_seconds as usize,
                0,
                MAX_SPECTATOR_DELAY_SECONDS as usize,
            ),
            ("max_matches", config.max_matches, 1, 10_000),
            ("max_connections", config.max_connections, 1, 1_000_000),
            ("max_save_megabytes", config.max_save_megabytes, 1, 1_000_000),
        ] {
            ensure!(
                (least..=most).contains(&value),
                "{}: `{key}`: {value} is not between {least} and {most}",
                path.display()
            );
        }
        for file in config.maps.iter_mut().chain(&mut config.rules) {
            *file = path.parent().unwrap_or(Path::new("")).join(&*file);
        }
        Ok(config)
    }

    pub fn saves(&self, data: &Path, access: Access) -> Store {
        Store::new(data, access, (self.max_save_megabytes as u64) << 20)
    }

    pub fn catalogue(&self) -> Result<Catalogue> {
        let rules = load_rules(self.rules.as_deref())?;
        let mut catalogue = Catalogue::built_in(&rules)?;
        for map in &self.maps {
            catalogue.add(map, &rules)?;
        }
        Ok(catalogue)
    }
}
