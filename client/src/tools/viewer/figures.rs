//! A model's statistics, and the commands that need no window.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use independencia_engine::Model;
use independencia_engine::glam::Vec3;
use serde::Serialize;

use super::files;

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A glTF, GLB or DirectX `.x` file
    pub file: Option<PathBuf>,
    /// Print its statistics, with no window
    #[arg(long, requires = "file")]
    json: bool,
    /// Save it as a new GLB file, with no window
    #[arg(long, requires = "file", value_name = "GLB")]
    save: Option<PathBuf>,
}

/// Counts are of the finest level of detail.
#[derive(Serialize)]
pub struct Figures {
    pub triangles: usize,
    pub animations: usize,
    pub vertices: usize,
    pub lines_and_points: usize,
    pub materials: usize,
    pub textures: usize,
    /// Those that move a vertex in a model that has animations.
    pub bones: usize,
    pub morphs: usize,
    pub triangles_by_level: Vec<usize>,
    /// In metres along the file's x, y and z.
    pub size: [f32; 3],
    pub has_side_colour: bool,
    animation_names: Vec<String>,
    unread_textures: Vec<String>,
}

impl Arguments {
    pub fn needs_no_window(&self) -> bool {
        self.json || self.save.is_some()
    }

    pub fn run(&self) -> Result<()> {
        let path = self.file.as_deref().unwrap_or(Path::new(""));
        let model = files::read(path).0.with_context(|| path.display().to_string())?;
        model.unread_pictures.iter().for_each(|unread| tracing::warn!("{}: {unread}", path.display()));
        if let Some(glb) = &self.save {
            files::write_glb(&model, glb, false)?;
            for unread in &model.unread_pictures {
                tracing::warn!("{}: it has a magenta check in place of the texture {:?}", glb.display(), unread.name);
            }
        }
        if self.json {
            println!("{}", serde_json::to_string(&Figures::of(&model))?);
        }
        Ok(())
    }
}

/// Its least and its greatest corner.
pub fn box_round(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    let boxes = points.filter(|point| point.is_finite()).map(|point| (point, point));
    boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

/// The box round a model as it first stands.
pub fn bounds(model: &Model) -> (Vec3, Vec3) {
    box_round(model.still().vertices.iter().map(|vertex| vertex.position).chain(model.lines.iter().flatten().copied()))
}

/// Along the file's axes. A flat model's depth is nothing, though turning it to the engine's leaves a rounding error.
pub fn size_of_box((min, max): (Vec3, Vec3)) -> [f32; 3] {
    let size = max - min;
    [size.z, size.y, size.x].map(|side| if side > size.max_element() * 1e-6 { side } else { 0.0 })
}

impl Figures {
    pub fn of(model: &Model) -> Self {
        let mesh = &model.levels[0].mesh;
        let (mut materials, mut bones) = (BTreeSet::new(), BTreeSet::<u16>::new());
        for vertex in &mesh.vertices {
            materials.insert(vertex.material);
            bones.extend(vertex.joints.iter().zip(vertex.weights).filter(|it| it.1 > 0.0).map(|it| it.0));
        }
        let textures = materials.iter().filter_map(|&index| model.material(index).texture.as_ref());
        Self {
            triangles: mesh.indices.len() / 3,
            animations: model.clips.len(),
            vertices: mesh.vertices.len(),
            lines_and_points: model.lines.len(),
            materials: materials.len(),
            textures: BTreeSet::from_iter(textures.map(|texture| Arc::as_ptr(&texture.image))).len(),
            bones: bones.len(),
            morphs: model.morph_weights.len(),
            triangles_by_level: model.levels.iter().map(|level| level.mesh.indices.len() / 3).collect(),
            size: size_of_box(bounds(model)),
            has_side_colour: mesh.vertices.iter().any(|vertex| vertex.tinted > 0.0),
            animation_names: model.clips.iter().map(|clip| clip.name.clone()).collect(),
            unread_textures: model.unread_pictures.iter().map(|unread| unread.name.clone()).collect(),
        }
    }
}
