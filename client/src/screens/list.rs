//! A server's matches, and the form that opens a new one.

use independencia_engine::egui::{self, Label, Ui};
use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{MatchSettings, MatchSummary, Occupant, Phase, Request, Role, same_name};
use independencia_world::{SEATS_PER_SIDE, Side};

use super::{Answer, choose_army_size};
use crate::session::Session;
use crate::text::Text;
use crate::ui::theme::INK;
use crate::ui::widgets::{aside, back_or_on, choice, field, line_edit, page, split_row, strong};

#[derive(Default)]
pub struct MatchList {
    /// The new match, while its form is open.
    draft: Option<MatchSettings>,
}

impl MatchList {
    pub fn show(&mut self, context: &egui::Context, text: &Text, session: &Session) -> Option<Answer<Request>> {
        if let Some(draft) = &mut self.draft {
            let answer = new_match(context, text, session, draft);
            self.draft.take_if(|_| matches!(answer, Some(Answer::Back)));
            return answer.filter(|answer| matches!(answer, Answer::Done(_)));
        }
        page(context, "list", &text.get("list-title"), 760.0, |ui| {
            let mut request = None;
            ui.vertical_centered(|ui| ui.label(aside(session.address.host_and_port())));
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
                let name = text.with("list-default-name", &[("name", session.name.as_str().into())]);
                let name: String = name.chars().take(MAX_NAME_CHARS).collect();
                self.draft = Some(MatchSettings::duel(&name, session.maps.first().map_or("", String::as_str)));
            }
            request.map(Answer::Done).or(back.then_some(Answer::Back))
        })
    }
}

fn row(ui: &mut Ui, text: &Text, session: &Session, summary: &MatchSummary, request: &mut Option<Request>) {
    let seats = || Side::ALL.into_iter().flat_map(|side| &summary.seats[side]);
    let taken = seats().filter(|&seat| *seat != Occupant::Free).count();
    let may_be_mine =
        seats().any(|seat| matches!(seat, Occupant::Person { name, .. } if same_name(name, &session.name)));
    let (phase, join) = match summary.phase {
        Phase::Gathering => ("list-gathering", (taken < seats().count()).then_some("list-join")),
        Phase::Playing => ("list-playing", may_be_mine.then_some("list-rejoin")),
        Phase::Finished => ("list-finished", None),
    };
    let details = [
        ("map", text.name(&summary.map).into()),
        ("size", summary.army_size.into()),
        ("taken", taken.into()),
        ("seats", seats().count().into()),
    ];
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
                *request = Some(Request::Join { name: summary.name.clone(), role });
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
    page(context, "new", &text.get("list-new"), 680.0, |ui| {
        field(ui, text.get("list-name"), |ui| ui.add(line_edit(&mut draft.name, MAX_NAME_CHARS)));
        field(ui, text.get("menu-map"), |ui| {
            egui::ComboBox::from_id_salt("map").width(220.0).selected_text(text.name(&draft.map)).show_ui(ui, |ui| {
                for map in &session.maps {
                    ui.selectable_value(&mut draft.map, map.clone(), text.name(map));
                }
            });
        });
        field(ui, text.get("list-seats"), |ui| {
            for seats in 1..=SEATS_PER_SIDE {
                choice(ui, &mut draft.seats_per_side, seats, seats.to_string());
            }
        });
        choose_army_size(ui, text, &mut draft.army_size);
        let (back, create) = back_or_on(ui, text.get("menu-back"), text.get("list-create"));
        let request = || Request::Create { settings: draft.clone(), role: Role::Player(session.preferred_side) };
        create.then(request).map(Answer::Done).or(back.then_some(Answer::Back))
    })
}
