//! One file's contents.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// Ten minutes of music as WAV is 106 MB.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

pub struct File {
    pub bytes: Cow<'static, [u8]>,
    /// None for a built-in file.
    path: Option<PathBuf>,
}

impl File {
    pub(crate) fn built_in(bytes: &'static [u8]) -> Self {
        Self { bytes: bytes.into(), path: None }
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize)?;
        fs::File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(Self { bytes: bytes.into(), path: Some(path.into()) })
    }

    /// `None` for a built-in file.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// A file that this one names, by a path from its own folder: a model's texture, say.
    pub fn beside(&self, relative: &str) -> io::Result<Vec<u8>> {
        Ok(Self::open(&locate(self.path().ok_or(io::ErrorKind::NotFound)?, relative)?)?.bytes.into_owned())
    }
}

/// Where a relative path leads from a file's folder. Letter case is ignored, as it was on the artist's computer.
pub fn locate(file: &Path, relative: &str) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(file)?;
    path.pop();
    for step in Path::new(relative).components() {
        if matches!(step, Component::Prefix(_) | Component::RootDir) {
            return Err(io::Error::other("the path must be relative"));
        }
        let (exact, wanted) = (path.join(step), step.as_os_str().to_string_lossy().to_lowercase());
        path = if exact.exists() {
            exact
        } else {
            let entries = path.read_dir().into_iter().flatten().flatten();
            let alike = entries.filter(|entry| entry.file_name().to_string_lossy().to_lowercase() == wanted);
            alike
                .map(|entry| entry.path())
                .min()
                .ok_or(io::Error::new(io::ErrorKind::NotFound, "there is no such file"))?
        };
    }
    Ok(path)
}
