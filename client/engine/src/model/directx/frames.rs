//! The frames of a `.x` file, which become joints, and the animation sets that move them.

use std::collections::{HashMap, HashSet};
use std::ptr;

use glam::{Affine3A, Quat, Vec3};

use super::objects::{Index, MAX_DEPTH, Numbers, Object};
use super::{Budget, Result, fail};
use crate::model::{Channel, Clip, Joint, MAX_CLIP_SECONDS, Skeleton, Track};

/// What the format assumes where a file does not say.
const TICKS_PER_SECOND: f32 = 4800.0;
/// Some files that do not say count in frames of film. They are known by clips that would be too short to see.
const FILM_RATE: f32 = 30.0;
const SHORTEST_CLIP_SECONDS: f32 = 0.2;

pub struct Frames<'a> {
    pub skeleton: Skeleton,
    /// Each with the joint that carries it.
    pub meshes: Vec<(&'a Object<'a>, u16)>,
    /// For each joint, what its frame's matrix does besides scaling, turning and moving. All that it holds takes this on.
    shears: Vec<Affine3A>,
    named: HashMap<&'a [u8], u16>,
    index: &'a Index<'a>,
    budget: &'a Budget,
}

impl<'a> Frames<'a> {
    pub fn read(file: &'a Object<'a>, index: &'a Index<'a>, budget: &'a Budget) -> Result<Self> {
        let (skeleton, meshes, shears, named) = Default::default();
        let mut frames = Self { skeleton, meshes, shears, named, index, budget };
        frames.visit(file, None, 0)?;
        // A mesh at the top is drawn there only if no frame places it.
        let in_frames = frames.meshes.iter().filter(|(_, joint)| *joint > 0);
        let placed: HashSet<_> = in_frames.map(|&(mesh, _)| ptr::from_ref(mesh)).collect();
        frames.meshes.retain(|&(mesh, joint)| joint > 0 || !placed.contains(&ptr::from_ref(mesh)));
        Ok(frames)
    }

    /// A frame's name has lost any spaces that it had.
    pub fn named(&self, name: &[u8]) -> Option<u16> {
        let joined: Vec<u8> = name.iter().copied().filter(|&byte| byte != b' ').collect();
        self.named.get(name).or(self.named.get(&joined[..])).copied()
    }

    /// A joint by which a frame moves vertices, since each mesh binds to the frame in its own way.
    pub fn bind(&mut self, frame: u16, offset: Affine3A) -> Result<u16> {
        let joint = self.add_joint(Some(frame), Affine3A::IDENTITY)?;
        self.skeleton.joints[usize::from(joint)].inverse_bind = self.shears[usize::from(frame)] * offset;
        Ok(joint)
    }

    fn add_joint(&mut self, parent: Option<u16>, local: Affine3A) -> Result<u16> {
        // One number is kept for the joint that a GLB adds.
        let Some(number) = u16::try_from(self.shears.len()).ok().filter(|&number| number < u16::MAX - 1) else {
            return fail(format!("it has more than {} frames and bones", u16::MAX - 1));
        };
        let (scale, rotation, translation) = split(local);
        let shear = Affine3A::from_scale_rotation_translation(scale, rotation, translation).inverse() * local;
        let shear = if shear.is_finite() { Affine3A::from_mat3(shear.matrix3.into()) } else { Affine3A::IDENTITY };
        self.budget.spend::<[Joint; 3]>(1)?;
        self.shears.push(shear);
        self.skeleton.joints.push(Joint {
            parent: parent.map(usize::from),
            translation,
            rotation,
            scale,
            inverse_bind: shear,
        });
        Ok(number)
    }

    fn visit(&mut self, frame: &'a Object<'a>, parent: Option<u16>, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return frame.fail("it contains itself");
        }
        // References let a small file name the same things over and over.
        self.budget.spend::<[usize; 8]>(frame.children.len())?;
        let (index, matrix) = (self.index, frame.child("FrameTransformMatrix"));
        let local = matrix.map_or(Ok(Affine3A::IDENTITY), |matrix| matrix.numbers().matrix())?;
        let joint = self.add_joint(parent, parent.map_or(local, |parent| self.shears[usize::from(parent)] * local))?;
        self.named.entry(&frame.name).or_insert(joint);
        self.meshes.extend(index.children(frame, "Mesh").map(|mesh| (mesh, joint)));
        index.children(frame, "Frame").try_for_each(|child| self.visit(child, Some(joint), depth + 1))
    }

    pub fn clips(&self, file: &'a Object<'a>) -> Result<Vec<Clip>> {
        let stated = file.child("AnimTicksPerSecond").map(rate_in).transpose()?;
        let clips = self.clips_at(file, stated.unwrap_or(TICKS_PER_SECOND))?;
        let is_film = stated.is_none() && clips.iter().all(|clip| clip.seconds < SHORTEST_CLIP_SECONDS);
        if is_film { self.clips_at(file, FILM_RATE) } else { Ok(clips) }
    }

    /// A rate that is stated holds for the sets after it.
    fn clips_at(&self, file: &'a Object<'a>, mut rate: f32) -> Result<Vec<Clip>> {
        let mut clips = Vec::new();
        for object in &file.children {
            if object.is("AnimTicksPerSecond") {
                rate = rate_in(object)?;
            } else if object.is("AnimationSet") {
                clips.push(self.clip(object, rate)?);
            }
        }
        Ok(clips)
    }

    fn clip(&self, set: &'a Object<'a>, rate: f32) -> Result<Clip> {
        let mut clip = Clip { name: String::from_utf8_lossy(&set.name).into_owned(), ..Clip::default() };
        for animation in self.index.children(set, "Animation") {
            self.budget.spend::<[f32; 3]>(animation.weight)?;
            let placed = self.index.children(animation, "Frame").next();
            let Some(joint) = placed.and_then(|frame| self.named(&frame.name)) else { continue };
            for keys in animation.children.iter().filter(|child| child.is("AnimationKey")) {
                let tracks = tracks(keys, rate, &mut clip.seconds)?;
                self.budget.spend::<Channel>(tracks.len())?;
                clip.channels.extend(tracks.into_iter().map(|track| Channel { joint: joint.into(), track }));
            }
        }
        if clip.seconds > MAX_CLIP_SECONDS {
            return set.fail(&format!("it lasts more than {MAX_CLIP_SECONDS} seconds"));
        }
        Ok(clip)
    }
}

fn rate_in(object: &Object) -> Result<f32> {
    object.numbers().floats().map(|[rate]| if rate > 0.0 { rate } else { TICKS_PER_SECOND })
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
