//! The missions, as seals on a map, and their briefings.

use independencia_assets::MISSIONS;
use independencia_engine::egui::{self, Align2, Rect, RichText, Sense, Stroke, Ui, Vec2, vec2};
use independencia_world::{Level, Map, Mission};

use super::Answer;
use super::valley::{self, COLUMN, MARCH, Place, Valley};
use crate::record::Record;
use crate::solo::Solo;
use crate::text::{Text, clock};
use crate::ui::emblems;
use crate::ui::paper::paint_seal;
use crate::ui::theme::{self, FADED_INK, GILT, INK, LAUREL, PALE};
use crate::ui::widgets::{aside, back_or_on, choice, flourish, page, portrait, scroll, strong};

/// In the campaign's order: each mission's numeral, its hero, where its seal lies, and the road that it takes.
const SEALS: [(&str, &str, Place, &[Place]); 3] = [
    ("I", "manuela", (6.52, 73.35), &[]),
    ("II", "procer", (6.13, 73.44), MARCH),
    ("III", "barrera", (5.785, 73.8), COLUMN),
];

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
        page(context, "campaign", &text.get("title-campaign"), 960.0, |ui| {
            ui.horizontal_top(|ui| {
                self.map(ui, text, record);
                ui.add_space(16.0);
                ui.vertical(|ui| self.briefing(ui, text, record));
            });
            let (back, start) = back_or_on(ui, text.get("menu-back"), text.get("campaign-start"));
            start
                .then(|| Answer::Done(Solo::Mission(self.chosen.to_owned(), self.level)))
                .or(back.then_some(Answer::Back))
        })
    }

    fn map(&mut self, ui: &mut Ui, text: &Text, record: &Record) {
        let valley = Valley::show(ui, text);
        let seals = || self.missions.iter().zip(SEALS);
        if let Some(((_, mission, _), (.., road))) = seals().find(|((name, ..), _)| *name == self.chosen) {
            valley.march(road, theme::of_side(mission.side));
        }
        valley.towns();
        for (salt, ((name, mission, _), (numeral, _, place, _))) in (0..).zip(seals()) {
            let centre = valley.point(place);
            let response = ui.interact(
                Rect::from_center_size(centre, Vec2::splat(60.0)),
                ui.scope_id().with(name),
                Sense::click(),
            );
            if response.clicked() || response.gained_focus() {
                self.chosen = name;
            }
            let lifted = ui.ctx().animate_bool(response.id, self.chosen == *name || response.hovered());
            let (painter, radius) = (ui.painter(), 21.0 + 6.0 * lifted);
            if self.chosen == *name {
                painter.circle(centre, radius + 4.0, GILT.gamma_multiply(0.55), Stroke::new(1.5, GILT));
            }
            paint_seal(painter, centre, radius, theme::of_side(mission.side), salt);
            painter.text(centre, Align2::CENTER_CENTER, numeral, theme::bold(19.0), PALE);
            if record.has_won(name) {
                let badge = centre + Vec2::splat(radius * 0.75);
                painter.circle(badge, 9.0, LAUREL, Stroke::new(1.5, PALE));
                emblems::TICK.paint(painter, Rect::from_center_size(badge, Vec2::splat(10.0)), PALE);
            }
            response.on_hover_text(text.name(name));
        }
    }

    fn briefing(&mut self, ui: &mut Ui, text: &Text, record: &Record) {
        let mut missions = self.missions.iter().zip(SEALS);
        let Some(((name, mission, map), (numeral, hero, ..))) = missions.find(|((name, ..), _)| *name == self.chosen)
        else {
            return;
        };
        ui.horizontal(|ui| {
            portrait(ui, hero, 96.0);
            ui.add_space(6.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add_space(18.0);
                let title = format!("{numeral}. {}", text.of_map(map, &mission.title));
                ui.label(strong(title, 30.0, theme::of_side(mission.side)));
                ui.label(
                    RichText::new(text.about(name).unwrap_or_default()).font(theme::italic(18.0)).color(FADED_INK),
                );
            });
        });
        flourish(ui);
        scroll(ui, "briefing", valley::SIZE.y - 278.0, |ui| {
            ui.label(RichText::new(text.of_map(map, &mission.briefing)).size(20.0).line_height(Some(27.0)));
        });
        ui.label(strong(text.get("campaign-difficulty"), 18.0, INK));
        let size = vec2(120.0, 32.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size = size;
            Level::ALL.into_iter().for_each(|level| _ = choice(ui, &mut self.level, level, text.level(level)));
        });
        ui.label(match record.best_time(name, self.level) {
            Some(ticks) => strong(text.with("campaign-best", &[("time", clock(ticks).into())]), 16.0, LAUREL),
            None => aside(text.get("campaign-not-won")),
        });
        ui.label(aside(text.get("campaign-together")));
    }
}
