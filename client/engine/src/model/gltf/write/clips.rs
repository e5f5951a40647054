//! Clips, as animations with straight lines between their keys.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::document::Document;
use crate::model::{Channel, Clip, Model, Track};

#[derive(Default)]
struct Animation {
    samplers: Vec<Value>,
    channels: Vec<Value>,
}

/// `mesh_nodes` has each node that holds a mesh, with the morph weights that move it.
pub fn write(document: &mut Document, model: &Model, clip: &Clip, mesh_nodes: &[(usize, Vec<usize>)]) {
    let mut animation = Animation::default();
    let mut morph_keys = HashMap::new();
    for channel in &clip.channels {
        let node = Some(channel.joint).filter(|&joint| joint < model.skeleton.joints.len());
        let mut add = |path, (times, output)| animation.add(document, node.as_slice(), path, times, output);
        match &channel.track {
            Track::Translation(keys) => add("translation", split(keys, clip.seconds, |value| value.to_array().into())),
            Track::Rotation(keys) => add("rotation", split(keys, clip.seconds, |value| value.to_array().into())),
            Track::Scale(keys) => add("scale", split(keys, clip.seconds, |value| value.to_array().into())),
            Track::Weight(keys) => _ = morph_keys.insert(channel.joint, keys),
        }
    }
    // The format moves all of a mesh's weights together.
    for (node, weights) in mesh_nodes {
        let (mut times, mut own) = (Vec::new(), Clip::default());
        for (joint, &keys) in weights.iter().enumerate().filter_map(|(at, it)| Some((at, morph_keys.get(it)?))) {
            times.extend(split(keys, clip.seconds, |_| Vec::new()).0);
            own.channels.push(Channel { joint, track: Track::Weight(keys.clone()) });
        }
        times.sort_by(f32::total_cmp);
        times.dedup();
        let values = times.iter().flat_map(|&time| {
            let mut values = Vec::from_iter(weights.iter().map(|&weight| model.morph_weights[weight]));
            own.weigh(&mut values, time);
            values
        });
        let values = values.collect();
        animation.add(document, &[*node], "weights", times, values);
    }
    // The format has no empty animations, so one that moves nothing holds a mesh at its own size.
    if animation.channels.is_empty() {
        let nodes = Vec::from_iter(mesh_nodes.iter().map(|&(node, _)| node));
        animation.add(document, &nodes, "scale", vec![clip.seconds], vec![1.0; 3]);
    }
    document.add(
        "animations",
        json!({ "name": clip.name, "samplers": animation.samplers, "channels": animation.channels }),
    );
}

/// Times and values. The last key is held to the clip's end, and the two keys of a step get times of their own.
fn split<T: Copy>(keys: &[(f32, T)], seconds: f32, numbers: impl Fn(T) -> Vec<f32>) -> (Vec<f32>, Vec<f32>) {
    let held = keys.last().filter(|last| last.0 < seconds).map(|last| (seconds, last.1));
    let (mut times, values): (Vec<f32>, Vec<T>) = keys.iter().copied().chain(held).unzip();
    for index in (1..times.len()).rev() {
        times[index - 1] = times[index - 1].min(times[index].next_down());
    }
    (times, values.into_iter().flat_map(numbers).collect())
}

impl Animation {
    fn add(&mut self, document: &mut Document, nodes: &[usize], path: &str, times: Vec<f32>, values: Vec<f32>) {
        if nodes.is_empty() || values.is_empty() {
            return;
        }
        let output = match path {
            "weights" => document.floats(values.into_iter().map(|weight| [weight]), None),
            "rotation" => document.floats(values.as_chunks::<4>().0.iter().copied(), None),
            _ => document.floats(values.as_chunks::<3>().0.iter().copied(), None),
        };
        let sampler = self.samplers.len();
        self.samplers.push(json!({ "input": document.floats(times.into_iter().map(|t| [t]), None), "output": output }));
        self.channels
            .extend(nodes.iter().map(|node| json!({ "sampler": sampler, "target": { "node": node, "path": path } })));
    }
}
