//! Reads a model's files, watches them, and writes a GLB.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use independencia_art::{File, MAX_FILE_BYTES, locate};
use independencia_engine::Model;
use independencia_protocol::stored;

/// A change must also hold still for this long, so that a file is seldom read while it is being written.
const WATCH_PERIOD: Duration = Duration::from_millis(300);

/// Each file's size and time, if it is there. It is named as the model names it, and the model itself by `None`.
type Stamps = BTreeMap<Option<String>, Option<(u64, SystemTime)>>;

/// Its error does not name the model's own file.
pub type Reading = (Result<Model>, Watch);

/// All the files that one reading of a model asked for, even in vain.
pub struct Watch {
    pub path: PathBuf,
    when_read: Stamps,
    last_seen: Stamps,
    next_look: Option<Instant>,
}

fn stamp(model: &Path, name: Option<&str>) -> Option<(u64, SystemTime)> {
    let metadata = name.map_or(Ok(model.into()), |name| locate(model, name)).ok()?.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

pub fn read(path: &Path) -> Reading {
    // A stamp is taken before its file is read, so that a change in between is not lost.
    let stamps = RefCell::new(Stamps::from([(None, stamp(path, None))]));
    let model = File::open(path).map_err(Into::into).and_then(|file| {
        Ok(Model::from_file(&file.bytes, |name| {
            stamps.borrow_mut().entry(Some(name.into())).or_insert_with(|| stamp(path, Some(name)));
            file.beside(name)
        })?)
    });
    let stamps = stamps.into_inner();
    (model, Watch { path: path.into(), when_read: stamps.clone(), last_seen: stamps, next_look: None })
}

/// In one step, so that a failure leaves what was there.
pub fn write_glb(model: &Model, path: &Path, may_replace: bool) -> Result<()> {
    let write = || {
        ensure!(!model.levels[0].mesh.indices.is_empty(), "only triangles are saved, and the model has none");
        ensure!(may_replace || path.symlink_metadata().is_err(), "it already exists");
        // A model can grow in the writing, past what may be read.
        let bytes = model.to_glb();
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "it would be larger than {} MiB", MAX_FILE_BYTES >> 20);
        Model::from_file(&bytes, |_| Err(ErrorKind::NotFound.into())).context("it could not be opened again")?;
        Ok(stored::publish(path, &bytes)?)
    };
    write().with_context(|| path.display().to_string())
}

impl Watch {
    pub fn has_changed(&mut self, now: Instant) -> bool {
        if self.next_look.is_some_and(|next| now < next) {
            return false;
        }
        self.next_look = Some(now + WATCH_PERIOD);
        let seen: Stamps =
            self.when_read.keys().map(|name| (name.clone(), stamp(&self.path, name.as_deref()))).collect();
        std::mem::replace(&mut self.last_seen, seen) == self.last_seen && self.last_seen != self.when_read
    }
}
