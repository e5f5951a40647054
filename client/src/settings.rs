//! What the game remembers of its player between runs.

use serde::{Deserialize, Serialize};

use crate::kept::Keepsake;
use crate::text::Language;

/// What is `None` has never been chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub name: Option<String>,
    pub language: Option<Language>,
    pub last_server: Option<String>,
}

impl Keepsake for Settings {
    const FILE_NAME: &str = "settings.toml";
    const VERSION: u32 = 1;
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::kept::Kept;

    #[test]
    fn version_one_is_read_as_an_editor_saves_it_and_written_back() {
        let data = tempfile::tempdir().unwrap();
        let text =
            "\u{feff}version = 1\r\nname = \"Muñoz\"\r\n\r\nlanguage = \"es\"\r\nlast_server = \"socorro:17810\"\r\n";
        fs::write(data.path().join(Settings::FILE_NAME), text).unwrap();
        let (mut file, error) = Kept::<Settings>::open(data.path());
        assert_eq!((error, file.value.language), (None, Some(Language::Es)));

        file.change(|settings| settings.language = Some(Language::En)).unwrap();
        let (name, last_server) = (Some("Muñoz".into()), Some("socorro:17810".into()));
        assert_eq!(
            Kept::<Settings>::open(data.path()).0.value,
            Settings { name, language: Some(Language::En), last_server }
        );
    }

    #[test]
    fn a_newer_or_broken_file_is_named_and_left_untouched() {
        for text in ["version = 2\nname = \"Ana\"", "name = "] {
            let data = tempfile::tempdir().unwrap();
            let path = data.path().join(Settings::FILE_NAME);
            fs::write(&path, text).unwrap();
            let (mut file, error) = Kept::<Settings>::open(data.path());
            assert_eq!(error.unwrap().path, path);
            file.change(|settings| settings.name = Some("Luis".into())).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
