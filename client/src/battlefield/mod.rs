//! Shows a map and the views of a match on it. It takes no input and sends nothing.

mod country;
mod diorama;
mod effects;
mod figure;
mod fog;
mod land;
mod planting;
mod playback;
mod scenery;
mod timeline;
mod towns;
mod troops;
mod works;

use std::sync::Arc;

pub use diorama::Diorama;
pub use figure::Figure;
use independencia_engine::glam::{Vec2, Vec3Swizzles};
use independencia_engine::{Lens, Scene, Veil};
use independencia_world::{Event, Handle, Mode, Scenario, Side, View};
pub use land::{CM_PER_TILE, Land, circle, heading_of, place_of};
pub use towns::plate_of;
pub use troops::Troops;
pub use works::{Work, Works};

use self::effects::Effects;
use self::fog::FogPainter;
use self::scenery::Scenery;
use self::timeline::Timeline;
use self::towns::Towns;
use crate::art::palette::DAYLIGHT;

/// Something that stays where it is and can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Structure(Handle),
    /// By its place in the map's list.
    Town(u8),
}

pub struct Battlefield {
    pub land: Land,
    pub scene: Scene,
    pub troops: Troops,
    pub works: Works,
    /// The events of the views that the last frame went through.
    pub news: Vec<Event>,
    /// Seconds of the match to one of the clock.
    pub pace: f32,
    /// Whose fog is shown. `None` sees everything.
    pub eyes: Option<Side>,
    timeline: Timeline,
    scenery: Scenery,
    towns: Towns,
    effects: Effects,
    fog: FogPainter,
    /// The side whose fog the painter has, once it has any.
    painted_for: Option<Option<Side>>,
    seconds: f32,
}

impl Battlefield {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self::reporting(scenario, &|_| {})
    }

    /// `report` is told how much is done, from 0 to 1.
    pub fn reporting(scenario: Arc<Scenario>, report: &dyn Fn(f32)) -> Self {
        let land = Land::new(scenario);
        let (built_on, mut scene) = (land.map().built_on(), Scene::new(DAYLIGHT));
        let terrain = country::terrain(&land, &built_on);
        report(0.4);
        let scenery = Scenery::new(&land, &terrain, built_on, &mut scene);
        report(0.8);
        (scene.terrain, scene.veil) = (Some(terrain), Veil::new(land.heights.size()));
        Self {
            troops: Troops::new(&land, &mut scene),
            works: Works::new(&land.scenario.rules, &mut scene),
            news: Vec::new(),
            pace: 1.0,
            eyes: None,
            timeline: Timeline::default(),
            scenery,
            towns: Towns::new(land.map(), &mut scene),
            effects: Effects::default(),
            fog: FogPainter::new(land.map()),
            painted_for: None,
            seconds: 0.0,
            land,
            scene,
        }
    }

    /// Clears the field for another match on the same map.
    pub fn reset(&mut self, eyes: Option<Side>) {
        self.troops.clear();
        self.works.clear();
        (self.timeline, self.effects, self.eyes, self.painted_for) =
            (Timeline::default(), Effects::default(), eyes, None);
    }

    pub fn receive(&mut self, view: Arc<View>) {
        self.timeline.push(view);
    }

    /// The view that is being shown.
    pub fn view(&self) -> Option<&Arc<View>> {
        self.timeline.current()
    }

    /// The structure under a point on the screen, or else the town whose plaza or name is there.
    pub fn pick_spot(&self, lens: &Lens, at: Vec2) -> Option<Spot> {
        let (land, has_towns) = (&self.land, self.land.scenario.mode != Mode::Battle);
        let pos = land.pos_at(land.hit(lens.ray(at)));
        let town = (0..).zip(&land.map().towns).find(|(_, town)| {
            let is_on_plate =
                plate_of(land, town, lens).is_some_and(|plate| (plate - at).abs().cmplt(towns::PLATE_REACH).all());
            has_towns && (is_on_plate || town.plaza.is_within(town.radius, pos))
        });
        self.works.pick(lens, at).map(|work| Spot::Structure(work.view.id)).or(town.map(|(index, _)| Spot::Town(index)))
    }

    pub fn place_of_spot(&self, spot: Spot) -> Option<Vec2> {
        match spot {
            Spot::Structure(id) => self.works.get(id).map(|work| work.position.xz()),
            Spot::Town(index) => self.land.map().towns.get(usize::from(index)).map(|town| place_of(town.plaza)),
        }
    }

    pub fn animate(&mut self, seconds: f32) {
        self.seconds += seconds;
        let seconds = seconds * self.pace;
        self.news.clear();
        self.effects.animate(seconds);
        self.timeline.advance(seconds);
        let mut is_new = false;
        while let Some(view) = self.timeline.take_due() {
            self.troops.follow(&view, &self.land, &self.works, &mut self.effects);
            self.works.topple(&view, &mut self.effects);
            self.news.extend(&view.events);
            is_new = true;
        }
        let Some(view) = self.timeline.current() else { return };
        let sight = self.eyes.and_then(|side| Some((side, view.fog[side].as_ref()?)));
        let has_switched = self.painted_for.replace(self.eyes) != Some(self.eyes);
        if is_new || has_switched {
            self.fog.follow(sight.map(|(_, fog)| fog));
            self.works.follow(view, &self.land, sight, &mut self.scenery.shelter);
            self.scene.veil.beyond = if sight.is_some() { fog::UNEXPLORED } else { fog::OUTLYING };
        }
        self.works.animate(seconds, view.tick, &mut self.effects);
        self.fog.paint(if has_switched { f32::INFINITY } else { seconds }, &mut self.scene.veil);
        // A player's view already holds only what their side sees.
        let is_spectating = Side::ALL.iter().all(|&side| view.fog[side].is_some());
        self.troops.animate(seconds, self.timeline.shown_tick(), &self.land, sight.filter(|_| is_spectating));
    }

    /// `marks` adds what lies on the ground, under the smoke.
    pub fn draw(&mut self, lens: Lens, detail: f32, marks: impl FnOnce(&Land, &Troops, &Works, &mut Scene)) {
        let Self { land, scene, .. } = self;
        scene.begin(lens, self.seconds, detail);
        self.scenery.draw(land, scene, Scene::place);
        self.towns.draw(land, self.timeline.current().map_or(&[], |view| &view.towns), self.seconds, scene);
        self.works.draw(scene);
        self.troops.draw(land, &self.scenery.shelter, scene);
        marks(land, &self.troops, &self.works, scene);
        self.effects.draw(land, scene);
    }
}

#[cfg(test)]
pub mod fixtures {
    use independencia_world::{Activity, Angle, Handle, Map, Offset, Rules, Tile, UnitView};

    use super::*;

    pub fn rules() -> Rules {
        Rules::from_toml(independencia_assets::RULES).unwrap()
    }

    /// A machete or an espada of the side's first seat, standing on a tile.
    pub fn unit(id: u32, side: Side, x: i32, y: i32) -> UnitView {
        UnitView {
            id: Handle(id),
            kind: rules().kind(if side == Side::Comuneros { "machete" } else { "espada" }).unwrap(),
            seat: side.seat(0),
            pos: Tile::new(x, y).centre(),
            velocity: Offset::ZERO,
            facing: Angle(0),
            hp: 50,
            activity: Activity::Watching,
            inspired: false,
        }
    }

    /// A flat map of 32 tiles a side.
    pub fn showing(view: View) -> Battlefield {
        let mut field = Battlefield::new(Arc::new(Scenario::new(Map::flat("Llano", 32, 32), rules(), Mode::Conquest)));
        field.receive(Arc::new(view));
        field.animate(0.0);
        field
    }
}

#[cfg(test)]
mod tests {
    use independencia_world::{Fog, Handle, PerSide, Tile};

    use super::fixtures::{showing, unit};
    use super::fog::{IN_SIGHT, REMEMBERED};
    use super::*;

    #[test]
    fn a_spectator_can_look_through_a_sides_eyes_and_back() {
        let mut fog = Fog::new(32, 32);
        for tile in (0..32).flat_map(|y| (0..20).map(move |x| Tile::new(x, y))) {
            fog.explored.insert(tile);
            if tile.x < 10 {
                fog.visible.insert(tile);
            }
        }
        let fog = PerSide { comuneros: Some(fog), spanish: Some(Fog::new(32, 32)) };
        let units = vec![unit(1, Side::Comuneros, 2, 2), unit(2, Side::Spanish, 5, 5), unit(3, Side::Spanish, 15, 5)];
        let mut field = showing(View { units, fog, ..View::default() });
        let mut look = |eyes| {
            field.eyes = eyes;
            field.animate(0.01);
            let seen: Vec<Handle> = field.troops.in_sight().map(|figure| figure.unit.id).collect();
            (seen.len(), [5, 15, 25].map(|x| field.scene.veil.values()[5 * 32 + x]))
        };
        assert_eq!(look(Some(Side::Comuneros)), (2, [IN_SIGHT, REMEMBERED, 0]));
        assert_eq!(look(Some(Side::Spanish)), (2, [0; 3]));
        assert_eq!(look(None), (3, [IN_SIGHT; 3]));
    }
}
