//! The track that is clicked and dragged, with the match's battles and captures over it.

use independencia_engine::egui::{Align2, FontId, Id, Rect, Sense, Stroke, Vec2, pos2, vec2};
use independencia_protocol::replay::{Mark, Moment};
use independencia_world::{Map, Side, Tick};

use super::{Row, Sign};
use crate::hud::frame::{PITCH, recess};
use crate::hud::parts::{fitted, heading, touch};
use crate::play::bindings::Command;
use crate::text::{Text, clock};
use crate::ui::emblems::{self, Icon, paint_shield};
use crate::ui::paper::paint_seal;
use crate::ui::theme::{self, AGED, GILT, PALE, WAX};
use crate::watch::Watch;
use crate::watch::commands::Watching;

const CLOCK_WIDTH: f32 = 62.0;
const LIVE_WIDTH: f32 = 86.0;
const PIN: f32 = 18.0;
/// Pins that would be nearer than this to one that matters more are left out. The keys still reach them.
const PIN_PITCH: f32 = 13.0;

pub(super) fn show(row: &mut Row, watch: &mut Watch) {
    let (painter, text, top) = (row.ui.painter(), row.text, row.room.top());
    row.room.min.y += PIN - 2.0;
    let write = |well: Rect, words: &str, ink| {
        recess(painter, well);
        fitted(painter, (well.center(), Align2::CENTER_CENTER), words, theme::bold(18.0), ink, well.width() - 8.0);
    };
    write(row.take(CLOCK_WIDTH), &clock(watch.playback.tick()), PALE);
    let tail = CLOCK_WIDTH + if watch.is_replay() { 0.0 } else { LIVE_WIDTH + super::GAP };
    let lane = row.take(row.room.width() - tail - super::GAP);
    let length = if watch.hides_length() { "?".into() } else { clock(watch.span().1) };
    write(row.take(CLOCK_WIDTH), &length, AGED);
    if !watch.is_replay() {
        row.watching(LIVE_WIDTH, Watching::Live, Sign::Words("watch-live"), watch.playback.is_live());
        let delay = watch.playback.setup().delay_ticks;
        let words = text.with(if delay > 0 { "hud-delay" } else { "watch-no-delay" }, &[("time", clock(delay).into())]);
        let place = (pos2(lane.right() + tail, top + 7.0), Align2::RIGHT_CENTER);
        fitted(painter, place, &words, FontId::proportional(14.0), PALE, tail);
    }
    track(row, lane, watch);
}

fn track(row: &mut Row, lane: Rect, watch: &mut Watch) {
    let (painter, groove, (first, last)) = (row.ui.painter(), lane.shrink2(vec2(13.0, 6.0)), watch.span());
    let length = f64::from(last - first);
    let x = |tick: f64| groove.left() + groove.width() * ((tick - f64::from(first)) / length).clamp(0.0, 1.0) as f32;
    let tick_at = |x: f32| first + (f64::from(((x - groove.left()) / groove.width()).clamp(0.0, 1.0)) * length) as Tick;
    let response = row.ui.interact(lane, Id::unique("timeline"), Sense::CLICK | Sense::DRAG);
    watch.scrub(response.interact_pointer_pos().map(|at| tick_at(at.x)));

    let now = x(watch.playback.moment());
    recess(painter, groove.expand(1.0));
    painter.rect_filled(groove.with_max_x(now), 2, GILT);
    let mut marks: Vec<Mark> = watch.marks().collect();
    marks.sort_by_key(|mark| std::cmp::Reverse(weight(mark)));
    let mut pinned: Vec<f32> = Vec::new();
    for mark in marks {
        let at = x(mark.tick.into());
        if let Moment::Battle { until, .. } = mark.moment {
            let band = Rect::from_x_y_ranges(at..=x(until.into()).max(at + 2.0), groove.shrink(3.0).y_range());
            painter.rect_filled(band, 1, WAX.lerp_to_gamma(PALE, 0.08));
        }
        if pinned.iter().all(|other| (other - at).abs() >= PIN_PITCH) {
            painter.vline(at, lane.top() + 1.0..=groove.bottom(), Stroke::new(1.0, PALE.gamma_multiply(0.7)));
            let place = Rect::from_center_size(pos2(at, lane.top() - PIN / 2.0 + 2.0), Vec2::splat(PIN));
            pin(row, place, mark, &watch.playback.setup().scenario.map);
            pinned.push(at);
        }
    }
    painter.circle_filled(pos2(now, groove.center().y), 10.5, PITCH);
    paint_seal(painter, pos2(now, groove.center().y), 9.5, WAX, 1);
    painter.circle_filled(pos2(now, groove.center().y), 3.0, PALE);
    if let Some(at) = response.hover_pos() {
        response.on_hover_text_at_pointer(clock(tick_at(at.x)));
    }
}

fn weight(mark: &Mark) -> u32 {
    match mark.moment {
        Moment::LeaderFell(_) => u32::MAX,
        Moment::Capture { .. } => u32::MAX - 1,
        Moment::Battle { fallen, .. } => fallen.comuneros.saturating_add(fallen.spanish),
    }
}

fn pin(row: &mut Row, place: Rect, mark: Mark, map: &Map) {
    let response = touch(row.ui, place.shrink2(vec2((PIN - PIN_PITCH) / 2.0, 0.0)), ("mark", place.left() as i32));
    let (painter, place) = (row.ui.painter(), place.expand(if response.hovered() { 2.0 } else { 0.0 }));
    match mark.moment {
        Moment::Battle { .. } => emblems::CROSSED_SWORDS.paint(painter, place, PALE),
        Moment::Capture { by, .. } => paint_shield(painter, place, by),
        Moment::LeaderFell(_) => Icon("icons/leader").paint(painter, place, PALE),
    }
    if response.on_hover_ui(|ui| heading(ui, &tell(mark, map, row.text), &clock(mark.tick))).clicked() {
        row.clicked = Some(Command::Watch(Watching::GoTo(mark)));
    }
}

fn tell(mark: Mark, map: &Map, text: &Text) -> String {
    let side = |side: Side| ("side", side.to_string().into());
    match mark.moment {
        Moment::Battle { .. } => text.with("watch-battle", &[("fallen", weight(&mark).into())]),
        Moment::Capture { town, by } => {
            let town = map.towns.get(usize::from(town)).map_or("", |town| &town.name);
            text.with("hud-town-won", &[("town", town.into()), side(by)])
        }
        Moment::LeaderFell(whose) => text.with("watch-leader-fell", &[side(whose)]),
    }
}
