//! Everything on the map that never moves: props, bridges, and the plants that its ground calls for.

use std::collections::HashMap;
use std::f32::consts::TAU;

use independencia_engine::glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};
use independencia_engine::{Model, ModelId, Placement, Scene};
use independencia_world::{Ground, Map, Tile};

use super::land::{Land, heading_of, place_of};
use crate::art::ground::Shadows;
use crate::art::noise::{chance, chance_point, smooth};
use crate::art::plants::Plant;
use crate::art::{bridge, props};

/// Scenery is culled in squares of this many tiles.
const PATCH_SIDE: f32 = 16.0;
/// No prop reaches farther than this from where it stands, short of a map with a very large building.
const PROP_REACH: f32 = 8.0;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Piece {
    Plant(Plant),
    Prop { kind: String, footprint: [u8; 2], variant: usize },
    BridgeDeck,
    BridgeSide { has_parapet: bool },
}

/// Scenery that is laid out but not yet in a scene, since the ground must first be painted with its shadows.
#[derive(Default)]
pub struct Layout {
    pieces: HashMap<Piece, (Model, Vec<Placement>)>,
}

pub struct Scenery {
    patches: Vec<Patch>,
}

struct Patch {
    centre: Vec3,
    radius: f32,
    things: Vec<(ModelId, Placement)>,
}

impl Piece {
    fn model(&self) -> Model {
        match self {
            Piece::Plant(plant) => plant.model(),
            Piece::Prop { kind, footprint, variant } => props::model(kind, footprint.map(f32::from).into(), *variant),
            Piece::BridgeDeck => bridge::deck(),
            Piece::BridgeSide { has_parapet } => bridge::side(*has_parapet),
        }
    }
}

impl Layout {
    pub fn new(land: &Land) -> Self {
        let (mut layout, map) = (Self::default(), land.map());
        for (index, prop) in map.props.iter().enumerate() {
            let (heading, [across, down]) = (heading_of(prop.facing), prop.blocks);
            let footprint = if heading.x.abs() > heading.y.abs() { [across, down] } else { [down, across] };
            let piece = Piece::Prop { kind: prop.kind.clone(), footprint, variant: index / 2 % 2 };
            layout.add(piece, Placement { heading, ..Placement::at(land.footing(place_of(prop.at))) });
        }
        let built_on = map.built_on();
        for tile in map.tiles().filter(|&tile| !built_on.contains(tile)) {
            match map.ground(tile) {
                Ground::Bridge => layout.add_bridge(land, tile),
                ground => layout.add_plant(land, ivec2(tile.x, tile.y), ground),
            }
        }
        layout
    }

    fn add(&mut self, piece: Piece, placement: Placement) {
        self.pieces.entry(piece).or_insert_with_key(|piece| (piece.model(), Vec::new())).1.push(placement);
    }

    fn add_plant(&mut self, land: &Land, cell: IVec2, ground: Ground) {
        let Some(plant) = plant_on(land.map(), cell, ground) else { return };
        let within = if ground == Ground::Field { Vec2::splat(0.5) } else { chance_point(cell, 2) * 0.8 + 0.1 };
        let position = land.heights.point(cell.as_vec2() + within);
        let tint = vec3(0.78, 0.9, 0.9).lerp(vec3(1.0, 1.0, 0.75), chance(cell, 3));
        let (heading, scale) = (Vec2::from_angle(chance(cell, 4) * TAU), 0.8 + 0.45 * chance(cell, 5));
        let is_on_edge = cell.min_element() == 0 || (cell + 1).cmpeq(land.heights.size().as_ivec2()).any();
        if position.y > land.water_level && !is_on_edge {
            self.add(Piece::Plant(plant), Placement { heading, scale, tint, ..Placement::at(position) });
        }
    }

    fn add_bridge(&mut self, land: &Land, tile: Tile) {
        let ground = |step: IVec2| land.map().ground(Tile::new(tile.x + step.x, tile.y + step.y));
        // The ground beyond the edge repeats, so a run is cut off at the map's size.
        let run = |step: IVec2| {
            (1..land.size().max_element() as i32).take_while(|&count| ground(step * count) == Ground::Bridge).count()
        };
        let length = |axis: IVec2| run(axis) + run(-axis);
        let across = if length(IVec2::X) >= length(IVec2::Y) { IVec2::Y } else { IVec2::X };
        let centre = place_of(tile.centre());
        let deck = Placement::at(vec3(centre.x, land.deck_level, centre.y));
        let quarter_turns = (chance(ivec2(tile.x, tile.y), 6) * 4.0).floor();
        self.add(Piece::BridgeDeck, Placement { heading: Vec2::from_angle(quarter_turns * TAU / 4.0), ..deck });
        for outward in [across, -across].into_iter().filter(|&step| ground(step) != Ground::Bridge) {
            let side = Piece::BridgeSide { has_parapet: !ground(outward).is_walkable() };
            self.add(side, Placement { heading: outward.as_vec2(), ..deck });
        }
    }

    pub fn shadows(&self, land: &Land) -> Shadows {
        let mut shadows = Shadows::new(land.heights.size());
        for (model, placements) in self.pieces.values() {
            let Some(coarsest) = model.levels.last() else { continue };
            for placement in placements {
                let raised = placement.position.y - land.heights.height(placement.position.xz());
                for triangle in coarsest.mesh.triangles() {
                    shadows.cast(triangle.map(|vertex| {
                        let point = vertex.position * placement.scale;
                        let over = placement.position.xz() + placement.heading.rotate(point.xz());
                        vec3(over.x, point.y + raised, over.y)
                    }));
                }
            }
        }
        shadows
    }

    pub fn into_scenery(self, scene: &mut Scene) -> Scenery {
        let mut patches: HashMap<IVec2, Patch> = HashMap::new();
        for (model, placements) in self.pieces.into_values() {
            let model = scene.add_model(&model);
            for placement in placements {
                let square = (placement.position.xz() / PATCH_SIDE).floor();
                let patch = patches.entry(square.as_ivec2()).or_insert_with(|| {
                    let centre = scene.terrain().heights.point((square + 0.5) * PATCH_SIDE);
                    Patch { centre, radius: 0.0, things: Vec::new() }
                });
                patch.radius = patch.radius.max(patch.centre.distance(placement.position) + PROP_REACH);
                patch.things.push((model, placement));
            }
        }
        Scenery { patches: patches.into_values().collect() }
    }
}

fn plant_on(map: &Map, cell: IVec2, ground: Ground) -> Option<Plant> {
    let (roll, clump) = (chance(cell, 1), smooth(cell.as_vec2() * 0.17, 8));
    let odds: &[(Plant, f32)] = match ground {
        Ground::Woods => &[(Plant::Tree, 0.3), (Plant::Plantain, 0.05), (Plant::Bush, 0.1)],
        Ground::Grass if clump > 0.62 => &[(Plant::Bush, 0.05), (Plant::Fique, 0.03)],
        Ground::Grass => &[(Plant::Bush, 0.004), (Plant::Stone, 0.005)],
        Ground::Rock => &[(Plant::Cactus, 0.06), (Plant::Stone, 0.12), (Plant::Fique, 0.04)],
        Ground::Crag => &[(Plant::Stone, 0.5)],
        Ground::Sand => &[(Plant::Stone, 0.06)],
        Ground::Field => return Some(crop_on(map, cell)),
        _ => &[],
    };
    let mut below = 0.0;
    let chosen = odds.iter().find(|(_, share)| {
        below += share;
        roll < below
    });
    chosen.map(|&(plant, _)| plant)
}

/// A field's northern edge decides its crop, so that the whole field grows the same one.
fn crop_on(map: &Map, cell: IVec2) -> Plant {
    let edge = (0..=cell.y).rev().find(|&y| map.ground(Tile::new(cell.x, y)) != Ground::Field).unwrap_or(0);
    if smooth(vec2(0.0, edge as f32), 9) < 0.5 { Plant::Maize } else { Plant::Tobacco }
}

impl Scenery {
    pub fn draw(&self, scene: &mut Scene) {
        for patch in &self.patches {
            if scene.lens().sees_sphere(patch.centre, patch.radius) {
                patch.things.iter().for_each(|(model, placement)| scene.place(*model, placement));
            }
        }
    }
}
