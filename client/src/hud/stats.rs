//! The figures of a unit, a structure, research or a call, as one line.

use independencia_engine::egui::FontId;
use independencia_engine::egui::text::{LayoutJob, TextFormat};
use independencia_world::{Ability, Kind, ResearchId, ResearchRules, StructureKind, TICKS_PER_SECOND};

use super::Table;
use crate::text::Language;
use crate::ui::theme::{self, FADED_INK, INK};

/// Each is the key of its caption, and its value.
pub type Stats = Vec<(&'static str, String)>;

fn decimal(table: &Table, value: f64) -> String {
    let digits = format!("{}", (value * 10.0).round() / 10.0);
    if table.text.language == Language::Es { digits.replace('.', ",") } else { digits }
}

fn seconds(table: &Table, ticks: u32) -> String {
    format!("{}\u{a0}s", decimal(table, f64::from(ticks) / f64::from(TICKS_PER_SECOND)))
}

/// With what its side is known to have researched.
pub fn of_unit(table: &Table, kind: Kind) -> Stats {
    let rules = &table.field.land.scenario.rules;
    let (unit, view) = (rules.unit(kind), table.field.view());
    let is_learnt = |index: &u8| view.is_some_and(|view| view.learning[unit.side].has(ResearchId(*index)));
    let learnt =
        || (0..=u8::MAX).zip(&rules.research).filter(|(index, _)| is_learnt(index)).map(|(_, research)| research);
    let raised =
        |base: u16, more: u32, unit: &str| if more > 0 { format!("{base}+{more}{unit}") } else { base.to_string() };
    let mut stats = Stats::new();
    if let Some(weapon) = unit.weapon {
        stats.push(("stat-attack", raised(weapon.attack, learnt().map(|research| research.attack_percent).sum(), "%")));
        stats.push(("stat-every", seconds(table, weapon.cooldown_ticks)));
        stats.extend(weapon.missile.map(|_| ("stat-range", decimal(table, weapon.range.to_tiles()))));
    }
    stats.push(("stat-armour", raised(unit.armour, learnt().map(|research| u32::from(research.armour)).sum(), "")));
    stats.push(("stat-speed", decimal(table, unit.speed.to_tiles() * f64::from(TICKS_PER_SECOND))));
    stats
}

pub fn of_structure(table: &Table, kind: StructureKind) -> Stats {
    let rules = table.field.land.scenario.rules.structure(kind);
    let sight = (rules.sight_tiles > 0).then(|| ("stat-sight", rules.sight_tiles.to_string()));
    [("stat-health", rules.hp.to_string()), ("stat-armour", rules.armour.to_string())]
        .into_iter()
        .chain(sight)
        .collect()
}

pub fn of_research(research: &ResearchRules) -> Stats {
    let attack = (research.attack_percent > 0).then(|| ("stat-attack", format!("+{}%", research.attack_percent)));
    attack.into_iter().chain((research.armour > 0).then(|| ("stat-armour", format!("+{}", research.armour)))).collect()
}

pub fn of_ability(table: &Table, ability: &Ability) -> Stats {
    vec![
        ("stat-attack", format!("+{}%", ability.attack_bonus_percent)),
        ("stat-range", decimal(table, ability.radius.to_tiles())),
        ("stat-every", seconds(table, ability.cooldown_ticks)),
    ]
}

pub fn laid_out(table: &Table, stats: &Stats) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (caption, value) in stats {
        job.append(
            &format!("{}\u{a0}", table.text.get(caption)),
            0.0,
            TextFormat::simple(FontId::proportional(15.0), FADED_INK),
        );
        job.append(&format!("{value}   "), 0.0, TextFormat::simple(theme::bold(15.0), INK));
    }
    job
}
