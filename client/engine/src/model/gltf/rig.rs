//! The tree of nodes, as one skeleton that moves skins and rigid parts alike.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::{Index, Node, Skin};

use super::source::{Source, item};
use super::{Result, fail, property};
use crate::model::{Clip, Joint, Skeleton};

/// A vertex names its joints in 16 bits.
const MAX_JOINTS: usize = u16::MAX as usize;

#[derive(Default)]
pub struct Rig {
    pub skeleton: Skeleton,
    pub morph_weights: Vec<f32>,
    /// For each node.
    pub joint_of: Vec<usize>,
    /// For each node that has morphs, which of the weights are theirs.
    pub weights_of: HashMap<usize, Range<usize>>,
    /// For each joint that is a node: the node, where it rests in the scene, and whether vertices are bound to it.
    node_of: Vec<usize>,
    rest: Vec<Affine3A>,
    is_bound: Vec<bool>,
    skins: HashMap<usize, Vec<u16>>,
}

/// A node whose mesh is part of the model.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    pub node: usize,
    pub level: u8,
    pub min_pixels: Option<f32>,
    is_in_scene: bool,
}

fn joint(node: &Node, parent: Option<usize>) -> Joint {
    let (scale, rotation, translation) = match node.matrix {
        Some(matrix) => Affine3A::from_mat4(Mat4::from_cols_array(&matrix)).to_scale_rotation_translation(),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    Joint { parent, translation, rotation: unit(rotation), scale, inverse_bind: Affine3A::IDENTITY }
}

pub fn unit(rotation: Quat) -> Quat {
    glam::Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// 2 for `Hat_LOD2`, and for the `Hat_LOD2.001` that Blender calls its copy.
fn level_named(name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    let (_, digits) = name.rsplit_once("_lod")?;
    digits.split('.').next()?.parse().ok()
}

impl Rig {
    pub fn new(source: &Source) -> Result<Self> {
        let nodes = &source.root.nodes;
        if nodes.len() > MAX_JOINTS {
            return fail(format!("it has more than {MAX_JOINTS} nodes"));
        }
        let mut has_parent = vec![false; nodes.len()];
        for &child in nodes.iter().flat_map(|node| node.children.iter().flatten()) {
            item(nodes, child, "node")?;
            if std::mem::replace(&mut has_parent[child.value()], true) {
                return fail(format!("node {child} has two parents"));
            }
        }
        let mut rig = Self { joint_of: vec![0; nodes.len()], is_bound: vec![false; nodes.len()], ..Self::default() };
        let roots = (0..nodes.len()).rev().filter(|&node| !has_parent[node]);
        let mut waiting: Vec<(usize, Option<usize>)> = roots.map(|node| (node, None)).collect();
        while let Some((node, parent)) = waiting.pop() {
            let index = rig.node_of.len();
            rig.joint_of[node] = index;
            rig.node_of.push(node);
            rig.skeleton.joints.push(joint(&nodes[node], parent));
            waiting.extend(nodes[node].children.iter().flatten().rev().map(|child| (child.value(), Some(index))));
        }
        if rig.node_of.len() < nodes.len() {
            return fail("a node is its own ancestor");
        }
        rig.rest = rig.skeleton.pose(&Clip::default(), 0.0);
        Ok(rig)
    }

    /// The meshes of the default scene, and coarser levels wherever they are: other viewers skip those outside it.
    pub fn drawn(&self, source: &Source) -> Result<Vec<Drawn>> {
        let root = &source.root;
        let scene = root.scene.map(|scene| item(&root.scenes, scene, "scene")).transpose()?.or(root.scenes.first());
        let mut is_listed = vec![scene.is_none(); root.nodes.len()];
        for &node in scene.iter().flat_map(|scene| &scene.nodes) {
            item(&root.nodes, node, "node")?;
            is_listed[node.value()] = true;
        }
        let mut all: Vec<Drawn> = Vec::new();
        for (&node, joint) in self.node_of.iter().zip(&self.skeleton.joints) {
            let (parent, json) = (joint.parent.map(|parent| all[parent]).unwrap_or_default(), &root.nodes[node]);
            all.push(Drawn {
                node,
                level: json.name.as_deref().and_then(level_named).unwrap_or(parent.level),
                min_pixels: property(&json.extras, "min_pixels").or(parent.min_pixels),
                is_in_scene: parent.is_in_scene || is_listed[node],
            });
        }
        all.retain(|drawn| root.nodes[drawn.node].mesh.is_some() && (drawn.is_in_scene || drawn.level > 0));
        Ok(all)
    }

    pub fn rest_of(&self, node: usize) -> Affine3A {
        self.rest[self.joint_of[node]]
    }

    /// Whether a joint that vertices are bound to shows them in a mirror, at rest.
    pub fn mirrors(&self, joint: u16) -> bool {
        let Joint { parent, inverse_bind, .. } = self.skeleton.joints[usize::from(joint)];
        let rest = self.rest.get(usize::from(joint)).or(parent.map(|node| &self.rest[node]));
        rest.is_some_and(|rest| (rest.matrix3 * inverse_bind.matrix3).determinant() < 0.0)
    }

    /// The joint by which a node moves vertices. A node that is bound in two ways gets a child for the second.
    pub fn bind(&mut self, node: usize, inverse_bind: Affine3A) -> Result<u16> {
        let (index, joints) = (self.joint_of[node], &mut self.skeleton.joints);
        if !std::mem::replace(&mut self.is_bound[index], true) || joints[index].inverse_bind == inverse_bind {
            joints[index].inverse_bind = inverse_bind;
            return Ok(index as u16);
        }
        if joints.len() >= MAX_JOINTS {
            return fail(format!("it has more than {MAX_JOINTS} nodes and joints"));
        }
        let (translation, rotation, scale) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
        joints.push(Joint { parent: Some(index), translation, rotation, scale, inverse_bind });
        Ok(joints.len() as u16 - 1)
    }

    /// For each of a skin's joints, the skeleton's.
    pub fn skin(&mut self, source: &Source, index: Index<Skin>) -> Result<&[u16]> {
        if !self.skins.contains_key(&index.value()) {
            let skin = item(&source.root.skins, index, "skin")?;
            let matrices = match skin.inverse_bind_matrices {
                Some(accessor) => source.floats(accessor)?,
                None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
            };
            if matrices.len() < skin.joints.len() {
                return fail(format!("skin {index} has fewer matrices than joints"));
            }
            let joints = skin.joints.iter().zip(matrices).map(|(&node, matrix)| {
                item(&source.root.nodes, node, "node")?;
                self.bind(node.value(), Affine3A::from_mat4(Mat4::from_cols_array(&matrix)))
            });
            let joints = joints.collect::<Result<_>>()?;
            self.skins.insert(index.value(), joints);
        }
        Ok(&self.skins[&index.value()])
    }

    /// Gives a node's morphs weights of their own, and returns the first.
    pub fn add_weights(&mut self, node: usize, count: usize, at_rest: &[f32]) -> usize {
        let first = self.morph_weights.len();
        self.morph_weights.extend((0..count).map(|morph| at_rest.get(morph).copied().unwrap_or(0.0)));
        self.weights_of.insert(node, first..first + count);
        first
    }
}
