//! The people of both armies.

mod body;
mod clothes;
mod gear;
mod hats;
mod motion;
mod rig;

use independencia_engine::Model;
use independencia_engine::glam::{Affine3A, Vec3, vec3};

use self::body::Footwear::{Boots, Gaiters, Sandals};
use self::body::{TEAM, Tailor};
use self::hats::Brimmed;
use self::motion::Style;
use super::Catalogue;
use super::flags::{Arms, Flag};
use super::paint::{BLACK, CRIMSON, GOLD, LEATHER, LINEN, STEEL, STRAW, rgb};
use super::shade::shaded;
use super::shapes::{Detail, in_levels};

const LEVELS: [(Detail, f32); 4] =
    [(Detail::Near, 58.0), (Detail::Middle, 25.0), (Detail::Low, 12.0), (Detail::Far, 0.0)];
const LEADER: f32 = 1.4;
const CAPTAIN: f32 = 1.25;
const TANNED: Vec3 = rgb(0xd69a68);
const DARK: Vec3 = rgb(0xb0764a);
const PALE: Vec3 = rgb(0xecbc94);
const BLACK_HAIR: Vec3 = rgb(0x30221c);
const BROWN_HAIR: Vec3 = rgb(0x5c3c24);
const STRAW_HAT: Brimmed = Brimmed { colour: STRAW, brim: 0.25, curl: 0.045, crown: 0.125 };
const QUEUE: [(Vec3, Vec3); 1] = [(vec3(-0.105, -0.02, 0.0), vec3(-0.14, 0.86, 0.0))];

/// A kind's id in the rules, its clothes, its way of fighting, its size, and its skin and hair.
type Person = (&'static str, fn(&mut Tailor), Style, f32, [Vec3; 2]);

/// Leaders carry a flag on their backs, so that they can be found in any crowd.
const PEOPLE: [(Person, Option<Arms>); 10] = [
    (("campesino", campesino, Style::Hoe, 0.95, [TANNED, BLACK_HAIR]), None),
    (("machete", machete, Style::Blade, 1.0, [TANNED, BLACK_HAIR]), None),
    (("honda", honda, Style::Sling, 0.98, [DARK, BLACK_HAIR]), None),
    (("procer", procer, Style::Blade, LEADER, [TANNED, BLACK_HAIR]), Some(Arms::Comuneros)),
    (("capitan", capitan, Style::Blade, CAPTAIN, [TANNED, BROWN_HAIR]), Some(Arms::Comuneros)),
    (("manuela", manuela, Style::Blade, CAPTAIN, [TANNED, BLACK_HAIR]), Some(Arms::Comuneros)),
    (("rifle", rifle, Style::Musket, 1.05, [PALE, BROWN_HAIR]), None),
    (("espada", espada, Style::SwordAndShield, 1.05, [PALE, BLACK_HAIR]), None),
    (("barrera", barrera, Style::GreatSword, LEADER, [PALE, rgb(0xa8a29a)]), Some(Arms::Spanish)),
    (("teniente", teniente, Style::Blade, CAPTAIN, [PALE, rgb(0xdcd6cc)]), Some(Arms::Spanish)),
];

pub fn list(catalogue: &mut Catalogue) {
    for (person, arms) in PEOPLE {
        catalogue.add(format!("units/{}", person.0), move || model(person, arms));
    }
}

fn model((_, dress, style, size, [skin, hair]): Person, arms: Option<Arms>) -> Model {
    let flag = arms.map(|arms| Flag { arms, head: vec3(-0.26, 1.95, -0.08), length: 0.66 });
    let body = in_levels(&LEVELS, |builder, detail| {
        dress(&mut Tailor { builder, detail, skin, hair });
        if let Some(flag) = flag {
            flag.pole(builder.joint(rig::CHEST), vec3(-0.15, 0.55, -0.04), detail.pick([3, 3, 4, 5]));
            flag.cloth(builder, rig::JOINTS, detail);
        }
    });
    let skeleton = rig::skeleton();
    let mut model = Model { clips: motion::clips(style, &skeleton), skeleton, ..shaded(body, 0.42) };
    if let Some(flag) = flag {
        flag.rig(&mut model.skeleton, rig::CHEST);
        flag.hoist(&mut model);
    }
    model.transform(Affine3A::from_scale(Vec3::splat(size)));
    model
}

/// From afar a ruana is all the trunk that there is.
fn in_shirt<'a, 'b>(tailor: &'a mut Tailor<'b>) -> &'a mut Tailor<'b> {
    if tailor.detail > Detail::Far {
        tailor.wrap(Some(LINEN), &[0.44, 0.8], 0.0);
    }
    tailor.arms(Some(LINEN), None).head()
}

fn campesino(tailor: &mut Tailor) {
    in_shirt(tailor).legs(LINEN * 0.92, Sandals).ruana(Some(rgb(0x94704a)), TEAM, 0.36).neckerchief();
    tailor.brimmed_hat(Brimmed { colour: rgb(0xd8b878), brim: 0.215, curl: -0.06, crown: 0.18 }).hoe().basket();
}

fn machete(tailor: &mut Tailor) {
    in_shirt(tailor).legs(LINEN, Sandals).ruana(TEAM, Some(LINEN), 0.44).moustache().brimmed_hat(STRAW_HAT).machete();
}

fn honda(tailor: &mut Tailor) {
    tailor.trunk(Some(LINEN)).arms(Some(LINEN), None).head().legs(rgb(0xa07c50), Sandals);
    tailor.sash(TEAM).baldric(TEAM, -1.0, 0.03).headscarf().sling();
}

fn procer(tailor: &mut Tailor) {
    tailor.coat(Some(rgb(0x60382a)), LINEN, GOLD).head().plaits(&QUEUE).legs(LINEN, Boots).sash(TEAM).cape();
    tailor.brimmed_hat(Brimmed { colour: BLACK * 1.4, curl: 0.09, ..STRAW_HAT }).plume(TEAM, 1.0).sword(0.64, 0.03);
}

fn capitan(tailor: &mut Tailor) {
    in_shirt(tailor).beard().legs(rgb(0x54382c), Boots).belt().ruana(TEAM, Some(GOLD), 0.38);
    tailor
        .brimmed_hat(Brimmed { colour: LEATHER * 1.2, curl: 0.08, ..STRAW_HAT })
        .plume(Some(LINEN), 0.9)
        .sword(0.6, 0.034);
}

fn manuela(tailor: &mut Tailor) {
    let braids = rig::SIDES.map(|mirror| (vec3(0.0, -0.02, 0.1) * mirror, vec3(0.17, 0.72, 0.1) * mirror));
    in_shirt(tailor).plaits(&braids).legs(LINEN, Sandals).skirt(rgb(0x363c66)).ruana(TEAM, Some(GOLD), 0.6);
    tailor.brimmed_hat(Brimmed { brim: 0.215, crown: 0.1, ..STRAW_HAT }).machete();
}

fn rifle(tailor: &mut Tailor) {
    tailor.coat(TEAM, LINEN, CRIMSON).head().plaits(&QUEUE).legs(LINEN, Gaiters).knapsack();
    tailor.baldric(Some(LINEN), 1.0, 0.024).baldric(Some(LINEN), -1.0, 0.024).tricorne(BLACK, LINEN).musket();
}

fn espada(tailor: &mut Tailor) {
    tailor
        .coat(TEAM, LINEN, CRIMSON)
        .head()
        .moustache()
        .legs(LINEN, Boots)
        .belt()
        .cuirass(STEEL * vec3(0.72, 0.76, 0.8));
    tailor.tricorne(rgb(0x28407e), GOLD).sword(0.58, 0.028).shield();
}

fn teniente(tailor: &mut Tailor) {
    tailor.coat(TEAM, CRIMSON, GOLD).head().plaits(&QUEUE).legs(LINEN, Boots).epaulettes().baldric(
        Some(GOLD),
        1.0,
        0.03,
    );
    tailor.tricorne(BLACK, LINEN).plume(Some(GOLD), 0.9).sword(0.66, 0.028);
}

fn barrera(tailor: &mut Tailor) {
    tailor.coat(TEAM, CRIMSON, CRIMSON).head().beard().legs(LINEN, Boots).sash(Some(CRIMSON)).cuirass(GOLD).cape();
    tailor.tricorne(BLACK, GOLD).plume(Some(LINEN), 1.1).sword(0.92, 0.045);
}
