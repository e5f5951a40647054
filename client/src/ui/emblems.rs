//! The icons of commands, the signs of the interface, and the sides' shields.

use independencia_engine::egui::{Color32, Painter, Rect, Sense, Ui, Vec2};
use independencia_world::Side;

use crate::art::pictures::Print;

/// A picture by its name. Those under `glyphs` are white, and take the colour that they are painted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(pub &'static str);

pub const CROSSED_SWORDS: Icon = Icon("icons/attack");
pub const BARRED: Icon = Icon("icons/stop");
pub const PLANTED_SWORD: Icon = Icon("icons/hold");
pub const PLANTED_FLAG: Icon = Icon("icons/rally");
pub const TO_AND_FRO: Icon = Icon("icons/patrol");
pub const BUCKLER: Icon = Icon("icons/guard");
pub const HORN: Icon = Icon("icons/grito");
pub const VOLLEY: Icon = Icon("icons/descarga");
pub const BLADE: Icon = Icon("icons/sword");
pub const HAMMER: Icon = Icon("icons/repair");
pub const HOUSE: Icon = Icon("icons/town");
pub const RUIN: Icon = Icon("icons/demolish");
pub const FEW_COINS: Icon = Icon("icons/tax-low");
pub const MANY_COINS: Icon = Icon("icons/tax-high");
pub const PERSON: Icon = Icon("icons/army");
pub const SCROLL: Icon = Icon("icons/research");
pub const TICK: Icon = Icon("glyphs/tick");
pub const CROSS: Icon = Icon("glyphs/cross");

impl Icon {
    /// An icon that has colours of its own takes only the opacity of `colour`.
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let tint = if self.0.starts_with("glyphs/") { colour } else { Color32::from_white_alpha(colour.a()) };
        self.paint_tinted(painter, rect, tint);
    }

    fn paint_tinted(self, painter: &Painter, rect: Rect, tint: Color32) {
        if let Some(print) = Print::named(painter.ctx(), self.0) {
            print.paint(painter, rect, tint);
        }
    }
}

pub fn paint_blank_shield(painter: &Painter, rect: Rect, colour: Color32) {
    Icon("icons/shield").paint_tinted(painter, rect, colour);
}

pub fn paint_shield(painter: &Painter, rect: Rect, side: Side) {
    let icon = match side {
        Side::Comuneros => Icon("icons/comuneros"),
        Side::Spanish => Icon("icons/spanish"),
    };
    icon.paint(painter, rect, Color32::WHITE);
}

pub fn shield(ui: &mut Ui, size: f32, side: Side) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint_shield(ui.painter(), rect, side);
}
