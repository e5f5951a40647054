//! What is drawn on the field for the player's sake: rings, health bars, ranges, waypoints and the answer to an order.

mod bars;
mod pen;
mod ranges;
mod spots;

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use independencia_engine::{Scene, Shape, Sprite};
use independencia_world::{Destination, Handle, StructureKind, Task, View};

use self::bars::Bar;
use self::pen::Pen;
pub use self::ranges::Ranges;
use super::alerts::Ping;
use super::controls::Controls;
use super::plans::{Plans, goal_of};
use super::sites::Site;
use crate::art::palette::{self, GOLD, LINEN, rgb};
use crate::battlefield::{Battlefield, Figure, Land, Spot, Troops, Works, place_of};

const MARK_SECONDS: f32 = 0.9;
const FRIENDLY: Vec3 = rgb(0x9dff5c);
const HOSTILE: Vec3 = rgb(0xff4a38);
/// In tiles. It is about a unit's own, so that the rings of a crowd touch and do not tangle.
const RING_RADIUS: f32 = 0.38;
/// Below this many points to a tile a unit is too small for a bar or a ring, and the selected share a glow.
const NEAR_SCALE: f32 = 15.0;
/// A wounded unit that is not selected shows its bar for this long after each blow.
const BAR_SECONDS: f32 = 4.0;

#[derive(Default)]
pub struct Marks {
    /// Each order's task, its goal, and its age from 0 to 1.
    orders: Vec<(Task, Vec2, f32)>,
    /// Each party's place, and the tasks and goals ahead of it.
    routes: Vec<(Vec2, Vec<(Task, Vec2)>)>,
    pub pings: Vec<Ping>,
    pub ranges: Ranges,
    pub hovered: Option<Handle>,
    pub hovered_spot: Option<Spot>,
    /// The structure in hand, and where it would stand.
    pub preview: Option<(StructureKind, Vec<Site>)>,
    /// The line that is being dragged out.
    pub line: Option<(Vec2, Vec2)>,
    pub shows_all_bars: bool,
}

fn colour_of(task: Task) -> Vec3 {
    match task {
        Task::Move(_) => FRIENDLY.lerp(LINEN, 0.6),
        Task::AttackMove(_) | Task::Attack(_) => HOSTILE,
        _ => GOLD,
    }
}

fn ring_colour(is_enemy: bool, is_selected: bool) -> Vec3 {
    match (is_enemy, is_selected) {
        (true, _) => HOSTILE,
        (false, true) => FRIENDLY,
        (false, false) => LINEN,
    }
}

impl Marks {
    pub fn answer(&mut self, task: Task, field: &Battlefield) {
        self.orders.extend(goal_of(task, field).map(|goal| (task, goal, 0.0)));
    }

    /// Shows where these units have been told to go.
    pub fn trace(&mut self, plans: &Plans, units: &[Handle], field: &Battlefield) {
        let routes = plans.of(units).filter_map(|plan| {
            let goals = plan.tasks.iter().filter_map(|&task| Some((task, goal_of(task, field)?)));
            Some((plan.centre(field)?, goals.collect()))
        });
        self.routes = routes.collect();
    }

    pub fn animate(&mut self, seconds: f32) {
        self.orders.retain_mut(|(.., age)| {
            *age += seconds / MARK_SECONDS;
            *age < 1.0
        });
    }

    pub fn draw(
        &self,
        controls: &Controls,
        view: &View,
        land: &Land,
        troops: &Troops,
        works: &Works,
        scene: &mut Scene,
    ) {
        let pen = &mut Pen { land, scene };
        self.draw_spots(controls, view, works, pen);
        self.ranges.draw(pen);
        self.draw_units(controls, troops, pen);
        self.line.inspect(|&line| pen.line(line, FRIENDLY, 1.0));
        for (start, goals) in &self.routes {
            let mut from = *start;
            for &(task, goal) in goals {
                pen.line((std::mem::replace(&mut from, goal), goal), colour_of(task), 0.85);
                pen.pin(goal, 11.0, colour_of(task), 0.95);
            }
        }
        for &(task, goal, age) in &self.orders {
            match task {
                Task::Move(Destination::Line(from, to)) => {
                    pen.line((place_of(from), place_of(to)), FRIENDLY, 1.0 - age)
                }
                _ => pen.pin(goal, 18.0 + 24.0 * (1.0 - age).powi(3), colour_of(task), 1.0 - age * age),
            }
        }
        for ping in &self.pings {
            let (swell, colour) = (ping.age.fract(), ping.from.map_or(HOSTILE, palette::of_seat).lerp(LINEN, 0.25));
            pen.pin(ping.place, 16.0, colour, 1.0);
            pen.decal(
                Shape::Ring { width: 0.1 },
                ping.place,
                90.0 * swell * pen.point_at(ping.place),
                LINEN,
                1.0 - swell,
            );
        }
    }

    fn draw_units(&self, controls: &Controls, troops: &Troops, pen: &mut Pen) {
        let (lens, rules) = (*pen.scene.lens(), &pen.land.scenario.rules);
        let is_leader: Vec<bool> = (0..=u8::MAX)
            .take(rules.units.len())
            .map(|kind| rules.is_commander(independencia_world::Kind(kind)))
            .collect();
        let (mut bars, mut last_glow) = (Vec::new(), Vec2::NEG_INFINITY);
        for (figure @ Figure { unit, position, .. }, is_selected) in controls.flagged(troops) {
            let (is_hovered, is_leader) = (self.hovered == Some(unit.id), is_leader[usize::from(unit.kind.0)]);
            let is_watched = self.shows_all_bars || figure.since_hurt < BAR_SECONDS;
            if !(is_selected || is_hovered || is_leader || is_watched) {
                continue;
            }
            let (scale, colour) = (lens.scale_at(*position), ring_colour(controls.is_enemy(figure), is_selected));
            if scale < NEAR_SCALE && !is_hovered && !is_leader {
                // Neighbours in the list mostly stand side by side, and one glow does for several.
                if is_selected && last_glow.distance_squared(position.xz()) > 1.5 {
                    last_glow = position.xz();
                    let glow = Shape::Disc { softness: 0.5 };
                    pen.scene.add_sprite(Sprite::lying(glow, *position, Vec2::ZERO, 1.2, colour.extend(0.4)));
                }
                continue;
            }
            if !lens.sees_sphere(*position, 2.0) {
                continue;
            }
            if is_selected || is_hovered {
                let radius = if is_leader { RING_RADIUS * 1.6 } else { RING_RADIUS };
                pen.decal(Shape::Ring { width: 0.2 }, position.xz(), radius, colour, 1.0);
            }
            let filled = f32::from(unit.hp) / f32::from(rules.unit(unit.kind).hp);
            if is_leader || is_hovered || is_watched || filled < 1.0 {
                let above = *position + Vec3::Y * troops.height_of(figure) + lens.up * 0.25;
                let half_points = if is_leader { vec2(20.0, 3.0) } else { vec2((scale * 0.26).clamp(6.0, 13.0), 2.5) };
                bars.push(Bar { above, filled, half_points, is_first: is_leader || is_hovered });
            }
        }
        bars::draw(bars, pen.scene);
    }
}
