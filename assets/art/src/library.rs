//! Finds a file by its name: a replacement if there is a sound one, or else the built-in one.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use include_dir::{Dir, include_dir};

use crate::File;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/files");

#[derive(Default)]
pub struct Library {
    folder: Option<PathBuf>,
    /// Each problem so far, and whether it has been taken.
    problems: Mutex<Vec<(String, bool)>>,
}

impl Library {
    /// The folder need not exist.
    pub fn with_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::default() }
    }

    /// The decoded file, or `None` if there is no sound one of that name. A broken one is reported.
    pub fn load<T, E: Display>(
        &self,
        name: &str,
        extensions: &[&str],
        decode: impl Fn(&File) -> Result<T, E>,
    ) -> Option<T> {
        let name = name.to_lowercase();
        let (folder, stem) = name.rsplit_once('/').unwrap_or(("", &name));
        if let Some(path) = best(self.replacements(folder), stem, extensions) {
            match File::open(&path).map(|file| decode(&file)) {
                Ok(Ok(decoded)) => return Some(decoded),
                Ok(Err(error)) => self.report(&path, error),
                Err(error) => self.report(&path, error),
            }
        }
        let file = BUILT_IN.get_file(best(built_in(folder), stem, extensions)?)?;
        decode(&File::built_in(file.contents())).map_err(|error| self.report(file.path(), error)).ok()
    }

    /// The names of the files in a folder such as `sounds`, built in or not, in order and as [`Self::load`] takes them.
    pub fn names(&self, folder: &str, extensions: &[&str]) -> Vec<String> {
        let paths = self.replacements(folder).into_iter().chain(built_in(folder));
        let stems: BTreeSet<String> = paths.filter_map(|path| Some(rank_and_stem(&path, extensions)?.1)).collect();
        stems.into_iter().map(|stem| format!("{folder}/{stem}")).collect()
    }

    /// A line for each file that has been found broken since the last call, to be shown to the player.
    pub fn take_problems(&self) -> Vec<String> {
        let mut problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner);
        problems
            .iter_mut()
            .filter_map(|(line, taken)| (!std::mem::replace(taken, true)).then(|| line.clone()))
            .collect()
    }

    fn report(&self, path: &Path, error: impl Display) {
        let line = format!("{}: {error}", path.display());
        let mut problems = self.problems.lock().unwrap_or_else(PoisonError::into_inner);
        if problems.iter().all(|(known, _)| *known != line) {
            tracing::warn!(problem = ?line, "a file cannot be used, so the built-in art is");
            problems.push((line, false));
        }
    }

    /// Folders are listed, not joined to the name, so that case is ignored and no name leads outside.
    fn replacements(&self, folder: &str) -> Vec<PathBuf> {
        let mut paths = self.folder.as_deref().map(entries).unwrap_or_default();
        for part in folder.split('/').filter(|part| !part.is_empty()) {
            let is_it = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(part));
            paths = paths.iter().filter(is_it).flat_map(|path| entries(path)).collect();
        }
        paths
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn built_in(folder: &str) -> Vec<PathBuf> {
    let folder = if folder.is_empty() { Some(&BUILT_IN) } else { BUILT_IN.get_dir(folder) };
    folder.into_iter().flat_map(Dir::files).map(|file| file.path().into()).collect()
}

fn rank_and_stem(path: &Path, extensions: &[&str]) -> Option<(usize, String)> {
    let extension = path.extension()?;
    let rank = extensions.iter().position(|known| extension.eq_ignore_ascii_case(known))?;
    Some((rank, path.file_stem()?.to_str()?.to_lowercase()))
}

fn best(paths: Vec<PathBuf>, stem: &str, extensions: &[&str]) -> Option<PathBuf> {
    let ranked = paths.into_iter().filter_map(|path| {
        rank_and_stem(&path, extensions).filter(|(_, found)| found == stem).map(|(rank, _)| (rank, path))
    });
    ranked.min().map(|(_, path)| path)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn text(file: &File) -> Result<String, std::string::FromUtf8Error> {
        String::from_utf8(file.bytes.to_vec())
    }

    fn library_of(files: &[(&str, &[u8])]) -> (tempfile::TempDir, Library) {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let library = Library::with_folder(folder.path().into());
        (folder, library)
    }

    #[test]
    fn a_replacement_is_used_whatever_its_case_and_extension() {
        let (_folder, library) =
            library_of(&[("Readme.TXT", b"mine"), ("Notes/New.txt", b"new"), ("notes/x.bak", b"")]);
        assert_eq!(library.load("readme", &["md", "txt"], text).unwrap(), "mine");
        assert_eq!(library.load("notes/NEW", &["txt"], text).unwrap(), "new");
        assert_eq!(library.names("notes", &["txt"]), ["notes/new"]);
        assert_eq!(library.load("notes/../readme", &["txt"], text), None);
        assert!(library.take_problems().is_empty());
    }

    #[test]
    fn a_broken_replacement_is_named_once_and_the_built_in_file_is_used() {
        let (folder, library) = library_of(&[("readme.md", b"\xff")]);
        for _ in 0..2 {
            assert!(library.load("readme", &["md"], text).unwrap().starts_with("The generator"));
        }
        let problems = library.take_problems();
        assert_eq!(problems.len(), 1);
        assert!(problems[0].starts_with(&format!("{}: invalid utf-8", folder.path().join("readme.md").display())));
        assert!(library.take_problems().is_empty());
    }

    #[test]
    fn a_file_reads_those_beside_it_by_relative_paths_only() {
        let (folder, library) = library_of(&[("models/a.gltf", b""), ("textures/a b.png", b"png")]);
        assert_eq!(library.load("models/a", &["gltf"], |file| file.beside("../textures/a b.png")).unwrap(), b"png");
        assert_eq!(library.load("models/a", &["gltf"], |file| file.beside("../Textures/A B.PNG")).unwrap(), b"png");
        let absolute = folder.path().join("textures/a b.png");
        assert_eq!(library.load("models/a", &["gltf"], |file| file.beside(absolute.to_str().unwrap())), None);
    }
}
