//! The frames of a `.x` file, which become joints, and the animation sets that move them.

use std::collections::{HashMap, HashSet};
use std::ptr;

use glam::{Affine3A, Quat, Vec3};

use super::objects::{Index, MAX_DEPTH, Numbers, Object};
use super::{Result, fail};
use crate::model::{Channel, Clip, Joint, Skeleton, Track};

/// What the format assumes where a file does not say.
const TICKS_PER_SECOND: f32 = 4800.0;
/// References let a small file name the same things over and over.
const MAX_MESHES: usize = 100_000;
const MAX_KEY_NUMBERS: usize = 32_000_000;

#[derive(Default)]
pub struct Frames<'a> {
    pub skeleton: Skeleton,
    /// Each with the joint that carries it.
    pub meshes: Vec<(&'a Object<'a>, u16)>,
    named: HashMap<&'a [u8], u16>,
}

impl<'a> Frames<'a> {
    pub fn read(file: &'a Object<'a>, index: &Index<'a>) -> Result<Self> {
        let mut frames = Self::default();
        frames.visit(file, None, index, 0)?;
        // A mesh at the top is drawn there only if no frame places it.
        let in_frames = frames.meshes.iter().filter(|(_, joint)| *joint > 0);
        let placed: HashSet<_> = in_frames.map(|&(mesh, _)| ptr::from_ref(mesh)).collect();
        frames.meshes.retain(|&(mesh, joint)| joint > 0 || !placed.contains(&ptr::from_ref(mesh)));
        Ok(frames)
    }

    pub fn named(&self, name: &[u8]) -> Option<u16> {
        self.named.get(name).copied()
    }

    pub fn add_joint(&mut self, parent: Option<u16>, local: Affine3A, inverse_bind: Affine3A) -> Result<u16> {
        let Ok(number) = u16::try_from(self.skeleton.joints.len()) else {
            return fail(format!("it has more than {} frames and bones", u16::MAX));
        };
        let (scale, rotation, translation) = split(local);
        self.skeleton.joints.push(Joint {
            parent: parent.map(usize::from),
            translation,
            rotation,
            scale,
            inverse_bind,
        });
        Ok(number)
    }

    fn visit(&mut self, frame: &'a Object<'a>, parent: Option<u16>, index: &Index<'a>, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH || self.meshes.len() > MAX_MESHES {
            return frame.fail("it contains itself, or too many meshes");
        }
        let matrix = frame.children.iter().find(|child| child.is("FrameTransformMatrix"));
        let local = matrix.map_or(Ok(Affine3A::IDENTITY), |matrix| matrix.numbers().matrix())?;
        let joint = self.add_joint(parent, local, Affine3A::IDENTITY)?;
        self.named.entry(&frame.name).or_insert(joint);
        self.meshes.extend(index.children(frame, "Mesh").map(|mesh| (mesh, joint)));
        index.children(frame, "Frame").try_for_each(|child| self.visit(child, Some(joint), index, depth + 1))
    }

    pub fn clips(&self, file: &'a Object<'a>, index: &Index<'a>) -> Result<Vec<Clip>> {
        let (mut clips, mut rate, mut numbers_read) = (Vec::new(), TICKS_PER_SECOND, 0);
        for object in &file.children {
            if object.is("AnimTicksPerSecond") {
                rate = object.numbers().floats::<1>()?[0].max(1.0);
            }
            if !object.is("AnimationSet") {
                continue;
            }
            let mut clip = Clip { name: String::from_utf8_lossy(&object.name).into_owned(), ..Clip::default() };
            for animation in index.children(object, "Animation") {
                numbers_read += animation.children.iter().map(|child| 1 + child.number_count()).sum::<usize>();
                if numbers_read > MAX_KEY_NUMBERS {
                    return fail(format!("its animations have more than {MAX_KEY_NUMBERS} numbers"));
                }
                let target = animation.children.iter().find(|child| child.kind.is_empty() || child.is("Frame"));
                let Some(joint) = target.and_then(|frame| self.named(&frame.name)) else { continue };
                for keys in animation.children.iter().filter(|child| child.is("AnimationKey")) {
                    let tracks = tracks(keys, rate, &mut clip.seconds)?;
                    clip.channels.extend(tracks.into_iter().map(|track| Channel { joint: joint.into(), track }));
                }
            }
            clips.push(clip);
        }
        Ok(clips)
    }
}

/// Raises `seconds` to the time of the last key.
fn tracks(object: &Object, rate: f32, seconds: &mut f32) -> Result<Vec<Track>> {
    fn keys<T>(numbers: &mut Numbers, rate: f32, value: impl Fn(&mut Numbers) -> Result<T>) -> Result<Vec<(f32, T)>> {
        let mut keys = numbers.list(|numbers| Ok((numbers.floats::<2>()?[0].max(0.0) / rate, value(numbers)?)))?;
        keys.sort_by(|one, other| one.0.total_cmp(&other.0));
        Ok(keys)
    }
    fn last<T>(keys: Vec<(f32, T)>, seconds: &mut f32) -> Vec<(f32, T)> {
        *seconds = keys.last().map_or(*seconds, |key| key.0.max(*seconds));
        keys
    }
    // A key's quaternion has w first, and turns the opposite way to a matrix. The mirror undoes that for x and y.
    let rotation = |numbers: &mut Numbers| numbers.floats().map(|[w, x, y, z]| sound(Quat::from_xyzw(x, y, -z, w)));
    let numbers = &mut object.numbers();
    Ok(match numbers.index(5)? {
        0 => vec![Track::Rotation(last(keys(numbers, rate, rotation)?, seconds))],
        1 => vec![Track::Scale(last(keys(numbers, rate, |numbers| numbers.floats().map(Vec3::from))?, seconds))],
        2 => vec![Track::Translation(last(keys(numbers, rate, |numbers| numbers.vector())?, seconds))],
        _ => {
            let keys = last(keys(numbers, rate, |numbers| numbers.matrix().map(split))?, seconds);
            vec![
                Track::Scale(keys.iter().map(|&(time, parts)| (time, parts.0)).collect()),
                Track::Rotation(keys.iter().map(|&(time, parts)| (time, parts.1)).collect()),
                Track::Translation(keys.iter().map(|&(time, parts)| (time, parts.2)).collect()),
            ]
        }
    })
}

fn split(matrix: Affine3A) -> (Vec3, Quat, Vec3) {
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    (scale, sound(rotation), translation)
}

/// A matrix that flattens has no rotation to speak of.
fn sound(rotation: Quat) -> Quat {
    Some(rotation.normalize()).filter(|rotation| rotation.is_finite()).unwrap_or(Quat::IDENTITY)
}
