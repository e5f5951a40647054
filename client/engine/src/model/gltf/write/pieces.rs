//! The format gives every primitive of a mesh the same morphs, so a level is cut into meshes by the morphs they have.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::Mesh;

pub struct Piece {
    /// Which of the model's morph weights move it, in order.
    pub weights: Vec<usize>,
    pub triangles: Vec<[u32; 3]>,
}

/// Vertices in a row, and the weights of the morphs that lie over them.
type Run = (Range<usize>, BTreeSet<usize>);

/// The model has `weight_count` weights, and a morph of any other never shows.
pub fn of(mesh: &Mesh, weight_count: usize) -> Vec<Piece> {
    let runs = runs(mesh, weight_count);
    let run_of = |corner: u32| {
        let run = runs.partition_point(|(vertices, _)| vertices.end <= corner as usize);
        runs.get(run).filter(|(vertices, _)| vertices.contains(&(corner as usize))).map(|_| run)
    };
    let mut by_runs: BTreeMap<[Option<usize>; 3], Vec<[u32; 3]>> = BTreeMap::new();
    for &corners in mesh.indices.as_chunks::<3>().0 {
        by_runs.entry(corners.map(run_of)).or_default().push(corners);
    }
    let mut by_weights: BTreeMap<BTreeSet<usize>, Vec<[u32; 3]>> = BTreeMap::new();
    for (corners, triangles) in by_runs {
        let weights = corners.into_iter().flatten().flat_map(|run| &runs[run].1).copied();
        by_weights.entry(weights.collect()).or_default().extend(triangles);
    }
    by_weights.into_iter().map(|(weights, triangles)| Piece { weights: Vec::from_iter(weights), triangles }).collect()
}

/// In order, and apart from each other.
fn runs(mesh: &Mesh, weight_count: usize) -> Vec<Run> {
    let mut morphs = Vec::from_iter(mesh.morphs.iter().filter(|morph| morph.weight < weight_count));
    morphs.sort_by_key(|morph| morph.first_vertex);
    let mut runs: Vec<Run> = Vec::new();
    for morph in morphs {
        let own = morph.first_vertex..morph.first_vertex + morph.offsets.len();
        match runs.last_mut().filter(|(vertices, _)| own.start < vertices.end) {
            Some((vertices, weights)) => {
                vertices.end = vertices.end.max(own.end);
                weights.insert(morph.weight);
            }
            None => runs.push((own, [morph.weight].into())),
        }
    }
    runs
}
