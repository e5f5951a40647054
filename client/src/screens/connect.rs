//! Asks who the player is, and which server they want.

use independencia_engine::egui::{self, Button, Label, RichText, Ui};
use independencia_link::{LinkError, Report};
use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{Address, clean_player_name};

use super::Answer;
use super::host::HostForm;
use super::list::{entry, small_button};
use super::password::padlock;
use crate::servers::{Known, Lookout, ServerBook};
use crate::session::HostingPlan;
use crate::text::Text;
use crate::ui::attention::wants_back;
use crate::ui::theme::{INK, LAUREL, WAX};
use crate::ui::widgets::{
    aside, field, flourish, line_edit, page, plain_button, scroll, section, split_row, strong, was_entered, wax_button,
};

/// The longest host name and the longest match name, in an invite link.
pub const MAX_ADDRESS_CHARS: usize = 750;
/// Up to this, orders feel immediate.
const GOOD_PING_MS: u128 = 120;

#[derive(Default)]
pub struct ConnectForm {
    pub name: String,
    pub address: String,
    /// Why the last try came to nothing.
    pub failure: Option<String>,
    pub lookout: Lookout,
    /// While its page is open.
    pub hosting: Option<HostForm>,
}

pub enum Choice {
    Connect(Address),
    Host(HostingPlan),
    Save(String),
    Forget(String),
}

enum Press {
    Connect(String),
    Save(String),
    Forget(String),
    Search,
    Host,
}

impl ConnectForm {
    pub fn show(&mut self, context: &egui::Context, text: &Text, book: &ServerBook) -> Option<Answer<Choice>> {
        if let Some(form) = &mut self.hosting {
            if let Answer::Done(plan) = form.show(context, text, &mut self.failure)? {
                return Some(Answer::Done(Choice::Host(plan)));
            }
            (self.hosting, self.failure) = (None, None);
            return None;
        }
        let (mut press, mut back) = (None, wants_back(context));
        page(context, "connect", &text.get("title-multiplayer"), 820.0, |ui| {
            self.fields(ui, text, &mut press);
            scroll(ui, "servers", 290.0, |ui| self.lists(ui, text, book, &mut press));
            if let Some(failure) = &self.failure {
                ui.colored_label(WAX, failure);
            }
            flourish(ui);
            let leave = |ui: &mut Ui| back |= ui.add(plain_button(text.get("menu-back"))).clicked();
            split_row(ui, 38.0, leave, |ui| {
                if ui.add(wax_button(text.get("host-title"))).clicked() {
                    press = Some(Press::Host);
                }
                let search = plain_button(text.get("connect-search"));
                if ui.add_enabled(self.lookout.nearby.is_none(), search).clicked() {
                    press = Some(Press::Search);
                }
            });
        });
        let Some(press) = press else { return back.then_some(Answer::Back) };
        let choice = self.obey(text, press);
        self.failure = choice.as_ref().err().cloned();
        choice.ok()?.map(Answer::Done)
    }

    fn fields(&mut self, ui: &mut Ui, text: &Text, press: &mut Option<Press>) {
        field(ui, text.get("connect-name"), |ui| {
            ui.add(line_edit(&mut self.name, MAX_NAME_CHARS).desired_width(400.0))
        });
        field(ui, text.get("connect-address"), |ui| {
            let edit = line_edit(&mut self.address, MAX_ADDRESS_CHARS).hint_text(text.get("connect-address-hint"));
            let address = ui.add(edit.desired_width(400.0));
            let (entered, has_address) = (was_entered(ui, &address), !self.address.trim().is_empty());
            // So that a link can be pasted at once.
            if ui.memory(|memory| memory.focused().is_none()) {
                address.request_focus();
            }
            if ui.add_enabled(has_address, Button::new(text.get("connect-go"))).clicked() || entered && has_address {
                *press = Some(Press::Connect(self.address.clone()));
            }
            if ui.add_enabled(has_address, Button::new(text.get("connect-save"))).clicked() {
                *press = Some(Press::Save(self.address.clone()));
            }
        });
    }

    fn lists(&self, ui: &mut Ui, text: &Text, book: &ServerBook, press: &mut Option<Press>) {
        ui.spacing_mut().item_spacing.y = 5.0;
        if let Some(nearby) = &self.lookout.nearby {
            section(ui, text.get("connect-nearby"));
            for address in nearby {
                self.row(ui, text, &Known { address: address.clone(), ..Known::default() }, false, press);
            }
            if nearby.is_empty() {
                ui.label(aside(text.get("connect-searching")));
            }
        } else if book.servers.is_empty() {
            ui.add_space(100.0);
            ui.vertical_centered(|ui| ui.label(text.get("connect-none")));
        }
        for (saved, heading) in [(true, "connect-saved"), (false, "connect-recent")] {
            for (index, known) in book.servers.iter().filter(|known| known.saved == saved).enumerate() {
                if index == 0 {
                    section(ui, text.get(heading));
                }
                self.row(ui, text, known, true, press);
            }
        }
    }

    fn row(&self, ui: &mut Ui, text: &Text, known: &Known, is_in_book: bool, press: &mut Option<Press>) {
        let (address, answer) = (&known.address, self.lookout.reports.get(&known.address));
        let status = answer.and_then(|answer| answer.as_ref().ok()).map(|report| &report.status);
        let name = status.map_or(if known.name.is_empty() { address } else { &known.name }, |status| &status.name);
        let description = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(Label::new(strong(name, 20.0, INK)).truncate());
                ui.add(Label::new(aside(address)).truncate());
            });
        };
        entry(ui, 42.0, description, |ui| {
            let mut offer = |ui: &mut Ui, button: Button, pressed: fn(String) -> Press| {
                if ui.add(button).clicked() {
                    *press = Some(pressed(address.clone()));
                }
            };
            offer(ui, Button::new(text.get("connect-go")), Press::Connect);
            if is_in_book {
                offer(ui, small_button(text.get("connect-forget")), Press::Forget);
            }
            if !known.saved {
                offer(ui, small_button(text.get("connect-save")), Press::Save);
            }
            ui.add_space(6.0);
            standing(ui, text, answer);
        });
    }

    fn obey(&mut self, text: &Text, press: Press) -> Result<Option<Choice>, String> {
        let read = |address: &str| address.parse::<Address>().map_err(|error| text.address_error(&error));
        if let Press::Connect(_) | Press::Host = press {
            self.name = clean_player_name(&self.name).map_err(|refusal| text.refusal(&refusal))?;
        }
        match press {
            Press::Connect(address) => return Ok(Some(Choice::Connect(read(&address)?))),
            Press::Save(address) => return Ok(Some(Choice::Save(read(&address)?.host_and_port()))),
            Press::Forget(address) => return Ok(Some(Choice::Forget(address))),
            Press::Search => self.lookout.search().map_err(|error| text.link_error(&error))?,
            Press::Host => self.hosting = Some(HostForm::new(text, &self.name)),
        }
        Ok(None)
    }
}

/// From right to left.
fn standing(ui: &mut Ui, text: &Text, answer: Option<&Result<Report, LinkError>>) {
    match answer {
        None => _ = ui.label(aside(text.get("connect-asking"))),
        Some(Err(error)) => {
            let is_other_version = matches!(error, LinkError::VersionMismatch { .. });
            let words = text.get(if is_other_version { "connect-other-version" } else { "connect-no-answer" });
            ui.label(RichText::new(words).size(16.0).color(WAX)).on_hover_text(text.link_error(error));
        }
        Some(Ok(Report { status, round_trip })) => {
            let ping_ms = round_trip.as_millis().max(1);
            ui.label(strong(format!("{ping_ms} ms"), 16.0, if ping_ms <= GOOD_PING_MS { LAUREL } else { WAX }));
            let counts = [("players", status.players.into()), ("matches", status.matches.into())];
            ui.label(RichText::new(text.with("connect-counts", &counts)).size(16.0));
            if status.has_password {
                padlock(ui, text);
            }
        }
    }
}
