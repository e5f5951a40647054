//! The text form of the rules, in tiles and seconds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::realm_file::{ConquestEntry, PriceEntry, ResearchEntry, StructureEntry, find_research};
use super::text_file::check_texts;
use super::{
    Ability, BattleRules, Effect, Kind, LandRules, MAX_SIGHT_TILES, Missile, Rules, UnitRules, Weapon, find_kind,
};
use crate::file_error::{FileError, parse_versioned, within};
use crate::texts::Texts;
use crate::{Distance, Ground, PerSide, Side, TICKS_PER_SECOND, Tick};

const VERSION: u32 = 1;
const MAX_KINDS: usize = 255;
const MAX_RESEARCH: usize = 64;
pub const MAX_POINTS: u16 = 30_000;
/// On the fastest ground a step must stay shorter than a unit is wide, or units could pass through each other.
const SPEEDS: RangeInclusive<f64> = 0.5..=5.0;
const COSTS: RangeInclusive<f64> = 0.5..=10.0;
/// A blade must reach the next unit, whose centre is at least a unit's width away.
const RANGES: RangeInclusive<f64> = 0.9..=MAX_SIGHT_TILES as f64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RulesFile {
    #[serde(rename = "version")]
    _version: u32,
    combat: CombatEntry,
    land: LandEntry,
    battle: BattleEntry,
    conquest: ConquestEntry,
    units: BTreeMap<String, UnitEntry>,
    structures: BTreeMap<String, StructureEntry>,
    research: BTreeMap<String, ResearchEntry>,
    #[serde(default)]
    text: Texts,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CombatEntry {
    least_damage_percent: u32,
    damage_spread_percent: u32,
    chase: f64,
    help_radius: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LandEntry {
    steepest_rise_cm: i32,
    high_ground_step_cm: i32,
    high_ground_most_tiles: i32,
    woods_sight: i32,
    costs: BTreeMap<Ground, f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BattleEntry {
    army_size: u32,
    resolve: u32,
    capture_seconds: f64,
    deploy_seconds: f64,
    leaders: PerSide<String>,
    captains: PerSide<String>,
    shares: PerSide<BTreeMap<String, u32>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnitEntry {
    side: Side,
    hp: u16,
    armour: u16,
    speed: f64,
    sight: i32,
    army_cap: f64,
    #[serde(default)]
    builds: bool,
    price: Option<PriceEntry>,
    made_from: Option<String>,
    weapon: Option<WeaponEntry>,
    ability: Option<AbilityEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WeaponEntry {
    attack: u16,
    cooldown_seconds: f64,
    range: f64,
    missile: Option<MissileEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MissileEntry {
    speed: f64,
    arcs: bool,
    min_range: f64,
    close_attack: Option<u16>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AbilityEntry {
    id: String,
    research: Option<String>,
    effect: Effect,
    radius: f64,
    attack_bonus_percent: u32,
    duration_seconds: f64,
    cooldown_seconds: f64,
}

/// A table of the file, which gives its path to the errors of its fields.
pub struct Table(pub String);

impl Table {
    pub fn within<T: PartialOrd + std::fmt::Display>(
        &self,
        key: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Checked<T> {
        within(format_args!("{}.{key}", self.0), value, range)
    }

    pub fn tiles(&self, key: &str, tiles: f64, range: RangeInclusive<f64>) -> Checked<Distance> {
        self.within(key, tiles, range).map(Distance::from_tiles)
    }

    fn speed(&self, tiles_per_second: f64, range: RangeInclusive<f64>) -> Checked<Distance> {
        Ok(Distance::from_tiles(self.within("speed", tiles_per_second, range)? / f64::from(TICKS_PER_SECOND)))
    }

    pub fn ticks(&self, key: &str, seconds: f64) -> Checked<Tick> {
        Ok((self.within(key, seconds, 0.05..=3600.0)? * f64::from(TICKS_PER_SECOND)).round() as Tick)
    }

    pub fn inner(&self, key: &str) -> Table {
        Table(format!("{}.{key}", self.0))
    }
}

pub type Checked<T> = Result<T, FileError>;

impl Rules {
    pub fn from_toml(text: &str) -> Checked<Rules> {
        let RulesFile { combat, land, battle, conquest, units, structures, research, text: texts, .. } =
            parse_versioned(text, VERSION)?;
        within("number of units", units.len(), 1..=MAX_KINDS)?;
        within("number of structures", structures.len(), 0..=MAX_KINDS)?;
        within("number of research", research.len(), 0..=MAX_RESEARCH)?;
        let sources: Vec<_> = units.values().map(|entry| entry.made_from.clone()).collect();
        let mut units = units.into_iter().map(|(id, entry)| entry.read(id, &research)).collect::<Checked<Vec<_>>>()?;
        for (index, source) in sources.iter().enumerate() {
            let field = Table(format!("units.{}.made_from", units[index].id));
            units[index].made_from =
                source.as_ref().map(|id| read_kind(&field, &units, units[index].side, id)).transpose()?;
        }
        let table = Table("combat".into());
        let rules = Rules {
            least_damage_percent: table.within("least_damage_percent", combat.least_damage_percent, 1..=100)?,
            damage_spread_percent: table.within("damage_spread_percent", combat.damage_spread_percent, 0..=90)?,
            chase: table.tiles("chase", combat.chase, 1.0..=100.0)?,
            help_radius: table.tiles("help_radius", combat.help_radius, 0.0..=8.0)?,
            land: land.read()?,
            battle: battle.read(&units)?,
            conquest: conquest.read(&units)?,
            structures: structures.into_iter().map(|(id, entry)| entry.read(&id, &units)).collect::<Checked<_>>()?,
            research: research.iter().map(|(id, entry)| entry.read(id, &research)).collect::<Checked<_>>()?,
            units,
            texts,
            source: text.to_owned(),
        };
        check_texts(&rules).map(|()| rules)
    }
}

impl LandEntry {
    fn read(self) -> Checked<LandRules> {
        let table = Table("land".into());
        let mut costs = [0; Ground::COUNT];
        for ground in Ground::all() {
            let key = format!("costs.{ground:?}").to_lowercase();
            costs[ground as usize] = match (ground.is_walkable(), self.costs.get(&ground)) {
                (true, Some(&cost)) => (table.within(&key, cost, COSTS)? * 10.0).round() as u8,
                (true, None) => return Err(FileError::field(table.inner(&key).0, "it is missing")),
                (false, Some(_)) => return Err(FileError::field(table.inner(&key).0, "nobody can walk there")),
                (false, None) => 0,
            };
        }
        Ok(LandRules {
            steepest_rise_cm: table.within("steepest_rise_cm", self.steepest_rise_cm, 1..=10_000)?,
            high_ground_step_cm: table.within("high_ground_step_cm", self.high_ground_step_cm, 1..=10_000)?,
            high_ground_most_tiles: table.within("high_ground_most_tiles", self.high_ground_most_tiles, 0..=4)?,
            woods_sight_tiles: table.within("woods_sight", self.woods_sight, 2..=MAX_SIGHT_TILES)?,
            costs,
        })
    }
}

impl BattleEntry {
    fn read(self, units: &[UnitRules]) -> Checked<BattleRules> {
        let table = Table("battle".into());
        let kind = |key: &str, side: Side, id: &str| read_kind(&table.inner(&format!("{key}.{side}")), units, side, id);
        let shares = |side: Side| {
            table.within(&format!("shares.{side}: number of kinds"), self.shares[side].len(), 1..=MAX_KINDS)?;
            let share = |(id, &share): (&String, &u32)| {
                Ok((kind("shares", side, id)?, table.within(&format!("shares.{side}.{id}"), share, 1..=1000)?))
            };
            self.shares[side].iter().map(share).collect()
        };
        Ok(BattleRules {
            army_size: table.within("army_size", self.army_size, BattleRules::ARMY_SIZES)?,
            leaders: PerSide::try_from_fn(|side| kind("leaders", side, &self.leaders[side]))?,
            captains: PerSide::try_from_fn(|side| kind("captains", side, &self.captains[side]))?,
            deploy_ticks: table.ticks("deploy_seconds", self.deploy_seconds)?,
            shares: PerSide::try_from_fn(shares)?,
            resolve: table.within("resolve", self.resolve, 1..=100_000)?,
            capture_ticks: table.ticks("capture_seconds", self.capture_seconds)?,
        })
    }
}

impl UnitEntry {
    fn read(self, id: String, research: &BTreeMap<String, ResearchEntry>) -> Checked<UnitRules> {
        let table = Table(format!("units.{}", id.escape_debug()));
        Ok(UnitRules {
            side: self.side,
            hp: table.within("hp", self.hp, 1..=MAX_POINTS)?,
            armour: table.within("armour", self.armour, 0..=MAX_POINTS)?,
            speed: table.speed(self.speed, SPEEDS)?,
            sight_tiles: table.within("sight", self.sight, 2..=MAX_SIGHT_TILES)?,
            army_cap_tenths: (table.within("army_cap", self.army_cap, 1.0..=100.0)? * 10.0).round() as u32,
            builds: self.builds,
            price: self.price.map(|price| price.read(&table)).transpose()?,
            made_from: None,
            weapon: self.weapon.map(|weapon| weapon.read(&table.inner("weapon"))).transpose()?,
            ability: self.ability.map(|ability| ability.read(&table.inner("ability"), research)).transpose()?,
            id: read_id(&table.0, &id)?,
        })
    }
}

impl WeaponEntry {
    fn read(self, table: &Table) -> Checked<Weapon> {
        let read_missile = |missile: MissileEntry| {
            let table = table.inner("missile");
            let close_attack = missile.close_attack.map(|attack| table.within("close_attack", attack, 1..=MAX_POINTS));
            Ok(Missile {
                speed: table.speed(missile.speed, 1.0..=1000.0)?,
                arcs: missile.arcs,
                min_range: table.tiles("min_range", missile.min_range, 0.0..=self.range)?,
                close_attack: close_attack.transpose()?,
            })
        };
        Ok(Weapon {
            attack: table.within("attack", self.attack, 1..=MAX_POINTS)?,
            cooldown_ticks: table.ticks("cooldown_seconds", self.cooldown_seconds)?,
            range: table.tiles("range", self.range, RANGES)?,
            missile: self.missile.map(read_missile).transpose()?,
        })
    }
}

impl AbilityEntry {
    fn read(self, table: &Table, research: &BTreeMap<String, ResearchEntry>) -> Checked<Ability> {
        Ok(Ability {
            id: read_id(&table.inner("id").0, &self.id)?,
            research: self.research.map(|id| find_research(&table.inner("research"), &id, research)).transpose()?,
            effect: self.effect,
            radius: table.tiles("radius", self.radius, 1.0..=64.0)?,
            attack_bonus_percent: table.within("attack_bonus_percent", self.attack_bonus_percent, 1..=250)?,
            duration_ticks: table.ticks("duration_seconds", self.duration_seconds)?,
            cooldown_ticks: table.ticks("cooldown_seconds", self.cooldown_seconds)?,
        })
    }
}

pub fn read_kind(field: &Table, units: &[UnitRules], side: Side, id: &str) -> Checked<Kind> {
    let kind = find_kind(units, id).filter(|kind| units[usize::from(kind.0)].side == side);
    kind.ok_or_else(|| FileError::field(&field.0, format!("{id:?} is not a unit of that side")))
}

/// Ids name models and texts, so they keep to what every file system and Fluent accept.
pub fn read_id(field: &str, id: &str) -> Checked<String> {
    if (1..=32).contains(&id.len()) && id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_')) {
        Ok(id.to_owned())
    } else {
        Err(FileError::field(field, "an id is 1 to 32 small letters, digits, `-` and `_`"))
    }
}
