//! The JSON and the buffer of a file that is being written.

use std::collections::{BTreeMap, HashMap};

use gltf::binary::{Glb, Header};
use gltf::json::accessor::ComponentType;
use serde_json::{Value, json};

/// What a buffer view is for, in OpenGL's numbers.
pub const VERTICES: Option<u32> = Some(34962);
pub const INDICES: Option<u32> = Some(34963);

#[derive(Default)]
pub struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    buffer: Vec<u8>,
    /// Accessors by their description and bytes, since a clip's channels mostly share their times.
    written: HashMap<(String, Vec<u8>), usize>,
}

impl Document {
    /// Adds to one of the file's lists, and returns the index there.
    pub fn add(&mut self, list: &'static str, value: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(value);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    pub fn floats<const WIDTH: usize>(
        &mut self,
        all: impl Iterator<Item = [f32; WIDTH]>,
        target: Option<u32>,
    ) -> usize {
        let all: Vec<[f32; WIDTH]> = all.collect();
        let mut accessor = described(ComponentType::F32, WIDTH, all.len());
        // Positions and times must give their range.
        if WIDTH == 1 || WIDTH == 3 {
            let bound = |pick: fn(f32, f32) -> f32| {
                Value::from_iter((0..WIDTH).map(|axis| all.iter().map(|element| element[axis]).reduce(pick)))
            };
            (accessor["min"], accessor["max"]) = (bound(f32::min), bound(f32::max));
        }
        self.accessor(accessor, all.iter().flatten().flat_map(|number| number.to_le_bytes()).collect(), target)
    }

    /// Numbers from 0 to 1, given in 65,535ths.
    pub fn shares(&mut self, all: &[[u16; 4]]) -> usize {
        let mut accessor = described(ComponentType::U16, 4, all.len());
        accessor["normalized"] = true.into();
        self.accessor(accessor, all.iter().flatten().flat_map(|share| share.to_le_bytes()).collect(), VERTICES)
    }

    /// In as few bytes as hold them. The greatest value of each size is reserved.
    pub fn integers(&mut self, all: &[u32], width: usize, target: Option<u32>) -> usize {
        let component = match all.iter().max() {
            Some(0..0xff) if width > 1 => ComponentType::U8,
            Some(0..0xffff) => ComponentType::U16,
            _ => ComponentType::U32,
        };
        let bytes = all.iter().flat_map(|number| number.to_le_bytes().into_iter().take(component.size()));
        self.accessor(described(component, width, all.len() / width), bytes.collect(), target)
    }

    fn accessor(&mut self, mut accessor: Value, bytes: Vec<u8>, target: Option<u32>) -> usize {
        let key = (format!("{accessor}{target:?}"), bytes);
        if let Some(&index) = self.written.get(&key) {
            return index;
        }
        accessor["bufferView"] = self.view(&key.1, target).into();
        let index = self.add("accessors", accessor);
        self.written.insert(key, index);
        index
    }

    pub fn finish(mut self) -> Vec<u8> {
        if !self.buffer.is_empty() {
            self.add("buffers", json!({ "byteLength": self.buffer.len() }));
        }
        let mut root = json!({ "asset": { "version": "2.0" }, "scene": 0 });
        self.lists.into_iter().for_each(|(name, list)| root[name] = list.into());
        // The length is worked out as it is written.
        let header = Header { magic: *b"glTF", version: 2, length: 0 };
        let bin = (!self.buffer.is_empty()).then(|| self.buffer.into());
        Glb { header, json: root.to_string().into_bytes().into(), bin }.to_vec().expect("memory can be written")
    }
}

fn described(component: ComponentType, width: usize, count: usize) -> Value {
    let shape = match width {
        1 => "SCALAR".into(),
        16 => "MAT4".into(),
        _ => format!("VEC{width}"),
    };
    json!({ "componentType": component.as_gl_enum(), "type": shape, "count": count })
}
