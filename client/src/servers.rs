//! The servers that the player knows of, and how each is doing. No other is ever contacted.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use independencia_link::{LanSearch, LinkError, Report, StatusQuery};
use independencia_protocol::Address;
use serde::{Deserialize, Serialize};

use crate::kept::Keepsake;

/// Beside the saved ones. More would only be scrolled past.
const MAX_RECENT: usize = 6;
/// A full LAN party that all look at this screen stay within the handshakes that a server allows their address.
const ASK_EVERY: Duration = Duration::from_secs(20);

/// The latest first.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ServerBook {
    pub servers: Vec<Known>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Known {
    /// As `host:port`. An invite link is not kept, since it would override the pin each time.
    pub address: String,
    /// As it was on the last visit.
    pub name: String,
    pub saved: bool,
}

/// Asks only while [`Lookout::refresh`] is called.
#[derive(Default)]
pub struct Lookout {
    search: Option<LanSearch>,
    /// `None` unless the local network is being searched.
    pub nearby: Option<Vec<String>>,
    pub reports: BTreeMap<String, Result<Report, LinkError>>,
    queries: BTreeMap<String, (Option<StatusQuery>, Instant)>,
}

impl Keepsake for ServerBook {
    const FILE_NAME: &str = "servers.toml";
    const VERSION: u32 = 1;
}

impl ServerBook {
    pub fn note_visit(&mut self, address: &str, name: &str) {
        let saved = self.forget(address).is_some_and(|known| known.saved);
        self.servers.insert(0, Known { address: address.into(), name: name.into(), saved });
        let mut recent = 0..MAX_RECENT;
        self.servers.retain(|known| known.saved || recent.next().is_some());
    }

    pub fn save(&mut self, address: &str) {
        let known = self.forget(address).unwrap_or_default();
        self.servers.insert(0, Known { address: address.into(), saved: true, ..known });
    }

    pub fn forget(&mut self, address: &str) -> Option<Known> {
        Some(self.servers.remove(self.servers.iter().position(|known| known.address == address)?))
    }
}

impl Lookout {
    pub fn search(&mut self) -> Result<(), LinkError> {
        (self.search, self.nearby) = (Some(LanSearch::start()?), Some(Vec::new()));
        Ok(())
    }

    pub fn refresh(&mut self, book: &ServerBook, now: Instant) {
        if let Some(search) = &mut self.search {
            self.nearby = Some(search.found().iter().map(Address::host_and_port).collect());
        }
        for address in book.servers.iter().map(|known| &known.address).chain(self.nearby.iter().flatten()) {
            let (query, due) = self.queries.entry(address.clone()).or_insert((None, now));
            match query.as_ref().map(|query| query.answer_within(Duration::ZERO)) {
                Some(Some(answer)) => {
                    (*query, *due) = (None, now + ASK_EVERY);
                    self.reports.insert(address.clone(), answer);
                }
                None if *due <= now => *query = address.parse().ok().map(StatusQuery::start),
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kept::Kept;

    #[test]
    fn version_one_is_read_and_a_saved_server_outlasts_the_recent_ones() {
        let data = tempfile::tempdir().unwrap();
        let text = include_str!("../../tests/golden/servers-1.toml").replace('\n', "\r\n");
        std::fs::write(data.path().join(ServerBook::FILE_NAME), text).unwrap();
        let (mut book, trouble) = Kept::<ServerBook>::open(data.path());
        assert_eq!(trouble, None);
        for port in [2, 3, 4, 5, 6, 7, 8, 5] {
            book.change(|book| book.note_visit(&format!("oiba:{port}"), "")).unwrap();
        }
        let servers = Kept::<ServerBook>::open(data.path()).0.value.servers;
        assert_eq!(servers.iter().map(|known| &known.address[5..]).collect::<String>(), "5876431");
        assert_eq!(servers[6], Known { address: "oiba:1".into(), name: "Oiba".into(), saved: true });
    }
}
