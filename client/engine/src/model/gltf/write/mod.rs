//! Any model as a GLB file.

mod clips;
mod document;
mod meshes;
mod pieces;

use glam::{Affine3A, Mat4};
use serde_json::{Value, json};

use self::document::Document;
use super::from_gltf_axes;
use crate::model::{Clip, Model, Skeleton};

impl Model {
    /// The bytes of a `.glb` file that [`Self::from_gltf`] reads as the same model.
    pub fn to_glb(&self) -> Vec<u8> {
        let mut model = self.clone();
        model.transform(from_gltf_axes().inverse());
        model.levels.retain(|level| !level.mesh.indices.is_empty());
        // A file has the winding from before the joints move anything.
        let rest = model.skeleton.pose(&Clip::default(), 0.0);
        let mirrors = |joint: u16| rest.get(usize::from(joint)).is_some_and(|it| it.matrix3.determinant() < 0.0);
        model.levels.iter_mut().for_each(|level| level.mesh.turn_over_mirrored(mirrors));
        let mut document = Document::default();
        let mut in_scene = Vec::from_iter(skeleton(&mut document, &model.skeleton));
        let mut surfaces = meshes::Surfaces::default();
        let mut mesh_nodes = Vec::new();
        for (index, level) in model.levels.iter().enumerate() {
            for piece in pieces::of(&level.mesh, model.morph_weights.len()) {
                let mut node = json!({
                    "name": format!("model_LOD{index}"),
                    "mesh": meshes::write(&mut document, &model, &level.mesh, &piece, &mut surfaces),
                    "extras": { "min_pixels": level.min_pixels_per_unit, "sway": model.sway },
                });
                if !model.skeleton.joints.is_empty() {
                    node["skin"] = 0.into();
                }
                let node = document.add("nodes", node);
                // Coarser levels stay out of the scene, so that other viewers show the finest alone.
                in_scene.extend((index == 0).then_some(node));
                mesh_nodes.push((node, piece.weights));
            }
        }
        document.add("scenes", json!({ "nodes": in_scene }));
        model.clips.iter().for_each(|clip| clips::write(&mut document, &model, clip, &mesh_nodes));
        document.finish()
    }
}

/// Each joint is the node of the same number. Returns the node that holds them all, which is also the skin's last
/// joint, for the vertices that nothing moves.
fn skeleton(document: &mut Document, skeleton: &Skeleton) -> Option<usize> {
    let root = Some(skeleton.joints.len()).filter(|&count| count > 0)?;
    let mut children = vec![Vec::new(); root + 1];
    for (index, joint) in skeleton.joints.iter().enumerate() {
        children[joint.parent.unwrap_or(root)].push(index);
    }
    let joints = skeleton.joints.iter().map(|joint| (joint.scale, joint.rotation, joint.translation));
    let places = joints.chain([skeleton.root.to_scale_rotation_translation()]);
    for (index, ((scale, rotation, translation), children)) in places.zip(children).enumerate() {
        let mut node = json!({
            "name": if index == root { "rig".into() } else { format!("joint{index}") },
            "translation": translation.to_array(),
            "rotation": rotation.to_array(),
            "scale": scale.to_array(),
        });
        if !children.is_empty() {
            node["children"] = Value::from(children);
        }
        document.add("nodes", node);
    }
    let binds = skeleton.joints.iter().map(|joint| joint.inverse_bind).chain([skeleton.root.inverse()]);
    let matrices = document.floats(binds.map(|bind: Affine3A| Mat4::from(bind).to_cols_array()), None);
    document.add("skins", json!({ "joints": Vec::from_iter(0..=root), "inverseBindMatrices": matrices }));
    Some(root)
}
