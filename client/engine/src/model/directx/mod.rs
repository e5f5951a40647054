//! DirectX `.x` files, as text or binary, compressed or not.

mod container;
mod faces;
mod frames;
mod materials;
mod meshes;
mod objects;
mod packed;
mod tokens;

use std::io;

use self::frames::Frames;
use self::materials::Materials;
use self::objects::Index;
use self::tokens::Tokens;
use super::budget::Budget;
use super::{Beside, Clip, Mesh, Model, Pose, Result, fail};

impl Model {
    /// From the bytes of a glTF, GLB or DirectX `.x` file. `beside` reads a file that it names, by a path from its own
    /// folder.
    pub fn from_file(bytes: &[u8], beside: impl Fn(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        match bytes {
            [] => fail("it is empty"),
            _ if container::is_directx(bytes) => Self::from_directx(bytes, &beside),
            _ if bytes.starts_with(b"glTF") || bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{') => {
                Self::from_gltf(bytes, beside)
            }
            _ => fail("it is not a glTF, GLB or DirectX .x file"),
        }
    }

    fn from_directx(bytes: &[u8], beside: Beside) -> Result<Self> {
        let budget = Budget::default();
        let (encoding, body) = container::open(bytes, &budget)?;
        let file = objects::parse(Tokens::new(encoding, &body), &budget)?;
        let mut index = Index::default();
        index.add(&file);
        let (mut frames, mut materials) =
            (Frames::read(&file, &index, &budget)?, Materials::new(&index, &budget, beside));
        let placed = std::mem::take(&mut frames.meshes);
        budget
            .foresee::<meshes::ReadNumber>(placed.iter().map(|(mesh, _)| mesh.weight).fold(0, usize::saturating_add))?;
        let parts =
            placed.into_iter().map(|(mesh, joint)| meshes::read(mesh, joint, &mut frames, &mut materials, &budget));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let (mut whole, rest) =
            (Mesh::default(), Pose { joints: frames.skeleton.pose(&Clip::default(), 0.0), ..Pose::default() });
        for (mut mesh, has_normals) in parts {
            faces::agree(&mut mesh, &rest, has_normals);
            whole.append(mesh);
        }
        if whole.indices.is_empty() {
            return fail("it has no triangles");
        }
        let (clips, unread_pictures) = (frames.clips(&file)?, materials.pictures.unread);
        let (materials, skeleton) = (materials.list, frames.skeleton);
        Model { clips, materials, skeleton, unread_pictures, ..whole.into() }.into_engine_axes()
    }
}
