//! One file's contents.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// Ten minutes of music as WAV is 106 MB.
const MAX_BYTES: u64 = 256 << 20;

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
        if metadata.len() > MAX_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        }
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
        Ok(Self { bytes: bytes.into(), path: Some(path.into()) })
    }

    /// A file that this one names, by a path from its own folder: a model's texture, say.
    pub fn beside(&self, relative: &str) -> io::Result<Vec<u8>> {
        let folder = self.path.as_deref().and_then(Path::parent).ok_or(io::ErrorKind::NotFound)?;
        if Path::new(relative).components().any(|part| matches!(part, Component::Prefix(_) | Component::RootDir)) {
            return Err(io::Error::other("the path must be relative"));
        }
        Ok(Self::open(&folder.join(relative))?.bytes.into_owned())
    }
}
