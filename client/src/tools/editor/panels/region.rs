//! What can be done to a region: copying and pasting it, replacing a ground in it, and mirroring it.

use independencia_editing::{Draft, Half, Mirror};
use independencia_engine::egui::{self, Ui};
use independencia_world::Ground;

use super::Clerk;
use super::controls::{ground_name, heading};
use crate::text::Text;
use crate::tools::editor::commands::Command;
use crate::tools::editor::workbench::Workbench;
use crate::ui::inputs::toggle;
use crate::ui::widgets::{aside, choice};

pub fn show(ui: &mut Ui, clerk: &mut Clerk, bench: &mut Workbench) {
    let (text, scope, is_selected) = (clerk.text, bench.scope(), bench.selection.is_some());
    let (kit, draft) = (&mut bench.kit, &mut bench.project.draft);
    let size = [("width", scope.size().x.into()), ("height", scope.size().y.into())];
    ui.label(aside(if is_selected { text.with("editor-tiles", &size) } else { text.get("editor-no-selection") }));
    ui.horizontal(|ui| {
        let layers = &mut kit.layers;
        for (is_on, key) in [
            (&mut layers.heights, "editor-heights"),
            (&mut layers.ground, "editor-ground"),
            (&mut layers.props, "editor-props"),
        ] {
            *is_on ^= ui
                .add(egui::Button::new(text.get(key)).selected(*is_on))
                .on_hover_text(text.get("editor-layer"))
                .clicked();
        }
    });
    ui.horizontal(|ui| {
        clerk.button(ui, Command::Copy, is_selected);
        clerk.button(ui, Command::Cut, is_selected);
        clerk.button(ui, Command::Paste, kit.clip.is_some());
    });
    toggle(ui, &mut kit.rests_on_land, text.get("editor-rests"));

    heading(ui, text.get("editor-replace"));
    ui.horizontal(|ui| {
        for (index, chosen) in kit.exchange.iter_mut().enumerate() {
            let list =
                egui::ComboBox::from_id_salt(index).width(96.0).height(420.0).selected_text(ground_name(text, *chosen));
            list.show_ui(ui, |ui| {
                Ground::all().for_each(|it| _ = ui.selectable_value(chosen, it, ground_name(text, it)))
            });
        }
    });
    if ui.button(text.get("editor-replace-it")).clicked() {
        draft.replace_ground(scope, kit.exchange[0], kit.exchange[1]);
    }

    heading(ui, text.get("editor-mirror"));
    ui.horizontal_wrapped(|ui| {
        for half in Half::ALL {
            choice(ui, &mut kit.mirror.kept, half, text.get(&format!("editor-half-{half:?}").to_lowercase()));
        }
    });
    ui.horizontal(|ui| {
        choice(ui, &mut kit.mirror.is_turned, true, text.get("editor-half-turn"));
        choice(ui, &mut kit.mirror.is_turned, false, text.get("editor-reflection"));
    });
    if ui.button(text.get("editor-mirror-it")).on_hover_text(text.get("editor-mirror-text")).clicked() {
        draft.mirror(scope, kit.mirror);
    }
    live_mirror(ui, text, draft, kit.mirror);
}

pub fn live_mirror(ui: &mut Ui, text: &Text, draft: &mut Draft, mirror: Mirror) {
    let mut is_live = draft.symmetry.is_some();
    toggle(ui, &mut is_live, text.get("editor-live-mirror"));
    draft.symmetry = is_live.then_some(mirror);
}
