//! A seal pressed into the dark, while the title's scene is built.

use independencia_engine::egui::emath::easing::cubic_out;
use independencia_engine::egui::{self, Align2, Id, Order, vec2};
use independencia_engine::{Frame, InputEvent};

use crate::text::Text;
use crate::ui::paper::paint_great_seal;
use crate::ui::theme::{self, GILT, PARCHMENT};

/// Time to read two lines.
const SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Splash {
    seconds: f32,
}

impl Splash {
    /// Says whether it is over. Any key or button ends it.
    pub fn show(&mut self, frame: &Frame, context: &egui::Context, text: &Text) -> bool {
        // The first frames are slow, and must not use up its time.
        self.seconds += frame.elapsed.min(0.1);
        let between = |from: f32, to: f32| cubic_out(((self.seconds - from) / (to - from)).clamp(0.0, 1.0));
        let staying = ((SECONDS - self.seconds) / 0.25).clamp(0.0, 1.0);
        let middle = context.content_rect().center();
        let ink = |opacity: f32| {
            let mut painter = context.layer_painter(egui::LayerId::new(Order::Foreground, Id::unique("splash")));
            painter.set_opacity(opacity * staying);
            painter
        };
        let fall = between(0.0, 0.4);
        paint_great_seal(&ink(fall), middle - vec2(0.0, 90.0), 86.0 + (1.0 - fall) * 50.0);
        let (name, line) = (ink(between(0.25, 0.8)), ink(between(0.5, 1.0)));
        name.text(middle + vec2(0.0, 54.0), Align2::CENTER_CENTER, "Independencia", theme::bold(76.0), PARCHMENT);
        line.text(
            middle + vec2(0.0, 122.0),
            Align2::CENTER_CENTER,
            text.get("title-subtitle"),
            theme::italic(24.0),
            GILT,
        );
        let is_skip = |event: &InputEvent| matches!(event, InputEvent::Key { .. } | InputEvent::Press { .. });
        self.seconds >= SECONDS || frame.input.events().iter().any(is_skip) || frame.input.pad.is_in_use()
    }
}
