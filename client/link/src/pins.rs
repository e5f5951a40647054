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

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn version_one_is_read_and_a_newer_one_left_untouched() {
        let (data, address) = (tempfile::tempdir().unwrap(), "oiba:4000".parse::<Address>().unwrap());
        let (path, other) = (data.path().join("servers/b200397e9da331ef0decdb72.toml"), Fingerprint([8; 32]));
        fs::create_dir(data.path().join("servers")).unwrap();
        fs::write(&path, include_str!("../../../tests/golden/pin-1.toml")).unwrap();
        let refusal = check(&address, other, Some(data.path()));
        assert!(matches!(refusal, Err(LinkError::CertificateChanged { pinned, .. }) if pinned.0 == [7; 32]));

        fs::write(&path, "version = 99").unwrap();
        let refusal = check(&Address { fingerprint: Some(other), ..address }, other, Some(data.path())).unwrap_err();
        assert!(refusal.to_string().contains(".toml: it has format version 99"), "{refusal}");
        assert_eq!(fs::read_to_string(path).unwrap(), "version = 99");
    }
}
