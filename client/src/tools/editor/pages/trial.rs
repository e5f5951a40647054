//! How the map is played when it is tried.

use independencia_engine::egui;
use independencia_world::{Mode, Side};

use crate::screens::{Answer, choose_army_size, choose_level, choose_mode};
use crate::solo::{Skirmish, Solo};
use crate::text::Text;
use crate::ui::widgets::{back_or_on, choice, field, page};

#[derive(Clone, Default)]
pub struct Trial {
    terms: Skirmish,
    /// Unless this has been chosen, a map that has a mission is played as that.
    ignores_mission: bool,
}

impl Trial {
    fn mode(&self, has_mission: bool) -> Mode {
        if has_mission && !self.ignores_mission { Mode::Mission(self.terms.level) } else { self.terms.mode }
    }

    pub fn solo(&self, file: String, has_mission: bool) -> Solo {
        match self.mode(has_mission) {
            Mode::Mission(level) => Solo::Mission(file, level),
            _ => Solo::Skirmish(Skirmish { map: file, ..self.terms.clone() }),
        }
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text, has_mission: bool) -> Option<Answer<()>> {
        page(context, "trial", &text.get("editor-do-play"), 760.0, |ui| {
            let mut mode = self.mode(has_mission);
            choose_mode(ui, text, &mut mode, has_mission);
            let is_mission = matches!(mode, Mode::Mission(_));
            self.ignores_mission = has_mission && !is_mission;
            let level = &mut self.terms.level;
            choose_level(ui, text, if is_mission { "campaign-difficulty" } else { "skirmish-opponent" }, level);
            if !is_mission {
                self.terms.mode = mode;
                field(ui, text.get("skirmish-side"), |ui| {
                    Side::ALL.map(|it| choice(ui, &mut self.terms.side, it, text.side(it)))
                });
            }
            if mode == Mode::Battle {
                choose_army_size(ui, text, &mut self.terms.army_size);
            }
            let (back, play) = back_or_on(ui, text.get("menu-back"), text.get("skirmish-start"));
            play.then_some(Answer::Done(())).or(back.then_some(Answer::Back))
        })
    }
}
