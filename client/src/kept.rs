//! A small file in the data folder, and what it holds.

use std::fs;
use std::path::{Path, PathBuf};

use independencia_protocol::stored::{self, StoreError};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Keepsake: Default + Serialize + DeserializeOwned {
    const FILE_NAME: &str;
    const VERSION: u32;

    /// Forgives what an editor of the file may fairly have written another way.
    fn tidy(_written: &mut toml::Table) {}

    /// Brings what has been read within its limits.
    fn mend(&mut self) {}
}

pub struct Kept<T> {
    pub value: T,
    /// `None` if the file could not be read, since writing it would then lose what it holds.
    path: Option<PathBuf>,
}

/// What the player should be told about a file.
#[derive(Debug, PartialEq)]
pub enum Trouble {
    /// It is from a newer release or out of reach. The defaults are used, and nothing is saved.
    LeftAlone(StoreError),
    /// It was broken, and is now under another name. The defaults are used.
    SetAside { cause: String, aside: PathBuf },
    /// These fields are unknown or out of range. The rest is used.
    Mended(Vec<String>),
}

/// With the names of the fields that are not used as they stand.
fn read<T: Keepsake>(path: &Path) -> Result<Option<(T, Vec<String>)>, StoreError> {
    let Some(mut written) = stored::read::<toml::Table>(path, T::VERSION)? else { return Ok(None) };
    T::tidy(&mut written);
    let broken = |error: toml::de::Error| StoreError::new(path, error.to_string().trim().replace('\n', " "));
    let mut value: T = written.clone().try_into().map_err(broken)?;
    value.mend();
    let used = toml::Table::try_from(&value).map_err(|error| StoreError::new(path, error))?;
    Ok(Some((value, differences(&written, &used))))
}

fn differences(written: &toml::Table, used: &toml::Table) -> Vec<String> {
    let of_field = |(key, value): (&String, &toml::Value)| match (value, used.get(key)) {
        (toml::Value::Table(written), Some(toml::Value::Table(used))) => {
            differences(written, used).iter().map(|inner| format!("{key}.{inner}")).collect()
        }
        (_, used) => Vec::from_iter((used != Some(value)).then(|| key.clone())),
    };
    written.iter().flat_map(of_field).collect()
}

/// Moves a file that could not be read out of the way, if the fault is in the file and no newer release can read it.
fn set_aside(error: &StoreError, version: u32) -> Option<Trouble> {
    let (path, bytes) = (&error.path, fs::read(&error.path).ok()?);
    let cause = match toml::from_slice::<toml::Table>(&bytes) {
        Ok(table) if table.get("version").and_then(toml::Value::as_integer) > Some(version.into()) => return None,
        Ok(_) => error.cause.clone(),
        Err(fault) => {
            let before = bytes.iter().take(fault.span().map_or(0, |span| span.start));
            format!("line {}: {}", before.filter(|&&byte| byte == b'\n').count() + 1, error.cause)
        }
    };
    let aside = (1..).map(|number| path.with_extension(format!("broken-{number}.toml"))).find(|name| !name.exists())?;
    fs::rename(path, &aside).ok().map(|()| Trouble::SetAside { cause, aside })
}

impl<T: Keepsake> Kept<T> {
    pub fn open(data: &Path) -> (Self, Option<Trouble>) {
        let path = data.join(T::FILE_NAME);
        let (value, trouble) = match read(&path) {
            Ok(None) => (T::default(), None),
            Ok(Some((value, mended))) => (value, (!mended.is_empty()).then_some(Trouble::Mended(mended))),
            Err(error) => (T::default(), Some(set_aside(&error, T::VERSION).unwrap_or(Trouble::LeftAlone(error)))),
        };
        (Self { value, path: (!matches!(trouble, Some(Trouble::LeftAlone(_)))).then_some(path) }, trouble)
    }

    /// The file is read again first, since another window may have changed it.
    pub fn change(&mut self, change: impl FnOnce(&mut T)) -> Result<(), StoreError> {
        let Some(path) = &self.path else {
            change(&mut self.value);
            return Ok(());
        };
        let latest = read(path).map(|latest| latest.map(|(latest, _)| self.value = latest));
        change(&mut self.value);
        latest.and_then(|_| stored::write(path, T::VERSION, &self.value))
    }
}
