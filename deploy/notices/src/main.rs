//! Prints the licence notices of all that is built into some packages: `independencia-notices TARGET PACKAGE...`

mod texts;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// A build script takes the typeface from this crate, which is not itself linked.
const FONT_CRATE: &str = "typst-assets";
const FONT: &str = "Libertinus Serif";
const RULE: &str = "================================================================================";
const PREFACE: &str = "\
Independencia is built with the typeface and the libraries below. The source of each library, unchanged, is the crate of
that name and version in Rust's public registry. Where one offers a choice of licences, all of its texts are given.
The notices of Rust's standard library are in THIRD-PARTY-RUST.html.
";

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (target, packages) = arguments.split_first().context("usage: independencia-notices TARGET PACKAGE...")?;
    let linked = linked_crates(target, packages)?;
    let metadata = cargo(&["metadata", "--locked", "--format-version", "1", "--filter-platform", target])?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let standard_texts = Path::new(output("rustc", &["--print", "sysroot"])?.trim()).join("share/doc/rust/licenses");

    let (mut font, mut list, mut users_of) = (None, String::new(), BTreeMap::<String, BTreeSet<String>>::new());
    for package in metadata["packages"].as_array().into_iter().flatten().filter(|package| !package["source"].is_null())
    {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        let folder = Path::new(field("manifest_path")).with_file_name("");
        if field("name") == FONT_CRATE {
            font = texts::section_about(FONT, &std::fs::read_to_string(folder.join("NOTICE"))?, RULE);
        }
        if linked.contains(&name) {
            let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let facts: Vec<_> = [field("license"), field("repository")].into_iter().chain(authors).collect();
            list += &format!("{name}: {}\n", facts.join(", "));
            for text in texts::of_crate(&folder, field("license"), &standard_texts).context(name.clone())? {
                users_of.entry(text).or_default().insert(name.clone());
            }
        }
    }

    let font = font.with_context(|| format!("{FONT_CRATE} has no notice for {FONT}"))?;
    let mut out = std::io::stdout().lock();
    write!(out, "{PREFACE}\n{RULE}\n{font}\n\n{RULE}\nLibraries, with their licences, homes and authors\n\n{list}")?;
    for (text, users) in users_of {
        write!(out, "\n{RULE}\nFor {}\n\n{text}\n", Vec::from_iter(users).join(", "))?;
    }
    Ok(())
}

/// Each as `NAME vVERSION`. What runs only during the build is left out.
fn linked_crates(target: &str, packages: &[String]) -> Result<BTreeSet<String>> {
    let mut arguments = vec!["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--target", target];
    arguments.extend(packages.iter().flat_map(|package| ["--package", package]));
    Ok(cargo(&arguments)?.lines().filter_map(|line| line.split(" (").next()).map(str::to_owned).collect())
}

fn cargo(arguments: &[&str]) -> Result<String> {
    output("cargo", &[&["--color=never"], arguments].concat())
}

fn output(program: &str, arguments: &[&str]) -> Result<String> {
    let ending = Command::new(program).args(arguments).stderr(Stdio::inherit()).output().context(program.to_owned())?;
    ensure!(ending.status.success(), "{program} {} failed", arguments.join(" "));
    Ok(String::from_utf8(ending.stdout)?)
}
