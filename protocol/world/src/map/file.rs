//! The text form of a map, `NAME.map.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::mission::MissionEntry;
use super::{Ground, MAX_MAP_SIDE, Map, Prop, Start, Town};
use crate::file_error::{FileError, parse_versioned, within};
use crate::{Angle, Distance, PerSide, Pos, Side};

const VERSION: u32 = 1;
/// Five kilometres either way holds the Andes, and keeps height arithmetic within 32 bits.
pub const MAX_HEIGHT_CM: i32 = 500_000;
pub const MAX_NAME_CHARS: usize = 64;
pub const MAX_PROPS: usize = 100_000;
pub const MAX_PROP_SIDE: u8 = 32;
pub const MAX_TOWNS: usize = 64;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct MapFile {
    version: u32,
    name: String,
    width: u32,
    height: u32,
    water_level_cm: i32,
    ground: String,
    /// Without it the map is level.
    heights_cm: Option<String>,
    starts: PerSide<StartEntry>,
    #[serde(default)]
    towns: Vec<TownEntry>,
    #[serde(default)]
    props: Vec<PropEntry>,
    mission: Option<MissionEntry>,
    #[serde(default)]
    text: BTreeMap<String, BTreeMap<String, String>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StartEntry {
    at: [f64; 2],
    facing: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TownEntry {
    name: String,
    plaza: [f64; 2],
    radius: f64,
    owner: Option<Side>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PropEntry {
    kind: String,
    at: [f64; 2],
    #[serde(default)]
    facing: f64,
    scale_percent: Option<u16>,
    #[serde(default)]
    blocks: [u8; 2],
}

impl Map {
    pub fn from_toml(text: &str) -> Result<Map, FileError> {
        let file: MapFile = parse_versioned(text, VERSION)?;
        let width = within("width", file.width, Map::MIN_SIDE..=MAX_MAP_SIDE)?;
        let height = within("height", file.height, Map::MIN_SIDE..=MAX_MAP_SIDE)?;
        within("number of towns", file.towns.len(), 0..=MAX_TOWNS)?;
        within("number of props", file.props.len(), 0..=MAX_PROPS)?;
        let corner_heights_cm = match &file.heights_cm {
            Some(rows) => read_grid("heights_cm", rows, [width + 1, height + 1], str::split_whitespace, read_height)?,
            None => vec![0; ((width + 1) * (height + 1)) as usize],
        };
        Ok(Map {
            name: read_name("name", &file.name)?,
            water_level_cm: within("water_level_cm", file.water_level_cm, -MAX_HEIGHT_CM..=MAX_HEIGHT_CM)?,
            props: (0..file.props.len()).map(|index| file.prop(index)).collect::<Result<_, _>>()?,
            towns: (0..file.towns.len()).map(|index| file.town(index)).collect::<Result<_, _>>()?,
            starts: PerSide::try_from_fn(|side| {
                let StartEntry { at, facing } = file.starts[side];
                Ok(Start {
                    at: file.place(format_args!("starts.{side}.at"), at)?,
                    facing: read_degrees(format_args!("starts.{side}.facing"), facing)?,
                })
            })?,
            mission: file
                .mission
                .as_ref()
                .map(|entry| entry.read(text, |field, at| file.place(field, at)))
                .transpose()?,
            width,
            height,
            ground: read_grid("ground", &file.ground, [width, height], str::chars, read_ground)?,
            corner_heights_cm,
            texts: file.text,
        })
    }

    pub fn to_toml(&self) -> String {
        let degrees = |angle: Angle| f64::from(angle.0) * 360.0 / 256.0;
        let is_level = self.corner_heights_cm.iter().all(|&height| height == 0);
        let town = |Town { name, plaza, radius, owner }: &Town| TownEntry {
            name: name.clone(),
            plaza: plaza.to_tiles(),
            radius: radius.to_tiles(),
            owner: *owner,
        };
        let prop = |Prop { kind, at, facing, scale_percent, blocks }: &Prop| PropEntry {
            kind: kind.clone(),
            at: at.to_tiles(),
            facing: degrees(*facing),
            scale_percent: Some(*scale_percent).filter(|&scale| scale != 100),
            blocks: *blocks,
        };
        let file = MapFile {
            version: VERSION,
            name: self.name.clone(),
            width: self.width,
            height: self.height,
            water_level_cm: self.water_level_cm,
            ground: write_grid(&self.ground, self.width, "", |ground| ground.symbol().to_string()),
            heights_cm: (!is_level).then(|| write_grid(&self.corner_heights_cm, self.width + 1, " ", i32::to_string)),
            starts: PerSide::from_fn(|side| StartEntry {
                at: self.starts[side].at.to_tiles(),
                facing: degrees(self.starts[side].facing),
            }),
            towns: self.towns.iter().map(town).collect(),
            props: self.props.iter().map(prop).collect(),
            mission: self.mission.as_ref().map(MissionEntry::write),
            text: self.texts.clone(),
        };
        toml::to_string(&file).expect("TOML can hold every field of a map file")
    }
}

impl MapFile {
    fn place(&self, field: std::fmt::Arguments<'_>, [x, y]: [f64; 2]) -> Result<Pos, FileError> {
        let is_inside =
            |value: f64, size: u32| value >= 0.0 && Distance::from_tiles(value) < Distance::tiles(size as i32);
        if is_inside(x, self.width) && is_inside(y, self.height) {
            Ok(Pos::from_tiles([x, y]))
        } else {
            Err(FileError::field(field, format!("({x}, {y}) is outside the {} by {} map", self.width, self.height)))
        }
    }

    fn town(&self, index: usize) -> Result<Town, FileError> {
        let entry = &self.towns[index];
        Ok(Town {
            owner: entry.owner,
            name: read_name(format_args!("towns[{index}].name"), &entry.name)?,
            plaza: self.place(format_args!("towns[{index}].plaza"), entry.plaza)?,
            radius: Distance::from_tiles(within(
                format_args!("towns[{index}].radius"),
                entry.radius,
                Town::RADII_TILES,
            )?),
        })
    }

    fn prop(&self, index: usize) -> Result<Prop, FileError> {
        let entry = &self.props[index];
        within(format_args!("props[{index}].blocks"), entry.blocks[0].max(entry.blocks[1]), 0..=MAX_PROP_SIDE)?;
        Ok(Prop {
            kind: read_name(format_args!("props[{index}].kind"), &entry.kind)?.to_lowercase(),
            at: self.place(format_args!("props[{index}].at"), entry.at)?,
            facing: read_degrees(format_args!("props[{index}].facing"), entry.facing)?,
            scale_percent: within(
                format_args!("props[{index}].scale_percent"),
                entry.scale_percent.unwrap_or(100),
                Prop::SCALES_PERCENT,
            )?,
            blocks: entry.blocks,
        })
    }
}

fn read_name(field: impl std::fmt::Display, name: &str) -> Result<String, FileError> {
    let name = name.trim();
    if (1..=MAX_NAME_CHARS).contains(&name.chars().count()) && !name.chars().any(char::is_control) {
        Ok(name.to_owned())
    } else {
        Err(FileError::field(field, format!("it must be one line of 1 to {MAX_NAME_CHARS} characters")))
    }
}

fn read_degrees(field: impl std::fmt::Display, degrees: f64) -> Result<Angle, FileError> {
    Ok(Angle((within(field, degrees, -360.0..=360.0)? * 256.0 / 360.0).round() as i32 as u8))
}

fn read_ground(symbol: char) -> Result<Ground, String> {
    Ground::from_symbol(symbol).ok_or_else(|| {
        format!("{symbol:?} is none of the ground symbols {}", Ground::all().map(Ground::symbol).collect::<String>())
    })
}

fn read_height(word: &str) -> Result<i32, String> {
    word.parse()
        .ok()
        .filter(|height| (-MAX_HEIGHT_CM..=MAX_HEIGHT_CM).contains(height))
        .ok_or_else(|| format!("{word:?} is not a whole number between -{MAX_HEIGHT_CM} and {MAX_HEIGHT_CM}"))
}

/// Reads rows of cells. Empty rows, and blanks round a row, mean nothing.
fn read_grid<'a, Cells: Iterator, T>(
    field: &str,
    text: &'a str,
    [columns, rows]: [u32; 2],
    split: impl Fn(&'a str) -> Cells,
    read: impl Fn(Cells::Item) -> Result<T, String>,
) -> Result<Vec<T>, FileError> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines().count() != rows as usize {
        return Err(FileError::field(field, format!("it has {} rows and needs {rows}", lines().count())));
    }
    let mut cells = Vec::new();
    for (line, row) in lines().zip(1..) {
        let found = split(line).count();
        if found != columns as usize {
            return Err(FileError::field(field, format!("row {row} has {found} entries and needs {columns}")));
        }
        for (cell, column) in split(line).zip(1..) {
            let locate = |cause| FileError::field(field, format!("row {row}, column {column}: {cause}"));
            cells.push(read(cell).map_err(locate)?);
        }
    }
    Ok(cells)
}

fn write_grid<T>(cells: &[T], columns: u32, separator: &str, write: impl Fn(&T) -> String) -> String {
    cells
        .chunks(columns as usize)
        .map(|row| row.iter().map(&write).collect::<Vec<_>>().join(separator) + "\n")
        .collect()
}
