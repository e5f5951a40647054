//! What makes a map a mission: its `[mission]` table.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::file_error::{FileError, within};
use crate::{Distance, Pos, Side};

/// Twenty times the longest built-in script, and quick to compile.
pub const MAX_SCRIPT_BYTES: usize = 256 * 1024;
pub const MAX_AREAS: usize = 256;
pub const MAX_AREA_RADIUS_TILES: f64 = 64.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Mission {
    /// The players share it, and the script runs the other.
    pub side: Side,
    /// This and the briefing are keys into [`crate::Map::text`].
    pub title: String,
    pub briefing: String,
    /// Kinds of unit that clients show with the name and model of someone else, both by id.
    pub cast: BTreeMap<String, String>,
    /// Clients get an empty one.
    pub script: Script,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub source: String,
    pub areas: BTreeMap<String, Area>,
    pub origin: Origin,
}

/// Where the script's author wrote it. A map that is written again, as in a save, carries this along for errors to name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    /// Whoever reads the file fills this in.
    pub file: String,
    pub first_line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub at: Pos,
    pub radius: Distance,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MissionEntry {
    side: Side,
    title: String,
    briefing: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    cast: BTreeMap<String, String>,
    script: Spanned<String>,
    origin: Option<Origin>,
    #[serde(default)]
    areas: BTreeMap<String, AreaEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AreaEntry {
    at: [f64; 2],
    radius: f64,
}

impl MissionEntry {
    /// `text` is the whole file, and `place` checks that a place is on its map.
    pub fn read(
        &self,
        text: &str,
        place: impl Fn(std::fmt::Arguments<'_>, [f64; 2]) -> Result<Pos, FileError>,
    ) -> Result<Mission, FileError> {
        within("bytes of mission.script", self.script.get_ref().len(), 0..=MAX_SCRIPT_BYTES)?;
        within("number of mission.areas", self.areas.len(), 0..=MAX_AREAS)?;
        let mut areas = BTreeMap::new();
        for (name, &AreaEntry { at, radius }) in &self.areas {
            let at = place(format_args!("mission.areas.{name}.at"), at)?;
            let radius = within(format_args!("mission.areas.{name}.radius"), radius, 0.0..=MAX_AREA_RADIUS_TILES)?;
            areas.insert(name.clone(), Area { at, radius: Distance::from_tiles(radius) });
        }
        let (before, quoted) = text.split_at_checked(self.script.span().start).unwrap_or_default();
        // TOML drops a line break that follows the opening quotes.
        let starts_below = quoted.trim_start_matches(['\'', '"']).starts_with(['\r', '\n']);
        let first_line = 1 + before.matches('\n').count() as u32 + u32::from(starts_below);
        let origin = self.origin.clone().unwrap_or(Origin { file: String::new(), first_line });
        let script = Script { source: self.script.get_ref().clone(), areas, origin };
        Ok(Mission {
            side: self.side,
            title: self.title.clone(),
            briefing: self.briefing.clone(),
            cast: self.cast.clone(),
            script,
        })
    }

    pub fn write(Mission { side, title, briefing, cast, script }: &Mission) -> Self {
        let area = |Area { at, radius }: &Area| AreaEntry { at: at.to_tiles(), radius: radius.to_tiles() };
        Self {
            side: *side,
            title: title.clone(),
            briefing: briefing.clone(),
            cast: cast.clone(),
            script: Spanned::new(0..0, script.source.clone()),
            origin: Some(script.origin.clone()),
            areas: script.areas.iter().map(|(name, shape)| (name.clone(), area(shape))).collect(),
        }
    }
}
