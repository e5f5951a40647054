//! The scene round the model, in tiles as the game's is.

use std::f32::consts::TAU;

use independencia_engine::glam::{Affine3A, IVec2, UVec2, Vec2, Vec3, Vec4, vec3};
use independencia_engine::{
    Atmosphere, BakedModel, Camera, Frame, Heightfield, ModelId, Placement, Playback, Scene, Shape, Sprite, Style,
    Terrain, grid, rgb,
};
use independencia_world::Side;

use super::exhibit::{Cut, Exhibit, from_file_axes};
use crate::art::METRES_PER_TILE;
use crate::art::ground::SURFACES;
use crate::art::palette::{self, DAYLIGHT, GOLD, LINEN};
use crate::art::people::{Action, Look};
use crate::tools::job::Lane;

const BACKDROP: Vec3 = rgb(0x5d6670);
/// Midway among the tints that the game gives plants.
const FOLIAGE: Vec3 = vec3(0.89, 0.95, 0.87);
/// Squares from the middle of the grid to its edge.
const GRID_REACH: i32 = 10;
const CIRCLE_STEPS: u32 = 64;
/// Each is a sprite in every frame. Of a cloud with more, an even share is drawn.
const MAX_LINES: usize = 50_000;
/// In tiles, between the model and the soldier.
const ELBOW_ROOM: f32 = 0.5;
/// Words about a shorter wait would only flicker.
const NOTICED_SECONDS: f32 = 0.3;

/// How things are shown. It outlasts a model.
pub struct Options {
    pub is_lit: bool,
    pub is_wireframe: bool,
    pub has_sphere: bool,
    pub has_soldier: bool,
    pub has_grass: bool,
    /// `None` is a plant's green.
    pub side: Option<Side>,
    pub is_playing: bool,
    pub speed: f32,
}

pub struct Studio {
    pub scene: Scene,
    pub options: Options,
    pub arrow_tip: Vec3,
    pub baking: Lane<BakedModel>,
    /// What was last given to be baked, and when.
    cut: Option<Cut>,
    cut_at: f32,
    sphere: Option<(Vec3, f32)>,
    model: ModelId,
    soldier: (ModelId, f32),
    seconds: f32,
}

pub fn in_tiles(metres: Vec3) -> Vec3 {
    metres / METRES_PER_TILE
}

/// In tiles: one, unless the camera is very near or very far.
pub fn grid_step(camera: &Camera) -> f32 {
    10f32.powf(((camera.distance / 4.0).log10() + 0.05).floor())
}

impl Studio {
    pub fn new() -> Self {
        // The sun stands as it does over a figure that faces the player.
        let mut scene = Scene::new(Atmosphere { towards_sun: from_file_axes() * DAYLIGHT.towards_sun, ..DAYLIGHT });
        let soldier = Look::of("rifle");
        let options = Options {
            is_lit: true,
            is_wireframe: false,
            has_sphere: false,
            has_soldier: true,
            has_grass: true,
            side: Some(Side::Comuneros),
            is_playing: true,
            speed: 1.0,
        };
        let (model, soldier) = (scene.add_model(&Default::default()), (scene.add_model(&soldier.model), soldier.scale));
        Self {
            scene,
            options,
            arrow_tip: Vec3::ZERO,
            baking: Lane::new(),
            cut: None,
            cut_at: 0.0,
            sphere: None,
            model,
            soldier,
            seconds: 0.0,
        }
    }

    /// To be called when the exhibit's model is renewed. The old one shows until that is ready.
    pub fn renew_model(&mut self) {
        self.cut = None;
    }

    /// To be called for another exhibit.
    pub fn forget_model(&mut self) {
        self.scene.replace_model(self.model, BakedModel::new(&Default::default()));
        self.renew_model();
    }

    pub fn is_behind(&self) -> bool {
        self.baking.is_busy() && self.seconds - self.cut_at > NOTICED_SECONDS
    }

    /// Where the soldier's feet are.
    pub fn soldier_at(exhibit: &Exhibit) -> Vec3 {
        let (min, max) = exhibit.placed_bounds();
        in_tiles(vec3(min.x.midpoint(max.x), 0.0, min.z)) - Vec3::Z * ELBOW_ROOM
    }

    pub fn draw(&mut self, frame: &Frame, camera: &Camera, exhibit: Option<&Exhibit>) {
        self.seconds += frame.elapsed;
        self.set_backdrop();
        self.scene.begin(camera.lens(frame.screen), self.seconds, frame.detail);
        let Some(exhibit) = exhibit else { return };
        if self.cut.replace(exhibit.cut) != Some(exhibit.cut) {
            let (cut, model) = (exhibit.cut, exhibit.model.clone());
            self.baking.ask(move || BakedModel::new(&cut.of(&model)));
            (self.sphere, self.cut_at) = (None, self.seconds);
        }
        if let Some(baked) = self.baking.poll() {
            self.scene.replace_model(self.model, baked);
        }
        self.arrow_tip = Vec3::X * (in_tiles(exhibit.placed_bounds().1).x.max(0.0) + camera.distance * 0.09);
        self.draw_grid(camera);
        let to_scene = Affine3A::from_scale(in_tiles(Vec3::ONE)) * exhibit.stance.transform();
        self.draw_model(exhibit, to_scene);
        self.draw_lines(&exhibit.model.lines, to_scene);
        if self.options.has_soldier {
            let progress = (self.seconds / Action::Idle.seconds()).fract();
            let (playback, tint) =
                (Playback { clip: Action::Idle as usize, progress }, palette::of_side(Side::Spanish));
            let placement =
                Placement { scale: self.soldier.1, tint, playback, ..Placement::at(Self::soldier_at(exhibit)) };
            self.scene.place(self.soldier.0, &placement);
        }
        if self.options.has_sphere {
            let (centre, radius) = *self.sphere.get_or_insert_with(|| exhibit.sphere());
            self.draw_sphere(to_scene.transform_point3(centre), radius * exhibit.stance.scale / METRES_PER_TILE);
        }
    }

    fn set_backdrop(&mut self) {
        let Scene { terrain, atmosphere, .. } = &mut self.scene;
        if self.options.has_grass {
            let field = || Heightfield::new(UVec2::splat(32), |_| 0.0);
            terrain.get_or_insert_with(|| Terrain::new(IVec2::splat(-16), field(), SURFACES.clone()));
            (atmosphere.haze, atmosphere.background) = (DAYLIGHT.haze, DAYLIGHT.background);
        } else {
            (*terrain, atmosphere.haze, atmosphere.background) = (None, BACKDROP, BACKDROP);
        }
    }

    fn draw_model(&mut self, exhibit: &Exhibit, to_scene: Affine3A) {
        let solid = Placement {
            rotation: exhibit.stance.rotation(),
            scale: exhibit.stance.scale / METRES_PER_TILE,
            tint: self.options.side.map_or(FOLIAGE, palette::of_side),
            playback: Playback { clip: 0, progress: exhibit.seconds / exhibit.clip_seconds().max(f32::EPSILON) },
            is_lit: self.options.is_lit,
            ..Placement::at(to_scene.translation.into())
        };
        let wire = Placement { style: Style::Wireframe, tint: LINEN, flood: 1.0, is_lit: false, ..solid };
        self.scene.place(self.model, if self.options.is_wireframe { &wire } else { &solid });
    }

    fn line(&mut self, from: Vec3, to: Vec3, width: f32, colour: Vec4) {
        let lens = self.scene.lens();
        // The lift keeps it clear of the grass.
        self.scene.add_sprite(Sprite::line(lens, from, to, width, colour).lifted(lens.depth_of(from) * 0.01));
    }

    /// With an arrow the way that a model should face.
    fn draw_grid(&mut self, camera: &Camera) {
        let step = grid_step(camera);
        let middle = (camera.focus / step).round().with_y(0.0);
        for cell in grid(IVec2::splat(-GRID_REACH), IVec2::splat(GRID_REACH)) {
            let from = (middle + vec3(cell.x as f32, 0.0, cell.y as f32)) * step;
            let colour = LINEN.extend(0.5 * (1.0 - cell.as_vec2().length() / GRID_REACH as f32).max(0.0));
            [Vec3::X, Vec3::Z].into_iter().for_each(|way| self.line(from, from + way * step, 1.0, colour));
        }
        let (tip, head) = (self.arrow_tip, camera.distance * 0.012);
        for from in [Vec3::ZERO, tip + vec3(-2.0, 0.0, 1.0) * head, tip + vec3(-2.0, 0.0, -1.0) * head] {
            self.line(from, tip, 2.5, GOLD.extend(1.0));
        }
    }

    fn draw_lines(&mut self, lines: &[[Vec3; 2]], to_scene: Affine3A) {
        for ends in lines.iter().step_by(lines.len() / MAX_LINES + 1) {
            let ([from, to], lens) = (ends.map(|end| to_scene.transform_point3(end)), self.scene.lens());
            if from == to {
                let (dot, half_size) = (Shape::Disc { softness: 0.3 }, Vec2::splat(2.5 / lens.scale_at(from)));
                self.scene.add_sprite(Sprite::facing(lens, dot, from, half_size, LINEN.extend(1.0)));
            } else {
                self.line(from, to, 1.5, LINEN.extend(1.0));
            }
        }
    }

    /// Three great circles, and the outline that the eye sees.
    fn draw_sphere(&mut self, centre: Vec3, radius: f32) {
        let to_eye = self.scene.lens().eye - centre;
        let sine = (radius / to_eye.length()).min(1.0);
        let outline =
            (centre + to_eye * sine * sine, to_eye.normalize_or(Vec3::Y), radius * (1.0 - sine * sine).sqrt(), 1.0);
        for (centre, axis, radius, opacity) in
            Vec3::AXES.map(|axis| (centre, axis, radius, 0.55)).into_iter().chain([outline])
        {
            let (across, up) = axis.any_orthonormal_pair();
            let point = |step: u32| {
                let way = Vec2::from_angle(step as f32 * TAU / CIRCLE_STEPS as f32) * radius;
                centre + across * way.x + up * way.y
            };
            (0..CIRCLE_STEPS).for_each(|step| self.line(point(step), point(step + 1), 1.2, GOLD.extend(opacity)));
        }
    }
}
