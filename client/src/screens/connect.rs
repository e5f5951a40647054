//! Asks who the player is and where the server is.

use independencia_engine::egui;
use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{Address, DEFAULT_PORT, clean_name};

use super::Answer;
use crate::text::Text;
use crate::ui::theme::WAX;
use crate::ui::widgets::{aside, back_or_on, field, line_edit, page, was_entered};

/// The longest host name, in an invite link.
const MAX_ADDRESS_CHARS: usize = 400;

pub struct ConnectForm {
    pub name: String,
    pub address: String,
    /// Why the last try came to nothing.
    pub failure: Option<String>,
}

impl ConnectForm {
    pub fn show(&mut self, context: &egui::Context, text: &Text) -> Option<Answer<Address>> {
        page(context, "connect", &text.get("title-multiplayer"), 600.0, |ui| {
            let name = field(ui, text.get("connect-name"), |ui| ui.add(line_edit(&mut self.name, MAX_NAME_CHARS)));
            let address = field(ui, text.get("connect-address"), |ui| {
                ui.add(line_edit(&mut self.address, MAX_ADDRESS_CHARS).hint_text(text.get("connect-address-hint")))
            });
            let entered = was_entered(ui, &name) || was_entered(ui, &address);
            if ui.memory(|memory| memory.focused().is_none()) {
                address.request_focus();
            }
            ui.label(aside(text.with("connect-hosting", &[("port", DEFAULT_PORT.into())])));
            if let Some(failure) = &self.failure {
                ui.colored_label(WAX, failure);
            }
            let (back, connect) = back_or_on(ui, text.get("menu-back"), text.get("connect-go"));
            if connect || entered {
                let checked = self.check(text);
                self.failure = checked.as_ref().err().cloned();
                return checked.ok().map(Answer::Done);
            }
            back.then_some(Answer::Back)
        })
    }

    fn check(&mut self, text: &Text) -> Result<Address, String> {
        self.name = clean_name(&self.name).map_err(|refusal| text.refusal(&refusal))?;
        self.address.parse().map_err(|error| text.address_error(&error))
    }
}
