//! The scene behind the menus: two leaders meet on the bridge, a crowd cheers, and sentries make their rounds.

use std::f32::consts::TAU;
use std::sync::Arc;

use independencia_engine::glam::{Vec2, Vec3, ivec2, vec2};
use independencia_engine::{Camera, Frame, Lens};
use independencia_world::{
    Activity, Angle, Event, Handle, Pos, Scenario, Side, TICKS_PER_SECOND, Tick, TownView, UnitView, View,
};

use crate::art::noise::{chance, chance_point};
use crate::battlefield::{Battlefield, place_of};
use crate::solo::Skirmish;

/// Wide enough for the mountains and the sky.
const FIELD_OF_VIEW: f32 = 0.72;
const TILES_PER_TICK: f32 = 1.5 / TICKS_PER_SECOND as f32;
/// The leader raises the grito this often, and it runs back through the crowd.
const GRITO_TICKS: Tick = 11 * TICKS_PER_SECOND;
/// The rebels' leader comes first in the cast.
const LEADER: Handle = Handle(0);

/// Places are in tiles from the middle of the bridge.
#[derive(Clone, Copy)]
enum Part {
    Stands {
        at: Vec2,
        facing: Vec2,
    },
    /// Round an ellipse, from so far along it.
    Walks {
        centre: Vec2,
        radii: Vec2,
        start: f32,
    },
}

pub struct Backdrop {
    cast: Vec<(&'static str, Side, Part)>,
    seconds: f64,
    tick: Tick,
}

pub fn scenario() -> Scenario {
    Skirmish::default().scenario().expect("the built-in map and rules are valid")
}

fn cast() -> Vec<(&'static str, Side, Part)> {
    let (rebel, soldier) = (Side::Comuneros, Side::Spanish);
    let mut cast = vec![
        ("procer", rebel, Part::Stands { at: vec2(-1.5, 0.2), facing: vec2(1.0, 0.35) }),
        ("barrera", soldier, Part::Stands { at: vec2(1.5, 0.0), facing: vec2(-1.0, 0.35) }),
    ];
    for cell in (0..7).flat_map(|rank| (-3..=2).map(move |file| ivec2(rank, file))) {
        // The crowd is as narrow as the bridge at its head, and spreads over the plaza behind.
        let at = vec2(-3.1 - cell.x as f32 * 0.9, cell.y as f32 * 0.9) + chance_point(cell, 1) * 0.55 - 0.27;
        if (cell.x > 1 || cell.y.abs() <= 1) && chance(cell, 2) > cell.x as f32 * 0.06 {
            let kinds = ["machete", "machete", "honda", "campesino"];
            let kind = kinds[(chance(cell, 3) * 2.0 + cell.x as f32 * 0.33) as usize];
            cast.push((kind, rebel, Part::Stands { at, facing: vec2(1.0, 1.2) - at }));
        }
    }
    for cell in (0..4).flat_map(|rank| (0..4).map(move |file| ivec2(rank, file))) {
        let at = vec2(3.4, -1.35) + cell.as_vec2() * vec2(1.05, 0.9);
        cast.push((if cell.x < 2 { "espada" } else { "rifle" }, soldier, Part::Stands { at, facing: -Vec2::X }));
    }
    let rounds = [
        ("rifle", soldier, vec2(6.3, -3.4), vec2(1.8, 0.9), 3, 0.11),
        ("campesino", rebel, vec2(-8.0, -4.4), vec2(2.0, 0.7), 3, 0.3),
    ];
    for (kind, side, centre, radii, count, gap) in rounds {
        cast.extend((0..count).map(|index| (kind, side, Part::Walks { centre, radii, start: index as f32 * gap })));
    }
    cast
}

impl Part {
    fn place(self, tick: Tick) -> Vec2 {
        match self {
            Part::Stands { at, .. } => at,
            Part::Walks { centre, radii, start } => {
                let lap_ticks = (radii.abs().element_sum() * TAU / 2.0 / TILES_PER_TICK) as Tick;
                centre + Vec2::from_angle((start + (tick % lap_ticks) as f32 / lap_ticks as f32) * TAU) * radii
            }
        }
    }
}

impl Backdrop {
    /// `field` must show the built-in [`scenario`].
    pub fn new(field: &mut Battlefield) -> Self {
        field.reset(None);
        field.pace = 1.0;
        Self { cast: cast(), seconds: 0.0, tick: 0 }
    }

    fn view(&self, Scenario { map, rules, .. }: &Scenario) -> View {
        let (tick, since_grito) = (self.tick, (self.tick + GRITO_TICKS * 2 / 3) % GRITO_TICKS);
        let pos = |place: Vec2| Pos::from_tiles((place_of(map.towns[0].plaza) + place).to_array().map(f64::from));
        let unit = |(id, &(kind, side, part)): (u32, &(&str, Side, Part))| {
            let (place, next) = (part.place(tick), part.place(tick + 1));
            let (heading, activity) = match part {
                Part::Stands { facing, .. } => (facing, Activity::Watching),
                Part::Walks { .. } => (next - place, Activity::Walking),
            };
            let hears_grito = (0..20).contains(&(since_grito as i32 + (place.x * 1.5) as i32));
            Some(UnitView {
                id: Handle(id),
                kind: rules.kind(kind)?,
                seat: side.seat(0),
                pos: pos(place),
                velocity: pos(next) - pos(place),
                facing: Angle((heading.to_angle() / TAU * 256.0) as i32 as u8),
                hp: u16::MAX,
                activity,
                inspired: side == Side::Comuneros && activity == Activity::Watching && hears_grito,
            })
        };
        View {
            tick,
            units: (0..).zip(&self.cast).filter_map(unit).collect(),
            towns: vec![TownView { owner: Some(Side::Comuneros), ..TownView::default() }],
            events: Vec::from_iter((since_grito == 0).then_some(Event::UsedAbility { unit: LEADER })),
            ..View::default()
        }
    }

    pub fn frame(&mut self, frame: &Frame, field: &mut Battlefield) {
        // After a stall the scene goes on from where it was.
        let elapsed = frame.elapsed.min(0.25);
        self.seconds += f64::from(elapsed);
        while f64::from(self.tick) <= self.seconds * f64::from(TICKS_PER_SECOND) + 1.0 {
            field.receive(Arc::new(self.view(&field.land.scenario)));
            self.tick += 1;
        }
        let sway = |period: f64| (self.seconds / period * std::f64::consts::TAU).sin() as f32;
        let bridge = field.land.surface(place_of(field.land.map().towns[0].plaza));
        let (focus, yaw) = (bridge + Vec3::new(-5.0, 2.0, -1.6), -0.3 + 0.06 * sway(70.0));
        let camera = Camera { focus, distance: 20.0 + sway(47.0) / 2.0, yaw, pitch: 0.15 };
        let Lens { eye, forward, .. } = camera.lens(frame.screen);
        field.animate(elapsed);
        field.draw(Lens::new(eye, forward, FIELD_OF_VIEW, frame.screen), frame.detail, |_, _, _, _| {});
    }
}
