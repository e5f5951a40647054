//! A node's mesh.

use glam::{Affine3A, Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::materials::{Materials, Surface};
use super::rig::Rig;
use super::source::{Source, item, known};
use super::{Result, fail, to_srgb};
use crate::model::{Mesh, Morph, Vertex};

/// The primitive being read, which has `count` vertices.
struct Part<'a> {
    source: &'a Source<'a>,
    primitive: &'a Primitive,
    count: usize,
}

/// Refuses nodes that repeat their meshes too often, before any is read.
pub fn foresee(source: &Source, nodes: impl Iterator<Item = usize>) -> Result<()> {
    let vertices = |primitive: &Primitive| {
        let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions))?;
        Some(source.root.accessors.get(positions.value())?.count.0 as usize)
    };
    let meshes = source.root.meshes.iter();
    let sizes =
        Vec::from_iter(meshes.map(|it| it.primitives.iter().filter_map(vertices).fold(0, usize::saturating_add)));
    let drawn = nodes.filter_map(|node| sizes.get(source.root.nodes[node].mesh?.value()).copied());
    source.budget.foresee::<Vertex>(drawn.fold(0, usize::saturating_add))
}

/// Its triangles. Its lines and points are added to `lines`.
pub fn of_node(
    source: &Source,
    node: usize,
    rig: &mut Rig,
    materials: &mut Materials,
    lines: &mut Vec<[Vec3; 2]>,
) -> Result<Mesh> {
    let (json, mut whole) = (&source.root.nodes[node], Mesh::default());
    let Some(mesh) = json.mesh.map(|mesh| item(&source.root.meshes, mesh, "mesh")).transpose()? else {
        return Ok(whole);
    };
    let morphs = mesh.primitives.iter().filter_map(|part| part.targets.as_ref()).map(Vec::len).max().unwrap_or(0);
    source.budget.spend::<Mesh>(mesh.primitives.len().saturating_mul(morphs + 1))?;
    let at_rest = json.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
    let first_weight = rig.add_weights(node, morphs, at_rest);
    for primitive in &mesh.primitives {
        let Some(&positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else { continue };
        let count = item(&source.root.accessors, positions, "accessor")?.count.0 as usize;
        source.budget.spend::<Vertex>(count)?;
        let part = Part { source, primitive, count };
        let vertices = part.vertices(&materials.surface(source, primitive.material)?)?;
        let (indices, ends) = part.triangles_and_lines()?;
        let at_rest = |end: u32| rig.rest_of(node).transform_point3(vertices[end as usize].position);
        source.budget.spend::<[Vec3; 2]>(ends.len())?;
        lines.extend(ends.into_iter().map(|ends| ends.map(at_rest)));
        let mut mesh = Mesh { vertices, indices, morphs: part.morphs(first_weight)? };
        if part.accessor(Semantic::Normals).is_none() {
            source.budget.spend::<Vertex>(mesh.indices.len().saturating_mul(mesh.morphs.len() + 1))?;
            mesh = faceted(&mesh);
        }
        match json.skin.filter(|_| part.accessor(Semantic::Joints(0)).is_some()) {
            Some(skin) => {
                part.skin(&mut mesh, rig.skin(source, skin)?)?;
                mesh.turn_over_mirrored(|joint| rig.mirrors(joint));
            }
            None => fasten(&mut mesh, node, rig)?,
        }
        if !mesh.indices.is_empty() {
            whole.append(mesh);
        }
    }
    Ok(whole)
}

/// Moves a rigid part to its place in the scene, and lets its node carry it.
fn fasten(mesh: &mut Mesh, node: usize, rig: &mut Rig) -> Result<()> {
    // A node that rests at no size may be grown by a clip, so its vertices must stay as they are.
    let rest = Some(rig.rest_of(node)).filter(|rest| rest.matrix3.determinant().is_normal());
    let rest = rest.unwrap_or(Affine3A::IDENTITY);
    mesh.transform(rest);
    let joint = rig.bind(node, rest.inverse())?;
    for vertex in &mut mesh.vertices {
        (vertex.joints, vertex.weights) = ([joint, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]);
    }
    Ok(())
}

/// With corners of its own for each triangle, and flat normals, as the format asks where a file has none.
fn faceted(mesh: &Mesh) -> Mesh {
    let vertices = mesh.triangles().flat_map(|[a, b, c]| {
        let normal = (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
        [a, b, c].map(|corner| Vertex { normal, ..*corner })
    });
    let morphs = mesh.morphs.iter().map(|morph| Morph {
        offsets: mesh.indices.iter().map(|&index| morph.offsets[index as usize]).collect(),
        ..*morph
    });
    Mesh { vertices: vertices.collect(), indices: (0..mesh.indices.len() as u32).collect(), morphs: morphs.collect() }
}

impl Part<'_> {
    fn accessor(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        self.primitive.attributes.get(&Checked::Valid(semantic)).copied()
    }

    /// An element for each vertex, or none at all if there is no accessor.
    fn read<const WIDTH: usize>(&self, accessor: Option<Index<Accessor>>) -> Result<Vec<[f32; WIDTH]>> {
        self.read_by(accessor, |accessor| self.source.floats(accessor))
    }

    fn read_leniently<const WIDTH: usize>(&self, accessor: Option<Index<Accessor>>) -> Result<Vec<[f32; WIDTH]>> {
        self.read_by(accessor, |accessor| self.source.floats_or_zeros(accessor))
    }

    fn read_by<T>(
        &self,
        accessor: Option<Index<Accessor>>,
        read: impl Fn(Index<Accessor>) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        let elements = read(accessor)?;
        if elements.len() != self.count {
            return fail(format!("accessor {accessor} has {} elements for {} vertices", elements.len(), self.count));
        }
        Ok(elements)
    }

    fn vertices(&self, surface: &Surface) -> Result<Vec<Vertex>> {
        let positions = self.read::<3>(self.accessor(Semantic::Positions))?;
        let normals = self.read_leniently::<3>(self.accessor(Semantic::Normals))?;
        let uvs = self.read_leniently::<2>(self.accessor(Semantic::TexCoords(surface.uv_set)))?;
        let colours = match self.accessor(Semantic::Colors(0)) {
            Some(accessor) if self.source.width(accessor)? == 4 => {
                self.read::<4>(Some(accessor))?.into_iter().map(|[red, green, blue, _]| [red, green, blue]).collect()
            }
            accessor => self.read::<3>(accessor)?,
        };
        let influences = self.influences()?;
        let vertex = |(index, position): (usize, [f32; 3])| {
            let (joints, weights) = influences.get(index).copied().unwrap_or_default();
            Vertex {
                position: position.into(),
                normal: normals.get(index).map_or(Vec3::Y, |&normal| Vec3::from(normal).normalize_or(Vec3::Y)),
                colour: colours.get(index).map_or(Vec3::ONE, |&colour| to_srgb(colour.into())),
                tinted: surface.tinted,
                uv: uvs.get(index).map_or(Vec2::ZERO, |&uv| surface.uv_transform.transform_point2(uv.into())),
                material: surface.material,
                joints,
                weights,
            }
        };
        Ok(positions.into_iter().enumerate().map(vertex).collect())
    }

    /// The four of the skin's joints that move each vertex most.
    fn influences(&self) -> Result<Vec<([u16; 4], [f32; 4])>> {
        let mut strongest: Vec<[(f32, f32); 4]> = Vec::new();
        for set in (0..).take_while(|&set| self.accessor(Semantic::Joints(set)).is_some()) {
            let joints = self.read::<4>(self.accessor(Semantic::Joints(set)))?;
            let weights = self.read::<4>(self.accessor(Semantic::Weights(set)))?;
            strongest.resize(self.count, Default::default());
            for (kept, (joints, weights)) in strongest.iter_mut().zip(joints.into_iter().zip(weights)) {
                for influence in joints.into_iter().zip(weights) {
                    if let Some(place) = kept.iter().position(|kept| kept.1 < influence.1) {
                        kept[place..].rotate_right(1);
                        kept[place] = influence;
                    }
                }
            }
        }
        let shares = |kept: [(f32, f32); 4]| {
            let total = kept.iter().map(|kept| kept.1).sum::<f32>().max(f32::MIN_POSITIVE);
            (kept.map(|kept| kept.0 as u16), kept.map(|kept| kept.1 / total))
        };
        Ok(strongest.into_iter().map(shares).collect())
    }

    fn skin(&self, mesh: &mut Mesh, joints: &[u16]) -> Result<()> {
        for joint in mesh.vertices.iter_mut().flat_map(|vertex| &mut vertex.joints) {
            let Some(&found) = joints.get(usize::from(*joint)) else {
                return fail(format!("a vertex uses joint {joint} of a skin that has {}", joints.len()));
            };
            *joint = found;
        }
        Ok(())
    }

    /// It has one or the other.
    fn triangles_and_lines(&self) -> Result<(Vec<u32>, Vec<[u32; 2]>)> {
        let mut list = match self.primitive.indices {
            Some(accessor) => self.source.indices(accessor)?,
            None => (0..self.count as u32).collect(),
        };
        if let Some(index) = list.iter().find(|&&index| index as usize >= self.count) {
            return fail(format!("a triangle uses vertex {index} of a mesh that has {}", self.count));
        }
        self.source.budget.spend::<[u32; 3]>(list.len())?;
        let mut lines = Vec::new();
        let triangles = match known(&self.primitive.mode, "primitive mode")? {
            Mode::Triangles => {
                list.truncate(list.len() / 3 * 3);
                list
            }
            Mode::TriangleStrip => {
                list.windows(3).enumerate().flat_map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect()
            }
            Mode::TriangleFan => list.windows(2).skip(1).flat_map(|edge| [list[0], edge[0], edge[1]]).collect(),
            mode => {
                list.extend(list.first().copied().filter(|_| mode == Mode::LineLoop));
                let (span, step) = match mode {
                    Mode::Points => (1, 1),
                    Mode::Lines => (2, 2),
                    _ => (2, 1),
                };
                lines.extend(list.windows(span).step_by(step).map(|ends| [ends[0], ends[span - 1]]));
                Vec::new()
            }
        };
        Ok((triangles, lines))
    }

    fn morphs(&self, first_weight: usize) -> Result<Vec<Morph>> {
        let mut morphs = Vec::new();
        for (weight, target) in (first_weight..).zip(self.primitive.targets.iter().flatten()) {
            self.source.budget.spend::<(Vec3, Vec3)>(self.count)?;
            let (positions, normals) = (self.read::<3>(target.positions)?, self.read_leniently::<3>(target.normals)?);
            let at = |list: &[[f32; 3]], index: usize| list.get(index).map_or(Vec3::ZERO, |&offset| offset.into());
            let offsets = (0..self.count).map(|index| (at(&positions, index), at(&normals, index))).collect();
            morphs.push(Morph { weight, first_vertex: 0, offsets });
        }
        Ok(morphs)
    }
}
