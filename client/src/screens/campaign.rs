//! The missions, their briefings, and what the player has achieved.

use independencia_assets::MISSIONS;
use independencia_engine::egui::{self, Align2, FontId, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use independencia_world::{Level, Map, Mission};

use super::{Answer, choose_level};
use crate::record::{ACHIEVEMENTS, Record};
use crate::solo::Solo;
use crate::text::{Text, clock};
use crate::ui::emblems::{self, paint_shield};
use crate::ui::theme::{self, AGED, FADED_INK, GILT, INK, LAUREL, PALE, WAX};
use crate::ui::widgets::{aside, back_or_on, page, strong};

const LIST_WIDTH: f32 = 290.0;

pub struct Campaign {
    missions: Vec<(&'static str, Mission, Map)>,
    chosen: &'static str,
    level: Level,
}

impl Campaign {
    pub fn new(record: &Record, level: Level) -> Self {
        let missions = MISSIONS.iter().map(|&(name, text)| {
            let map = Map::from_toml(text).expect("the built-in missions are valid");
            (name, map.mission.clone().expect("a built-in mission has its table"), map)
        });
        Self { missions: missions.collect(), chosen: record.next_mission().unwrap_or(MISSIONS[0].0), level }
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text, record: &Record) -> Option<Answer<Solo>> {
        page(context, "campaign", &text.get("title-campaign"), 900.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    self.list(ui, text, record);
                    achievements(ui, text, record);
                });
                ui.add_space(20.0);
                ui.vertical(|ui| self.briefing(ui, text, record));
            });
            let (back, start) = back_or_on(ui, text.get("menu-back"), text.get("campaign-start"));
            start
                .then(|| Answer::Done(Solo::Mission(self.chosen.to_owned(), self.level)))
                .or(back.then_some(Answer::Back))
        })
    }

    fn list(&mut self, ui: &mut Ui, text: &Text, record: &Record) {
        for (number, (name, mission, map)) in (1..).zip(&self.missions) {
            let (response, painter) = ui.allocate_painter(vec2(LIST_WIDTH, 62.0), Sense::click());
            let (rect, colour) = (response.rect, theme::of_side(mission.side));
            let (fill, edge) = match self.chosen == *name {
                true => (PALE, Stroke::new(3.0, colour)),
                false => (AGED, Stroke::new(1.0, if response.hovered() { GILT } else { FADED_INK })),
            };
            painter.rect(rect, 2, fill, edge, StrokeKind::Inside);
            paint_shield(
                &painter,
                Rect::from_center_size(rect.left_center() + vec2(30.0, 0.0), Vec2::splat(36.0)),
                mission.side,
            );
            let title = format!("{number}. {}", text.of_map(map, &mission.title));
            painter.text(rect.left_top() + vec2(58.0, 8.0), Align2::LEFT_TOP, title, theme::bold(21.0), INK);
            let about = text.about(name).unwrap_or_default();
            painter.text(
                rect.left_top() + vec2(58.0, 35.0),
                Align2::LEFT_TOP,
                about,
                FontId::proportional(15.0),
                FADED_INK,
            );
            if record.has_won(name) {
                emblems::TICK.paint(
                    &painter,
                    Rect::from_center_size(rect.right_top() + vec2(-20.0, 20.0), Vec2::splat(20.0)),
                    LAUREL,
                );
            }
            if response.clicked() {
                self.chosen = name;
            }
        }
    }

    fn briefing(&mut self, ui: &mut Ui, text: &Text, record: &Record) {
        let Some((name, mission, map)) = self.missions.iter().find(|(name, ..)| *name == self.chosen) else { return };
        ui.label(strong(text.of_map(map, &mission.title), 28.0, theme::of_side(mission.side)));
        ui.scope(|ui| {
            ui.set_height(250.0);
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.label(RichText::new(text.of_map(map, &mission.briefing)).size(20.0));
            });
        });
        choose_level(ui, text, "campaign-difficulty", &mut self.level);
        ui.label(match record.best_time(name, self.level) {
            Some(ticks) => strong(text.with("campaign-best", &[("time", clock(ticks).into())]), 17.0, LAUREL),
            None => aside(text.get("campaign-not-won")),
        });
        ui.label(aside(text.get("campaign-together")));
    }
}

fn achievements(ui: &mut Ui, text: &Text, record: &Record) {
    ui.add_space(6.0);
    ui.label(strong(text.get("campaign-achievements"), 19.0, INK));
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (4.0, 22.0);
    for name in ACHIEVEMENTS {
        let is_earned = record.achievements.contains(name);
        let row = ui.horizontal(|ui| {
            let (seal, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
            let (fill, edge) = if is_earned { (WAX, GILT) } else { (AGED, FADED_INK) };
            ui.painter().circle(seal.center(), 8.0, fill, Stroke::new(1.5, edge));
            ui.colored_label(if is_earned { INK } else { FADED_INK }, text.get(&format!("feat-{name}")));
        });
        row.response.on_hover_text(text.get(&format!("feat-{name}-about")));
    }
}
