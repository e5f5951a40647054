//! Finding and reading maps and rules.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;
use independencia_assets::{MAPS, MISSIONS};
use independencia_mapping::from_moving_ai;
use independencia_nav::movingai;
use independencia_protocol::limits::MAX_SCENARIO_BYTES;
use independencia_protocol::{Refusal, clean_name, framing, same_name};
use independencia_world::{Map, Mode, Rules, Scenario};

use crate::playable;

/// The maps that a server offers.
#[derive(Default)]
pub struct Catalogue {
    offers: Vec<Arc<Offer>>,
    /// Why each built-in mission that is not offered is not.
    pub warnings: Vec<String>,
}

pub struct Offer {
    pub name: String,
    pub scenario: Arc<Scenario>,
    packed: OnceLock<Bytes>,
    /// Each is made when first asked for, and shared by all its matches.
    other_modes: Mutex<Vec<Arc<Offer>>>,
}

impl Offer {
    fn new(name: String, scenario: Scenario) -> Arc<Self> {
        Arc::new(Self { name, scenario: Arc::new(scenario), packed: OnceLock::new(), other_modes: Mutex::default() })
    }

    pub fn in_mode(self: Arc<Self>, mode: Mode) -> Result<Arc<Self>, Refusal> {
        if self.scenario.map.mission.is_some() != matches!(mode, Mode::Mission(_)) {
            return Err(Refusal::WrongMode);
        }
        if mode == self.scenario.mode {
            return Ok(self);
        }
        let mut others = self.other_modes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(other) = others.iter().find(|other| other.scenario.mode == mode) {
            return Ok(Arc::clone(other));
        }
        let scenario = Scenario::new(self.scenario.map.clone(), self.scenario.rules.clone(), mode);
        Ok(Arc::clone(others.push_mut(Self::new(self.name.clone(), scenario))))
    }

    /// As it is sent to clients.
    pub fn packed(&self) -> Bytes {
        self.packed.get_or_init(|| framing::pack_scenario(&self.scenario)).clone()
    }
}

impl Catalogue {
    pub fn built_in(rules: &Rules) -> Result<Self> {
        let mut catalogue = Self::default();
        for (name, _) in MAPS {
            catalogue.add(Path::new(name), rules)?;
        }
        let usual = load_rules(None)?;
        let lacking: Vec<_> = usual.ids().filter(|id| rules.ids().all(|kept| kept != *id)).collect();
        for (name, text) in MISSIONS {
            // Only a script's opening is tried, and it may ask for a unit much later.
            let fault = match lacking.iter().find(|id| text.contains(&format!("\"{id}\""))) {
                Some(id) => Some(format!("they have no `{id}`")),
                None => catalogue.add(Path::new(name), rules).err().map(|error| format!("{error:#}")),
            };
            let warning = |fault| format!("the mission {name} is not offered under these rules: {fault}");
            catalogue.warnings.extend(fault.map(warning));
        }
        Ok(catalogue)
    }

    /// Takes a built-in map's name or a file, and returns the name under which it is offered.
    pub fn add(&mut self, map: &Path, rules: &Rules) -> Result<String> {
        let file_name = map.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = clean_name(file_name.trim_end_matches(".toml").trim_end_matches(".map"))
            .with_context(|| format!("{}: a map is offered under its file's name", map.display()))?;
        let scenario = load_scenario(map, rules)?;
        ensure!(self.find(&name).is_none(), "{}: there is already a map named {name:?}", map.display());
        self.offers.push(Offer::new(name.clone(), scenario));
        Ok(name)
    }

    /// Every `NAME.map.toml` in it.
    pub fn add_folder(&mut self, folder: &Path, rules: &Rules) -> Result<()> {
        maps_in(folder)?.iter().try_for_each(|map| self.add(map, rules).map(drop))
    }

    pub fn find(&self, name: &str) -> Option<Arc<Offer>> {
        self.offers.iter().find(|offer| same_name(&offer.name, name)).cloned()
    }

    pub fn names(&self) -> Vec<String> {
        self.offers.iter().map(|offer| offer.name.clone()).collect()
    }
}

/// The name and text of each built-in map and mission.
pub fn built_in() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    MAPS.iter().chain(MISSIONS)
}

pub fn maps_in(folder: &Path) -> Result<Vec<PathBuf>> {
    files_in(folder, |name| name.ends_with(".map.toml"))
}

pub fn rules_in(folder: &Path) -> Result<Option<PathBuf>> {
    Ok(files_in(folder, |name| name == "rules.toml")?.pop())
}

/// In order of name, in any letter case, and without the hidden files that editors and macOS leave.
fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut names: Vec<_> =
        entries.with_context(|| folder.display().to_string())?.iter().map(fs::DirEntry::file_name).collect();
    names.retain(|name| name.to_str().is_some_and(|name| !name.starts_with('.') && is_wanted(&name.to_lowercase())));
    names.sort();
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// The built-in rules, or those of a file.
pub fn load_rules(file: Option<&Path>) -> Result<Rules> {
    match file {
        Some(file) => Rules::from_toml(&read_text(file)?).with_context(|| file.display().to_string()),
        None => Ok(Rules::from_toml(independencia_assets::RULES)?),
    }
}

/// Takes a built-in map's name, a map file or a Moving AI map.
pub fn load_map(map: &Path) -> Result<Map> {
    let parsed = match built_in().find(|(name, _)| map.as_os_str().eq_ignore_ascii_case(name)) {
        Some((_, text)) => Map::from_toml(text),
        None if map.exists() => match read_text(map)? {
            text if movingai::is_map(&text) => return from_moving_ai(&text).with_context(|| map.display().to_string()),
            text => Map::from_toml(&text),
        },
        None => {
            let names: Vec<_> = built_in().map(|(name, _)| *name).collect();
            bail!("{}: there is no such map file, and the built-in maps are: {}", map.display(), names.join(", "))
        }
    };
    let mut parsed = parsed.with_context(|| map.display().to_string())?;
    if let Some(mission) = parsed.mission.as_mut().filter(|mission| mission.script.origin.file.is_empty()) {
        // Players are shown it, so it leaves out the host's folders.
        mission.script.origin.file = map.file_name().unwrap_or_default().to_string_lossy().into_owned();
    }
    Ok(parsed)
}

/// A map on which a match can be played under these rules.
pub fn load_scenario(map: &Path, rules: &Rules) -> Result<Scenario> {
    let scenario = Scenario::new(load_map(map)?, rules.clone(), Mode::default());
    match playable::faults(&scenario).first() {
        Some(fault) => bail!("{}: {fault}", map.display()),
        None => Ok(scenario),
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    let text = read_text_or_nothing(path)?;
    ensure!(!text.trim_start_matches('\u{feff}').trim().is_empty(), "{}: it holds nothing", path.display());
    Ok(text)
}

/// For a config, which may leave every key at its default.
pub fn read_text_or_nothing(path: &Path) -> Result<String> {
    let mut text = String::new();
    File::open(path)
        .and_then(|file| file.take(MAX_SCENARIO_BYTES as u64 + 1).read_to_string(&mut text))
        .with_context(|| path.display().to_string())?;
    ensure!(text.len() <= MAX_SCENARIO_BYTES, "{}: it is over the limit of {MAX_SCENARIO_BYTES} bytes", path.display());
    Ok(text)
}
