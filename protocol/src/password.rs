//! The password of a server or a match. It has no `Display`, and its `Debug` shows nothing.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};
use unicode_normalization::UnicodeNormalization;

use crate::Refusal;
use crate::limits::{MAX_GREETING_BYTES, MAX_PASSWORD_CHARS};
use crate::stored::StoreError;

/// Composed, and without the spaces that copying leaves round it, so that it is the same however it was typed.
#[derive(Clone, PartialEq, Eq, Serialize)]
pub struct Password(String);

impl Password {
    /// The file holds it on one line.
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        let mut text = String::new();
        File::open(path)
            .and_then(|file| file.take(MAX_GREETING_BYTES as u64).read_to_string(&mut text))
            .map_err(|error| StoreError::new(path, error))?;
        text.trim_start_matches('\u{feff}').parse().map_err(|refusal| StoreError::new(path, refusal))
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl FromStr for Password {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text: String = text.trim().nfc().collect();
        let is_sound = (1..=MAX_PASSWORD_CHARS).contains(&text.chars().count()) && !text.contains(char::is_control);
        is_sound.then_some(Self(text)).ok_or(Refusal::BadPassword)
    }
}

impl<'de> Deserialize<'de> for Password {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // The usual message would quote the value.
        let text = String::deserialize(deserializer).map_err(|_| de::Error::custom(Refusal::BadPassword))?;
        text.parse().map_err(de::Error::custom)
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Password(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_from_any_editor_gives_the_password_as_typed() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "\u{feff}el comu\u{301}n \r\n\r\n").unwrap();
        assert_eq!(Password::read(file.path()).ok(), "el común".parse().ok());
        for text in ["", "two\nlines", &"a".repeat(MAX_PASSWORD_CHARS + 1)] {
            std::fs::write(&file, text).unwrap();
            assert_eq!(Password::read(file.path()).unwrap_err().cause, Refusal::BadPassword.to_string());
        }
    }
}
