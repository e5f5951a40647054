//! A small file in the data folder, and what it holds.

use std::path::{Path, PathBuf};

use independencia_protocol::stored::{self, StoreError};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Keepsake: Default + Serialize + DeserializeOwned {
    const FILE_NAME: &str;
    const VERSION: u32;
}

pub struct Kept<T> {
    pub value: T,
    /// `None` if the file could not be read, since writing it would then lose what it holds.
    path: Option<PathBuf>,
}

impl<T: Keepsake> Kept<T> {
    /// A file that cannot be read gives the defaults, and the reason.
    pub fn open(data: &Path) -> (Self, Option<StoreError>) {
        let path = data.join(T::FILE_NAME);
        match stored::read(&path, T::VERSION) {
            Ok(value) => (Self { value: value.unwrap_or_default(), path: Some(path) }, None),
            Err(error) => (Self { value: T::default(), path: None }, Some(error)),
        }
    }

    /// The file is read again first, since another window may have changed it.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) -> Result<(), StoreError> {
        let Some(path) = &self.path else {
            change(&mut self.value);
            return Ok(());
        };
        let latest = stored::read(path, T::VERSION).map(|latest| latest.map(|latest| self.value = latest));
        change(&mut self.value);
        latest.and_then(|_| stored::write(path, T::VERSION, &self.value))
    }
}
