//! The picture's settings. Those that could leave the screen dark wait to be applied, and then to be confirmed.

use independencia_engine::egui::{self, Ui};
use independencia_engine::{Display, Quality, Video};

use super::STEPPER_WIDTH;
use crate::text::Text;
use crate::ui::inputs::{stepper, toggle};
use crate::ui::widgets::{aside, back_or_on, choice, field, page, plain_button, section, wax_button};

pub const CONFIRM: &str = "confirm video";
/// Offered for a window, as far as the monitor has room for them.
const WINDOW_SIZES: [[u32; 2]; 7] =
    [[1024, 576], [1280, 720], [1366, 768], [1600, 900], [1920, 1080], [2560, 1440], [3840, 2160]];

#[derive(Default)]
pub struct VideoTab {
    /// What has been chosen and not yet applied.
    draft: Option<Video>,
}

fn quality_name(text: &Text, quality: Quality) -> String {
    text.get(match quality {
        Quality::Low => "settings-quality-low",
        Quality::Medium => "settings-quality-medium",
        Quality::High => "settings-quality-high",
    })
}

impl VideoTab {
    pub fn show(&mut self, ui: &mut Ui, text: &Text, display: &Display, video: &mut Video) {
        section(ui, text.get("settings-picture"));
        field(ui, text.get("settings-quality"), |ui| {
            let suited = [("quality", quality_name(text, display.suited_quality).into())];
            choice(ui, &mut video.quality, None, text.with("settings-quality-suited", &suited));
            Quality::ALL.map(|quality| choice(ui, &mut video.quality, Some(quality), quality_name(text, quality)))
        });
        field(ui, String::new(), |ui| toggle(ui, &mut video.vsync, text.get("settings-vsync")));
        ui.add_space(8.0);

        section(ui, text.get("settings-screen"));
        let mut draft = self.draft.take().map_or(video.clone(), |draft| video.on_screen_of(draft));
        screen(ui, text, display, &mut draft);
        field(ui, String::new(), |ui| {
            let button = if draft == *video { plain_button } else { wax_button };
            if ui.add_enabled(draft != *video, button(text.get("settings-apply"))).clicked() {
                video.clone_from(&draft);
            }
        });
        self.draft = (draft != *video).then_some(draft);
    }
}

fn screen(ui: &mut Ui, text: &Text, display: &Display, video: &mut Video) {
    field(ui, text.get("settings-shown"), |ui| {
        choice(ui, &mut video.full_screen, false, text.get("settings-window"));
        choice(ui, &mut video.full_screen, true, text.get("settings-full-screen"));
    });
    let fits = |size: &[u32; 2]| display.modes.iter().any(|mode| size[0] <= mode[0] && size[1] <= mode[1]);
    let (size, unchosen, sizes) = if video.full_screen {
        (&mut video.full_screen_size, "settings-desktop-size", display.modes.iter().rev().copied().collect())
    } else {
        (&mut video.window_size, "settings-any-size", Vec::from_iter(WINDOW_SIZES.into_iter().filter(fits)))
    };
    let sizes: Vec<_> = [None].into_iter().chain(sizes.into_iter().map(Some)).collect();
    let by = |[width, height]: [u32; 2]| format!("{width} × {height}");
    field(ui, text.get("settings-resolution"), |ui| {
        stepper(ui, STEPPER_WIDTH, size, &sizes, |size| size.map_or(text.get(unchosen), by));
        ui.add_space(8.0);
        ui.label(aside(text.with("settings-now", &[("value", by(display.size).into())])));
    });
    let adapters: Vec<_> = [None].into_iter().chain(display.adapters.iter().cloned().map(Some)).collect();
    field(ui, text.get("settings-adapter"), |ui| {
        let name = |adapter: &Option<String>| adapter.clone().unwrap_or_else(|| text.get("settings-automatic"));
        stepper(ui, ui.available_width() - 20.0, &mut video.adapter, &adapters, name)
    });
    ui.add_space(-10.0);
    field(ui, String::new(), |ui| {
        ui.label(aside(text.with("settings-now", &[("value", display.adapter.as_str().into())])))
    });
}

/// Asks whether the player can see this, and returns their answer when they give one.
pub fn confirm(context: &egui::Context, text: &Text, seconds_left: u64) -> Option<bool> {
    page(context, CONFIRM, &text.get("settings-confirm"), 560.0, |ui| {
        ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
        ui.vertical_centered(|ui| ui.label(text.with("settings-confirm-wait", &[("seconds", seconds_left.into())])));
        let (undo, keep) = back_or_on(ui, text.get("settings-undo"), text.get("settings-keep"));
        (undo || keep).then_some(keep)
    })
}
