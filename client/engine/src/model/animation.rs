//! Skeletons and the clips that move them.

use glam::{Affine3A, FloatExt, Quat, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// Comes before this joint in the skeleton.
    pub parent: Option<usize>,
    /// Where the joint rests, relative to its parent.
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// From the mesh's space to the joint's.
    pub inverse_bind: Affine3A,
}

#[derive(Clone, Debug, Default)]
pub struct Skeleton {
    /// The space in which joints without a parent stand.
    pub root: Affine3A,
    pub joints: Vec<Joint>,
}

/// Keys of one property, as seconds and a value, in order of time. Values between keys are interpolated.
#[derive(Clone, Debug)]
pub enum Track {
    Translation(Vec<(f32, Vec3)>),
    Rotation(Vec<(f32, Quat)>),
    Scale(Vec<(f32, Vec3)>),
    /// How much of a morph shows. Its channel's `joint` is the morph's [`super::Morph::weight`].
    Weight(Vec<(f32, f32)>),
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub joint: usize,
    pub track: Track,
}

#[derive(Clone, Debug, Default)]
pub struct Clip {
    pub name: String,
    pub seconds: f32,
    pub channels: Vec<Channel>,
}

/// A moment in one of a model's clips.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playback {
    pub clip: usize,
    /// From 0 at the start of the clip to 1 at its end.
    pub progress: f32,
}

/// A model's shape at one moment.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// For each joint, the matrix that takes its vertices to where they are.
    pub joints: Vec<Affine3A>,
    /// How much of each morph shows.
    pub weights: Vec<f32>,
}

impl Clip {
    /// Moves the weights of morphs that the clip has keys for.
    pub(super) fn weigh(&self, weights: &mut [f32], seconds: f32) {
        for channel in &self.channels {
            if let (Track::Weight(keys), Some(weight)) = (&channel.track, weights.get_mut(channel.joint)) {
                sample(weight, keys, seconds, FloatExt::lerp);
            }
        }
    }
}

impl Skeleton {
    /// Adds a joint that turns about a point in the mesh's space, and returns its index.
    pub fn add_pivot(&mut self, parent: Option<usize>, pivot: Vec3) -> usize {
        let translation = parent.map_or(pivot, |parent| self.joints[parent].inverse_bind.transform_point3(pivot));
        let inverse_bind = Affine3A::from_translation(-pivot);
        self.joints.push(Joint { parent, translation, rotation: Quat::IDENTITY, scale: Vec3::ONE, inverse_bind });
        self.joints.len() - 1
    }

    /// For each joint, the matrix that takes its vertices to where they are at a moment of a clip.
    pub fn pose(&self, clip: &Clip, seconds: f32) -> Vec<Affine3A> {
        let mut joints = self.joints.clone();
        for channel in &clip.channels {
            let Some(joint) = joints.get_mut(channel.joint) else { continue };
            match &channel.track {
                Track::Translation(keys) => sample(&mut joint.translation, keys, seconds, Vec3::lerp),
                Track::Rotation(keys) => sample(&mut joint.rotation, keys, seconds, Quat::slerp),
                Track::Scale(keys) => sample(&mut joint.scale, keys, seconds, Vec3::lerp),
                Track::Weight(_) => {}
            }
        }
        let mut placed: Vec<Affine3A> = Vec::with_capacity(joints.len());
        for joint in &joints {
            let parent = joint.parent.and_then(|parent| placed.get(parent)).unwrap_or(&self.root);
            let local = Affine3A::from_scale_rotation_translation(joint.scale, joint.rotation, joint.translation);
            placed.push(*parent * local);
        }
        placed.iter().zip(&joints).map(|(placed, joint)| *placed * joint.inverse_bind).collect()
    }
}

fn sample<T: Copy>(value: &mut T, keys: &[(f32, T)], seconds: f32, mix: impl Fn(T, T, f32) -> T) {
    let (past, coming) = keys.split_at(keys.partition_point(|key| key.0 <= seconds));
    *value = match (past.last(), coming.first()) {
        (Some(&(start, from)), Some(&(end, to))) => mix(from, to, (seconds - start) / (end - start)),
        (Some(only), None) | (None, Some(only)) => only.1,
        (None, None) => *value,
    };
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use glam::vec3;

    use super::*;

    #[test]
    fn a_child_follows_its_parent_between_keys_and_holds_after_the_last() {
        let mut skeleton = Skeleton::default();
        let shoulder = skeleton.add_pivot(None, Vec3::Y);
        let hand = skeleton.add_pivot(Some(shoulder), vec3(1.0, 1.0, 0.0));
        let keys = vec![(0.0, Quat::IDENTITY), (2.0, Quat::from_rotation_z(FRAC_PI_2))];
        let channels = vec![Channel { joint: shoulder, track: Track::Rotation(keys) }];
        let clip = Clip { seconds: 3.0, channels, ..Clip::default() };
        let fingertip = |seconds| skeleton.pose(&clip, seconds)[hand].transform_point3(vec3(2.0, 1.0, 0.0));
        assert!(fingertip(1.0).abs_diff_eq(vec3(2f32.sqrt(), 1.0 + 2f32.sqrt(), 0.0), 1e-3));
        assert!(fingertip(3.0).abs_diff_eq(vec3(0.0, 3.0, 0.0), 1e-3));
    }
}
