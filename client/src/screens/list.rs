//! A server's matches.

use independencia_engine::egui::{self, Button, Label, Margin, RichText, Stroke, Ui, vec2};
use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{MatchSummary, Occupant, Phase, Request, Role};
use independencia_world::Side;

use super::new_match::Draft;
use super::password::padlock;
use super::replays::Offered;
use super::saves::SaveShelf;
use super::{Answer, invite, terms};
use crate::session::Session;
use crate::text::Text;
use crate::ui::attention::wants_back;
use crate::ui::map_preview;
use crate::ui::theme::{AGED, FADED_INK, INK, LAUREL};
use crate::ui::widgets::{aside, flourish, page, plain_button, scroll, split_row, strong, wax_button};

#[derive(Default)]
pub struct MatchList {
    /// The new match, while its form is open.
    pub draft: Option<Draft>,
    pub saves: SaveShelf,
    shows_saves: bool,
    /// The finished matches, once they are asked for and while they are shown.
    pub wants_replays: bool,
    pub replays: Option<Offered>,
    /// A host whose server has matches is asked twice before it stops.
    is_sure_to_stop: bool,
}

impl MatchList {
    pub fn show(&mut self, context: &egui::Context, text: &Text, session: &Session) -> Option<Answer<Request>> {
        if let Some(draft) = &mut self.draft {
            let answer = draft.show(context, text, session);
            self.draft.take_if(|_| matches!(answer, Some(Answer::Back)));
            return answer.filter(|answer| matches!(answer, Answer::Done(_)));
        }
        if self.shows_saves {
            let answer = self.saves.show(context, text, session);
            self.shows_saves = !matches!(answer, Some(Answer::Back));
            return answer.filter(|_| self.shows_saves);
        }
        page(context, "list", &session.server_name, 860.0, |ui| {
            let mut request = None;
            scroll(ui, "matches", 350.0, |ui| {
                ui.spacing_mut().item_spacing.y = 5.0;
                let mut matches: Vec<_> = session.matches.iter().collect();
                matches.sort_by_key(|summary| (!summary.keeps_your_seat, summary.phase as u8));
                matches.into_iter().for_each(|summary| row(ui, text, session, summary, &mut request));
                if session.matches.is_empty() {
                    ui.add_space(150.0);
                    ui.vertical_centered(|ui| ui.label(text.get("list-empty")));
                }
            });
            invite::show(ui, text, session);
            let answer = self.foot(ui, text, session);
            request.map(Answer::Done).or(answer)
        })
    }

    fn foot(&mut self, ui: &mut Ui, text: &Text, session: &Session) -> Option<Answer<Request>> {
        let way_out = match session.hosting {
            None => "list-disconnect",
            Some(_) if self.is_sure_to_stop => "list-stop-sure",
            Some(_) => "list-stop",
        };
        let mut back = wants_back(ui.ctx());
        flourish(ui);
        let leave = |ui: &mut Ui| back |= ui.add(plain_button(text.get(way_out))).clicked();
        split_row(ui, 38.0, leave, |ui| {
            if ui.add(wax_button(text.get("list-new"))).clicked() {
                self.draft = Some(Draft::new(text, session));
            }
            self.shows_saves = ui.add(plain_button(text.get("saves-title"))).clicked();
            self.wants_replays = ui.add(plain_button(text.get("title-replays"))).clicked();
        });
        if back && (session.hosting.is_none() || session.matches.is_empty() || self.is_sure_to_stop) {
            return Some(Answer::Back);
        }
        self.is_sure_to_stop |= back;
        self.shows_saves.then_some(Answer::Done(Request::ListSaves))
    }
}

/// For a match that this player opens.
pub fn match_name(text: &Text, session: &Session) -> String {
    text.with("list-default-name", &[("name", session.name.as_str().into())]).chars().take(MAX_NAME_CHARS).collect()
}

/// A boxed row of a list, laid out as by [`split_row`].
pub fn entry(ui: &mut Ui, height: f32, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().fill(AGED.gamma_multiply(0.35)).inner_margin(Margin::symmetric(10, 5));
    let frame = frame.corner_radius(3).stroke(Stroke::new(1.0, FADED_INK.gamma_multiply(0.6)));
    frame.show(ui, |ui| split_row(ui, height, left, right));
}

pub fn small_button(words: String) -> Button<'static> {
    Button::new(RichText::new(words).size(16.0))
}

fn row(ui: &mut Ui, text: &Text, session: &Session, summary: &MatchSummary, request: &mut Option<Request>) {
    let seats = || Side::ALL.into_iter().flat_map(|side| &summary.seats[side]);
    let taken = seats().filter(|&seat| *seat != Occupant::Free).count();
    let (phase, colour) = match summary.phase {
        Phase::Gathering => ("list-gathering", LAUREL),
        Phase::Playing => ("list-playing", INK),
        Phase::Finished => ("list-finished", FADED_INK),
    };
    let join = match summary.phase {
        Phase::Finished => None,
        _ if summary.keeps_your_seat => Some(("list-rejoin", None)),
        Phase::Gathering if taken < seats().count() => Some(("list-join", session.preferred_side)),
        _ => None,
    };
    let details = [("terms", terms(text, summary).into()), ("taken", taken.into()), ("seats", seats().count().into())];
    let people: Vec<_> = seats().filter_map(Occupant::name).collect();
    let description = |ui: &mut Ui| {
        map_preview::built_in(ui, &summary.map, vec2(88.0, 62.0));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add(Label::new(strong(&summary.name, 20.0, INK)).truncate());
            ui.add(Label::new(aside(text.with("list-details", &details))).truncate());
            ui.add(Label::new(aside(people.join(", ")).color(INK)).truncate());
        });
    };
    entry(ui, 62.0, description, |ui| {
        let ways =
            [("list-watch", Role::Spectator)].into_iter().chain(join.map(|(key, side)| (key, Role::Player(side))));
        for (key, role) in ways {
            if ui.button(text.get(key)).clicked() {
                *request = Some(Request::join(&summary.name, role));
            }
        }
        ui.add_space(6.0);
        ui.label(strong(text.get(phase), 16.0, colour));
        if summary.has_password {
            padlock(ui, text);
        }
    });
}
