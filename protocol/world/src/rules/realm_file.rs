//! The text form of the rules of Conquest.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::file::{Checked, MAX_POINTS, Table, read_id, read_kind};
use super::realm::{ConquestRules, CrownRules, Price, RebelRules, ResearchId, ResearchRules, StructureRules};
use super::{MAX_SIGHT_TILES, UnitRules, find_kind};
use crate::{FileError, PerSide, Side};

const MAX_REALES: u32 = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PriceEntry {
    reales: u32,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StructureEntry {
    side: Option<Side>,
    hp: u16,
    armour: u16,
    size: i32,
    price: PriceEntry,
    sight: i32,
    #[serde(default)]
    in_town: bool,
    #[serde(default)]
    trains: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResearchEntry {
    side: Option<Side>,
    price: PriceEntry,
    requires: Option<String>,
    #[serde(default)]
    attack_percent: u32,
    #[serde(default)]
    armour: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConquestEntry {
    start_reales: u32,
    start_units: PerSide<BTreeMap<String, u32>>,
    army_cap: u32,
    army_cap_per_town: u32,
    countryside_towns: u32,
    town_margin: f64,
    heal_per_second: u16,
    resolve: u32,
    drain_per_minute: u32,
    landless_drain_per_minute: u32,
    late_after_seconds: f64,
    late_drain_per_minute: u32,
    leader_fall_resolve: u32,
    leader_return_seconds: f64,
    crown: CrownEntry,
    rebels: RebelEntry,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CrownEntry {
    tax_per_minute: u32,
    tax_holds_seconds: f64,
    unrest_rise_per_minute: u32,
    unrest_fade_per_minute: u32,
    chest_percent: u32,
    chest_most: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RebelEntry {
    income_per_minute: u32,
    volunteer: String,
    volunteer_seconds: f64,
    unrest_volunteer_seconds: f64,
}

impl PriceEntry {
    pub fn read(&self, owner: &Table) -> Checked<Price> {
        let table = owner.inner("price");
        Ok(Price {
            reales: table.within("reales", self.reales, 0..=MAX_REALES)?,
            ticks: table.ticks("seconds", self.seconds)?,
        })
    }
}

impl StructureEntry {
    pub fn read(self, id: &str, units: &[UnitRules]) -> Checked<StructureRules> {
        let table = Table(format!("structures.{}", id.escape_debug()));
        let trained = |id: &String| {
            let kind = find_kind(units, id).filter(|kind| {
                let unit = &units[usize::from(kind.0)];
                unit.price.is_some() && Some(unit.side) == self.side
            });
            kind.ok_or_else(|| {
                FileError::field(table.inner("trains").0, format!("{id:?} is not a unit of its side with a price"))
            })
        };
        Ok(StructureRules {
            id: read_id(&table.0, id)?,
            side: self.side,
            hp: table.within("hp", self.hp, 1..=MAX_POINTS)?,
            armour: table.within("armour", self.armour, 0..=MAX_POINTS)?,
            size: table.within("size", self.size, 1..=6)?,
            price: self.price.read(&table)?,
            sight_tiles: table.within("sight", self.sight, 0..=MAX_SIGHT_TILES)?,
            is_in_town: self.in_town,
            trains: self.trains.iter().map(trained).collect::<Checked<_>>()?,
        })
    }
}

pub fn find_research(field: &Table, id: &str, all: &BTreeMap<String, ResearchEntry>) -> Checked<ResearchId> {
    let place = all.keys().position(|key| key.eq_ignore_ascii_case(id));
    place
        .map(|place| ResearchId(place as u8))
        .ok_or_else(|| FileError::field(&field.0, format!("there is no `research.{id}`")))
}

impl ResearchEntry {
    pub fn read(&self, id: &str, all: &BTreeMap<String, ResearchEntry>) -> Checked<ResearchRules> {
        let table = Table(format!("research.{}", id.escape_debug()));
        Ok(ResearchRules {
            id: read_id(&table.0, id)?,
            side: self.side,
            price: self.price.read(&table)?,
            requires: self.requires.as_ref().map(|id| find_research(&table.inner("requires"), id, all)).transpose()?,
            attack_percent: table.within("attack_percent", self.attack_percent, 0..=200)?,
            armour: table.within("armour", self.armour, 0..=100)?,
        })
    }
}

impl ConquestEntry {
    pub fn read(self, units: &[UnitRules]) -> Checked<ConquestRules> {
        let table = Table("conquest".into());
        let start_units = |side: Side| {
            let table = table.inner(&format!("start_units.{side}"));
            let entry = |(id, &count): (&String, &u32)| {
                Ok((read_kind(&table, units, side, id)?, table.within(id, count, 0..=200)?))
            };
            self.start_units[side].iter().map(entry).collect::<Checked<_>>()
        };
        let (crown, rebels) = (table.inner("crown"), table.inner("rebels"));
        Ok(ConquestRules {
            start_reales: table.within("start_reales", self.start_reales, 0..=MAX_REALES)?,
            start_units: PerSide::try_from_fn(start_units)?,
            army_cap: table.within("army_cap", self.army_cap, 1..=2500)?,
            army_cap_per_town: table.within("army_cap_per_town", self.army_cap_per_town, 0..=500)?,
            countryside_towns: table.within("countryside_towns", self.countryside_towns, 0..=20)?,
            town_margin: table.tiles("town_margin", self.town_margin, 0.0..=32.0)?,
            heal_per_second: table.within("heal_per_second", self.heal_per_second, 0..=MAX_POINTS)?,
            resolve: table.within("resolve", self.resolve, 1..=100_000)?,
            drain_per_minute: table.within("drain_per_minute", self.drain_per_minute, 0..=100_000)?,
            landless_drain_per_minute: table.within(
                "landless_drain_per_minute",
                self.landless_drain_per_minute,
                0..=100_000,
            )?,
            late_after_ticks: table.ticks("late_after_seconds", self.late_after_seconds)?,
            late_drain_per_minute: table.within("late_drain_per_minute", self.late_drain_per_minute, 0..=100_000)?,
            leader_fall_resolve: table.within("leader_fall_resolve", self.leader_fall_resolve, 0..=100_000)?,
            leader_return_ticks: table.ticks("leader_return_seconds", self.leader_return_seconds)?,
            crown: CrownRules {
                tax_per_minute: crown.within("tax_per_minute", self.crown.tax_per_minute, 0..=MAX_REALES)?,
                tax_holds_ticks: crown.ticks("tax_holds_seconds", self.crown.tax_holds_seconds)?,
                unrest_rise_per_minute: crown.within(
                    "unrest_rise_per_minute",
                    self.crown.unrest_rise_per_minute,
                    0..=6000,
                )?,
                unrest_fade_per_minute: crown.within(
                    "unrest_fade_per_minute",
                    self.crown.unrest_fade_per_minute,
                    0..=6000,
                )?,
                chest_percent: crown.within("chest_percent", self.crown.chest_percent, 0..=1000)?,
                chest_most: crown.within("chest_most", self.crown.chest_most, 0..=MAX_REALES)?,
            },
            rebels: RebelRules {
                income_per_minute: rebels.within("income_per_minute", self.rebels.income_per_minute, 0..=MAX_REALES)?,
                volunteer: read_kind(&rebels.inner("volunteer"), units, Side::Comuneros, &self.rebels.volunteer)?,
                volunteer_ticks: rebels.ticks("volunteer_seconds", self.rebels.volunteer_seconds)?,
                unrest_volunteer_ticks: rebels
                    .ticks("unrest_volunteer_seconds", self.rebels.unrest_volunteer_seconds)?,
            },
        })
    }
}
