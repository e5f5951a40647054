//! Reads a map and the scenario beside it, and prepares its router.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use independencia_server::catalogue::load_map;
use independencia_server::lab::Lab;

use super::study::Study;

/// A bad scenario does not keep its map from opening, so its error comes beside the study.
pub type Opened = Result<(Study, Option<Error>)>;

/// Takes a built-in map's name, a map file, or a scenario that lies beside its map. Gives the work that remains.
pub fn read(file: &Path) -> Result<impl FnOnce() -> Opened + Send + use<>> {
    let (map_file, scenario) = map_and_scenario(file)?;
    let map = load_map(&map_file)?;
    let name = map_file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(move || {
        let lab = Lab::new(map)?;
        Ok(match scenario.map_or(Ok(Vec::new()), |file| lab.read_queries(&file)) {
            Ok(lines) => (Study::new(name, lab, lines), None),
            Err(error) => (Study::new(name, lab, Vec::new()), Some(error)),
        })
    })
}

/// The scenario of `NAME.map` is `NAME.map.scen` or `NAME.scen`.
fn map_and_scenario(file: &Path) -> Result<(PathBuf, Option<PathBuf>)> {
    let first_file = |files: [PathBuf; 2]| files.into_iter().find(|file| file.is_file());
    if !file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen")) {
        return Ok((file.into(), first_file([file.with_added_extension("scen"), file.with_extension("scen")])));
    }
    let map = first_file([file.with_extension(""), file.with_extension("map")]);
    let map = map.with_context(|| format!("{}: no map of the same name lies beside this scenario", file.display()))?;
    Ok((map, Some(file.into())))
}
