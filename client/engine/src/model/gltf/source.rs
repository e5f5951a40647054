//! A file's JSON and buffers, and how much may be made of them.

use std::cell::Cell;
use std::io;

use base64::Engine;
use gltf::json::validation::Checked;
use gltf::json::{Index, Root, buffer};

use super::{ModelError, Result, fail};

/// What one model may take in memory. A small file can name the same data over and over, so the limit is on what is
/// made of it. It allows a few million vertices, or eight textures of 4,096 pixels a side.
const MAX_BYTES: usize = 768 << 20;
const GLB_HEADER_BYTES: usize = 12;

/// Those that change nothing that the engine draws, and those that it follows.
const EXTENSIONS: [&str; 4] =
    ["KHR_materials_", "KHR_lights_punctual", "KHR_mesh_quantization", "KHR_texture_transform"];

type Beside<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

pub struct Source<'a> {
    pub root: Root,
    buffers: Vec<Vec<u8>>,
    beside: Beside<'a>,
    bytes_left: Cell<usize>,
}

pub fn item<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| ModelError(format!("it uses {what} {index}, but has only {}", list.len())))
}

pub fn known<T: Copy>(value: &Checked<T>, what: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => fail(format!("it has an unknown {what}")),
    }
}

/// The JSON, and the binary chunk if there is one.
fn split(bytes: &[u8]) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).to_vec(), None));
    }
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let Some(length) = word(8).filter(|length| (GLB_HEADER_BYTES..=bytes.len()).contains(length)) else {
        return fail("it is cut short: its header gives another length");
    };
    let glb = gltf::Glb::from_slice(&bytes[..length]).or_else(|error| fail(format!("it is not GLB 2: {error}")))?;
    Ok((glb.json.into_owned(), glb.bin.map(Into::into)))
}

impl<'a> Source<'a> {
    pub fn open(bytes: &[u8], beside: Beside<'a>) -> Result<Self> {
        let (json, mut chunk) = split(bytes)?;
        let root: Root = serde_json::from_slice(&json).or_else(|error| fail(format!("it is not glTF 2: {error}")))?;
        if !root.asset.version.starts_with("2.") {
            return fail(format!("it is glTF {:?}, and only version 2 is read", root.asset.version));
        }
        let is_known = |name: &&String| EXTENSIONS.iter().any(|known| name.starts_with(known));
        if let Some(name) = root.extensions_required.iter().find(|name| !is_known(name)) {
            return fail(format!("it needs the extension {name:?}; export it without that"));
        }
        let mut source = Self { root, buffers: Vec::new(), beside, bytes_left: Cell::new(MAX_BYTES) };
        for (index, buffer) in source.root.buffers.iter().enumerate() {
            let data = match &buffer.uri {
                Some(uri) => source.fetch(uri)?,
                None => chunk.take().unwrap_or_default(),
            };
            if (data.len() as u64) < buffer.byte_length.0 {
                return fail(format!("buffer {index} has {} of its {} bytes", data.len(), buffer.byte_length.0));
            }
            source.buffers.push(data);
        }
        Ok(source)
    }

    /// To be called before making room for `count` of `T`.
    pub fn spend<T>(&self, count: usize) -> Result<()> {
        let left = count.checked_mul(size_of::<T>()).and_then(|bytes| self.bytes_left.get().checked_sub(bytes));
        let Some(left) = left else { return fail(format!("it would take more than {} MiB", MAX_BYTES >> 20)) };
        self.bytes_left.set(left);
        Ok(())
    }

    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        let data = if let Some(inline) = uri.strip_prefix("data:") {
            let Some((_, text)) = inline.split_once(";base64,") else { return fail("a data URI is not in base64") };
            let decoded = base64::engine::general_purpose::STANDARD.decode(text);
            decoded.or_else(|error| fail(format!("a data URI is damaged: {error}")))?
        } else if uri.contains("://") {
            return fail(format!("{uri:?} is not a file beside it"));
        } else {
            let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
            (self.beside)(&path).or_else(|error| fail(format!("cannot read {path:?}: {error}")))?
        };
        self.spend::<u8>(data.len())?;
        Ok(data)
    }

    /// Its bytes, and their stride if it has one.
    pub fn view(&self, index: Index<buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        item(&self.root.buffers, view.buffer, "buffer")?;
        let (start, length) = (view.byte_offset.unwrap_or_default().0 as usize, view.byte_length.0 as usize);
        match self.buffers[view.buffer.value()].get(start..).and_then(|rest| rest.get(..length)) {
            Some(bytes) => Ok((bytes, view.byte_stride.map(|stride| stride.0))),
            None => fail(format!("buffer view {index} reaches beyond its buffer")),
        }
    }
}
