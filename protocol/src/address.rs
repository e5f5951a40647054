//! Where a server is, as people write it.

use std::fmt;
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;

use hex::FromHex;
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::clean_name;

pub const DEFAULT_PORT: u16 = 17810;
/// The type under which servers are announced by mDNS.
pub const LAN_SERVICE: &str = "_independencia._udp.local.";
const INVITE_PREFIX: &str = "independencia://";

/// `host`, `host:port`, `[v6]:port`, or an invite link, `independencia://host:port/match#fingerprint`, whose match
/// is optional.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
    /// The certificate that the server must show.
    pub fingerprint: Option<Fingerprint>,
    /// The match that an invite link leads to.
    pub match_name: Option<String>,
}

/// The SHA-256 of a certificate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(#[serde(with = "hex")] pub [u8; 32]);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("{0:?} is not a host name or an IP address")]
    Host(String),
    #[error("{0:?} is not a port; it must be a number from 1 to 65535")]
    Port(String),
    #[error("the invite link is damaged: it must end in `#` and 64 hexadecimal digits")]
    Fingerprint,
    #[error("the invite link is damaged: what follows the port is not the name of a match")]
    MatchName,
}

impl Address {
    pub fn invite(socket: SocketAddr, fingerprint: Fingerprint) -> Self {
        Self { host: socket.ip().to_string(), port: socket.port(), fingerprint: Some(fingerprint), match_name: None }
    }

    pub fn is_invite_link(text: &str) -> bool {
        text.trim_start().get(..INVITE_PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(INVITE_PREFIX))
    }

    /// For a server's public address, where a host alone means the port that it listens on.
    pub fn port_or(&self, listening: u16) -> u16 {
        if self.port == DEFAULT_PORT { listening } else { self.port }
    }

    pub fn host_and_port(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim();
        let (place, fingerprint, match_name) = if Self::is_invite_link(text) {
            let (link, digits) = text[INVITE_PREFIX.len()..].split_once('#').ok_or(AddressError::Fingerprint)?;
            let digest = FromHex::from_hex(digits).map_err(|_| AddressError::Fingerprint)?;
            let (place, path) = link.split_once('/').unwrap_or((link, ""));
            (place, Some(Fingerprint(digest)), (!path.is_empty()).then(|| match_in(path)).transpose()?)
        } else {
            (text, None, None)
        };
        let place = &*place.to_lowercase();
        let is_v6 = |host: &str| host.parse::<Ipv6Addr>().is_ok();
        let (host, port) = match place.rsplit_once(':') {
            Some((host, port)) if !is_v6(place) && !place.ends_with(']') => {
                (host, port.parse().ok().filter(|&port| port > 0).ok_or_else(|| AddressError::Port(port.into()))?)
            }
            _ => (place, DEFAULT_PORT),
        };
        let host = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
        let is_name = (1..=253).contains(&host.len()) && host.chars().all(|c| c.is_alphanumeric() || "-._".contains(c));
        if is_name || is_v6(host) {
            Ok(Self { host: host.to_owned(), port, fingerprint, match_name })
        } else {
            Err(AddressError::Host(host.into()))
        }
    }
}

fn match_in(path: &str) -> Result<String, AddressError> {
    let name = percent_decode_str(path).decode_utf8().ok().and_then(|name| clean_name(&name).ok());
    name.ok_or(AddressError::MatchName)
}

impl<'de> Deserialize<'de> for Address {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fingerprint {
            Some(fingerprint) => {
                let name = self.match_name.as_ref().map(|name| utf8_percent_encode(name, NON_ALPHANUMERIC));
                let path = name.map(|name| format!("/{name}")).unwrap_or_default();
                write!(formatter, "{INVITE_PREFIX}{}{path}#{fingerprint}", self.host_and_port())
            }
            None => formatter.write_str(&self.host_and_port()),
        }
    }
}

impl Fingerprint {
    pub fn of(certificate: &[u8]) -> Self {
        let digest = ring::digest::digest(&ring::digest::SHA256, certificate);
        Self(digest.as_ref().try_into().expect("SHA-256 has 32 bytes"))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_way_of_writing_an_address() {
        for (text, expected) in [
            (" Example.org ", "example.org:17810"),
            ("10.0.0.1:9", "10.0.0.1:9"),
            ("::1", "[::1]:17810"),
            ("[::1]", "[::1]:17810"),
            ("[fe80::2]:99", "[fe80::2]:99"),
        ] {
            assert_eq!(text.parse::<Address>().unwrap().to_string(), expected);
        }
        let invite = Address::invite("[::1]:5".parse().unwrap(), Fingerprint::of(b"certificate"));
        let to_match = Address { match_name: Some("Muñoz #1 / 50%".into()), ..invite.clone() };
        assert!(to_match.to_string().starts_with("independencia://[::1]:5/Mu%C3%B1oz%20%231%20%2F%2050%25#"));
        for address in [invite, to_match] {
            assert_eq!(address.to_string().parse(), Ok(address));
        }
    }

    #[test]
    fn names_the_part_that_is_wrong() {
        assert_eq!("host:70000".parse::<Address>(), Err(AddressError::Port("70000".into())));
        assert_eq!("two words".parse::<Address>(), Err(AddressError::Host("two words".into())));
        assert_eq!(":5".parse::<Address>(), Err(AddressError::Host(String::new())));
        assert_eq!("independencia://host#ab".parse::<Address>(), Err(AddressError::Fingerprint));
    }
}
