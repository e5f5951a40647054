//! The form that opens a match on a server.

use independencia_assets::{MAPS, MISSIONS};
use independencia_engine::egui::{self, Ui, vec2};
use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{MatchSettings, Request, Role};
use independencia_world::{Mode, SEATS_PER_SIDE};

use super::list::match_name;
use super::{Answer, choose_army_size, choose_level, choose_map, choose_mode, password};
use crate::session::Session;
use crate::text::Text;
use crate::ui::map_preview;
use crate::ui::theme::WAX;
use crate::ui::widgets::{back_or_on, choice, field, line_edit, page};

pub struct Draft {
    pub settings: MatchSettings,
    password: String,
}

impl Draft {
    pub fn new(text: &Text, session: &Session) -> Self {
        let map = session.maps.first().map_or("", String::as_str);
        Self { settings: MatchSettings::duel(&match_name(text, session), map), password: String::new() }
    }

    pub fn show(&mut self, context: &egui::Context, text: &Text, session: &Session) -> Option<Answer<Request>> {
        page(context, "new", &text.get("list-new"), 1060.0, |ui| {
            let form = ui.horizontal_top(|ui| {
                let left = ui.vertical(|ui| {
                    ui.set_width(730.0);
                    ui.set_min_height(280.0);
                    field(ui, text.get("list-name"), |ui| ui.add(line_edit(&mut self.settings.name, MAX_NAME_CHARS)));
                    let password = password::choose(ui, text, &mut self.password);
                    self.choose_terms(ui, text, session);
                    password.inspect_err(|refusal| _ = ui.colored_label(WAX, text.refusal(refusal)))
                });
                map_preview::built_in(ui, &self.settings.map, vec2(320.0, 250.0));
                left.inner
            });
            let (back, create) = back_or_on(ui, text.get("menu-back"), text.get("list-create"));
            let Some(password) = form.inner.ok().filter(|_| create) else { return back.then_some(Answer::Back) };
            let MatchSettings { mode, army_size, .. } = self.settings;
            let army_size = army_size.filter(|_| mode == Mode::Battle);
            Some(Answer::Done(Request::Create {
                settings: MatchSettings { army_size, password, ..self.settings.clone() },
                role: Role::Player(session.preferred_side.filter(|_| !matches!(mode, Mode::Mission(_)))),
            }))
        })
    }

    fn choose_terms(&mut self, ui: &mut Ui, text: &Text, session: &Session) {
        let draft = &mut self.settings;
        choose_mode(ui, text, &mut draft.mode, true);
        // A server's own maps may be of either sort, and it will say so.
        let is_mission = matches!(draft.mode, Mode::Mission(_));
        let other_sort = if is_mission { MAPS } else { MISSIONS };
        let maps =
            || session.maps.iter().map(String::as_str).filter(|map| other_sort.iter().all(|(name, _)| name != map));
        if maps().all(|map| map != draft.map) {
            draft.map = maps().next().unwrap_or_default().to_owned();
        }
        choose_map(ui, text, &mut draft.map, maps());
        field(ui, text.get(if is_mission { "list-players" } else { "list-seats" }), |ui| {
            for seats in 1..=SEATS_PER_SIDE {
                choice(ui, &mut draft.seats_per_side, seats, seats.to_string());
            }
        });
        match &mut draft.mode {
            Mode::Conquest => {}
            Mode::Battle => choose_army_size(ui, text, &mut draft.army_size),
            Mode::Mission(level) => choose_level(ui, text, "campaign-difficulty", level),
        }
    }
}
