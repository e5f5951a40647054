//! The tools, and the settings of the one in hand.

use independencia_editing::{Brush, props};
use independencia_engine::egui::{self, Ui, vec2};
use independencia_engine::glam::{Vec2, Vec3};
use independencia_engine::{Camera, Image, portrait};
use independencia_world::{Ground, Kind, Prop, Side};

use super::controls::{self, grounds, heading, metres, percent, picture, row, slider};
use super::{Clerk, inspector, region};
use crate::art::pictures::Print;
use crate::text::Text;
use crate::tools::editor::commands::{BINDINGS, Command};
use crate::tools::editor::kit::{Kit, Tool};
use crate::tools::editor::workbench::{LEAST_STRENGTH, Workbench};
use crate::ui::inputs::toggle;
use crate::ui::widgets::{aside, choice, scroll};

const TOOLS_IN_A_ROW: f32 = 4.0;
const THUMBNAIL_PIXELS: f32 = 80.0;
/// A script can place about 800 at once.
pub const MAX_TROOP: u32 = 200;

pub fn show(ui: &mut Ui, clerk: &mut Clerk, bench: &mut Workbench) {
    let (height, size) =
        (ui.available_height(), vec2(((ui.available_width() + 4.0) / TOOLS_IN_A_ROW - 4.0).floor(), 36.0));
    let signs = ui.horizontal_wrapped(|ui| {
        for command in BINDINGS.iter().map(|binding| binding.0).filter(|command| matches!(command, Command::Take(_))) {
            clerk.sign(ui, command, size, command == Command::Take(bench.kit.tool), true);
        }
    });
    let command = Command::Take(bench.kit.tool);
    scroll(ui, command.name(), height - signs.response.rect.height() - 6.0, |ui| {
        heading(ui, command.words(clerk.text));
        settings(ui, clerk, bench);
        match bench.chosen.clone() {
            Some(thing) => inspector::show(ui, clerk, bench, &thing),
            None => _ = ui.label(aside(clerk.text.get(&format!("editor-about-{}", command.name())))),
        }
    });
}

fn settings(ui: &mut Ui, clerk: &mut Clerk, bench: &mut Workbench) {
    let (text, kit, draft) = (clerk.text, &mut bench.kit, &mut bench.project.draft);
    brush(ui, text, kit);
    let changes_land = kit.tool == Tool::Town || (kit.brush().is_some() && kit.tool != Tool::Scatter);
    if draft.symmetry.is_some() && changes_land {
        region::live_mirror(ui, text, draft, kit.mirror);
    }
    match kit.tool {
        Tool::Flatten => {
            let mut is_fixed = kit.level_cm.is_some();
            toggle(ui, &mut is_fixed, text.get("editor-fixed-level"));
            let level_cm = kit.level_cm.unwrap_or_default();
            kit.level_cm =
                is_fixed.then(|| row(ui, text.get("editor-height"), |ui| metres(ui, level_cm)).unwrap_or(level_cm));
        }
        Tool::Paint => grounds(ui, text, &mut kit.ground, Ground::all().filter(|ground| !ground.is_wet())),
        Tool::Road => grounds(ui, text, &mut kit.paving, [Ground::Road, Ground::Cobbles].into_iter()),
        Tool::Water => {
            let mut water = if kit.makes_ford { Ground::Ford } else { Ground::Water };
            grounds(ui, text, &mut water, [Ground::Water, Ground::Ford].into_iter());
            kit.makes_ford = water == Ground::Ford;
            row(ui, text.get("editor-water-level"), |ui| super::water::level(ui, draft));
        }
        Tool::Prop => {
            kinds(ui, text, &kit.prop_kinds, &mut kit.prop);
            inspector::prop_fields(ui, text, &mut kit.prop);
        }
        Tool::Scatter => {
            kinds(ui, text, &kit.prop_kinds, &mut kit.scattered);
            inspector::scale(ui, text, &mut kit.scattered);
        }
        Tool::Town if bench.chosen.is_none() => {
            controls::owner(ui, text, &mut kit.owner);
            toggle(ui, &mut kit.has_buildings, text.get("editor-with-houses"));
        }
        Tool::Start => _ = ui.horizontal(|ui| Side::ALL.map(|side| choice(ui, &mut kit.start, side, text.side(side)))),
        Tool::Units => {
            ui.horizontal_wrapped(|ui| {
                for (kind, unit) in (0..=u8::MAX).map(Kind).zip(&bench.project.rules.units) {
                    let print = Print::named(ui.ctx(), &format!("portraits/{}", unit.id));
                    kit.unit = if picture(ui, print, text.name(&unit.id), kit.unit == kind) { kind } else { kit.unit };
                }
            });
            slider(ui, text.get("editor-count"), &mut kit.unit_count, 1..=MAX_TROOP, "");
        }
        Tool::Region => region::show(ui, clerk, bench),
        _ => {}
    }
}

fn brush(ui: &mut Ui, text: &Text, kit: &mut Kit) {
    let tool = kit.tool;
    let Some(brush) = kit.brush_mut() else { return };
    slider(ui, text.get("editor-size"), &mut brush.size, Brush::SIZES, "");
    match tool {
        Tool::Road | Tool::Water => return,
        Tool::Flatten | Tool::Ramp => {}
        Tool::Paint | Tool::Scatter => percent(ui, text.get("editor-cover"), &mut brush.strength, LEAST_STRENGTH),
        _ => percent(ui, text.get("editor-strength"), &mut brush.strength, LEAST_STRENGTH),
    }
    percent(ui, text.get("editor-softness"), &mut brush.softness, 0.0);
}

pub fn prop_name(text: &Text, kind: &str) -> String {
    let is_built_in = props::KINDS.iter().any(|(known, _)| *known == kind);
    if is_built_in { text.get(&format!("editor-prop-{kind}")) } else { kind.to_owned() }
}

fn kinds(ui: &mut egui::Ui, text: &Text, kinds: &[String], prop: &mut Prop) {
    ui.horizontal_wrapped(|ui| {
        for kind in kinds {
            let print = Print::kept(ui.ctx(), &format!("props/{kind}"), || Some(thumbnail(kind)));
            if picture(ui, print, prop_name(text, kind), prop.kind == *kind) {
                *prop = props::of_kind(kind);
            }
        }
    });
}

fn thumbnail(kind: &str) -> Image {
    let model = crate::art::props::model(kind, Vec2::ZERO, 0);
    let mesh = model.still();
    let (min, max) = mesh.bounds();
    let camera = Camera { focus: (min + max) / 2.0, distance: min.distance(max) * 1.45, yaw: -1.0, pitch: 0.45 };
    portrait(&model, &mesh, Vec3::ONE, &camera, Vec2::splat(THUMBNAIL_PIXELS))
}
