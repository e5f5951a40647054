//! Trust on first use: a server must keep showing the certificate that it showed the first time.

use std::path::Path;

use independencia_protocol::{Address, Fingerprint, stored};
use serde::{Deserialize, Serialize};

use crate::LinkError;

const VERSION: u32 = 1;

/// Each server has a file of its own, so that programs that run together cannot lose each other's pins.
#[derive(Serialize, Deserialize)]
struct Pin {
    address: String,
    fingerprint: Fingerprint,
}

/// An invite link's fingerprint overrides the pin, and becomes the new one.
pub fn check(address: &Address, found: Fingerprint, data: Option<&Path>) -> Result<(), LinkError> {
    let name = address.host_and_port();
    let is_invited = address.fingerprint == Some(found);
    if !is_invited && (address.fingerprint.is_some() || data.is_none()) {
        return Err(LinkError::NotTheInvitedServer { address: name });
    }
    let Some(data) = data else { return Ok(()) };
    let pin_file = data.join("servers").join(file_stem(&name) + ".toml");
    match stored::read::<Pin>(&pin_file, VERSION)? {
        Some(pin) if pin.fingerprint == found => Ok(()),
        Some(pin) if !is_invited => {
            Err(LinkError::CertificateChanged { address: name, pinned: pin.fingerprint, found, pin_file })
        }
        _ => Ok(stored::write(&pin_file, VERSION, &Pin { address: name, fingerprint: found })?),
    }
}

/// A file name for any text.
pub fn file_stem(text: &str) -> String {
    hex::encode(&Fingerprint::of(text.as_bytes()).0[..12])
}
