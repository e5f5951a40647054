//! The player's own maps: those in the data folder's `maps`, which is where the editor saves.

use std::path::{Path, PathBuf};

use independencia_engine::egui;
use independencia_server::catalogue::{self, Catalogue};
use independencia_world::Map;

use crate::ui::attention::is_showing;

pub const SUFFIX: &str = ".map.toml";

#[derive(Default)]
pub struct OwnMaps {
    files: Vec<String>,
    /// The last that was asked for.
    read: Option<(String, Result<Box<Map>, String>)>,
}

/// What a hosted game can offer.
#[derive(Default)]
pub struct Offerable {
    pub rules: Option<PathBuf>,
    pub maps: Vec<PathBuf>,
    /// Why each of the others cannot be.
    pub left_out: Vec<String>,
}

pub fn folder(data: &Path) -> PathBuf {
    data.join("maps")
}

/// A file's name without its folders and suffixes.
pub fn name_of(file: &Path) -> &str {
    let stem = file.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    stem.rsplit_once('.').filter(|(_, suffix)| suffix.eq_ignore_ascii_case("map")).map_or(stem, |(name, _)| name)
}

/// A map that is still being made must not keep a game from being hosted.
pub fn offerable(data: &Path) -> anyhow::Result<Offerable> {
    let (folder, mut offerable) = (folder(data), Offerable::default());
    if folder.is_dir() {
        offerable.rules = catalogue::rules_in(&folder)?;
        let (rules, files) = (catalogue::load_rules(offerable.rules.as_deref())?, catalogue::maps_in(&folder)?);
        let mut offered = if files.is_empty() { Catalogue::default() } else { Catalogue::built_in(&rules)? };
        for file in files {
            match offered.add(&file, &rules) {
                Ok(_) => offerable.maps.push(file),
                Err(error) => offerable.left_out.push(format!("{error:#}")),
            }
        }
    }
    Ok(offerable)
}

impl OwnMaps {
    /// Looks in the folder again whenever the page of skirmishes opens.
    pub fn follow(&mut self, context: &egui::Context, data: &Path) {
        if !is_showing(context, "skirmish") {
            let files = catalogue::maps_in(&folder(data)).unwrap_or_default();
            *self = Self { files: files.iter().filter_map(|file| Some(file.to_str()?.into())).collect(), read: None };
        }
    }

    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// `None` if it is not one of them.
    pub fn read(&mut self, file: &str) -> Option<&Result<Box<Map>, String>> {
        self.files.iter().find(|known| *known == file)?;
        if self.read.as_ref().is_none_or(|(last, _)| last != file) {
            let map = catalogue::load_map(file.as_ref()).map(Box::new).map_err(|error| error.root_cause().to_string());
            self.read = Some((file.to_owned(), map));
        }
        self.read.as_ref().map(|(_, map)| map)
    }
}
