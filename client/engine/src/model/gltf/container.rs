//! The JSON of a file, and a GLB's binary chunk.

use gltf::json::{self, Root};
use serde_json::Value;

use super::{Result, fail};
use crate::model::ModelError;
use crate::model::budget::Budget;

const GLB_HEADER_BYTES: usize = 12;

pub fn open(bytes: &[u8], budget: &Budget) -> Result<(Root, Option<Vec<u8>>)> {
    budget.spend::<u8>(bytes.len())?;
    if !bytes.starts_with(b"glTF") {
        return Ok((parse(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes), budget)?, None));
    }
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    word(4).into_iter().try_for_each(|version| check_version(&format!("{version}.0")))?;
    let Some(length) = word(8).filter(|length| (GLB_HEADER_BYTES..=bytes.len()).contains(length)) else {
        return fail("it is cut short: its header gives another length");
    };
    let glb = gltf::Glb::from_slice(&bytes[..length]).or_else(|error| fail(format!("it is not GLB 2: {error}")))?;
    Ok((parse(&glb.json, budget)?, glb.bin.map(Into::into)))
}

fn parse(json: &[u8], budget: &Budget) -> Result<Root> {
    // Two bytes of text can become an object of the largest kind.
    let count = |marks: &[u8]| json.iter().filter(|byte| marks.contains(byte)).count();
    budget.spend::<json::Material>(count(b"{"))?;
    budget.spend::<[Value; 2]>(count(b",["))?;
    let refusal = |error: serde_json::Error| match error.is_eof() {
        true => ModelError(format!("it is cut short, at line {}", error.line())),
        false => ModelError(format!("it is not glTF 2: {error}")),
    };
    // Only the first way of parsing names a line, so the second is for files that need it.
    let root: Root = serde_json::from_slice(json).or_else(|error| {
        let mut file: Value = serde_json::from_slice(json).map_err(refusal)?;
        file.pointer("/asset/version").and_then(Value::as_str).into_iter().try_for_each(check_version)?;
        if complete(&mut file) { serde_json::from_value(file) } else { Err(error) }.map_err(refusal)
    })?;
    check_version(&root.asset.version).map(|()| root)
}

fn check_version(version: &str) -> Result<()> {
    if version.starts_with("2.") { Ok(()) } else { fail(format!("it is glTF {version:?}, and only version 2 is read")) }
}

/// The format allows a scene without nodes, and a channel that moves something other than a node. The `gltf` crate
/// does not. Says whether the file had either.
fn complete(file: &mut Value) -> bool {
    fn objects<'a>(
        file: &'a mut Value,
        list: &str,
    ) -> impl Iterator<Item = &'a mut serde_json::Map<String, Value>> + use<'a> {
        file.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
    }
    let mut has_changed = false;
    for scene in objects(file, "scenes").filter(|scene| !scene.contains_key("nodes")) {
        scene.insert("nodes".into(), Value::Array(Vec::new()));
        has_changed = true;
    }
    for channels in objects(file, "animations").filter_map(|clip| clip.get_mut("channels")?.as_array_mut()) {
        has_changed |= channels.extract_if(.., |channel| channel.pointer("/target/node").is_none()).count() > 0;
    }
    has_changed
}
