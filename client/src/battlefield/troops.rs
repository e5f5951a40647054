//! The living and the fallen.

use std::collections::VecDeque;

use independencia_engine::glam::{Vec2, Vec3, Vec3Swizzles};
use independencia_engine::{Bounds, Lens, ModelId, Placement, Playback, Quadtree, Scene, Shape, Style};
use independencia_world::{Event, Fog, Ground, Handle, Kind, Offset, Rules, Side, TileSet, View};

use super::effects::Effects;
use super::figure::Figure;
use super::land::{Land, tile_at};
use super::works::Works;
use crate::art::palette::{self, GOLD};
use crate::art::people::{Action, HEIGHT, Look};

/// The oldest bodies are cleared beyond this many, which keeps a great battle's cost bounded.
const MAX_FALLEN: usize = 1500;
/// Below this many points to a tile a figure is a speck: it is drawn larger and more in its seat's colour.
const SPECK_SCALE: f32 = 13.0;
const LARGEST_SPECK: f32 = 1.35;
/// How many tiles towards the eye a figure looks for what may hide it.
const COVER_STEPS: [f32; 2] = [1.0, 2.6];
/// A lens that is nearer to level than this is among the soldiers, and should not see through walls.
const LOOKING_DOWN: f32 = -0.5;
/// Figures are filed in squares of this many tiles, each in a box that holds it and its weapon until the next view.
const SQUARE_SIDE: f32 = 8.0;
const FIGURE_REACH: f32 = 3.5;
/// One in this many of those who march raises dust in a tick.
const DUSTY_ONE_IN: usize = 61;
const HURT_FLASH_SECONDS: f32 = 0.16;
/// However far off a unit is, a click this many points from it finds it.
const LEAST_PICK_POINTS: f32 = 7.0;

pub struct Troops {
    pub looks: Vec<Look>,
    models: Vec<ModelId>,
    /// In order of their handles.
    figures: Vec<Figure>,
    /// Their indices, by where they are.
    filed: Quadtree<u32>,
    fallen: VecDeque<(Kind, Placement)>,
    /// The memory of the last view's figures, for the next one's.
    spare: Vec<Figure>,
}

fn find(figures: &[Figure], id: Handle) -> Option<usize> {
    figures.binary_search_by_key(&id, |figure| figure.unit.id).ok()
}

impl Troops {
    pub fn new(land: &Land, scene: &mut Scene) -> Self {
        let looks: Vec<Look> =
            (0..=u8::MAX).zip(&land.scenario.rules.units).map(|(kind, _)| Look::of(land.role_of(Kind(kind)))).collect();
        let models = looks.iter().map(|look| scene.add_model(&look.model)).collect();
        let filed = Quadtree::new(Vec2::ZERO, land.size(), SQUARE_SIDE);
        Self { looks, models, figures: Vec::new(), filed, fallen: VecDeque::new(), spare: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.figures.clear();
        self.filed.fill([]);
        self.fallen.clear();
    }

    pub fn get(&self, id: Handle) -> Option<&Figure> {
        find(&self.figures, id).map(|index| &self.figures[index]).filter(|figure| figure.in_sight)
    }

    pub fn in_sight(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.figures.iter().filter(|figure| figure.in_sight)
    }

    /// Those in sight who may be in a box that passes a test, nearest to `from` first.
    fn search(&self, from: Vec3, is_wanted: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = &Figure> {
        self.filed.search(from, is_wanted).map(|&index| &self.figures[index as usize]).filter(|figure| figure.in_sight)
    }

    pub fn height_of(&self, figure: &Figure) -> f32 {
        self.looks[usize::from(figure.unit.kind.0)].scale * HEIGHT
    }

    /// Where the middle of a figure is on the screen.
    pub fn on_screen(&self, figure: &Figure, lens: &Lens) -> Option<Vec2> {
        lens.project(figure.position + Vec3::Y * self.height_of(figure) / 2.0)
    }

    /// The figure under a point on the screen.
    pub fn pick(&self, lens: &Lens, at: Vec2) -> Option<&Figure> {
        let slack = |bounds: &Bounds| LEAST_PICK_POINTS / lens.scale_at(bounds.centre());
        let near_ray = self.search(lens.eye, |bounds| bounds.widened(slack(bounds)).hit(lens.ray(at)).is_some());
        let hits = near_ray.filter_map(|figure| {
            let reach = (lens.scale_at(figure.position) * self.height_of(figure) * 0.42).max(LEAST_PICK_POINTS);
            let miss = self.on_screen(figure, lens)?.distance(at) / reach;
            (miss < 1.0).then_some((miss, figure))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, figure)| figure)
    }

    pub fn follow(&mut self, view: &View, land: &Land, works: &Works, effects: &mut Effects) {
        let rules = &land.scenario.rules;
        let mut last = std::mem::replace(&mut self.figures, std::mem::take(&mut self.spare));
        let mut before = last.drain(..).peekable();
        let mut gone = Vec::new();
        for &unit in view.units.iter().filter(|unit| usize::from(unit.kind.0) < rules.units.len()) {
            gone.extend(std::iter::from_fn(|| before.next_if(|figure| figure.unit.id < unit.id)));
            let mut figure = before.next_if(|figure| figure.unit.id == unit.id).unwrap_or_else(|| {
                let mut figure = Figure::new(unit, view.tick);
                figure.position = land.footing(figure.place_at(f64::from(view.tick)));
                figure
            });
            if unit.inspired && !figure.unit.inspired {
                figure.start(Action::Cheer);
            }
            figure.follow(unit, view.tick);
            if let Some(outcome) = view.outcome {
                figure.stand_down(outcome.winner == Some(unit.seat.side));
            }
            self.figures.push(figure);
        }
        gone.extend(before);
        self.spare = last;
        let bounds = |figure: &Figure| {
            Bounds::around(super::place_of(figure.unit.pos).extend(figure.position.y).xzy(), Vec3::splat(FIGURE_REACH))
        };
        self.filed.fill(self.figures.iter().map(bounds).zip(0..));
        for figure in self.figures.iter().skip(view.tick as usize * 7 % DUSTY_ONE_IN).step_by(DUSTY_ONE_IN) {
            let is_dry =
                matches!(land.map().ground(figure.unit.pos.tile()), Ground::Clay | Ground::Road | Ground::Sand);
            if is_dry && figure.in_sight && figure.unit.velocity != Offset::ZERO {
                effects.scuff(figure.position);
            }
        }
        view.events.iter().for_each(|&event| self.show(event, &gone, rules, works, effects));
    }

    fn show(&mut self, event: Event, gone: &[Figure], rules: &Rules, works: &Works, effects: &mut Effects) {
        let anyone = |id| [&self.figures[..], gone].into_iter().find_map(|list| Some(&list[find(list, id)?]));
        let (actor, action) = match event {
            Event::Struck { attacker, .. } => {
                anyone(attacker).filter(|figure| figure.in_sight).inspect(|figure| effects.strike(figure));
                (attacker, Action::Attack)
            }
            Event::Shot { attacker, target } => {
                if let Some(shooter) = anyone(attacker).filter(|figure| figure.in_sight)
                    && let Some(missile) = rules.unit(shooter.unit.kind).weapon.and_then(|weapon| weapon.missile)
                {
                    let place =
                        anyone(target).map(|figure| figure.position).or(works.get(target).map(|work| work.position));
                    effects.shoot(shooter, place, &missile);
                }
                (attacker, Action::Attack)
            }
            Event::UsedAbility { unit } => {
                if let Some(leader) = anyone(unit).filter(|figure| figure.in_sight)
                    && let Some(ability) = &rules.unit(leader.unit.kind).ability
                {
                    effects.wave(leader.position.xz(), ability.radius.to_tiles() as f32, ability.effect);
                }
                (unit, Action::Cheer)
            }
            Event::Razed { .. } | Event::Built { .. } | Event::Produced { .. } | Event::Looted { .. } => return,
            Event::Died { unit } => {
                let Some(figure) = anyone(unit).filter(|figure| figure.in_sight) else { return };
                let heading = Vec2::from_angle(figure.quirk() * 2.0 - 1.0).rotate(figure.heading);
                let (playback, living) =
                    (Playback { clip: Action::Die as usize, progress: 0.0 }, self.placement(figure));
                let body = Placement { heading, playback, fading: None, ..living };
                effects.dust(figure.position);
                self.fallen.push_back((figure.unit.kind, body));
                if self.fallen.len() > MAX_FALLEN {
                    self.fallen.pop_front();
                }
                return;
            }
        };
        if let Some(index) = find(&self.figures, actor) {
            self.figures[index].start(action);
        }
    }

    /// `sight` hides the enemies that a side cannot see, for a spectator who looks through its eyes.
    pub fn animate(&mut self, seconds: f32, shown_tick: f64, land: &Land, sight: Option<(Side, &Fog)>) {
        for figure in &mut self.figures {
            let place = figure.place_at(shown_tick);
            figure.position = land.footing(place);
            figure.in_sight =
                sight.is_none_or(|(side, fog)| figure.unit.seat.side == side || fog.visible.contains(tile_at(place)));
            figure.animate(seconds);
        }
        for (_, body) in self.fallen.iter_mut().rev().take_while(|(_, body)| body.playback.progress < 1.0) {
            body.playback.progress += seconds / Action::Die.seconds();
            // The fallen lose their colours, so that they are never taken for the living.
            body.wash = -0.6 * body.playback.progress.min(1.0);
        }
    }

    fn placement(&self, figure: &Figure) -> Placement {
        Placement {
            heading: figure.heading,
            scale: self.looks[usize::from(figure.unit.kind.0)].scale,
            tint: palette::of_seat(figure.unit.seat),
            wash: (1.0 - figure.since_hurt / HURT_FLASH_SECONDS).max(0.0) * 0.45,
            playback: figure.playback(),
            fading: figure.fading(),
            ..Placement::at(figure.position)
        }
    }

    /// Those behind `shelter` show as silhouettes wherever scenery or a structure hides them.
    pub fn draw(&self, land: &Land, shelter: &TileSet, scene: &mut Scene) {
        for (kind, body) in &self.fallen {
            scene.place(self.models[usize::from(kind.0)], body);
        }
        let lens = *scene.lens();
        let back = -lens.forward.xz().normalize_or_zero();
        let is_looking_down = lens.forward.y < LOOKING_DOWN;
        // When most are in view, reading them in order is quicker than asking the quadtree.
        for figure in self.in_sight().filter(|figure| lens.sees_sphere(figure.position, FIGURE_REACH)) {
            let (mut placement, scale) = (self.placement(figure), lens.scale_at(figure.position));
            if scale < SPECK_SCALE {
                let growth = (SPECK_SCALE / scale).min(LARGEST_SPECK);
                (placement.scale, placement.flood) = (placement.scale * growth, growth - 1.0);
            } else if is_looking_down
                && COVER_STEPS.iter().any(|&step| shelter.contains(tile_at(figure.position.xz() + back * step)))
            {
                placement.style = Style::Revealed;
            }
            scene.place(self.models[usize::from(figure.unit.kind.0)], &placement);
            if figure.unit.inspired {
                scene.add_sprite(land.decal(Shape::Disc { softness: 0.8 }, figure.position.xz(), 0.55, GOLD, 0.5));
            }
        }
    }
}
