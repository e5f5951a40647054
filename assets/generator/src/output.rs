//! The folder that is written.

use std::fs;
use std::path::PathBuf;

use anyhow::Context;

pub struct Output {
    folder: PathBuf,
    only: String,
}

impl Output {
    pub fn new(folder: PathBuf, only: String) -> Self {
        Self { folder, only }
    }

    /// Whether a file would be written, so that the work of making it can be spared.
    pub fn wants(&self, name: &str) -> bool {
        name.contains(&self.only)
    }

    /// `name` is a path such as `sounds/shot.ogg`. A file that would not change is left alone, so nothing is rebuilt.
    pub fn write(&self, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
        let path = self.folder.join(name);
        if !self.wants(name) || fs::read(&path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, bytes)).with_context(|| format!("cannot write {}", path.display()))?;
        println!("{name}: {} bytes", bytes.len());
        Ok(())
    }
}
