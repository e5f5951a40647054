//! The first screen.

use independencia_engine::egui::{self, Align2, FontId, RichText, Sense, Ui, vec2};

use crate::text::{Language, Text};
use crate::ui::attention::{arrival, offer_keyboard};
use crate::ui::paper::{lozenge, paint_great_seal};
use crate::ui::theme::{self, AGED, FADED_INK, INK, WAX};
use crate::ui::widgets::{area, aside, choice, flourish, sheet, split_row, strong};

const WIDTH: f32 = 380.0;

#[derive(Clone, Copy)]
pub enum Chosen {
    Campaign,
    Skirmish,
    Multiplayer,
    Load,
    Replays,
    Tools,
    Records,
    Settings,
    Instructions,
    History,
    Credits,
    Language(Language),
    Quit,
}

const WAYS_TO_PLAY: &[(&str, Chosen)] = &[
    ("title-campaign", Chosen::Campaign),
    ("title-skirmish", Chosen::Skirmish),
    ("title-multiplayer", Chosen::Multiplayer),
    ("title-load", Chosen::Load),
];

/// In rows of two. There is room for five rows.
const THE_REST: &[(&str, Chosen)] = &[
    ("title-instructions", Chosen::Instructions),
    ("title-settings", Chosen::Settings),
    ("title-records", Chosen::Records),
    ("title-history", Chosen::History),
    ("title-replays", Chosen::Replays),
    ("title-tools", Chosen::Tools),
    ("title-credits", Chosen::Credits),
    ("title-quit", Chosen::Quit),
];

pub fn show(context: &egui::Context, text: &Text) -> Option<Chosen> {
    let (mut chosen, arrived) = (None, arrival(context, "title"));
    let place = area("title", Align2::LEFT_CENTER, [28.0 + arrived * 20.0, 0.0]).order(egui::Order::Foreground);
    place.show(context, |ui| {
        ui.multiply_opacity(arrived);
        offer_keyboard(context);
        sheet(ui, 30, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
            heading(ui, text);
            let mut offer = |ui: &mut Ui, &(key, meaning): &(&str, Chosen), font: FontId, size| {
                if entry(ui, text.get(key), font, size) {
                    chosen = Some(meaning);
                }
            };
            rule(ui);
            WAYS_TO_PLAY.iter().for_each(|way| offer(ui, way, theme::bold(27.0), vec2(WIDTH, 40.0)));
            rule(ui);
            for pair in THE_REST.chunks(2) {
                let size = vec2(WIDTH / pair.len() as f32, 30.0);
                ui.horizontal(|ui| pair.iter().for_each(|way| offer(ui, way, FontId::proportional(20.0), size)));
            }
            rule(ui);
            chosen = chosen.or(foot(ui, text).map(Chosen::Language));
        });
    });
    chosen
}

fn rule(ui: &mut Ui) {
    ui.add_space(4.0);
    flourish(ui);
    ui.add_space(4.0);
}

fn heading(ui: &mut Ui, text: &Text) {
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, 72.0), Sense::hover());
    paint_great_seal(ui.painter(), rect.center(), 40.0);
    ui.vertical_centered(|ui| {
        ui.label(strong("Independencia", 54.0, WAX));
        ui.label(RichText::new(text.get("title-subtitle")).font(theme::italic(17.0)));
    });
}

/// Words that redden, between two lozenges, under the pointer or the keyboard. Says whether they were chosen.
fn entry(ui: &mut Ui, words: String, font: FontId, size: egui::Vec2) -> bool {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let lit = ui.ctx().animate_bool(response.id, response.hovered() || response.has_focus());
    let painter = ui.painter();
    painter.rect_filled(rect, 4, AGED.gamma_multiply(0.55 * lit));
    let words = painter.text(rect.center(), Align2::CENTER_CENTER, words, font, INK.lerp_to_gamma(WAX, lit));
    if lit > 0.0 {
        let ends = [words.left_center() - vec2(14.0, 0.0), words.right_center() + vec2(14.0, 0.0)];
        painter.extend(ends.map(|end| lozenge(end, 5.0 * lit)));
    }
    response.clicked()
}

fn foot(ui: &mut Ui, text: &Text) -> Option<Language> {
    let mut chosen = None;
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(text.get("title-motto")).font(theme::italic(19.0)).color(FADED_INK))
    });
    ui.add_space(6.0);
    ui.spacing_mut().item_spacing.x = 6.0;
    let languages = |ui: &mut Ui| {
        for language in Language::ALL {
            if choice(ui, &mut { text.language }, language, language.name()) {
                chosen = Some(language);
            }
        }
    };
    split_row(ui, 30.0, languages, |ui| _ = ui.label(aside(env!("CARGO_PKG_VERSION"))));
    chosen
}
