//! Draws a [`Scene`] and an interface into a texture. It keeps nothing that it cannot upload again.

mod globals;
mod models;
mod resources;
mod sprites;
mod terrain;

use globals::Globals;
use models::ModelPass;
use resources::{DEPTH_FORMAT, Factory};
use sprites::SpritePass;
use terrain::TerrainPass;

use crate::{Quality, Scene};

/// One frame of egui's output.
pub struct Interface {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub pixels_per_point: f32,
}

pub struct Renderer {
    factory: Factory,
    globals: Globals,
    terrain: TerrainPass,
    models: ModelPass,
    sprites: SpritePass,
    interface: egui_wgpu::Renderer,
    attachments: Option<Attachments>,
    scene_id: Option<u64>,
}

struct Attachments {
    size: wgpu::Extent3d,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl Renderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let factory = Factory { device: device.clone(), queue: queue.clone(), format, quality };
        let globals = Globals::new(&factory);
        let options = egui_wgpu::RendererOptions {
            msaa_samples: factory.samples(),
            depth_stencil_format: Some(DEPTH_FORMAT),
            dithering: false,
            ..Default::default()
        };
        Self {
            terrain: TerrainPass::new(&factory, &globals.layout),
            models: ModelPass::new(&factory, &globals.layout),
            sprites: SpritePass::new(&factory, &globals.layout),
            interface: egui_wgpu::Renderer::new(device, format, options),
            globals,
            factory,
            attachments: None,
            scene_id: None,
        }
    }

    /// Must be called for every frame of the interface, drawn or not.
    pub fn update_textures(&mut self, delta: &mut egui::TexturesDelta, then: impl FnOnce(&mut Self)) {
        for (id, images) in delta.set.drain() {
            for image in images {
                self.interface.update_texture(&self.factory.device, &self.factory.queue, id, &image);
            }
        }
        then(self);
        delta.free.drain().for_each(|id| self.interface.free_texture(&id));
    }

    pub fn draw(&mut self, target: &wgpu::Texture, scene: Option<&Scene>, interface: &Interface) {
        if let Some(scene) = scene {
            self.prepare(scene);
        }
        let Factory { device, queue, .. } = &self.factory;
        let mut encoder = device.create_command_encoder(&Default::default());
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point: interface.pixels_per_point,
        };
        let uploads = self.interface.update_buffers(device, queue, &mut encoder, &interface.primitives, &screen);

        self.attachments.take_if(|attachments| attachments.size != target.size());
        let attachments = self.attachments.get_or_insert_with(|| Attachments::new(&self.factory, target.size()));
        let background = scene.map(|scene| scene.atmosphere.background).unwrap_or_default();
        let mut pass = attachments.begin(&mut encoder, &target.create_view(&Default::default()), background);
        if let Some(scene) = scene {
            self.globals.bind(&mut pass);
            // Models come first: the ground behind them, which is dearer to shade, then fails the depth test.
            self.models.draw(&mut pass);
            self.terrain.draw(&mut pass, &scene.lens);
            self.sprites.draw(&mut pass);
        }
        self.interface.render(&mut pass, &interface.primitives, &screen);
        drop(pass);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }

    fn prepare(&mut self, scene: &Scene) {
        if self.scene_id.replace(scene.id) != Some(scene.id) {
            self.globals.load(&self.factory, &scene.terrain);
            self.terrain.load(&self.factory, &scene.terrain);
            self.models.unload();
        }
        self.globals.prepare(&self.factory, scene);
        self.models.prepare(&self.factory, &scene.batches);
        self.sprites.prepare(&self.factory, &scene.sprites);
    }
}

impl Attachments {
    fn new(factory: &Factory, size: wgpu::Extent3d) -> Self {
        let multisampled = (factory.samples() > 1).then(|| factory.attachment(size, factory.format));
        Self { size, depth: factory.attachment(size, DEPTH_FORMAT), multisampled }
    }

    fn begin(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        background: glam::Vec3,
    ) -> wgpu::RenderPass<'static> {
        let [r, g, b] = background.to_array().map(f64::from);
        let (view, resolve_target, store) = match &self.multisampled {
            Some(multisampled) => (multisampled, Some(target), wgpu::StoreOp::Discard),
            None => (target, None, wgpu::StoreOp::Store),
        };
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), store };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target,
                ops,
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.forget_lifetime()
    }
}
