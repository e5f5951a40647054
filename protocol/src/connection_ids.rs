//! QUIC's connection ids, marked with a key so that a restarted server knows its own.
//!
//! quinn's keyed ids have only three random bytes, and the id in a retry is not checked against those in use. Among a
//! thousand connections one would clash, and that client's handshake would get no answer.

use std::time::Duration;

use quinn_proto::{ConnectionId, ConnectionIdGenerator, InvalidCid};
use ring::hmac;

use crate::random_bytes;

const RANDOM_BYTES: usize = 6;
/// The mark only spares the server from answering stray packets.
const MARK_BYTES: usize = 2;

#[derive(Clone)]
pub struct ConnectionIds(hmac::Key);

impl ConnectionIds {
    pub fn new(key: &[u8]) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, key))
    }

    fn marked(&self, random: &[u8]) -> ConnectionId {
        ConnectionId::new(&[random, &hmac::sign(&self.0, random).as_ref()[..MARK_BYTES]].concat())
    }
}

impl ConnectionIdGenerator for ConnectionIds {
    fn generate_cid(&mut self) -> ConnectionId {
        self.marked(&random_bytes::<RANDOM_BYTES>())
    }

    fn validate(&self, id: &ConnectionId) -> Result<(), InvalidCid> {
        id.get(..RANDOM_BYTES).filter(|random| self.marked(random) == *id).map(drop).ok_or(InvalidCid)
    }

    fn cid_len(&self) -> usize {
        RANDOM_BYTES + MARK_BYTES
    }

    fn cid_lifetime(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_full_servers_ids_differ_and_only_its_key_knows_them() {
        let mut ids = ConnectionIds::new(b"socorro");
        let made: BTreeSet<_> = (0..20_000).map(|_| ids.generate_cid()).collect();
        let known_by = |ids: ConnectionIds| made.iter().filter(|id| ids.validate(id).is_ok()).count();
        assert_eq!((made.len(), known_by(ConnectionIds::new(b"socorro"))), (20_000, 20_000));
        assert!(known_by(ConnectionIds::new(b"oiba")) < 20);
        assert!(ids.validate(&ConnectionId::new(&[1, 2])).is_err());
    }
}
