//! The picture and the words of each command.

use independencia_world::{Effect, Product, Side, Tax};

use super::Table;
use super::pictures::{Picture, Portraits, id_of};
use crate::play::bindings::{Aim, Call, Command};
use crate::ui::emblems;

pub struct Face {
    pub picture: Picture,
    pub name: String,
    pub about: String,
}

pub fn face(table: &Table, command: Command, portraits: &Portraits) -> Face {
    let (text, rules) = (table.text, &table.field.land.scenario.rules);
    let thing = |picture, id: &str| Face { picture, name: text.name_in(rules, id), about: text.about_in(rules, id) };
    let product = |product| thing(portraits.product(product, rules), id_of(product, rules));
    let arming = |kind, key| {
        let face = product(Product::Unit(kind));
        Face { about: format!("{}\n{}", text.get(key), face.about), ..face }
    };
    let (icon, key) = match command {
        Command::Aim(Aim::Build(kind)) => {
            let side = table.controls.seat.map_or(Side::Comuneros, |seat| seat.side);
            return thing(portraits.structure(kind, side), &rules.structure(kind).id);
        }
        Command::Produce(Product::Unit(kind)) if rules.unit(kind).made_from.is_some() => {
            return arming(kind, "command-call-about");
        }
        Command::Produce(what) => return product(what),
        Command::Arm(kind) => return arming(kind, "command-arm-about"),
        Command::Call(Call::Arm(kind)) => return arming(kind, "command-arm-all-about"),
        Command::Ability => {
            let able = table.census.any_own(|kind| rules.unit(kind).ability.is_some());
            let ability = able.and_then(|able| rules.unit(able.kind).ability.as_ref());
            let is_volley = ability.is_some_and(|ability| ability.effect == Effect::Volley);
            let icon = if is_volley { emblems::VOLLEY } else { emblems::HORN };
            return thing(Picture::Icon(icon), ability.map_or("", |ability| &ability.id));
        }
        Command::Call(Call::ArmInTurn) => (emblems::CROSSED_SWORDS, "command-arm-in-turn"),
        Command::Call(Call::Stay) => (emblems::HOUSE, "command-stay"),
        Command::Aim(Aim::Gather) => (emblems::PLANTED_FLAG, "command-gather"),
        Command::Aim(Aim::Rally) => (emblems::PLANTED_FLAG, "command-rally"),
        Command::Aim(Aim::Ping) => (emblems::PLANTED_FLAG, "command-ping"),
        Command::Aim(Aim::Attack) => (emblems::CROSSED_SWORDS, "command-attack"),
        Command::Aim(Aim::Patrol) => (emblems::TO_AND_FRO, "command-patrol"),
        Command::Aim(Aim::Guard) => (emblems::BUCKLER, "command-guard"),
        Command::Aim(Aim::Repair) => (emblems::HAMMER, "command-repair"),
        Command::SetTax(Tax::Low) => (emblems::FEW_COINS, "command-tax-low"),
        Command::SetTax(Tax::High) => (emblems::MANY_COINS, "command-tax-high"),
        Command::Demolish if table.controls.selection.is_condemned => (emblems::RUIN, "command-demolish-sure"),
        Command::Demolish => (emblems::RUIN, "command-demolish"),
        Command::Hold => (emblems::PLANTED_SWORD, "command-hold"),
        _ => (emblems::BARRED, "command-stop"),
    };
    Face { picture: Picture::Icon(icon), name: text.get(key), about: text.get(&format!("{key}-about")) }
}
