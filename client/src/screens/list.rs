//! A server's matches, and the form that opens a new one.

use independencia_engine::egui::{self, Label, Ui};
use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{MatchSettings, MatchSummary, Occupant, Phase, Request, Role, same_name};
use independencia_world::{Mode, SEATS_PER_SIDE, Side};

use super::saves::SaveShelf;
use super::{Answer, choose_army_size, choose_level, choose_map, choose_mode, terms};
use crate::session::Session;
use crate::text::Text;
use crate::ui::theme::INK;
use crate::ui::widgets::{aside, back_or_on, choice, field, line_edit, page, split_row, strong};
use independencia_assets::{MAPS, MISSIONS};

#[derive(Default)]
pub struct MatchList {
    /// The new match, while its form is open.
    draft: Option<MatchSettings>,
    pub saves: SaveShelf,
    shows_saves: bool,
}

impl MatchList {
    pub fn show(&mut self, context: &egui::Context, text: &Text, session: &Session) -> Option<Answer<Request>> {
        if let Some(draft) = &mut self.draft {
            let answer = new_match(context, text, session, draft);
            self.draft.take_if(|_| matches!(answer, Some(Answer::Back)));
            return answer.filter(|answer| matches!(answer, Answer::Done(_)));
        }
        if self.shows_saves {
            let answer = self.saves.show(context, text, session);
            self.shows_saves = !matches!(answer, Some(Answer::Back));
            return answer.filter(|_| self.shows_saves);
        }
        page(context, "list", &text.get("list-title"), 760.0, |ui| {
            let mut request = None;
            split_row(
                ui,
                30.0,
                |ui| _ = ui.label(aside(session.address.host_and_port())),
                |ui| {
                    self.shows_saves = ui.button(text.get("saves-title")).clicked();
                    request = self.shows_saves.then_some(Request::ListSaves);
                },
            );
            ui.scope(|ui| {
                ui.set_height(330.0);
                if session.matches.is_empty() {
                    ui.centered_and_justified(|ui| ui.label(text.get("list-empty")));
                    return;
                }
                egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    session.matches.iter().for_each(|summary| row(ui, text, session, summary, &mut request));
                });
            });
            let (back, new) = back_or_on(ui, text.get("list-disconnect"), text.get("list-new"));
            if new {
                let name = match_name(text, session);
                self.draft = Some(MatchSettings::duel(&name, session.maps.first().map_or("", String::as_str)));
            }
            request.map(Answer::Done).or(back.then_some(Answer::Back))
        })
    }
}

/// For a match that this player opens.
pub fn match_name(text: &Text, session: &Session) -> String {
    text.with("list-default-name", &[("name", session.name.as_str().into())]).chars().take(MAX_NAME_CHARS).collect()
}

fn row(ui: &mut Ui, text: &Text, session: &Session, summary: &MatchSummary, request: &mut Option<Request>) {
    let seats = || Side::ALL.into_iter().flat_map(|side| &summary.seats[side]);
    let taken = seats().filter(|&seat| *seat != Occupant::Free).count();
    let may_be_mine =
        seats().any(|seat| matches!(seat, Occupant::Person { name, .. } if same_name(name, &session.name)));
    let may_be_awaited = seats().any(|seat| matches!(seat, Occupant::Awaited { .. }));
    let (phase, join) = match summary.phase {
        Phase::Gathering if may_be_awaited => ("list-gathering", Some("list-rejoin")),
        Phase::Gathering => ("list-gathering", (taken < seats().count()).then_some("list-join")),
        Phase::Playing => ("list-playing", may_be_mine.then_some("list-rejoin")),
        Phase::Finished => ("list-finished", None),
    };
    let details = [("terms", terms(text, summary).into()), ("taken", taken.into()), ("seats", seats().count().into())];
    let description = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(strong(&summary.name, 20.0, INK)).truncate());
            ui.label(aside(text.with("list-details", &details)));
        });
    };
    split_row(ui, 42.0, description, |ui| {
        for (key, role) in [(Some("list-watch"), Role::Spectator), (join, Role::Player(session.preferred_side))] {
            if key.is_some_and(|key| ui.button(text.get(key)).clicked()) {
                *request = Some(Request::join(&summary.name, role));
            }
        }
        ui.label(text.get(phase));
    });
    ui.separator();
}

fn new_match(
    context: &egui::Context,
    text: &Text,
    session: &Session,
    draft: &mut MatchSettings,
) -> Option<Answer<Request>> {
    page(context, "new", &text.get("list-new"), 740.0, |ui| {
        field(ui, text.get("list-name"), |ui| ui.add(line_edit(&mut draft.name, MAX_NAME_CHARS)));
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
        let (back, create) = back_or_on(ui, text.get("menu-back"), text.get("list-create"));
        let request = || Request::Create {
            settings: MatchSettings {
                army_size: draft.army_size.filter(|_| draft.mode == Mode::Battle),
                ..draft.clone()
            },
            role: Role::Player(session.preferred_side.filter(|_| !is_mission)),
        };
        create.then(request).map(Answer::Done).or(back.then_some(Answer::Back))
    })
}
