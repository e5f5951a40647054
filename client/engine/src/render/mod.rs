//! Draws a [`Scene`] and an interface into a texture. It keeps nothing that it cannot upload again.

mod globals;
mod interface;
mod models;
mod pipelines;
mod resources;
mod terrain;

use glam::{IVec2, UVec2, uvec2};

use self::globals::Globals;
pub use self::interface::Interface;
use self::interface::Painter;
use self::models::Models;
use self::pipelines::{Pass, Pipelines, Way};
use self::resources::{DEPTH_FORMAT, Factory, Stream, view_of};
use self::terrain::Ground;
use crate::{Quality, Scene, grid};

/// Ground fills a view whose every ray falls more steeply than this, so no sky is drawn.
const GROUND_FILLS_BELOW: f32 = -0.15;

/// What a frame's scene asked of the graphics card, shadows included.
#[derive(Clone, Copy, Debug, Default)]
pub struct Workload {
    pub triangles: u64,
    pub draw_calls: u32,
}

pub struct Renderer {
    pub workload: Workload,
    factory: Factory,
    pipelines: Pipelines,
    globals: Globals,
    ground: Ground,
    models: Models,
    sprites: Stream,
    bars: Stream,
    interface: Painter,
    attachments: Option<Attachments>,
}

struct Attachments {
    size: UVec2,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl Renderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let factory = Factory { device: device.clone(), queue: queue.clone(), format, quality };
        Self {
            workload: Workload::default(),
            pipelines: Pipelines::new(&factory),
            globals: Globals::new(&factory),
            ground: Ground::new(&factory),
            models: Models::new(quality),
            sprites: Stream::default(),
            bars: Stream::default(),
            interface: Painter::new(&factory),
            factory,
            attachments: None,
        }
    }

    /// Must be called for every frame of the interface, drawn or not.
    pub fn update_textures(&mut self, delta: &mut egui::TexturesDelta, then: impl FnOnce(&mut Self)) {
        for (id, images) in delta.set.drain() {
            for image in images {
                self.interface.set_texture(&self.factory, id, &image);
            }
        }
        then(self);
        delta.free.drain().for_each(|id| self.interface.free_texture(id));
    }

    pub fn draw(&mut self, target: &wgpu::Texture, scene: Option<&Scene>, interface: &Interface) {
        let (size, view) = (uvec2(target.width(), target.height()), view_of(target));
        let mut encoder = self.factory.device.create_command_encoder(&Default::default());
        self.workload = Workload::default();
        if let Some(scene) = scene {
            self.draw_scene(&mut encoder, &view, size, scene);
        }
        let load = if scene.is_some() { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
        let mut pass = begin(&mut encoder, Some(colour(&view, None, load)), None);
        self.interface.paint(&self.factory, &mut pass, interface, size);
        drop(pass);
        self.factory.queue.submit([encoder.finish()]);
    }

    fn draw_scene(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        size: UVec2,
        scene: &Scene,
    ) {
        let Self { factory, pipelines, globals, ground, models, workload, .. } = self;
        globals.prepare(factory, &pipelines.globals_layout, scene, size);
        ground.prepare(factory, &pipelines.terrain_layout, scene);
        models.prepare(factory, &pipelines.model_layout, scene);
        self.sprites.fill(factory, &scene.sprites);
        self.bars.fill(factory, &scene.bars);

        let shadows = begin(encoder, None, Some((&globals.shadow_map, wgpu::StoreOp::Store)));
        let mut pass = Pass::new(shadows, factory, pipelines, workload);
        pass.raw.set_bind_group(0, globals.for_shadows(), &[]);
        models.draw_shadows(&mut pass);
        ground.draw(&mut pass, Way::GroundShadow);
        drop(pass);

        self.attachments.take_if(|attachments| attachments.size != size);
        let attachments = self.attachments.get_or_insert_with(|| Attachments::new(factory, size));
        let [r, g, b] = scene.atmosphere.haze.to_array().map(f64::from);
        let clear = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let colour = colour(target, attachments.multisampled.as_ref(), clear);
        let picture = begin(encoder, Some(colour), Some((&attachments.depth, wgpu::StoreOp::Discard)));
        let mut pass = Pass::new(picture, factory, pipelines, workload);
        pass.raw.set_bind_group(0, globals.for_picture(), &[]);
        // Models come first: the ground behind them, which is dearer to shade, then fails the depth test.
        models.draw_solid(&mut pass);
        ground.draw(&mut pass, Way::Ground);
        // Any edge may be the highest, since a lens can roll.
        let rises =
            |step: IVec2| scene.lens.ray(step.as_vec2() * scene.lens.screen / 2.0).direction.y > GROUND_FILLS_BELOW;
        if scene.terrain.is_none() || grid(IVec2::ZERO, IVec2::splat(3)).any(rises) {
            pass.set_way(Way::Sky);
            pass.draw_screen();
        }
        ground.draw(&mut pass, Way::Water);
        models.draw_see_through(&mut pass);
        for (stream, count) in [(&self.sprites, scene.sprites.len()), (&self.bars, scene.bars.len())] {
            pass.set_way(Way::Sprite);
            pass.draw_quads(stream, 0..count as u32);
        }
    }
}

impl Attachments {
    fn new(factory: &Factory, size: UVec2) -> Self {
        let multisampled = (factory.samples() > 1).then(|| factory.attachment(size, factory.format, factory.samples()));
        Self { size, depth: factory.attachment(size, DEPTH_FORMAT, factory.samples()), multisampled }
    }
}

fn colour<'a>(
    target: &'a wgpu::TextureView,
    multisampled: Option<&'a wgpu::TextureView>,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'a> {
    let (view, resolve_target, store) = match multisampled {
        Some(multisampled) => (multisampled, Some(target), wgpu::StoreOp::Discard),
        None => (target, None, wgpu::StoreOp::Store),
    };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops: wgpu::Operations { load, store } }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: Option<wgpu::RenderPassColorAttachment>,
    depth: Option<(&wgpu::TextureView, wgpu::StoreOp)>,
) -> wgpu::RenderPass<'a> {
    let colours = [colour];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: if colours[0].is_some() { &colours } else { &[] },
        depth_stencil_attachment: depth.map(|(view, store)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
