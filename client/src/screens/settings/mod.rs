//! The settings. The page changes them as the player does, and its caller puts them into force.

mod video;

use independencia_engine::Frame;
use independencia_engine::egui::{self, Sense, Stroke, Ui, Vec2};
use independencia_world::{SEATS_PER_SIDE, Side};
pub use video::confirm;

use self::video::VideoTab;
use crate::art::palette::rgb;
use crate::play::keymap::KeysPage;
use crate::settings::{
    CameraOptions, DEAD_ZONES, GamepadOptions, INTERFACE_SCALES, Palette, SPEEDS, Settings, VOLUMES, Volumes,
};
use crate::text::{Language, Text};
use crate::ui::attention::is_showing;
use crate::ui::inputs::{percent_slider, stepper, tabs, toggle};
use crate::ui::theme::{self, INK, WAX};
use crate::ui::widgets::{aside, back_only, card, choice, field, page, section, strong};

const NAME: &str = "settings";
const HEIGHT: f32 = 420.0;
const STEPPER_WIDTH: f32 = 300.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Video,
    Sound,
    Interface,
    Controls,
    Keys,
}

#[derive(Default)]
pub struct SettingsPage {
    tab: Tab,
    video: VideoTab,
    keys: KeysPage,
}

/// Whether the page, or the question that it asks, covers whatever it was opened from.
pub fn is_open(context: &egui::Context) -> bool {
    is_showing(context, NAME) || is_showing(context, video::CONFIRM)
}

impl Tab {
    pub const ALL: [(Tab, &str); 5] = [
        (Tab::Video, "settings-video"),
        (Tab::Sound, "settings-sound"),
        (Tab::Interface, "settings-interface"),
        (Tab::Controls, "settings-controls"),
        (Tab::Keys, "settings-keys"),
    ];
}

impl SettingsPage {
    /// Whether the next key is to be given to a command, and must do nothing else.
    pub fn is_rebinding(&self) -> bool {
        self.keys.is_listening()
    }

    /// Says whether the player has finished.
    pub fn show(&mut self, frame: &Frame, context: &egui::Context, text: &Text, settings: &mut Settings) -> bool {
        page(context, NAME, &text.get("title-settings"), 880.0, |ui| {
            ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
            if tabs(ui, &mut self.tab, Tab::ALL.map(|(tab, key)| (tab, text.get(key)))) {
                self.keys = KeysPage::default();
            }
            ui.scope(|ui| {
                ui.set_min_height(HEIGHT);
                match self.tab {
                    Tab::Video => self.video.show(ui, text, frame.display, &mut settings.video),
                    Tab::Sound => sound(ui, text, &mut settings.volume),
                    Tab::Interface => interface(ui, text, frame.display.room, settings),
                    Tab::Controls => {
                        camera(ui, text, &mut settings.camera);
                        gamepad(ui, text, &mut settings.gamepad);
                    }
                    Tab::Keys => _ = self.keys.show(ui, HEIGHT, &mut settings.keys, frame.input, text),
                }
            });
            back_only(ui, text.get("menu-back"))
        })
    }
}

fn sound(ui: &mut Ui, text: &Text, volumes: &mut Volumes) {
    section(ui, text.get("settings-volume"));
    let Volumes { master, music, effects, interface } = volumes;
    let rows = [
        ("settings-master", master),
        ("settings-music", music),
        ("settings-effects", effects),
        ("settings-signals", interface),
    ];
    for (key, volume) in rows {
        field(ui, text.get(key), |ui| percent_slider(ui, &mut volume.0, VOLUMES));
    }
}

fn interface(ui: &mut Ui, text: &Text, room: f32, settings: &mut Settings) {
    field(ui, text.get("settings-language"), |ui| {
        Language::ALL.map(|language| choice(ui, &mut settings.language, Some(language), language.name()))
    });
    let most = ((room * 100.0) as i32).clamp(100, *INTERFACE_SCALES.end());
    let fitting = INTERFACE_SCALES.filter(|&percent| percent <= most && (percent % 25 == 0 || percent == most));
    let scales: Vec<_> = [None].into_iter().chain(fitting.map(Some)).collect();
    field(ui, text.get("settings-scale"), |ui| {
        let name = |scale: &Option<i32>| scale.map_or(text.get("settings-automatic"), |scale| format!("{scale} %"));
        stepper(ui, STEPPER_WIDTH, &mut settings.video.interface_scale, &scales, name);
        ui.add_space(8.0);
        ui.label(aside(text.with("settings-scale-room", &[("percent", most.into())])));
    });
    field(ui, String::new(), |ui| toggle(ui, &mut settings.frame_counter, text.get("settings-frame-counter")));
    ui.add_space(8.0);
    section(ui, text.get("settings-palette"));
    ui.columns(Palette::ALL.len(), |columns| {
        for (ui, palette) in columns.iter_mut().zip(Palette::ALL) {
            if card(ui, settings.palette == palette, WAX, |ui| swatches(ui, text, palette)).clicked() {
                settings.palette = palette;
            }
        }
    });
}

fn swatches(ui: &mut Ui, text: &Text, palette: Palette) {
    let key = match palette {
        Palette::Usual => "settings-palette-usual",
        Palette::RedGreen => "settings-palette-red-green",
        Palette::BlueYellow => "settings-palette-blue-yellow",
    };
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 3.0);
    ui.vertical(|ui| {
        ui.label(strong(text.get(key), 20.0, INK));
        ui.label(aside(text.get(&format!("{key}-about"))));
        for side in Side::ALL {
            ui.horizontal(|ui| {
                for seat in (0..SEATS_PER_SIDE).map(|index| side.seat(index)) {
                    let centre = ui.allocate_exact_size(Vec2::splat(26.0), Sense::hover()).0.center();
                    ui.painter().circle(
                        centre,
                        11.0,
                        theme::from_scene(rgb(palette.shade(seat))),
                        Stroke::new(1.0, INK),
                    );
                }
                ui.add_space(4.0);
                ui.label(strong(text.side(side), 17.0, theme::from_scene(rgb(palette.ink(side)))));
            });
        }
    });
}

fn camera(ui: &mut Ui, text: &Text, camera: &mut CameraOptions) {
    section(ui, text.get("help-camera"));
    field(ui, text.get("settings-pan-speed"), |ui| percent_slider(ui, &mut camera.pan_speed.0, SPEEDS));
    field(ui, text.get("settings-zoom-speed"), |ui| percent_slider(ui, &mut camera.zoom_speed.0, SPEEDS));
    toggles(ui, text, [("settings-edge-pan", &mut camera.edge_pan), ("settings-confine", &mut camera.confine_pointer)]);
    let zoom =
        [("settings-zoom-to-cursor", &mut camera.zoom_to_cursor), ("settings-invert-zoom", &mut camera.invert_zoom)];
    toggles(ui, text, zoom);
}

fn gamepad(ui: &mut Ui, text: &Text, gamepad: &mut GamepadOptions) {
    ui.add_space(4.0);
    section(ui, text.get("settings-gamepad"));
    toggles(ui, text, [("settings-use-gamepad", &mut gamepad.enabled), ("settings-rumble", &mut gamepad.rumble)]);
    field(ui, text.get("settings-pointer-speed"), |ui| percent_slider(ui, &mut gamepad.pointer_speed.0, SPEEDS));
    field(ui, text.get("settings-dead-zone"), |ui| percent_slider(ui, &mut gamepad.dead_zone.0, DEAD_ZONES));
}

fn toggles(ui: &mut Ui, text: &Text, pair: [(&str, &mut bool); 2]) {
    ui.columns(2, |columns| {
        for (ui, (key, is_on)) in columns.iter_mut().zip(pair) {
            ui.horizontal(|ui| toggle(ui, is_on, text.get(key)));
        }
    });
}
