//! The portraits and icons that stand for units, structures and research.

use independencia_engine::Image;
use independencia_engine::egui::{self, Color32, Painter, Rect, TextureHandle, TextureId, Vec2};
use independencia_world::{Kind, Product, Rules, Side, StructureKind};

use crate::art::palette;
use crate::battlefield::Battlefield;
use crate::ui::emblems::{self, Icon};
use crate::ui::widgets::WHOLE_TEXTURE;

#[derive(Clone, Copy)]
pub enum Picture {
    Icon(Icon),
    Portrait(TextureId),
}

pub struct Portraits {
    units: Vec<TextureHandle>,
    /// For each kind, in the colours of each side.
    structures: Vec<[TextureHandle; 2]>,
}

impl Picture {
    pub fn paint(self, painter: &Painter, rect: Rect, ink: Color32, opacity: f32) {
        match self {
            Picture::Icon(icon) => icon.paint(painter, Rect::from_center_size(rect.center(), Vec2::splat(22.0)), ink),
            Picture::Portrait(texture) => {
                painter.image(texture, rect, WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(opacity));
            }
        }
    }
}

impl Portraits {
    pub fn new(field: &Battlefield, context: &egui::Context) -> Self {
        let load = |image: Image| context.load_texture("portrait", image.to_egui(), egui::TextureOptions::LINEAR);
        let units = field.troops.looks.iter().zip(&field.land.scenario.rules.units);
        let designs = field.works.designs.iter();
        Self {
            units: units.map(|(look, unit)| load(look.portrait(unit.side))).collect(),
            structures: designs
                .map(|design| Side::ALL.map(|side| load(design.portrait(palette::of_side(side)))))
                .collect(),
        }
    }

    pub fn unit(&self, kind: Kind) -> Picture {
        Picture::Portrait(self.units[usize::from(kind.0)].id())
    }

    pub fn structure(&self, kind: StructureKind, side: Side) -> Picture {
        Picture::Portrait(self.structures[usize::from(kind.0)][side as usize].id())
    }

    pub fn product(&self, product: Product, rules: &Rules) -> Picture {
        match product {
            Product::Unit(kind) => self.unit(kind),
            Product::Research(id) if rules.research(id).attack_percent > 0 => Picture::Icon(emblems::BLADE),
            Product::Research(id) if rules.research(id).armour > 0 => Picture::Icon(emblems::BUCKLER),
            Product::Research(_) => Picture::Icon(emblems::HORN),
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
