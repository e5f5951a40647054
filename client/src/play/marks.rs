//! What is drawn on the field for the player's sake: rings, health bars, and the answer to an order.

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use independencia_engine::{Scene, Shape, Sprite};
use independencia_world::{Destination, Handle, StructureKind, Task};

use super::controls::Controls;
use super::sites::Site;
use crate::art::palette::{BLACK, GOLD, LINEN, rgb};
use crate::battlefield::{Figure, Land, Spot, Troops, Works, place_of};

const MARK_SECONDS: f32 = 0.9;
pub const FRIENDLY: Vec3 = rgb(0xb8ff8a);
pub const HOSTILE: Vec3 = rgb(0xff4a38);
const DOT_SPACING: f32 = 0.7;
/// Below this many points to a tile, bars would merge into stripes.
const BAR_SCALE: f32 = 15.0;
/// A wounded unit that is not selected shows its bar for this long after each blow.
pub const BAR_SECONDS: f32 = 4.0;

#[derive(Default)]
pub struct Marks {
    /// Each order's task, and its age from 0 to 1.
    orders: Vec<(Task, f32)>,
    pub hovered: Option<Handle>,
    pub hovered_spot: Option<Spot>,
    /// The structure in hand, and where it would stand.
    pub preview: Option<(StructureKind, Vec<Site>)>,
    /// The line that is being dragged out.
    pub line: Option<(Vec2, Vec2)>,
    pub shows_all_bars: bool,
}

pub fn health_colour(share: f32) -> Vec3 {
    if share > 0.6 {
        rgb(0x6cd04c)
    } else if share > 0.3 {
        GOLD
    } else {
        HOSTILE
    }
}

pub fn dotted_line(land: &Land, scene: &mut Scene, (from, to): (Vec2, Vec2), opacity: f32) {
    let (from, to) = (from.clamp(Vec2::ZERO, land.size()), to.clamp(Vec2::ZERO, land.size()));
    let gaps = (from.distance(to) / DOT_SPACING).ceil().max(1.0);
    for dot in 0..=gaps as u32 {
        scene.add_sprite(land.decal(
            Shape::Ring { width: 0.45 },
            from.lerp(to, dot as f32 / gaps),
            0.22,
            FRIENDLY,
            opacity,
        ));
    }
}

impl Marks {
    pub fn answer(&mut self, task: Task) {
        self.orders.push((task, 0.0));
    }

    pub fn animate(&mut self, seconds: f32) {
        self.orders.retain_mut(|(_, age)| {
            *age += seconds / MARK_SECONDS;
            *age < 1.0
        });
    }

    pub fn draw(&self, controls: &Controls, land: &Land, troops: &Troops, works: &Works, scene: &mut Scene) {
        let lens = *scene.lens();
        for figure in troops.in_sight().filter(|figure| lens.sees_sphere(figure.position, 2.0)) {
            let (selected, hovered) =
                (controls.selection.units.contains(&figure.unit.id), self.hovered == Some(figure.unit.id));
            if selected || hovered {
                let colour = if controls.is_enemy(figure) {
                    HOSTILE
                } else if selected {
                    FRIENDLY
                } else {
                    LINEN
                };
                // From afar a ring's line is as wide as its unit, and must not drown it.
                let (radius, opacity) =
                    (troops.height_of(figure) * 0.34, (lens.scale_at(figure.position) / 30.0).clamp(0.45, 0.9));
                scene.add_sprite(land.decal(
                    Shape::Ring { width: 0.14 },
                    figure.position.xz(),
                    radius,
                    colour,
                    opacity,
                ));
            }
            self.draw_bar(figure, selected, land, troops, scene);
        }
        if let Some(line) = self.line {
            dotted_line(land, scene, line, 1.0);
        }
        self.orders.iter().for_each(|&(task, age)| draw_answer(task, age, land, troops, works, scene));
    }

    fn draw_bar(&self, figure: &Figure, selected: bool, land: &Land, troops: &Troops, scene: &mut Scene) {
        let (rules, unit, lens) = (&land.scenario.rules, &figure.unit, scene.lens());
        let filled = f32::from(unit.hp) / f32::from(rules.unit(unit.kind).hp);
        let (scale, is_leader) = (lens.scale_at(figure.position), rules.is_commander(unit.kind));
        let matters = self.shows_all_bars || (selected && filled < 1.0) || figure.since_hurt < BAR_SECONDS;
        if is_leader || self.hovered == Some(unit.id) || (matters && scale > BAR_SCALE) {
            let half_points = if is_leader { vec2(20.0, 3.0) } else { vec2((scale * 0.3).clamp(6.0, 14.0), 2.0) };
            let colour = health_colour(filled);
            let above = figure.position + Vec3::Y * troops.height_of(figure) + lens.up * 0.25;
            scene.add_sprite(Sprite::facing(
                lens,
                Shape::Bar { filled },
                above,
                half_points / scale,
                colour.extend(0.95),
            ));
        }
    }
}

fn draw_answer(task: Task, age: f32, land: &Land, troops: &Troops, works: &Works, scene: &mut Scene) {
    let of_unit =
        |id| troops.get(id).map(|figure| figure.position).or(works.get(id).map(|work| work.position)).map(Vec3::xz);
    let (place, colour) = match task {
        Task::Move(Destination::Line(from, to)) => {
            return dotted_line(land, scene, (place_of(from), place_of(to)), 1.0 - age);
        }
        Task::Move(to) => (Some(place_of(to.centre())), FRIENDLY),
        Task::AttackMove(to) => (Some(place_of(to.centre())), HOSTILE),
        Task::Patrol(to) => (Some(place_of(to)), GOLD),
        Task::Attack(enemy) => (of_unit(enemy), HOSTILE),
        Task::Guard(friend) | Task::Repair(friend) | Task::Arm { at: Some(friend), .. } => (of_unit(friend), GOLD),
        Task::Build { kind, corner } => (Some(place_of(land.scenario.rules.structure(kind).centre(corner))), GOLD),
        Task::Stop | Task::Hold | Task::Arm { at: None, .. } => return,
    };
    let Some(place) = place else { return };
    // It is as large on the screen at every zoom.
    let size = 34.0 / scene.lens().scale_at(land.surface(place)).min(34.0);
    let opacity = 1.0 - age * age;
    scene.add_sprite(land.decal(Shape::Disc { softness: 0.5 }, place, size * 1.1, BLACK, opacity * 0.4));
    scene.add_sprite(land.decal(
        Shape::Ring { width: 0.2 },
        place,
        size * (0.6 + 0.7 * (1.0 - age).powi(3)),
        colour,
        opacity,
    ));
    scene.add_sprite(land.decal(Shape::Disc { softness: 0.0 }, place, size * 0.15, colour, opacity));
}
