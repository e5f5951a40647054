//! The portraits and icons that stand for units, structures, research and speakers.

use independencia_engine::egui::{self, Color32, Painter, Rect};
use independencia_world::{Kind, Product, Rules, Side, StructureKind};

use crate::art::palette;
use crate::art::pictures::{Print, image};
use crate::battlefield::Battlefield;
use crate::ui::emblems::{self, Icon};

#[derive(Clone, Copy)]
pub enum Picture {
    Icon(Icon),
    Portrait(Print),
}

pub struct Portraits {
    units: Vec<Picture>,
    /// For each kind, in the colours of each side.
    structures: Vec<[Picture; 2]>,
    research: Vec<Picture>,
}

impl Picture {
    /// Whoever has this key in a mission's texts, if there is a portrait of that name.
    pub fn of_speaker(context: &egui::Context, speaker: &str) -> Option<Self> {
        Print::named(context, &format!("portraits/{speaker}")).map(Self::Portrait)
    }

    pub fn paint(self, painter: &Painter, rect: Rect, ink: Color32, opacity: f32) {
        match self {
            Picture::Icon(icon) => icon.paint(painter, rect, ink.to_opaque().gamma_multiply(opacity)),
            Picture::Portrait(print) => print.paint(painter, rect, Color32::WHITE.gamma_multiply(opacity)),
        }
    }
}

impl Portraits {
    /// What has no portrait of its own is drawn from its model.
    pub fn new(field: &Battlefield, context: &egui::Context) -> Self {
        let rules = &field.land.scenario.rules;
        let or_scroll = |print: Option<Print>| print.map_or(Picture::Icon(emblems::SCROLL), Picture::Portrait);
        let units = (0..=u8::MAX).zip(&field.troops.looks).zip(&rules.units).map(|((kind, look), unit)| {
            let name = format!("portraits/{}", field.land.role_of(Kind(kind)));
            or_scroll(Print::kept(context, &name, || image(&name).or_else(|| Some(look.portrait(unit.side)))))
        });
        let structures = field.works.designs.iter().zip(&rules.structures).map(|(design, structure)| {
            let name = format!("portraits/{}", structure.id);
            Side::ALL.map(|side| {
                let make = || image(&name).or_else(|| Some(design.portrait(palette::of_side(side))));
                or_scroll(Print::kept(context, &format!("{name} {side}"), make))
            })
        });
        let research = rules.research.iter().map(|research| Print::named(context, &format!("icons/{}", research.id)));
        Self { units: units.collect(), structures: structures.collect(), research: research.map(or_scroll).collect() }
    }

    pub fn unit(&self, kind: Kind) -> Picture {
        self.units[usize::from(kind.0)]
    }

    pub fn structure(&self, kind: StructureKind, side: Side) -> Picture {
        self.structures[usize::from(kind.0)][side as usize]
    }

    pub fn product(&self, product: Product, _: &Rules) -> Picture {
        match product {
            Product::Unit(kind) => self.unit(kind),
            Product::Research(id) => self.research[usize::from(id.0)],
        }
    }
}

/// Its id in the rules.
pub fn id_of(product: Product, rules: &Rules) -> &str {
    match product {
        Product::Unit(kind) => &rules.unit(kind).id,
        Product::Research(id) => &rules.research(id).id,
    }
}
