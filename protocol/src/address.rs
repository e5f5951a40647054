//! Where a server is, as people write it.

use std::fmt;
use std::net::{Ipv6Addr, SocketAddr};
use std::str::FromStr;

use hex::FromHex;
use serde::{Deserialize, Serialize};

pub const DEFAULT_PORT: u16 = 17810;
const INVITE_PREFIX: &str = "independencia://";

/// `host`, `host:port`, `[v6]:port`, or an invite link, `independencia://host:port#fingerprint`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
    /// The certificate that the server must show.
    pub fingerprint: Option<Fingerprint>,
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
}

impl Address {
    pub fn invite(socket: SocketAddr, fingerprint: Fingerprint) -> Self {
        Self { host: socket.ip().to_string(), port: socket.port(), fingerprint: Some(fingerprint) }
    }

    pub fn host_and_port(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let text = text.trim().to_lowercase();
        let (place, fingerprint) = match text.strip_prefix(INVITE_PREFIX) {
            Some(link) => {
                let (place, digits) = link.split_once('#').ok_or(AddressError::Fingerprint)?;
                let digest = FromHex::from_hex(digits).map_err(|_| AddressError::Fingerprint)?;
                (place.trim_end_matches('/'), Some(Fingerprint(digest)))
            }
            None => (text.as_str(), None),
        };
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
            Ok(Self { host: host.to_owned(), port, fingerprint })
        } else {
            Err(AddressError::Host(host.into()))
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fingerprint {
            Some(fingerprint) => write!(formatter, "{INVITE_PREFIX}{}#{fingerprint}", self.host_and_port()),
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
        assert_eq!(invite.to_string().parse(), Ok(invite));
    }

    #[test]
    fn names_the_part_that_is_wrong() {
        assert_eq!("host:70000".parse::<Address>(), Err(AddressError::Port("70000".into())));
        assert_eq!("two words".parse::<Address>(), Err(AddressError::Host("two words".into())));
        assert_eq!(":5".parse::<Address>(), Err(AddressError::Host(String::new())));
        assert_eq!("independencia://host#ab".parse::<Address>(), Err(AddressError::Fingerprint));
    }
}
