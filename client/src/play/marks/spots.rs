//! The marks of structures and towns: outlines, bars, rally points and the placement preview.

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use independencia_engine::{Placement, Scene, Shape, Sprite, Style};
use independencia_world::{Progress, StructureKind, StructureRules, View, Volunteers};

use super::bars::health_colour;
use super::pen::Pen;
use super::{BAR_SECONDS, FRIENDLY, HOSTILE, Marks, ring_colour};
use crate::art::palette::{GOLD, LINEN};
use crate::art::works::State;
use crate::battlefield::{Spot, Work, Works, place_of};
use crate::play::controls::Controls;
use crate::play::sites::Site;

fn rally(pen: &mut Pen, from: Vec2, to: Vec2) {
    pen.line((from, to), GOLD, 0.7);
    pen.pin(to, 16.0, GOLD, 0.95);
}

/// For a structure that is there only to see.
fn sight(pen: &mut Pen, rules: &StructureRules, centre: Vec2) {
    if rules.trains.is_empty() && rules.sight_tiles > 0 {
        pen.outline(&[(centre, rules.sight_tiles as f32)], LINEN, 0.7);
    }
}

fn bar(work: &Work, filled: f32, colour: Vec3, scene: &mut Scene) {
    let (lens, above) = (scene.lens(), work.position + Vec3::Y * (work.height + 0.3));
    let half_size = vec2(work.half * 0.7, 3.0 / lens.scale_at(above));
    scene.add_sprite(Sprite::facing(lens, Shape::Bar { filled }, above, half_size, colour.extend(0.95)));
}

impl Marks {
    pub(super) fn draw_spots(&self, controls: &Controls, view: &View, works: &Works, pen: &mut Pen) {
        let land = pen.land;
        for work in works.all() {
            let (structure, spot, place) = (&work.view, Spot::Structure(work.view.id), work.position.xz());
            let rules = land.scenario.rules.structure(structure.kind);
            let (selected, hovered) =
                (controls.selection.chosen.spots.contains(&spot), self.hovered_spot == Some(spot));
            if selected || hovered {
                pen.square(place, work.half + 0.15, ring_colour(controls.opposes(structure.seat), selected));
            }
            let health = f32::from(structure.hp) / f32::from(rules.hp);
            let matters = selected || hovered || self.shows_all_bars || work.since_hurt < BAR_SECONDS;
            match structure.progress {
                Progress::Rising { percent } => bar(work, f32::from(percent) / 100.0, LINEN, pen.scene),
                Progress::Finished if matters => bar(work, health, health_colour(health), pen.scene),
                Progress::Planned | Progress::Finished => {}
            }
            if selected {
                sight(pen, rules, place);
                structure.rally.inspect(|&to| rally(pen, place, place_of(to)));
            }
        }
        if let Some(Spot::Town(index)) = controls.selection.spot()
            && let Some(town) = land.map().towns.get(usize::from(index))
        {
            pen.outline(&[(place_of(town.plaza), town.radius.to_tiles() as f32 + 0.5)], FRIENDLY, 0.9);
            let volunteers = controls.seat.and_then(|seat| view.account(seat)).map(|account| &account.volunteers);
            if let Some(Volunteers::Gather(to)) = volunteers {
                rally(pen, place_of(town.plaza), place_of(*to));
            }
        }
        if let Some((kind, sites)) = &self.preview {
            preview(*kind, sites, controls, view, works, pen);
        }
    }
}

fn preview(kind: StructureKind, sites: &[Site], controls: &Controls, view: &View, works: &Works, pen: &mut Pen) {
    let land = pen.land;
    let rules = land.scenario.rules.structure(kind);
    for (town, state) in land.map().towns.iter().zip(&view.towns) {
        if rules.is_in_town && state.owner == controls.seat.map(|seat| seat.side) {
            let reach = town.radius + land.scenario.rules.conquest.town_margin;
            pen.outline(&[(place_of(town.plaza), reach.to_tiles() as f32)], GOLD, 0.95);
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
            &Placement {
                heading: Vec2::Y,
                tint,
                wash,
                style: Style::SeeThrough,
                opacity: 0.8,
                ..Placement::at(land.footing(centre))
            },
            pen.scene,
        );
        pen.square(centre, rules.size as f32 / 2.0, tint);
        sight(pen, rules, centre);
        for tile in rules.tiles(site.corner) {
            pen.decal(Shape::Disc { softness: 0.2 }, place_of(tile.centre()), 0.5, tint, 0.5);
        }
    }
}
