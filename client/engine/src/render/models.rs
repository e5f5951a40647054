//! Models: one instanced draw call for each part of each level of detail that is in view.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::{UVec2, Vec4, uvec2};
use wgpu::BindingResource::{Sampler, TextureView};

use super::pipelines::{Pass, Way};
use super::resources::{FILTERED, Factory, RGBA, SAMPLER, Stream, UNFILTERED, UNIFORMS, view_of};
use crate::model::{BakedModel, POSE_ROW, Part};
use crate::scene::{Run, Sorted};
use crate::{Image, Quality, Scene, Style, Wrap};

pub const BINDINGS: [wgpu::BindingType; 4] = [UNIFORMS, UNFILTERED, FILTERED, SAMPLER];

/// A model is uploaded when it is first seen.
pub struct Models {
    /// In the order of the scene's.
    uploaded: Vec<Option<Uploaded>>,
    pictures: Pictures,
    sorted: Sorted,
    instances: Stream,
    /// By how many levels a shadow's model is coarser than the one that is seen.
    coarser_shadows: usize,
}

/// Models that share a picture share its texture.
struct Pictures {
    by_address: HashMap<usize, (Weak<Image>, wgpu::TextureView)>,
    white: Arc<Image>,
    samplers: HashMap<[Wrap; 2], wgpu::Sampler>,
}

struct Uploaded {
    id: u64,
    poses: wgpu::TextureView,
    levels: Vec<Vec<UploadedPart>>,
    /// For a material, the texture that replaces its own, and the revision of the picture in it.
    replaced: HashMap<u16, (wgpu::Texture, u64)>,
}

struct UploadedPart {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// Made for the first wireframe.
    edges: Option<wgpu::Buffer>,
    index_count: u32,
    bind_group: wgpu::BindGroup,
    is_textured: bool,
    is_cut_out: bool,
}

/// What is needed to bind a part.
struct Binder<'a> {
    factory: &'a Factory,
    layout: &'a wgpu::BindGroupLayout,
    pictures: &'a mut Pictures,
    model: &'a BakedModel,
}

impl Binder<'_> {
    fn bind(&mut self, part: &Part, poses: &wgpu::TextureView, replaced: Option<&wgpu::Texture>) -> wgpu::BindGroup {
        let (factory, Pictures { by_address, white, samplers }) = (self.factory, &mut *self.pictures);
        let (image, wrap) =
            part.material.texture.as_ref().map_or((&*white, Default::default()), |t| (&t.image, t.wrap));
        // The weak reference keeps the address from being given to another picture.
        let (_, own) = by_address.entry(Arc::as_ptr(image) as usize).or_insert_with(|| {
            let texture = factory.pictures(std::slice::from_ref(factory.shrunk(image).as_ref().unwrap_or(image)));
            (Arc::downgrade(image), view_of(&texture))
        });
        let sampler = samplers.entry(wrap).or_insert_with(|| {
            factory.sampler(wrap.map(|wrap| match wrap {
                Wrap::Repeat => wgpu::AddressMode::Repeat,
                Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
                Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            }))
        });
        // `Part` in the model shader.
        let (sway, cutoff) = (self.model.sway, part.material.alpha_cutoff.unwrap_or(-1.0));
        let numbers = [sway.to_bits(), cutoff.to_bits(), self.model.matrices_per_frame as u32, part.influences];
        let (uniforms, replaced) = (factory.buffer(wgpu::BufferUsages::UNIFORM, &numbers), replaced.map(view_of));
        let picture = TextureView(replaced.as_ref().unwrap_or(own));
        factory.bind_group(self.layout, &[uniforms.as_entire_binding(), TextureView(poses), picture, Sampler(sampler)])
    }

    fn upload(&mut self) -> Uploaded {
        let (factory, model) = (self.factory, self.model);
        let size = uvec2(model.poses.len().min(POSE_ROW) as u32 * 3, model.poses.len().div_ceil(POSE_ROW) as u32);
        let mut texels = model.poses.as_flattened().to_vec();
        texels.resize(size.element_product() as usize, [0.0; 4]);
        let texture = factory.texture(size, wgpu::TextureFormat::Rgba32Float);
        factory.write(&texture, &texels, UVec2::ZERO, size);
        let poses = view_of(&texture);
        let mut upload = |part: &Part| UploadedPart {
            vertices: factory.buffer(wgpu::BufferUsages::VERTEX, &part.vertices),
            indices: factory.buffer(wgpu::BufferUsages::INDEX, &part.indices),
            edges: None,
            index_count: part.indices.len() as u32,
            bind_group: self.bind(part, &poses, None),
            is_textured: part.material.texture.is_some(),
            is_cut_out: part.material.alpha_cutoff.is_some(),
        };
        let levels = model.levels.iter().map(|level| level.parts.iter().map(&mut upload).collect()).collect();
        Uploaded { id: model.id, poses, levels, replaced: HashMap::new() }
    }

    fn replace_pictures(&mut self, Uploaded { poses, levels, replaced, .. }: &mut Uploaded) {
        let (factory, model) = (self.factory, self.model);
        for (&material, (revision, image)) in &model.replacements {
            if replaced.get(&material).is_some_and(|(_, shown)| shown == revision) {
                continue;
            }
            let shrunk = factory.shrunk(image);
            let Image { size, texels } = shrunk.as_ref().unwrap_or(image);
            let old = replaced.remove(&material).filter(|(old, _)| uvec2(old.width(), old.height()) == *size);
            let texture = old.map(|(old, _)| old).unwrap_or_else(|| {
                let texture = factory.texture(*size, RGBA);
                let parts = model.levels.iter().flat_map(|level| &level.parts).zip(levels.iter_mut().flatten());
                for (part, uploaded) in parts.filter(|(part, it)| it.is_textured && part.material_index == material) {
                    uploaded.bind_group = self.bind(part, poses, Some(&texture));
                }
                texture
            });
            factory.write(&texture, texels, UVec2::ZERO, *size);
            replaced.insert(material, (texture, *revision));
        }
    }
}

impl Models {
    pub fn new(quality: Quality) -> Self {
        let white = Arc::new(Image::paint(UVec2::ONE, |_| Vec4::ONE));
        Self {
            uploaded: Vec::new(),
            pictures: Pictures { by_address: HashMap::new(), white, samplers: HashMap::new() },
            sorted: Sorted::default(),
            instances: Stream::default(),
            coarser_shadows: usize::from(quality < Quality::High),
        }
    }

    pub fn prepare(&mut self, factory: &Factory, layout: &wgpu::BindGroupLayout, scene: &Scene) {
        self.uploaded.resize_with(scene.models.len(), || None);
        for (uploaded, model) in self.uploaded.iter_mut().zip(&scene.models) {
            uploaded.take_if(|uploaded| uploaded.id != model.id);
        }
        self.pictures.by_address.retain(|_, (image, _)| image.strong_count() > 0);
        scene.queue.sort_into(scene.models.len(), &mut self.sorted);
        self.instances.fill(factory, &self.sorted.instances);
        for run in &self.sorted.runs {
            let model = &scene.models[run.model];
            let mut binder = Binder { factory, layout, pictures: &mut self.pictures, model };
            let uploaded = self.uploaded[run.model].get_or_insert_with(|| binder.upload());
            binder.replace_pictures(uploaded);
            if run.style == Some(Style::Wireframe) {
                for (uploaded, part) in
                    uploaded.levels.iter_mut().flatten().zip(model.levels.iter().flat_map(|l| &l.parts))
                {
                    uploaded.edges.get_or_insert_with(|| {
                        let edges = part.indices.as_chunks::<3>().0.iter().map(|&[a, b, c]| [a, b, b, c, c, a]);
                        factory.buffer(wgpu::BufferUsages::INDEX, &edges.collect::<Vec<_>>())
                    });
                }
            }
        }
    }

    pub fn draw_shadows(&self, pass: &mut Pass) {
        for run in self.sorted.runs.iter().filter(|run| run.style.is_none_or(Style::casts_shadow)) {
            self.draw_run(pass, run, self.coarser_shadows, |part| Way::ModelShadow { is_cut_out: part.is_cut_out });
        }
    }

    /// Silhouettes come straight after the cover, so that nothing else counts as cover.
    pub fn draw_solid(&self, pass: &mut Pass) {
        let solid = |part: &UploadedPart| Way::Model { is_textured: part.is_textured };
        self.runs(Style::Cover).for_each(|run| self.draw_run(pass, run, 0, solid));
        // Naming it compiles it now, and not in the middle of a fight.
        pass.set_way(Way::Silhouette);
        self.runs(Style::Revealed).for_each(|run| self.draw_run(pass, run, 0, |_| Way::Silhouette));
        for style in [Style::Revealed, Style::Solid, Style::Shadowless] {
            self.runs(style).for_each(|run| self.draw_run(pass, run, 0, solid));
        }
        self.runs(Style::Wireframe).for_each(|run| self.draw_run(pass, run, 0, |_| Way::Wireframe));
    }

    pub fn draw_see_through(&self, pass: &mut Pass) {
        self.runs(Style::SeeThrough).for_each(|run| self.draw_run(pass, run, 0, |_| Way::SeeThrough));
    }

    fn runs(&self, style: Style) -> impl Iterator<Item = &Run> {
        self.sorted.runs.iter().filter(move |run| run.style == Some(style))
    }

    fn draw_run(&self, pass: &mut Pass, run: &Run, coarser: usize, way: impl Fn(&UploadedPart) -> Way) {
        let Some(Uploaded { levels, .. }) = &self.uploaded[run.model] else { return };
        for part in levels.get(run.level + coarser).or(levels.last()).into_iter().flatten() {
            let edges = part.edges.as_ref().filter(|_| way(part) == Way::Wireframe);
            let (indices, count) =
                edges.map_or((&part.indices, part.index_count), |edges| (edges, part.index_count * 2));
            pass.set_way(way(part));
            pass.raw.set_bind_group(1, &part.bind_group, &[]);
            pass.raw.set_vertex_buffer(1, part.vertices.slice(..));
            pass.raw.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(count, &self.instances, run.instances.clone());
        }
    }
}
