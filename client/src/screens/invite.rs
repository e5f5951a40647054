//! How others can come to where the player is.

use independencia_engine::egui::{Button, Id, Label, Ui};

use crate::session::Session;
use crate::text::Text;
use crate::ui::theme::INK;
use crate::ui::widgets::{aside, split_row, strong};

/// How long the button says that it has copied.
const COPIED_SECONDS: f64 = 2.0;

/// The link with its button, and for a host what their friends need to reach it.
pub fn show(ui: &mut Ui, text: &Text, session: &Session) {
    let invite = session.invite();
    let (link, shortened) = (invite.to_string(), format!("independencia://{}/…", invite.host_and_port()));
    let words = |ui: &mut Ui| {
        ui.label(strong(text.get("invite-link"), 18.0, INK));
        ui.add(Label::new(aside(shortened)).truncate()).on_hover_text(&link);
    };
    split_row(ui, 30.0, words, |ui| {
        let (id, now) = (Id::unique("copied at"), ui.ctx().time());
        let has_copied = ui.data(|data| data.get_temp::<f64>(id)).is_some_and(|then| now - then < COPIED_SECONDS);
        let button = Button::new(text.get(if has_copied { "invite-copied" } else { "invite-copy" }));
        if ui.add(button.min_size([130.0, 0.0].into())).clicked() {
            ui.ctx().copy_text(link.clone());
            ui.data_mut(|data| data.insert_temp(id, now));
        }
    });
    if let Some(hosting) = &session.hosting {
        let values =
            [("address", hosting.local_address.to_string().into()), ("port", hosting.port().to_string().into())];
        let key = if hosting.is_public() { "invite-reach-public" } else { "invite-reach" };
        ui.add_space(-4.0);
        ui.add(Label::new(aside(text.with(key, &values)).color(INK)).wrap());
    }
}
