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
    /// The text lacks the file's comments and layout, because the map could not be fitted into them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_bare: bool,
    /// Where the last save copied the file, if it could not keep its comments.
    #[serde(skip)]
    pub backup: Option<PathBuf>,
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
        Ok((Self { path, digest: Some(digest(text.as_bytes())), text: Some(text.into()), ..Self::default() }, map))
    }

    /// The text that a save would write. It has been read back, so it is known to hold this map.
    pub fn write(&self, map: &Map) -> anyhow::Result<String> {
        let text = layout::write(map, self.text.as_deref())?;
        ensure!(text.len() <= MAX_SCENARIO_BYTES, "it is over the limit of {MAX_SCENARIO_BYTES} bytes");
        ensure!(Draft::new(Map::from_toml(&text)?).map() == map, "it would not be read back as it is");
        Ok(text)
    }

    /// Whenever it is cut short, the file holds the whole of the old map or of the new.
    /// Unless it `may_overwrite`, it replaces only a file that is as this document last saw it.
    pub fn save(&self, map: &Map, path: &Path, may_overwrite: bool) -> Result<Self, SaveError> {
        let named = || path.display().to_string();
        // A layout so odd that the map cannot be fitted into it must not keep the map from being saved.
        let (text, is_bare) = match self.write(map) {
            Ok(text) => (text, self.is_bare),
            Err(_) => (Self::default().write(map).with_context(named)?, true),
        };
        let found = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            bytes => Some(bytes.with_context(named)?),
        };
        if !may_overwrite && found.as_deref().is_some_and(|found| Some(digest(found)) != self.digest) {
            return Err(SaveError::ChangedOnDisk);
        }
        let backup = found.filter(|_| is_bare).map(|found| back_up(path, &found)).transpose()?;
        stored::publish(path, text.as_bytes()).with_context(named)?;
        let (path, digest) = (Some(path.to_owned()), Some(digest(text.as_bytes())));
        Ok(Self { path, digest, text: Some(text.into()), is_bare: false, backup })
    }
}

fn back_up(path: &Path, bytes: &[u8]) -> anyhow::Result<PathBuf> {
    let mut backup = path.to_owned();
    backup.as_mut_os_string().push(".bak");
    stored::publish(&backup, bytes).with_context(|| backup.display().to_string())?;
    Ok(backup)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Locker;

    #[test]
    fn a_file_whose_comments_cannot_be_kept_is_copied_first_even_after_a_crash() {
        let (folder, map) = (tempfile::tempdir().unwrap(), Map::flat("Llano", 8, 8));
        let (path, text) = (folder.path().join("a.map.toml"), format!("# Mine.\n{}", map.to_toml()));
        let unfit = Document { text: Some("[".into()), ..Document::read(&text, Some(&path)).unwrap().0 };
        Locker::new(folder.path()).unwrap().keep(&unfit, &map).unwrap();
        let recovered = Locker::orphans(folder.path()).pop().unwrap().unwrap().document;
        for document in [unfit, recovered] {
            fs::write(&path, &text).unwrap();
            let saved = document.save(&map, &path, false).unwrap();
            assert_eq!(saved.backup, Some(folder.path().join("a.map.toml.bak")));
            assert_eq!(saved.save(&map, &path, false).unwrap().backup, None);
            assert_eq!(fs::read_to_string(saved.backup.unwrap()).unwrap(), text);
        }
    }
}
