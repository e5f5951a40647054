//! The certificate that a server makes for itself, and that clients pin.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use independencia_protocol::{Fingerprint, quic, stored};
use rustls_pki_types::pem::PemObject;
use rustls_pki_types::{CertificateDer, PrivateKeyDer};

pub struct Certificate {
    pub fingerprint: Fingerprint,
    pub(crate) quic: quinn::ServerConfig,
}

impl Certificate {
    /// The one in the data folder, made now if there is none. A damaged one is an error and is left as it is,
    /// since a new one would lock out every client that has pinned it.
    pub fn load_or_make(data: &Path) -> Result<Self> {
        let path = data.join("server-certificate.pem");
        let make = || {
            if !path.try_exists()? {
                match stored::draft(&path, make_pem()?.as_bytes())?.persist_noclobber(&path) {
                    Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error)?,
                    // If another server has just made one, both use that.
                    _ => {}
                }
            }
            anyhow::Ok(())
        };
        make().with_context(|| path.display().to_string())?;
        Self::load(&path)
    }

    pub fn load(path: &Path) -> Result<Self> {
        let load = || Self::from_pem(&fs::read(path)?);
        load().with_context(|| path.display().to_string())
    }

    pub fn temporary() -> Result<Self> {
        Self::from_pem(make_pem()?.as_bytes())
    }

    fn from_pem(pem: &[u8]) -> Result<Self> {
        let certificate = CertificateDer::from_pem_slice(pem).context("it holds no certificate")?;
        let key = PrivateKeyDer::from_pem_slice(pem).context("it holds no private key")?;
        Ok(Self { fingerprint: Fingerprint::of(&certificate), quic: quic::server_config(certificate, key)? })
    }
}

fn make_pem() -> Result<String> {
    let made = rcgen::generate_simple_self_signed([quic::SERVER_NAME.to_owned()])?;
    Ok(made.cert.pem() + made.signing_key.serialize_pem().as_str())
}
