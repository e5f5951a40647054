//! Animations. The engine draws straight lines between keys, so steps and splines become more keys.

use glam::{Quat, Vec4};
use gltf::json::animation::{Interpolation, Property, Sampler};

use super::rig::{Rig, unit};
use super::source::{Source, item, known};
use super::{Result, fail};
use crate::model::{Channel, Clip, MAX_CLIP_SECONDS, Track};

const SPLINE_KEYS_PER_SECOND: f32 = 60.0;
const MAX_KEYS_PER_SPLINE: usize = 32;

type Keys = Vec<(f32, Vec4)>;

pub fn read(source: &Source, rig: &Rig) -> Result<Vec<Clip>> {
    let mut clips = Vec::new();
    for animation in &source.root.animations {
        let mut clip = Clip { name: animation.name.clone().unwrap_or_default(), ..Clip::default() };
        for channel in &animation.channels {
            let (sampler, node) = (item(&animation.samplers, channel.sampler, "sampler")?, channel.target.node);
            item(&source.root.nodes, node, "node")?;
            let times = times(source, sampler)?;
            clip.seconds = times.iter().fold(clip.seconds, |longest, &time| longest.max(time));
            let keys = |values: Vec<Vec4>| keys(source, sampler, &times, &values);
            let vectors = || {
                let values = source.floats(sampler.output)?.into_iter().map(|[x, y, z]| Vec4::new(x, y, z, 0.0));
                Ok(keys(values.collect())?.into_iter().map(|(time, value)| (time, value.truncate())).collect())
            };
            let track = match known(&channel.target.path, "animated property")? {
                Property::Translation => Track::Translation(vectors()?),
                Property::Scale => Track::Scale(vectors()?),
                Property::Rotation => {
                    let keys = keys(source.floats::<4>(sampler.output)?.into_iter().map(Vec4::from).collect())?;
                    Track::Rotation(keys.into_iter().map(|(time, turn)| (time, unit(Quat::from_vec4(turn)))).collect())
                }
                Property::MorphTargetWeights => {
                    let weights = rig.weights_of.get(&node.value()).cloned().unwrap_or_default();
                    let values = source.floats::<1>(sampler.output)?;
                    for (morph, joint) in weights.clone().enumerate() {
                        let own = values.iter().skip(morph).step_by(weights.len()).map(|&[value]| Vec4::splat(value));
                        let keys = keys(own.collect())?.into_iter().map(|(time, value)| (time, value.x));
                        clip.channels.push(Channel { joint, track: Track::Weight(keys.collect()) });
                    }
                    continue;
                }
            };
            clip.channels.push(Channel { joint: rig.joint_of[node.value()], track });
        }
        clips.push(clip);
    }
    Ok(clips)
}

fn times(source: &Source, sampler: &Sampler) -> Result<Vec<f32>> {
    let times = source.floats::<1>(sampler.input)?.into_flattened();
    if times.is_empty() || !times.is_sorted() || times.iter().any(|time| time.abs() > MAX_CLIP_SECONDS) {
        return fail(format!("accessor {} must hold times in order, up to {MAX_CLIP_SECONDS} seconds", sampler.input));
    }
    Ok(times)
}

fn keys(source: &Source, sampler: &Sampler, times: &[f32], values: &[Vec4]) -> Result<Keys> {
    let interpolation = known(&sampler.interpolation, "interpolation")?;
    let is_spline = interpolation == Interpolation::CubicSpline;
    if values.len() != times.len() * if is_spline { 3 } else { 1 } {
        return fail(format!("accessor {} does not have a value for each time", sampler.output));
    }
    source.budget.spend::<(f32, Vec4)>(times.len() * if is_spline { MAX_KEYS_PER_SPLINE } else { 2 })?;
    let plain = times.iter().copied().zip(values.iter().copied());
    Ok(match interpolation {
        Interpolation::Linear => plain.collect(),
        Interpolation::Step => {
            let ends = times.iter().skip(1).chain(times.last());
            plain.zip(ends).flat_map(|((start, value), &end)| [(start, value), (end, value)]).collect()
        }
        Interpolation::CubicSpline => spline(times, values.as_chunks().0),
    })
}

/// Each key has a tangent that leads in, a value, and a tangent that leads out.
fn spline(times: &[f32], values: &[[Vec4; 3]]) -> Keys {
    let mut keys = vec![(times[0], values[0][1])];
    for (times, ends) in times.windows(2).zip(values.windows(2)) {
        let (seconds, [_, from, leaving], [arriving, to, _]) = (times[1] - times[0], ends[0], ends[1]);
        let steps = ((seconds * SPLINE_KEYS_PER_SECOND).ceil() as usize).clamp(1, MAX_KEYS_PER_SPLINE);
        keys.extend((1..=steps).map(|step| step as f32 / steps as f32).map(|t| {
            let bend = (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t) * seconds);
            ((times[0] + seconds * t).min(times[1]), from.lerp(to, t * t * (3.0 - 2.0 * t)) + bend)
        }));
    }
    keys
}
