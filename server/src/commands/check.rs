//! `check`: validates files as the server would when it starts.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use independencia_server::catalogue::{load_rules, load_scenario, read_text};
use independencia_server::config::Config;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(Arguments { files }: &Arguments) -> Result<()> {
    let mut faulty = 0;
    for file in files {
        match check(file) {
            Ok(what) => writeln!(std::io::stdout(), "{}: {what}", file.display())?,
            Err(error) => {
                eprintln!("error: {error:#}");
                faulty += 1;
            }
        }
    }
    ensure!(faulty == 0, "{faulty} of {} files failed the check", files.len());
    Ok(())
}

fn check(file: &Path) -> Result<String> {
    let text = read_text(file)?;
    let keys: toml::Table = Config::parse(file, &text)?;
    let has_any = |names: &[&str]| names.iter().any(|name| keys.contains_key(*name));
    if file.to_string_lossy().to_lowercase().ends_with(".map.toml") || has_any(&["ground", "starts", "width"]) {
        let map = load_scenario(file, &load_rules(None)?)?.map;
        let what = if map.mission.is_some() { "a mission that starts, on a map" } else { "a playable map" };
        Ok(format!("{what} of {} by {} tiles", map.width(), map.height()))
    } else if has_any(&["units", "combat", "land", "battle"]) {
        Ok(format!("sound rules with {} kinds of unit", load_rules(Some(file))?.units.len()))
    } else {
        let config = Config::load(file)?;
        let catalogue = config.server_password().and(config.catalogue()).with_context(|| file.display().to_string())?;
        catalogue.warnings.iter().for_each(|warning| eprintln!("warning: {}: {warning}", file.display()));
        Ok(format!("a sound config that offers {}", catalogue.names().join(", ")))
    }
}
