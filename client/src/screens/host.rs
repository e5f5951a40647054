//! Setting up a server for friends.

use std::net::Ipv6Addr;

use independencia_engine::egui::{self, Label};
use independencia_protocol::limits::MAX_NAME_CHARS;
use independencia_protocol::{AddressError, DEFAULT_PORT, Password, Refusal, clean_name};

use super::connect::MAX_ADDRESS_CHARS;
use super::{Answer, password};
use crate::session::HostingPlan;
use crate::text::Text;
use crate::ui::inputs::toggle;
use crate::ui::theme::WAX;
use crate::ui::widgets::{aside, back_or_on, field, line_edit, page, section};

pub struct HostForm {
    name: String,
    port: String,
    password: String,
    is_announced: bool,
    public_address: String,
}

impl HostForm {
    pub fn new(text: &Text, player: &str) -> Self {
        Self {
            name: text.with("host-default-name", &[("name", player.into())]).chars().take(MAX_NAME_CHARS).collect(),
            port: DEFAULT_PORT.to_string(),
            password: String::new(),
            is_announced: false,
            public_address: String::new(),
        }
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        text: &Text,
        failure: &mut Option<String>,
    ) -> Option<Answer<HostingPlan>> {
        page(context, "host", &text.get("host-title"), 700.0, |ui| {
            ui.add(Label::new(text.get("host-about")).wrap());
            field(ui, text.get("list-name"), |ui| ui.add(line_edit(&mut self.name, MAX_NAME_CHARS)));
            let password = password::choose(ui, text, &mut self.password);
            field(ui, text.get("host-port"), |ui| {
                ui.add(line_edit(&mut self.port, 5).desired_width(70.0));
                ui.add_space(20.0);
                toggle(ui, &mut self.is_announced, text.get("host-announce"));
            });
            section(ui, text.get("host-internet"));
            ui.add(Label::new(aside(text.with("host-forward", &[("port", self.port.as_str().into())]))).wrap());
            field(ui, text.get("host-public"), |ui| {
                ui.add(line_edit(&mut self.public_address, MAX_ADDRESS_CHARS).hint_text(text.get("host-public-hint")))
            });
            if let Some(failure) = failure {
                ui.colored_label(WAX, &*failure);
            }
            let (back, start) = back_or_on(ui, text.get("menu-back"), text.get("host-start"));
            if start {
                let plan = self.plan(text, password);
                *failure = plan.as_ref().err().cloned();
                return plan.ok().map(Answer::Done);
            }
            back.then_some(Answer::Back)
        })
    }

    fn plan(&self, text: &Text, password: Result<Option<Password>, Refusal>) -> Result<HostingPlan, String> {
        let port = self.port.trim().parse().ok().filter(|&port| port > 0);
        let port: u16 = port.ok_or_else(|| text.address_error(&AddressError::Port(self.port.clone())))?;
        let public_address = (!self.public_address.trim().is_empty()).then(|| self.public_address.parse());
        Ok(HostingPlan {
            name: clean_name(&self.name).map_err(|refusal| text.refusal(&refusal))?,
            listen: (Ipv6Addr::UNSPECIFIED, port).into(),
            password: password.map_err(|refusal| text.refusal(&refusal))?,
            is_announced: self.is_announced,
            public_address: public_address.transpose().map_err(|error| text.address_error(&error))?,
        })
    }
}
