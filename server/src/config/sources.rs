//! Where settings come from: the file, then the environment, then the flags. No error quotes a line of the file,
//! which may hold a password.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::key::Given;
use super::{Config, Key};
use crate::catalogue::read_text_or_nothing;

pub const PREFIX: &str = "INDEPENDENCIA_";
/// A file that states none is read as this.
const VERSION: i64 = 1;
/// A name this few letters from a key's is taken for a slip.
const MAX_SLIP_LETTERS: usize = 2;

const PREAMBLE: &str = "\
# Settings for independencia-server; name this file with --config. Every key is optional: to change one, take the #
# from its line. Paths count from this file's folder. A variable such as INDEPENDENCIA_MAX_MATCHES overrides its key,
# and a flag overrides both.
";

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        let (text, folder) = (read_text_or_nothing(path)?, path.parent().unwrap_or(Path::new("")));
        let mut config = Self::default();
        let mut entries: BTreeMap<Spanned<String>, toml::Value> = Self::parse(path, &text)?;
        // It comes first, so that a newer file is refused as newer and not for its unknown keys.
        match entries.remove("version").map_or(Some(VERSION), |version| version.as_integer()) {
            Some(1..=VERSION) => {}
            Some(found) => {
                bail!("{}: it has format version {found}, and this release reads version {VERSION}", path.display())
            }
            None => bail!("{}: `version` is a whole number", path.display()),
        }
        for (name, value) in &entries {
            let given = Given::InFile { value, folder };
            key_named(name.get_ref())
                .and_then(|key| (key.set)(&mut config, &given))
                .map_err(|cause| anyhow!("{}: `{name}`: {cause}", place(path, &text, name.span().start)))?;
        }
        Ok(config)
    }

    /// Reads TOML that may be a config.
    pub fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
        toml::from_str(text).map_err(|error| {
            anyhow!("{}: {}", place(path, text, error.span().map_or(0, |span| span.start)), error.message())
        })
    }

    /// An empty variable counts as unset. Other programs use the prefix too (Kubernetes does, for a service of this
    /// name), so only a name that is nearly a key's is an error.
    pub fn take_variables(&mut self, variables: impl IntoIterator<Item = (OsString, OsString)>) -> Result<()> {
        for (variable, text) in variables.into_iter().filter(|(_, text)| !text.is_empty()) {
            let variable = variable.to_string_lossy();
            let Some(key) = variable.strip_prefix(PREFIX).and_then(nearest_key) else { continue };
            if variable != key.variable() {
                bail!("the variable {variable}: there is no such key; did you mean {}?", key.variable());
            }
            let text = text.to_str().with_context(|| format!("the variable {variable}: it is not UTF-8"))?;
            self.take_text(key, text, &format!("the variable {variable}"))?;
        }
        Ok(())
    }

    /// `source` names the variable or flag.
    pub fn take_text(&mut self, key: &Key, text: &str, source: &str) -> Result<()> {
        (key.set)(self, &Given::Text(text)).map_err(|cause| anyhow!("{source}: `{}`: {cause}", key.name))
    }

    /// A config file with every key explained, and commented out.
    pub fn commented_default() -> String {
        let mut text = format!("{PREAMBLE}version = {VERSION}\n");
        for key in Self::KEYS {
            text += "\n";
            let notes = [
                (key.range)().map(|range| format!(" It is {range}.")),
                key.is_example.then(|| " It is unset by default.".to_owned()),
                key.flag.as_ref().map(|flag| format!(" Its flag is --{}.", flag.name)),
            ];
            let notes: String = notes.into_iter().flatten().collect();
            for line in key.comment.iter().copied().chain([notes.as_str()]).filter(|line| !line.is_empty()) {
                let _ = writeln!(text, "#{line}");
            }
            let _ = writeln!(text, "#{} = {}", key.name, (key.shown)());
        }
        text
    }
}

fn place(path: &Path, text: &str, offset: usize) -> String {
    format!("{}: line {}", path.display(), 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
}

fn key_named(name: &str) -> Result<&'static Key, String> {
    match nearest_key(name) {
        Some(key) if key.name == name => Ok(key),
        Some(key) => Err(format!("there is no such key; did you mean `{}`?", key.name)),
        None => Err("there is no such key; `independencia-server config` lists them".into()),
    }
}

fn nearest_key(name: &str) -> Option<&'static Key> {
    let name = name.to_lowercase().replace('-', "_");
    let distances = Config::KEYS.iter().map(|key| (strsim::damerau_levenshtein(key.name, &name), key));
    // Two letters turn one short word into another.
    let slips = distances.filter(|(distance, key)| *distance <= MAX_SLIP_LETTERS.min(key.name.len() / 3));
    slips.min_by_key(|(distance, _)| *distance).map(|(_, key)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> Result<Config> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("server.toml"), text).unwrap();
        Config::load(&folder.path().join("server.toml"))
    }

    fn with_variables(variables: &[(&str, &str)]) -> Result<Config> {
        let mut config = load("max_matches = 5\nlan = true")?;
        config.take_variables(variables.iter().map(|(name, text)| (format!("{PREFIX}{name}").into(), text.into())))?;
        Ok(config)
    }

    #[test]
    fn each_printed_line_is_the_default_or_a_sound_example() {
        let (printed, default) = (Config::commented_default(), format!("{:?}", Config::default()));
        assert_eq!(format!("{:?}", load(&printed).unwrap()), default);
        for key in Config::KEYS {
            let line = printed.lines().find(|line| line.starts_with(&format!("#{} = ", key.name))).unwrap();
            assert_eq!(format!("{:?}", load(&line[1..]).unwrap()) != default, key.is_example, "{line}");
        }
    }

    #[test]
    fn variables_override_the_file_and_need_no_quotes() {
        let config = with_variables(&[
            ("MAX_MATCHES", " 7"),
            ("NAME", "1781"),
            ("MAPS", "['a.map.toml']"),
            ("LISTEN", "127.0.0.1:9"),
            ("LAN", ""),
            ("SERVICE_HOST", "10.0.0.1"),
        ]);
        let Config { max_matches, name, maps, listen, lan, .. } = config.unwrap();
        assert_eq!((max_matches, &*name, maps, listen.port(), lan), (7, "1781", vec!["a.map.toml".into()], 9, true));
    }

    #[test]
    fn an_error_names_the_source_the_key_and_the_cause() {
        for (result, words) in [
            (load("\r\n\r\nmax_matches = 0"), "server.toml: line 3: `max_matches`: 0 is not between 1 and 10000"),
            (load("Max-Matches = 1"), "`Max-Matches`: there is no such key; did you mean `max_matches`?"),
            (load("name = ''"), "line 1: `name`: a name has 1 to 32"),
            (with_variables(&[("LAN", "maybe")]), "INDEPENDENCIA_LAN: `lan`: invalid type: string \"maybe\""),
            (with_variables(&[("PASWORD", "x")]), "did you mean INDEPENDENCIA_PASSWORD?"),
        ] {
            let error = result.unwrap_err().to_string();
            assert!(error.contains(words), "{error}");
        }
    }

    #[test]
    fn nothing_shows_a_password() {
        for text in ["password = 17811781", "password = x17811781", "password = '17811781", "pasword = '17811781'"] {
            let error = format!("{:#}", load(text).unwrap_err());
            assert!(error.contains("line 1") && !error.contains("17811781"), "{error}");
        }
        assert!(!format!("{:?}", load("password = '17811781'").unwrap()).contains("17811781"));
    }
}
