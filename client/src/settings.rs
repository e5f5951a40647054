//! What the game remembers of its player between runs.

use std::path::{Path, PathBuf};

use independencia_protocol::stored::{self, StoreError};
use serde::{Deserialize, Serialize};

use crate::text::Language;

const VERSION: u32 = 1;
const FILE_NAME: &str = "settings.toml";

/// What is `None` has never been chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub name: Option<String>,
    pub language: Option<Language>,
    pub last_server: Option<String>,
}

pub struct SettingsFile {
    pub settings: Settings,
    /// `None` if the file could not be read, since writing it would then lose what it holds.
    path: Option<PathBuf>,
}

impl SettingsFile {
    /// A file that cannot be read gives the defaults, and the reason.
    pub fn open(data: &Path) -> (Self, Option<StoreError>) {
        let path = data.join(FILE_NAME);
        match stored::read(&path, VERSION) {
            Ok(settings) => (Self { settings: settings.unwrap_or_default(), path: Some(path) }, None),
            Err(error) => (Self { settings: Settings::default(), path: None }, Some(error)),
        }
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Settings)) -> Result<(), StoreError> {
        change(&mut self.settings);
        self.path.as_ref().map_or(Ok(()), |path| stored::write(path, VERSION, &self.settings))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn version_one_is_read_as_an_editor_saves_it_and_written_back() {
        let data = tempfile::tempdir().unwrap();
        let text =
            "\u{feff}version = 1\r\nname = \"Muñoz\"\r\n\r\nlanguage = \"es\"\r\nlast_server = \"socorro:17810\"\r\n";
        fs::write(data.path().join(FILE_NAME), text).unwrap();
        let (mut file, error) = SettingsFile::open(data.path());
        assert_eq!((error, file.settings.language), (None, Some(Language::Es)));

        file.change(|settings| settings.language = Some(Language::En)).unwrap();
        let (name, last_server) = (Some("Muñoz".into()), Some("socorro:17810".into()));
        assert_eq!(
            SettingsFile::open(data.path()).0.settings,
            Settings { name, language: Some(Language::En), last_server }
        );
    }

    #[test]
    fn a_newer_or_broken_file_is_named_and_left_untouched() {
        for text in ["version = 2\nname = \"Ana\"", "name = "] {
            let data = tempfile::tempdir().unwrap();
            let path = data.path().join(FILE_NAME);
            fs::write(&path, text).unwrap();
            let (mut file, error) = SettingsFile::open(data.path());
            assert_eq!(error.unwrap().path, path);
            file.change(|settings| settings.name = Some("Luis".into())).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
