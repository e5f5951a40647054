//! Who may come into a room. It is stored with the match, so a restart opens no door.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use independencia_protocol::{Password, Refusal, random_bytes};
use ring::pbkdf2::{self, PBKDF2_HMAC_SHA256};
use serde::{Deserialize, Serialize};

use crate::saves::PlayerKey;

/// Makes guessing from a stolen file slow, at a few tens of milliseconds for each honest try.
const STORED_ROUNDS: NonZeroU32 = NonZeroU32::new(100_000).unwrap();
/// Far more than visit any match. Past it the earliest are forgotten.
const MAX_REMEMBERED: usize = 256;

/// Checks a password without holding it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    salt: [u8; 16],
    rounds: NonZeroU32,
    hash: [u8; 32],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guard {
    pub lock: Option<Lock>,
    /// Those who have given the password.
    admitted: VecDeque<PlayerKey>,
    kicked: VecDeque<PlayerKey>,
}

impl Lock {
    /// For a match. Making and opening it are slow on purpose.
    pub fn to_store(password: &Password) -> Self {
        Self::new(password, STORED_ROUNDS)
    }

    /// For the server, whose lock is never written down and is tried on every connection.
    pub fn in_memory(password: &Password) -> Self {
        Self::new(password, NonZeroU32::MIN)
    }

    fn new(password: &Password, rounds: NonZeroU32) -> Self {
        let salt = random_bytes();
        let mut hash = [0; 32];
        pbkdf2::derive(PBKDF2_HMAC_SHA256, rounds, &salt, password.as_bytes(), &mut hash);
        Self { salt, rounds, hash }
    }

    /// It compares in constant time. A file cannot make it work for longer than usual.
    pub fn opens_with(&self, password: &Password) -> bool {
        let rounds = self.rounds.min(STORED_ROUNDS);
        pbkdf2::verify(PBKDF2_HMAC_SHA256, rounds, &self.salt, password.as_bytes(), &self.hash).is_ok()
    }
}

impl Guard {
    pub fn new(password: Option<&Password>) -> Self {
        Self { lock: password.map(Lock::to_store), ..Self::default() }
    }

    /// For someone without a seat.
    pub fn check(&self, key: PlayerKey) -> Result<(), Refusal> {
        if self.kicked.contains(&key) {
            Err(Refusal::KeptOut)
        } else if self.lock.is_some() && !self.admitted.contains(&key) {
            Err(Refusal::PasswordNeeded)
        } else {
            Ok(())
        }
    }

    pub fn admit(&mut self, key: PlayerKey) {
        if self.check(key) == Err(Refusal::PasswordNeeded) {
            remember(&mut self.admitted, key);
        }
    }

    pub fn kick(&mut self, key: PlayerKey) {
        remember(&mut self.kicked, key);
    }
}

fn remember(keys: &mut VecDeque<PlayerKey>, key: PlayerKey) {
    if keys.len() >= MAX_REMEMBERED {
        keys.pop_front();
    }
    keys.push_back(key);
}
