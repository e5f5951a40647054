//! The small parts of a map, which are changed and undone whole, and the limits that its file sets on them.

use std::collections::BTreeMap;
use std::mem::swap;

use independencia_world::{
    Area, Distance, MAX_AREA_RADIUS_TILES, MAX_AREAS, MAX_HEIGHT_CM, MAX_NAME_CHARS, MAX_PROP_SIDE, MAX_SCRIPT_BYTES,
    MAX_TOWNS, Map, Mission, PerSide, Pos, Prop, Side, Start, TILE, Town,
};

/// All of a map but its heights, ground and props.
#[derive(Clone, Debug, PartialEq)]
pub struct Affairs {
    pub name: String,
    pub water_level_cm: i32,
    pub towns: Vec<Town>,
    pub starts: PerSide<Start>,
    pub mission: Option<Mission>,
    pub texts: BTreeMap<String, BTreeMap<String, String>>,
}

impl Affairs {
    pub(super) fn of(map: &Map) -> Self {
        Self {
            name: map.name.clone(),
            water_level_cm: map.water_level_cm,
            towns: map.towns.clone(),
            starts: map.starts,
            mission: map.mission.clone(),
            texts: map.texts.clone(),
        }
    }

    pub(super) fn swap_with(&mut self, map: &mut Map) {
        swap(&mut self.name, &mut map.name);
        swap(&mut self.water_level_cm, &mut map.water_level_cm);
        swap(&mut self.towns, &mut map.towns);
        swap(&mut self.starts, &mut map.starts);
        swap(&mut self.mission, &mut map.mission);
        swap(&mut self.texts, &mut map.texts);
    }

    pub(super) fn size_bytes(&self) -> usize {
        let script = self.mission.as_ref().map(|mission| &mission.script);
        let texts = self.texts.values().flatten().map(|(key, words)| key.len() + words.len());
        size_of::<Self>()
            + size_of_val(&self.towns[..])
            + script.map_or(0, |script| script.source.len() + script.areas.len() * size_of::<(String, Area)>())
            + texts.sum::<usize>()
    }

    /// `None` if it cannot be made to fit in a file.
    pub(super) fn fit(&mut self, map: &Map) -> Option<()> {
        let bounded =
            |radius: Distance, least: f64, most: f64| Distance::from_tiles(radius.to_tiles().clamp(least, most));
        self.name = fit_name(&self.name)?;
        self.water_level_cm = self.water_level_cm.clamp(-MAX_HEIGHT_CM, MAX_HEIGHT_CM);
        for side in Side::ALL {
            self.starts[side].at = inside(self.starts[side].at, map);
        }
        for town in &mut self.towns {
            (town.name, town.plaza) = (fit_name(&town.name)?, inside(town.plaza, map));
            town.radius = bounded(town.radius, *Town::RADII_TILES.start(), *Town::RADII_TILES.end());
        }
        if let Some(Mission { script, .. }) = &mut self.mission {
            for area in script.areas.values_mut() {
                *area = Area { at: inside(area.at, map), radius: bounded(area.radius, 0.0, MAX_AREA_RADIUS_TILES) };
            }
            (script.areas.len() <= MAX_AREAS && script.source.len() <= MAX_SCRIPT_BYTES).then_some(())?;
        }
        (self.towns.len() <= MAX_TOWNS).then_some(())
    }

    /// Empty words give way to those of another language, if there are any.
    pub fn set_text(&mut self, language: &str, key: &str, words: &str) {
        let is_elsewhere = self.texts.iter().any(|(other, texts)| other != language && texts.contains_key(key));
        let texts = self.texts.entry(language.to_owned()).or_default();
        texts.insert(key.to_owned(), words.to_owned());
        if words.is_empty() && is_elsewhere {
            texts.remove(key);
        }
    }
}

pub(super) fn fit_prop(prop: Prop, map: &Map) -> Option<Prop> {
    Some(Prop {
        kind: fit_name(&prop.kind.to_lowercase())?,
        at: inside(prop.at, map),
        scale_percent: prop.scale_percent.clamp(*Prop::SCALES_PERCENT.start(), *Prop::SCALES_PERCENT.end()),
        blocks: prop.blocks.map(|side| side.min(MAX_PROP_SIDE)),
        ..prop
    })
}

fn fit_name(name: &str) -> Option<String> {
    let name: String = name.trim().chars().filter(|letter| !letter.is_control()).take(MAX_NAME_CHARS).collect();
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

fn inside(pos: Pos, map: &Map) -> Pos {
    let within = |value: i32, tiles: u32| value.clamp(0, tiles as i32 * TILE - 1);
    Pos::new(within(pos.x, map.width()), within(pos.y, map.height()))
}
