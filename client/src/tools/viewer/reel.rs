//! The bar that chooses, plays and scrubs animations, and the words that lie on the scene.

use independencia_engine::Camera;
use independencia_engine::egui::{self, Align2, Button, Color32, Sense, Ui, vec2};

use super::exhibit::Exhibit;
use super::panels::metres;
use super::studio::{Options, Studio, grid_step};
use crate::art::METRES_PER_TILE;
use crate::text::Text;
use crate::ui::inputs::stepper;
use crate::ui::paper::paint_seal;
use crate::ui::theme::{self, PALE, SMOKE, WAX};
use crate::ui::widgets::{area, gauge, sheet};

const WIDTH: f32 = 620.0;
const SPEEDS: [f32; 5] = [0.1, 0.25, 0.5, 1.0, 2.0];

pub fn show(context: &egui::Context, text: &Text, exhibit: &mut Exhibit, options: &mut Options) {
    area("viewer reel", Align2::CENTER_BOTTOM, [0.0, 8.0]).show(context, |ui| {
        sheet(ui, 12, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                let verb = text.get(if options.is_playing { "viewer-pause" } else { "viewer-play" });
                options.is_playing ^= ui.add_sized(vec2(110.0, 30.0), Button::new(verb)).clicked();
                choose_clip(ui, text, exhibit);
                stepper(ui, 110.0, &mut options.speed, &SPEEDS, |speed| format!("× {speed}"));
                ui.label(format!("{:.2} / {:.2} s", exhibit.seconds, exhibit.clip_seconds()));
            });
            options.is_playing &= !scrub(ui, exhibit);
        });
    });
}

fn choose_clip(ui: &mut Ui, text: &Text, exhibit: &mut Exhibit) {
    let (clips, before) = (&exhibit.model.clips, exhibit.cut.clip);
    let name = |clip: Option<usize>| match clip {
        None => text.get("viewer-rest"),
        Some(index) if clips[index].name.is_empty() => text.with("viewer-clip", &[("number", (index + 1).into())]),
        Some(index) => clips[index].name.clone(),
    };
    ui.allocate_ui(vec2(230.0, 30.0), |ui| {
        let list = egui::ComboBox::from_id_salt("clip").width(230.0).height(400.0).truncate();
        list.selected_text(name(before)).show_ui(ui, |ui| {
            for clip in (0..clips.len()).map(Some).chain([None]) {
                ui.selectable_value(&mut exhibit.cut.clip, clip, name(clip));
            }
        });
    });
    if exhibit.cut.clip != before {
        exhibit.seconds = 0.0;
    }
}

/// Says whether the pointer holds it.
fn scrub(ui: &mut Ui, exhibit: &mut Exhibit) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, 26.0), Sense::click_and_drag());
    let (track, length) = (rect.shrink2(vec2(12.0, 10.0)), exhibit.clip_seconds());
    let held = response.interact_pointer_pos();
    exhibit.seconds = held.map_or(exhibit.seconds, |at| egui::remap_clamp(at.x, track.x_range(), 0.0..=1.0) * length);
    let share = (exhibit.seconds / length.max(f32::EPSILON)).min(1.0);
    gauge(ui.painter(), track, share, WAX);
    paint_seal(ui.painter(), track.lerp_inside(vec2(share, 0.5)), 11.0, WAX, 3);
    held.is_some()
}

/// Names the arrow, and says how large the grid is or that the model is not ready.
pub fn caption(context: &egui::Context, text: &Text, studio: &Studio, camera: &Camera) {
    let (painter, screen) = (context.layer_painter(egui::LayerId::background()), context.content_rect());
    let side = metres(grid_step(camera) * METRES_PER_TILE);
    let words = match studio.is_behind() {
        true => text.get("viewer-preparing"),
        false => text.with("viewer-grid", &[("metres", side.into())]),
    };
    let grid = (screen.center_top() + vec2(0.0, 20.0), words);
    let tip = studio.scene.lens().project(studio.arrow_tip);
    for (at, words) in
        tip.map(|tip| (egui::pos2(tip.x + 34.0, tip.y), text.get("viewer-front"))).into_iter().chain([grid])
    {
        let words = painter.layout_no_wrap(words, theme::italic(16.0), PALE);
        let rect = egui::Rect::from_center_size(at, words.size());
        painter.rect_filled(rect.expand2(vec2(6.0, 1.0)), 3, SMOKE.gamma_multiply(0.6));
        painter.galley(rect.min, words, Color32::PLACEHOLDER);
    }
}
