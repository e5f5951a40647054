//! Small files that programs keep in their data folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// No write takes this long, so a draft of this age was left by a program that died.
pub const STALE_DRAFT_AGE: Duration = Duration::from_secs(3600);
const DRAFT_PREFIX: &str = ".draft-";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct StoreError {
    pub path: PathBuf,
    pub cause: String,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    fields: T,
}

impl StoreError {
    pub fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// The folder that `--data` names, or else the platform's.
pub fn data_folder(chosen: Option<PathBuf>) -> Result<PathBuf, StoreError> {
    chosen
        .or_else(|| Some(directories::ProjectDirs::from("", "", "Independencia")?.data_dir().to_owned()))
        .ok_or_else(|| StoreError::new(Path::new("~"), "there is no home folder; name a data folder with --data"))
}

/// Reads a TOML file of the given format version, or an earlier one. `None` if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path, version: u32) -> Result<Option<T>, StoreError> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| StoreError::new(path, error))?,
    };
    let file: Versioned<toml::Table> = toml::from_str(&text).map_err(|error| StoreError::new(path, error.message()))?;
    if !(1..=version).contains(&file.version) {
        let cause = format!("it has format version {}, and this release reads version {version}", file.version);
        return Err(StoreError::new(path, cause));
    }
    file.fields.try_into().map(Some).map_err(|error| StoreError::new(path, error))
}

/// Replaces a TOML file in one step. Only its owner can read it.
pub fn write(path: &Path, version: u32, fields: &impl Serialize) -> Result<(), StoreError> {
    let text = toml::to_string(&Versioned { version, fields }).map_err(|error| StoreError::new(path, error))?;
    let replace = || io::Result::Ok(draft(path, text.as_bytes())?.persist(path)?);
    replace().map(drop).map_err(|error| StoreError::new(path, error))
}

/// A complete temporary file beside `path`, for the caller to move into place. Only its owner can read it.
pub fn draft(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::with_prefix_in(DRAFT_PREFIX, folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

/// Replaces, in one step, a file that people pass on. It keeps its permissions, and a link to it stays a link.
pub fn publish(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = &path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let draft = draft(path, bytes)?;
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(old) => draft.as_file().set_permissions(old.permissions())?,
        #[cfg(unix)]
        Err(_) => draft.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644))?,
        #[cfg(not(unix))]
        Err(_) => {}
    }
    draft.persist(path)?;
    sync_folder_of(path)
}

/// Makes a file's new name outlast a power cut.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => fs::File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

/// Deletes the drafts in a folder that are at least this old.
pub fn clear_drafts(folder: &Path, age: Duration) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_old =
            || file.metadata().and_then(|data| data.modified()).is_ok_and(|at| at.elapsed().unwrap_or_default() >= age);
        if file.file_name().as_encoded_bytes().starts_with(DRAFT_PREFIX.as_bytes()) && is_old() {
            let _ = fs::remove_file(file.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn a_file_comes_back_unless_it_is_newer() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("inner/file.toml");
        let fields = BTreeMap::from([("name".to_owned(), "Muñoz".to_owned())]);
        assert_eq!(read::<toml::Table>(&path, 2), Ok(None));
        write(&path, 2, &fields).unwrap();
        assert_eq!([read(&path, 2), read(&path, 3)], [Ok(Some(fields.clone())), Ok(Some(fields))]);
        assert!(read::<toml::Table>(&path, 1).unwrap_err().to_string().contains("file.toml: it has format version 2"));
    }
}
