//! DirectX `.x` files, as text or binary, compressed or not.

mod container;
mod frames;
mod meshes;
mod objects;
mod tokens;

use std::io;

use self::frames::Frames;
use self::meshes::Meshes;
use self::objects::Index;
use self::tokens::Tokens;
use super::Model;
use super::gltf::{Result, fail};

impl Model {
    /// From the bytes of a glTF, GLB or DirectX `.x` file. `beside` reads a file that it names, by a path from its own
    /// folder.
    pub fn from_file(bytes: &[u8], beside: impl Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        if container::without_mark(bytes).starts_with(container::MAGIC) {
            Self::from_directx(bytes, &beside)
        } else {
            Self::from_gltf(bytes, beside)
        }
    }

    fn from_directx(bytes: &[u8], beside: &dyn Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        let (encoding, body) = container::open(bytes)?;
        let file = objects::parse(Tokens::new(encoding, &body))?;
        let mut index = Index::default();
        index.add(&file);
        let (mut frames, mut meshes) = (Frames::read(&file, &index)?, Meshes::new(&index, beside));
        for (mesh, joint) in std::mem::take(&mut frames.meshes) {
            meshes.add(mesh, joint, &mut frames)?;
        }
        if meshes.mesh.indices.is_empty() {
            return fail("it has no triangles");
        }
        let (clips, materials) = (frames.clips(&file, &index)?, meshes.materials);
        Model { clips, materials, skeleton: frames.skeleton, ..meshes.mesh.into() }.into_engine_axes()
    }
}
