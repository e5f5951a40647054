//! A map that is being edited, drawn as a match on it would be. Only what an edit touches is made again.

use std::collections::BTreeSet;
use std::sync::Arc;

use independencia_editing::{Draft, Region, tile_of};
use independencia_engine::glam::{IVec2, Vec2};
use independencia_engine::{Lens, ModelId, Placement, Playback, Scene, Style};
use independencia_world::{Ground, Kind, Map, Mode, Prop, Rules, Scenario, Town, TownView};

use super::country::{self, MARGIN, OUTLOOK, SWAY};
use super::land::{Land, place_of};
use super::planting::PLOT_SIDE;
use super::scenery::{PATCH_SIDE, Scenery, patch_of};
use super::towns::Towns;
use crate::art::palette::{self, DAYLIGHT};
use crate::art::people::{Action, Look};

/// All that the widest brush touches. A change to the whole map spreads out from the eye over some frames.
const PATCHES_PER_FRAME: usize = 150;
const SEE_THROUGH_OPACITY: f32 = 0.3;
const SAMPLE_OPACITY: f32 = 0.7;

pub struct Diorama {
    pub land: Land,
    pub scene: Scene,
    scenery: Scenery,
    towns: Towns,
    /// Each kind's model and its scale.
    people: Vec<(ModelId, f32)>,
    /// The first cells of the patches that are out of date.
    stale: BTreeSet<[i32; 2]>,
    seconds: f32,
}

impl Diorama {
    pub fn new(map: Map, rules: Rules) -> Self {
        let land = Land::new(Arc::new(Scenario::new(map, rules, Mode::Conquest)));
        let (built_on, mut scene) = (land.map().built_on(), Scene::new(DAYLIGHT));
        let terrain = country::terrain(&land, &built_on);
        let scenery = Scenery::new(&land, &terrain, built_on, &mut scene);
        scene.terrain = Some(terrain);
        let looks = (0..=u8::MAX).zip(&land.scenario.rules.units).map(|(kind, _)| Look::of(land.role_of(Kind(kind))));
        let people = looks.map(|look| (scene.add_model(&look.model), look.scale)).collect();
        let towns = Towns::new(land.map(), &mut scene);
        Self { land, scene, scenery, towns, people, stale: BTreeSet::new(), seconds: 0.0 }
    }

    /// Takes the draft's changes, which lie in these regions.
    pub fn follow(&mut self, draft: &Draft, changed: &[Region]) {
        let (map, whole) = (draft.map(), draft.whole());
        self.land.follow_places(map);
        let props_near =
            |town: &Town| draft.props_in(Region::round(place_of(town.plaza), town.radius.to_tiles() as f32));
        self.towns.follow(map.towns.iter().map(|town| (town, props_near(town).map(|(_, prop)| prop))));
        for &region in changed {
            let mut touched = region.widened(OUTLOOK + 1);
            if touched.within(whole) != touched {
                let (far, most) = (region.widened(SWAY), whole.widened(MARGIN));
                let first = IVec2::select(far.first.cmplt(whole.first), most.first, far.first);
                let outside = Region { first, end: IVec2::select(far.end.cmpgt(whole.end), most.end, far.end) };
                self.stale.extend(
                    patches_in(outside).filter(|&it| patch(it).widened(1).within(whole) != patch(it).widened(1)),
                );
            }
            for cell in region.widened(1).within(whole.corners()).cells() {
                let (tile, is_built_on) = (tile_of(cell), draft.is_built_on(cell));
                let grounds = [self.land.map().ground(tile), map.ground(tile)];
                if grounds[0] != grounds[1] {
                    touched = touched.with(self.pattern_round(cell, grounds));
                }
                self.land.follow_tile(map, tile, is_built_on);
                self.scenery.built_on.set(tile, is_built_on);
            }
            self.stale.extend(patches_in(touched.within(whole.widened(MARGIN))));
        }
    }

    /// A field's crop and a bridge's direction depend on the rest of it.
    fn pattern_round(&self, cell: IVec2, grounds: [Ground; 2]) -> Region {
        let (mut region, map) = (Region::of_square(cell, 1), self.land.map());
        if grounds.contains(&Ground::Field) {
            region.end = Region::of_square(cell / PLOT_SIDE, PLOT_SIDE).end;
        }
        for way in
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().filter(|_| grounds.contains(&Ground::Bridge))
        {
            let is_bridge = |cell: &IVec2| map.contains(tile_of(*cell)) && map.ground(tile_of(*cell)) == Ground::Bridge;
            let run = (1..).map(|step| cell + way * step).take_while(is_bridge);
            region = run.last().map_or(region, |last| region.with(Region::of_square(last, 1)));
        }
        region
    }

    /// Makes again the patches that are out of date, nearest to a place first.
    pub fn catch_up(&mut self, draft: &Draft, near: Vec2) {
        let Some(mut terrain) = self.scene.terrain.take() else { return };
        terrain.water.iter_mut().for_each(|water| water.level = self.land.water_level);
        let mut corners: Vec<IVec2> = self.stale.iter().copied().map(IVec2::from).collect();
        if corners.len() > PATCHES_PER_FRAME {
            corners.select_nth_unstable_by_key(PATCHES_PER_FRAME, |corner| corner.distance_squared(near.as_ivec2()));
        }
        for &corner in corners.iter().take(PATCHES_PER_FRAME) {
            let region = patch(corner.into());
            country::renew(&mut terrain, &self.land, &self.scenery.built_on, region.first, region.end);
            let props = draft.props_in(region).map(|(_, prop)| prop);
            self.scenery.plant(&self.land, &terrain, corner, props, &mut self.scene);
            self.stale.remove(&corner.to_array());
        }
        self.scene.terrain = Some(terrain);
    }

    /// Begins a frame. Props and plants are drawn in `style`, if one is given.
    pub fn draw(&mut self, lens: Lens, detail: f32, elapsed: f32, style: Option<Style>) {
        let Self { land, scene, .. } = self;
        self.seconds += elapsed;
        scene.begin(lens, self.seconds, detail);
        self.scenery.draw(land, scene, |scene, model, &placement| {
            let style = style.unwrap_or(placement.style);
            let opacity = if style == Style::SeeThrough { SEE_THROUGH_OPACITY } else { 1.0 };
            scene.place(model, &Placement { style, opacity, ..placement });
        });
        let views: Vec<_> =
            land.map().towns.iter().map(|it| TownView { owner: it.owner, ..TownView::default() }).collect();
        self.towns.draw(land, &views, self.seconds, scene);
    }

    /// Shows where a prop would stand.
    pub fn draw_sample(&mut self, prop: &Prop) {
        if let Some((model, placement)) = self.scenery.sample(&self.land, prop, &mut self.scene) {
            self.scene.place(model, &Placement { style: Style::SeeThrough, opacity: SAMPLE_OPACITY, ..placement });
        }
    }

    pub fn draw_person(&mut self, kind: Kind, place: Vec2, heading: Vec2) {
        let ((model, scale), side) = (self.people[usize::from(kind.0)], self.land.scenario.rules.unit(kind).side);
        let progress = (self.seconds / Action::Idle.seconds() + (place.x * 0.37 + place.y * 0.61).abs()).fract();
        let (playback, tint) = (Playback { clip: Action::Idle as usize, progress }, palette::of_side(side));
        self.scene
            .place(model, &Placement { heading, scale, tint, playback, ..Placement::at(self.land.footing(place)) });
    }
}

fn patch(first: [i32; 2]) -> Region {
    Region { first: first.into(), end: IVec2::from(first) + PATCH_SIDE }
}

fn patches_in(region: Region) -> impl Iterator<Item = [i32; 2]> {
    let first = patch_of(region.first);
    let counts = Region { first: IVec2::ZERO, end: region.end - first }.in_squares(PATCH_SIDE);
    counts.cells().map(move |count| (first + count * PATCH_SIDE).to_array())
}

#[cfg(test)]
mod tests {
    use independencia_editing::whim;

    use super::*;
    use crate::battlefield::fixtures::rules;

    #[test]
    fn after_any_edits_it_shows_what_a_match_on_the_map_would() {
        for seed in 0..3 {
            let (mut rng, rules) = (fastrand::Rng::with_seed(seed), rules());
            let mut draft = Draft::new(independencia_editing::generate("Comarca", 64, seed as u32, &rules.land));
            let mut diorama = Diorama::new(draft.map().clone(), rules.clone());
            for _ in 0..12 {
                whim::edit(&mut draft, &rules, &mut rng);
                if rng.u8(..6) == 0 {
                    draft.undo()
                } else {
                    draft.commit()
                }
                let changed = draft.take_stale();
                diorama.follow(&draft, &changed);
                while !diorama.stale.is_empty() {
                    diorama.catch_up(&draft, Vec2::ZERO);
                }
            }
            let field =
                super::super::Battlefield::new(Arc::new(Scenario::new(draft.map().clone(), rules, Mode::Conquest)));
            let [edited, fresh] = [&diorama.scene, &field.scene].map(|scene| scene.terrain.as_ref().unwrap());
            for place in draft.whole().widened(MARGIN).cells().map(|cell| cell.as_vec2()) {
                let [edited, fresh] = [edited, fresh].map(|terrain| (terrain.height(place), terrain.colour(place)));
                assert_eq!(edited, fresh, "seed {seed} at {place}");
            }
            assert!(diorama.scenery.inventory(&diorama.scene) == field.scenery.inventory(&field.scene), "seed {seed}");
            assert!(diorama.land.obstructed == field.land.obstructed, "seed {seed}");
        }
    }
}
