//! Notices what the player may be looking away from: a fight, a fallen leader, a town changing hands, work done.

use std::sync::Arc;

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles};
use independencia_world::{Event, Product, Seat, View};

use super::controls::Controls;
use crate::battlefield::{Battlefield, place_of};
use crate::sound::{self, Cue};
use crate::text::{Text, clock};

/// So that a long fight does not nag.
const SECONDS_BETWEEN_WARNINGS: f32 = 20.0;
const PING_SECONDS: f32 = 4.0;

/// A place that is being pointed out.
#[derive(Clone, Copy)]
pub struct Ping {
    pub place: Vec2,
    /// `None` for an alert of the game's own.
    pub from: Option<Seat>,
    /// In seconds.
    pub age: f32,
}

#[derive(Default)]
pub struct Alerts {
    /// Those of the player's side.
    pub pings: Vec<Ping>,
    /// The place of the latest, and its age in seconds.
    latest: Option<(Vec2, f32)>,
    last_view: Option<Arc<View>>,
    /// Seconds until the next warning about the leader, and about anything else.
    leader_quiet_for: f32,
    quiet_for: f32,
    words: Vec<String>,
}

impl Alerts {
    pub fn place(&self) -> Option<Vec2> {
        self.latest.map(|(place, _)| place)
    }

    /// The latest, while the minimap should point it out.
    pub fn ping(&self) -> Option<Ping> {
        self.latest.filter(|&(_, age)| age < PING_SECONDS).map(|(place, age)| Ping { place, from: None, age })
    }

    /// `words` are for an ally's ping, which is an alert like any other. One's own needs none.
    pub fn hear_ping(&mut self, from: Seat, place: Vec2, words: Option<String>) {
        self.pings.push(Ping { place, from: Some(from), age: 0.0 });
        if let Some(words) = words {
            self.raise(None, words);
            self.latest = Some((place, PING_SECONDS));
        }
    }

    /// By the clock, since people point at things in a pause too.
    pub fn age_pings(&mut self, seconds: f32) {
        self.pings.retain_mut(|ping| {
            ping.age += seconds;
            ping.age < PING_SECONDS
        });
    }

    /// Returns what there is to tell.
    pub fn watch(&mut self, seconds: f32, field: &Battlefield, controls: &Controls, text: &Text) -> Vec<String> {
        let Some(view) = field.view() else { return Vec::new() };
        self.latest = self.latest.map(|(place, age)| (place, age + seconds));
        self.watch_blows(seconds, field, controls, text);
        if let Some(before) = self.last_view.replace(view.clone()) {
            self.watch_towns(&before, view, field, controls.seat, text);
            controls.seat.inspect(|&seat| self.watch_leader(&before, view, field, seat, text));
        }
        field.news.iter().for_each(|&event| self.hear(event, field, controls.seat, text));
        std::mem::take(&mut self.words)
    }

    fn raise(&mut self, place: Option<Vec2>, words: String) {
        self.latest = place.map(|place| (place, 0.0)).or(self.latest);
        self.words.push(words);
    }

    fn watch_blows(&mut self, seconds: f32, field: &Battlefield, controls: &Controls, text: &Text) {
        (self.quiet_for, self.leader_quiet_for) = (self.quiet_for - seconds, self.leader_quiet_for - seconds);
        let hurt: Vec<_> = controls.army(field).filter(|figure| figure.since_hurt <= seconds).collect();
        let hurt = || hurt.iter();
        let leader = hurt().find(|figure| field.land.scenario.rules.is_commander(figure.unit.kind));
        if let Some(leader) = leader.filter(|_| self.leader_quiet_for <= 0.0) {
            self.leader_quiet_for = SECONDS_BETWEEN_WARNINGS;
            sound::play(Cue::Danger);
            self.raise(Some(leader.position.xz()), text.get("hud-leader-hurt"));
        }
        let works =
            field.works.all().filter(|work| Some(work.view.seat) == controls.seat && work.since_hurt <= seconds);
        let places: Vec<Vec3> = hurt().map(|figure| figure.position).chain(works.map(|work| work.position)).collect();
        let unseen = places.iter().find(|&&place| !field.scene.lens().sees_sphere(place, 1.0));
        if let Some(place) = unseen.filter(|_| self.quiet_for <= 0.0) {
            self.quiet_for = SECONDS_BETWEEN_WARNINGS;
            sound::play(Cue::Alert);
            self.raise(Some(place.xz()), text.get("alert-attacked"));
        } else if let Some(place) = places.first().filter(|_| self.ping().is_none() && self.pings.is_empty()) {
            self.latest = Some((place.xz(), 0.0));
        }
    }

    fn watch_towns(&mut self, before: &View, view: &View, field: &Battlefield, seat: Option<Seat>, text: &Text) {
        let own = seat.map(|seat| seat.side);
        for ((town, now), before) in field.land.map().towns.iter().zip(&view.towns).zip(&before.towns) {
            let (was_own, has_changed) = (own.is_some() && before.owner == own, now.owner != before.owner);
            let key = match now.capture {
                _ if has_changed && was_own => "alert-town-lost",
                _ if has_changed && now.owner.is_some() => "hud-town-won",
                Some((taker, _)) if was_own && Some(taker) != own && before.capture.is_none() => {
                    sound::play(Cue::Alert);
                    "alert-town-threatened"
                }
                _ => continue,
            };
            let side = now.owner.map(|side| side.to_string()).unwrap_or_default();
            let words = text.with(key, &[("town", town.name.as_str().into()), ("side", side.into())]);
            self.raise(Some(place_of(town.plaza)), words);
        }
    }

    fn watch_leader(&mut self, before: &View, view: &View, field: &Battlefield, seat: Seat, text: &Text) {
        let rules = &field.land.scenario.rules;
        let kind = rules.commander(seat);
        let name = || ("leader", text.name_in(rules, field.land.role_of(kind)).into());
        let place = |view: &View| {
            view.units.iter().find(|unit| (unit.seat, unit.kind) == (seat, kind)).map(|unit| place_of(unit.pos))
        };
        match [before, view].map(|view| view.account(seat).and_then(|account| account.leader_returns_at)) {
            [None, Some(tick)] => {
                let time = ("time", clock(tick.saturating_sub(view.tick)).into());
                sound::play(Cue::Toll);
                self.raise(place(before), text.with("alert-leader-fell", &[name(), time]));
            }
            [Some(_), None] => self.raise(place(view), text.with("alert-leader-back", &[name()])),
            _ => {}
        }
    }

    fn hear(&mut self, event: Event, field: &Battlefield, seat: Option<Seat>, text: &Text) {
        let scenario = &field.land.scenario;
        match event {
            Event::Looted { town, reales } => {
                let Some(town) = scenario.map.towns.get(usize::from(town)) else { return };
                let words =
                    text.with("alert-looted", &[("town", town.name.as_str().into()), ("reales", reales.into())]);
                self.raise(Some(place_of(town.plaza)), words);
            }
            Event::Produced { product: Product::Research(id), .. } if seat.is_some() => {
                self.raise(
                    None,
                    text.with(
                        "alert-researched",
                        &[("name", text.name_in(&scenario.rules, &scenario.rules.research(id).id).into())],
                    ),
                );
            }
            Event::Produced { product: Product::Unit(kind), .. } => {
                tracing::debug!(kind = scenario.rules.unit(kind).id, "trained");
            }
            Event::Built { structure } => {
                let Some(work) = field.works.get(structure).filter(|work| Some(work.view.seat) == seat) else { return };
                let kind = scenario.rules.structure(work.view.kind);
                tracing::debug!(kind = kind.id, "built");
                if kind.size > 1 {
                    self.raise(
                        Some(work.position.xz()),
                        text.with("alert-built", &[("name", text.name_in(&scenario.rules, &kind.id).into())]),
                    );
                }
            }
            _ => {}
        }
    }
}
