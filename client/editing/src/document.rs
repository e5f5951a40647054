//! A map's file: where it is, what it held when it was last read or written, and saving over it safely.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, ensure};
use independencia_protocol::limits::MAX_SCENARIO_BYTES;
use independencia_protocol::stored;
use independencia_world::Map;
use serde::{Deserialize, Serialize};

use crate::{Draft, layout};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// `None` until it is first saved.
    pub path: Option<PathBuf>,
    /// Of the file's bytes when they were last seen.
    digest: Option<String>,
    /// Whose comments and layout a save keeps.
    pub(crate) text: Option<Arc<str>>,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("the file has been changed since it was opened")]
    ChangedOnDisk,
    #[error("{0:#}")]
    Failed(#[from] anyhow::Error),
}

fn digest(bytes: &[u8]) -> String {
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes))
}

impl Document {
    /// `path` is where the text was read from, if a save should go back there.
    pub fn read(text: &str, path: Option<&Path>) -> anyhow::Result<(Self, Map)> {
        let (map, path) = (Map::from_toml(text)?, path.map(std::path::absolute).transpose()?);
        Ok((Self { path, digest: Some(digest(text.as_bytes())), text: Some(text.into()) }, map))
    }

    /// The text that a save would write. It has been read back, so it is known to hold this map.
    pub fn write(&self, map: &Map) -> anyhow::Result<String> {
        let text = layout::write(map, self.text.as_deref());
        ensure!(text.len() <= MAX_SCENARIO_BYTES, "it is over the limit of {MAX_SCENARIO_BYTES} bytes");
        ensure!(Draft::new(Map::from_toml(&text)?).map() == map, "it would not be read back as it is");
        Ok(text)
    }

    /// Whenever it is cut short, the file holds the whole of the old map or of the new.
    /// Unless it `may_overwrite`, it replaces only a file that is as this document last saw it.
    pub fn save(&self, map: &Map, path: &Path, may_overwrite: bool) -> Result<Self, SaveError> {
        let named = || path.display().to_string();
        // A layout so odd that the map cannot be fitted into it must not keep the map from being saved.
        let text = self.write(map).or_else(|_| Self::default().write(map)).with_context(named)?;
        let found = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            bytes => Some(digest(&bytes.with_context(named)?)),
        };
        if !may_overwrite && found.is_some() && found != self.digest {
            return Err(SaveError::ChangedOnDisk);
        }
        stored::publish(path, text.as_bytes()).with_context(named)?;
        Ok(Self { path: Some(path.to_owned()), digest: Some(digest(text.as_bytes())), text: Some(text.into()) })
    }
}
