//! Who is kept out. A ban covers an identity and its address, since either alone is easy to change.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use independencia_protocol::stored;
use serde::{Deserialize, Serialize};

use crate::net::Origin;
use crate::replays::now_ms;

const FILE_NAME: &str = "bans.toml";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ban {
    pub number: u64,
    /// What the player was called. It is only a reminder.
    pub name: String,
    pub identity: Option<String>,
    pub address: Option<IpAddr>,
    /// In seconds since 1970. `None` is for good.
    pub until: Option<u64>,
}

/// By default it is kept nowhere.
#[derive(Default)]
pub struct Bans {
    path: Option<PathBuf>,
    list: Vec<Ban>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    ban: Vec<Ban>,
}

impl Ban {
    pub fn hours_left(&self) -> Option<u64> {
        Some(self.until?.saturating_sub(now_ms() / 1000).div_ceil(3600))
    }

    fn is_in_force(&self, now_ms: u64) -> bool {
        self.until.is_none_or(|until| now_ms / 1000 < until)
    }
}

impl Bans {
    /// A broken file is an error, since serving without it would let everyone back in.
    pub fn open(data: &Path) -> Result<Self> {
        let path = data.join(FILE_NAME);
        let file: File = stored::read(&path, VERSION)?.unwrap_or_default();
        Ok(Self { path: Some(path), list: file.ban })
    }

    pub fn in_force(&self, now_ms: u64) -> impl Iterator<Item = &Ban> {
        self.list.iter().filter(move |ban| ban.is_in_force(now_ms))
    }

    pub fn covers(&self, identity: &str, address: IpAddr, now_ms: u64) -> bool {
        self.in_force(now_ms).any(|ban| {
            ban.identity.as_ref().is_some_and(|banned| banned.eq_ignore_ascii_case(identity))
                || ban.address.map(Origin::from) == Some(address.into())
        })
    }

    /// The ban holds even if it cannot be stored, which is when a host most needs it to.
    pub fn add(&mut self, mut ban: Ban, length: Option<Duration>, now_ms: u64) -> Result<Ban> {
        ban.number = self.list.iter().map(|ban| ban.number).max().unwrap_or(0).saturating_add(1);
        ban.until = length.map(|length| now_ms / 1000 + length.as_secs());
        self.list.retain(|ban| ban.is_in_force(now_ms));
        self.list.push(ban.clone());
        self.store().context("the ban holds only until the server stops").map(|()| ban)
    }

    pub fn lift(&mut self, number: u64) -> Result<Ban> {
        let index = self.list.iter().position(|ban| ban.number == number);
        let ban = self.list.remove(index.with_context(|| format!("there is no ban number {number}"))?);
        self.store().context("the ban is lifted only until the server stops").map(|()| ban)
    }

    fn store(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        Ok(stored::write(path, VERSION, &File { ban: self.list.clone() })?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_is_read_as_an_editor_saves_it() {
        let data = tempfile::tempdir().unwrap();
        let text = "\u{feff}version = 1\r\n\r\n[[ban]]\r\nnumber = 4\r\nname = \"Muñoz\"\r\nidentity = \"0A1B\"\r\n\
            address = \"2001:db8:1:2::7\"\r\nuntil = 100\r\n\r\n[[ban]]\r\nnumber = 5\r\nname = \"\"\r\naddress = \"192.0.2.9\"";
        std::fs::write(data.path().join(FILE_NAME), text).unwrap();
        let bans = Bans::open(data.path()).unwrap();
        let covers = |identity, address: &str, now: u64| bans.covers(identity, address.parse().unwrap(), now * 1000);
        assert!(covers("0a1b", "192.0.2.1", 99) && covers("ffff", "2001:db8:1:2:aa::1", 99));
        assert!(!covers("ffff", "2001:db8:1:3::7", 99) && !covers("0a1b", "2001:db8:1:2::7", 100));
        assert!(covers("ffff", "::ffff:192.0.2.9", 1 << 40));
    }

    #[test]
    fn a_ban_outlives_the_server_until_it_is_lifted() {
        let data = tempfile::tempdir().unwrap();
        let ban = Ban { number: 0, name: "a \"b\"".into(), identity: Some("ab".into()), address: None, until: None };
        let ban = Bans::open(data.path()).unwrap().add(ban, Some(Duration::from_secs(60)), 10_000).unwrap();
        assert_eq!((ban.number, ban.until), (1, Some(70)));
        assert_eq!(Bans::open(data.path()).unwrap().lift(1).unwrap(), ban);
        assert!(Bans::open(data.path()).unwrap().lift(1).is_err());
    }
}
