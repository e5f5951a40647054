//! A file's JSON and buffers.

use std::borrow::Cow;
use std::io;

use base64::Engine;
use gltf::json::validation::Checked;
use gltf::json::{Index, Root, buffer};

use super::{Result, container, fail};
use crate::model::budget::Budget;
use crate::model::{Beside, ModelError, pictures};

/// Those that change nothing that the engine draws, and those that it follows.
const EXTENSIONS: [&str; 5] =
    ["KHR_materials_", "KHR_lights_punctual", "KHR_mesh_quantization", "KHR_texture_transform", "EXT_texture_webp"];

pub struct Source<'a> {
    pub root: Root,
    pub budget: Budget,
    /// In all its buffers.
    pub stored_bytes: usize,
    buffers: Vec<Vec<u8>>,
    beside: Beside<'a>,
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

impl<'a> Source<'a> {
    pub fn open(bytes: &[u8], beside: Beside<'a>) -> Result<Self> {
        let budget = Budget::default();
        let (root, mut chunk) = container::open(bytes, &budget)?;
        let is_known = |name: &&String| EXTENSIONS.iter().any(|known| name.starts_with(known));
        if let Some(name) = root.extensions_required.iter().find(|name| !is_known(name)) {
            return fail(format!("it needs the extension {name:?}; export it without that"));
        }
        let mut source = Self { root, budget, stored_bytes: 0, buffers: Vec::new(), beside };
        for (index, buffer) in source.root.buffers.iter().enumerate() {
            let data = match &buffer.uri {
                Some(uri) => source.buffer(uri)?,
                None => chunk.take().unwrap_or_default(),
            };
            if (data.len() as u64) < buffer.byte_length.0 {
                return fail(format!("buffer {index} has {} of its {} bytes", data.len(), buffer.byte_length.0));
            }
            source.stored_bytes += data.len();
            source.buffers.push(data);
        }
        Ok(source)
    }

    fn buffer(&self, uri: &str) -> Result<Vec<u8>> {
        let data = fetch(uri, self.beside).or_else(|error| match path_in(uri) {
            Some(path) => fail(format!("cannot read {path:?}: {error}")),
            None => fail(error.to_string()),
        })?;
        self.budget.spend::<u8>(data.len())?;
        Ok(data)
    }

    pub fn picture(&self, uri: &str) -> io::Result<Vec<u8>> {
        fetch(uri, &|path| pictures::find(path, self.beside))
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

/// `None` if the URI holds its data itself.
pub fn path_in(uri: &str) -> Option<Cow<'_, str>> {
    (!uri.starts_with("data:")).then(|| percent_encoding::percent_decode_str(uri).decode_utf8_lossy())
}

fn fetch(uri: &str, beside: Beside) -> io::Result<Vec<u8>> {
    match path_in(uri) {
        Some(_) if uri.contains("://") => Err(io::Error::other("it is not a file beside the model")),
        Some(path) => beside(&path),
        None => {
            let (_, text) = uri.split_once(";base64,").ok_or(io::Error::other("a data URI is not in base64"))?;
            let decoded = base64::engine::general_purpose::STANDARD.decode(text);
            decoded.map_err(|error| io::Error::other(format!("a data URI is damaged: {error}")))
        }
    }
}
