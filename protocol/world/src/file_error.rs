//! What the readers of maps and rules share: their error, and checks of versions and ranges.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Why a map or rules file was refused. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0}")]
    Syntax(Box<toml::de::Error>),
    #[error("`{field}`: {cause}")]
    Field { field: String, cause: String },
    #[error("it has format version {found}, and this release reads version {known}")]
    Version { found: u32, known: u32 },
}

impl FileError {
    pub(crate) fn field(field: impl Display, cause: impl Display) -> Self {
        Self::Field { field: field.to_string(), cause: cause.to_string() }
    }
}

/// Reads the version alone first, so that a newer file is refused as newer and not for its unknown fields.
/// Earlier versions are read, since saves and replays hold their map and rules as text.
pub(crate) fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, FileError> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let syntax = |error| FileError::Syntax(Box::new(error));
    match toml::from_str(text).map_err(syntax)? {
        Header { version } if (1..=known).contains(&version) => toml::from_str(text).map_err(syntax),
        Header { version } => Err(FileError::Version { found: version, known }),
    }
}

pub(crate) fn within<T: PartialOrd + Display>(
    field: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, FileError> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(FileError::field(field, format!("{value} is not between {} and {}", range.start(), range.end())))
    }
}
