//! Why a link ends.

use std::path::PathBuf;

use independencia_protocol::framing::FrameError;
use independencia_protocol::stored::StoreError;
use independencia_protocol::{Dismissal, Fingerprint, Greeting, Refusal};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("cannot find the host {host}: {cause}")]
    UnknownHost { host: String, cause: String },
    #[error(
        "no answer from {address}. Check the address, that the server runs, \
         and that its firewall and router let UDP port {port} through"
    )]
    NoAnswer { address: String, port: u16 },
    #[error("the server is version {server} and this is version {client}; both need the same protocol")]
    VersionMismatch { server: Greeting, client: Greeting },
    #[error(
        "the certificate of {address} has changed from {pinned} to {found}, so this may be another server. \
         If its host confirms the change, use a new invite link or delete {}", pin_file.display()
    )]
    CertificateChanged { address: String, pinned: Fingerprint, found: Fingerprint, pin_file: PathBuf },
    #[error("the certificate of {address} is not the one in the invite link; ask its host for a new link")]
    NotTheInvitedServer { address: String },
    #[error(transparent)]
    Dismissed(Dismissal),
    #[error("cannot return to the match: {0}")]
    MatchLost(Refusal),
    #[error("the connection was lost: {0}")]
    Lost(String),
    #[error("the server sent something wrong: {0}")]
    BadServer(String),
    #[error("the network cannot be used: {0}")]
    Network(String),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl LinkError {
    pub(crate) fn network(cause: impl ToString) -> Self {
        Self::Network(cause.to_string())
    }

    /// What a broken stream means, going by how its connection ended.
    pub(crate) fn of_stream(error: impl Into<FrameError>, connection: &quinn::Connection) -> Self {
        match (error.into(), connection.close_reason()) {
            (_, Some(quinn::ConnectionError::ApplicationClosed(close))) => Dismissal::from_code(close.error_code)
                .map_or_else(|| Self::Lost(format!("closed with code {}", close.error_code)), Self::Dismissed),
            (_, Some(reason)) => Self::Lost(reason.to_string().escape_debug().to_string()),
            (FrameError::Ended(cause), None) => Self::Lost(cause.to_string()),
            (wrong, None) => Self::BadServer(wrong.to_string()),
        }
    }

    /// Whether trying again later could help.
    pub(crate) fn may_pass(&self) -> bool {
        matches!(
            self,
            Self::UnknownHost { .. }
                | Self::NoAnswer { .. }
                | Self::Lost(_)
                | Self::Network(_)
                | Self::Dismissed(Dismissal::ShuttingDown | Dismissal::NotReading)
        )
    }
}
