//! The marks of structures and towns: outlines, bars, rally points and the placement preview.

use std::f32::consts::TAU;

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use independencia_engine::{Placement, Scene, Shape, Sprite};
use independencia_world::{Progress, StructureKind, View, Volunteers};

use super::controls::Controls;
use super::marks::{BAR_SECONDS, FRIENDLY, HOSTILE, Marks, dotted_line, health_colour};
use super::sites::Site;
use crate::art::palette::{GOLD, LINEN};
use crate::art::works::State;
use crate::battlefield::{Land, Spot, Work, Works, place_of};

const OUTLINE_DOTS_PER_TILE: f32 = 4.0;

fn dot(land: &Land, scene: &mut Scene, place: Vec2, radius: f32, colour: Vec3) {
    scene.add_sprite(land.decal(Shape::Disc { softness: 0.0 }, place, radius, colour, 0.9));
}

fn outline(land: &Land, scene: &mut Scene, centre: Vec2, half: f32, colour: Vec3) {
    let dots = (half * 2.0 * OUTLINE_DOTS_PER_TILE).ceil();
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        for along in (0..dots as u32).map(|step| step as f32 / dots * 2.0 - 1.0) {
            dot(land, scene, centre + (side + side.perp() * along) * half, 0.08, colour);
        }
    }
}

fn circle(land: &Land, scene: &mut Scene, centre: Vec2, radius: f32, colour: Vec3) {
    let dots = (radius * TAU * 2.0).ceil();
    for step in 0..dots as u32 {
        dot(land, scene, centre + Vec2::from_angle(step as f32 / dots * TAU) * radius, 0.1, colour);
    }
}

fn rally(land: &Land, scene: &mut Scene, from: Vec2, to: Vec2) {
    dotted_line(land, scene, (from, to), 0.45);
    scene.add_sprite(land.decal(Shape::Ring { width: 0.25 }, to, 0.7, GOLD, 0.95));
}

fn bar(work: &Work, filled: f32, colour: Vec3, scene: &mut Scene) {
    let (lens, above) = (scene.lens(), work.position + Vec3::Y * (work.height + 0.3));
    let half_size = vec2(work.half * 0.7, 3.0 / lens.scale_at(above));
    scene.add_sprite(Sprite::facing(lens, Shape::Bar { filled }, above, half_size, colour.extend(0.95)));
}

impl Marks {
    pub(super) fn draw_spots(&self, controls: &Controls, view: &View, land: &Land, works: &Works, scene: &mut Scene) {
        let rules = &land.scenario.rules;
        for work in works.all() {
            let (structure, spot) = (&work.view, Some(Spot::Structure(work.view.id)));
            let (selected, hovered) = (controls.selection.spot == spot, self.hovered_spot == spot);
            if selected || hovered {
                let colour = if controls.opposes(structure.seat) {
                    HOSTILE
                } else if selected {
                    FRIENDLY
                } else {
                    LINEN
                };
                outline(land, scene, work.position.xz(), work.half + 0.15, colour);
            }
            let health = f32::from(structure.hp) / f32::from(rules.structure(structure.kind).hp);
            let matters = selected || hovered || self.shows_all_bars || work.since_hurt < BAR_SECONDS;
            match structure.progress {
                Progress::Rising { percent } => bar(work, f32::from(percent) / 100.0, LINEN, scene),
                Progress::Finished if matters => bar(work, health, health_colour(health), scene),
                Progress::Planned | Progress::Finished => {}
            }
            if let Some(to) = structure.rally.filter(|_| selected) {
                rally(land, scene, work.position.xz(), place_of(to));
            }
        }
        if let Some(Spot::Town(index)) = controls.selection.spot
            && let Some(town) = land.map().towns.get(usize::from(index))
        {
            circle(land, scene, place_of(town.plaza), town.radius.to_tiles() as f32 + 0.5, FRIENDLY);
            let volunteers = controls.seat.and_then(|seat| view.account(seat)).map(|account| &account.volunteers);
            if let Some(Volunteers::Gather(to)) = volunteers {
                rally(land, scene, place_of(town.plaza), place_of(*to));
            }
        }
        if let Some((kind, sites)) = &self.preview {
            preview(*kind, sites, controls, view, land, works, scene);
        }
    }
}

fn preview(
    kind: StructureKind,
    sites: &[Site],
    controls: &Controls,
    view: &View,
    land: &Land,
    works: &Works,
    scene: &mut Scene,
) {
    let rules = land.scenario.rules.structure(kind);
    for (town, state) in land.map().towns.iter().zip(&view.towns) {
        if rules.is_in_town && state.owner == controls.seat.map(|seat| seat.side) {
            let reach = town.radius + land.scenario.rules.conquest.town_margin;
            circle(land, scene, place_of(town.plaza), reach.to_tiles() as f32, GOLD);
        }
    }
    for site in sites {
        let (centre, tint) =
            (place_of(rules.centre(site.corner)), if site.verdict.is_ok() { FRIENDLY } else { HOSTILE });
        let (state, wash) =
            if site.verdict.is_ok() { (State::Standing { damage: 0 }, 0.2) } else { (State::Planned, 0.0) };
        works.place(
            kind,
            state,
            &Placement { heading: Vec2::Y, tint, wash, ..Placement::at(land.footing(centre)) },
            scene,
        );
        outline(land, scene, centre, rules.size as f32 / 2.0, tint);
        for tile in rules.tiles(site.corner) {
            scene.add_sprite(land.decal(Shape::Disc { softness: 0.2 }, place_of(tile.centre()), 0.5, tint, 0.5));
        }
    }
}
