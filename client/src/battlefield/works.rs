//! The structures on the field, and the rubble of those that fell.

use std::collections::{BTreeMap, HashSet, VecDeque};

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles, ivec2};
use independencia_engine::{Lens, ModelId, Placement, Scene, Style};
use independencia_world::{
    Event, Fog, Handle, Progress, Rules, Side, StructureKind, StructureView, Tile, TileSet, View, damage_stage,
};

use super::effects::Effects;
use super::land::{Land, place_of};
use super::scenery::shelter_round;
use crate::art::noise::chance_point;
use crate::art::palette;
use crate::art::works::{Design, RISING_STEPS, State};

/// The oldest heaps are cleared beyond this many.
const MAX_HEAPS: usize = 200;
const SECONDS_BETWEEN_PUFFS: f32 = 0.16;
/// A click is tried against this many slices of a structure, from the ground up.
const PICK_SLICES: u8 = 8;

pub struct Work {
    pub view: StructureView,
    /// The middle of its floor.
    pub position: Vec3,
    pub half: f32,
    pub height: f32,
    /// Seconds since it was last hurt.
    pub since_hurt: f32,
    state: State,
    heading: Vec2,
    is_remembered: bool,
}

pub struct Works {
    /// For each kind of structure.
    pub designs: Vec<Design>,
    models: Vec<Vec<(State, ModelId)>>,
    shown: BTreeMap<Handle, Work>,
    heaps: VecDeque<(StructureKind, Vec3)>,
    since_puff: f32,
}

fn state_of(structure: &StructureView, rules: &Rules) -> State {
    match structure.progress {
        Progress::Planned => State::Planned,
        Progress::Rising { percent } => State::Rising { step: (percent / (100 / RISING_STEPS)).min(RISING_STEPS - 1) },
        Progress::Finished => {
            State::Standing { damage: damage_stage(structure.hp, rules.structure(structure.kind).hp) }
        }
    }
}

impl Work {
    pub fn is_planned(&self) -> bool {
        self.state == State::Planned
    }
}

impl Works {
    pub fn new(rules: &Rules, scene: &mut Scene) -> Self {
        let designs: Vec<Design> = rules.structures.iter().map(|rules| Design::of(&rules.id, rules.size)).collect();
        let mut models_of =
            |design: &Design| State::all().map(|state| (state, scene.add_model(&design.model(state)))).collect();
        let models = designs.iter().map(&mut models_of).collect();
        Self { designs, models, shown: BTreeMap::new(), heaps: VecDeque::new(), since_puff: 0.0 }
    }

    pub fn clear(&mut self) {
        self.shown.clear();
        self.heaps.clear();
    }

    pub fn get(&self, id: Handle) -> Option<&Work> {
        self.shown.get(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Work> {
        self.shown.values()
    }

    /// The structure under a point on the screen.
    pub fn pick(&self, lens: &Lens, at: Vec2) -> Option<&Work> {
        let ray = lens.ray(at);
        let is_hit = |work: &&Work| {
            let top = if work.is_planned() { 0.0 } else { work.height * 0.8 };
            (0..=PICK_SLICES).any(|slice| {
                let point = ray.at_height(work.position.y + top * f32::from(slice) / f32::from(PICK_SLICES));
                (point - work.position).xz().abs().max_element() < work.half
            })
        };
        self.all().filter(is_hit).min_by(|a, b| a.position.distance(lens.eye).total_cmp(&b.position.distance(lens.eye)))
    }

    /// Leaves rubble where this view's events say that something fell.
    pub fn topple(&mut self, view: &View, effects: &mut Effects) {
        for event in &view.events {
            let Event::Razed { structure } = event else { continue };
            let Some(work) = self.shown.remove(structure).filter(|work| !work.is_planned()) else { continue };
            effects.collapse(work.position, work.half);
            self.heaps.push_back((work.view.kind, work.position));
            if self.heaps.len() > MAX_HEAPS {
                self.heaps.pop_front();
            }
        }
    }

    /// `sight` is the fog that is shown, and whose it is.
    pub fn follow(&mut self, view: &View, land: &Land, sight: Option<(Side, &Fog)>, shelter: &mut TileSet) {
        let rules = &land.scenario.rules;
        let corners: HashSet<Tile> = view.structures.iter().map(|structure| structure.corner).collect();
        let before = std::mem::take(&mut self.shown);
        for structure in &view.structures {
            let (kind, Tile { x, y }) = (rules.structure(structure.kind), structure.corner);
            let fog = sight.filter(|&(side, _)| side != structure.seat.side).map(|(_, fog)| fog);
            let tiles = || kind.tiles(structure.corner);
            if fog.is_some_and(|fog| {
                structure.progress == Progress::Planned || !tiles().any(|tile| fog.explored.contains(tile))
            }) {
                continue;
            }
            let adjoins = |dx, dy| corners.contains(&Tile::new(x + dx, y + dy));
            let runs_north = kind.size == 1 && (adjoins(0, 1) || adjoins(0, -1)) && !(adjoins(1, 0) && adjoins(-1, 0));
            let hurt = |old: &Work| if structure.hp < old.view.hp { 0.0 } else { old.since_hurt };
            let work = Work {
                view: structure.clone(),
                position: land.footing(place_of(kind.centre(structure.corner))),
                half: kind.size as f32 / 2.0,
                height: self.designs[usize::from(structure.kind.0)].height,
                since_hurt: before.get(&structure.id).map_or(f32::INFINITY, hurt),
                state: state_of(structure, rules),
                heading: if runs_north { Vec2::X } else { Vec2::Y },
                is_remembered: fog.is_some_and(|fog| !tiles().any(|tile| fog.visible.contains(tile))),
            };
            if !before.contains_key(&structure.id) {
                shelter_round(work.position.xz(), work.half, shelter);
            }
            self.shown.insert(structure.id, work);
        }
    }

    pub fn animate(&mut self, seconds: f32, tick: u32, effects: &mut Effects) {
        self.shown.values_mut().for_each(|work| work.since_hurt += seconds);
        self.since_puff += seconds;
        if self.since_puff < SECONDS_BETWEEN_PUFFS {
            return;
        }
        self.since_puff = 0.0;
        for work in self.all().filter(|work| !work.is_remembered && work.half > 0.5) {
            if let State::Standing { damage: damage @ 2.. } = work.state {
                let at =
                    (chance_point(ivec2(tick.cast_signed(), work.view.id.0.cast_signed()), 1) - 0.5) * work.half * 1.3;
                effects.burn(work.position + Vec3::new(at.x, work.height * 0.7, at.y), damage > 2);
            }
        }
    }

    /// Draws one of a kind in a state.
    pub fn place(&self, kind: StructureKind, state: State, placement: &Placement, scene: &mut Scene) {
        if let Some(&(_, model)) = self.models[usize::from(kind.0)].iter().find(|model| model.0 == state) {
            scene.place(model, placement);
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        for &(kind, position) in &self.heaps {
            self.place(kind, State::Rubble, &Placement::at(position), scene);
        }
        for work in self.all() {
            let (tint, wash) = (palette::of_seat(work.view.seat), if work.is_remembered { -0.3 } else { 0.0 });
            let placement =
                Placement { heading: work.heading, tint, wash, style: Style::Cover, ..Placement::at(work.position) };
            self.place(work.view.kind, work.state, &placement, scene);
        }
    }
}
