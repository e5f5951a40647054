//! glTF 2.0 files, as text or binary.
//!
//! The `gltf` crate parses the container and the JSON. Its validator and its accessor readers panic on some broken
//! files, so every index and range is checked here instead.

mod accessors;
mod clips;
mod container;
mod materials;
mod primitives;
mod rig;
mod source;
mod write;

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::io;

use glam::{Affine3A, Vec3};
use gltf::json::Extras;

use self::materials::Materials;
use self::rig::Rig;
use self::source::Source;
use super::{Clip, Level, Mesh, Model, Result, Skeleton, fail};

/// Where a file does not say, each level of detail gives way to the next at this share of the last one's scale.
const FIRST_LEVEL_PIXELS: f32 = 24.0;
const NEXT_LEVEL_SHARE: f32 = 0.4;

/// glTF's models face along z, and the engine's along x.
fn from_gltf_axes() -> Affine3A {
    Affine3A::from_rotation_y(FRAC_PI_2)
}

fn to_srgb(linear: Vec3) -> Vec3 {
    linear.map(|channel| egui::ecolor::gamma_from_linear(channel.clamp(0.0, 1.0)))
}

fn to_linear(srgb: Vec3) -> Vec3 {
    srgb.map(|channel| egui::ecolor::linear_from_gamma(channel.clamp(0.0, 1.0)))
}

/// A number that Blender calls a custom property.
fn property(extras: &Extras, name: &str) -> Option<f32> {
    let extras: serde_json::Value = serde_json::from_str(extras.as_ref()?.get()).ok()?;
    Some(extras.get(name)?.as_f64()? as f32).filter(|value| value.is_finite())
}

impl Model {
    /// From the bytes of a `.glb` or `.gltf` file. `beside` reads a file that it names, by a path from its own folder.
    pub fn from_gltf(bytes: &[u8], beside: impl Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let source = Source::open(bytes, &beside)?;
        let mut rig = Rig::new(&source)?;
        let mut materials = Materials::default();
        let mut levels: BTreeMap<u8, (Mesh, Option<f32>)> = BTreeMap::new();
        let (all_drawn, mut lines) = (rig.drawn(&source)?, Vec::new());
        primitives::foresee(&source, all_drawn.iter().map(|drawn| drawn.node))?;
        for drawn in all_drawn {
            let (mesh, min_pixels) = levels.entry(drawn.level).or_default();
            mesh.append(primitives::of_node(&source, drawn.node, &mut rig, &mut materials, &mut lines)?);
            *min_pixels = min_pixels.or(drawn.min_pixels);
        }
        levels.retain(|_, (mesh, _)| !mesh.indices.is_empty());
        if levels.is_empty() && !lines.is_empty() {
            levels.entry(0).or_default();
        }
        let Some(last) = levels.len().checked_sub(1) else { return fail("its scene has nothing to draw") };
        let levels = levels.into_values().enumerate().map(|(index, (mesh, min_pixels))| {
            let usual = if index == last { 0.0 } else { FIRST_LEVEL_PIXELS * NEXT_LEVEL_SHARE.powi(index as i32) };
            Level { mesh, min_pixels_per_unit: min_pixels.unwrap_or(usual) }
        });
        let model = Model {
            levels: levels.collect(),
            materials: materials.list,
            sway: source.root.nodes.iter().find_map(|node| property(&node.extras, "sway")).unwrap_or(0.0),
            clips: clips::read(&source, &rig)?,
            skeleton: rig.skeleton,
            morph_weights: rig.morph_weights,
            lines,
            unread_pictures: materials.pictures.unread,
        };
        model.into_engine_axes()
    }

    /// The last step in reading a file.
    pub(super) fn into_engine_axes(mut self) -> Result<Self> {
        if self.clips.is_empty() {
            self.freeze();
        }
        self.transform(from_gltf_axes());
        let vertices = self.still().vertices.into_iter().map(|vertex| vertex.position);
        if !vertices.chain(self.lines.iter().flatten().copied()).all(Vec3::is_finite) {
            return fail("its transforms put a vertex at infinity");
        }
        Ok(self)
    }

    /// Leaves the vertices where the skeleton and the morphs have them at rest, and drops both.
    fn freeze(&mut self) {
        let rest = self.pose(&Clip::default(), 0.0);
        for level in &mut self.levels {
            level.mesh = level.mesh.posed(&rest);
            level.mesh.vertices.iter_mut().for_each(|vertex| (vertex.joints, vertex.weights) = ([0; 4], [0.0; 4]));
        }
        (self.skeleton, self.morph_weights) = (Skeleton::default(), Vec::new());
    }
}
