//! The player's best times and achievements.

use independencia_assets::MISSIONS;
use independencia_engine::egui::{self, Rect, RichText, Sense, Shape, Stroke, Ui, Vec2};
use independencia_world::Level;

use crate::record::{ACHIEVEMENTS, Record};
use crate::text::{Text, clock};
use crate::ui::emblems;
use crate::ui::paper::paint_seal;
use crate::ui::theme::{FADED_INK, GILT, INK, LAUREL, WAX};
use crate::ui::widgets::{aside, back_only, page, section, strong};

/// Says whether the player has finished.
pub fn show(context: &egui::Context, text: &Text, record: &Record) -> bool {
    page(context, "records", &text.get("title-records"), 800.0, |ui| {
        section(ui, text.get("records-times"));
        times(ui, text, record);
        ui.add_space(8.0);
        let earned = ACHIEVEMENTS.iter().filter(|&&name| record.achievements.contains(name)).count();
        section(
            ui,
            text.with("records-achievements", &[("earned", earned.into()), ("all", ACHIEVEMENTS.len().into())]),
        );
        for pair in ACHIEVEMENTS.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, &name) in columns.iter_mut().zip(pair) {
                    achievement(ui, text, name, record.achievements.contains(name));
                }
            });
        }
        back_only(ui, text.get("menu-back"))
    })
}

fn times(ui: &mut Ui, text: &Text, record: &Record) {
    egui::Grid::new("times").min_col_width(190.0).min_row_height(26.0).show(ui, |ui| {
        ui.label("");
        Level::ALL.into_iter().for_each(|level| _ = ui.label(strong(text.level(level), 18.0, FADED_INK)));
        ui.end_row();
        for &(mission, _) in MISSIONS {
            ui.label(strong(text.name(mission), 19.0, INK));
            for level in Level::ALL {
                ui.label(match record.best_time(mission, level) {
                    Some(ticks) => strong(clock(ticks), 19.0, LAUREL),
                    None => RichText::new("—").color(FADED_INK),
                });
            }
            ui.end_row();
        }
    });
}

/// One that is still to be earned is the place left for its seal.
fn achievement(ui: &mut Ui, text: &Text, name: &str, is_earned: bool) {
    ui.horizontal(|ui| {
        let centre = ui.allocate_exact_size(Vec2::splat(54.0), Sense::hover()).0.center();
        if is_earned {
            paint_seal(ui.painter(), centre, 25.0, WAX, name.len() as u32);
        } else {
            let ring: Vec<_> = (0..=32).map(|step| centre + Vec2::angled(step as f32 * 0.196) * 22.0).collect();
            ui.painter().extend(Shape::dashed_line(&ring, Stroke::new(1.2, FADED_INK), 4.0, 3.0));
        }
        let icon = match name {
            "campaign" => emblems::CROSSED_SWORDS,
            "thorough" => emblems::SCROLL,
            "veteran" => emblems::Icon("icons/medal"),
            "shepherd" => emblems::HOUSE,
            _ => emblems::PLANTED_FLAG,
        };
        let colour = if is_earned { GILT } else { FADED_INK.gamma_multiply(0.3) };
        icon.paint(ui.painter(), Rect::from_center_size(centre, Vec2::splat(27.0)), colour);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(5.0);
            ui.label(strong(text.get(&format!("feat-{name}")), 19.0, if is_earned { WAX } else { FADED_INK }));
            ui.label(aside(text.get(&format!("feat-{name}-about"))));
        });
    });
}
