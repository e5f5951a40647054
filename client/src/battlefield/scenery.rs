//! Everything on the map that never moves: props, bridges, and the plants that its ground calls for.

use std::collections::HashMap;
use std::f32::consts::TAU;

use independencia_engine::glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2, vec3};
use independencia_engine::noise::chance;
use independencia_engine::{Bounds, Model, ModelId, Placement, Quadtree, Scene, Style, Terrain, grid};
use independencia_world::{Ground, Prop, Tile, TileSet};

use super::country::{MARGIN, extent};
use super::land::{Land, heading_of, place_of, tile_at};
use super::planting;
use crate::art::plants::Plant;
use crate::art::{bridge, props};

/// A prop has one of this many looks for its kind and size, by where it stands.
const PROP_VARIANTS: usize = 8;
/// A house or a tree covers about this share of its reach.
const COVERED_SHARE: f32 = 0.45;
/// Scenery is culled in squares of this many tiles.
pub const PATCH_SIDE: i32 = 8;
/// Below this many pixels to a tile, a patch is lost in the haze.
const LEAST_PIXELS: f32 = 1.5;
/// Undergrowth is left out below this many pixels to a tile.
const UNDERGROWTH_PIXELS: f32 = 12.0;
/// Undergrowth is made when it is first seen. Beyond this many patches of it, it is made afresh.
const MAX_UNDERGROWN_PATCHES: usize = 2000;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Piece {
    Plant(Plant),
    Prop { kind: String, footprint: [u8; 2], variant: usize },
    BridgeDeck,
    BridgeSide { has_parapet: bool },
}

type Things = Vec<(ModelId, Placement)>;

pub struct Scenery {
    /// The tiles under anything that could hide someone.
    pub shelter: TileSet,
    pub built_on: TileSet,
    /// Row after row.
    patches: Vec<Patch>,
    /// Their indices, by where they are.
    filed: Quadtree<usize>,
    models: HashMap<Piece, Vec<ModelId>>,
    undergrowth: HashMap<IVec2, Things>,
}

struct Patch {
    corner: IVec2,
    bounds: Bounds,
    things: Things,
}

impl Piece {
    fn variants(&self) -> Vec<Model> {
        match self {
            Piece::Plant(plant) => plant.variants(),
            Piece::Prop { kind, footprint, variant } => {
                vec![props::model(kind, footprint.map(f32::from).into(), *variant)]
            }
            Piece::BridgeDeck => vec![bridge::deck()],
            Piece::BridgeSide { has_parapet } => vec![bridge::side(*has_parapet)],
        }
    }
}

/// `None` for a small one that is under water.
fn piece_of(land: &Land, prop: &Prop) -> Option<(Piece, Placement)> {
    let (heading, [across, down], position) = (heading_of(prop.facing), prop.blocks, land.footing(place_of(prop.at)));
    let footprint = if heading.x.abs() > heading.y.abs() { [across, down] } else { [down, across] };
    let variant = (chance(position.xz().as_ivec2(), 9) * PROP_VARIANTS as f32) as usize;
    let (scale, is_sunk) =
        (f32::from(prop.scale_percent) / 100.0, prop.blocks == [0, 0] && position.y < land.water_level);
    let placement = Placement { heading, scale, style: Style::Cover, ..Placement::at(position) };
    (!is_sunk).then(|| (Piece::Prop { kind: prop.kind.clone(), footprint, variant }, placement))
}

/// The first cell of the patch that holds a cell.
pub fn patch_of(cell: IVec2) -> IVec2 {
    (cell + MARGIN).div_euclid(IVec2::splat(PATCH_SIDE)) * PATCH_SIDE - MARGIN
}

fn index_of(land: &Land, cell: IVec2) -> usize {
    let (first, end) = extent(land);
    let (at, row) = ((cell - first) / PATCH_SIDE, (end.x - first.x + PATCH_SIDE - 1) / PATCH_SIDE);
    (at.y * row + at.x) as usize
}

fn ground_bounds(terrain: &Terrain, corner: IVec2) -> Bounds {
    let points = grid(corner, corner + PATCH_SIDE + 1).step_by(2).map(|at| at.as_vec2());
    let boxes = points.map(|at| Bounds::around(vec3(at.x, terrain.height(at), at.y), Vec3::ONE));
    boxes.reduce(|all, one| all.with(&one)).expect("a patch has corners")
}

fn add_bridge(land: &Land, tile: Tile, pieces: &mut Vec<(Piece, Placement)>) {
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
    pieces.push((Piece::BridgeDeck, Placement { heading: Vec2::from_angle(quarter_turns * TAU / 4.0), ..deck }));
    for outward in [across, -across].into_iter().filter(|&step| ground(step) != Ground::Bridge) {
        let side = Piece::BridgeSide { has_parapet: !ground(outward).is_walkable() };
        pieces.push((side, Placement { heading: outward.as_vec2(), ..deck }));
    }
}

fn add_models(piece: &Piece, scene: &mut Scene) -> Vec<ModelId> {
    piece.variants().iter().map(|model| scene.add_model(model)).collect()
}

/// Neighbours are mostly alike, as things that seed each other are.
fn variant_for(placement: &Placement, variants: &[ModelId]) -> ModelId {
    let place = placement.position.xz();
    let roll = chance((place / 4.0).as_ivec2(), 7) + chance((place * 8.0).as_ivec2(), 8) * 0.5;
    variants[(roll * variants.len() as f32) as usize % variants.len()]
}

fn free_cells(first: IVec2, end: IVec2, built_on: &TileSet) -> impl Iterator<Item = IVec2> {
    grid(first, end).filter(|cell| !built_on.contains(Tile::new(cell.x, cell.y)))
}

/// Marks the tiles within some distance of a place.
pub fn shelter_round(place: Vec2, reach: f32, shelter: &mut TileSet) {
    let [first, last] = [place - reach, place + reach].map(tile_at);
    grid(ivec2(first.x, first.y), ivec2(last.x, last.y) + 1).for_each(|cell| shelter.insert(Tile::new(cell.x, cell.y)));
}

impl Scenery {
    pub fn new(land: &Land, terrain: &Terrain, built_on: TileSet, scene: &mut Scene) -> Self {
        let (first, end) = extent(land);
        let corners = grid(IVec2::ZERO, (end - first + PATCH_SIDE - 1) / PATCH_SIDE).map(|at| first + at * PATCH_SIDE);
        let empty_patch = |corner| Patch { corner, bounds: ground_bounds(terrain, corner), things: Vec::new() };
        let patches: Vec<Patch> = corners.clone().map(empty_patch).collect();
        let mut filed = Quadtree::new(first.as_vec2(), (end - first).as_vec2(), PATCH_SIDE as f32);
        filed.fill(patches.iter().map(|patch| patch.bounds).zip(0..));
        let mut props = vec![Vec::new(); patches.len()];
        land.map().props.iter().for_each(|prop| props[index_of(land, place_of(prop.at).as_ivec2())].push(prop));
        let shelter = TileSet::new(land.map().width(), land.map().height());
        let models = planting::UNDERGROWTH.map(Piece::Plant).map(|piece| (piece.clone(), add_models(&piece, scene)));
        let mut scenery =
            Self { shelter, built_on, patches, filed, models: models.into(), undergrowth: HashMap::new() };
        corners.zip(props).for_each(|(corner, props)| scenery.plant(land, terrain, corner, props.into_iter(), scene));
        scenery
    }

    /// Fills a patch afresh, with these props and all that its ground calls for.
    pub fn plant<'a>(
        &mut self,
        land: &Land,
        terrain: &Terrain,
        corner: IVec2,
        props: impl Iterator<Item = &'a Prop>,
        scene: &mut Scene,
    ) {
        let mut pieces: Vec<_> = props.filter_map(|prop| piece_of(land, prop)).collect();
        for cell in free_cells(corner, (corner + PATCH_SIDE).min(extent(land).1), &self.built_on) {
            let tile = Tile::new(cell.x, cell.y);
            if land.map().contains(tile) && land.map().ground(tile) == Ground::Bridge {
                add_bridge(land, tile, &mut pieces);
            }
            planting::plants(land, terrain, cell, |plant, placement| pieces.push((Piece::Plant(plant), placement)));
        }
        let mut patch = Patch { corner, bounds: ground_bounds(terrain, corner), things: Vec::new() };
        for (piece, placement) in pieces {
            let model = self.model_of(piece, &placement, scene);
            let reach = scene.radius_of(model) * placement.scale;
            patch.bounds = patch.bounds.with(&Bounds::around(placement.position, Vec3::splat(reach)));
            patch.things.push((model, placement));
            if placement.style == Style::Cover {
                shelter_round(placement.position.xz(), reach * COVERED_SHARE, &mut self.shelter);
            }
        }
        self.filed.grow((corner + PATCH_SIDE / 2).as_vec2(), &patch.bounds);
        self.undergrowth.remove(&corner);
        self.patches[index_of(land, corner)] = patch;
    }

    fn model_of(&mut self, piece: Piece, placement: &Placement, scene: &mut Scene) -> ModelId {
        variant_for(placement, self.models.entry(piece).or_insert_with_key(|piece| add_models(piece, scene)))
    }

    /// How a prop that is not on the map would be drawn.
    pub fn sample(&mut self, land: &Land, prop: &Prop, scene: &mut Scene) -> Option<(ModelId, Placement)> {
        piece_of(land, prop).map(|(piece, placement)| (self.model_of(piece, &placement, scene), placement))
    }

    /// What stands in each patch, in no order and by no name that differs from scene to scene.
    #[cfg(test)]
    pub fn inventory(&self, scene: &Scene) -> Vec<Vec<String>> {
        let describe = |(model, placement): &(ModelId, Placement)| format!("{} {placement:?}", scene.radius_of(*model));
        let mut patches: Vec<Vec<_>> = self.patches.iter().map(|it| it.things.iter().map(describe).collect()).collect();
        patches.iter_mut().for_each(|things| things.sort());
        patches
    }

    /// `place` draws each thing but the undergrowth.
    pub fn draw(&mut self, land: &Land, scene: &mut Scene, place: impl Fn(&mut Scene, ModelId, &Placement)) {
        let Self { patches, filed, built_on, undergrowth, models, .. } = self;
        let eye = scene.lens().eye;
        let pixels = |scene: &Scene, bounds: &Bounds| scene.detail_at(bounds.nearest_to(eye));
        if undergrowth.len() > MAX_UNDERGROWN_PATCHES {
            undergrowth.clear();
        }
        let is_wanted = |bounds: &Bounds| scene.could_show(bounds) && pixels(scene, bounds) > LEAST_PIXELS;
        for Patch { corner, bounds, things } in
            filed.search(eye, is_wanted).map(|&index| &patches[index]).collect::<Vec<_>>()
        {
            things.iter().for_each(|(model, placement)| place(scene, *model, placement));
            let is_near = scene.lens().sees(bounds) && pixels(scene, bounds) > UNDERGROWTH_PIXELS;
            let Some(terrain) = scene.terrain.as_ref().filter(|_| is_near) else { continue };
            let small_things = undergrowth.entry(*corner).or_insert_with(|| {
                let mut things = Things::new();
                for cell in free_cells(*corner, corner + PATCH_SIDE, built_on) {
                    let add = |kind, placement| {
                        things.push((variant_for(&placement, &models[&Piece::Plant(kind)]), placement))
                    };
                    planting::undergrowth(land, terrain, cell, add);
                }
                things
            });
            small_things.iter().for_each(|(model, placement)| scene.place(*model, placement));
        }
    }
}
