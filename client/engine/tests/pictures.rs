//! Draws small scenes offscreen and looks at their pixels.

use std::sync::Arc;
use std::time::Duration;

use independencia_engine::glam::{IVec2, UVec2, Vec2, Vec3, Vec4, ivec2, uvec2, vec3};
use independencia_engine::{
    Atmosphere, Camera, Channel, Clip, Frame, Game, GraphicsOptions, Heightfield, Image, Lens, Material, MeshBuilder,
    Model, ModelId, Offscreen, Paint, Placement, Playback, Quality, Scene, Sprite, Style, Surfaces, Terrain, Texture,
    Track, Water, egui,
};

const SIZE: UVec2 = uvec2(160, 120);
const SKY: Vec3 = vec3(0.0, 0.0, 1.0);
const LIGHT: Atmosphere = Atmosphere {
    towards_sun: vec3(-0.8, 0.6, 0.0),
    sunlight: Vec3::splat(0.8),
    skylight: Vec3::splat(0.4),
    bounce: Vec3::splat(0.4),
    haze: SKY,
    background: SKY,
    veiled: Vec3::ZERO,
};
const RED: Vec3 = Vec3::X;
const GREEN: Vec3 = Vec3::Y;

struct Still(Scene);

impl Game for Still {
    fn set_up(&mut self, _: &egui::Context) {}

    fn frame(&mut self, _: &mut Frame, _: &mut egui::Ui) {}

    fn scene(&self) -> Option<&Scene> {
        Some(&self.0)
    }
}

struct Studio {
    offscreen: Offscreen<Still>,
    lens: Lens,
}

impl Studio {
    fn new(quality: Quality, pitch: f32) -> Self {
        let options = GraphicsOptions { quality: Some(quality), ..Default::default() };
        let lens = Camera { focus: Vec3::ZERO, distance: 16.0, yaw: 0.0, pitch }.lens(SIZE.as_vec2());
        Self { offscreen: Offscreen::new(Still(Scene::new(LIGHT)), SIZE, 1.0, &options).unwrap(), lens }
    }

    fn scene(&mut self) -> &mut Scene {
        &mut self.offscreen.game.0
    }

    /// Level land, painted white. Its second texture is green.
    fn with_land(mut self) -> Self {
        let layers = std::array::from_fn(|layer| plain(if layer == 1 { GREEN } else { Vec3::ONE }.extend(1.0)));
        let surfaces = Arc::new(Surfaces::new(layers, plain(Vec4::ONE), 8.0));
        self.scene().terrain =
            Some(Terrain::new(IVec2::splat(-40), Heightfield::new(UVec2::splat(80), |_| 0.0), surfaces));
        self
    }

    /// The colours that are seen at some points.
    fn look<const N: usize>(&mut self, fill: impl FnOnce(&mut Scene), points: [Vec3; N]) -> [Vec3; N] {
        let lens = self.lens;
        self.scene().begin(lens, 0.0, 1.0);
        fill(self.scene());
        self.offscreen.frame(Duration::ZERO);
        let picture = self.offscreen.picture().unwrap();
        points.map(|point| picture.get(lens.project(point).unwrap().as_uvec2()).truncate())
    }

    fn show<const N: usize>(&mut self, things: &[(ModelId, Placement)], points: [Vec3; N]) -> [Vec3; N] {
        self.look(|scene| things.iter().for_each(|(model, placement)| scene.place(*model, placement)), points)
    }
}

fn plain(colour: Vec4) -> Image {
    Image::paint(UVec2::ONE, |_| colour)
}

fn block(half_width: f32, height: f32) -> Model {
    let corner = vec3(half_width, height, half_width);
    MeshBuilder::default().tinted(Vec3::ONE).cuboid(corner * vec3(-1.0, 0.0, -1.0), corner).finish().into()
}

fn unlit(tint: Vec3, position: Vec3) -> Placement {
    Placement { tint, is_lit: false, ..Placement::at(position) }
}

#[track_caller]
fn assert_near<const N: usize>(seen: [Vec3; N], wanted: [Vec3; N]) {
    assert!(seen.iter().zip(wanted).all(|(seen, wanted)| seen.abs_diff_eq(wanted, 0.16)), "{seen:?} is not {wanted:?}");
}

#[test]
fn models_and_hills_darken_the_ground_away_from_the_sun_even_from_out_of_view() {
    for quality in Quality::ALL {
        let mut studio = Studio::new(quality, 1.3).with_land();
        let (sunny, shaded) = (LIGHT.light_on(Vec3::Y), LIGHT.skylight);
        let tower = studio.scene().add_model(&block(1.0, 9.0));
        let outside = Placement::at(vec3(-11.0, 0.0, 0.0));
        let points = [Vec3::ZERO, vec3(0.0, 0.0, 2.5), vec3(4.0, 0.0, 0.0)];
        assert_near(studio.show(&[(tower, outside)], points), [shaded, sunny, sunny]);
        assert_near(studio.show(&[(tower, Placement { style: Style::Shadowless, ..outside })], points), [sunny; 3]);
        studio.scene().terrain.as_mut().unwrap().reshape(ivec2(-12, -9), ivec2(-9, 9), |_| 9.0);
        assert_near(studio.show(&[], points), [shaded, shaded, sunny]);
    }
}

#[test]
fn only_a_revealed_model_shows_through_and_only_through_cover() {
    let mut studio = Studio::new(Quality::Low, 0.0);
    let [wall, person] = [block(2.0, 4.0), block(0.5, 2.0)].map(|model| studio.scene().add_model(&model));
    let mut redness = |in_front, behind| {
        let wall = (wall, Placement { style: in_front, ..unlit(GREEN, Vec3::Z * 3.0) });
        studio.show(&[wall, (person, Placement { style: behind, ..unlit(RED, Vec3::NEG_Z) })], [Vec3::Y])[0].x
    };
    assert!(redness(Style::Cover, Style::Revealed) > 0.4);
    assert!(redness(Style::Cover, Style::Solid) < 0.05 && redness(Style::Solid, Style::Revealed) < 0.05);
}

#[test]
fn a_repainted_region_changes_and_the_land_round_it_does_not() {
    let mut studio = Studio::new(Quality::Low, 1.3).with_land();
    let (points, white) = ([vec3(-3.0, 0.0, 0.0), vec3(3.0, 0.0, 0.0)], LIGHT.light_on(Vec3::Y));
    assert_near(studio.show(&[], points), [white; 2]);
    studio.scene().terrain.as_mut().unwrap().repaint(ivec2(0, -900), ivec2(900, 3), |_| Paint::of(1));
    assert_near(studio.show(&[], points), [white, white * GREEN]);
}

#[test]
fn a_texture_is_cut_out_shifted_and_replaced() {
    let mut studio = Studio::new(Quality::Low, 0.0);
    let mut model = block(3.0, 3.0);
    model.levels[0].mesh.vertices.iter_mut().for_each(|vertex| vertex.uv = Vec2::splat(vertex.position.x / 6.0 + 0.5));
    let image = Arc::new(Image::paint(uvec2(16, 1), |at| RED.extend(f32::from(at.x < 8))));
    let texture = Some(Texture { image, wrap: Default::default() });
    model.materials = vec![Material { texture, alpha_cutoff: Some(0.5), ..Material::PLAIN }];
    let (model, placement) = (studio.scene().add_model(&model), unlit(Vec3::ONE, Vec3::ZERO));
    let points = [vec3(-1.5, 1.0, 3.0), vec3(1.5, 1.0, 3.0)];
    assert_near(studio.show(&[(model, placement)], points), [RED, SKY]);
    assert_near(studio.show(&[(model, Placement { texture_shift: Vec2::X / 2.0, ..placement })], points), [SKY, RED]);
    for colour in [GREEN, Vec3::ONE] {
        studio.scene().set_texture(model, 0, Arc::new(plain(colour.extend(1.0))));
        assert_near(studio.show(&[(model, placement)], points), [colour; 2]);
    }
}

#[test]
fn an_invisible_material_is_not_drawn_though_it_has_no_texture() {
    let mut studio = Studio::new(Quality::Low, 0.0);
    for (cutoff, seen) in [(1.0, RED), (2.0, SKY)] {
        let materials = vec![Material { alpha_cutoff: Some(cutoff), ..Material::PLAIN }];
        let model = studio.scene().add_model(&Model { materials, ..block(2.0, 3.0) });
        assert_near(studio.show(&[(model, unlit(RED, Vec3::ZERO))], [Vec3::Y]), [seen]);
    }
}

#[test]
fn open_water_ripples_nearby_and_is_smooth_from_a_height() {
    let mut studio = Studio::new(Quality::Low, 1.1).with_land();
    studio.scene().terrain.as_mut().unwrap().water = Some(Water { level: 2.0, shallow: SKY, deep: SKY * 0.5 });
    let [near, far] = [20.0, 150.0].map(|distance| {
        studio.lens = Camera { focus: Vec3::ZERO, distance, yaw: 0.0, pitch: 1.1 }.lens(SIZE.as_vec2());
        let rows: [Vec3; 1600] = std::array::from_fn(|at| {
            (vec3((at % 40) as f32, 0.0, (at / 40) as f32) - 20.0).with_y(0.0) * distance / 100.0 + Vec3::Y * 2.0
        });
        let seen = studio.show(&[], rows);
        seen.chunks(40).flat_map(|row| row.windows(2)).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
    });
    assert!(near > 0.2 && far < 0.1, "{near}, {far}");
}

#[test]
fn copies_of_one_model_stand_at_their_own_moments() {
    let mut studio = Studio::new(Quality::Medium, 0.0);
    let mut model = block(0.5, 1.0);
    let joint = model.skeleton.add_pivot(None, Vec3::ZERO);
    let track = Track::Translation(vec![(0.0, Vec3::ZERO), (1.0, Vec3::Y * 3.0)]);
    model.clips = vec![Clip { seconds: 1.0, channels: vec![Channel { joint, track }], ..Clip::default() }];
    let model = studio.scene().add_model(&model);
    let at = |x, progress| (model, Placement { playback: Playback { clip: 0, progress }, ..unlit(RED, Vec3::X * x) });
    let points = [vec3(-2.0, 0.5, 0.0), vec3(-2.0, 3.5, 0.0), vec3(2.0, 0.5, 0.0), vec3(2.0, 3.5, 0.0)];
    assert_near(studio.show(&[at(-2.0, 0.0), at(2.0, 1.0)], points), [RED, SKY, SKY, RED]);
}

#[test]
fn see_through_blends_a_wireframe_is_hollow_and_a_line_is_drawn() {
    let mut studio = Studio::new(Quality::Low, 0.0);
    let model = studio.scene().add_model(&block(2.0, 4.0));
    let styled = |style| [(model, Placement { style, opacity: 0.5, ..unlit(RED, Vec3::ZERO) })];
    let face = vec3(1.0, 1.8, 2.0);
    assert_near(studio.show(&styled(Style::SeeThrough), [face]), [RED.midpoint(SKY)]);
    let across_edge = [-1.0, 0.0, 1.0].map(|pixels| vec3(2.0 + pixels * 0.07, 1.8, 2.0));
    assert!(studio.show(&styled(Style::Wireframe), across_edge).iter().any(|colour| colour.x > 0.9));
    assert_near(studio.show(&styled(Style::Wireframe), [face]), [SKY]);
    let line = Sprite::line(&studio.lens, vec3(-3.0, -2.0, 1.0), vec3(3.0, 2.0, -1.0), 4.0, GREEN.extend(1.0));
    assert_near(studio.look(|scene| scene.add_sprite(line), [Vec3::ZERO, Vec3::Y]), [GREEN, SKY]);
}

#[test]
fn more_copies_than_one_buffer_holds_are_all_drawn() {
    let mut studio = Studio::new(Quality::Low, 0.0);
    let speck = Sprite::line(&studio.lens, Vec3::ZERO, Vec3::ZERO, 0.0, Vec4::ZERO);
    let last = Sprite::line(&studio.lens, Vec3::NEG_X, Vec3::X, 6.0, GREEN.extend(1.0));
    let fill =
        |scene: &mut Scene| std::iter::repeat_n(speck, 1_100_000).chain([last]).for_each(|it| scene.add_sprite(it));
    assert_near(studio.look(fill, [Vec3::ZERO]), [GREEN]);
}
