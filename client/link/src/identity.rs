//! Who this client is to servers.

use std::fs::{self, File, TryLockError};
use std::path::Path;

use independencia_protocol::stored::{self, StoreError};
use independencia_protocol::{Fingerprint, PlayerSecret, random_bytes};
use ring::hmac;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// A key that never leaves this computer. Each program that is running holds a different one, so that two windows
/// are two players, and one that is restarted finds its own again.
pub struct Identity {
    key: [u8; 32],
    _lock: Option<File>,
}

#[derive(Serialize, Deserialize)]
struct IdentityFile {
    #[serde(with = "hex")]
    key: [u8; 32],
}

impl Identity {
    pub fn temporary() -> Self {
        Self { key: random_bytes(), _lock: None }
    }

    /// The first of this name's identities that no running program holds, made now if need be.
    /// Going by name too keeps two windows from swapping seats when both are restarted.
    pub fn claim(data: &Path, name: &str) -> Result<Self, StoreError> {
        let folder = data.join("identities");
        fs::create_dir_all(&folder).map_err(|error| StoreError::new(&folder, error))?;
        let mut number = 0_u32;
        let (path, lock) = loop {
            number += 1;
            let path = folder.join(format!("{}-{number}.toml", crate::pins::file_stem(&name.to_lowercase())));
            let lock_path = path.with_extension("lock");
            let lock = File::create(&lock_path).map_err(|error| StoreError::new(&lock_path, error))?;
            match lock.try_lock() {
                Ok(()) => break (path, lock),
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(StoreError::new(&lock_path, error)),
            }
        };
        let key = match stored::read(&path, VERSION)? {
            Some(IdentityFile { key }) => key,
            None => {
                let key = Self::temporary().key;
                stored::write(&path, VERSION, &IdentityFile { key })?;
                key
            }
        };
        Ok(Self { key, _lock: Some(lock) })
    }

    /// Different for each server, so no host can pose as its guests elsewhere.
    pub fn secret_for(&self, server: Fingerprint) -> PlayerSecret {
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &self.key), &server.0);
        PlayerSecret(tag.as_ref().try_into().expect("SHA-256 has 32 bytes"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_one_is_read_and_a_newer_one_left_untouched() {
        let (data, golden) = (tempfile::tempdir().unwrap(), include_str!("../../../tests/golden/identity-1.toml"));
        let path = data.path().join("identities/24d4b96f58da6d4a8512313b-1.toml");
        fs::create_dir(data.path().join("identities")).unwrap();
        fs::write(&path, golden).unwrap();
        let secret = Identity::claim(data.path(), "Ana").unwrap().secret_for(Fingerprint([7; 32]));
        assert_eq!(hex::encode(secret.0), "4739c539ce943412ce955fa24934a7f0333aeb68821c7f2f499d45bc930fafeb");

        fs::write(&path, "version = 99").unwrap();
        assert_eq!(Identity::claim(data.path(), "Ana").err().map(|error| error.path), Some(path.clone()));
        assert_eq!(fs::read_to_string(path).unwrap(), "version = 99");
    }

    #[test]
    fn programs_that_run_together_differ_and_a_restarted_one_is_itself() {
        let data = tempfile::tempdir().unwrap();
        let (server, other_server) = (Fingerprint::of(b"one"), Fingerprint::of(b"other"));
        let claim = || Identity::claim(data.path(), "../Ana").unwrap();
        let (first, second) = (claim(), claim());
        let secret = second.secret_for(server);
        assert_ne!(secret, first.secret_for(server));
        assert_ne!(secret, second.secret_for(other_server));
        drop(second);
        assert_eq!(secret, claim().secret_for(server));
    }
}
