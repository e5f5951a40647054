//! Finds the texts of licences.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use walkdir::{DirEntry, WalkDir};

const NAME_BEGINNINGS: [&str; 6] = ["licence", "license", "unlicense", "copying", "copyright", "notice"];
/// Nothing in these is built into a program.
const UNBUILT_FOLDERS: [&str; 3] = ["tests", "examples", "benches"];
/// It asks for no notice with compiled code.
const WITHOUT_NOTICE: &str = "BSL-1.0";

/// Every such file in the crate, at any depth, since C code that it bundles has its own.
/// A crate that has none gets the `standard` folder's texts of the licences that it names.
pub fn of_crate(folder: &Path, licences: &str, standard: &Path) -> Result<Vec<String>> {
    let is_built = |entry: &DirEntry| !UNBUILT_FOLDERS.iter().any(|name| entry.file_name() == *name);
    let entries: Vec<_> = WalkDir::new(folder).into_iter().filter_entry(is_built).collect::<Result<_, _>>()?;
    let mut files: Vec<_> = entries.into_iter().filter(is_notice).map(DirEntry::into_path).collect();
    if files.is_empty() {
        let named = licences.split([' ', '/', '(', ')']).map(|name| standard.join(format!("{name}.txt")));
        files = named.filter(|file| file.exists()).collect();
    }
    ensure!(!files.is_empty() || licences == WITHOUT_NOTICE, "there is no text of its licence, {licences:?}");
    let read = |file| Ok(String::from_utf8_lossy(&fs::read(file)?).replace("\r\n", "\n").trim_end().to_owned());
    files.into_iter().map(read).collect()
}

fn is_notice(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    entry.file_type().is_file() && !name.ends_with(".rs") && NAME_BEGINNINGS.iter().any(|start| name.starts_with(start))
}

/// The first part that names the subject, of a text that rules divide.
pub fn section_about(subject: &str, text: &str, rule: &str) -> Option<String> {
    text.split(rule).find(|section| section.contains(subject)).map(|section| section.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    #[test]
    fn bundled_code_has_its_notice_and_a_crate_with_none_gets_a_standard_text_or_is_refused() {
        let standard = folder_of(&[("MIT.txt", "standard")]);
        let texts = |files, licences| of_crate(folder_of(files).path(), licences, standard.path());
        let files = [("LICENSE", "own\r\n"), ("c/COPYING", "bundled"), ("tests/NOTICE", "no"), ("notice.rs", "no")];
        let mut found = texts(&files, "MIT").unwrap();
        found.sort();
        assert_eq!(found, ["bundled", "own"]);
        assert_eq!(texts(&[], "Zlib OR MIT").unwrap(), ["standard"]);
        assert!(texts(&[], "Zlib").unwrap_err().to_string().contains("Zlib"));
    }
}
